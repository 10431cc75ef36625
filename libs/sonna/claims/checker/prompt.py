"""What the checker is asked. Earlier lines and new ones share one numbering, so a line can point at either."""

from functools import cache
from pathlib import Path
from typing import Any, get_args

import yaml

from sonna.claims.checker.evidence import Evidence
from sonna.claims.checker.request import Check, Sentence
from sonna.events.checks import Verdict
from sonna.models.provider import Prompt
from sonna.models.quoting import quoted, shown

_LINE_CHARS, _CONTEXT_CHARS, _NAME_CHARS = 2000, 300, 40
_TOKENS_A_LINE = 250


@cache
def _wording() -> dict[str, Any]:
    words: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("prompt.yaml").read_text(encoding="utf-8"))
    return words


def prompt_for(title: str, check: Check, evidence: Evidence) -> Prompt:
    words = _wording()
    numbered = [f"{number}. {_row(each)}" for number, each in enumerate((*evidence.earlier, *check.lines), 1)]
    talk = [(words["speaker"], text) for text in check.context]
    talk += [(words["viewer"], check.asked), (words["speaker"], check.opening)]
    sections = {
        "seen": [shown(each) for each in evidence.seen],
        "unseen": [shown(each) for each in evidence.unseen],
        "earlier": numbered[: len(evidence.earlier)],
        "context": [f"{who}: {quoted(text, _CONTEXT_CHARS)}" for who, text in talk if text],
        "lines": numbered[len(evidence.earlier) :],
    }
    headings = {name: heading.format(title=quoted(title)) for name, heading in words["headings"].items()}
    user = "\n".join(row for name, rows in sections.items() if rows for row in (headings[name], *rows))
    return Prompt(
        words["system"], user, _schema(len(check.lines)), _TOKENS_A_LINE * (len(check.lines) + 1), temperature=0
    )


def _row(sentence: Sentence) -> str:
    unnamed = sentence.subject and sentence.subject not in sentence.text
    about = _wording()["about"].format(subject=quoted(sentence.subject, _NAME_CHARS)) if unnamed else ""
    return quoted(sentence.text, _LINE_CHARS) + about


def _schema(count: int) -> dict[str, Any]:
    """The verdict comes last, so that a model that does not reason has its evidence in front of it.

    The count keeps a small model from leaving a line out, or from judging the earlier lines too.
    """
    text, number = {"type": "string"}, {"type": "integer"}
    line = {
        "n": number,
        "subject": text,
        "quotes": {"type": "array", "items": text},
        "earlier": number,
        "verdict": {"type": "string", "enum": list(get_args(Verdict))},
    }
    row = {"type": "object", "properties": line, "required": list(line), "additionalProperties": False}
    lines = {"type": "array", "items": row, "minItems": count, "maxItems": count}
    return {"type": "object", "properties": {"lines": lines}, "required": ["lines"], "additionalProperties": False}
