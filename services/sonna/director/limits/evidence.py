"""How firmly a message shows that its writer has not finished, or that they know the story."""

from sonna.director.limits.bounds import SURE
from sonna.director.limits.mentions import Message
from sonna.director.limits.words import has
from sonna.japanese.morphemes import morphemes

BEYOND_DOUBT = 0.97
_CERTAIN = 0.9
_FAINT = 0.8
_LIKELY = 0.5


def is_explicit(message: Message) -> bool:
    """It says in so many words that there is more to see, or names a part."""
    named = any(each.mentions for each in message.clauses) and has("progress", message.text)
    return named or any(has(words, message.text) for words in ("spoiler", "fearing", "unfinished"))


def is_of_viewing(message: Message) -> bool:
    """It speaks of the viewer's own reading or watching, as 「まだ2人だけど」 and 「妹がまだ途中」 do not."""
    return any(
        each.mentions
        or each.grammar.aspects
        or each.stance.unfinished >= BEYOND_DOUBT
        or any(has(words, each.text) for words in ("spoiler", "fearing", "ending", "inside", "onward"))
        for each in message.clauses
        if not each.is_of_someone_else
    )


def is_stated(message: Message) -> bool:
    """It is plain and surely a limit, since まだ also turns up in 「まだ引きずってる」."""
    plain = (is_explicit(message) or has("ending", message.text)) and is_of_viewing(message)
    return has("spoiler", message.text) or (plain and message.stance.unfinished >= _CERTAIN and not is_faint(message))


def is_faint(message: Message) -> bool:
    """It only sounds like a limit: it has no word of more to come, or its last word is that the viewer got through."""
    chance = message.stance.unfinished
    bare = chance < (_LIKELY if message.grammar.has_more else _FAINT) and not is_explicit(message)
    return bare or _ends_finished(message)


def _ends_finished(message: Message) -> bool:
    told = [each for each in message.clauses if max(each.stance.finished, each.stance.unfinished) >= SURE]
    if not told or has("spoiler", message.text) or any(each.mentions for each in told):
        return False
    last, grammar = told[-1], told[-1].grammar
    whole = "entirety" in grammar.extents and not grammar.has_more and "negated" not in grammar.aspects
    return whole and last.stance.finished >= SURE and not last.is_of_someone_else


def recalls(message: Message) -> bool:
    """It remarks on the story, or asks what the viewer once knew."""
    told = has("recalling", message.text) or not (message.asks or has("unreal", message.text))
    return told and message.stance.story >= SURE and not has("hearsay", message.text)


def tells_the_ending(message: Message) -> bool:
    """In the past tense, which a guess or a fear is not."""
    past = any(each.normal == "た" and "仮定形" not in each.pos[5] for each in morphemes(message.text))
    return past and has("ending", message.text)
