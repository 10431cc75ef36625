"""Under a spoiler limit, a mere 「うん、わかるよ」 can confirm a guess. So she takes up only what is plainly behind."""

from sonna.persona.composer import answers, followups
from sonna.persona.composer.acts import Act
from sonna.persona.composer.echo import verdict_of
from sonna.persona.composer.message import Message

_NO_GUESSES: tuple[Act, ...] = ("life", "consult", "other", "more", "repeat", "assent", "fav_scene", "why_like")
_STATING = ("plain", "recall", "insight", "tease")
_IN_THE_WORK = 0.6
"""The share of a remark that one sentence of what has been seen must have."""


def is_safe_to_answer(message: Message) -> bool:
    drafter, act = message.drafter, message.act
    if drafter.says("guessing"):
        return False
    if act in _NO_GUESSES or drafter.says("about_you") or followups.meant(message):
        return True
    if act in ("doubt", "where"):
        recent = "".join(line for past in drafter.brief.history[-2:] for line in past.lines)
        return not message.matter or message.share_of(recent) >= _IN_THE_WORK
    if drafter.says("question") or act not in ("remark", "correct", "finished"):
        asks_of_the_past = message.wanted is not None and drafter.says("past") and message.chance >= answers.LIKELY
        return asks_of_the_past or (message.wanted is not None and message.chance >= answers.SURE)
    judges = (
        bool(verdict_of(drafter.text))
        or drafter.says("liking")
        or (drafter.says("past") and message.kind not in _STATING)
    )
    felt = message.kind not in _STATING and message.coverage >= _IN_THE_WORK
    return judges or felt or drafter.says("names_scene") or act == "correct"
