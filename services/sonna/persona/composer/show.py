"""The turns that only a live show has: gifts, cue cards, guests, game events, the script, and silences."""

import re
import unicodedata
from dataclasses import replace

from sonna.cast.manner import in_manner
from sonna.japanese.morphemes import morphemes
from sonna.persona.brief import Written
from sonna.persona.composer import followups, scenes, stock, viewers
from sonna.persona.composer.asides import asides
from sonna.persona.composer.endings import plain
from sonna.persona.composer.nouns import is_sayable, nouns, topic
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import current_scene, label, named

CARDS = ("close", "break", "subscribe", "comments", "greet", "next", "stretch")
_QUOTED = re.compile(r"「([^「」]{1,80})」(?:と|って|を)")
_MAX_POINT_CHARS = 80
_TURNS_BETWEEN_QUESTIONS = 6


def thank(pen: Pen) -> list[Written]:
    gift = next((message.gift for message in pen.brief.messages if message.gift), None)
    what = stock.named_words("gift_names").get(gift.currency if gift else "", "ギフト")
    return pen.say("gift", "happy", name=viewers.address(pen.brief.messages), gift=what)


def current_topic(pen: Pen) -> str:
    """What the talk is about, in a phrase. Empty if it has had no subject."""
    scene = current_scene(pen)
    for past in reversed(pen.brief.history[-6:]):
        if past.claims and pen.work:
            return f"『{pen.work.title}』" + (f"の、{label(scene)}場面" if scene else "")
        if heading := past.opened.situation.script_heading:
            return heading.removesuffix("の話")
        if past.opened.cause == "message" and not past.opened.situation.newcomer:
            break
    recent = [past for past in reversed(pen.brief.history[-4:]) if not past.opened.situation.newcomer]
    said = [" ".join(message.text for message in past.messages) or past.opened.text or past.lines[0] for past in recent]
    # A word that several exchanges share is the topic, where the latest one's may be an aside.
    words = [word for text in said for word in (topic(text), *(noun for noun, _ in nouns(text))) if word]
    best = max(words, key=lambda word: sum(word in text for text in said), default="")
    return best or (f"『{pen.work.title}』" if pen.work else "")


def welcome_newcomer(pen: Pen) -> list[Written]:
    name, subject = viewers.address(pen.brief.messages), current_topic(pen)
    return pen.say("newcomer", name=name, topic=subject) if subject else pen.say("newcomer_idle", name=name)


def clarify(pen: Pen) -> list[Written]:
    """Puzzlement gets the point again. Laughter gets no explanation."""
    reactions = pen.brief.opened.situation.reactions
    if reactions and all(reaction.kind != "puzzlement" for reaction in reactions):
        return []
    puzzling = [entry for entry in pen.ledger if entry.claim.quote in pen.brief.opened.text]
    own = [entry for entry in puzzling if entry.speaker not in pen.theorists]
    subject = ("" if puzzling else topic(pen.text)) or current_topic(pen)
    again = followups.restate(pen, pen.work, own[0]) if own and pen.work else []
    return pen.say("clarify") + (
        again or (pen.say("clarify_topic", topic=subject) if subject else pen.say("clarify_aside"))
    )


def _may_ask(pen: Pen) -> bool:
    situation = pen.brief.opened.situation
    return situation.may_ask and situation.open_question is None


def _asking(lines: list[Written]) -> list[Written]:
    return [replace(line, asks_audience=True) for line in lines]


def _is_a_name(words: str) -> bool:
    """A noun phrase, such as 印象が変わる場面, which names a subject where 猫が一番 says something."""
    marks = "".join(
        word.surface if word.pos[0] == "助詞" and word.surface in "はが" else "V" * (word.pos[0] in ("動詞", "形容詞"))
        for word in morphemes(words)
    )
    return plain(words) == f"{words}だ" and "は" not in marks and not marks.endswith("が")


def _question(pen: Pen, words: str) -> str:
    """An operator's question, as written unless the speaker has endings of their own."""
    if not pen.brief.speaker.endings:
        return f"{words}？"
    casual = plain(re.sub("(?<=す|た|ん)か$", "", words))
    return in_manner(f"{re.sub('(?<![んい])だ$', '', casual or words)}？", pen.brief.speaker)


def _take_up(pen: Pen, note: str) -> list[Written]:
    """An operator's note: words to say, a statement to pass on, a question to put, or a subject to turn to."""
    if quoted := _QUOTED.search(note):
        return [Written(quoted[1] if quoted[1][-1] in "。！？!?" else f"{quoted[1]}。")]
    subject = stock.sign("instruction").sub("", note).strip("。 ")
    if not subject or len(subject) > _MAX_POINT_CHARS:
        subject = topic(note)
    elif subject == note.strip("。 "):
        if note.endswith(("?", "？")):
            return _asking([Written(_question(pen, note[:-1]))]) if _may_ask(pen) else []
        first, *rest = subject.split("。")
        if rest or not _is_a_name(first):
            opening = pen.say("point", topic=re.sub("(の話|のこと)$", "", first)) if _is_a_name(first) else []
            parts = [plain(part) for part in (rest if opening else [first, *rest])]
            said = [Written(pen.ended(part)) for part in parts[:3] if part]
            return opening + said or pen.say("point", topic=topic(note))
    if not subject:
        return []
    subject = re.sub("(の話|のこと)$", "", subject)
    subject += "こと" if plain(subject) == subject else ""
    if stock.sign("asks_audience").search(note) and _may_ask(pen):
        return _asking(pen.say("point_ask", topic=stock.sign("audience").sub("", subject) or subject))
    lines = pen.say("point", topic=subject)
    if pen.work and (entities := named(pen, subject)):
        return lines + asides(pen, pen.work, None, [entities[0].name])
    scene = current_scene(pen) if pen.brief.found.fresh else None
    return lines + (asides(pen, pen.work, scene, []) if scene and pen.work else [])


def follow_script(pen: Pen) -> list[Written]:
    opened = pen.brief.opened
    heading = opened.situation.script_heading or ""
    lines = pen.say("returning", heading=re.sub("の話$", "", heading)) if opened.situation.returning else []
    return lines + _take_up(pen, (opened.text or heading).strip())


def follow_card(pen: Pen) -> list[Written]:
    """A card is a note from backstage: it is acted on, and its wording is not read out."""
    note = pen.brief.opened.text.strip()
    kind = next((kind for kind in CARDS if pen.says(f"card_{kind}")), None)
    if (
        kind
        and not _QUOTED.search(note)
        and not (kind == "next" and re.search("の話|について", note.replace("次の話", "")))
    ):
        return pen.say(f"card_{kind}")
    return _take_up(pen, note) or pen.say("card_other")


def answer_guest(pen: Pen) -> list[Written]:
    guest = viewers.called(pen.brief.opened.guest or "") or "ゲストさん"
    if pen.says("greeting") and not pen.says("question"):
        return pen.say("guest_greet", "happy", name=f"{guest}、")
    return pen.say("guest", guest=guest, thing=topic(pen.text))


def comment_on_game(pen: Pen) -> list[Written]:
    event = unicodedata.normalize("NFKC", pen.brief.opened.text).strip("。!！ ")
    event = event if is_sayable(event, 24) else topic(event)
    if pen.says("game_lost"):
        return pen.say("game_lost", "sad", event=event)
    if pen.says("game_won"):
        return pen.say("game_won", "happy", event=event)
    return pen.say("game_danger" if pen.says("game_danger") else "game_other", "surprised", event=event)


def fill_silence(pen: Pen) -> list[Written]:
    """Something new, or nothing."""
    history = pen.brief.history
    patterns = [pattern for past in history for pattern in past.patterns]
    asked = any(line.endswith("？") for past in history[-_TURNS_BETWEEN_QUESTIONS:] for line in past.lines)
    if _may_ask(pen) and history and not asked and pen.chance(0.25) and (lines := pen.say_once("ask")):
        return _asking(lines)
    if pen.work:
        return scenes.go_on(pen, pen.work)
    # Musings are taken in an order fixed for the session, so that one returns as late as it can.
    musings = [occasion for occasion in stock.phrases() if occasion.startswith("musing.")]
    pen.settled("musings").shuffle(musings)
    said = [index for pattern in patterns for index, musing in enumerate(musings) if f"{musing}." in pattern]
    start = said[-1] + 1 if said else pen.brief.number
    return pen.say_once(musings[start % len(musings)], "relaxed")


def give_example(pen: Pen) -> list[Written]:
    """For the musing or the advice that was heard last."""
    for pattern in (pattern for past in reversed(pen.brief.history[-3:]) for pattern in past.patterns):
        if match := re.search(r"(?:^|\.)(musing|advise)\.([\w-]+)\.\d+$", pattern):
            return pen.may_say(f"example.{match[2]}" if match[1] == "musing" else f"advise.{match[2]}")
    return []
