"""The offline composer: writes a turn from the work's data and the cast's files alone. One seed, one conversation."""

from collections.abc import Callable

from sonna.events.turns import Cause
from sonna.persona.brief import Brief, Written
from sonna.persona.composer import remembering, replies, show, theories
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.setting import named
from sonna.works.work import Work

MAX_LINES = 3
MAX_SCRIPT_LINES = 5
_OPTIONAL = ("theory", "silence", "reaction", "game", "script")


def _gift(drafter: Drafter) -> list[Written]:
    """The thanks comes first, so that it is heard even if the turn is cut short."""
    worth_a_reply = (
        drafter.says("question") or drafter.brief.opened.intent == "consultation" or named(drafter, drafter.text)
    )
    if worth_a_reply:
        return show.thank(drafter) + replies.reply(drafter)
    return show.thank(drafter) + (
        drafter.may_say("gift_note") if drafter.brief.opened.intent == "remark" and drafter.text else []
    )


def _guest(drafter: Drafter) -> list[Written]:
    return replies.reply(drafter) if drafter.says("question") else show.answer_guest(drafter)


_WRITERS: dict[Cause, Callable[[Drafter], list[Written]]] = {
    "message": replies.reply,
    "greeting": replies.greet,
    "gift": _gift,
    "theory": theories.theorise,
    "card": show.follow_card,
    "guest": _guest,
    "game": show.comment_on_game,
    "script": show.follow_script,
    "silence": show.fill_silence,
    "reaction": show.clarify,
}


def compose(brief: Brief, work: Work | None) -> list[Written]:
    """The turn's lines, going on from those already approved. None at all means that there is nothing to add."""
    drafter = Drafter(brief, work)
    lines = remembering.answer(drafter) or _WRITERS[brief.opened.cause](drafter)
    if brief.approved:
        # The turn has had its opening, so only what says something is added.
        lines = [line for line in lines if line.claims] or lines[-1:]
    if not lines and not brief.approved and brief.opened.cause not in _OPTIONAL:
        return [hedge(brief)]
    most = MAX_SCRIPT_LINES if brief.opened.cause == "script" else MAX_LINES
    return remembering.welcomed(drafter, lines[: max(1, most - len(brief.approved))])


def hedge(brief: Brief) -> Written:
    """A line in character that claims nothing."""
    return Drafter(brief, None).say("hedge")[0]
