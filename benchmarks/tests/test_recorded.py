import httpx2
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.model_path.recorded import Recording, pack, unpack
from harness.models import ModelServer

PROMPT = "指示\n\n太郎は雪の峠を一人で越えて、茶屋に着いた。"
REPLY = '{"quotes":["雪の峠を一人で越えて"]}'


@given(st.text("峠雪の{}", max_size=60), st.text("峠雪の", max_size=60))
def test_a_packed_reply_unpacks_to_itself(reply, prompt):
    assert unpack(pack(reply, prompt), prompt) == reply


def ask(recording):
    system, user = PROMPT.split("\n\n")
    body = {"model": "m", "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}]}
    with ModelServer(lambda request: recording.answer(request.prompt), key=None) as server:
        return httpx2.post(f"{server.url}/v1/chat/completions", json=body)


def test_a_missing_prompt_is_written_out_and_its_reply_is_kept_without_the_words_that_it_copies(tmp_path):
    kept, exchange = tmp_path / "kept.jsonl", tmp_path / "exchange"
    assert ask(Recording(kept, exchange)).status_code == 404
    (missing,) = exchange.iterdir()
    assert missing.read_text(encoding="utf-8") == PROMPT
    missing.with_name(missing.name.replace("prompt", "reply")).write_text(REPLY, encoding="utf-8")
    ask(recording := Recording(kept, exchange))
    recording.save()
    assert "峠" not in kept.read_text(encoding="utf-8")
    assert ask(Recording(kept, tmp_path / "none")).json()["choices"][0]["message"]["content"] == REPLY
