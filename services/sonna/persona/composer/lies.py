"""Lies as records: those that the work has prepared, those made on the spot, and the ones that were told."""

from collections.abc import Iterator

from sonna.events.ledger import Entry
from sonna.persona.composer import inventions, tastes
from sonna.persona.composer.drafter import Drafter, Statement
from sonna.persona.composer.endings import plain
from sonna.persona.composer.message import keys
from sonna.persona.composer.setting import root
from sonna.works.work import Lie, Scene, Triple, Work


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


def untold(
    drafter: Drafter, work: Work, scene: Scene | None, who: list[str], moment: str
) -> Iterator[Statement | None]:
    """Those of the scene, `who`'s first. With no scene, those of `who` anywhere."""
    here = [lie for lie in work.lies if (lie.scene == scene.id if scene else lie.subject in who)]
    fresh = [lie for lie in drafter.random.sample(here, len(here)) if not drafter.has_told(lie)]
    if drafter.stated and drafter.brief.opened.intent == "question":
        # What follows an answer stays with those whom the answer was about.
        fresh = [lie for lie in fresh if not who or any(name in lie.text for name in who)]
    elif drafter.said and not drafter.stated:
        # What follows an opinion stays with what she or the viewer spoke of.
        talk = keys("。".join((drafter.text, *drafter.said)))
        fresh = [lie for lie in fresh if talk & keys(f"{lie.subject}、{lie.motif}")]
    for lie in sorted(fresh, key=lambda lie: -sum(name in lie.text for name in who)):
        yield of_lie(work, lie)
    if not here and (not work.lies or drafter.brief.found.described):
        yield from (of_lie(work, lie) for lie in inventions.invented(drafter, work, scene, who, moment))


def record(drafter: Drafter, work: Work, entry: Entry) -> Lie | None:
    """The lie that a claim is, or is built on. A model's has no record."""
    entry = root(drafter, entry)
    if entry.claim.truth != "lie":
        return None
    prepared = (lie for lie in work.lies if lie.object == entry.claim.object and lie.subject == entry.claim.subject)
    return (
        next(prepared, None) or inventions.recognised(drafter, work, entry) or tastes.recognised(drafter, work, entry)
    )
