"""Whether a sentence of the work bears out what a viewer supposes: the うん or ううん before her answer."""

import re

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer import stock
from sonna.persona.composer.message import Message
from sonna.search.answers import Candidate
from sonna.search.cues import fold
from sonna.search.query import Term, words_and_names
from sonna.search.questions import Question
from sonna.search.thesaurus import thesaurus

_CONFIRMS = 0.6
_NEGATION = ("ない", "無い", "ず")
_EXPECTS_AGREEMENT = re.compile("よ[ねな]|でしょ|んだ[ねっ]|の[?ね]|やんな|たね")
_WHEN = re.compile("(?<!最後)まで|最初|さいしょ|初めて[出来会]|まま|すぐ|まだ")
_OF_A_NOUN = re.compile("[一-龥ァ-ヶーち](だ|で[すし]|なの|なん|や|\\?)[ぁ-ん]*[?。]*$")
_COPULA = re.compile("(だ|だった|である|です|でした|(では|じゃ)ない|(?<=[一-龥ァ-ヶー]))。?$")


def verdict(question: Question, candidate: Candidate) -> bool | None:
    """None unless the sentence plainly bears it out, or plainly denies it."""
    asked, said = question.query.text, fold(candidate.sentence.text)
    if question.predicate and candidate.predicate and not candidate.predicate.part:
        supposed, stated = asked[question.predicate.word.start :], said[candidate.predicate.start :]
    elif not question.predicate and _OF_A_NOUN.search(asked) and (copula := _COPULA.search(said)):
        supposed, stated = asked, copula[0]
    else:
        return None
    stated = stated.partition("、")[0]
    if any(word.pos[0] == "名詞" and word.surface != "こと" for word in morphemes(stated)[1:]):
        # What a subordinate clause says may be only thought, wished or told by someone.
        return None
    if candidate.sentence.dialogue or said.startswith("「") or _is_passive(stated) != _is_passive(supposed):
        return None
    supposed_not, denied = is_negative(supposed), is_negative(stated)
    if any(word not in said for word in _WHEN.findall(asked)):
        # That it happened at one time says nothing of another.
        return None
    if supposed_not and not _EXPECTS_AGREEMENT.search(supposed):
        # 「持ってなかった？」 may expect either answer, so a word of assent would say nothing.
        return None
    if candidate.coverage >= _CONFIRMS and candidate.features["same_roles"] >= 0:
        return denied == supposed_not
    return None


def lacking(message: Message, candidate: Candidate) -> list[Term]:
    """The viewer's words that the sentence does not have, in their order. It has whom it is known to be about."""
    sentence = candidate.sentence
    words = words_and_names(message.work.names, fold(sentence.text))
    own = {spelling for word in words for spelling in (word.key, word.reading) if spelling}
    own |= {word.normal for word in morphemes(sentence.text)}
    actors = message.question.query.names[:1] if candidate.features.get("actor_named") else []

    def has(term: Term) -> bool:
        """Word vectors will not do: they take 金色 for 銀色."""
        word = term.plain or term.word
        links = thesaurus().links(word.key)
        same = {term.word.key, word.key, word.reading, *links["equal"], *links["paraphrase"]}
        parts = {each.word.key for each in message.question.query.terms if term.word.holds(each.word)}
        whole = not own.isdisjoint(same) or (len(parts) > 1 and parts <= own)
        return whole or (term.name or "") in (sentence.subject, *actors)

    return [term for term in telling(message) if not has(term)]


def telling(message: Message) -> list[Term]:
    """Its words, in their order, but for those that only point: the 子 of あの子."""
    query = message.question.query

    def points(term: Term) -> bool:
        pointed = query.text.endswith(("あの", "その"), 0, term.word.start)
        return not term.name and (pointed or stock.sign("empty_words").fullmatch(term.word.key) is not None)

    whole = (term for term in query.terms if not term.word.part and term.word.kind != "adverb")
    return sorted((term for term in whole if not points(term)), key=lambda term: term.word.start)


def _is_passive(predicate: str) -> bool:
    return any(word.normal in ("れる", "られる") for word in morphemes(predicate, "A"))


def is_negative(predicate: str) -> bool:
    return any(word.normal in _NEGATION for word in morphemes(predicate, "A"))
