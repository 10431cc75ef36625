"""A verb phrase's normalised verb, what that implies, and its plain affirmative form."""

from sonna.claims.lexicon import among, lexicon
from sonna.claims.syntax.endings import Ending
from sonna.claims.syntax.phrases import Phrase

_PAST = {
    "う": "った",
    "つ": "った",
    "る": "った",
    "く": "いた",
    "ぐ": "いだ",
    "す": "した",
    "ぬ": "んだ",
    "ぶ": "んだ",
    "む": "んだ",
}
_VOICES = frozenset({"れる", "られる", "せる", "させる"})


def verb_of(phrase: Phrase, ending: Ending) -> tuple[str, frozenset[str]]:
    """The verb, and the others that hold when it does. 言いかける implies nothing, and nor does 言わせる."""
    tokens = [token for token in phrase.content if token.normal != "御"] or phrase.content
    if len(tokens) > 1 and tokens[-1].normal in ("為る", "出来る"):
        tokens = tokens[:-1]
    words = [token.word for token in tokens]
    if len(words) > 1 and among("aspects", words[-1]):
        words = words[:-1]
    whole = "".join(token.surface for token in tokens[:-1]) + tokens[-1].normal
    verb = lexicon().word(whole) if whole in lexicon().known else "+".join(words)
    if ending.causative or ending.attempted:
        return verb + "+させる" * ending.causative + "+ようとする" * ending.attempted, frozenset()
    implied = set(words) if len(words) > 1 and not among("attempts", words[-1]) else set()
    return verb, frozenset(term for word in {verb, *implied} for term in lexicon().wider(word)) - {verb}


def plain_form(phrase: Phrase, ending: Ending, *, past: bool = True) -> str:
    """泳げなかったの gives 泳ぐ, and 渡ってないよ gives 渡った."""
    words = [*phrase.content, *(token for token in phrase.tail[:2] if token.normal in _VOICES)]
    stem, last = "".join(token.surface for token in words[:-1]), words[-1]
    if ending.attempted:
        said = "".join(token.surface for token in (*phrase.content, *phrase.tail))
        return f"{said.partition('うとし')[0]}うとした"
    if phrase.kind != "verb":
        return stem + (last.lemma if phrase.kind == "adjective" else last.surface)
    if ending.potential:
        return stem + ("する" if last.normal == "出来る" and stem else last.normal if last.is_potential else last.lemma)
    if not (past and (ending.past or ending.ongoing or ending.link == "and")):
        return stem + last.lemma
    if last.normal == "為る":
        return f"{stem}した"
    if last.normal == "来る":
        return stem + ("来た" if last.lemma == "来る" else "きた")
    if last.normal == "行く":
        return f"{stem}{last.lemma[:-1]}った"
    return stem + last.lemma[:-1] + (_PAST.get(last.lemma[-1], "た") if last.pos[4].startswith("五段") else "た")
