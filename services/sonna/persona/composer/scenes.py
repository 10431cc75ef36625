"""Talk about a scene or a person, and moving through the story."""

from sonna.persona.brief import Written
from sonna.persona.composer import opinions, truths
from sonna.persona.composer.asides import aside, asides
from sonna.persona.composer.message import sentences
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import current_scene, last_answer, named, story, whereabouts
from sonna.works.work import Scene, Work

_CHOICES = 3
_READ_ON = 14


def turn_to(pen: Pen, work: Work, scene: Scene, occasion: str) -> list[Written]:
    """Names a scene, and tells what happens in it."""
    opening = pen.say(occasion, scene=whereabouts(work, scene))
    told = truths.standing_alone(work, sentences(work).in_scene.get(scene.id, []))
    events = (each for each in told if each.triple.relation in ("did", "other") and not pen.has_told(each.triple))
    return opening + pen.first(events) + aside(pen, work, scene, [])


def offer_scene(pen: Pen, work: Work) -> list[Written]:
    """A scene of the speaker's own choosing, one that has not come up if there is any."""
    visited = {entry.scene.id for entry in pen.ledger if entry.scene}
    scenes = story(pen) or list(work.scenes)
    if not work.prepared_by and pen.brief.opened.cause == "message":
        # What people remember of a story tends to lie late in it.
        scenes = scenes[-max(len(scenes) // 3, _CHOICES) :]
    scenes = sorted(pen.random.sample(scenes, len(scenes)), key=lambda scene: scene.id in visited)[:_CHOICES]
    if pen.brief.found.fresh and (found := current_scene(pen)):
        scenes.insert(0, found)
    for scene in scenes:
        pen.lines_written = 0
        opening = pen.say("scene_offered", scene=whereabouts(work, scene))
        view = opinions.say(pen, opinions.on_moment(work, scene.id))
        if lines := view + aside(pen, work, scene, []) if view else asides(pen, work, scene, []):
            return opening + lines
    return [] if pen.brief.opened.cause == "silence" else opening


def go_on(pen: Pen, work: Work) -> list[Written]:
    """More of the current scene, or another one once that is spent."""
    scene = current_scene(pen)
    stays = scene is not None and not (pen.brief.found.fresh and pen.brief.opened.cause == "silence")
    who = [entry.claim.subject for entry in last.claims[:1]] if (last := last_answer(pen)) else []
    return (asides(pen, work, scene, who) if stays else []) or offer_scene(pen, work)


def step(pen: Pen, work: Work, direction: int) -> list[Written]:
    """What comes next, or came before: within the moment if the last truth has a neighbour there."""
    scenes, here, last = story(pen), current_scene(pen), last_answer(pen)
    if here is None or here not in scenes:
        return turn_to(pen, work, scenes[0], "scene_first") if scenes else []
    if not (work.prepared_by or pen.says("names_scene")) and (lines := _narrate_on(pen, work, direction)):
        return lines
    deeds = [fact for fact in work.facts if fact.scene == here.id and fact.relation == "did"][::direction]
    said = {entry.claim.object for entry in last.claims} if last else set()
    after = max((at for at, fact in enumerate(deeds) if fact.object in said), default=len(deeds))
    if lines := pen.first(truths.of_fact(work, fact) for fact in deeds[after + 1 :] if not pen.has_told(fact)):
        return lines + aside(pen, work, here, [])
    if not 0 <= (at := scenes.index(here) + direction) < len(scenes):
        return pen.say("beyond" if pen.brief.limit and direction > 0 else "scene_last")
    return turn_to(pen, work, scenes[at], "scene_next" if direction > 0 else "scene_previous")


def _narrate_on(pen: Pen, work: Work, direction: int) -> list[Written]:
    """The source's next two sentences that stand alone, from the one that was last cited."""
    told = [each for each in sentences(work).all if not each.fact and not each.subject][::direction]
    cited = [entry.claim.source.text[-20:-1] for entry in pen.ledger[:3] if entry.claim.source]
    at = next((at for words in cited for at, each in enumerate(told) if words in each.text), len(told))
    ahead = (
        each for each in truths.standing_alone(work, told[at + 1 : at + _READ_ON]) if not pen.has_told(each.triple)
    )
    return pen.first(ahead, pen.lead("then") if direction > 0 else "") + pen.first(ahead)


def fate(pen: Pen, work: Work, who: str | None) -> list[Written]:
    """The last things that the story tells, or tells of `who`."""
    order = {scene.id: at for at, scene in enumerate(story(pen))}
    placed = [each for each in sentences(work).all if each.scene and each.scene.id in order]
    own = [each for each in placed if who is None or any(entity.name == who for entity in named(pen, each.text))]
    own.sort(key=lambda each: (order[each.scene.id if each.scene else ""], each.fact is not None))
    deeds = [each for each in truths.standing_alone(work, own[-12:]) if each.triple.relation in ("did", "other")]
    deeds = [each for each in deeds if each.triple.subject == who] or deeds
    last = list({each.text: each for each in deeds}.values())[-2:]
    return pen.say("beyond") if pen.brief.limit else [line for each in last for line in pen.state(each)]


def lost(pen: Pen) -> list[Written]:
    suggested = [pen.work.scene_by_id.get(ref.id) for ref in pen.brief.found.suggestions] if pen.work else []
    scenes = [scene for scene in suggested if scene] or pen.random.sample(story(pen), min(_CHOICES, len(story(pen))))
    choices = "、".join(f"「{scene.label or scene.title}」" for scene in scenes[:_CHOICES])
    return pen.say("lost") + (pen.say("offer", choices=choices) if choices else [])
