"""Which words of a sentence name one of a work's people, places and things."""

import re

from sonna.claims.lexicon import heading, lexicon, spelling
from sonna.japanese.morphemes import morphemes
from sonna.japanese.names import Names
from sonna.works.work import Work

_COLOURED = re.compile(r"(.{1,3}?)(?:の|い|な)(.+)")


class Naming:
    """A name such as 太郎の母 is taken apart, so that 太郎のお母さん finds it and 花子の母 does not."""

    def __init__(self, work: Work) -> None:
        self.kinds = {entity.name: entity.kind for entity in work.entities}
        self.by_word: dict[str, str] = {}
        self.owned: dict[tuple[str, str], str] = {}
        self.possessions: dict[str, tuple[str, str]] = {}
        """For a place or thing that is named after its owner, such as 太郎の家: that owner, and the word."""
        self._resolve = work.names.resolve
        whole: dict[str, str] = {}
        pairs = [(entity.name, entity.name) for entity in work.entities]
        pairs += [(alias, entity.name) for entity in work.entities for alias in entity.aliases]
        for alias, name in pairs:
            owner, _, rest = alias.rpartition("の")
            if rest and (owner_name := self._resolve(owner)) and not (alias == name == owner_name):
                self.owned.setdefault((owner_name, _word(rest)), name)
                if alias == name and self.kinds[name] in ("place", "thing"):
                    self.possessions[name] = (owner_name, _word(rest))
            elif not self._is_described(alias, name):
                whole.setdefault(alias, name)
                if name not in self.possessions and (len(morphemes(alias)) == 1 or alias.startswith("お")):
                    self.by_word.setdefault(_word(alias), name)
        for fact in work.facts:
            owner, _, rest = fact.object.rpartition("の")
            if fact.relation == "related_to" and not fact.negated and (owner_name := self._resolve(owner)):
                role = _word(rest)
                if self.by_word.get(role) == fact.subject:
                    self.owned.setdefault((owner_name, role), fact.subject)
        self.names = Names(whole)

    def _is_described(self, alias: str, name: str) -> bool:
        """In 赤い傘 the colour is a claim, not a part of the name."""
        match = _COLOURED.fullmatch(alias)
        return bool(match and heading("colours", _word(match[1])) and self._resolve(match[2]) == name)


def _word(text: str) -> str:
    return lexicon().word(text if text in lexicon().synonyms else spelling(text))
