"""The work's facts and sentences as statements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sonna.claims.grounding.extracts import FIRST_PERSON, narrator_of
from sonna.japanese.inflection import with_ending
from sonna.japanese.modern import modern
from sonna.japanese.slurs import has_slur
from sonna.persona.composer import stock
from sonna.persona.composer.condensing import MAX_CHARS, Focus, condensed, is_subjectless, noun_phrase, worth
from sonna.persona.composer.drafter import Statement
from sonna.persona.composer.endings import plain
from sonna.persona.composer.nouns import topic
from sonna.persona.composer.quoting import TOLD, quoted, speech_and_narration
from sonna.search.answers import Candidate
from sonna.search.cues import fold
from sonna.search.questions import Question
from sonna.search.sentences import Sentence
from sonna.search.words import Word, words
from sonna.works.background import is_background
from sonna.works.work import Fact, Triple, Work

_ROW = re.compile("([^「」]*第[^「」]{1,4}[話回章])(「.*」)|([^:「」]{1,12}):([^:]{1,24})")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_READING = re.compile(r"\([ぁ-んァ-ヶー・ ]+\)")
_TITLE = re.compile("「[^「」。、]{1,24}」(?!と|って|$)|『[^『』]{1,24}』|(?<=[話回章])「.*」$")
_WRITTEN = tuple(
    (re.compile(written), spoken)
    for written, spoken in (
        (r"\.{3,}|―+|(?<![!-~])\s+|\s+(?![!-~])|。$", ""),
        ("^(?:(?:が|と|で|それに)、|(?:ところが|所が|だから|しかし|すると|その後|一方|また|さらに|そのため)、?)+", ""),
        ("(という)?設定(となっている|である|になっている|だ)?$", ""),
        ("こととな", "ことにな"),
        ("において|にて", "で"),
    )
)
_HEARSAY = re.compile("(?<=[るただい])(と(され|[い言]われ|見られ)(る|ている)|模様だ)$")
_LEAST_CHARS = 10
_READ_CHARS = 90
_ASKED_WORTH = 0.35
_ANSWER_WORTH = 7
_TRUST = 0.9
"""In the search's choice of a span, where a word answers the question."""
_DEFINING_NOUNS = 4
_TELLING = 0.5


def is_raw_story(work: Work) -> bool:
    """Its passages are the story's own words, and no one has put them as facts."""
    return work.prepared_by is None and any(source.kind in ("story", "subtitles") for source in work.sources)


def of_fact(work: Work, fact: Fact, *, why: bool = False) -> Statement | None:
    text = plain(fact.text if work.prepared_by else modern(fact.text))
    if text and why and fact.because:
        text = with_reason(text, fact.because)
    return Statement(text, fact, work.scene_by_id.get(fact.scene or ""), fact.text) if text else None


def with_reason(text: str, because: str) -> str:
    """太郎が川を泳いだのは、橋がなかったからだ"""
    return f"{with_ending(as_a_clause(text), 'のは')}、{because}だ"


def is_a_deed(text: str) -> bool:
    """Whether a plain-form statement tells what happened, rather than what is or was so."""
    return re.search("(?<!だっ)た$|[んい]だ$", text) is not None


def as_a_clause(text: str) -> str:
    """Inside another sentence, its topic becomes its subject."""
    return re.sub("^([^、「は]{1,16})は、?", lambda topic: f"{topic[1]}が", text)


def of_sentence(
    work: Work, sentence: Sentence, focus: Focus, *, why: bool = False, said: str | None = None
) -> Statement | None:
    """None if it cannot be said aloud. `said` is the verb with which to report a speech, if that is what is wanted."""
    if sentence.fact:
        return of_fact(work, sentence.fact, why=why)
    if row := _ROW.fullmatch(fold(sentence.text).rstrip("。")):
        return _statement(work, sentence, f"{row[1] or row[3]}は{row[2] or row[4]}だ")
    speech, narration = speech_and_narration(_readable(sentence, focus), focus, dialogue=sentence.dialogue)
    if speech and (said or not narration or worth(speech, focus) >= worth(narration, focus)):
        told, speaker = quoted(speech, focus, said or TOLD, why=why), sentence.text.partition("「")[0]
        in_a_script = told and told[0] == "「" and work.names.resolve(speaker)
        return _statement(work, sentence, f"{speaker}は{told}" if in_a_script else told)
    if not narration or not (text := condensed(narration, focus, _names(work, narration), why=why)):
        return None
    text = _HEARSAY.sub("らしい", text)
    if "「" not in text:
        text = FIRST_PERSON.sub(lambda word: narrator_of(work, word[0]) or word[0], text)
        text = re.sub(f"^{FIRST_PERSON.pattern}は、?", "", text)
        if FIRST_PERSON.search(text):
            # It would be taken for the speaker herself.
            return None
    owner, named = sentence.subject, (each.name for each in work.names.find(narration))
    has_topic = _opens_with_a_name(work, text) or not is_subjectless(narration, _names(work, narration))
    if owner and owner not in named and not has_topic:
        text = f"{owner}は{text}"
    return _statement(work, sentence, text)


def of_candidate(
    work: Work, candidate: Candidate, question: Question | None = None, said: str | None = None
) -> Statement | None:
    why = question is not None and question.wanted in ("reason", "manner")
    return of_sentence(work, candidate.sentence, _focus(candidate, question), why=why, said=said)


def verbatim(work: Work, candidate: Candidate, question: Question) -> Statement | None:
    """A few of a book's own words, where they cannot be put in hers."""
    focus, sentence = _focus(candidate, question), candidate.sentence
    text = _readable(sentence, focus)
    is_prose = is_raw_story(work) and not sentence.fact and not sentence.dialogue and "「" not in text
    return _statement(work, sentence, quoted(text, focus, "書いてあった")) if is_prose else None


def shares(candidate: Candidate, question: Question) -> dict[str, float]:
    """For each of its words, the chance that it is the answer, if the sentence has that. They sum to 1 at most.

    What the search leaves open is spread over all that is new to the viewer. None of their own words is an answer.
    """
    text, asked = fold(candidate.sentence.text), question.query.text
    trust = _TRUST if question.wants_a_noun else _TRUST / 3
    found = {modern(each): trust * share for each, share in candidate.answers if each not in asked}
    own = [word for word in words(_READING.sub("", text)) if not word.part and word.kind != "adverb"]
    news = [each for word in own if (each := _stem(_READING.sub("", text), word)) not in asked] or [""]
    rest = 1 - sum(found.values())
    for each in news:
        found[each] = found.get(each, 0) + rest / len(news)
    return found


def _stem(text: str, word: Word) -> str:
    """A verb's ending changes in the plain form."""
    return modern(text[word.start : word.end - (word.kind == "verb" and word.end - word.start > 1)])


def _focus(candidate: Candidate, question: Question | None) -> dict[str, float]:
    """What is kept of a long sentence is the likeliest answers, and the viewer's words."""
    text, wanted = fold(candidate.sentence.text), question and question.wanted
    focus: dict[str, float] = {}
    for word in candidate.matched:
        weight = 3 if word == candidate.predicate else 0.3 if word.part else 1
        focus.setdefault(_stem(text, word), _ASKED_WORTH * weight * (1 if wanted else 2))
    likely = shares(candidate, question) if question and wanted else {modern(a): s for a, s in candidate.answers}
    focus |= {word: focus.get(word, 0) + _ANSWER_WORTH * share for word, share in likely.items()}
    if wanted == "identity" and candidate.sentence.subject:
        # A profile begins with what matters most.
        nouns = [text[word.start : word.end] for word in words(text) if word.noun and not word.part]
        focus |= dict.fromkeys(nouns[:_DEFINING_NOUNS], _TELLING * 2)
    return focus


def of_noun(work: Work, sentence: Sentence, noun: str, *, owns: bool = True, instead_of: str = "") -> Statement | None:
    """The short answer: 桃の花だ. It has no extract, since the work's having the word does not make it the answer."""
    text, noun = modern(fold(sentence.text)), modern(noun)
    title = next((_READING.sub("", each[0]) for each in _TITLE.finditer(text) if noun in each[0]), None)
    pieces = re.split("[「」『』()。!?]", text if noun not in _ASIDE.sub("", text) else _ASIDE.sub("", text))
    piece = next((each for each in pieces if noun in each), None)
    said = title or (noun_phrase(piece, noun, _names(work, piece), owns=owns) if piece else noun)
    denial = f"{instead_of}じゃなくて、" if instead_of else ""
    told = _statement(work, sentence, said and f"{denial}{said}だ")
    return told and replace(told, short=True, extract=None)


def standing_alone(work: Work, sentences: list[Sentence], relevant: Sequence[str] = ()) -> Iterator[Statement]:
    """Those that can be brought up unasked: facts, and short narration that opens with a name and leans on nothing.

    What is `relevant` to the viewer's words has those to lean on.
    """
    for sentence in sentences:
        free = sentence.text in relevant[:3]
        promising = len(sentence.text) <= _READ_CHARS and (sentence.subject or _opens_with_a_name(work, sentence.text))
        if not (sentence.fact or free or promising) or (told := of_sentence(work, sentence, {})) is None:
            continue
        whole = _opens_with_a_name(work, told.text) and not stock.sign("leans").search(told.text)
        free &= "「" not in told.text
        if sentence.fact or (_LEAST_CHARS <= len(told.text) <= MAX_CHARS and (whole or free)):
            yield told


def _statement(work: Work, sentence: Sentence, text: str | None) -> Statement | None:
    if not text or has_slur(text) or text.count("『") != text.count("』"):
        return None
    named = (each.name for each in work.names.find(text))
    owner = sentence.subject
    subject = owner if owner and owner in text else next(named, topic(text) or work.title)
    triple = Triple(subject=subject, relation="other", object=text.removeprefix(f"{subject}は").lstrip("、"))
    # A work's background is searched as a work of its own, whose scenes are none of the story's.
    return Statement(text, triple, None if is_background(work) else sentence.scene, sentence.text)


def _readable(sentence: Sentence, focus: Focus) -> str:
    """In today's words, without its asides. One that alone has what matters stands for the whole, or for its noun."""
    text = fold(sentence.text)
    bare = _ASIDE.sub("", _ASIDE.sub("", text))
    lost = {word: value for word, value in focus.items() if word not in bare}
    pieces = (piece for aside in _ASIDE.findall(text) for piece in aside[1:-1].split("。") if "は" in piece)
    own = max(pieces, key=lambda piece: worth(piece, lost), default="")
    text = own if worth(own, lost) >= max(_TELLING, worth(bare, focus) / 2) and len(own) <= MAX_CHARS else bare
    for written, spoken in _WRITTEN:
        text = written.sub(spoken, text)
    return modern(text)


def _names(work: Work, text: str) -> tuple[str, ...]:
    return tuple(text[each.start : each.end] for each in work.names.find(text))


def _opens_with_a_name(work: Work, text: str) -> bool:
    return any(each.start == 0 and re.match("(の[一-龥]{1,3})?は", text[each.end :]) for each in work.names.find(text))
