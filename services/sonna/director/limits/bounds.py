"""The limit that a message allows: the earliest of the places that it mentions.

A misread clause can therefore cost no more than the part or the scene that it names, and any doubt stops short of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sonna.director.limits.grammar import tells_an_event
from sonna.director.limits.mentions import Clause, spot_in
from sonna.director.limits.places import TOLD_PLACE, Place, Places
from sonna.director.limits.reading import Role, role_of
from sonna.director.limits.words import has, without
from sonna.japanese.morphemes import morphemes

SURE = 0.7
_TOLD = 0.25
"""The chance from which a clause about someone in the story is searched for as a scene."""
_ENDING_FROM = 0.72
"""With `SHARE_TRUSTED`, half of the story: any of the rest may give its ending away."""
_SCENES_IN_A_LONG_PART = 4

Kind = Literal["at", "recalled", "share", "before", "ceiling", "ending", "lost", "vague"]


@dataclass(frozen=True, slots=True)
class Bound:
    kind: Kind
    """The viewer is `at` a place, has `recalled` a scene, or has seen a `share`. They are somewhere `before` a part,
    which suggests that they are near it, or under a `ceiling`, which does not. They want no `ending`. They name a place
    that is `lost` on Sonna, or are `vague`ly midway."""
    last: int = -1
    """The index of the last scene that may be told."""
    label: str = ""
    exact: bool = False
    within: Place | None = None
    """The part that they have begun."""
    sure: bool = False
    """Its clause is about the viewer's own progress."""
    plain: bool = False
    """Its clause also has a word of progress, such as 見た or 途中."""


def bounds_of(clauses: Sequence[Clause], places: Places) -> list[Bound]:
    """A scene that is described is looked for within a part that the viewer has begun."""
    told = [clause for clause in clauses if not (clause.asks or clause.is_of_someone_else)]
    parts = [_noting(clause, bound) for clause in told if clause.mentions and (bound := _by_part(clause, places))]
    begun = next((bound.within for bound in parts if bound.within), None)
    others = [_noting(clause, bound) for clause in told if (bound := _by_words(clause, places, begun))]
    if begun and any(bound.kind in ("at", "recalled") for bound in others):
        parts = [bound for bound in parts if bound.within != begun]
    return parts + others


def earliest(bounds: Sequence[Bound]) -> Bound | None:
    """None unless some bound tells where the viewer is, since what lies ahead of them may lie far ahead."""
    kinds = {bound.kind for bound in bounds}
    unknown = bool(kinds & {"lost", "vague"})
    ranks: list[Kind] = ["at", "recalled", "share", *(() if unknown else ("before", "ending"))]
    best = next((kind for kind in ranks if kind in kinds), None)
    if best is None:
        return next((bound for bound in bounds if bound.kind == "ending" and bound.exact and "lost" not in kinds), None)
    own = min((bound for bound in bounds if bound.kind == best), key=lambda bound: bound.last)
    caps = [bound for bound in bounds if bound.kind in ("before", "ceiling") and bound.last < own.last]
    return (
        replace(min(caps, key=lambda bound: bound.last), kind=own.kind, sure=own.sure, plain=own.plain) if caps else own
    )


def _noting(clause: Clause, bound: Bound) -> Bound:
    return replace(bound, plain=bound.sure and has("progress", clause.text) and not has("unreal", clause.text))


def _by_part(clause: Clause, places: Places) -> Bound | None:
    role, text = clause.role, clause.text
    before, after = text[: clause.mentions[0].start], text[clause.mentions[-1].end :]
    here = role.seen + role.amid
    if (has("amount_before", before) and text[len(before)] != "第") or has("amount_after", after):
        return Bound("vague")
    if role.other > 0.5:
        return None
    part = places.part(clause.mentions, text, hedged=has("hedge", text) and here > role.unseen)
    if part is None:
        return Bound("lost") if here > 0.5 else None
    if role.unseen > max(here, role.recalled):
        return Bound("before", part.last, part.label) if has("beyond", after) else _short_of(part, "before")
    beside = without(after, "whole_part")
    whole = has("whole_part", after) and not has("inside", text) and not _description(_before_a_spot(beside), places)
    if role.recalled > here:
        return _short_of(part, "recalled") if part.last > part.first else Bound("recalled", part.last, part.label)
    if (
        whole
        and role.seen >= max(SURE * (1 - role.other), 0.5)
        and not (has("hedge", text) and clause.mentions[-1].kind == "arc")
    ):
        label = part.label if part.exact or part.last >= part.first else f"{part.label}の手前"
        return Bound("at", part.last, label, part.exact, sure=True)
    if has("short_of", after):
        return replace(_short_of(part, "at"), sure=here >= SURE)
    if part.first == 0 and part.last >= _SCENES_IN_A_LONG_PART:
        return Bound("at", 0, f"{part.label}の出だし", within=part, sure=here >= SURE)
    return replace(_short_of(part, "at"), within=part, sure=here >= SURE)


def _by_words(clause: Clause, places: Places, begun: Place | None) -> Bound | None:
    """By the scene that it describes, or by the share of the story that it names."""
    role, text = clause.role, clause.text
    if clause.mentions:
        words = _description(_before_a_spot(text[clause.mentions[-1].end :]), places)
        return _by_scene(clause, role, words, places, begun) if words and begun else None
    if words := _description(_before_a_spot(text), places):
        return _by_scene(clause, role_of(clause.around_a_scene), words, places, begun)
    here = role.seen + role.amid
    ahead = role.unseen > max(here, role.recalled)
    if places.names(text) and (words := _description(text, places)):
        if has("appears", text) and ahead:
            return _by_scene(clause, role, words, places, begun)
        if role.recalled >= _TOLD and not has("hearsay", text) and (scene := _found(words, places, begun)):
            # 「太郎は明るいやつだ」 fits some scene too, but tells of none.
            sure = role.recalled >= SURE and tells_an_event(morphemes(text))
            return _reached(replace(scene, label=TOLD_PLACE), text, "recalled", sure=sure)
    if role.other > 0.5:
        return None
    if ahead and has("ending", text) and "まで" not in text:
        return Bound("ending", places.at_share(_ENDING_FROM).last, "前半", exact=has("only", text))
    share = places.share(text)
    if share and here > 0.5:
        return Bound("share", share.last, share.label, sure=here >= SURE)
    if has("measure", text) and here > 0.5:
        return Bound("lost")
    return Bound("vague") if share or has("ending", text) or (here > 0.5 and not has("here", text)) else None


def _by_scene(clause: Clause, role: Role, words: str, places: Places, begun: Place | None) -> Bound | None:
    text, here = clause.text, role.seen + role.amid
    if role.other > 0.5:
        return None
    if role.unseen > max(here, role.recalled):
        scene = places.described(words)
        return _short_of(scene, "before" if has("onward", text) else "ceiling") if scene else None
    if (scene := _found(words, places, begun)) is None:
        return Bound("lost") if here > 0.5 else None
    # A bare 「太郎の話」 may as well be what the viewer wants to be told.
    sure = max(here, role.recalled) >= SURE and (has("spot", text) or has("progress", text))
    bound = _reached(scene, text, "at" if here > role.recalled else "recalled", sure=sure)
    return replace(bound, last=max(bound.last, places.at_share(0).last))


def _found(words: str, places: Places, begun: Place | None) -> Place | None:
    """Failing the scene itself, the viewer has at least come as far as those whom they name."""
    if begun:
        return places.described(words, begun) or places.described(words, Place(0, begun.first - 1, ""))
    return places.described(words) or places.before_meeting(words)


def _reached(scene: Place, text: str, kind: Kind, *, sure: bool) -> Bound:
    if has("under_way", text) or has("short_of", text) or not scene.exact:
        return replace(_short_of(scene, kind), sure=sure)
    return Bound(kind, scene.last, scene.label, exact=True, sure=sure)


def _before_a_spot(text: str) -> str:
    return text[: spot_in(text) or 0]


def _description(text: str, places: Places) -> str:
    """Its words about the story, if they could describe a scene."""
    words = without(text, "frame").strip("のはをもで、 ")
    bare = without(words, "opening", "half", "share", "ending", "measure", "here", "onward", "inside")
    return words if places.describes(bare) else ""


def _short_of(place: Place, kind: Kind) -> Bound:
    return Bound(kind, place.first - 1, f"{place.label}の手前")
