"""A profile for each character of an article, and the facts with which the article introduces them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sonna.works.importers.clauses import MAX_CHARS
from sonna.works.importers.document import Document
from sonna.works.importers.introductions import describes_a_person, parted
from sonna.works.importers.passages import pack, sentences
from sonna.works.importers.phrases import Chunk, chunks, without_asides
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import Fact, Passage, Scene, Work

_MAX_SENTENCES = 12
_MAX_DESCRIPTION_CHARS = 30
_BEINGS = ("person", "animal")
_KIN = re.compile(f"(?:実|義)?({'|'.join(sorted(LISTS['kin'] | LISTS['ties']))})")


def _is_being(work: Work, name: str | None) -> bool:
    return name is not None and work.entity_by_name[name].kind in _BEINGS


def _described_from(parts: Sequence[Chunk], end: int) -> int:
    """Where the description that ends at `end` begins: nouns tied by の or で, and a plain adjective or two."""
    start = end
    while start > 1 and parts[start - 2].is_noun:
        link, before = parts[start - 1], parts[start - 2]
        both = link.text == "で" and describes_a_person(before)
        couple = link.text == "と" and before.name and parts[start].name and _KIN.fullmatch(parts[end].text)
        if not (link.text == "の" or both or couple) or before.words[-1].pos[2] == "副詞可能":
            break
        start -= 2
    if start > 1 and parts[start - 1].text in ("な", "の") and parts[start - 2].words[0].pos[0] == "形状詞":
        start -= 2
    return start


def _description(parts: Sequence[Chunk], at: int, work: Work) -> list[Chunk]:
    """What stands before a name to say who that is: 「村の漁師・太郎」, 「花子の兄である太郎」."""
    title, _ = parted(parts[at])
    if title:
        return [*parts[_described_from(parts, at) : at], title]
    end = next((n for n in range(at - 1, max(at - 5, -1), -1) if parts[n].is_noun), None)
    link = "".join(part.text for part in parts[(end or 0) + 1 : at])
    if (
        end is None
        or len(parts[at].words) > 1
        or link not in ("・", "の", "である")
        or _is_being(work, parts[end].name)
    ):
        return []
    start = _described_from(parts, end)
    described = any(describes_a_person(part) for part in parts[start : end + 1] if not _is_being(work, part.name))
    plain = describes_a_person(parts[end]) or (described and "で" in (part.text for part in parts[start:end]))
    return list(parts[start : end + 1]) if plain else []


def _introduced(sentence: str, work: Work) -> Iterator[Fact]:
    parts = chunks(sentence, work.names)
    owner, owned_at = None, -1
    for at, part in enumerate(parts):
        name = part.name
        if name is None or not _is_being(work, name) or not (described := _description(parts, at, work)):
            continue
        text = "".join(chunk.text for chunk in described)
        start = parts.index(described[0]) if described[0] in parts else at
        if (
            start
            and parts[start - 1].words[0].pos[5].startswith("連用形")
            and parts[start - 1].words[0].pos[0] == "動詞"
        ):
            continue
        # 「育ての親」 is somebody's, and does not say whose.
        owned = any(
            chunk.name or describes_a_person(chunk) or chunk.words[0].pos[1] == "固有名詞" for chunk in described[:-1]
        )
        if _KIN.fullmatch(described[-1].text) and described[1:] and not owned:
            continue
        if _KIN.fullmatch(described[0].text):
            # 「太郎の姉の花子と妹の雪子」 and 「太郎は妹の雪子を」 say whose sister she is; elsewhere it is a guess.
            topics = [p.name for p, after in pairwise(parts[: at + 1]) if after.text == "は"]
            listed = owner and parts[owned_at + 1].text in ("と", "や", "、") and start <= owned_at + 2
            whose = owner if listed else topics[0] if len(topics) == 1 and _is_being(work, topics[0]) else None
            if whose in (None, name):
                continue
            text = f"{whose}の{text}"
        elif _is_being(work, described[0].name):
            owner, owned_at = described[0].name, at
        mentions = work.names.find(text)
        vague = described[-1].text == "存在" or text in LISTS["ages"]
        if len(text) <= _MAX_DESCRIPTION_CHARS and not vague and name not in (one.name for one in mentions):
            tied = mentions and mentions[0].start == 0 and re.search(f"の{_KIN.pattern}$", text)
            relation = "related_to" if tied else "is"
            yield Fact(subject=name, relation=relation, object=text, text=f"{name}は{text}だ。", quote=sentence)


def _defined(scene: Scene, stretch: Stretch, work: Work) -> Iterator[Fact]:
    """An entry's first sentence mostly says what its subject is, and leaves the subject out."""
    first = next((one for paragraph in stretch.section.paragraphs for one in sentences(paragraph)), "")
    said = re.sub("(である|だ|です)?。?$", "", PATTERNS["of_this_work"].sub("物語の", without_asides(first)), count=1)
    parts = chunks(said, work.names)
    plain = (
        parts and parts[-1].is_noun and not any(part.text == "は" for part in parts) and not re.search("[：:]", said)
    )
    doubtful = PATTERNS["unreal"].search(said) or PATTERNS["meta"].search(said.removeprefix("物語の"))
    if (
        scene.about
        and plain
        and not doubtful
        and 1 < len(said) <= MAX_CHARS
        and (first.endswith("。") or stretch.section.paragraphs == (first,))
    ):
        yield Fact(subject=scene.about, relation="is", object=said, text=f"{scene.about}は{said}だ。", quote=first)


def introducing_facts(work: Work, found: Sequence[Stretch]) -> list[Fact]:
    """Who each character is, as the article says beside their name, filed where it first says so."""
    facts: dict[str, Fact] = {}
    about = {scene.id: scene.about for scene in work.scenes}
    defined = {f.scene for f in work.facts if f.relation in ("is", "related_to") and about[f.scene or ""] == f.subject}
    for scene, stretch in zip(work.scenes, found, strict=True):
        told = [] if stretch.section.role == "story" else sentences("\n".join(stretch.passages))
        own = [] if scene.id in defined else list(_defined(scene, stretch, work))
        for sentence in (one for one in told if one.endswith("。")):
            own += (fact for fact in _introduced(sentence, work) if not PATTERNS["meta"].search(fact.object))
        for fact in own:
            facts.setdefault(fact.text, fact.model_copy(update={"scene": scene.id, "source": stretch.source}))
    return list(facts.values())


def _opens_with_a_name(sentence: str, work: Work) -> bool:
    return any(mention.start == 0 and sentence.startswith("は", mention.end) for mention in work.names.find(sentence))


def with_profiles(work: Work, found: Sequence[Stretch], documents: Sequence[Document]) -> list[Scene]:
    """The work's scenes, and a profile for each character that has none: the sentences that tell most about them.

    The remarks about a character that has one are added to it.
    """
    told = [
        (sentence, stretch.source, False)
        for stretch in found
        if stretch.section.role != "story"
        for paragraph in stretch.section.paragraphs
        for sentence in sentences(paragraph)
        # A sentence of another's profile that leaves its subject out would seem to be about the wrong person.
        if stretch.section.kind not in _BEINGS or _opens_with_a_name(sentence, work)
    ]
    told += [(remark, document.source.id, True) for document in documents for remark in document.remarks]
    defining = {(fact.subject, fact.quote) for fact in work.facts if fact.relation in ("is", "related_to")}
    listed = {scene.about: at for at, scene in reversed(list(enumerate(work.scenes))) if scene.about}
    about: dict[str, dict[tuple[str, str], int]] = {}
    for sentence, source, is_remark in told:
        for mention in work.names.find(sentence):
            if _is_being(work, mention.name) and (is_remark or mention.name not in listed):
                acts = sentence.startswith(("は", "が", "も"), mention.end)
                rank = 0 if (mention.name, sentence) in defining else 1 if is_remark else 2 if acts else 3
                own = about.setdefault(mention.name, {})
                own[sentence, source] = min(rank, own.get((sentence, source), rank))
    scenes = list(work.scenes)
    for entity in work.entities:
        if not (own := about.get(entity.name, {})):
            continue
        remarks = [key for key in own if own[key] == 1]
        chosen = {*sorted((key for key in own if own[key] != 1), key=own.__getitem__)[:_MAX_SENTENCES], *remarks}
        kept = sorted((key for key in own if key in chosen), key=lambda key: own[key] > 0)
        passages = tuple(
            Passage(text=text, source=source)
            for source in dict.fromkeys(source for _, source in kept)
            for text in pack(sentence for sentence, cited in kept if cited == source)
        )
        if (at := listed.get(entity.name)) is not None:
            scenes[at] = scenes[at].model_copy(update={"passages": (*scenes[at].passages, *passages)})
        else:
            name = entity.name
            scenes.append(Scene(id=f"s{len(scenes) + 1}", title=name, about=name, entities=(name,), passages=passages))
    return scenes
