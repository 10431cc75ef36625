"""What one statement says of the viewer's place in this work, if it is about the viewer and the work at all."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from sonna.director.limits.places import Place, Places
from sonna.director.limits.statements import Statement
from sonna.director.limits.words import has, pattern, without
from sonna.japanese.morphemes import morphemes
from sonna.search.cues import fold

_ENDING_FROM = 0.72
"""With `SHARE_TRUSTED`, half of the story: any of the rest may give its ending away."""
_SCENES_IN_A_LONG_PART = 4
_POSITIONS = ("whole", "ending", "onward", "opening", "half", "share", "midway", "here", "short_of", "spot", "contents")
_AHEAD = ("unseen", "withheld")


@dataclass(frozen=True, slots=True)
class Bound:
    """What one statement says of the viewer's place."""

    kind: Literal["reached", "begun", "before", "ending", "all", "none", "unknown", "lost", "guarded"]
    """They have `reached` a scene, have `begun` a part after it, or are somewhere `before` the next. They want no
    `ending`, or have seen `all` or `none`. They are midway at an `unknown` place, name one that is `lost` on Sonna, or
    only want to be `guarded`."""
    last: int = -1
    label: str = ""
    exact: bool = True
    until: int = -1
    """The last scene of the part that was begun."""
    loose: bool = False


def bound_of(said: Statement, places: Places, *, expected: bool) -> Bound | None:
    """None where the statement is about something else. A place is `expected` after the character has asked for one."""
    if said.kind in ("secret", "allowed"):
        return Bound("guarded") if said.kind == "secret" else None
    if said.force == "loose":
        sure = said.kind == "amid" or places.names_a_part(said.words) or _points_at_a_scene(said.words)
        bound = bound_of(replace(said, force="likely"), places, expected=False) if sure else None
        return bound and replace(bound, loose=True)
    if said.kind == "withheld" and (has("outcome", said.words) or said.words.endswith("まだ")):
        return Bound("guarded")
    if said.kind == "unseen" and said.reads and places.work.medium == "screen" and not has("onward", said.words):
        # 「原作はまだ読んでない」 says nothing of the anime.
        return None
    unasked = said.force == "possible" and not (expected and _is_an_answer(said, places))
    if unasked or (words := _own_words(said, places, expected=expected)) is None:
        # In 「太郎が子どもの頃しか見てない」 it is the viewer who has seen no more.
        return Bound("unknown") if said.force == "plain" and "しか" in said.words and places.names(said.words) else None
    said = replace(said, words=words, force="plain" if expected and said.force == "likely" else said.force)
    if re.fullmatch("[0-9]+(?:くらい|ぐらい)?まで[はしか]*", words) and said.force == "plain":
        return Bound("lost")
    if places.names_a_part(words):
        return _by_part(said, places)
    rest = without(words, "filler", *_POSITIONS)
    if places.content(rest):
        return _ahead(said, places) if said.kind in _AHEAD else _by_description(said, places, expected=expected)
    return _by_position(said, places)


def bound_at(text: str, places: Places, *, expected: bool = False) -> Bound:
    """For a viewer who is at the place that `text` names, in words that no rule reads: short of its one part.

    A scene is searched for only where it is `expected`, since asking once is safer than a guess.
    """
    named = [found for name in ("numbered", "labelled", "arc") for found in pattern(name).finditer(text)]
    doubtful = any(has(name, text) for name in ("opening", "half", "share", "short_of", "in_all"))
    spot = pattern("spot").search(text)
    if expected and spot and not named and _points_at_a_scene(words := text[: spot.end()]):
        scene = places.described(words)
        return _reached(scene, Statement("seen", words)) if scene else Bound("lost")
    part = places.part(text) if len(named) == 1 and not doubtful else None
    return replace(_begun(part), loose=True) if part else Bound("lost")


def _is_an_answer(said: Statement, places: Places) -> bool:
    """Whether words without a verb of viewing are a place and no more, unlike 「太郎の話しよ」 or 「好きな場面は」."""
    words, tail = said.words, said.clause.partition(said.words or said.clause)[2]
    if has("judging", words) or has("which", words) or not pattern("answering").fullmatch(tail):
        return False
    if spots := list(pattern("spot").finditer(words)):
        return not without(words[spots[-1].end() :], "filler", "midway", "short_of", "opening", "ending").strip("のら")
    bare = all(token.pos[0] in ("名詞", "接頭辞") or token.surface in ("の", "と") for token in morphemes(words))
    return bare or places.names_a_part(words) or not places.content(without(words, "filler", *_POSITIONS))


def _by_part(said: Statement, places: Places) -> Bound | None:
    words, beside = said.words, places.beside_parts(said.words)
    if (part := places.part(words, hedged=said.hedged and said.kind not in _AHEAD)) is None:
        return Bound("guarded" if said.kind in _AHEAD else "lost")
    if said.kind in _AHEAD:
        return _unseen(part, words)
    described = places.content(without(beside, "over", "filler", *_POSITIONS))
    topical = described or has("contents", beside) or has("ending", beside)
    if said.force == "possible" and topical and not _points_at_a_scene(beside):
        # 「2期のあらすじ」 is what the viewer wants to be told.
        return None
    if has("short_of", beside) and not has("ending", beside) and not described:
        return Bound("reached", part.first - 1, f"{part.label}の手前")
    if described:
        searchable = part.last >= part.first and (places.names(beside) or _points_at_a_scene(beside))
        scene = places.described(beside.lstrip("のでは、"), part) if searchable else None
        return _reached(scene, said) if scene else _begun(part)
    inside = any(has(name, beside) for name in ("midway", "opening", "half", "share", "short_of"))
    if inside or (said.kind == "amid" and not has("over", beside)) or (said.hedged and not has("numbered", words)):
        return _begun(part)
    return _reached(part, replace(said, kind="seen"))


def _begun(part: Place) -> Bound:
    if part.first == 0 and part.last >= _SCENES_IN_A_LONG_PART:
        return Bound("begun", 0, f"{part.label}の出だし", exact=False, until=part.last)
    return Bound("begun", part.first - 1, f"{part.label}の手前", exact=False, until=part.last)


def _reached(place: Place, said: Statement) -> Bound:
    if has("under_way", said.words) or has("short_of", said.words):
        return Bound("reached", place.first - 1, f"{place.label}の手前", exact=False)
    return Bound("reached", place.last, place.label if place.exact else f"{place.label}の手前", place.exact)


def _unseen(place: Place, words: str) -> Bound:
    if has("after", words) and place.exact:
        return Bound("before", place.last, place.label)
    return Bound("before", place.first - 1, f"{place.label}の手前")


def _by_description(said: Statement, places: Places, *, expected: bool) -> Bound | None:
    words, plain = said.words, said.force == "plain"
    if said.kind == "finished" and has("whole", words):
        return None
    bounded = said.stops or has("bounding", words)
    if not (expected or bounded or has("now", words) or (plain and has("spot", words))):
        return None
    points = _points_at_a_scene(words)
    named = bool(places.names(words))
    if not (expected or named or (points and (plain or bounded or "が" in words)) or (plain and "まで" in words)):
        return Bound("unknown") if plain and "しか" in words else None
    # A verb alone, as in 「追ってるところ」, describes no scene.
    has_a_noun = any(token.pos[0] == "名詞" for token in morphemes(without(words, "filler", "spot")))
    place = places.described(words) if named or has_a_noun else None
    if said.force == "possible" and not points:
        # Bare nouns may as well be what the viewer wants to be told.
        known = place and place.exact and places.is_heading(words) and not has("outcome", words)
        return _reached(place, said) if place and known else None
    if place:
        return _reached(place, said)
    return Bound("lost") if (named and (plain or points or bounded)) or (points and (plain or bounded)) else None


def _points_at_a_scene(words: str) -> bool:
    """「橋を渡るところ」 and 「橋のところ」 do, and 「細かいところ」 does not."""
    spot = pattern("spot").search(words)
    before = morphemes(words[: spot.start()]) if spot else []
    described = bool(before) and (before[-1].surface == "の" or any(token.pos[0] == "動詞" for token in before))
    return described or "戦まで" in words


def _ahead(said: Statement, places: Places) -> Bound | None:
    """Something that is described as still unseen, or as not to be told."""
    words, named = said.words, bool(places.names(said.words))
    if has("ending", words) and not _points_at_a_scene(words) and (named or said.kind == "withheld"):
        return _ending(places, words)
    if has("outcome", words) and named and not has("spot", words):
        return Bound("guarded")
    # Without まだ, 「笑うシーンなんて見てない」 doubts that there is one.
    if said.kind == "unseen" and "まだ" not in words and not has("onward", words):
        return None
    if not (named or _points_at_a_scene(words)):
        return Bound("guarded") if has("onward", words) else None
    if said.force == "likely" and not (has("spot", words) or has("appears", words) or has("onward", words)):
        return Bound("guarded") if said.kind == "withheld" else None
    place = places.described(without(words, "onward"))
    return _unseen(place, words) if place else Bound("guarded")


def _by_position(said: Statement, places: Places) -> Bound | None:
    """Its words name no part and describe nothing."""
    words, plain = said.words, said.force == "plain"
    if said.kind in _AHEAD:
        if has("ending", words):
            # Whoever has not come to the end may be anywhere, unless that is all they have left.
            left = said.kind == "withheld" or re.search("だけ|以外|残", said.clause)
            return _ending(places, words) if left else Bound("unknown")
        if has("onward", words) or has("contents", words):
            return Bound("guarded")
        if said.kind == "withheld":
            return None
        if has("half", words) or has("share", words):
            return Bound("unknown")
        if has("here", words):
            return Bound("lost") if "まだ" in words and (plain or words.endswith("まだ")) else None
        return Bound("none") if plain and not has("spot", words) else None
    if has("ending", words) and (has("short_of", words) or "ほぼ" in words):
        return _ending(places, words)
    if said.kind == "finished" and not has("here", words) and not has("opening", words.replace("最初から", "")):
        return Bound("unknown" if said.hedged or re.search("ほぼ|ほとんど", words) else "all")
    if said.kind == "seen" and has("whole", words):
        return Bound("all") if said.force != "likely" and not has("contents", words) else None
    hinted = (
        said.stops or "まで" in words or any(has(name, words) for name in ("onward", "now", "midway", "half", "share"))
    )
    if has("here", words) or (said.force == "likely" and not hinted):
        return None
    if share := places.share(words):
        return Bound("begun", share.last, share.label, exact=False)
    if has("midway", words) or (plain and said.kind == "amid"):
        return Bound("unknown")
    return Bound("lost") if has("onward", words) and said.kind == "seen" and said.force != "possible" else None


def _ending(places: Places, words: str) -> Bound:
    if has("last_episode", words) and (last := places.last_part("chapter" if "章" in words else "episode")):
        return Bound("ending", last.first - 1, "最終回の手前" if "章" not in words else "最終章の手前")
    return Bound("ending", places.at_share(_ENDING_FROM).last, "前半")


def _own_words(said: Statement, places: Places, *, expected: bool) -> str | None:
    """The words without their topic. None where that is someone else, or something other than this work."""
    words = re.sub(
        "^.*、(?=(?:今|いま|ちょうど|やっと|現在)...)|^(?:昨日|さっき|今日)(?=やっと)", "", said.words.strip("、 ")
    )
    tokens = morphemes(words)
    acts = next((token.start for token in tokens if token.pos[0] == "動詞"), None)
    start = 0
    for token in tokens:
        marks = token.pos[0] == "助詞" and token.surface in ("は", "が", "を", "も", "って")
        topic = re.sub("^(?:まだ|もう|実は|あと|でも)、?", "", words[start : token.start].strip("、 "))
        if not marks or (acts is not None and (token.start > acts or token.surface != "は")):
            continue
        if has("own_topic", topic) or not topic or (token.surface != "が" and _is_the_title(topic, said, places)):
            start = token.end
        elif places.names_a_part(topic) or has("spot", topic) or has("onward", topic) or "まで" in topic:
            break
        elif places.names(topic):
            if acts is None and said.kind not in _AHEAD and not (expected and said.force == "possible"):
                return None
            break
        elif (topic == "それ" and said.kind not in _AHEAD) or places.content(without(topic, "filler", *_POSITIONS)):
            return None
    return without(words[start:].strip("、 "), "own_source")


def _is_the_title(topic: str, said: Statement, places: Places) -> bool:
    """A work is often called by its hero's name."""
    return topic in fold(places.work.title) and said.kind not in _AHEAD and (said.reads or said.force != "plain")
