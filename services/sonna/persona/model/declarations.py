"""The claims that a reply declares for its sentences. Whatever is misshapen is left to the verifier's own reading."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, get_args

from sonna.claims.model import Declared, whole_quote
from sonna.works.work import Relation

T = TypeVar("T")

_RELATIONS: dict[str, Relation] = {relation: relation for relation in get_args(Relation)}
_MAX_CLAIMS, _MAX_CHARS = 6, 200
_NO_NOTE = ("", "false", "null", "none", "no", "なし")


def declared(sentences: Sequence[str], fields: Mapping[str, Any], based_on: tuple[str, ...]) -> list[list[Declared]]:
    """For each of an item's sentences, its claims."""
    note = invention(fields)
    found: list[list[Declared]] = [[] for _ in sentences]
    for claim in _listed(fields.get("claims"))[:_MAX_CLAIMS]:
        given = _spelt_out(claim)
        subject, relation, object_, quote = (
            _text(given.get(key)) for key in ("subject", "relation", "object", "quote")
        )
        if not (subject and object_):
            continue
        at = max(range(len(sentences)), key=lambda at: _overlap(sentences[at], quote or object_))
        found[at].append(
            Declared(
                subject=subject,
                relation=_RELATIONS.get(relation.lstrip("!！").strip().lower(), "other"),
                object=object_,
                negated=relation.startswith(("!", "！")) or given.get("negated") is True,
                quote=quote or whole_quote(sentences[at]),
                invented=note is not None or given.get("invented") is True,
                note=note or _text(given.get("note")) or None,
                based_on=based_on,
            )
        )
    return found


def invention(fields: Mapping[str, Any]) -> str | None:
    """The reveal's note, where the writer marks an item as invented."""
    note = _text(fields.get("lie"))
    if fields.get("lie") is True:
        return ""
    return None if whole_quote(note).lower() in _NO_NOTE else note


def numbered(value: Any, rows: Sequence[T]) -> list[T]:
    """The rows that a reply names by their numbers in the prompt."""
    numbers = [number for number in _listed(value) if type(number) is int and 0 < number <= len(rows)]
    return [rows[number - 1] for number in dict.fromkeys(numbers)]


def _spelt_out(claim: Any) -> Mapping[str, Any]:
    if isinstance(claim, dict):
        return claim
    parts = claim.replace("｜", "|").split("|") if isinstance(claim, str) else _listed(claim)
    return dict(zip(("subject", "relation", "object", "quote"), parts, strict=False))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: Any) -> str:
    return value.strip()[:_MAX_CHARS] if isinstance(value, str) else ""


def _overlap(sentence: str, words: str) -> int:
    return sum(words[at : at + 2] in sentence for at in range(len(words)))
