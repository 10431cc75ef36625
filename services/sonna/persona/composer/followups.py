"""A message about something that was said: a doubt, or a question on a lie's details. A truth is defended alike."""

import re

from sonna.claims.model import Declared, whole_quote
from sonna.events.ledger import Entry
from sonna.persona.brief import Written
from sonna.persona.composer import lies, truths
from sonna.persona.composer.answers import LIKELY
from sonna.persona.composer.asides import aside
from sonna.persona.composer.drafter import Drafter, Statement
from sonna.persona.composer.endings import plain
from sonna.persona.composer.message import Message, sentences
from sonna.persona.composer.nouns import topic
from sonna.persona.composer.setting import last_answer, root, scene_of, whereabouts
from sonna.search.questions import shown
from sonna.search.words import words
from sonna.works.work import Lie, Scene, Work

_RECENT_CLAIMS = 40


def meant(message: Message) -> Entry | None:
    """The invention that the message is about: by its motif, or by pointing at the last thing that she said."""
    drafter, work, last = message.drafter, message.work, last_answer(message.drafter)
    latest = root(drafter, last.claims[-1]) if last else None
    for entry in drafter.ledger if drafter.says("recent") else drafter.ledger[:_RECENT_CLAIMS]:
        if entry.claim.truth == "true" or entry.claim.based_on or entry.speaker in drafter.theorists:
            continue
        lie = lies.record(drafter, work, entry)
        whole = "。".join(filter(None, [entry.sentence, *(dict(lie.details).values() if lie else ())]))
        just_told = last is not None and entry.claim.id in (root(drafter, each).claim.id for each in last.claims)
        if _names_its_motif(message, lie.motif if lie else topic(entry.claim.object), whole, just_told=just_told):
            return entry
        strangers = [entity for entity in message.entities if entity.name not in whole + entry.claim.subject]
        if just_told and not strangers and message.share_of(whole) > max(message.matter_found, 0.5):
            return entry
    if latest and last and latest.claim.truth != "true" and not message.entities and drafter.says("bare_question"):
        answered = last.opened.intent == "question" and len(last.claims) > 1 and message.chance >= 2 * LIKELY
        has_it = (lie := lies.record(drafter, work, latest)) and _detail(message, lie)
        of_the_work = message.matter and message.chance >= LIKELY and not message.share_of(latest.sentence)
        of_the_story = (
            answered
            or drafter.says("after_that")
            or (of_the_work and not drafter.says("outcome") and not drafter.says("side"))
        )
        return latest if has_it and not of_the_story else None
    return None


def _names_its_motif(message: Message, motif: str, whole: str, *, just_told: bool) -> bool:
    """A word that the work has too means the lie only with その, and right after it; or with さっきの."""
    text, parts = message.drafter.text, words(motif)
    heads = [word for word in words(text) if parts and word.key in (parts[0].key, parts[-1].key) and word.noun]
    if not motif or not (heads or (len(motif) > 2 and motif in text)):
        return False
    before = text[: heads[0].start if heads else text.index(motif)]
    if re.search("(さっきの|言ってた)[^、。]{0,6}$", before) or (
        just_told and re.search("(その|今の)[^、。]{0,4}$", before)
    ):
        return True
    is_new = not any(motif in each.text for each in sentences(message.work).all)
    return is_new and motif in text and message.share_of(whole) >= message.matter_found


def follow_up(message: Message, entry: Entry) -> list[Written]:
    drafter, work = message.drafter, message.work
    if message.act == "where":
        return where_to_look(drafter, work, entry)
    if (lie := lies.record(drafter, work, entry)) is None:
        return restate(drafter, work, entry)
    if message.act in ("remark", "assent", "more", "opinion", "ponder") and not (
        message.wanted or drafter.says("side")
    ):
        return drafter.say("noticed") + (_support(drafter, work, entry) or where_to_look(drafter, work, entry))
    if (sentence := _detail(message, lie)) == lie.text:
        return drafter.state(lies.of_lie(work, lie), drafter.lead("yes") if _supposes(message, lie) else "")
    return drafter.state(lies.built_on(work, lie, entry, sentence)) or drafter.say("dodge") + where_to_look(
        drafter, work, entry
    )


def _supposes(message: Message, lie: Lie) -> bool:
    return message.wanted is None and message.share_of(lie.text) == 1


def _detail(message: Message, lie: Lie) -> str | None:
    drafter, details = message.drafter, lie.details
    if message.wanted == "reason":
        told = plain(lie.text) or ""
        # Its topic would become a second subject: 糸が結び目があったのは.
        told = told.removeprefix(f"{lie.subject}は、") if "が" in lie.object else told
        return truths.with_reason(told, lie.because) if lie.because else None
    if drafter.says("outcome"):
        return details.outcome
    if message.wanted in ("colour", "number"):
        own = details.colour if message.wanted == "colour" else details.count
        return own or next((text for text in (lie.text, details.looks) if text and shown(message.wanted, text)), None)
    if message.wanted == "place" or drafter.says("side"):
        return next((text for text in (lie.text, details.place) if text and re.search("[左右]", text)), details.place)
    if drafter.says("looks"):
        return details.looks or details.colour
    best = max(filter(None, [lie.text, *dict(details).values()]), key=message.share_of)
    return best if message.share_of(best) or not message.matter else None


def stand_firm(drafter: Drafter, work: Work, entry: Entry) -> list[Written]:
    lines = (drafter.may_say("firm.exists") if drafter.says("doubts_existence") else []) or drafter.say("firm")
    lines += where_to_look(drafter, work, entry)
    return lines + (_support(drafter, work, entry) or drafter.may_say("easily_missed"))


def _support(drafter: Drafter, work: Work, entry: Entry) -> list[Written]:
    """For a lie, one of its details. For a truth, more of its moment."""
    if (lie := lies.record(drafter, work, entry)) is None:
        scene = scene_of(drafter, entry.scene)
        return aside(drafter, work, scene, [entry.claim.subject]) if scene else []
    details = (lie.details.place, lie.details.looks, lie.details.outcome)
    statements = (lies.built_on(work, lie, root(drafter, entry), sentence) for sentence in details)
    return drafter.first(
        (each for each in statements if each and not drafter.has_told(each.triple)), drafter.lead("because")
    )


def where_to_look(drafter: Drafter, work: Work, entry: Entry) -> list[Written]:
    """The moment, with its episode or arc, for a truth and a lie alike. Asked more closely, a lie has its instant."""
    scene, lie = scene_of(drafter, root(drafter, entry).scene), lies.record(drafter, work, entry)
    looked = any(pattern.startswith("look.") for past in drafter.brief.history[-2:] for pattern in past.patterns)
    if scene is None or scene.position is None or (looked and lie and not drafter.says("episode")):
        return drafter.say("look.closely", where=lie.where) if lie else drafter.say("look_anywhere")
    return place_of(drafter, work, scene)


def place_of(drafter: Drafter, work: Work, scene: Scene) -> list[Written]:
    parts = [part for part in work.parts_of(scene) if part.kind != "chapter" or drafter.says("episode")]
    named = [f"第{part.number}話" if part.kind == "episode" and part.number else part.title for part in parts[:1]]
    there = whereabouts(work, scene)
    return drafter.say("look", anchor="の、".join([*(each for each in named if each not in there), there]))


def restate(drafter: Drafter, work: Work, entry: Entry) -> list[Written]:
    claim = entry.claim
    if claim.quote == whole_quote(entry.sentence) and entry.speaker == drafter.brief.speaker.id:
        # A model's sentence that the rules could not read has no other wording than its own.
        again = Declared(**claim.model_dump(), invented=claim.truth == "lie")
        return [Written(entry.sentence, (again,), scene=entry.scene)]
    if not (text := plain(claim.quote)):
        return []
    text = text if claim.subject in text or "は" in text else f"{claim.subject}は{text}"
    note = (claim.note or "資料には見当たりません。") if claim.truth == "lie" else None
    extract = claim.source.text if claim.source else None
    statement = Statement(text, claim, scene_of(drafter, entry.scene), extract, note, claim.based_on)
    return drafter.state(statement, drafter.lead("again"))
