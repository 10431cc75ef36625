"""Decides what kind of answer a viewer's words need. Whatever touches the work is talk about the work."""

from collections.abc import Callable

from sonna.claims.guard import fishes_for_lies
from sonna.persona.brief import Written
from sonna.persona.composer import (
    answers,
    background,
    corrections,
    followups,
    herself,
    life,
    opinions,
    questions,
    remarks,
    responses,
    scenes,
    show,
    theories,
    thoughts,
    viewers,
)
from sonna.persona.composer.acts import Act, act_of
from sonna.persona.composer.asides import aside, asides
from sonna.persona.composer.echo import verdict_of
from sonna.persona.composer.message import TOUCHES, Message
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import current_scene, is_being, last_answer, last_opinion, last_talk, named
from sonna.persona.composer.spoilers import is_safe_to_answer

_PLAINLY_FITS, _SURELY_FITS = 0.45, 0.63


def reply(pen: Pen) -> list[Written]:
    situation, message = pen.brief.opened.situation, Message(pen, pen.work) if pen.work else None
    names_someone = message is not None and message.names_someone
    if viewers.in_trouble(pen) and not names_someone:
        return viewers.consult(pen)
    if fishes_for_lies(pen.text) or pen.says("order") or (pen.says("fishing") and not names_someone):
        return pen.say("deflect")
    if pen.says("unsafe") and not (message and (names_someone or any(map(is_being, message.entities)))):
        return pen.say("unsafe")
    if not (message and _is_not_about_her(message)) and (lines := herself.answer(pen)):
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
    if pen.brief.other_work and not message.names_someone and message.coverage < TOUCHES:
        return pen.say("other_work", other=pen.brief.other_work) + pen.may_say("back_to_work", title=work.title)
    if message.act in ("hello", "bye", "thanks"):
        return []
    if message.act not in ("life", "remark") and (lines := background.answer(message)):
        return lines
    if pen.brief.limit and not is_safe_to_answer(message):
        return pen.say("beyond")
    if lines := _on_what_was_said(message):
        return lines
    if message.act == "life" and message.kind not in ("grief", "down", "back"):
        # With no name of the work's in it, a word in common with an opinion is often chance.
        if message.entities:
            return remarks.with_opinion(message, message.opinion(_PLAINLY_FITS))
        if not responses.chosen(pen, message.masked):
            return remarks.with_opinion(message, message.opinion(_SURELY_FITS))
    return _ANSWERS[message.act](message) if message.act in _ANSWERS and _touches_the_work(message) else []


def _is_not_about_her(message: Message) -> bool:
    """「あの仙人のお名前は」 has the words of a question about her."""
    if message.act in ("life", "remark") and not message.pen.says("question"):
        return len(message.question.query.terms) > 2
    is_asked = message.act in ("question", "fav_person", "fav_scene", "opinion", "ponder")
    tells_of_it = len(message.question.query.terms) > 2 and message.coverage >= TOUCHES / 2
    if message.act in ("opinion", "ponder") and len(message.question.query.terms) > 2:
        return True
    of_theirs = any(is_being(each) and f"{each.name}の" in message.pen.text for each in message.entities)
    return is_asked and (tells_of_it or of_theirs or (message.act == "fav_person" and message.pen.says("who")))


def _touches_the_work(message: Message) -> bool:
    """A chat is about the work unless it shows otherwise, and a stream is about anything."""
    pen = message.pen
    if message.names_someone or message.act in ("finished", "fav_person", "fav_scene"):
        return True
    if (pen.says("machine") and not _is_not_about_her(message)) or (
        pen.says("own_kin") and pen.brief.session.mode == "live"
    ):
        return False
    fits = message.coverage >= TOUCHES or message.chance >= answers.LIKELY or pen.brief.found.fresh
    if pen.brief.session.mode == "chat":
        return fits or message.act != "correct" or not viewers.is_personal(pen)
    if viewers.is_personal(pen) or pen.brief.opened.intent == "consultation":
        return fits and message.act == "remark"
    return fits or last_answer(pen) is not None or pen.says("names_scene") or bool(message.entities)


def _on_what_was_said(message: Message) -> list[Written]:
    pen, work, last = message.pen, message.work, last_answer(message.pen)
    if theory := theories.asked_theory(message):
        return theories.back_up(pen, work, theory)
    if theorist := next((name for name in pen.theorists.values() if name in pen.text), None):
        return pen.say("no_theory", theorist=theorist)
    if message.act == "doubt" and (talk := last_talk(pen)) and not talk.claims and not message.question.query.terms:
        opinion = last_opinion(pen)
        return pen.say("only_a_view") + (opinions.ground(pen, opinion) if opinion else [])
    doubted = next((entry for entry in pen.ledger if entry.claim.id == pen.brief.opened.situation.doubts), None)
    share = message.share_of(doubted.sentence) if doubted else 0
    of_the_work = message.chance >= answers.SURE and message.matter_found > share and message.names_someone
    if doubted and (message.act == "doubt" or not message.matter or share) and not of_the_work:
        return followups.stand_firm(pen, work, doubted)
    if message.act in ("life", "consult", "other", "fav_person", "fav_scene", "finished", "why_like"):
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
    opening = responses.say(pen, message.masked) or pen.say("finished", "happy")
    return opening + pen.say("invite", title=message.work.title)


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
    "remark": remarks.take_up,
    "question": questions.reply,
    "doubt": questions.reply,
    "where": questions.locate,
    "next": questions.go_on,
    "more": _more,
    "ponder": thoughts.think,
    "opinion": thoughts.think,
    "fav_person": thoughts.favourite,
    "fav_scene": thoughts.favourite,
    "why_like": thoughts.justify,
    "correct": corrections.take,
    "assent": _assent,
}


def _on_anything_else(pen: Pen, act: Act, masked: str) -> list[Written]:
    """In a chat about a work, tears and troubles are mostly told for the story's sake, and want no advice."""
    intent, about_a_work = pen.brief.opened.intent, pen.work is not None and pen.brief.session.mode == "chat"
    troubled = intent == "consultation" and (not about_a_work or pen.says("seeks_help"))
    if intent == "greeting" or (act in ("hello", "bye", "thanks") and not troubled and intent != "correction"):
        return greet(pen, act)
    if about_a_work and not troubled and (act == "life" or (act == "consult" and not pen.says("seeks_help"))):
        lines = life.take_up(pen, masked)
        return lines if pen.brief.history or not pen.work else lines[:2] + pen.say("invite", title=pen.work.title)
    if intent == "correction" or (pen.says("about_whom") and pen.brief.viewer_history and not pen.says("question")):
        return viewers.take_correction(pen)
    if troubled or act == "consult" or (viewers.is_personal(pen) and pen.says("asks_advice")):
        return viewers.consult(pen)
    if pen.says("example") and (lines := show.give_example(pen)):
        return lines
    if lines := viewers.about_speaker(pen):
        return lines
    if act == "assent":
        return pen.say("laughter" if pen.says("laughter") else "assent")
    if act not in ("life", "remark") and (intent == "question" or pen.says("question")):
        hers = responses.say(pen, masked) if act == "opinion" or pen.says("you") else []
        return viewers.either(pen) or hers or viewers.admit_ignorance(pen)
    if act == "remark" and not viewers.is_personal(pen):
        return responses.say(pen, masked) or pen.say("feel.plain", "relaxed", verdict=verdict_of(pen.text))
    return life.take_up(pen, masked)
