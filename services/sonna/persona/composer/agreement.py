"""Whether a sentence of the work bears out what a viewer supposes: the うん or ううん before her answer."""

import re

from sonna.japanese.morphemes import morphemes
from sonna.search.answers import Candidate
from sonna.search.cues import fold
from sonna.search.questions import Question, shown

_CONFIRMS = 0.75
_NEGATION = ("ない", "無い", "ず")
_EXPECTS_AGREEMENT = re.compile("よね|でしょ|んだ[ねっ]|の[?ね]")
_COPULA = re.compile("(だ|だった|(では|じゃ)ない)。?$")


def verdict(question: Question, candidate: Candidate) -> bool | None:
    """None unless it plainly does, or plainly does not."""
    asked, said = question.query.text, fold(candidate.sentence.text)
    if question.predicate and candidate.predicate:
        supposed, stated = asked[question.predicate.word.start :], said[candidate.predicate.start :]
    elif not question.predicate and (copula := _COPULA.search(said)):
        supposed, stated = asked, copula[0]
    else:
        return None
    if any(word.pos[0] == "名詞" for word in morphemes(stated)[1:]):
        # What a subordinate clause says may be only thought, wished or told by someone.
        return None
    supposed_not, denied = _is_negative(supposed), _is_negative(stated)
    if supposed_not and re.search("(?<!最後)まで", asked):
        # That it happened in the end says nothing of the time before.
        return None
    if supposed_not and not _EXPECTS_AGREEMENT.search(supposed):
        # 「持ってなかった？」 may expect either answer, so a word of assent would say nothing.
        return None
    if candidate.coverage >= _CONFIRMS and candidate.features["same_roles"] >= 0:
        return denied == supposed_not
    for kind in ("colour", "number"):
        mine, theirs = ({found[0] for found in shown(kind, text)} for text in (asked, said))
        if mine and theirs and mine.isdisjoint(theirs) and not (denied or supposed_not):
            return False
    return None


def _is_negative(predicate: str) -> bool:
    return any(word.normal in _NEGATION for word in morphemes(predicate, "A"))
