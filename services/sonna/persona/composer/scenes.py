"""Talk about a scene or a person, and moving through the story."""

from sonna.persona.brief import Written
from sonna.persona.composer import opinions, truths
from sonna.persona.composer.asides import aside, asides
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.message import sentences
from sonna.persona.composer.setting import current_scene, last_answer, named, story, whereabouts
from sonna.works.work import Scene, Work

_CHOICES = 3
_READ_ON = 14


def turn_to(drafter: Drafter, work: Work, scene: Scene, occasion: str) -> list[Written]:
    """Names a scene, and tells what happens in it."""
    opening = drafter.say(occasion, scene=whereabouts(work, scene))
    told = truths.standing_alone(work, sentences(work).in_scene.get(scene.id, []))
    events = (each for each in told if each.triple.relation in ("did", "other") and not drafter.has_told(each.triple))
    return opening + drafter.first(events) + aside(drafter, work, scene, [])


def offer_scene(drafter: Drafter, work: Work) -> list[Written]:
    """A scene of the speaker's own choosing, one that has not come up if there is any."""
    visited = {entry.scene.id for entry in drafter.ledger if entry.scene}
    scenes = story(drafter) or list(work.scenes)
    if not work.prepared_by and drafter.brief.opened.cause == "message":
        # What people remember of a story tends to lie late in it.
        scenes = scenes[-max(len(scenes) // 3, _CHOICES) :]
    scenes = sorted(drafter.random.sample(scenes, len(scenes)), key=lambda scene: scene.id in visited)[:_CHOICES]
    if drafter.brief.found.fresh and (found := current_scene(drafter)):
        scenes.insert(0, found)
    for scene in scenes:
        drafter.lines_written = 0
        opening = drafter.say("scene_offered", scene=whereabouts(work, scene))
        if drafter.brief.opened.cause == "silence" and drafter.has_said(opening):
            continue
        view = opinions.say(drafter, opinions.on_moment(work, scene.id))
        if lines := view + aside(drafter, work, scene, []) if view else asides(drafter, work, scene, []):
            return opening + lines
    return [] if drafter.brief.opened.cause == "silence" else opening


def go_on(drafter: Drafter, work: Work) -> list[Written]:
    """More of the current scene, or another one once that is spent."""
    scene = current_scene(drafter)
    stays = scene is not None and not (drafter.brief.found.fresh and drafter.brief.opened.cause == "silence")
    who = [entry.claim.subject for entry in last.claims[:1]] if (last := last_answer(drafter)) else []
    return (asides(drafter, work, scene, who) if stays else []) or offer_scene(drafter, work)


def step(drafter: Drafter, work: Work, direction: int) -> list[Written]:
    """What comes next, or came before: within the moment if the last truth has a neighbour there."""
    scenes, here, last = story(drafter), current_scene(drafter), last_answer(drafter)
    if here is None or here not in scenes:
        return turn_to(drafter, work, scenes[0], "scene_first") if scenes else []
    if not (work.prepared_by or drafter.says("names_scene")) and (lines := _narrate_on(drafter, work, direction)):
        return lines
    deeds = [fact for fact in work.facts if fact.scene == here.id and fact.relation == "did"][::direction]
    said = {entry.claim.object for entry in last.claims} if last else set()
    after = max((at for at, fact in enumerate(deeds) if fact.object in said), default=len(deeds))
    if lines := drafter.first(truths.of_fact(work, fact) for fact in deeds[after + 1 :] if not drafter.has_told(fact)):
        return lines + aside(drafter, work, here, [])
    if not 0 <= (at := scenes.index(here) + direction) < len(scenes):
        return drafter.say("beyond" if drafter.brief.limit and direction > 0 else "scene_last")
    return turn_to(drafter, work, scenes[at], "scene_next" if direction > 0 else "scene_previous")


def _narrate_on(drafter: Drafter, work: Work, direction: int) -> list[Written]:
    """The source's next two sentences that stand alone, from the one that was last cited."""
    told = [each for each in sentences(work).all if not each.fact and not each.subject][::direction]
    cited = [entry.claim.source.text[-20:-1] for entry in drafter.ledger[:3] if entry.claim.source]
    at = next((at for words in cited for at, each in enumerate(told) if words in each.text), len(told))
    ahead = (
        each for each in truths.standing_alone(work, told[at + 1 : at + _READ_ON]) if not drafter.has_told(each.triple)
    )
    return drafter.first(ahead, drafter.lead("then") if direction > 0 else "") + drafter.first(ahead)


def fate(drafter: Drafter, work: Work, who: str | None) -> list[Written]:
    """The last things that the story tells, or tells of `who`."""
    order = {scene.id: at for at, scene in enumerate(story(drafter))}
    placed = [each for each in sentences(work).all if each.scene and each.scene.id in order]
    own = [each for each in placed if who is None or any(entity.name == who for entity in named(drafter, each.text))]
    own.sort(key=lambda each: (order[each.scene.id if each.scene else ""], each.fact is not None))
    deeds = [each for each in truths.standing_alone(work, own[-12:]) if each.triple.relation in ("did", "other")]
    deeds = [each for each in deeds if each.triple.subject == who] or deeds
    last = list({each.text: each for each in deeds}.values())[-2:]
    return drafter.say("beyond") if drafter.brief.limit else [line for each in last for line in drafter.state(each)]


def lost(drafter: Drafter) -> list[Written]:
    suggested = (
        [drafter.work.scene_by_id.get(ref.id) for ref in drafter.brief.found.suggestions] if drafter.work else []
    )
    scenes = [scene for scene in suggested if scene] or drafter.random.sample(
        story(drafter), min(_CHOICES, len(story(drafter)))
    )
    choices = "、".join(f"「{scene.label or scene.title}」" for scene in scenes[:_CHOICES])
    return drafter.say("lost") + (drafter.say("offer", choices=choices) if choices else [])
