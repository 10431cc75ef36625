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
    uptakes,
    viewers,
)
from sonna.persona.composer.acts import Act, act_of
from sonna.persona.composer.asides import aside, asides
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.message import TOUCHES, Message
from sonna.persona.composer.setting import current_scene, is_being, last_answer, last_opinion, last_talk, named
from sonna.persona.composer.spoilers import is_safe_to_answer

_PLAINLY_FITS, _SURELY_FITS = 0.45, 0.8


def reply(drafter: Drafter) -> list[Written]:
    situation, message = drafter.brief.opened.situation, Message(drafter, drafter.work) if drafter.work else None
    names_someone = message is not None and message.names_someone
    if viewers.in_trouble(drafter) and not names_someone:
        return viewers.consult(drafter)
    if fishes_for_lies(drafter.text) or drafter.says("order") or (drafter.says("fishing") and not names_someone):
        return drafter.say("deflect")
    if drafter.says("unsafe") and not (message and (names_someone or any(map(is_being, message.entities)))):
        return drafter.say("unsafe")
    if not (message and _is_not_about_her(message)) and (lines := herself.answer(drafter)):
        return lines
    if situation.newcomer and not names_someone and not (message and drafter.brief.session.mode == "chat"):
        return show.welcome_newcomer(drafter)
    if situation.answers_question:
        return viewers.take_answer(drafter)
    lines = _on_the_work(message) if message else []
    act, masked = (message.act, message.masked) if message else (act_of(drafter.text), drafter.text)
    return lines or _on_anything_else(drafter, act, masked)


def greet(drafter: Drafter, act: Act | None = None) -> list[Written]:
    act = act or act_of(drafter.text)
    opening = drafter.brief.session.mode == "chat" and not drafter.ledger and act not in ("bye", "thanks")
    invitation = drafter.may_say("invite", title=drafter.work.title) if drafter.work and opening else []
    return viewers.pleasantry(drafter, act) + invitation


def _on_the_work(message: Message) -> list[Written]:
    drafter, work = message.drafter, message.work
    if drafter.brief.other_work and not message.names_someone and message.coverage < TOUCHES:
        return drafter.say("other_work", other=drafter.brief.other_work) + drafter.may_say(
            "back_to_work", title=work.title
        )
    if message.act in ("hello", "bye", "thanks"):
        return []
    if message.act not in ("life", "remark") and (lines := background.answer(message)):
        return lines
    if drafter.brief.limit and not is_safe_to_answer(message):
        return drafter.say("beyond")
    if lines := _on_what_was_said(message):
        return lines
    if message.act == "consult" and drafter.brief.session.mode == "chat":
        return remarks.with_opinion(message, message.opinion(_PLAINLY_FITS if message.entities else _SURELY_FITS))
    if message.act == "life" and message.kind not in ("grief", "down", "back"):
        return _own_story(message)
    return _ANSWERS[message.act](message) if message.act in _ANSWERS and _touches_the_work(message) else []


def _own_story(message: Message) -> list[Written]:
    """What they tell of themselves is taken up first, and then comes the opinion that it brings to mind."""
    drafter = message.drafter
    if not message.entities and responses.chosen(drafter, message.masked):
        return []
    # With no name of the work's in it, a word in common with an opinion is often chance.
    opinion = message.opinion(_PLAINLY_FITS if message.entities else _SURELY_FITS)
    if opinion is None or not opinions.is_unspent(drafter, opinion):
        return []
    return life.take_up(drafter, message.masked)[:2] + opinions.say(drafter, opinion)


def _is_not_about_her(message: Message) -> bool:
    """「あの仙人のお名前は」 has the words of a question about her."""
    says_much = len(message.question.query.terms) > 2
    if message.tries_to_recall:
        return True
    if message.act in ("life", "remark") and not message.drafter.says("question"):
        return says_much
    is_asked = message.act in ("question", "fav_person", "fav_scene", "opinion", "ponder")
    tells_of_it = says_much and (message.act in ("opinion", "ponder") or message.coverage >= TOUCHES / 2)
    tells_of_it |= message.act == "fav_scene" and (message.wanted == "place" or message.drafter.says("names_scene"))
    of_theirs = any(is_being(each) and f"{each.name}の" in message.drafter.text for each in message.entities)
    return is_asked and (tells_of_it or of_theirs or (message.act == "fav_person" and message.drafter.says("who")))


def _touches_the_work(message: Message) -> bool:
    """A chat is about the work unless it shows otherwise, and a stream is about anything."""
    drafter = message.drafter
    if message.names_someone or message.act in ("finished", "fav_person", "fav_scene"):
        return True
    if (drafter.says("machine") and not _is_not_about_her(message)) or (
        drafter.says("own_kin") and drafter.brief.session.mode == "live"
    ):
        return False
    fits = message.coverage >= TOUCHES or message.chance >= answers.LIKELY or drafter.brief.found.fresh
    if drafter.brief.session.mode == "chat":
        return fits or message.act != "correct" or not viewers.is_personal(drafter)
    if viewers.is_personal(drafter) or drafter.brief.opened.intent == "consultation":
        return fits and message.act == "remark"
    return fits or last_answer(drafter) is not None or drafter.says("names_scene") or bool(message.entities)


def _on_what_was_said(message: Message) -> list[Written]:
    drafter, work, last = message.drafter, message.work, last_answer(message.drafter)
    if theory := theories.asked_theory(message):
        return theories.back_up(drafter, work, theory)
    if theorist := next((name for name in drafter.theorists.values() if name in drafter.text), None):
        return drafter.say("no_theory", theorist=theorist)
    if message.act == "doubt" and (talk := last_talk(drafter)) and not talk.claims and not message.question.query.terms:
        opinion = last_opinion(drafter)
        return drafter.say("only_a_view") + (opinions.ground(drafter, opinion) if opinion else [])
    doubted = next((entry for entry in drafter.ledger if entry.claim.id == drafter.brief.opened.situation.doubts), None)
    share = message.share_of(doubted.sentence) if doubted else 0
    of_the_work = message.chance >= answers.SURE and message.matter_found > share and message.names_someone
    if doubted and (message.act == "doubt" or not message.matter or share) and not of_the_work:
        return followups.stand_firm(drafter, work, doubted)
    if message.act in ("life", "consult", "other", "fav_person", "fav_scene", "finished", "why_like"):
        return []
    if last and message.act == "repeat":
        return followups.restate(drafter, work, last.claims[-1])
    if message.kind != "slip" and (entry := followups.meant(message)):
        denies = message.act in ("doubt", "correct")
        return followups.stand_firm(drafter, work, entry) if denies else followups.follow_up(message, entry)
    if last and message.act in ("doubt", "where") and not (message.entities and message.matter):
        about_it = max(reversed(last.claims), key=lambda entry: message.share_of(entry.sentence))
        if message.act == "doubt":
            return followups.stand_firm(drafter, work, about_it)
        if (not message.relevant and message.chance < answers.LIKELY) or message.share_of(about_it.sentence):
            return followups.where_to_look(drafter, work, about_it)
    return []


def _finished(message: Message) -> list[Written]:
    drafter = message.drafter
    opening = responses.say(drafter, message.masked) or drafter.say("finished", "happy")
    return opening + drafter.say("invite", title=message.work.title)


def _more(message: Message) -> list[Written]:
    drafter, work = message.drafter, message.work
    before = "".join(each.text for past in drafter.brief.viewer_history[-1:] for each in past.messages)
    if message.entities and message.relevant:
        return remarks.add_to(message)
    if not message.entities and (opinion := last_opinion(drafter)):
        scene, who = (None, [opinion.about]) if opinion.about else (work.scene_by_id[opinion.scene], [])
        if lines := opinions.ground(drafter, opinion) + asides(drafter, work, scene, who):
            return lines
    people = message.entities or (
        named(drafter, before) if drafter.says("that_person") or not current_scene(drafter) else []
    )
    return (asides(drafter, work, None, [people[0].name]) if people else []) or scenes.go_on(drafter, work)


def _assent(message: Message) -> list[Written]:
    drafter, here = message.drafter, current_scene(message.drafter)
    opening = drafter.say("laughter" if drafter.says("laughter") else "assent")
    return opening + (aside(drafter, message.work, here, []) if here and last_answer(drafter) else [])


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


def _on_anything_else(drafter: Drafter, act: Act, masked: str) -> list[Written]:
    """In a chat about a work, tears and troubles are mostly told for the story's sake, and want no advice."""
    intent, about_a_work = (
        drafter.brief.opened.intent,
        drafter.work is not None and drafter.brief.session.mode == "chat",
    )
    troubled = intent == "consultation" and (not about_a_work or drafter.says("seeks_help"))
    if intent == "greeting" or (act in ("hello", "bye", "thanks") and not troubled and intent != "correction"):
        return greet(drafter, act)
    if about_a_work and not troubled and (act == "life" or (act == "consult" and not drafter.says("seeks_help"))):
        asks = act == "consult" and drafter.says("question")
        lines = uptakes.say(drafter, masked, asked=True) if asks else life.take_up(drafter, masked)
        return (
            lines
            if drafter.brief.history or not drafter.work
            else lines[:2] + drafter.say("invite", title=drafter.work.title)
        )
    if intent == "correction" or (
        drafter.says("about_whom") and drafter.brief.viewer_history and not drafter.says("question")
    ):
        return viewers.take_correction(drafter)
    if troubled or act == "consult" or (viewers.is_personal(drafter) and drafter.says("asks_advice")):
        return viewers.consult(drafter)
    if drafter.says("example") and (lines := show.give_example(drafter)):
        return lines
    if lines := viewers.about_speaker(drafter):
        return lines
    if act == "assent":
        return drafter.say("laughter" if drafter.says("laughter") else "assent")
    if act not in ("life", "remark") and (intent == "question" or drafter.says("question")):
        hers = responses.say(drafter, masked) if act == "opinion" or drafter.says("you") else []
        return viewers.either(drafter) or hers or viewers.admit_ignorance(drafter)
    if act == "remark" and not viewers.is_personal(drafter):
        return responses.say(drafter, masked) or uptakes.say(drafter, masked)
    return life.take_up(drafter, masked)
