"""Puts names in the place of a message's pronouns, so that it can be looked up without its history."""

import re
from collections.abc import Sequence

from sonna.topic.request import Utterance
from sonna.works.work import EntityKind, Work

_PRONOUNS: tuple[tuple[re.Pattern[str], tuple[EntityKind, ...]], ...] = (
    (
        re.compile(r"(?:彼女|彼|[あそこ]いつ|[あそこ]の(?:人|ひと|子|男|女))(?=[はがのをにともへ、]|って|から|$)"),
        ("person", "animal"),
    ),
    (re.compile(r"(?:彼ら|[あそこ]いつら|[あそこ]の(?:人たち|連中))"), ("group",)),
    (re.compile(r"その(?:場所|町|街|村)"), ("place",)),
)


def resolve(work: Work, text: str, history: Sequence[Utterance]) -> str:
    """A pronoun with nothing to stand for stays as it is."""
    named = {mention.name for mention in work.names.find(text)}
    for pattern, kinds in _PRONOUNS:
        if pattern.search(text) and (name := _antecedent(work, history, kinds, named)):
            text = name.join(pattern.split(text))
    return text


def _antecedent(work: Work, history: Sequence[Utterance], kinds: Sequence[EntityKind], named: set[str]) -> str | None:
    """Of the latest utterance that names any, the last subject, or else the last name."""
    for utterance in reversed(history):
        mentions = [
            mention
            for mention in work.names.find(utterance.text)
            if work.entity_by_name[mention.name].kind in kinds and mention.name not in named
        ]
        subjects = [mention for mention in mentions if utterance.text.startswith(("は", "が", "って"), mention.end)]
        if mentions:
            return (subjects or mentions)[-1].name
    return None
