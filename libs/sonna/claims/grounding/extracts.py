"""A line that only shortens a sentence of the work is true, however hard it is to parse."""

import re
import unicodedata
from functools import cached_property

from sonna.claims.model import Citation, citation
from sonna.japanese.modern import modern
from sonna.japanese.morphemes import morphemes
from sonna.works.background import background_scenes, listings
from sonna.works.work import NARRATOR_ALIAS, Scene, Work

FIRST_PERSON = re.compile("(?<![一-龥])(私|わたし|僕|ぼく|おれ|俺|己|吾輩)(?=[はがのをにも])")
"""A narrator's, for which a line has their name."""
_NOT = "¬"
_UNDENIED = "(?![ぁ-ん]{0,4}(な[いかく]|[ずぬ]|ませ))"
_FRAME = re.compile("っていう(?=、)|((?<=」)って[^「」]*|って言ってた|らしい)$")
"""What a speaker may put around the work's words: that they are someone's, or hearsay."""


def narrator_of(work: Work, pronoun: str) -> str | None:
    return work.names.resolve(pronoun) or work.names.resolve(NARRATOR_ALIAS)


def _squeezed(text: str) -> str:
    """A speech may run over several lines."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def _words(text: str) -> list[str]:
    """Its nouns, verbs and adjectives in order, and a mark for each negation."""
    found = []
    for word in morphemes(modern(unicodedata.normalize("NFKC", text)), "A"):
        if word.normal in ("ない", "無い", "ず"):
            found.append(_NOT)
        elif word.pos[0] in ("名詞", "動詞", "形容詞", "形状詞") and word.pos[1] not in ("非自立可能", "助動詞語幹"):
            found.append(word.normal)
    return found


def _shortens(quote: str, source: str) -> bool:
    """Its words are the source's, in the same order, and it stops short of no negation."""
    said, rest = _words(quote), iter(_words(source))
    if re.search(re.escape(quote.removesuffix("だ").strip("「」")) + _UNDENIED, modern(source)):
        # The dictionary may split a name one way by itself, and another way in its sentence.
        return bool(said)
    return bool(said) and all(word in rest for word in said) and next(rest, None) != _NOT


class Extracts:
    def __init__(self, work: Work) -> None:
        self._work = work

    @cached_property
    def _passages(self) -> list[tuple[Scene, str | None, str]]:
        passages = (
            (scene, passage)
            for scene in (*self._work.scenes, *background_scenes(self._work))
            for passage in scene.passages
        )
        return [(scene, each.source, _squeezed(each.text)) for scene, each in passages]

    @cached_property
    def _credits(self) -> dict[str, str | None]:
        return {each.text: each.source for each in listings(self._work)}

    def cite(self, quote: str, extract: str) -> Citation | None:
        """Where the work has `extract`, if `quote` shortens it. It may add its scene's label or its profile's name.

        A fact, a credit, a passage's sentence, or the real event that a prepared theory points to may be the extract.
        """
        work = self._work
        told = [
            (fact.scene, fact.source, fact.text + (fact.because or "")) for fact in work.facts if fact.text == extract
        ]
        told += [(lie.theory.scene, None, extract) for lie in work.lies if lie.theory and lie.theory.because == extract]
        told += [(None, self._credits[extract], extract)] if extract in self._credits else []
        sources = [(work.scene_by_id.get(scene or ""), source, text) for scene, source, text in told] or [
            (scene, source, extract) for scene, source, text in self._passages if _squeezed(extract) in text
        ]
        said = _FRAME.sub("", quote)
        for pronoun in FIRST_PERSON.findall(extract):
            said = said.replace(narrator_of(work, pronoun) or pronoun, pronoun)
        # 「太郎は川を渡った」 shortens 「川を渡った太郎が…」.
        topic, _, rest = said.partition("は")
        turned = f"{rest}、{topic}" if work.names.resolve(topic) else said
        for scene, source, text in sources:
            heading = f"{scene.label or scene.title}場面、{scene.about or ''}の話、" if scene else ""
            if _shortens(said, text) or _shortens(said, heading + text) or _shortens(turned, text):
                return citation(work, extract, scene.id if scene and scene.id in work.scene_by_id else None, source)
        return None
