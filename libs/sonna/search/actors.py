"""Who does or says what each sentence of a text tells, as far as its particles and its quotations show."""

import re
from collections.abc import Sequence
from itertools import groupby

from sonna.japanese.names import Names
from sonna.works.work import NARRATOR_ALIAS

_ACTS = re.compile("(さま|様|さん)?[はがも]")
_FIRST_PERSON = re.compile("([^、はが]{0,8}、)?(私|わたし|僕|ぼく|おれ|俺|吾輩)[はがも]")
_SPEAKS = re.compile("[言云い](い|っ|う)|答え|叫|尋ね|たずね|[き聞訊]き|どな|怒鳴|つぶや|呟|申し|声を|笑")


def actors(names: Names, sentences: Sequence[tuple[str, bool]]) -> list[str]:
    """Each sentence comes with whether it begins inside a quotation. An unknown actor is empty.

    Narration that names no subject goes on with the last one. Where a quotation is not attributed, two take turns.
    """
    starts = 0
    numbered = [(starts := starts + (not inside), text) for text, inside in sentences]
    turns = [[text for _, text in own] for _, own in groupby(numbered, key=lambda each: each[0])]
    found: list[str] = []
    last, speakers, quoting = "", ["", ""], False
    for turn, following in zip(turns, [*turns[1:], [""]], strict=False):
        speaker = _in_a_script(names, turn[0])
        if quoted := bool(speaker) or turn[0].startswith("「") or len(turn) > 1:
            speaker = speaker or _subject(names, turn[-1].rpartition("」")[2]) or _subject(names, turn[0])
            speaker = speaker or _attributed(names, following[0]) or (speakers[0] if quoting else last)
            speakers = speakers if speaker == speakers[1] else [speakers[1], speaker]
        last = speaker if quoted else _subject(names, turn[0]) or last
        found += [last] * len(turn)
        quoting = quoted
    return found


def _subject(names: Names, text: str) -> str:
    """Of the narration before any quotation."""
    text = text.partition("「")[0]
    narrator = (names.resolve(NARRATOR_ALIAS) or "") if _FIRST_PERSON.match(text) else ""
    return narrator or next((each.name for each in names.find(text) if _ACTS.match(text, each.end)), "")


def _in_a_script(names: Names, text: str) -> str:
    return (names.resolve(text.partition("「")[0].strip()) or "") if "「" in text else ""


def _attributed(names: Names, text: str) -> str:
    """Narration that ends in a comma leads to the next quotation instead."""
    return _subject(names, text) if _SPEAKS.search(text) and "「" not in text and not text.endswith("、") else ""
