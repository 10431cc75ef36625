"""A written sentence, cut down to the clauses that matter and put in the plain form. Only the owner's name is added."""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer.endings import finite, plain

MAX_CHARS = 50
_LONGEST_CHARS = 100
_LONG_TOPIC_CHARS = 18
_FRAME_CHARS = 12
_REPORTING_CHARS = 20
_QUOTING_COST = 0.9
_BREAKING_COST = 0.6
"""Of ending a quotation in the middle of a clause."""
_TELLING = 0.5
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OPENING = re.compile(
    r"^(?:(?:そして|すると|しかし|やがて|そこで|それから|けれども?|ところが|その後|一方|だが|また|なお|ただし|さらに|そのため)、?|(?:が|それに)、|が(?=[一-龥]))+"
)
_COMMA = re.compile(r"(?:「[^」]*」|『[^』]*』|\([^)]*\)|[^、])+、?")
_PHRASE = re.compile(r"(?:「[^」]*」|『[^』]*』|\([^)]*\)|[^、。])+[、。]?")
_SPEECH = re.compile("「([^「」]*)")
_CONDITION = re.compile("(場合|[ただ]ら|なら|[えけせてねべめれ]ば)[には]*、$")
_UNMARKED_JOINT = re.compile(
    "(ました|ます|でした)(が|ので|から|と(?![いおかも思云言書答申]))(?=[^、。」]{8})(?![^「]*」)"
)
_SHORT_ASIDE = re.compile(r"\((?![ぁ-んァ-ヶー・ ]+\))[^。]{1,20}\)")
_HUMBLE = (
    (re.compile("でございます"), "です"),
    (re.compile("でございました"), "でした"),
    (re.compile("(?<=[てで])(お|居)り(?=ま)"), "い"),
)
_TOPIC = re.compile(r"^[^、はをにがで「]{1,12}は")
_POLITE_JOINT = re.compile(r"(ました|ます|ません|でした|です)(が|ので|から|けれども?|し|と)、$")

Focus = Mapping[str, float]
"""Words that should be kept, each with its worth."""


def condensed(text: str, focus: Focus, *, dialogue: bool = False) -> str | None:
    """`text` is folded. What cannot be made a short statement without losing the point is quoted, in part."""
    text = _OPENING.sub("", re.sub(r"\.{3,}|―+|\s+", "", _without_asides(text, focus))).rstrip("。")
    if dialogue or (text.startswith("「") and not re.match("「[^」。!?]*」[^と]", text)):
        text = "「" + text.removeprefix("「")
        narration = _OPENING.sub("", re.sub("^(と|って)、?", "", text.partition("」")[2]))
        speech = max(_SPEECH.findall(text), key=lambda words: _worth(words, focus))
        quoted = _quoted(speech.rstrip("。"), focus)
        only_reports = bool(re.search("」(と|って)", text)) and len(narration) < _REPORTING_CHARS
        tells_more = not only_reports and _worth(narration, focus) > _worth(quoted or "", focus)
        narrated = _narrated(narration, focus) if tells_more else None
        return narrated or (quoted and f"「{quoted}」というせりふがある")
    narrated, quoted = _narrated(text, focus), _quoted(text, focus) if focus else None
    if quoted and (narrated is None or _score(quoted, focus) > _score(narrated, focus) + _QUOTING_COST):
        return f"「{quoted}」というくだりがある"
    return narrated


def _without_asides(text: str, focus: Focus) -> str:
    """An aside stays if it alone has what matters, and one that is a sentence about that stands for the whole."""
    bare = _ASIDE.sub("", _ASIDE.sub("", text))
    lost = {word: worth for word, worth in focus.items() if word not in bare}
    pieces = [piece for aside in _ASIDE.findall(text) for piece in aside[1:-1].split("。")]
    own = [piece for piece in pieces if any(piece.startswith(f"{word}は") for word in lost)]
    if own:
        return str(max(own, key=lambda piece: _worth(piece, focus)))
    telling = [aside for aside in _ASIDE.findall(text) if _SHORT_ASIDE.match(aside) and _worth(aside, lost) >= _TELLING]
    return _ASIDE.sub(lambda aside: aside[0] * (aside[0] in telling), text) if telling else bare


def _score(text: str, focus: Focus) -> float:
    return _worth(text, focus) - 0.03 * max(0, len(text) - MAX_CHARS)


def _worth(text: str, focus: Focus) -> float:
    return sum(worth for word, worth in focus.items() if word in text)


def _runs(pieces: list[str]) -> list[tuple[int, int]]:
    return [(first, end) for first in range(len(pieces)) for end in range(first + 1, min(first + 8, len(pieces)) + 1)]


def _quoted(words: str, focus: Focus) -> str | None:
    def score(run: str) -> float:
        broken = run.endswith("、") and not (len(run) > 2 and finite(run, past=False))
        return _score(run + " " * _FRAME_CHARS, focus) - _BREAKING_COST * broken

    phrases = _PHRASE.findall(words)
    runs = ("".join(phrases[first:end]) for first, end in _runs(phrases))
    fitting = [run for run in runs if len(run) <= _LONGEST_CHARS and "「" not in run and "」" not in run]
    return max(fitting, key=lambda run: (score(run), len(run)), default="").rstrip("、。") or None


def _narrated(text: str, focus: Focus) -> str | None:
    if text.count("「") != text.count("」") or re.match("と[、言云思]", text):
        return None
    for humble, polite in _HUMBLE:
        text = humble.sub(polite, text)
    head, marked, rest = text.partition("は、")
    if marked and len(head) > _LONG_TOPIC_CHARS and (topic := _topic(f"、{head}は、")) and "、" not in head:
        described = head.removesuffix(topic[:-1])
        text = f"{topic}、{rest}" if _worth(described, focus) < _worth(rest, focus) and len(topic) > 2 else text
    past = text.endswith(("た", "たのです", "たのである", "たのだ"))
    clauses = [""]
    for phrase in _COMMA.findall(_UNMARKED_JOINT.sub(r"\g<0>、", text)):
        if joint := _POLITE_JOINT.search(phrase):
            phrase = f"{plain(phrase[: joint.start(2)]) or phrase[: joint.start(2)]}{joint[2]}、"
        clauses[-1] += phrase
        if phrase.endswith("、") and len(phrase) > 2 and finite(phrase, past=past):
            clauses.append("")
    options = []
    for first, end in _runs(clauses):
        run = _trimmed("".join(clauses[first:end]), focus)
        ended = (plain(run) if end == len(clauses) else finite(run, past=past)) if run else None
        topics = [topic for clause in clauses[:first] if (topic := _topic(clause))]
        if ended and topics and not _has_subject(clauses[first]):
            ended = topics[-1] + ended
        if ended and len(ended) <= _LONGEST_CHARS:
            options.append((_score(ended, focus) - 0.3 * (first > 0) - 0.15 * (end < len(clauses)), ended))
    return max(options, default=(0, None))[1]


def _topic(clause: str) -> str:
    """A short topic as it stands, and of a long one the nouns at its end."""
    if short := _TOPIC.match(clause):
        return short[0]
    head, marked, _ = clause.partition("は、")
    nouns = list(takewhile(lambda word: word.pos[0] in ("名詞", "接尾辞"), reversed(morphemes(head))))
    return f"{head[nouns[-1].start :]}は" if marked and nouns else ""


def _has_subject(clause: str) -> bool:
    return any(
        word.surface in ("は", "が") and word.pos[1] in ("係助詞", "格助詞") and before.pos[0] != "助動詞"
        for before, word in pairwise(morphemes(clause))
    )


def _trimmed(run: str, focus: Focus) -> str:
    """Without the leading phrases that it can spare, as long as it is too long.

    Its topic stays. So does a condition, or a phrase that awaits its verb, with all that follows it.
    """
    phrases: list[str] = _COMMA.findall(run)
    for phrase in phrases[:-1]:
        ends = len(phrase) > 2 and finite(phrase, past=False) is not None
        if _CONDITION.search(phrase) or len(run) <= MAX_CHARS:
            break
        if phrase.endswith("は、"):
            continue
        bound = _TOPIC.match(phrase) or (not ends and phrase.endswith(("が、", "を、", "の、", "な、", "と、", "や、")))
        if not bound and _worth(phrase, focus) < _TELLING / 2:
            run = run.replace(phrase, "", 1)
        elif not ends:
            break
    return run
