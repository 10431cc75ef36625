"""How firmly a message shows that its writer has not finished, or that they know the story."""

from sonna.director.limits.bounds import SURE
from sonna.director.limits.mentions import Message
from sonna.director.limits.words import has

_CERTAIN = 0.9
_FAINT = 0.8


def is_explicit(message: Message) -> bool:
    """It says in so many words that there is more to see, or names a part."""
    named = any(each.mentions for each in message.clauses) and has("progress", message.text)
    return named or any(has(words, message.text) for words in ("spoiler", "fearing", "unfinished"))


def is_stated(message: Message) -> bool:
    """It is explicit and surely a limit, since まだ also turns up in 「まだ引きずってる」."""
    return is_explicit(message) and (message.stance.unfinished >= _CERTAIN or has("spoiler", message.text))


def is_faint(message: Message) -> bool:
    """It only sounds like a limit, with no word of more to come."""
    return message.stance.unfinished < _FAINT and not (is_explicit(message) or message.grammar.has_more)


def recalls(message: Message) -> bool:
    """It remarks on the story, or asks what the viewer once knew."""
    told = has("recalling", message.text) or not message.asks
    return told and message.stance.story >= SURE and not has("hearsay", message.text)
