"""A viewer asks what she thinks. Where the work has no opinion prepared for it, she still takes a side."""

from sonna.persona.brief import Written
from sonna.persona.composer import answers, followups, opinions, remarks, scenes, stock, uptakes, viewers
from sonna.persona.composer.asides import aside
from sonna.persona.composer.echo import alternatives, asked_predicate, verdict_of
from sonna.persona.composer.message import Message
from sonna.persona.composer.setting import is_being, last_opinion, last_talk

_MAY_FIT = 0.25
"""Asked for her view, she would rather give a near one than none."""
_ONLY_HERS = ("could", "want", "wish", "what", "advice")
"""What she would do is not answered by an opinion that is merely on the same scene."""
_FITS_WELL = 0.4
_ANSWERED = 0.3
_MAIN_CAST = 3
_FEW_WORDS = 2


def think(message: Message) -> list[Written]:
    """The work may answer what the viewer takes to be open."""
    drafter, kind = message.drafter, message.kind
    if lines := remarks.with_opinion(message, message.opinion(_FITS_WELL if kind in _ONLY_HERS else remarks.FITS)):
        return lines
    is_answered = (
        message.act == "ponder" and kind != "if" and message.chance >= (_ANSWERED if message.wanted else answers.SURE)
    )
    if is_answered and (lines := answers.likeliest(message)):
        return lines
    if kind not in _ONLY_HERS and (lines := remarks.with_opinion(message, message.opinion(_MAY_FIT))):
        return lines
    if message.act == "opinion" and (lines := _choose(message)):
        return lines
    if (own := stock.sign("own_view").match(drafter.text)) and (verdict := verdict_of(own[1])):
        return drafter.say("side.same", verdict=verdict) + drafter.may_say("comment.judge")
    if not alternatives(drafter.text) and (lines := remarks.respond(message)):
        return lines
    if lines := viewers.either(drafter):
        return lines + drafter.may_say("comment.judge" if kind in ("judge", "either") else "and_you")
    if message.act == "ponder":
        return drafter.say(f"ponder.{kind}", who=remarks.subject_of(message)["who"])
    return drafter.say("side.either") if kind == "either" else _side(message)


def _choose(message: Message) -> list[Written]:
    drafter, cast = message.drafter, _cast(message)
    if counter := stock.sign("counter").search(drafter.text):
        return drafter.say("side.number", counter=counter[1]) + drafter.may_say("and_you")
    of_people = message.wanted == "person" or drafter.says("which_being")
    if cast and (of_people or (len(message.entities) > 1 and drafter.says("which_of"))):
        occasion = "side.who_too" if len(cast) == 1 and drafter.says("myself") else "side.who"
        return drafter.say(occasion, who=drafter.settled("side", drafter.text).choice(cast))
    return []


def _side(message: Message) -> list[Written]:
    """In the question's own words where they can be said back."""
    drafter, kind, deed = message.drafter, message.kind, asked_predicate(message.drafter.text)
    best = message.found[0].answers[:1] if message.chance >= answers.SURE and drafter.says("which") else ()
    if people := [noun for noun, _ in best if noun in _cast(message)]:
        return drafter.say("side.who", who=people[0])
    fits = deed.endswith("たい") if kind == "want" else bool(deed) and not deed.endswith(("た", "だ", "い"))
    if kind == "wish" or (kind in ("could", "want") and fits):
        return drafter.say(f"side.{kind}", deed=deed) + drafter.may_say(f"comment.{kind}")
    if kind == "felt":
        return drafter.say("side.felt", verdict=verdict_of(drafter.text)) + drafter.may_say("comment.felt")
    # Asked whether he fell because he slipped, she is not to think that he fell.
    if kind == "judge" and deed and not drafter.says("interrogative") and f"から{deed}" not in drafter.text:
        return drafter.say("side.judge", deed=deed) + drafter.may_say("comment.judge")
    bare = kind == "judge" and drafter.says("asks_openly") and len(message.matter) < _FEW_WORDS
    lines = drafter.may_say("side.open", **remarks.subject_of(message)) if bare else []
    return lines or uptakes.say(drafter, message.masked, asked=True)


def _cast(message: Message) -> list[str]:
    """Those whom the message names, or else those of the kind that it names, or else the foremost."""
    work = message.work
    if people := [entity.name for entity in message.entities if is_being(entity)]:
        return people
    # 三姉妹 and 敵 stand in the profiles of those who are such.
    if message.drafter.says("taste.animal") and (
        animals := [each.name for each in work.entities if each.kind == "animal"]
    ):
        return animals
    kind = [term.word.key for term in message.question.query.matter if term.word.noun]
    such = {each.sentence.subject for each in message.found if any(word in each.sentence.text for word in kind)}
    beings = [entity.name for entity in work.entities if is_being(entity)]
    return ([name for name in beings if name in such] or beings)[:_MAIN_CAST]


def favourite(message: Message) -> list[Written]:
    drafter, work = message.drafter, message.work
    between = len(message.entities) > 1
    opinion = message.opinion(_FITS_WELL) if between else message.opinion(_MAY_FIT / 3, on="whole")
    if lines := remarks.with_opinion(message, opinion):
        return lines
    if message.act == "fav_person" and (cast := _cast(message)):
        if drafter.says("disliking"):
            return drafter.say("side.who", who=cast[-1])
        who = drafter.settled("favourite", drafter.brief.speaker.id).choice(cast)
        opening = drafter.say("favourite", who=who)
        return opening + (opinions.say(drafter, opinions.on_person(work, who)) or drafter.may_say("comment.adore"))
    if work.prepared_by or any(part.kind == "episode" for part in work.parts):
        return scenes.offer_scene(drafter, work)
    # An unprepared work's scenes have no names worth saying, but the viewer's words for one are.
    said = (line for past in drafter.brief.history for line in past.lines[:1] if "feel." in "".join(past.patterns[:1]))
    moments = [found[1] for line in said if (found := stock.sign("moment_said").search(line))]
    return drafter.say("favourite_scene", it=moments[0] if moments else "") + drafter.may_say("comment.favourite_scene")


def justify(message: Message) -> list[Written]:
    """Why she thinks what she has just said."""
    drafter, work, last = message.drafter, message.work, last_talk(message.drafter)
    if message.entities and (lines := remarks.with_opinion(message, message.opinion(remarks.FITS))):
        return lines
    if opinion := last_opinion(drafter):
        scene = work.scene_by_id[opinion.scene] if opinion.about is None else None
        lines = opinions.ground(drafter, opinion) or drafter.say("side.why")
        return lines + aside(drafter, work, scene, [opinion.about] if opinion.about else [])
    if last and last.claims and last.opened.intent == "question" and "scene_offered" not in "".join(last.patterns):
        return drafter.say("remembered") + followups.where_to_look(drafter, work, last.claims[0])
    return drafter.say("side.why")
