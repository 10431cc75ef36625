"""The turns that only a live show has: gifts, cue cards, guests, game events, the script, and silences."""

import re
import unicodedata
from dataclasses import replace

from sonna.cast.manner import in_manner
from sonna.japanese.morphemes import morphemes
from sonna.persona.brief import Written
from sonna.persona.composer import followups, scenes, stock, viewers
from sonna.persona.composer.asides import asides
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.endings import plain
from sonna.persona.composer.nouns import is_sayable, nouns, topic
from sonna.persona.composer.setting import current_scene, label, named

CARDS = ("close", "break", "subscribe", "comments", "greet", "next", "stretch")
_QUOTED = re.compile(r"「([^「」]{1,80})」(?:と|って|を)")
_MAX_POINT_CHARS = 80
_TURNS_BETWEEN_QUESTIONS = 6


def thank(drafter: Drafter) -> list[Written]:
    gift = next((message.gift for message in drafter.brief.messages if message.gift), None)
    what = stock.named_words("gift_names").get(gift.currency if gift else "", "ギフト")
    return drafter.say("gift", "happy", name=viewers.address(drafter.brief.messages), gift=what)


def current_topic(drafter: Drafter) -> str:
    """What the talk is about, in a phrase. Empty if it has had no subject."""
    scene = current_scene(drafter)
    for past in reversed(drafter.brief.history[-6:]):
        if past.claims and drafter.work:
            return f"『{drafter.work.title}』" + (f"の、{label(scene)}場面" if scene else "")
        if heading := past.opened.situation.script_heading:
            return heading.removesuffix("の話")
        if past.opened.cause == "message" and not past.opened.situation.newcomer:
            break
    recent = [past for past in reversed(drafter.brief.history[-4:]) if not past.opened.situation.newcomer]
    said = [" ".join(message.text for message in past.messages) or past.opened.text or past.lines[0] for past in recent]
    # A word that several exchanges share is the topic, where the latest one's may be an aside.
    words = [word for text in said for word in (topic(text), *(noun for noun, _ in nouns(text))) if word]
    best = max(words, key=lambda word: sum(word in text for text in said), default="")
    return best or (f"『{drafter.work.title}』" if drafter.work else "")


def welcome_newcomer(drafter: Drafter) -> list[Written]:
    name, subject = viewers.address(drafter.brief.messages), current_topic(drafter)
    return drafter.say("newcomer", name=name, topic=subject) if subject else drafter.say("newcomer_idle", name=name)


def clarify(drafter: Drafter) -> list[Written]:
    """Puzzlement gets the point again. Laughter gets no explanation."""
    reactions = drafter.brief.opened.situation.reactions
    if reactions and all(reaction.kind != "puzzlement" for reaction in reactions):
        return []
    puzzling = [entry for entry in drafter.ledger if entry.claim.quote in drafter.brief.opened.text]
    own = [entry for entry in puzzling if entry.speaker not in drafter.theorists]
    subject = ("" if puzzling else topic(drafter.text)) or current_topic(drafter)
    again = followups.restate(drafter, drafter.work, own[0]) if own and drafter.work else []
    return drafter.say("clarify") + (
        again or (drafter.say("clarify_topic", topic=subject) if subject else drafter.say("clarify_aside"))
    )


def _may_ask(drafter: Drafter) -> bool:
    situation = drafter.brief.opened.situation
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


def _question(drafter: Drafter, words: str) -> str:
    """An operator's question, as written unless the speaker has endings of their own."""
    if not drafter.brief.speaker.endings:
        return f"{words}？"
    casual = plain(re.sub("(?<=す|た|ん)か$", "", words))
    return in_manner(f"{re.sub('(?<![んい])だ$', '', casual or words)}？", drafter.brief.speaker)


def _take_up(drafter: Drafter, note: str) -> list[Written]:
    """An operator's note: words to say, a statement to pass on, a question to put, or a subject to turn to."""
    if quoted := _QUOTED.search(note):
        return [Written(quoted[1] if quoted[1][-1] in "。！？!?" else f"{quoted[1]}。")]
    subject = stock.sign("instruction").sub("", note).strip("。 ")
    if not subject or len(subject) > _MAX_POINT_CHARS:
        subject = topic(note)
    elif subject == note.strip("。 "):
        if note.endswith(("?", "？")):
            return _asking([Written(_question(drafter, note[:-1]))]) if _may_ask(drafter) else []
        first, *rest = subject.split("。")
        if rest or not _is_a_name(first):
            opening = drafter.say("point", topic=re.sub("(の話|のこと)$", "", first)) if _is_a_name(first) else []
            parts = [plain(part) for part in (rest if opening else [first, *rest])]
            said = [Written(drafter.ended(part)) for part in parts[:3] if part]
            return opening + said or drafter.say("point", topic=topic(note))
    if not subject:
        return []
    subject = re.sub("(の話|のこと)$", "", subject)
    subject += "こと" if plain(subject) == subject else ""
    if stock.sign("asks_audience").search(note) and _may_ask(drafter):
        return _asking(drafter.say("point_ask", topic=stock.sign("audience").sub("", subject) or subject))
    lines = drafter.say("point", topic=subject)
    if drafter.work and (entities := named(drafter, subject)):
        return lines + asides(drafter, drafter.work, None, [entities[0].name])
    scene = current_scene(drafter) if drafter.brief.found.fresh else None
    return lines + (asides(drafter, drafter.work, scene, []) if scene and drafter.work else [])


def follow_script(drafter: Drafter) -> list[Written]:
    opened = drafter.brief.opened
    heading = opened.situation.script_heading or ""
    lines = drafter.say("returning", heading=re.sub("の話$", "", heading)) if opened.situation.returning else []
    return lines + _take_up(drafter, (opened.text or heading).strip())


def follow_card(drafter: Drafter) -> list[Written]:
    """A card is a note from backstage: it is acted on, and its wording is not read out."""
    note = drafter.brief.opened.text.strip()
    kind = next((kind for kind in CARDS if drafter.says(f"card_{kind}")), None)
    if (
        kind
        and not _QUOTED.search(note)
        and not (kind == "next" and re.search("の話|について", note.replace("次の話", "")))
    ):
        return drafter.say(f"card_{kind}")
    return _take_up(drafter, note) or drafter.say("card_other")


def answer_guest(drafter: Drafter) -> list[Written]:
    guest = viewers.called(drafter.brief.opened.guest or "") or "ゲストさん"
    if drafter.says("greeting") and not drafter.says("question"):
        return drafter.say("guest_greet", "happy", name=f"{guest}、")
    return drafter.say("guest", guest=guest, thing=topic(drafter.text))


def comment_on_game(drafter: Drafter) -> list[Written]:
    event = unicodedata.normalize("NFKC", drafter.brief.opened.text).strip("。!！ ")
    event = event if is_sayable(event, 24) else topic(event)
    if drafter.says("game_lost"):
        return drafter.say("game_lost", "sad", event=event)
    if drafter.says("game_won"):
        return drafter.say("game_won", "happy", event=event)
    return drafter.say("game_danger" if drafter.says("game_danger") else "game_other", "surprised", event=event)


def fill_silence(drafter: Drafter) -> list[Written]:
    """Something new, or nothing."""
    history = drafter.brief.history
    patterns = [pattern for past in history for pattern in past.patterns]
    asked = any(line.endswith("？") for past in history[-_TURNS_BETWEEN_QUESTIONS:] for line in past.lines)
    if _may_ask(drafter) and history and not asked and drafter.chance(0.25) and (lines := drafter.say_once("ask")):
        return _asking(lines)
    if drafter.work:
        return scenes.go_on(drafter, drafter.work)
    # Musings are taken in an order fixed for the session, so that one returns as late as it can.
    musings = [occasion for occasion in stock.phrases() if occasion.startswith("musing.")]
    drafter.settled("musings").shuffle(musings)
    said = [index for pattern in patterns for index, musing in enumerate(musings) if f"{musing}." in pattern]
    start = said[-1] + 1 if said else drafter.brief.number
    return drafter.say_once(musings[start % len(musings)], "relaxed")


def give_example(drafter: Drafter) -> list[Written]:
    """For the musing or the advice that was heard last."""
    for pattern in (pattern for past in reversed(drafter.brief.history[-3:]) for pattern in past.patterns):
        if match := re.search(r"(?:^|\.)(musing|advise)\.([\w-]+)\.\d+$", pattern):
            return drafter.may_say(f"example.{match[2]}" if match[1] == "musing" else f"advise.{match[2]}")
    return []
