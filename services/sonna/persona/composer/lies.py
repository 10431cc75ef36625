"""Lies as records: those that the work has prepared, those made on the spot, and the ones that were told."""

from collections.abc import Iterator

from sonna.events.ledger import Entry
from sonna.persona.composer import inventions, tastes
from sonna.persona.composer.endings import plain
from sonna.persona.composer.pen import Pen, Statement
from sonna.persona.composer.setting import root, story
from sonna.works.work import Lie, Scene, Triple, Work

DEBUT = "初めて出てくるとき、"
"""The moment of a lie about someone, where the talk is in no scene."""


def of_lie(work: Work, lie: Lie) -> Statement | None:
    text = plain(lie.text)
    return Statement(text, lie, work.scene_by_id.get(lie.scene), note=lie.really) if text else None


def built_on(work: Work, lie: Lie, base: Entry, sentence: str | None) -> Statement | None:
    """A detail of the lie, or a theory on it, which falls with it."""
    if not (text := plain(sentence or "")):
        return None
    triple = Triple(subject=lie.motif if lie.motif in text else lie.subject, relation="other", object=text)
    note = f"「{lie.motif}」の作り話に足した話です。{lie.really}"
    return Statement(text, triple, work.scene_by_id.get(lie.scene), note=note, based_on=(base.claim.id,))


def untold(pen: Pen, work: Work, scene: Scene | None, who: list[str], moment: str) -> Iterator[Statement | None]:
    """Those of the scene, `who`'s first. With no scene, those of `who` anywhere."""
    here = [lie for lie in work.lies if (lie.scene == scene.id if scene else lie.subject in who)]
    fresh = [lie for lie in pen.random.sample(here, len(here)) if not pen.has_told(lie)]
    if pen.stated and pen.brief.opened.intent == "question":
        # What follows an answer stays with those whom the answer was about.
        fresh = [lie for lie in fresh if not who or any(name in lie.text for name in who)]
    for lie in sorted(fresh, key=lambda lie: -sum(name in lie.text for name in who)):
        yield of_lie(work, lie)
    if here or (work.lies and not pen.brief.found.described):
        return
    debut = not pen.brief.found.described and (scene is None or scene.about is not None)
    if scene is None and debut:
        scene = next((each for each in story(pen) if set(who) & set(each.entities)), None)
    there = [scene.about] if scene and scene.about else who if debut or scene is None else scene.entities
    people = {entity.name for entity in work.entities if entity.kind == "person"}
    acting = [each.name for each in work.names.find(moment)]
    doer = next((name for name in (*who, *acting, *there) if name in (*there, *acting) and name in people), None)
    if (
        doer
        and (scene is None or scene.about in (None, doer))
        and (debut or scene is None or scene.position is not None)
    ):
        for lie in inventions.invented(pen, work, doer, scene, "" if debut else moment):
            if pen.has_told(lie):
                continue
            yield of_lie(work, lie.model_copy(update={"text": f"{doer}は{DEBUT}{lie.object}"}) if debut else lie)


def record(pen: Pen, work: Work, entry: Entry) -> Lie | None:
    """The lie that a claim is, or is built on. A model's has no record."""
    entry = root(pen, entry)
    if entry.claim.truth != "lie":
        return None
    prepared = (lie for lie in work.lies if lie.object == entry.claim.object and lie.subject == entry.claim.subject)
    return next(prepared, None) or inventions.recognised(pen, work, entry) or tastes.recognised(pen, work, entry)
