"""The reader's prompt and reply. Training, evaluation and serving all take them from here, so they cannot drift apart.

Neither has a place for truth: the verifier decides that.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import yaml

from sonna.models.provider import Prompt
from sonna.works.work import Relation, Triple

MAX_CLAIMS = 6
MAX_REPLY_TOKENS = 400
MAX_TITLE_CHARS = 60
MAX_MESSAGE_CHARS = 120
MAX_LINE_CHARS = 400
RELATIONS: tuple[Relation, ...] = get_args(Relation)

_SHOWN_SHARE = 0.6
"""Of a subject's or an object's characters. The rest may be inflection."""
_WORDS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
CLAIM_FORMAT: str = _WORDS["format"].replace("{relations}", " ".join(RELATIONS))
CLAIMS_SCHEMA = {"type": "array", "items": {"type": "string"}, "maxItems": MAX_CLAIMS}
_SYSTEM = f"{_WORDS['task']}\n{_WORDS['guide']}".replace("{format}", CLAIM_FORMAT)
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
# Qwen3's template opens a reasoning block unless it is told otherwise, and each server has its own default for that.
_NO_THINKING = "{%- set enable_thinking = false -%}"
_TASK_ONLY = (
    "{%- if messages[0]['role'] == 'system' -%}"
    "{%- set messages = [{'role': 'system', 'content': messages[0]['content'].split('\\n')[0]}] + messages[1:] -%}"
    "{%- endif -%}"
)
_SCHEMA = {
    "type": "object",
    "properties": {"claims": CLAIMS_SCHEMA},
    "required": ["claims"],
    "additionalProperties": False,
}


class Extracted(Triple):
    quote: str
    """The part of the line that asserts it."""


def prompt(title: str, message: str, line: str) -> Prompt:
    """Of a long message the end is kept, where its point usually is."""
    given = {"work": title[:MAX_TITLE_CHARS], "viewer": message[-MAX_MESSAGE_CHARS:], "line": line[:MAX_LINE_CHARS]}
    user = _json({key: _CONTROL.sub(" ", text) for key, text in given.items()})
    # A tokenizer would take `<|im_end|>` in a viewer's words for the end of the turn.
    return Prompt(_SYSTEM, user.replace("<", "＜"), _SCHEMA, MAX_REPLY_TOKENS, temperature=0.0)


def chat_template(base_template: str, *, tuned: bool) -> str:
    """The template that training renders and the GGUF file carries.

    Every reader is sent the same messages. A tuned model's template drops the guide from them, which it has no need of.
    """
    return _NO_THINKING * ("enable_thinking" in base_template) + _TASK_ONLY * tuned + base_template


def completion(claims: Sequence[Extracted]) -> str:
    """The right reply. A line's only claim is given no quote, which halves the reply and the wait for it."""
    rows = []
    for claim in claims:
        fields = [claim.subject, "!" * claim.negated + claim.relation, claim.object]
        rows.append("|".join([field.replace("|", "｜") for field in fields] + [claim.quote] * (len(claims) > 1)))
    return _json({"claims": rows})


def parse(reply: str, line: str) -> tuple[Extracted, ...] | None:
    """The claims in a reply, or None if it is not in the format."""
    body = json_object(reply)
    return None if body is None else parse_claims(body.get("claims"), line)


def is_borne_out(claim: Triple, message: str, line: str) -> bool:
    """Whether the claim is in words that the model was shown. A small model makes others up, or miscopies them."""
    shown = set(unicodedata.normalize("NFKC", message[-MAX_MESSAGE_CHARS:] + line))
    parts = [unicodedata.normalize("NFKC", part) for part in (claim.subject, claim.object)]
    return all(sum(char in shown for char in part) >= _SHOWN_SHARE * len(part) for part in parts)


def reading(reply: str, message: str, line: str) -> tuple[Extracted, ...] | None:
    """What the verifier takes from a reply."""
    claims = parse(reply, line)
    return None if claims is None else tuple(claim for claim in claims if is_borne_out(claim, message, line))


def json_object(reply: str) -> dict[str, Any] | None:
    """Servers that ignore the schema may put a code fence or a few words around the JSON."""
    try:
        body = json.loads(reply[reply.find("{") : reply.rfind("}") + 1])
    except (ValueError, RecursionError):
        return None
    return body if isinstance(body, dict) else None


def parse_claims(rows: object, line: str) -> tuple[Extracted, ...] | None:
    """A claim whose quote is not in the line is left out. One without a quote has the whole line as its quote."""
    if not isinstance(rows, list):
        return None
    claims = []
    for row in rows[:MAX_CLAIMS]:
        if not isinstance(row, str) or _CONTROL.search(row) or row.count("|") < 2:
            return None
        subject, verb, value, quote, *_ = [field.strip() for field in row.split("|", 3)] + [""]
        relation = next((each for each in RELATIONS if each == verb.removeprefix("!")), None)
        if relation is None or not subject or not value:
            return None
        if (quote := quote or line.strip()) and quote in line:
            negated = verb.startswith("!")
            claims.append(Extracted(subject=subject, relation=relation, object=value, negated=negated, quote=quote))
    return tuple(dict.fromkeys(claims))


def digest() -> str:
    """Names the format, so that a run which was trained on another is noticed."""
    claim = Extracted(subject="a", relation="is", object="b", negated=True, quote="c")
    return hashlib.sha256(
        (_WORDS["task"] + prompt("t", "m", "l").user + completion([claim, claim])).encode()
    ).hexdigest()[:16]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
