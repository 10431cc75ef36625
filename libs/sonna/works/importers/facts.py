"""Canon facts: the best few clauses of each passage, where GiNZA agrees that they are said of their subject."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from sonna.japanese.parsing import parse
from sonna.japanese.slurs import has_slur
from sonna.works.importers.clauses import STAND_IN, Clause, read_clauses
from sonna.works.importers.document import Progress, Step
from sonna.works.importers.entities import Pronoun
from sonna.works.importers.namings import introductions
from sonna.works.importers.narration import SPEECH
from sonna.works.importers.passages import sentences
from sonna.works.importers.quotations import quotations
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.senses import sense_of
from sonna.works.importers.subjects import Predication, owner_of, predications
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import Fact, Relation, Work

_SHORT_WORK_PASSAGES = 80
_MIN_WORTH = 1.0
_KIN = "|".join(sorted(LISTS["kin"]))
_ATTRIBUTE = re.compile(
    f"({_KIN}|{'|'.join(sorted(LISTS['attributes']))})は、?([^、はが{SPEECH}]{{0,20}}[^ぁ-ん、{SPEECH}])(?:である|だ)?。"
)
_RELATIONS: tuple[tuple[Relation, re.Pattern[str]], ...] = (
    ("lives_in", re.compile("([^、をて]+?)(?:に住んで|で暮ら?して)い[るた]")),
    ("likes", re.compile("([^、が]{1,16}?)(?:が大?好き|を好む)")),
    ("dislikes", re.compile("([^、が]{1,16}?)(?:が大?(?:嫌い|きらい)|を嫌う|を嫌っている)")),
    ("has", re.compile("([^、をにでと]+?)を(?:持つ|持っている|有する)")),
    ("can", re.compile("([^、]+?)ことが(?:できる|出来る)")),
    ("origin", re.compile("([^、0-9]+?)の?(?:出身|生まれ)")),
)


@lru_cache(maxsize=8)
def _main_line(sentence: str) -> tuple[frozenset[int], bool]:
    """The offsets of the root predicate and of those chained to it, and whether the opening subject is theirs."""
    doc = parse(sentence)
    line = [span.root for span in doc.sents]
    for token in line:
        line += [child for child in token.children if child.dep_ in ("advcl", "conj")]
    parts = (part for token in line for part in (token, *(t for child in token.rights for t in child.subtree)))
    return frozenset(at for part in parts for at in range(part.idx, part.idx + len(part))), doc[0].head in line


def _confirmed(said: Predication, clause: Clause) -> bool:
    """A topic always reaches the end of its sentence. Elsewhere GiNZA vetoes what lies in a subordinate clause."""
    if said.particle == "は" and (clause.ends_sentence or clause.copula):
        return True
    offsets, governs = _main_line(STAND_IN + said.particle + said.rest)
    return clause.words[-1].start in offsets and (governs or said.particle == "は")


def _worth(clause: Clause, work: Work) -> float:
    """Higher for a clause that is short, concrete, and about someone else as well."""
    nouns = [
        w for w in clause.words if w.pos[0] == "名詞" and w.pos[2] != "副詞可能" and w.normal not in LISTS["vague"]
    ]
    text = clause.predicate
    company = bool(work.names.find(text))
    if clause.is_verb and not company and (not nouns or len(text) < 6):
        return 0
    concrete = sum(0.3 if sense_of(noun.normal) in ("abstract", "body") else 0.8 for noun in nouns)
    return 1.5 + min(concrete, 2.4) + company + 0.5 * ("を" in text) - abs(len(text) - 16) / 12 - text.count("、") * 0.4


def _relation(clause: Clause, work: Work) -> tuple[Relation, str]:
    for relation, pattern in _RELATIONS:
        if found := pattern.fullmatch(clause.predicate):
            return relation, found[1]
    if clause.is_verb or "が" in (word.surface for word in clause.words[-3:]):
        return "did" if clause.is_verb else "other", clause.predicate
    mentions = work.names.find(clause.predicate)
    tied = mentions and mentions[0].start == 0 and re.search(f"の({_KIN})$", clause.predicate)
    return "related_to" if tied else "is", clause.predicate


def _as_written(sentence: str, passage: str) -> str:
    """The passage's own words for a sentence that has lost its dialogue and its brackets."""
    if (narration := sentence.lstrip(SPEECH)) in passage:
        return narration
    return max(sentences(passage), key=lambda own: sum(a + b in own for a, b in pairwise(sentence)))


def _names_its_subject(clause: Clause, name: str, work: Work) -> bool:
    """Such a clause is about someone else, unless the name is only the end of a longer one: 「惑星タロウの王子」."""
    own = (mention for mention in work.names.find(clause.predicate) if mention.name == name)
    return any(not (clause.copula and re.search("[一-龥]$", clause.predicate[: one.start])) for one in own)


def _stated(
    passage: str, told: str, stretch: Stretch, work: Work, pronoun: Pronoun | None, room: int
) -> Iterator[Fact]:
    in_article = stretch.section.role != "story"
    candidates = [
        (_worth(clause, work) + 2 * bool(in_article and clause.copula), said, clause)
        for said in predications(told, stretch, work, pronoun)
        for clause in read_clauses(said.rest, in_article=in_article, particle=said.particle, narrated=said.narrated)
        if (clause.copula or said.entity.kind in ("person", "animal", "group"))
        and not _names_its_subject(clause, said.entity.name, work)
    ]
    best = sorted(range(len(candidates)), key=lambda index: -candidates[index][0])[:room]
    for worth, said, clause in (candidates[index] for index in sorted(best)):
        if worth >= _MIN_WORTH and _confirmed(said, clause):
            relation, value = _relation(clause, work)
            yield Fact(
                subject=said.entity.name,
                relation=relation,
                object=value,
                text=f"{said.said_as}は{clause.predicate}{clause.copula}。",
                because=clause.because,
                quote=_as_written(said.sentence, passage),
            )


def _attributes(passage: str, told: str, name: str) -> Iterator[Fact]:
    """What a profile states as 「好物は林檎。」"""
    for sentence in sentences(told):
        if (found := _ATTRIBUTE.fullmatch(sentence)) and not PATTERNS["unreal"].search(sentence):
            subject, quote = f"{name}の{found[1]}", _as_written(sentence, passage)
            yield Fact(subject=subject, relation="is", object=found[2], text=f"{subject}は{found[2]}だ。", quote=quote)


def read_facts(
    work: Work, found: Sequence[Stretch], pronouns: Sequence[Pronoun | None], progress: Progress
) -> list[Fact]:
    """The facts of each scene, in the order of the text. A passage costs a bounded number of parses."""
    short = sum(len(stretch.passages) for stretch in found) <= _SHORT_WORK_PASSAGES
    facts: dict[str, Fact] = {}
    for index, (scene, stretch, pronoun) in enumerate(zip(work.scenes, found, pronouns, strict=True)):
        if index % max(len(found) // 5, 25) == 0:
            text = f"Reading facts: scene {index + 1:,} of {len(found):,}"
            progress(Step(stage="facts", text=text, done=index, total=len(found)))
        owner = owner_of(stretch, work)
        room = 12 if stretch.section.role != "story" else 8 if short else 4
        for passage, told in zip(stretch.passages, stretch.told, strict=True):
            own = list(_stated(passage, told, stretch, work, pronoun, room))
            if owner and owner.kind == "person":
                own += _attributes(passage, told, owner.name)
            if stretch.section.role == "story":
                speaker = None if stretch.in_letter else pronoun
                introduced = [] if stretch.section.script else introductions(told, work)
                own[:0] = (
                    one.model_copy(update={"quote": _as_written(one.quote or "", passage)}) for one in introduced
                )
                own += quotations(passage, work, speaker, is_script=stretch.section.script)
                own = [fact for fact in own if not has_slur(fact.text + (fact.because or ""))]
            for fact in own:
                facts.setdefault(fact.text, fact.model_copy(update={"scene": scene.id, "source": stretch.source}))
    return list(facts.values())
