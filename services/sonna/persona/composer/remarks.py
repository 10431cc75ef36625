"""A viewer's impression of a scene or a person: she takes up its point, gives her own view, and adds one detail."""

import re

from sonna.cast.character import Emotion
from sonna.japanese.morphemes import morphemes
from sonna.persona.brief import Written
from sonna.persona.composer import memories, opinions, responses, scenes, stock, uptakes
from sonna.persona.composer.asides import aside, asides
from sonna.persona.composer.echo import clause_of, verdict_of
from sonna.persona.composer.message import Message, keys, sentences
from sonna.persona.composer.nouns import is_sayable, nouns
from sonna.persona.composer.setting import current_scene, is_being, last_talk, whereabouts
from sonna.search.questions import shown
from sonna.works.work import Opinion, Scene

FITS = 0.35
"""The chance from which a prepared opinion is a reply to the message's very point."""
_MAY_FIT = 0.1
_NAMES_IT = 0.35
_SAME_WORDS = 0.5
_MOMENT_CHARS = 20
_FEW_WORDS = 3
_EMOTIONS: dict[str, Emotion] = {"sad": "sad", "pity": "sad", "surprised": "surprised", "funny": "happy"}
_OF_THE_WHOLE = ("aftertaste", "loss", "reread", "hard", "craft", "joke")
_CRITICAL = ("blame", "defend", "unconvinced", "tease", "insight", "grew")
_DISPUTABLE = ("plain", "recall", *_CRITICAL)
"""Her prepared view may differ from such a remark, so she does not agree with it first."""


def take_up(message: Message) -> list[Written]:
    drafter, work, kind = message.drafter, message.work, message.kind
    if memories.is_wrong(message) and (lines := memories.put_right(message)):
        return lines
    if lines := with_opinion(message, message.opinion(FITS)):
        return lines
    scene = message.scene
    lost = scene is None and not message.entities and not drafter.brief.found.described and drafter.says("names_scene")
    if lost and not message.matter:
        return scenes.lost(drafter)
    bare = drafter.says("names_scene") and len(message.matter) <= _FEW_WORDS
    placed = bare and scene is not None and scene.position is not None
    only_named = scene and placed and kind in ("plain", "recall")
    of_nothing = kind in _OF_THE_WHOLE or (kind in ("plain", "insight") and not drafter.says("names_scene"))
    if not only_named and (lines := respond(message)):
        return lines if of_nothing else _with_detail(message, lines)
    opening = drafter.say("scene", scene=whereabouts(work, scene)) if scene and only_named else _feel(message)
    view = opinions.say(drafter, _general_opinion(message, scene))
    if not view and scene and placed:
        return opening + asides(drafter, work, scene, [each.name for each in message.entities], message.relevant)
    if not view and kind != "plain" and (kind != "recall" or not scene):
        view = drafter.may_say(f"comment.{kind}", "relaxed")
    return opening + view if of_nothing else _with_detail(message, opening + view)


def respond(message: Message) -> list[Written]:
    return responses.say(message.drafter, message.masked, subject_of(message)["who"])


def _with_detail(message: Message, lines: list[Written]) -> list[Written]:
    """A general second line makes way for the detail."""
    drafter = message.drafter
    gives_way = len(lines) > 1 and "comment." in (lines[-1].pattern or "")
    drafter.lines_written -= gives_way
    detail = add_to(message)
    return (lines[:-1] if gives_way and detail else lines) + detail


def _feel(message: Message) -> list[Written]:
    drafter, kind = message.drafter, message.kind
    if kind == "plain":
        return uptakes.say(drafter, message.masked, unproven=memories.is_unproven(message))
    said = drafter.text if drafter.brief.session.mode == "chat" else ""
    # What is in the past tense is the viewer's own experience, or a memory that may be wrong.
    point = "" if re.search("(た|んだ|いだ|かだ)$", point := clause_of(said, last=True)) else point
    slots = {"verdict": verdict_of(drafter.text), "point": point} | subject_of(message)
    return drafter.say(f"feel.{kind}", _EMOTIONS.get(kind, "relaxed"), **slots)


def _general_opinion(message: Message, scene: Scene | None) -> Opinion | None:
    """The one that suits whatever is said of that moment or person, or a nearer one on the same."""
    work, people = message.work, [each.name for each in message.entities if is_being(each)]
    if scene:
        named = message.coverage >= _NAMES_IT and message.drafter.says("names_scene")
        general = opinions.on_moment(work, scene.id) if named else None
    else:
        general = opinions.on_person(work, people[0]) if len(people) == 1 and message.is_topic(people[0]) else None
    nearest = message.opinion(_MAY_FIT)
    if general and nearest and (nearest.scene, nearest.about) == (general.scene, general.about):
        return nearest
    critical = uptakes.is_critical(message.masked) if message.kind == "plain" else message.kind in _CRITICAL
    return None if critical or message.kind in _OF_THE_WHOLE else general


def subject_of(message: Message) -> dict[str, str]:
    """The slots `who` and `it`, in the viewer's words. Only what the work bears out is said back."""
    text, work = message.question.query.text, message.work
    mentions = [each for each in work.names.find(text) if message.is_topic(each.name)]
    # In 「犬が倒れたのに…ひどい」 the verdict is not on the dog.
    mentions = [each for each in mentions if not text.startswith("が", each.end) or len(message.matter) < _FEW_WORDS]
    people = [text[each.start : each.end] for each in mentions if is_being(work.entity_by_name[each.name])]
    who = people[0] if len(set(people)) == 1 else ""
    if moment := stock.sign("moment").search(text):
        return {"who": who, "it": _moment(message, moment[1])}
    things = [text[each.start : each.end] for each in mentions if each.start == 0]
    return {"who": who, "it": things[0] if len(mentions) == 1 and things and len(message.matter) < _FEW_WORDS else ""}


def _moment(message: Message, words: str) -> str:
    """The words before とこ or シーン whole, or else their most telling noun."""
    words = stock.sign("connective").sub("", words)
    scene = message.found[0].sentence.scene if message.found else None
    there = "".join(each.text for each in sentences(message.work).in_scene.get(scene.id, ())) if scene else ""
    own = nouns(words)
    borne_out = all(noun in there or message.work.names.resolve(noun) for noun, _ in own) and keys(words) & keys(there)
    may_be_wrong = shown("colour", words) or shown("number", words) or re.search("[こそ][のれ]", words)
    if (
        borne_out
        and morphemes(words)[0].pos[0] != "助詞"
        and not may_be_wrong
        and is_sayable(words, _MOMENT_CHARS)
        and re.search("[うくぐすつぬぶむるたいの]$", words)
    ):
        return f"{words}ところ"
    names = [words[each.start : each.end] for each in message.work.names.find(words)]
    things = [noun for noun, after in own if noun in there and after != "の" and not any(noun in n for n in names)]
    return f"{min(things, key=there.count)}のところ" if things else ""


def with_opinion(message: Message, opinion: Opinion | None) -> list[Written]:
    """An opinion on a moment takes a lie of that moment with it, unless that place has had too many."""
    drafter, work, remarks = message.drafter, message.work, message.act == "remark"
    if opinion is None or not opinions.is_unspent(drafter, opinion):
        return []
    scene, who = work.scene_by_id[opinion.scene], [entity.name for entity in message.entities]
    places, is_there = drafter.balance.places, remarks and (drafter.says("names_scene") or message.scene is scene)
    adds = opinion.on == "moment" and message.act in ("remark", "opinion", "ponder") and (is_there or places[1] >= 0)
    repeats = message.share_of(opinion.text) >= _SAME_WORDS
    agrees = remarks and message.kind not in _DISPUTABLE and not repeats and (not adds or places[2] > places[1])
    opening = _feel(message) if agrees else []
    if not (lines := opinions.say(drafter, opinion)):
        return []
    if adds and (lie := aside(drafter, work, scene, who, message.relevant, true=False)):
        return opening + lines + lie
    return opening + lines + ([] if opening or message.act.startswith("fav") else opinions.ground(drafter, opinion))


def add_to(message: Message) -> list[Written]:
    """On the scene or the person that the message is about. Asked for more, she says up to two things."""
    drafter, work, names = message.drafter, message.work, [entity.name for entity in message.entities]
    scene = message.scene
    if scene is None and not names:
        if drafter.brief.found.described:
            return aside(drafter, work, None, [entity.name for entity in work.entities[:1]])
        if message.matter or not work.lies or not last_talk(drafter) or (scene := current_scene(drafter)) is None:
            return []
    who = names if scene else names[:1]
    if message.act == "more":
        return asides(drafter, work, scene, who, message.relevant)
    # If she has only guessed at the moment, a detail of the wrong one would change the subject.
    guessed = work.lies and message.matter and (message.coverage < _NAMES_IT if scene else len(message.matter) > 2)
    return [] if guessed else aside(drafter, work, scene, who, message.relevant)
