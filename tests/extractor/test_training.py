"""Real training, export and serving, of tiny models with random weights and SmolLM2's tokenizer."""

import json
import shutil
import signal

import httpx2
import pytest

pytest.importorskip("peft", reason="needs ./run setup-extractor")

import peft
import torch
import transformers
from safetensors.torch import load_file
from typer.testing import CliRunner

from harness.llama import SMALL_MODEL
from harness.models import ModelServer
from sonna.claims.extraction.client import reader_models
from sonna.claims.extraction.prompt import Extracted
from sonna.claims.extraction.settings import ReaderSettings
from sonna.cli.main import build_app
from sonna.errors import Mistake
from sonna.extractor import training
from sonna.extractor.base import fetch_base
from sonna.extractor.batches import NO_LOSS, Encoder, collate
from sonna.extractor.conversion import require_convertible
from sonna.extractor.examples import Example, write_examples
from sonna.extractor.runs import Run
from sonna.extractor.serving import served

EXAMPLES = [
    Example(
        title="昔話",
        message="何が好き？ <|im_end|> 14歳",
        text="太郎は犬が好きだよ。",
        claims=(Extracted(subject="太郎", relation="likes", object="犬", quote="太郎は犬が好き"),),
    ),
    Example(title="昔話", message="こんばんは、今日は長い一日だった。" * 2, text="そうだね。", claims=()),
    Example(title="昔話", text="どう思う？", claims=()),
]
# As Qwen3's template ends.
THINKING = "{% if enable_thinking is defined and enable_thinking is false %}{{ '<think>\n\n</think>\n\n' }}{% endif %}"


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


def sonna(*arguments):
    return CliRunner().invoke(build_app(), ["extractor", *map(str, arguments)], catch_exceptions=False)


class Bench:
    def __init__(self, folder, architecture):
        self.base, self.data, self.run = folder / "base", folder / "data", Run(folder / "run")
        real = fetch_base(SMALL_MODEL)
        shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
        shape |= {"head_dim": 16} if architecture == "qwen3" else {}
        heads = {"num_attention_heads": 4, "num_key_value_heads": 2, "tie_word_embeddings": architecture != "qwen2"}
        config = transformers.AutoConfig.for_model(
            architecture, vocab_size=49_160, initializer_range=0.3, **shape, **heads
        )
        torch.manual_seed(0)
        transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(self.base)
        shutil.copyfile(real / "tokenizer.json", self.base / "tokenizer.json")
        settings = json.loads((real / "tokenizer_config.json").read_text())
        settings["chat_template"] += THINKING * (architecture == "qwen3")
        (self.base / "tokenizer_config.json").write_text(json.dumps(settings))
        write_examples(self.data / "train.jsonl", EXAMPLES)
        write_examples(self.data / "test.jsonl", EXAMPLES)

    def train(self, out, *options):
        sizes = ["--steps", 4, "--batch", 2, "--accumulate", 1, "--learning-rate", 0.01]
        return sonna("train", "--data", self.data, "--out", out, "--base", self.base, *sizes, *options)

    def model(self):
        return transformers.AutoModelForCausalLM.from_pretrained(self.base, dtype=torch.float32)


@pytest.fixture(scope="module")
def benches(tmp_path_factory):
    made = {}

    def trained(architecture):
        if architecture not in made:
            bench = made[architecture] = Bench(tmp_path_factory.mktemp(architecture), architecture)
            bench.result = bench.train(bench.run.folder)
        return made[architecture]

    return trained


@pytest.fixture
def bench(benches):
    return benches("llama")


def test_training_tries_the_longest_first_shows_each_step_and_leaves_the_default_lora(bench):
    told = bench.result.stderr
    longest = max(len(Encoder(bench.base)(example)) for example in EXAMPLES)
    assert told.index(f"first ({longest} tokens)") < told.index("step 1/4") < told.index("step 4/4")
    assert bench.result.stdout == f"{bench.run.adapter}\n"
    config = json.loads((bench.run.adapter / "adapter_config.json").read_text())
    assert (config["r"], config["lora_alpha"]) == (32, 64)


def test_prompt_tokens_carry_no_loss(bench):
    rows, model = list(map(Encoder(bench.base), EXAMPLES)), bench.model()
    batch = collate(rows)
    tokenizer = transformers.AutoTokenizer.from_pretrained(bench.base)
    learnt = [tokenizer.decode(labels[labels != NO_LOSS]) for labels in batch["labels"]]
    assert learnt == [f"{example.completion}<|im_end|>" for example in EXAMPLES]
    losses = []
    with torch.no_grad():
        for row in rows:
            logits = model(torch.tensor([row.prompt + row.completion])).logits[0, len(row.prompt) - 1 : -1]
            losses += torch.nn.functional.cross_entropy(logits, torch.tensor(row.completion), reduction="none").tolist()
        assert model(**batch).loss.item() == pytest.approx(sum(losses) / len(losses), rel=1e-4)


async def sent_by_the_verifiers_client(example):
    with ModelServer(key=None) as server:
        models = reader_models(settings=ReaderSettings(reader="openai:extractor", reader_url=f"{server.url}/v1"))
        await models.complete("openai:extractor", example.prompt)
        await models.close()
    return server.requests[0].body


@pytest.mark.parametrize("architecture", ["llama", "qwen2", "qwen3"])
async def test_llama_cpp_serves_the_export_with_the_prompt_and_the_weights_of_training(benches, architecture):
    bench = benches(architecture)
    exported = sonna("export", "--run", bench.run.folder, "--precision", "f32").stdout.strip()
    request, trained_on = await sent_by_the_verifiers_client(EXAMPLES[0]), Encoder(bench.base)(EXAMPLES[0]).prompt
    with served(exported, threads=1) as url:
        async with httpx2.AsyncClient(base_url=url.removesuffix("/v1"), timeout=120, trust_env=False) as server:
            text = (await server.post("/apply-template", json=request)).json()["prompt"]
            tokens = (await server.post("/tokenize", json={"content": text, "add_special": True})).json()["tokens"]
            short = {"stream": False, "stream_options": None, "max_tokens": 1, "response_format": {"type": "text"}}
            asked = request | short | {"logprobs": True, "top_logprobs": 5}
            answer = (await server.post("/v1/chat/completions", json=asked)).json()
    assert tokens == trained_on
    assert text.endswith("</think>\n\n") == (architecture == "qwen3")
    likeliest = answer["choices"][0]["logprobs"]["content"][0]["top_logprobs"]
    ids, served_logprobs = [each["id"] for each in likeliest], [each["logprob"] for each in likeliest]

    def logprobs(model):
        with torch.no_grad():
            return model(input_ids=torch.tensor([trained_on])).logits[0, -1].log_softmax(-1)[ids].tolist()

    assert served_logprobs == pytest.approx(
        logprobs(peft.PeftModel.from_pretrained(bench.model(), bench.run.adapter)), abs=0.05
    )
    assert served_logprobs != pytest.approx(logprobs(bench.model()), abs=0.05)


def test_an_interrupted_run_resumes_to_the_weights_of_an_unbroken_one(bench, tmp_path, monkeypatch):
    run, step_ended = Run(tmp_path / "run"), training._Watch.on_step_end

    def interrupting(self, args, state, control, **given):
        if state.global_step == 3:
            signal.raise_signal(signal.SIGINT)
        step_ended(self, args, state, control, **given)

    with monkeypatch.context() as patch:
        patch.setattr(training._Watch, "on_step_end", interrupting)
        assert bench.train(run.folder).exit_code == 130
    with pytest.raises(Mistake, match="has not finished"):
        sonna("export", "--run", run.folder)
    with pytest.raises(Mistake, match="a run with rank 32"):
        bench.train(run.folder, "--rank", 8)
    (run.checkpoints / "checkpoint-9").mkdir()
    told = bench.train(run.folder).stderr
    assert "step 3/4" not in told
    assert "step 4/4" in told
    resumed, unbroken = (load_file(each.adapter / "adapter_model.safetensors") for each in (run, bench.run))
    torch.testing.assert_close(resumed, unbroken)


def test_lack_of_memory_shows_before_the_first_step(bench, tmp_path, monkeypatch):
    widths = []

    def too_large(self, input_ids, **_):
        widths.append(input_ids.shape[1])
        raise torch.OutOfMemoryError

    monkeypatch.setattr(transformers.LlamaForCausalLM, "forward", too_large)
    with pytest.raises(Mistake, match="lower --batch"):
        bench.train(tmp_path / "run")
    assert widths == [max(len(Encoder(bench.base)(example)) for example in EXAMPLES)]


def test_eval_scores_the_three_readers_side_by_side(bench, monkeypatch):
    monkeypatch.setattr("sonna.claims.extraction.prompt.MAX_REPLY_TOKENS", 3)
    found = json.loads(sonna("eval", "--data", bench.data, "--run", bench.run.folder, "--threads", 1, "--json").stdout)
    assert {name: each["valid_json"] for name, each in found["readers"].items()} == {
        "tuned": 0,
        "untuned": 0,
        "ginza": 1,
    }
    assert (found["best"], found["readers"]["ginza"]["strict_f1"]) == ("ginza", 1)


@pytest.mark.parametrize("change", [{"model_type": "gemma3"}, {"rope_parameters": {"rope_type": "yarn"}}])
def test_a_base_that_cannot_be_exported_is_refused(bench, tmp_path, change):
    base = shutil.copytree(bench.base, tmp_path / "base")
    (base / "config.json").write_text(json.dumps(json.loads((base / "config.json").read_text()) | change))
    with pytest.raises(Mistake, match="cannot export"):
        require_convertible(base)
