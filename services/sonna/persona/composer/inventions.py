"""Lies for a work that has none prepared: one small detail, added to the thing or person being talked of."""

from collections.abc import Iterator
from dataclasses import replace

from sonna.events.ledger import Entry
from sonna.persona.composer import stock, truths
from sonna.persona.composer.drafter import Drafter, Statement
from sonna.persona.composer.nouns import nouns
from sonna.persona.composer.setting import is_being, scene_of, whereabouts
from sonna.persona.composer.subjects import Subject, sentences_on, subjects
from sonna.works.work import Details, Lie, Scene, Theory, Work

_LIES_ON_ONE = 3
_FEW_NOUNS = 2
_READ_SENTENCES = 20
_CITED_CHARS = 90


def invented(drafter: Drafter, work: Work, scene: Scene | None, who: list[str], moment: str) -> Iterator[Lie]:
    """The most fitting first, and no kind of detail twice in a session."""
    talk = "。".join((drafter.text, *drafter.said[:1]))
    told = [(entry, found[0]) for entry in drafter.ledger if (found := _invention_of(entry))]
    latest = {past.opened.turn for past in drafter.brief.history[-2:]}
    unused = [each for each in stock.inventions() if all(each is not used for _, used in told)]
    suitable = [each for each in unused if each.medium in (None, work.medium)]
    suitable = [each for each in suitable if each.when is None or each.when.search(talk)]
    particular = len(nouns(drafter.text)) > _FEW_NOUNS + (drafter.balance.places.total() > 0)
    if particular and not drafter.stated and not drafter.brief.found.described:
        # A habit that could be anyone's is no reply to a remark on something in particular.
        suitable = [each for each in suitable if each.when or "person" not in each.spots]
    suitable = sorted(drafter.random.sample(suitable, len(suitable)), key=lambda each: each.when is None)
    for subject in subjects(drafter, work, scene, who, moment):
        before = [entry.turn for entry, _ in told if entry.claim.subject == subject.name]
        if len(before) >= _LIES_ON_ONE or not latest.isdisjoint(before):
            continue
        written = "".join(each.text for each in sentences_on(work, subject.name))
        for each in suitable:
            if subject.kind in each.spots and not (each.unless and each.unless.search(written)):
                slots = {"it": subject.name, "spot": each.spots[subject.kind], "other": subject.other}
                there = subject.source.scene if subject.source else scene
                yield _lie(drafter, work, each, slots, there, _really(subject, each.motif))


def _really(subject: Subject, motif: str) -> str:
    lacking = f"資料に、{subject.name}の「{motif}」の話は出てこない。"
    if subject.source is None:
        return lacking
    text = subject.source.text.strip("「」。")
    start = 0 if len(text) <= _CITED_CHARS else text.rfind("、", 0, max(text.find(subject.name), 0)) + 1
    cited = "…" * (start > 0) + text[start : start + _CITED_CHARS] + "…" * (start + _CITED_CHARS < len(text))
    return f"{lacking}実際にあるのは「{cited}」。"


def _predicate(template: str) -> str:
    return template.removeprefix("{it}は").removeprefix("、")


def _invention_of(entry: Entry) -> tuple[stock.Invention, dict[str, str]] | None:
    """The invention that a claim was made from, and what filled its slots."""
    for each in stock.inventions() if entry.claim.truth == "lie" and not entry.claim.based_on else ():
        if match := stock.reverse(_predicate(each.says)).fullmatch(entry.claim.object):
            return each, match.groupdict()
    return None


def recognised(drafter: Drafter, work: Work, entry: Entry) -> Lie | None:
    """The whole record of a lie that was made here, from its claim."""
    if (found := _invention_of(entry)) is None:
        return None
    slots = {"it": entry.claim.subject} | found[1]
    return _lie(
        drafter, work, found[0], slots, scene_of(drafter, entry.scene), entry.claim.note or "資料には見当たらない。"
    )


def evidence(drafter: Drafter, work: Work, entry: Entry) -> Iterator[Statement]:
    """The real events that bear out the theory on a lie that was made here, each with its thing or person first."""
    name, found = entry.claim.subject, _invention_of(entry)
    if found and (telling := found[0].evidence):
        events = [each for each in sentences_on(work, name) if each.scene and not each.scene.about]
        events = [each for each in events if telling.search(each.text)]
        for told in truths.standing_alone(work, events[:_READ_SENTENCES]):
            if told.text.startswith(name) and telling.search(told.text) and not drafter.has_told(told.triple):
                yield told


def recast(drafter: Drafter, work: Work, entry: Entry) -> Iterator[Statement]:
    """Real events of a lie's thing or person for the theory to put in a new light, the nearest to its scene first."""
    name, scene = entry.claim.subject, scene_of(drafter, entry.scene)
    here = (scene and scene.position) or 0
    events = [each for each in sentences_on(work, name) if each.scene and name in each.text]
    events.sort(key=lambda each: abs(((each.scene and each.scene.position) or 0) - here))
    for told in truths.standing_alone(work, events[:_READ_SENTENCES]):
        if name in told.text and truths.is_a_deed(told.text) and not drafter.has_told(told.triple):
            yield replace(told, text=truths.as_a_clause(told.text), remark=drafter.lead("recast"))


def _lie(
    drafter: Drafter, work: Work, invention: stock.Invention, slots: dict[str, str], scene: Scene | None, really: str
) -> Lie:
    it, there = slots["it"], scene.entities if scene else ()
    cast = [each.name for each in work.entities if is_being(each) and each.name != it]
    who = next((name for name in cast[:2] if name in there), cast[0] if cast else "主人公")
    slots = {"side": drafter.settled("side", it, invention.motif).choice("左右"), "who": who} | slots
    placed = scene is not None and scene.position is not None
    return Lie(
        id="invented",
        scene=scene.id if scene else "",
        subject=it,
        relation="other",
        object=stock.fill(_predicate(invention.says), slots),
        text=stock.fill(invention.says, slots),
        motif=invention.motif,
        because=invention.because,
        details=Details(**{name: text and stock.fill(text, slots) for name, text in invention.details}),
        where=f"{it}が出てくる、{whereabouts(work, scene)}ところ" if scene and placed else f"{it}が出てくるところ",
        really=really,
        theory=Theory(
            text=stock.fill(invention.theory, slots),
            because=f"{invention.ground}から",
            scene=scene.id if scene else "",
            support=stock.fill(invention.support, slots),
        ),
    )
