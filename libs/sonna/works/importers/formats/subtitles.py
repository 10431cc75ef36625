"""Subtitles in SubRip, WebVTT or ASS: one episode or film, cut into moments at its silences."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

import pysubs2

from sonna.errors import Mistake
from sonna.japanese.morphemes import morphemes
from sonna.works.importers.document import Division, Document, Section
from sonna.works.importers.formats.episode_names import EpisodeName, episode_name
from sonna.works.importers.formats.script import MAX_SPEAKER_CHARS, speakers_of, speech
from sonna.works.work import Source

SUFFIXES = (".srt", ".vtt", ".ass", ".ssa")

_SIGNATURES = {
    "vtt": re.compile(r"\s*WEBVTT"),
    "ass": re.compile(r"\s*\[Script Info\]"),
    "srt": re.compile(r"\s*(\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *--?>"),
}
_MAX_CUE_CHARS = 2000
_MIN_MOMENT_CHARS, _MAX_MOMENT_CHARS = 120, 520
_SCENE_GAP_MS = 8000
_SENTENCE_GAP_MS = 1500

_NOT_DIALOGUE = re.compile(
    r"(?i)(?<![a-z])(op|ed|song|lyrics?|kara(oke)?|staff|credits?|signs?|ruby|rubi|furigana)(?![a-z])|歌|ルビ"
)
_SONG_OR_CREDIT = re.compile(r"[♪♫♬]|^\W{0,3}(日本語)?(字幕|翻訳|校正)(翻訳|制作|監修)?[\s：:]")
_KARAOKE = re.compile(r"\\[kK][fo]?\d")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)? ([^>]{1,40})>")
_MARKUP = re.compile(r"<rt>[^<]*(</rt>)?|<rp>[^<]*|</?[A-Za-z0-9][^<>]{0,200}>|\[外:[0-9A-F]+\]")
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\ufeff]")
_HALF_WIDTH = re.compile("[\uff61-\uff9f]+")
_READING = re.compile(r"([一-龥々]{1,8})\(([ぁ-んァ-ヶー]{1,16})\)")
_LABEL = re.compile(
    f"[（(【\\[]([^（()）【】\\[\\]]{{1,{MAX_SPEAKER_CHARS}}})[）)】\\]]\\s*|([^\\s\\d、。：:]{{1,10}})[：:]\\s*(?=\\D)"
)
_TURN = re.compile(r"^[-－‐―–]\s*")
_RUNS_ON = tuple("→➡⇒―—、")
_SYMBOLS = re.compile("[→➡⇒《》〈〉＜＞<>≪≫⦅⦆📱📺☎🔊⚟]|[―—]+$")


class _Line(NamedTuple):
    start_ms: int
    end_ms: int
    speaker: str
    text: str
    opens_turn: bool
    """Whether someone else may be speaking than in the line before."""


def subtitle_format(text: str, name: str) -> str | None:
    suffix = PurePath(name).suffix.lower()
    signed = next((kind for kind, signature in _SIGNATURES.items() if signature.match(text[:1000])), None)
    return signed or (suffix[1:] if suffix in SUFFIXES else None)


def _events(text: str, kind: str, name: str) -> list[pysubs2.SSAEvent]:
    """What is said, in the order of time, without songs, signs and drawings."""
    kind = "ssa" if kind == "ass" and "[V4 Styles]" in text else kind
    try:
        events = pysubs2.SSAFile.from_string(re.sub(r"\n\s*\n", "\n\n", text), kind, keep_html_tags=True).events
    except (pysubs2.Pysubs2Error, ValueError, IndexError, KeyError) as error:
        cause = str(error)[:100]
        raise Mistake(
            f"{name} is broken {kind} ({cause}): save it again in a subtitle editor", code="broken", about=name
        ) from None
    said = [
        event
        for event in events
        if len(event.text) <= _MAX_CUE_CHARS
        and event.is_text
        and not (_NOT_DIALOGUE.search(event.style) or _KARAOKE.search(event.text))
    ]
    # A file with a translation has it in a style of its own.
    sizes, kana = Counter(event.style for event in said), Counter(e.style for e in said if re.search("[ぁ-ん]", e.text))
    japanese = [event for event in said if kana[event.style] * 4 >= sizes[event.style]]
    return sorted(japanese or said, key=lambda event: event.start)


def _cleaned(text: str, readings: dict[str, str]) -> str:
    text = _INVISIBLE.sub("", html.unescape(_MARKUP.sub("", text)))
    text = _HALF_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    readings.update(_READING.findall(text))
    return _READING.sub(r"\1", text).strip()


def _is_a_name(label: str) -> bool:
    """Brackets hold sounds and manners too: （ドアの開く音）, （笑いながら）."""
    words = morphemes(label)
    ends_as_noun = words[-1].pos[0] in ("名詞", "接尾辞") or re.fullmatch("[ぁ-んァ-ヶー]{2,4}", label)
    return bool(ends_as_noun) and not re.search(r"(?<=[^一-龥]|[足物雨])音$|^\W|[声息笑]$", label)


def _lines(events: Sequence[pysubs2.SSAEvent], kind: str, readings: dict[str, str]) -> Iterator[_Line]:
    shown = None
    for event in events:
        # pysubs2 leaves a WebVTT cue the notes, and the next cue's name, that follow its blank line.
        text = event.plaintext.partition("\n\n")[0] if kind == "vtt" else event.plaintext
        if (event.start, text) == shown or _SONG_OR_CREDIT.search(text):
            continue
        shown, speaker, opens = (event.start, text), event.name.strip()[:MAX_SPEAKER_CHARS], True
        for row in text.split("\n"):
            voice = _VOICE.search(row)
            row, dashes = _TURN.subn("", _cleaned(row, readings))
            if label := _LABEL.match(row):
                row = row[label.end() :]
            named = voice[1] if voice else (label[1] or label[2]).removesuffix("の声") if label else ""
            if (named := "".join(named.split())) and _is_a_name(named):
                speaker, opens = named, True
            elif dashes:
                speaker, opens = "", True
            if re.search(r"\w", row):
                yield _Line(event.start, event.end, speaker, row, opens)
                opens = False


def _stop(text: str, *, is_last: bool) -> str:
    """The mark that a row leaves out. There is none after a word that leads on to the next."""
    last = morphemes(text[-20:])[-1]
    if not text[-1].isalnum():
        return ""
    if is_last or last.pos[1] == "終助詞" or last.pos[5].startswith(("終止形", "命令形", "意志推量形")):
        return "。"
    return "" if last.pos[0] in ("助詞", "連体詞") or last.pos[5].startswith("連体形") else "、"


def _utterances(lines: Sequence[_Line]) -> Iterator[_Line]:
    """Joins the rows of a cue, and the cues that one sentence runs over. Subtitles seldom write 。 or 、."""
    rows: list[_Line] = []
    for line, after in pairwise([*lines, None]):
        assert line is not None
        rows.append(line)
        runs_on = after and line.text.endswith(_RUNS_ON) and after.start_ms - line.end_ms < _SENTENCE_GAP_MS
        if after and len(rows) < 8 and (not after.opens_turn or (runs_on and after.speaker in ("", rows[0].speaker))):
            continue
        texts = [text for row in rows if (text := re.sub(r"\s+", " ", _SYMBOLS.sub("", row.text)).strip())]
        marked = [text + _stop(text, is_last=at == len(texts)) for at, text in enumerate(texts, 1)]
        yield rows[0]._replace(end_ms=line.end_ms, text=re.sub(r"(?<=[^\W!-~]) (?=[^!-~])", "、", "".join(marked)))
        rows = []


def _moments(said: Sequence[_Line]) -> Iterator[Sequence[_Line]]:
    """A moment ends at a long silence, or else at the longest one before it grows too long for a passage."""
    start = 0
    while start < len(said):
        chars, end, longest = 0, start + 1, -1
        for at in range(start, len(said)):
            chars += len(said[at].speaker) + len(said[at].text) + 3
            if chars > _MAX_MOMENT_CHARS:
                end = end if longest >= 0 else max(at, end)
                break
            gap = max(said[at + 1].start_ms - said[at].end_ms, 0) if at + 1 < len(said) else _SCENE_GAP_MS
            if (chars >= _MIN_MOMENT_CHARS and gap >= longest) or at + 1 == len(said):
                end, longest = at + 1, gap
                if gap >= _SCENE_GAP_MS:
                    break
        yield said[start:end]
        start = end


def _divisions(named: EpisodeName) -> tuple[Division, ...]:
    if named.number is None:
        return ()
    title = f"第{named.number}話" + f"「{named.title}」" * bool(named.title)
    episode = Division("episode", title, named.number, (named.title,) if named.title else ())
    return (episode,) if named.season is None else (Division("arc", f"第{named.season}期", named.season), episode)


def read_subtitles(text: str, kind: str, name: str) -> Document:
    """The file's name gives the work's title and the episode. A name that is only a number leaves it to the folder."""
    readings: dict[str, str] = {}
    said = list(_utterances(list(_lines(_events(text, kind, name), kind, readings))))
    if not said:
        raise Mistake(
            f"{name} holds no subtitles with words: give an .srt, .vtt or .ass file", code="no_story", about=name
        )
    path = PurePath(name)
    named = episode_name(path.name)
    within = _divisions(named)
    title = " ".join(division.title for division in within)
    sections = (
        Section("story", title, tuple(speech(one.speaker, one.text) for one in moment), within=within, script=True)
        for moment in _moments(said)
    )
    return Document(
        Source(id="", title=named.work or episode_name(path.parent.name).work or path.stem, kind="subtitles"),
        tuple(sections),
        medium="screen",
        readings=readings,
        speakers=speakers_of((one.speaker for one in said), {}),
        keeps_paragraphs=False,
    )
