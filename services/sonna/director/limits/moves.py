"""What a message does to the limit. Only a viewer's plain word loosens it, and any doubt stops it earlier."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sonna.director.limits.bounds import Bound, bound_at, bound_of
from sonna.director.limits.places import Places
from sonna.director.limits.stance import LIKELY, SURE, Stance, stances
from sonna.director.limits.statements import Statement, statements
from sonna.director.limits.words import has, without
from sonna.events.limits import LimitOutcome, LimitRead
from sonna.search.cues import fold
from sonna.works.spoilers import Limit

MAX_STATEMENTS = 12
_BARE_NUMBER = re.compile("([0-9]{1,4})(?:です|まで|くらい|ぐらい|かな|だよ|[。!?])*")
_NEXT_UP = re.compile(
    "(?:次|つぎ|これから)[には]?(?:[見観]る|読む)の[がは]、?([^。!?]+?)(?:です|だよ|なんだ|だ)?(?:[。!]|$)"
)
_FORGOTTEN = re.compile("(どこ|何[話巻章])(まで|だった)[^。]{0,10}(忘れ|わすれ|覚えて|おぼえて|[わ分]から|思い出せ)")
_HERE_NOW = re.compile("(とこ|ところ|あたり|場面|シーン|[話章])(?:なう|ナウ|now|にいる|にいます)")
_COMPLETED = re.compile("(読み|[見観])終(わった|わりま|え[たてま])|読了|完走")
_AFTER_A_TITLE = "は|、|を?(?=まだ|[0-9]|全部|最後まで|[見観]始|読み?[ん始]|途中|半分)"


class Move(NamedTuple):
    read: LimitRead
    limit: Limit | None


def move(text: str, places: Places, limit: Limit | None, *, under_way: bool = False) -> Move | None:
    """None for an ordinary message. Viewers say early that they have not finished, so a chat `under_way` needs more."""
    text, waiting, counted_in = (
        _without_title(fold(text), places),
        bool(limit and not limit.placed),
        _counted_in(places),
    )
    text = _HERE_NOW.sub(r"\1まで見た", text)
    text = _NEXT_UP.sub(r"\1はまだ見てない。", text)
    if waiting and counted_in in ("episode", "chapter") and (bare := _BARE_NUMBER.fullmatch(text)):
        text = bare[1] + ("章" if counted_in == "chapter" else "話") + text[bare.end(1) :]
    said = statements(text)
    asks = any(each.asks for each in said)
    bounds = _bounds(text, said, places, waiting=waiting, asks=asks)
    if not waiting:
        unlikely = limit is None and (under_way or _COMPLETED.search(text) is not None)
        bounds = _with_unread(text, said, bounds, places, SURE if unlikely else LIKELY, placed=limit is not None)
    elif not (bounds or asks) and stances().of(places.masked(text)) == "at":
        bounds = [replace(bound_at(text, places, expected=True), loose=False)]
    if bounds and _FORGOTTEN.search(text):
        bounds = [Bound("lost")]
    if (moved := _decide(bounds, places, limit, asks=asks)) is None:
        return None
    outcome, new = moved
    if new == limit and outcome in ("kept", "lifted") and (asks or (outcome == "lifted" and len(said) > 1)):
        return None
    more = asks and outcome in ("placed", "rough", "lifted")
    return Move(LimitRead(outcome=outcome, counted_in=counted_in, asks_more=more), new)


def fears_spoilers(text: str) -> bool:
    """Whether a comment in a show asks for a limit. There, 「見てる」 is mostly about the show itself."""
    if not any(has(name, fold(text)) for name in ("spoiler", "withholds", "numbered")):
        # Most of a flood of comments ends here, unparsed.
        return False
    return any(
        each.kind == "secret"
        or (each.kind == "withheld" and (has("ending", each.words) or has("onward", each.words)))
        or (each.kind in ("seen", "amid") and re.search("まだ|しか", each.words) and has("numbered", each.words))
        for each in statements(text)
    )


def _bounds(text: str, said: Sequence[Statement], places: Places, *, waiting: bool, asks: bool) -> list[Bound]:
    told = [each for each in said if each.kind != "other"][:MAX_STATEMENTS]
    bounds = [bound for each in told if (bound := bound_of(each, places, expected=waiting and not asks))]
    if not bounds and _wants_something_kept(text, said, places):
        bounds = [Bound("guarded")]
    midway = has("put_off", text) or any(each.kind == "amid" for each in said[:-1])
    if not (waiting or asks) and (midway or any(bound.kind in ("unknown", "guarded", "ending") for bound in bounds)):
        # 「まだ途中。山賊のところ」: beside such words, a bare place is the viewer's.
        bare = [each for each in told if has("spot", each.words) or places.names_a_part(each.words)]
        unsure = [each for each in bare if each.force in ("likely", "possible")]
        bounds += [bound for each in unsure if (bound := bound_of(each, places, expected=True))]
    # Leave to spoil that comes with a question may be for that question alone.
    allowed = any(each.kind == "allowed" for each in said) and not asks
    return bounds or ([Bound("all")] if allowed else [])


def _with_unread(
    text: str, said: Sequence[Statement], bounds: list[Bound], places: Places, least: float, *, placed: bool
) -> list[Bound]:
    """With what the classifier finds where the grammar has not found the viewer's place. It can only stop earlier."""

    def stance(words: str, least_chance: float = LIKELY) -> Stance:
        return stances().of(places.masked(words), least_chance)

    kinds = {bound.kind for bound in bounds}
    # Where the viewer plainly says where they are, their description is searched for as an answer would be.
    plainly = kinds <= {"lost", "unknown", "guarded"} and not placed and stance(text, SURE) == "at"
    if plainly and (described := bound_at(text, places, expected=True)).kind == "reached":
        return [described]
    if not bounds:
        whole = stance(text, least)
        if whole == "at" and not (placed and any(each.asks for each in said)):
            return [bound_at(text, places)]
        return [] if whole == "other" else [Bound("guarded")]
    if "all" in kinds:
        rest = "、".join(each.clause for each in said if each.kind not in ("finished", "allowed"))
        # In 「その手前までは全部読んだ」, the whole is only that of a part.
        partial = "まで" in without(text, "whole") and stance(text) != "other"
        return [*bounds, Bound("guarded")] if partial or (len(said) > 1 and stance(rest, SURE) != "other") else bounds
    if kinds & {"before", "ending"} and not kinds & {"reached", "begun"} and not placed:
        # What is still unseen may lie far beyond the place that another clause tells of.
        for each in [each for each in said if each.kind not in ("withheld", "secret", "unseen")][:MAX_STATEMENTS]:
            if (own := stance(each.clause)) == "at":
                return [*bounds, bound_at(each.clause, places)]
            if own == "ahead" and "before" not in kinds:
                return [*bounds, Bound("unknown")]
    return bounds


def _wants_something_kept(text: str, said: Sequence[Statement], places: Places) -> bool:
    """Whether a 「言わないで」 whose own words name no place is about the story, by the rest of the message."""
    wishes = [without(each.words, "filler").strip("、 ") for each in said if each.kind == "withheld"]
    ahead = (
        "まだ" in text or any(has(name, text) for name in ("midway", "onward", "ending")) or places.names_a_part(text)
    )
    return bool(wishes) and (ahead or ("" in wishes and bool(places.names(text))))


def _decide(
    bounds: Sequence[Bound], places: Places, limit: Limit | None, *, asks: bool
) -> tuple[LimitOutcome, Limit | None] | None:
    finished = any(bound.kind == "all" for bound in bounds)
    bounds = [bound for bound in bounds if not bound.loose or (not finished and _tightens(bound, places, limit))]
    kinds = {bound.kind for bound in bounds}
    reached, begun, cap = (
        min((bound for bound in bounds if bound.kind in wanted), key=lambda bound: bound.last, default=None)
        for wanted in (("reached",), ("begun",), ("before", "ending"))
    )
    # A scene index, which is what bounds are given in.
    now = (
        next(at for at, scene in enumerate(places.story) if scene.id == limit.up_to) if limit and limit.placed else None
    )
    if begun and not reached and now is not None and begun.last < now < begun.until:
        return "kept", limit
    if own := reached or begun:
        return _stop_at(cap if cap and cap.kind == "before" and cap.last < own.last else own, places)
    if "lost" in kinds:
        return "unplaced", _held(places)
    if kinds == {"all"}:
        return "lifted", None
    if now is not None:
        if cap and cap.kind == "before" and cap.last < now:
            return _stop_at(cap, places)
        return ("kept", limit) if bounds else None
    vague = limit is not None or "unknown" in kinds or "none" in kinds
    if cap and not (vague and (cap.kind == "ending" or asks)):
        return _stop_at(cap, places)
    if "none" in kinds and "unknown" not in kinds:
        return "unstarted", _held(places)
    return ("waiting", limit) if limit else ("unplaced", _held(places)) if bounds else None


def _tightens(bound: Bound, places: Places, limit: Limit | None) -> bool:
    return limit is None or (
        limit.placed and bound.last >= 0 and (places.story[bound.last].position or 0) < limit.position
    )


def _stop_at(bound: Bound, places: Places) -> tuple[LimitOutcome, Limit]:
    if bound.last < 0:
        return "unstarted", _held(places)
    scene = places.story[bound.last]
    limit = Limit(up_to=scene.id, position=scene.position or 0, label=bound.label)
    return "placed" if bound.exact and bound.kind == "reached" else "rough", limit


def _held(places: Places) -> Limit:
    first = places.story[0]
    return Limit(up_to=first.id, position=first.position or 0, label="出だし", placed=False)


def _without_title(text: str, places: Places) -> str:
    """A title that is also a name in the story goes only where it stands as a topic."""
    for title in sorted(map(fold, (places.work.title, *places.work.aliases)), key=len, reverse=True):
        if not places.names_a_part(title):
            after = _AFTER_A_TITLE if places.work.names.resolve(title) else "(?:[はをもの]|って)?、?"
            text = re.sub(f"[『「]?{re.escape(title)}[』」]?(?:{after})", "", text)
    return text


def _counted_in(places: Places) -> Literal["episode", "chapter", "arc"] | None:
    kinds = {part.kind for part in places.work.parts}
    return "episode" if "episode" in kinds else "chapter" if "chapter" in kinds else "arc" if kinds else None
