"""A viewer asks what she thinks. Where the work has no opinion prepared for it, she still takes a side."""

from sonna.persona.brief import Written
from sonna.persona.composer import answers, followups, opinions, remarks, scenes, stock, viewers
from sonna.persona.composer.asides import aside
from sonna.persona.composer.echo import alternatives, asked_predicate, verdict_of
from sonna.persona.composer.message import Message
from sonna.persona.composer.setting import is_being, last_opinion, last_talk

_MAY_FIT = 0.25
"""Asked for her view, she would rather give a near one than none."""
_ONLY_HERS = ("could", "want", "wish", "what", "advice")
"""What she would do is not answered by an opinion that is merely on the same scene."""
_FITS_WELL = 0.4
_MAIN_CAST = 3


def think(message: Message) -> list[Written]:
    """The work may answer what the viewer takes to be open."""
    pen, kind = message.pen, message.kind
    if lines := remarks.with_opinion(message, message.opinion(_FITS_WELL if kind in _ONLY_HERS else remarks.FITS)):
        return lines
    if message.act == "ponder" and kind != "if" and message.chance >= answers.SURE:
        return answers.answer(message)
    if kind not in _ONLY_HERS and (lines := remarks.with_opinion(message, message.opinion(_MAY_FIT))):
        return lines
    if message.act == "opinion" and (lines := _choose(message)):
        return lines
    if (own := stock.sign("own_view").match(pen.text)) and (verdict := verdict_of(own[1])):
        return pen.say("side.same", verdict=verdict) + pen.may_say("comment.judge")
    if not alternatives(pen.text) and (lines := remarks.respond(message)):
        return lines
    if lines := viewers.either(pen):
        return lines + pen.may_say("comment.judge" if kind in ("judge", "either") else "and_you")
    if message.act == "ponder":
        return pen.say(f"ponder.{kind}", who=remarks.subject_of(message)["who"])
    return pen.say("side.either") if kind == "either" else _side(message)


def _choose(message: Message) -> list[Written]:
    pen, cast = message.pen, _cast(message)
    if counter := stock.sign("counter").search(pen.text):
        return pen.say("side.number", counter=counter[1]) + pen.may_say("and_you")
    of_people = message.wanted == "person" or pen.says("which_being")
    if cast and (of_people or (len(message.entities) > 1 and pen.says("which_of"))):
        occasion = "side.who_too" if len(cast) == 1 and pen.says("myself") else "side.who"
        return pen.say(occasion, who=pen.settled("side", pen.text).choice(cast))
    return []


def _side(message: Message) -> list[Written]:
    pen, kind, deed = message.pen, message.kind, asked_predicate(message.pen.text)
    if kind in ("what", "want", "could") and (lines := _open_choice(message)):
        return lines
    if kind in _ONLY_HERS:
        fits = deed.endswith("たい") if kind == "want" else not deed.endswith(("た", "だ", "い"))
        opening = pen.say(f"side.{kind}", deed=deed if fits else "")
        return opening + pen.may_say(f"comment.{kind}" if f"comment.{kind}" in stock.phrases() else "and_you")
    if kind == "felt":
        return pen.say("side.felt", verdict=verdict_of(pen.text)) + pen.may_say("comment.felt")
    if not pen.says("interrogative"):
        return pen.say("side.judge", deed=deed) + pen.may_say("comment.judge")
    if pen.says("seeks_help"):
        return pen.say("side.advice")
    if not pen.says("asks_openly") and message.wanted not in (None, "manner"):
        return pen.say("ponder.why" if message.wanted == "reason" else "ponder.plain", **remarks.subject_of(message))
    return pen.say("side.open", **remarks.subject_of(message))


def _open_choice(message: Message) -> list[Written]:
    """Asked which thing, place or words she would choose, she names some."""
    pen = message.pen
    if pen.says("which"):
        best = message.found[0].answers[:1] if message.chance >= answers.LIKELY else ()
        return [line for noun, _ in best if message.work.names.resolve(noun) for line in pen.say("side.who", who=noun)]
    return pen.may_say(f"side.{message.wanted}") if message.wanted in ("place", "words", "thing") else []


def _cast(message: Message) -> list[str]:
    """Those whom the message names, or else those of the kind that it names, or else the foremost."""
    work = message.work
    if people := [entity.name for entity in message.entities if is_being(entity)]:
        return people
    # 三姉妹 and 敵 stand in the profiles of those who are such.
    if message.pen.says("taste.animal") and (animals := [each.name for each in work.entities if each.kind == "animal"]):
        return animals
    kind = [term.word.key for term in message.question.query.matter if term.word.noun]
    such = {each.sentence.subject for each in message.found if any(word in each.sentence.text for word in kind)}
    beings = [entity.name for entity in work.entities if is_being(entity)]
    return ([name for name in beings if name in such] or beings)[:_MAIN_CAST]


def favourite(message: Message) -> list[Written]:
    pen, work = message.pen, message.work
    between = len(message.entities) > 1
    opinion = message.opinion(_FITS_WELL) if between else message.opinion(_MAY_FIT / 3, on="whole")
    if lines := remarks.with_opinion(message, opinion):
        return lines
    if message.act == "fav_person" and (cast := _cast(message)):
        if pen.says("disliking"):
            return pen.say("side.who", who=cast[-1])
        who = pen.settled("favourite", pen.brief.speaker.id).choice(cast)
        opening = pen.say("favourite", who=who)
        return opening + (opinions.say(pen, opinions.on_person(work, who)) or pen.may_say("comment.adore"))
    if work.prepared_by or any(part.kind == "episode" for part in work.parts):
        return scenes.offer_scene(pen, work)
    # An unprepared work's scenes have no names worth saying, but the viewer's words for one are.
    said = (line for past in pen.brief.history for line in past.lines[:1] if "feel." in "".join(past.patterns[:1]))
    moments = [found[1] for line in said if (found := stock.sign("moment_said").search(line))]
    return pen.say("favourite_scene", it=moments[0] if moments else "") + pen.may_say("comment.favourite_scene")


def justify(message: Message) -> list[Written]:
    """Why she thinks what she has just said."""
    pen, work, last = message.pen, message.work, last_talk(message.pen)
    if message.entities and (lines := remarks.with_opinion(message, message.opinion(remarks.FITS))):
        return lines
    if opinion := last_opinion(pen):
        scene = work.scene_by_id[opinion.scene] if opinion.about is None else None
        lines = opinions.ground(pen, opinion) or pen.say("side.why")
        return lines + aside(pen, work, scene, [opinion.about] if opinion.about else [])
    if last and last.claims and last.opened.intent == "question" and "scene_offered" not in "".join(last.patterns):
        return pen.say("remembered") + followups.where_to_look(pen, work, last.claims[0])
    return pen.say("side.why")
