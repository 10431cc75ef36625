"""Decides what kind of answer a viewer's words need. Whatever touches the work is talk about the work."""

from collections.abc import Callable

from sonna.claims.guard import fishes_for_lies
from sonna.persona.brief import Written
from sonna.persona.composer import (
    answers,
    corrections,
    followups,
    herself,
    life,
    opinions,
    remarks,
    scenes,
    show,
    stock,
    theories,
    thoughts,
    truths,
    viewers,
)
from sonna.persona.composer.acts import Act, act_of
from sonna.persona.composer.asides import aside, asides, true_aside
from sonna.persona.composer.echo import verdict_of
from sonna.persona.composer.message import Message, sentences
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import current_scene, is_being, last_answer, last_opinion, last_talk, named, story
from sonna.persona.composer.spoilers import is_safe_to_answer
from sonna.search.episodes import named_episode

_TOUCHES = 0.5
"""The share of a message that one sentence of the work must have, for it to be about the work on that ground alone."""


_WHAT_HAPPENS = {"起きる", "起こる", "有る"}
_AFTERWARDS = {"終わる", "後", "あと"}
_PLAINLY_FITS = 0.6
_NEARLY_ALL = 0.8


def reply(pen: Pen) -> list[Written]:
    situation, message = pen.brief.opened.situation, Message(pen, pen.work) if pen.work else None
    names_someone = message is not None and message.names_someone
    if viewers.in_trouble(pen) and not names_someone:
        return viewers.consult(pen)
    if fishes_for_lies(pen.text) or pen.says("order") or (pen.says("fishing") and not names_someone):
        return pen.say("deflect")
    if pen.says("unsafe") and not names_someone:
        return pen.say("unsafe")
    if lines := herself.answer(pen):
        return lines
    if situation.newcomer and not names_someone and not (message and pen.brief.session.mode == "chat"):
        return show.welcome_newcomer(pen)
    if situation.answers_question:
        return viewers.take_answer(pen)
    lines = _on_the_work(message) if message else []
    act, masked = (message.act, message.masked) if message else (act_of(pen.text), pen.text)
    return lines or _on_anything_else(pen, act, masked)


def greet(pen: Pen, act: Act | None = None) -> list[Written]:
    act = act or act_of(pen.text)
    opening = pen.brief.session.mode == "chat" and not pen.ledger and act not in ("bye", "thanks")
    invitation = pen.may_say("invite", title=pen.work.title) if pen.work and opening else []
    return viewers.pleasantry(pen, act) + invitation


def _on_the_work(message: Message) -> list[Written]:
    pen, work = message.pen, message.work
    if pen.brief.other_work and not message.names_someone and message.coverage < _TOUCHES:
        return pen.say("other_work", other=pen.brief.other_work) + pen.may_say("back_to_work", title=work.title)
    if message.act in ("hello", "bye", "thanks"):
        return []
    if pen.brief.limit and not is_safe_to_answer(message):
        return pen.say("beyond")
    if lines := _on_what_was_said(message):
        return lines
    return _ANSWERS[message.act](message) if message.act in _ANSWERS and _touches_the_work(message) else []


def _touches_the_work(message: Message) -> bool:
    pen = message.pen
    if message.names_someone or message.act in ("finished", "fav_person", "fav_scene", "relate"):
        return True
    asks_advice = _consults(pen, message.act) and (
        pen.says("myself") or not (message.act == "remark" or message.coverage >= _NEARLY_ALL)
    )
    if pen.says("own_kin") or pen.says("machine") or asks_advice:
        return False
    fits = message.coverage >= _TOUCHES or message.chance >= answers.LIKELY or pen.brief.found.fresh
    only_the_work = pen.brief.session.mode == "chat" and message.act != "correct"
    if viewers.is_personal(pen) and not (only_the_work and message.act == "remark"):
        return fits and message.act != "correct"
    return fits or only_the_work or last_answer(pen) is not None or pen.says("names_scene") or bool(message.entities)


def _on_what_was_said(message: Message) -> list[Written]:
    pen, work, last = message.pen, message.work, last_answer(message.pen)
    if theory := theories.asked_theory(message):
        return theories.back_up(pen, work, theory)
    if theorist := next((name for name in pen.theorists.values() if name in pen.text), None):
        return pen.say("no_theory", theorist=theorist)
    if message.act == "doubt" and (talk := last_talk(pen)) and not talk.claims and not message.question.query.terms:
        opinion = last_opinion(pen)
        return pen.say("only_a_view") + (opinions.ground(pen, opinion) if opinion else [])
    if doubted := next((entry for entry in pen.ledger if entry.claim.id == pen.brief.opened.situation.doubts), None):
        return followups.stand_firm(pen, work, doubted)
    if message.act in ("life", "relate", "other", "fav_person", "fav_scene", "finished", "why_like"):
        return []
    if last and message.act == "repeat":
        return followups.restate(pen, work, last.claims[-1])
    if entry := followups.meant(message):
        denies = message.act in ("doubt", "correct")
        return followups.stand_firm(pen, work, entry) if denies else followups.follow_up(message, entry)
    if last and message.act in ("doubt", "where") and not (message.entities and message.matter):
        about_it = max(reversed(last.claims), key=lambda entry: message.share_of(entry.sentence))
        if message.act == "doubt":
            return followups.stand_firm(pen, work, about_it)
        if not message.relevant or message.share_of(about_it.sentence):
            return followups.where_to_look(pen, work, about_it)
    return []


def _finished(message: Message) -> list[Written]:
    pen = message.pen
    if pen.ledger:
        return remarks.take_up(message)
    lines = pen.say("finished", "happy") + remarks.sympathy(message)
    return lines + pen.say("invite", title=message.work.title)


def _question(message: Message) -> list[Written]:
    pen, work = message.pen, message.work
    people = [entity.name for entity in message.entities if is_being(entity)]
    if message.chance < answers.SURE and (pen.says("real_world") or any(n in pen.text for n in work.real_people)):
        return pen.say("real_world")
    if pen.says("asks_title") and (episode := named_episode(work, pen.text)) and episode.part:
        own = (each for each in sentences(work).all if each.scene and each.scene.part == episode.part.id)
        if lines := pen.first(truths.of_sentence(work, each, {}) for each in own):
            return lines
    if pen.says("asks_cast"):
        return pen.say("cast", names="、".join(entity.name for entity in filter(is_being, work.entities[:6])))
    if pen.says("overview") and not message.entities and story(pen):
        return scenes.turn_to(pen, work, story(pen)[0], "scene_first")
    of_the_end = pen.says("fate") and message.matter <= _AFTERWARDS and (people or pen.says("ending"))
    if (
        of_the_end
        and (people or message.chance < answers.SURE)
        and (lines := scenes.fate(pen, work, people[0] if people else None))
    ):
        return lines
    if pen.says("others") and not message.question.query.terms:
        return scenes.go_on(pen, work)
    if message.question.goes_on and last_talk(pen) and not message.entities and message.matter <= _WHAT_HAPPENS:
        return scenes.step(pen, work, 1)
    least = _PLAINLY_FITS if message.chance >= answers.LIKELY else remarks.FITS
    of_a_taste = any(each.asks.search(pen.text) for each in stock.tastes())
    recalls = of_a_taste or (pen.says("past") and message.wanted in ("thing", "manner"))
    of_a_fact = recalls or message.wanted not in (None, "reason", "thing", "manner", "identity")
    if (
        message.chance < answers.SURE
        and not of_a_fact
        and (lines := remarks.with_opinion(message, message.opinion(least)))
    ):
        return lines
    if lines := answers.answer(message.in_context()):
        return lines
    return answers.dodge(message) + (true_aside(pen, work, None, people[:1], lead=pen.lead("known")) if people else [])


def _remark(message: Message) -> list[Written]:
    """A bare statement of what happens, with no feeling in it, is put forward to be confirmed."""
    bare = message.feeling == "none" and not verdict_of(message.pen.text) and message.pen.says("supposes")
    sure = message.chance >= answers.LIKELY and not message.opinion(_PLAINLY_FITS)
    return (answers.answer(message) if bare and sure else []) or remarks.take_up(message)


def _pondering(message: Message) -> list[Written]:
    pen = message.pen
    of_the_end = pen.says("fate") and not pen.says("what_if") and not message.opinion(remarks.FITS)
    return _question(message) if of_the_end else thoughts.think(message)


def _where(message: Message) -> list[Written]:
    bears = message.chance >= answers.POSSIBLE and (bool(message.relevant) or not message.matter)
    scene = message.found[0].sentence.scene if bears else None
    if scene is None or scene.position is None:
        return _question(message)
    return followups.place_of(message.pen, message.work, scene) + (
        answers.answer(message)[:1] if message.work.prepared_by else []
    )


def _next(message: Message) -> list[Written]:
    pen = message.pen
    if message.entities or (pen.says("ending") and not pen.says("next_scene")) or message.coverage >= _TOUCHES:
        return _question(message)
    return scenes.step(pen, message.work, -1 if pen.says("previous_scene") else 1)


def _more(message: Message) -> list[Written]:
    pen, work = message.pen, message.work
    before = "".join(each.text for past in pen.brief.viewer_history[-1:] for each in past.messages)
    if message.entities and message.relevant:
        return remarks.add_to(message)
    if not message.entities and (opinion := last_opinion(pen)):
        scene, who = (None, [opinion.about]) if opinion.about else (work.scene_by_id[opinion.scene], [])
        if lines := opinions.ground(pen, opinion) + asides(pen, work, scene, who):
            return lines
    people = message.entities or (named(pen, before) if pen.says("that_person") or not current_scene(pen) else [])
    return (asides(pen, work, None, [people[0].name]) if people else []) or scenes.go_on(pen, work)


def _assent(message: Message) -> list[Written]:
    pen, here = message.pen, current_scene(message.pen)
    opening = pen.say("laughter" if pen.says("laughter") else "assent")
    return opening + (aside(pen, message.work, here, []) if here and last_answer(pen) else [])


_ANSWERS: dict[Act, Callable[[Message], list[Written]]] = {
    "finished": _finished,
    "remark": _remark,
    "relate": lambda message: life.take_up(message.pen, message.masked),
    "question": _question,
    "confirm": _question,
    "doubt": _question,
    "where": _where,
    "next": _next,
    "more": _more,
    "ponder": _pondering,
    "opinion": thoughts.think,
    "fav_person": thoughts.favourite,
    "fav_scene": thoughts.favourite,
    "why_like": thoughts.justify,
    "correct": corrections.take,
    "assent": _assent,
}


def _consults(pen: Pen, act: Act) -> bool:
    """Tears over a story are no trouble to advise on."""
    of_the_story = act in ("remark", "relate", "finished") or viewers.matter_of(pen.text) is None
    moved = pen.work is not None and pen.brief.session.mode == "chat" and of_the_story and not pen.says("asks_advice")
    troubled = pen.brief.opened.intent == "consultation" and not moved
    return troubled or (viewers.is_personal(pen) and pen.says("asks_advice"))


def _on_anything_else(pen: Pen, act: Act, masked: str) -> list[Written]:
    intent = pen.brief.opened.intent
    means_more = intent == "consultation" or (intent == "correction" and pen.brief.session.mode == "live")
    if intent == "greeting" or (act in ("hello", "bye", "thanks") and not means_more):
        return greet(pen, act)
    if intent == "correction" and act in ("life", "relate") and pen.brief.session.mode == "chat":
        return life.take_up(pen, masked)
    if intent == "correction" or (pen.says("about_whom") and pen.brief.viewer_history and not pen.says("question")):
        return viewers.take_correction(pen)
    if _consults(pen, act):
        return viewers.consult(pen)
    if pen.says("example") and (lines := show.give_example(pen)):
        return lines
    if lines := viewers.about_speaker(pen):
        return lines
    if act == "assent":
        return pen.say("laughter" if pen.says("laughter") else "assent")
    if act not in ("life", "relate", "remark") and (intent == "question" or pen.says("question")):
        return viewers.either(pen) or viewers.admit_ignorance(pen)
    if act == "remark" and not viewers.is_personal(pen):
        verdict = verdict_of(pen.text)
        return pen.say("echo", "relaxed", verdict=verdict) if verdict else pen.say("agreed")
    return life.take_up(pen, masked)
