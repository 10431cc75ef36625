import json

from harness.shared import shared_data
from harness.studio import chatting
from sonna.rehearsal.clock import run_virtually


def test_five_hundred_real_messages_each_get_an_answer(home):
    dialogues = shared_data("dialogue/realpersonachat_anime.jsonl").read_text(encoding="utf-8").splitlines()
    texts = [each["text"] for line in dialogues for each in json.loads(line)["utterances"] if each["text"].strip()]

    async def main():
        async with chatting(home) as chat:
            unanswered = [text for text in texts[:500] if not await chat.say(text)]
            await chat.reveal()
            return unanswered, await chat.studio.verify(chat.id)

    assert len(texts) >= 500
    assert run_virtually(main()) == ([], None)
