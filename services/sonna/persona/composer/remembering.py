"""Talk of what the speaker remembers of the viewer: taking it in, being asked for it, and welcoming them back."""

import re

from sonna.japanese.personal import Kind, Question, question_in
from sonna.persona.brief import Written
from sonna.persona.composer import viewers
from sonna.persona.composer.acts import act_of
from sonna.persona.composer.message import sentences
from sonna.persona.composer.nouns import is_sayable, topic
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import named

_LISTED = 3
_THING_CHARS = 40


def answer(pen: Pen) -> list[Written]:
    """Nothing, unless the message tells a name, asks what is remembered, or tells of a taste outside the work."""
    if pen.brief.opened.cause not in ("message", "greeting") or len(pen.brief.messages) != 1:
        return []
    if pen.says("unsafe") or pen.says("order") or viewers.in_trouble(pen):
        return []
    about_the_work = bool(named(pen, pen.text))
    if _just_told(pen, "name") and _called(pen) and not (about_the_work and pen.says("question")):
        return pen.say("remember.name", "happy", called=_called(pen))
    if asked := question_in(pen.text):
        return _recall(pen, asked)
    if not (about_the_work or pen.says("question")):
        for kind in ("like", "seen"):
            thing = _sayable([_just_told(pen, kind)])
            if thing and (re.search("覚え|おぼえ", pen.text) or _is_off_the_story(pen, thing, title=kind == "seen")):
                return pen.say(f"remember.new_{kind}", "happy", thing=thing)
    return _greet(pen) if pen.brief.returning and act_of(pen.text) == "hello" else []


def welcomed(pen: Pen, lines: list[Written]) -> list[Written]:
    """A regular's first answer begins with a welcome, whatever they came with."""
    if not pen.brief.returning or not lines or pen.brief.approved or viewers.in_trouble(pen):
        return lines
    greeted = any((line.pattern or "").startswith(("remember.", "farewell", "going", "goodnight")) for line in lines)
    if greeted or pen.brief.opened.cause not in ("message", "greeting"):
        return lines
    return pen.say("remember.welcome", "happy", name=viewers.address(pen.brief.messages)) + lines


def _just_told(pen: Pen, kind: Kind) -> str:
    return next((told.text for told in pen.brief.just_told if told.kind == kind), "")


def _is_off_the_story(pen: Pen, thing: str, *, title: bool) -> bool:
    """A title or a plain noun that the work does not have. Anything longer may be a scene in the viewer's words."""
    if pen.work is None:
        return True
    plain = title or (topic(thing) == thing and act_of(pen.text) != "remark")
    return plain and pen.work.title not in thing and not any(thing in each.text for each in sentences(pen.work).all)


def _called(pen: Pen) -> str:
    return viewers.called(pen.brief.messages[0].viewer.name)


def _sayable(things: list[str]) -> str:
    return "と".join([each for each in things if is_sayable(each, _THING_CHARS)][:_LISTED])


def _greet(pen: Pen) -> list[Written]:
    hello = pen.say("remember.welcome", "happy", name=viewers.address(pen.brief.messages))
    if pen.brief.session.mode == "live":
        return hello
    invitation = pen.may_say("invite", title=pen.work.title) if pen.work else []
    return hello + (_likes(pen, "remember.liked") or _score(pen) or _watched(pen))[:1] + invitation[:1]


def _recall(pen: Pen, asked: Question) -> list[Written]:
    if asked == "name":
        return _name(pen) or pen.say("remember.no_name")
    if asked != "me":
        lines = {"likes": _likes, "score": _score, "watched": _watched}[asked](pen)
        return lines or pen.say(f"remember.no_{asked}")
    known = pen.brief.remembered
    first = _name(pen) if known.name or known.visits else []
    lines = first + _likes(pen) + _watched(pen) + _score(pen)
    return lines or pen.say("remember.nameless" if known.visits else "remember.nothing")


def _name(pen: Pen) -> list[Written]:
    return pen.say("remember.called", "happy", called=_called(pen)) if _called(pen) else []


def _likes(pen: Pen, occasion: str = "remember.likes") -> list[Written]:
    things = _sayable(pen.brief.remembered.likes)
    return pen.say(occasion, "happy", things=things) if things else []


def _score(pen: Pen) -> list[Written]:
    last = next(iter(pen.brief.remembered.scores), None)
    return pen.say("remember.score", right=str(last.right), guessed=str(last.guessed)) if last else []


def _watched(pen: Pen) -> list[Written]:
    known, limit = pen.brief.remembered, pen.brief.limit
    if limit and limit.placed and pen.brief.session.mode == "chat" and "まで" in pen.text:
        return pen.say("remember.how_far", label=limit.label)
    titles = list(dict.fromkeys(each.title for each in known.watched))[:_LISTED]
    seen = [each for each in known.said("seen") if _sayable([each]) and each not in titles][:_LISTED]
    lines = pen.say("remember.talked", titles="と".join(f"『{each}』" for each in titles)) if titles else []
    return lines + (pen.say("remember.seen", titles="と".join(f"『{each}』" for each in seen)) if seen else [])
