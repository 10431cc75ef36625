"""Talk of what the speaker remembers of the viewer: taking it in, being asked for it, and welcoming them back."""

import re

from sonna.japanese.personal import Kind, Question, question_in
from sonna.persona.brief import Written
from sonna.persona.composer import viewers
from sonna.persona.composer.acts import act_of
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.message import sentences
from sonna.persona.composer.nouns import is_sayable, topic
from sonna.persona.composer.setting import named

_LISTED = 3
_THING_CHARS = 40


def answer(drafter: Drafter) -> list[Written]:
    """Nothing, unless the message tells a name, asks what is remembered, or tells of a taste outside the work."""
    if drafter.brief.opened.cause not in ("message", "greeting") or len(drafter.brief.messages) != 1:
        return []
    if drafter.says("unsafe") or drafter.says("order") or viewers.in_trouble(drafter):
        return []
    about_the_work = bool(named(drafter, drafter.text))
    if _just_told(drafter, "name") and _called(drafter) and not (about_the_work and drafter.says("question")):
        return drafter.say("remember.name", "happy", called=_called(drafter))
    if asked := question_in(drafter.text):
        return _recall(drafter, asked)
    if not (about_the_work or drafter.says("question")):
        for kind in ("like", "seen"):
            thing = _sayable([_just_told(drafter, kind)])
            if thing and (
                re.search("覚え|おぼえ", drafter.text) or _is_off_the_story(drafter, thing, title=kind == "seen")
            ):
                return drafter.say(f"remember.new_{kind}", "happy", thing=thing)
    return _greet(drafter) if drafter.brief.returning and act_of(drafter.text) == "hello" else []


def welcomed(drafter: Drafter, lines: list[Written]) -> list[Written]:
    """A regular's first answer begins with a welcome, whatever they came with."""
    if not drafter.brief.returning or not lines or drafter.brief.approved or viewers.in_trouble(drafter):
        return lines
    greeted = any((line.pattern or "").startswith(("remember.", "farewell", "going", "goodnight")) for line in lines)
    if greeted or drafter.brief.opened.cause not in ("message", "greeting"):
        return lines
    return drafter.say("remember.welcome", "happy", name=viewers.address(drafter.brief.messages)) + lines


def _just_told(drafter: Drafter, kind: Kind) -> str:
    return next((told.text for told in drafter.brief.just_told if told.kind == kind), "")


def _is_off_the_story(drafter: Drafter, thing: str, *, title: bool) -> bool:
    """A title or a plain noun that the work does not have. Anything longer may be a scene in the viewer's words."""
    if drafter.work is None:
        return True
    plain = title or (topic(thing) == thing and act_of(drafter.text) != "remark")
    return (
        plain
        and drafter.work.title not in thing
        and not any(thing in each.text for each in sentences(drafter.work).all)
    )


def _called(drafter: Drafter) -> str:
    return viewers.called(drafter.brief.messages[0].viewer.name)


def _sayable(things: list[str]) -> str:
    return "と".join([each for each in things if is_sayable(each, _THING_CHARS)][:_LISTED])


def _greet(drafter: Drafter) -> list[Written]:
    hello = drafter.say("remember.welcome", "happy", name=viewers.address(drafter.brief.messages))
    if drafter.brief.session.mode == "live":
        return hello
    invitation = drafter.may_say("invite", title=drafter.work.title) if drafter.work else []
    return hello + (_likes(drafter, "remember.liked") or _score(drafter) or _watched(drafter))[:1] + invitation[:1]


def _recall(drafter: Drafter, asked: Question) -> list[Written]:
    if asked == "name":
        return _name(drafter) or drafter.say("remember.no_name")
    if asked != "me":
        lines = {"likes": _likes, "score": _score, "watched": _watched}[asked](drafter)
        return lines or drafter.say(f"remember.no_{asked}")
    known = drafter.brief.remembered
    first = _name(drafter) if known.name or known.visits else []
    lines = first + _likes(drafter) + _watched(drafter) + _score(drafter)
    return lines or drafter.say("remember.nameless" if known.visits else "remember.nothing")


def _name(drafter: Drafter) -> list[Written]:
    return drafter.say("remember.called", "happy", called=_called(drafter)) if _called(drafter) else []


def _likes(drafter: Drafter, occasion: str = "remember.likes") -> list[Written]:
    things = _sayable(drafter.brief.remembered.likes)
    return drafter.say(occasion, "happy", things=things) if things else []


def _score(drafter: Drafter) -> list[Written]:
    last = next(iter(drafter.brief.remembered.scores), None)
    return drafter.say("remember.score", right=str(last.right), guessed=str(last.guessed)) if last else []


def _watched(drafter: Drafter) -> list[Written]:
    known, limit = drafter.brief.remembered, drafter.brief.limit
    if limit and limit.placed and drafter.brief.session.mode == "chat" and "まで" in drafter.text:
        return drafter.say("remember.how_far", label=limit.label)
    titles = list(dict.fromkeys(each.title for each in known.watched))[:_LISTED]
    seen = [each for each in known.said("seen") if _sayable([each]) and each not in titles][:_LISTED]
    lines = drafter.say("remember.talked", titles="と".join(f"『{each}』" for each in titles)) if titles else []
    return lines + (drafter.say("remember.seen", titles="と".join(f"『{each}』" for each in seen)) if seen else [])
