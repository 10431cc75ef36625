"""What a viewer tells of themselves. The speaker takes it up as a friend would, and invents nothing."""

from sonna.cast.character import Emotion
from sonna.japanese.inflection import with_ending
from sonna.persona.brief import Written
from sonna.persona.composer import responses, stock, uptakes
from sonna.persona.composer.acts import kind_of
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.echo import clause_of, kin_form

_EMOTIONS: dict[str, Emotion] = {
    **dict.fromkeys(("news", "glad", "funny", "joke"), "happy"),
    **dict.fromkeys(("grief", "down", "hurt"), "sad"),
}


def relative_in(text: str) -> str:
    """The last person named and not denied, as one speaks of someone else's relative."""
    found = [m[0] for m in stock.sign("kin").finditer(text) if not stock.sign("denied").match(text[m.end() :])]
    return kin_form(found[-1]) if found else ""


def take_up(drafter: Drafter, masked: str) -> list[Written]:
    """`masked` is the message as the classifier reads it. On a stream, no comment is repeated at length."""
    kind, said = kind_of(masked, "life"), drafter.text if drafter.brief.session.mode == "chat" else ""
    if lines := responses.say(drafter, masked):
        return lines
    if kind == "plain":
        return uptakes.say(drafter, masked)
    told, point = (clause and with_ending(clause, "んだ") for clause in (clause_of(said), clause_of(said, last=True)))
    emotion = _EMOTIONS.get(kind, "relaxed")
    return drafter.say(f"life.{kind}", emotion, person=relative_in(drafter.text), told=told, point=point)
