"""What a viewer tells of themselves. The speaker takes it up as a friend would, and invents nothing."""

from sonna.cast.character import Emotion
from sonna.persona.brief import Written
from sonna.persona.composer import stock
from sonna.persona.composer.acts import situation_of
from sonna.persona.composer.nouns import nouns
from sonna.persona.composer.pen import Pen

_EMOTIONS: dict[str, Emotion] = {
    "news": "happy",
    "glad": "happy",
    "funny": "happy",
    "grief": "sad",
    "down": "sad",
    "hurt": "sad",
}


def relative_in(text: str) -> str:
    """The last person named and not denied, as one speaks of someone else's relative."""
    found = [m[0] for m in stock.sign("kin").finditer(text) if not stock.sign("denied").match(text[m.end() :])]
    forms = stock.named_words("kin")
    return next((form for word, form in forms.items() if word in found[-1]), found[-1]) if found else ""


def take_up(pen: Pen, masked: str) -> list[Written]:
    """`masked` is the message as the classifier reads it."""
    situation, person = situation_of(masked), relative_in(pen.text)
    things = (noun for noun, _ in nouns(pen.text) if not stock.sign("kin").search(noun))
    thing = max(things, key=len, default="")
    return pen.say(f"life.{situation}", _EMOTIONS.get(situation, "relaxed"), person=person, thing=thing)
