"""The work's facts and sentences as statements."""

import re
from collections.abc import Iterator, Sequence

from sonna.japanese.inflection import with_ending
from sonna.japanese.slurs import has_slur
from sonna.persona.composer import stock
from sonna.persona.composer.condensing import MAX_CHARS, Focus, condensed
from sonna.persona.composer.endings import plain
from sonna.persona.composer.nouns import topic
from sonna.persona.composer.pen import Statement
from sonna.persona.composer.setting import is_being
from sonna.search.answers import Candidate
from sonna.search.cues import fold
from sonna.search.sentences import Sentence
from sonna.search.words import words
from sonna.works.work import Fact, Triple, Work

_EPISODE = re.compile("([^「」]*第[^「」]{1,4}[話回章])「(.*)」だ")
_SCRIPT_LINE = re.compile("([^「」]{1,12})「([^「」]*?)。?」だ")
_LEAST_CHARS = 10
_UNASKED_CHARS = 42
_PLAIN_SHARE = 0.6
_ANY_WORD = 0.11
_ANSWERS = 4
_ANSWER_WORTH = 4
_FIRST_PERSON = re.compile(r"(?<![一-龥])(私|わたし|僕|ぼく|おれ|俺|吾輩)(?=[はがのをにも])")


def of_fact(work: Work, fact: Fact, *, why: bool = False) -> Statement | None:
    text = plain(fact.text)
    if text and why and fact.because:
        text = with_reason(text, fact.because)
    return Statement(text, fact, work.scene_by_id.get(fact.scene or ""), fact.text) if text else None


def with_reason(text: str, because: str) -> str:
    """太郎が川を泳いだのは、橋がなかったからだ"""
    return f"{with_ending(re.sub('^([^、「は]{1,16})は、?', lambda topic: f'{topic[1]}が', text), 'のは')}、{because}だ"


def of_sentence(
    work: Work, sentence: Sentence, focus: Focus, *, why: bool = False, asked_about: bool = False
) -> Statement | None:
    """`asked_about` says that the viewer has named whom a profile's sentence is about, so that it need not."""
    if sentence.fact:
        return of_fact(work, sentence.fact, why=why)
    if not (text := condensed(sentence.text, focus, dialogue=sentence.dialogue)) or has_slur(text):
        return None
    mentions, owner = work.names.find(text), sentence.scene.about if sentence.scene else None
    written = work.names.find(sentence.text)
    if owner and owner not in (each.name for each in written) and not _opens_with_a_name(work, text):
        describes = text.endswith(("だ", "だった")) or (is_being(work.entity_by_name[owner]) and text[0] != "「")
        text = (
            f"{owner}は{'、' if 'は' in text[:12] else ''}{text}"
            if describes
            else text
            if asked_about
            else f"{owner}の話だと、{text}"
        )
    elif episode := _EPISODE.fullmatch(f"{fold(sentence.text).rstrip('。')}だ"):
        text = f"{episode[1]}は「{episode[2]}」だ"
    elif speech := _SCRIPT_LINE.fullmatch(text):
        text = f"{speech[1]}の「{speech[2]}」というせりふがある"
    elif "「" not in text:
        text = _FIRST_PERSON.sub(lambda word: work.names.resolve(word[0]) or "語り手", text)
    subject = owner if owner and owner in text else next((each.name for each in mentions), topic(text) or work.title)
    triple = Triple(subject=subject, relation="other", object=text.removeprefix(f"{subject}は").lstrip("、"))
    return Statement(text, triple, sentence.scene, sentence.text)


def of_candidate(work: Work, candidate: Candidate, *, why: bool = False) -> Statement | None:
    """What is kept of a long sentence is the viewer's words, and the likeliest answers."""
    text = fold(candidate.sentence.text)
    focus: dict[str, float] = {}
    for word in candidate.matched:
        # A verb is known by its stem, since its ending changes in the plain form.
        end = word.end - (word.kind == "verb" and word.end - word.start > 1)
        focus.setdefault(text[word.start : end], 0.3 if word.part else 1.0)
    for answer, share in candidate.answers[:_ANSWERS]:
        focus[answer] = max(focus.get(answer, 0), _ANSWER_WORTH * share)
    if not candidate.answers or candidate.answers[0][1] < _PLAIN_SHARE:
        # Where no word is plainly the answer, each of the sentence's may be, so little is cut.
        focus = {text[word.start : word.end]: _ANY_WORD for word in words(text) if word.noun} | focus
    named = candidate.features["actor_named"] > 0
    return of_sentence(work, candidate.sentence, focus, why=why, asked_about=named)


def standing_alone(work: Work, sentences: list[Sentence], relevant: Sequence[str] = ()) -> Iterator[Statement]:
    """Those that can be brought up unasked: facts, and short narration that opens with a name and leans on nothing.

    What is `relevant` to the viewer's words has those to lean on.
    """
    for sentence in sentences:
        if (told := of_sentence(work, sentence, {})) is None:
            continue
        free = sentence.text in relevant[:3] and "「" not in told.text[:14]
        whole = _opens_with_a_name(work, told.text) and not stock.sign("leans").search(told.text)
        if sentence.fact or (
            _LEAST_CHARS <= len(told.text) <= (MAX_CHARS if sentence.subject else _UNASKED_CHARS) and (free or whole)
        ):
            yield told


def _opens_with_a_name(work: Work, text: str) -> bool:
    return any(each.start == 0 and re.match("(の[一-龥]{1,3})?は", text[each.end :]) for each in work.names.find(text))
