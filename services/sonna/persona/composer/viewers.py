"""Talk with a viewer about anything but the work. On their own life the speaker listens, and invents nothing."""

import re
import unicodedata
from collections.abc import Sequence

from sonna.events.messages import MessagePosted
from sonna.japanese.inflection import with_ending
from sonna.persona.brief import Written
from sonna.persona.composer import stock
from sonna.persona.composer.acts import Act
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.echo import alternatives
from sonna.persona.composer.endings import plain
from sonna.persona.composer.life import relative_in
from sonna.persona.composer.nouns import is_sayable, nouns, topic

_MAX_NAME_CHARS = 24
_MAX_NAMES = 4
_HONORIFIC = re.compile(r"(さん|ちゃん|くん|君|様|さま|氏|先生)$")
_IN_BRACKETS = re.compile(r"(?<=\w) ?[(\[【].*")
"""What follows a name in brackets is its login, or a note."""
_GENERATED = re.compile(r"(?i:user)-[a-z0-9]{6,}|[\d _-]*|(?:[A-Za-z]{0,30}\d{1,30}(?=[A-Za-z])){3}[A-Za-z\d]*")
"""An id in place of a name, as YouTube gives to someone who has chosen none."""


def called(name: str) -> str:
    """How to address someone by their display name. Empty if it is not fit to be read out."""
    name = unicodedata.normalize("NFKC", name).strip().removeprefix("@").partition("@")[0]
    if stock.sign("order").search(name) or stock.sign("unsafe").search(name):
        return ""
    name = "".join(c for c in _IN_BRACKETS.sub("", name) if c.isalnum() or c in "・ー _-").strip()
    if not is_sayable(name, _MAX_NAME_CHARS) or _GENERATED.fullmatch(name):
        return ""
    return name if _HONORIFIC.search(name) else f"{name}さん"


def address(messages: Sequence[MessagePosted]) -> str:
    """The senders' names, each followed by a comma."""
    viewers = {message.viewer.id: called(message.viewer.name) for message in messages}
    names = list(dict.fromkeys(filter(None, viewers.values())))[:_MAX_NAMES]
    if len(viewers) > max(len(names), 1):
        names.append("ほかのみなさんも" if names else "みなさん")
    return "".join(f"{name}、" for name in names)


def pleasantry(drafter: Drafter, act: Act) -> list[Written]:
    """A greeting, a farewell or thanks, returned in kind."""
    name = address(drafter.brief.messages)
    if len(drafter.brief.messages) <= 1 and act in ("bye", "thanks"):
        parting = next((each for each in ("goodnight", "going") if drafter.says(each)), "farewell")
        occasion = parting if act == "bye" or parting == "goodnight" else "welcome"
        return drafter.say(occasion, "happy", name=name)
    polite = drafter.brief.speaker.speech == "polite"
    hellos = (
        ("morning", "おはようございます" if polite else "おはよう"),
        ("evening", "こんばんは"),
        ("first_visit", "はじめまして"),
    )
    other = "こんにちは" if "こんにち" in drafter.text else "ようこそ"
    return drafter.say(
        "greet", "happy", name=name, hello=next((word for sign, word in hellos if drafter.says(sign)), other)
    )


def _earlier(drafter: Drafter) -> list[str]:
    """What this viewer said before, the latest first, so that a correction outweighs what it corrects."""
    return [message.text for past in reversed(drafter.brief.viewer_history) for message in reversed(past.messages)]


def matter_of(text: str) -> str | None:
    return next((matter.id for matter in stock.matters() if matter.when.search(text)), None)


def in_trouble(drafter: Drafter) -> bool:
    return matter_of(drafter.text) == "crisis"


def is_personal(drafter: Drafter) -> bool:
    """Whether the message reads as being about the viewer, or goes on from one that did."""
    last = drafter.brief.viewer_history[-1].patterns if drafter.brief.viewer_history else ()
    went_before = any(re.search(r"(^|\.)(listen|advise|life|corrected)\.", pattern) for pattern in last)
    troubled = matter_of(drafter.text) is not None and (drafter.says("asks_advice") or went_before)
    return drafter.says("myself") or troubled or (went_before and bool(relative_in(drafter.text)))


def consult(drafter: Drafter) -> list[Written]:
    own = matter_of(drafter.text)
    goes_on = (own in (None, "words") and not (own is None and topic(drafter.text))) or drafter.says("same_person")
    earlier = _earlier(drafter) if goes_on else []
    matter = own or next(filter(None, map(matter_of, earlier)), "other")
    person = next(filter(None, map(relative_in, [drafter.text, *earlier])), "")
    slots = {"person": person, "thing": "" if person else topic(stock.sign("greeting").sub("", drafter.text))}
    return drafter.say(f"listen.{matter}", **slots) + drafter.say(f"advise.{matter}", **slots)


def take_correction(drafter: Drafter) -> list[Written]:
    if person := relative_in(drafter.text):
        matter = next(filter(None, map(matter_of, _earlier(drafter))), None)
        lines = drafter.say("corrected", person=person)
        return lines + (drafter.may_say(f"advise.{matter}", person=person) if matter else [])
    words = stock.sign("correction_ending").sub("", stock.sign("correction_opening").sub("", drafter.text), count=1)
    if is_sayable(words, 16) and (statement := plain(words)):
        return drafter.say("corrected.words", words=with_ending(statement, "ん")[:-1])
    return drafter.say("corrected.unclear")


def about_speaker(drafter: Drafter) -> list[Written]:
    """Praise, and questions to the character about themselves."""
    if drafter.says("machine") and drafter.says("question"):
        return drafter.say("self.machine")
    if drafter.says("how_are_you") and drafter.says("question"):
        return drafter.say("self.well", "relaxed")
    if drafter.says("praise") and (
        drafter.says("you") or drafter.brief.speaker.name in drafter.text or not topic(drafter.text)
    ):
        return drafter.say("praised", "happy")
    if not drafter.says("question") or alternatives(drafter.text):
        return []
    speaker = drafter.brief.speaker
    tastes = [occasion for occasion in stock.phrases() if occasion.startswith("taste.")]
    # A common taste could go against what is written of her.
    for occasion in speaker.phrases if speaker.profile or speaker.description else tastes:
        if occasion in tastes and drafter.says("asks_taste") and drafter.says(occasion):
            return drafter.say(occasion, "relaxed")
    if drafter.says("asks_private"):
        return drafter.say("self.private")
    if drafter.says("asks_taste"):
        return drafter.say("self.taste")
    asks_fact = any(map(drafter.says, ("what", "who", "when", "where", "why")))
    thing = topic(drafter.text.replace(drafter.brief.speaker.name, ""))
    return drafter.may_say("self.habit", thing=thing) if drafter.says("asks_habit") and not asks_fact else []


def either(drafter: Drafter) -> list[Written]:
    """The speaker's own choice between two, the same each time."""
    offered = [each for each in alternatives(drafter.text) if drafter.brief.speaker.name not in each]
    return drafter.say("either", choice=drafter.settled("either", *offered).choice(offered)) if offered else []


def admit_ignorance(drafter: Drafter) -> list[Written]:
    """The composer knows nothing of the real world, and says so."""
    if drafter.brief.speaker.name in drafter.text or drafter.says("you"):
        return drafter.say("self.untold")
    return drafter.say("unknown", thing=topic(stock.sign("greeting").sub("", drafter.text)))


def take_answer(drafter: Drafter) -> list[Written]:
    """The viewer answers the question that was put to the audience, perhaps late."""
    question = drafter.brief.opened.situation.open_question or ""
    offered = [noun for noun, _ in nouns(question) if noun in drafter.text]
    name = address(drafter.brief.messages)
    if len(offered) == 1 and re.search("どっち|どちら", question):
        return drafter.say("answered", "happy", name=name, choice=offered[0])
    thing = drafter.text if is_sayable(drafter.text, 6) else topic(drafter.text)
    return drafter.say("answered_freely", "happy", name=name, thing=thing)
