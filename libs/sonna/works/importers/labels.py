"""Names each moment of a summary after its event, as a viewer would: 「花子との再会」, 「灯台への旅」."""

import re
from collections.abc import Iterator, Sequence

from sonna.japanese.morphemes import homographs
from sonna.works.importers.introductions import parted
from sonna.works.importers.passages import sentences
from sonna.works.importers.phrases import Chunk, chunks
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import Scene, Work

_MAX_CHARS = 22
_LEAST_WORTH = -3
_NOUN_OF = dict(pair.split(":") for pair in LISTS["deeds"])
_EVENTS = LISTS["events"] | set(_NOUN_OF.values())
_LINKS = {"と": "との", "を": "の", "が": "の", "は": "の", "に": "への", "へ": "への", "で": "での", "から": "からの"}
_MODIFIES = re.compile("(する|した|さ?れ[るた]|してい[るた]|してきた|[たるだ])?[^ぁ-ん、。]")
_BEINGS = ("person", "animal", "group")

Candidate = tuple[float, str]


class _Namer:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._met: set[str] = set()
        self._used: set[str] = set()

    def label(self, text: str) -> str | None:
        """The best name for the story's next moment that no earlier one has."""
        told = [chunks(sentence, self._work.names) for sentence in sentences(text)]
        found = [one for parts in told for one in self._candidates(parts)]
        fitting = [one for one in found if 1 < len(one[1]) <= _MAX_CHARS and one[0] > _LEAST_WORTH]
        best = max(fitting, key=lambda one: (one[1] not in self._used, one[0]), default=None)
        self._met |= {chunk.name or chunk.text for parts in told for chunk in parts if chunk.is_noun}
        self._used |= {best[1]} if best else set()
        return best[1] if best else None

    def _is_being(self, chunk: Chunk) -> bool:
        return chunk.name is not None and self._work.entity_by_name[chunk.name].kind in _BEINGS

    def _said(self, chunk: Chunk) -> str:
        """A character goes by their usual name, without any title."""
        bare = parted(chunk)[1]
        return chunk.name if chunk.name and self._is_being(chunk) and len(bare.words) == 1 else chunk.text

    def _is_new(self, chunk: Chunk) -> bool:
        return (chunk.name or chunk.text) not in self._met

    def _weight(self, chunk: Chunk) -> float:
        """How well a noun phrase calls a moment to mind: a name does, and most of all where it first turns up."""
        last = chunk.words[-1]
        if (
            (
                (last.normal in LISTS["vague"] or (re.fullmatch("[ぁ-ん]{1,2}", last.surface) and not chunk.name))
                and not chunk.words[1:]
            )
            or last.pos[2] in ("副詞可能", "助数詞可能", "形状詞可能")
            or last.pos[1] == "数詞"
        ):
            return -9
        everyday = chunk.name and not self._is_being(chunk) and homographs(chunk.text)
        if everyday:
            return -0.5
        named = chunk.name or chunk.text[0] in "「『" or any(w.pos[1] == "固有名詞" or w.unknown for w in chunk.words)
        coined = len(chunk.text) > 2 and not homographs(chunk.text)
        if chunk.name and chunk.name == self._work.entities[0].name and not self._is_new(chunk):
            return 0.5
        return (1.5 if named else 1 if coined else -1) + 0.75 * self._is_new(chunk)

    def _candidates(self, parts: Sequence[Chunk]) -> Iterator[Candidate]:
        for at, chunk in enumerate(parts):
            after = "".join(part.text for part in parts[at + 1 : at + 7])
            # What is only recalled, meant or denied is not what happens here.
            doubt = 3.0 * bool(PATTERNS["not_now"].match(after))
            head = chunk.words[-1]
            done = chunk.is_noun and head.pos[2] == "サ変可能" and re.match("[しすさ、。]|$", after)
            if done or (head.pos[0] == "動詞" and head.normal in _NOUN_OF):
                noun = head.surface if done else _NOUN_OF[head.normal]
                last = not any(part.is_noun or part.text == "、" for part in parts[at + 1 :])
                modifies = bool(_MODIFIES.match(after))
                worth = (2.5 if noun in _EVENTS else 0) + 0.75 * last - doubt - 1.5 * modifies
                worth -= 3 * bool(PATTERNS["condition"].match(after))
                passive = bool(re.match("さ?れ|られ", after))
                for more, whose in self._arguments(parts, at, noun, passive=passive, modifies=modifies):
                    yield worth + more, whose + noun
            elif chunk.is_noun:
                yield from ((worth - doubt, label) for worth, label in self._nouns(parts, at))

    def _nouns(self, parts: Sequence[Chunk], at: int) -> Iterator[Candidate]:
        chunk = parts[at]
        bare = re.sub(".*[「『](.+)[」』].*", r"\1", chunk.text)
        is_event = chunk.words[-1].normal in _EVENTS or (len(bare) > 2 and PATTERNS["event_ending"].search(bare))
        weight = self._weight(chunk)
        if self._is_being(chunk):
            enters = self._is_new(chunk) and self._work.entity_by_name[chunk.name or ""].kind != "group"
            after = "".join(part.text for part in parts[at + 1 : at + 3])
            acts = 1.5 if after.startswith("と名乗") else 0.5 * after.startswith(("は", "が", "も"))
            yield (weight + 0.25 + acts, f"{self._said(chunk)}の登場") if enters else (0, self._said(chunk))
        else:
            yield weight + 2 * bool(is_event) - 0.5 * (bare == chunk.text), bare
        link = "".join(part.text for part in parts[max(at - 2, 0) : at] if not part.is_noun)
        owner = parts[at - len(link) - 1] if link in ("の", "との", "への", "での") and at > len(link) else None
        if is_event and owner and owner.is_noun:
            yield 2 + self._weight(owner), f"{self._said(owner)}{link}{chunk.text}"

    def _arguments(
        self, parts: Sequence[Chunk], verb: int, noun: str, *, passive: bool, modifies: bool
    ) -> Iterator[Candidate]:
        """Each phrase that the verb governs, as it would stand before the verb's noun."""
        mutual = noun in LISTS["mutual_events"]
        distance = 0.0
        for at in reversed(range(1, verb)):
            part, before = parts[at], parts[at - 1]
            if part.words[0].pos[0] == "動詞" and before.text + part.words[0].lemma not in LISTS["compound_particles"]:
                # 「花子と、雪の降る町で再会する」
                partners = (
                    one
                    for one, *after in zip(parts[:at], parts[1:], parts[2:], strict=False)
                    if [a.text for a in after] == ["と", "、"]
                )
                yield from (
                    (self._weight(one), f"{self._said(one)}との") for one in partners if mutual and self._is_being(one)
                )
                return
            if part.text == "は" and modifies:
                return
            if at > 1 and before.text in ("たち", "達", "ら"):
                before = parts[at - 2]
            particle = part.text
            if particle not in _LINKS or part.words[0].pos[0] != "助詞" or not before.is_noun:
                continue
            being = self._is_being(before)
            acts = particle in ("が", "は")
            link = "との" if noun in ("出会い", "戦い") and being and particle in ("を", "に") else _LINKS[particle]
            # 「太郎が花子を殺す」 is not 太郎's death, nor 「太郎に殺される」.
            wrong = (acts and noun in LISTS["suffered_events"] and not passive) or (passive and not acts)
            wrong = (
                wrong
                or (particle == "と" and (not mutual or parts[at + 1].text == "の"))
                or (particle == "で" and being)
            )
            wrong = (
                wrong
                or (noun == "登場" and not (acts and self._weight(before) > 0))
                or (particle == "から" and noun not in LISTS["leavings"])
            )
            wrong = wrong or (particle in ("に", "へ") and parts[at + 1].text.startswith(("よ", "代わ", "つい")))
            if not wrong:
                yield self._weight(before) - distance - 0.5 * (acts and mutual), f"{self._said(before)}{link}"
            if acts:
                return
            distance += 0.25


def label_moments(work: Work, found: Sequence[Stretch]) -> list[Scene]:
    """The work's scenes, with a label for each moment of a summary that its source does not name."""
    namer = _Namer(work)
    scenes = list(work.scenes)
    for at in sorted(range(len(found)), key=lambda at: found[at].section.aside):
        section = found[at].section
        if section.role in ("plot", "episode") and section.paragraphs:
            label = namer.label("\n".join(section.paragraphs))
            if section.label is None and label:
                scenes[at] = scenes[at].model_copy(update={"title": f"{section.title} {label}".strip(), "label": label})
    return scenes
