"""A run of nouns as one, and the entity that it names once its owners are known."""

from collections.abc import Sequence
from dataclasses import replace

from sonna.claims.lexicon import among, lexicon
from sonna.claims.syntax.entities import Naming
from sonna.claims.syntax.tokens import Count, Token
from sonna.claims.syntax.tree import Noun


def compound(sentence: str, content: Sequence[Token], naming: Naming) -> Noun:
    text = sentence[content[0].start : content[-1].end]
    tokens = [token for token in content if token.normal != "御"] or list(content)
    count = next((token.count for token in tokens if token.count), None)
    tokens = [token for token in tokens if not token.count] or tokens
    for cut in range(len(tokens) - 1):
        for whole in ("".join(t.normal for t in tokens[cut:]), "".join(t.surface for t in tokens[cut:])):
            if whole in lexicon().known and not any(t.pos[1] == "固有名詞" and t.name for t in tokens[cut:]):
                word = lexicon().word(whole)
                merged = replace(tokens[cut], word=word, name=naming.by_word.get(word), pos=tokens[-1].pos, kind=None)
                return _assembled([*tokens[:cut], merged], text, count, naming)
    return _assembled(tokens, text, count, naming)


def _assembled(tokens: Sequence[Token], text: str, count: Count | None, naming: Naming) -> Noun:
    *rest, head = tokens
    owners = tuple(_assembled([token], token.surface, None, naming) for token in rest if token.name)
    parts = tuple(token.word for token in rest if not token.name)
    kind = naming.kinds.get(head.name or "", head.kind)
    return Noun(head.word, text, text, head.name, kind, head.pos[1] == "固有名詞", parts, owners, count=count)


def named(noun: Noun, naming: Naming) -> Noun:
    """太郎の母 may be an entity. 花子の母 is not that one, even where 母 is its alias."""
    if noun.name in naming.possessions:
        owner_name, word = naming.possessions[noun.name]
        owner = Noun(owner_name, owner_name, owner_name, owner_name, naming.kinds[owner_name])
        owned = any(other.animate for other in noun.owners)
        return replace(noun, word=word, name=None, owners=noun.owners if owned else (*noun.owners, owner))
    for owner in noun.owners:
        if name := naming.owned.get((owner.key, noun.word)):
            if name in naming.possessions:
                return replace(noun, word=naming.possessions[name][1], name=None, kind=naming.kinds[name])
            owners = tuple(other for other in noun.owners if other is not owner)
            return replace(noun, name=name, kind=naming.kinds[name], owners=owners, bearer=owner)
    belongs = any(owner.human or owner.word == "自分" for owner in noun.owners)
    if noun.kind == "person" and belongs and any(among(group, noun.word) for group in ("kin", "people", "jobs")):
        return replace(noun, name=None, kind=None)
    return noun
