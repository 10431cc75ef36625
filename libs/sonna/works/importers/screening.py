"""Refuses a file that is no story, by its cause, before any time is spent on it."""

import re
from collections.abc import Iterable

from sonna.errors import Mistake
from sonna.search.words import words
from sonna.search.wordvectors import word_vectors
from sonna.works.importers.document import Document

_SAMPLE_CHARS = 30_000
_POLITE_SHARE = 0.7
_PAPERWORK = (
    "議事録",
    "会議",
    "議題",
    "報告",
    "予算",
    "手順",
    "仕様",
    "材料",
    "設定",
    "契約",
    "規約",
    "資料",
    "提出",
    "売上",
    "申請",
)
_PAPERWORK_CHARS, _LEAST_NOUNS = 5_000, 10
_ALIKE, _PAPERWORK_SHARE = 0.4, 0.22
_SIGNATURES = {
    b"%PDF": "a PDF: save its text as plain text",
    b"PK\x03\x04": "a ZIP archive, as EPUB and Word files are too: unpack it, or save its text as plain text",
    b"\xd0\xcf\x11\xe0": "an Office document: save its text as plain text",
    b"{\\rtf": "rich text: save it as plain text",
}
_HIRAGANA = re.compile("[ぁ-ん]")
_KANA = re.compile("[ぁ-んァ-ヶ]")
_LETTER = re.compile(r"[^\W\d_]")
_SEPARATORS = ",\t;"
_PAST = re.compile(
    "(?:た|[いん]だ)(?:の[だで]?[すあ]?る?|そう[だで]す?|という|とさ)?[。.．]|「[^」]{0,200}[ぁ-ん。！？!?…]」"
)
_SUBJECT = re.compile(r"(?:^|(?<=[。、\s]))([一-龥々ァ-ヶー]{1,10})[はが]")


def refuse_other_formats(data: bytes, name: str) -> None:
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise Mistake(f"{name} is {what}", code="not_text", about=name)


def _sample(paragraphs: Iterable[str]) -> str:
    """The start, the middle and the end."""
    text = "\n".join(paragraphs)
    third, middle = _SAMPLE_CHARS // 3, len(text) // 2
    return text if len(text) <= _SAMPLE_CHARS else text[:third] + text[middle : middle + third] + text[-third:]


def _is_table(text: str) -> bool:
    rows = [row for row in text[:_SAMPLE_CHARS].split("\n")[:200] if row.strip()]
    filled = (sum(mark in row.strip() for row in rows) for mark in _SEPARATORS)
    return len(rows) > 2 and max(filled) > 0.9 * len(rows) and "、" not in rows[0] and "。" not in rows[0]


def _tells_of_someone(sample: str) -> bool:
    """A story is told in the past or in dialogue. A summary in the present keeps returning to its people."""
    subjects = _SUBJECT.findall(sample)
    if _instructs(sample):
        return False
    return len(_PAST.findall(sample)) >= _sentences(sample) / 8 or len(set(subjects)) < len(subjects)


def _sentences(sample: str) -> int:
    return max(len(re.findall("[。．]", sample)), 1)


def _instructs(sample: str) -> bool:
    """A recipe or a manual is in the polite present. A story in です・ます is in the past."""
    return len(re.findall("(?<!たの)(?:ます|です|ください|ません)[。．]", sample)) >= _sentences(sample) * _POLITE_SHARE


def _is_paperwork(sample: str) -> bool:
    """Minutes and reports narrate too, but far more of their nouns are an office's than even an office drama's are."""
    nouns = [word.key for word in words(sample[:_PAPERWORK_CHARS]) if word.noun and not (word.proper or word.part)]
    likeness = word_vectors().of(nouns) @ word_vectors().of(_PAPERWORK).T
    return len(nouns) >= _LEAST_NOUNS and float((likeness.max(axis=1) > _ALIKE).mean()) >= _PAPERWORK_SHARE


def refuse_no_story(document: Document, text: str, name: str, *, as_notes: bool) -> None:
    """`as_notes` says that the format is one for notes on a work, which need not narrate."""
    sample = _sample(line for section in document.sections for line in (section.title, *section.paragraphs))
    unheaded = all(section.role == "story" and not section.script for section in document.sections)
    if unheaded and _is_table(text):
        raise Mistake(
            f"{name} is a table, not a story: give the work's text, subtitles or article", code="no_story", about=name
        )
    if not document.sections:
        raise Mistake(
            f"{name} holds no story, characters or episodes: choose a source that does", code="no_story", about=name
        )
    if len(_KANA.findall(sample)) * 8 < len(_LETTER.findall(sample)):
        raise Mistake(
            f"{name} is not in Japanese: give the work's Japanese text or subtitles", code="not_japanese", about=name
        )
    is_prose = len(_HIRAGANA.findall(sample)) * 5 >= len("".join(sample.split()))
    narrates = (is_prose and _tells_of_someone(sample)) or (as_notes and not _instructs(sample))
    if _is_paperwork(sample):
        raise Mistake(
            f"{name} reads as an office's paperwork, not as a story: give the work's text, subtitles or article",
            code="no_story",
            about=name,
        )
    if unheaded and not narrates:
        raise Mistake(
            f"{name} does not read as a story: if it is notes on one, head them 【あらすじ】 and 【登場人物】",
            code="no_story",
            about=name,
        )
