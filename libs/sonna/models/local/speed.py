"""How fast a model is on this machine: measured once, and again when the file or the server's options change."""

from contextlib import suppress
from pathlib import Path

from pydantic import Field

from sonna.models.local.catalogue import LocalModel
from sonna.models.local.problems import Problem
from sonna.models.local.server import Address, fingerprint
from sonna.settings import cache_folder
from sonna.storage import write_atomically
from sonna.works.work import Frozen

TURN_READ_CHARS = 7000
"""What the writer and the checker read in a usual turn, beyond the fixed parts that the server keeps cached."""
TURN_WRITTEN_TOKENS = 200
LONGEST_TURN_S = 20.0
"""A model that needs more is too slow for a conversation."""

_PASSAGE = (
    "港の町に着いた旅人は、古い灯台の番人から、嵐の夜に消えた船の話を聞いた。翌朝、二人は小舟で沖の島へ渡り、"
    "崩れた見張り小屋の床下で、潮に濡れた日誌を見つける。そこには、船長が妹に宛てて書きかけた手紙が挟まっていた。"
)
_TOKENS = 24
_TIMEOUT_S = 600


class Speed(Frozen):
    read_chars_per_s: float = Field(gt=0)
    """Of Japanese, since tokenizers differ threefold in what they make of it."""
    written_tokens_per_s: float = Field(gt=0)

    def seconds(self, read_chars: int, written_tokens: int) -> float:
        return read_chars / self.read_chars_per_s + written_tokens / self.written_tokens_per_s

    @property
    def turn_s(self) -> float:
        """From a message to its checked answer."""
        return self.seconds(TURN_READ_CHARS, TURN_WRITTEN_TOKENS)

    @property
    def slow(self) -> bool:
        return self.turn_s > LONGEST_TURN_S

    def __str__(self) -> str:
        reads, writes = f"{self.read_chars_per_s:,.0f} characters", f"{self.written_tokens_per_s:,.1f} tokens"
        return f"reads {reads} and writes {writes} a second, so a turn takes about {self.turn_s:,.0f} s"


def known(model: LocalModel) -> Speed | None:
    with suppress(OSError, ValueError):
        return Speed.model_validate_json(_path(model).read_bytes())
    return None


def measure(model: LocalModel, address: Address) -> Speed:
    """By the server's own clock, which leaves out any wait behind another request."""
    import httpx2

    # Enough to fill a GPU's batch.
    prompt = _PASSAGE * 5
    asked = {"prompt": prompt, "n_predict": _TOKENS, "ignore_eos": True, "cache_prompt": False, "temperature": 0}
    # A reply that ends in half a character would be refused.
    asked |= {"grammar": "root ::= [a-z ]+"}
    try:
        with httpx2.Client(headers={"Authorization": f"Bearer {address.key}"}, trust_env=False) as client:
            # The first request also pays for what a GPU compiles on first use.
            for body in (asked | {"prompt": _PASSAGE[:60], "n_predict": 2}, asked):
                answer = client.post(f"{address.url}/completion", json=body, timeout=_TIMEOUT_S)
        timings = answer.raise_for_status().json()["timings"]
        speed = Speed(
            read_chars_per_s=1000 * len(prompt) / timings["prompt_ms"],
            written_tokens_per_s=timings["predicted_per_second"],
        )
    except (httpx2.HTTPError, LookupError, ValueError, ZeroDivisionError) as error:
        cause = f"{model.title} did not answer its trial ({type(error).__name__})"
        raise Problem("server", f"{cause}: check that it is a chat model, or try a smaller one") from None
    write_atomically(_path(model), speed.model_dump_json().encode(), durable=False)
    return speed


def _path(model: LocalModel) -> Path:
    return cache_folder() / "speeds" / f"{fingerprint(model)}.json"
