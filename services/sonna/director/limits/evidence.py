"""How firmly a message shows that its writer has not finished, or that they know the story."""

from collections.abc import Sequence

from sonna.director.limits.bounds import SURE
from sonna.director.limits.mentions import Clause, Message
from sonna.director.limits.reading import NAME
from sonna.director.limits.words import has, without
from sonna.japanese.morphemes import morphemes

_CERTAIN = 0.9
_FAINT = 0.8
_LIKELY = 0.5
_TALK = 2
"""After a single remark, many a viewer goes on to imply where they are."""


def is_explicit(message: Message) -> bool:
    """It says in so many words that there is more to see, or names a part."""
    named = any(each.mentions for each in message.clauses) and has("progress", message.text)
    return named or any(has(words, message.text) for words in ("spoiler", "fearing", "unfinished"))


def is_of_viewing(message: Message) -> bool:
    """It speaks of the viewer's own reading or watching, as 「曲はまだ途中」 and 「妹がまだ途中」 do not."""
    return any(map(_is_of_viewing, message.clauses))


def _is_of_viewing(clause: Clause) -> bool:
    text = clause.text
    named = (
        clause.mentions or clause.grammar.aspects or any(has(each, text) for each in ("spoiler", "fearing", "ending"))
    )
    placed = (has("spot", text) and has("progress", text)) or (has("appears", text) and clause.role.unseen >= SURE)
    # With nothing else for まだ or 途中 to be said of, they are said of the work.
    rest = morphemes(without(text, "frame", "inside", "onward", "measure"))
    bare = clause.stance.unfinished >= SURE and not any(each.pos[0] in ("名詞", "動詞") for each in rest)
    return bool(named or placed or bare) and not clause.is_of_someone_else


def is_an_aside(message: Message, earlier: Sequence[Message]) -> bool:
    """The viewer has been talking of the story, and this has no word of their viewing, or of anyone in it."""
    talked = sum(each.stance.story + each.stance.finished >= _LIKELY for each in earlier) >= _TALK
    return talked and not (is_of_viewing(message) or any(NAME in each.masked for each in message.clauses))


def is_stated(message: Message) -> bool:
    """It is plain and surely a limit, since まだ also turns up in 「まだ引きずってる」."""
    plain = is_explicit(message) or has("ending", message.text)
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
