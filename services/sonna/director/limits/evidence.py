"""How firmly a message shows that its writer has not finished, or that they know the story."""

from collections.abc import Sequence
from itertools import pairwise

from sonna.director import reading
from sonna.director.limits.bounds import SURE
from sonna.director.limits.mentions import Clause, Message, spot_in
from sonna.director.limits.reading import NAME
from sonna.director.limits.words import has, without
from sonna.events.limits import Firmness
from sonna.japanese.morphemes import morphemes

OPENING_MESSAGES = 2
_LIKELY, _FAINT, CERTAIN, _BEYOND_DOUBT = 0.5, 0.8, 0.9, 0.97
_OF_PROGRESS = ("spot", "frame", "inside", "onward", "measure", "ending", "hedge", "here", "own_topic")


def only_asks(message: Message) -> bool:
    """It states nothing. A question for a yes may be a plea, as 「途中でも大丈夫？」 is, and one for a fact hardly."""
    if reading.has("wh", message.text) and message.stance.unfinished < _BEYOND_DOUBT:
        return all("asks" in reading.read(each.text).marks for each in message.clauses)
    return all(each.asks for each in message.clauses) and message.stance.unfinished < SURE


def is_of_viewing(message: Message) -> bool:
    """It speaks of the viewer's own way through this work, as 「曲はまだ途中」 and 「妹がまだ途中」 do not."""
    return any(_is_of_viewing(each) and not each.is_of_someone_else for each in message.clauses)


def _is_of_viewing(clause: Clause) -> bool:
    text = clause.text
    if has("spoiler", text) or has("fearing", text) or (has("appears", text) and clause.role.unseen >= SURE):
        return True
    place = clause.mentions[-1].end if clause.mentions else spot_in(text) if has("spot", text) else None
    tokens = morphemes(rest := without(text[place:], *_OF_PROGRESS))
    if clause.grammar.aspects - {"open"}:
        # What is read or watched is this work, unless something else is named for it.
        return not any(one.pos[0] == "名詞" and then.surface in ("は", "を") for one, then in pairwise(tokens))
    # With nothing else for まで, まだ or 途中 to be said of, they are said of the work.
    said = has("progress", text) or (clause.stance.unfinished >= SURE and not has("spot", text))
    words = (each.pos for each in morphemes(without(rest, "progress")))
    return said and not any(pos[0] in ("名詞", "動詞", "形容詞") and pos[1] != "非自立可能" for pos in words)


def is_stated(message: Message) -> bool:
    """It is plain and surely a limit."""
    return has("spoiler", message.text) or (message.stance.unfinished >= CERTAIN and is_of_viewing(message))


def firmness_of(message: Message, earlier: Sequence[Message], *, placed: bool) -> Firmness:
    """Of a limit that the message has set."""
    chance, early, more = message.stance.unfinished, len(earlier) < OPENING_MESSAGES, message.grammar.has_more
    if is_stated(message) or (early and chance >= (CERTAIN if more else _BEYOND_DOUBT)):
        return "firm"
    faint = chance < (_LIKELY if more else _FAINT) and not has("unfinished", message.text)
    # Whoever implies their place does so early, by a scene and by stopping there, which takes two clauses.
    talked = any("matter" in reading.read(each.text).marks for each in earlier)
    sure = chance >= _BEYOND_DOUBT and any(NAME in each.masked for each in message.clauses)
    implies = (early and len(message.clauses) > 1) or (sure if talked else chance >= _FAINT)
    return "inferred" if (implies or is_of_viewing(message)) and (placed or not faint) else "faint"


def names_the_ending(message: Message) -> bool:
    return any(has("ending", without(each.masked, "end_of_part")) for each in message.clauses)


def recalls(message: Message) -> bool:
    """It tells of the story in the past tense, which a guess or a fear does not, or asks what the viewer once knew."""
    text = message.text
    past = any(each.normal == "た" and "仮定形" not in each.pos[5] for each in morphemes(text))
    told = has("recalling", text) or (past and not (message.asks or has("unreal", text)))
    return told and message.stance.story >= _LIKELY and not has("hearsay", text)
