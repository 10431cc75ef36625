"""What kind of answer a message wants, and whether a sentence has one of that kind."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

import yaml

from sonna.japanese.morphemes import morphemes
from sonna.search import cues
from sonna.search.asking import may_ask, surely_asks
from sonna.search.index import Index
from sonna.search.lists import word_set
from sonna.search.query import Query, Term, read_query
from sonna.search.words import words
from sonna.works.work import Work

Wanted = Literal[
    "reason", "colour", "number", "words", "name", "identity", "person", "place", "time", "manner", "thing"
]
OF_A_KIND: tuple[Wanted, ...] = ("person", "place", "name", "number", "colour", "time")
"""The answers that are a word of a certain kind."""
ENTITY_KINDS: dict[str, tuple[str, ...]] = {
    "person": ("person", "animal", "group"),
    "place": ("place",),
    "thing": ("thing", "animal"),
}

_KANA_RUN = re.compile(r"[ァ-ヶー]{2,}|[ぁ-んー]{3,}")
_PET_NAME = re.compile(r"([一-龥ァ-ヶー]{1,3})(?:ちゃん|くん|さん|様|さま|っち)")
_TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}
_CASE = re.compile(r"(?:誰|だれ|何|なに|どこ|(?:どんな|どの|何の)[一-龥ァ-ヶー]+)(から|まで|[がをにでとへの])")
_WHAT_KIND = re.compile("どんな|どういう")
_BEFORE_CLASS = re.compile(r"どんな|どういう|どの|(?:何|なん)(?:の|(?:て|って)いう)?")
_AFTER_CLASS = re.compile(
    r"(?:さん|ちゃん|くん|さま|様|たち)?(?:の名前|の名|の?ほう|、?名前|のこと)?(?:は|って|を)?、?(?:あれ)?"
    r"(?:(?:何|なに|なん|どこ|誰|だれ)(?![をがにへのか]|で(?![しす]))|(?<=[はて])\?|(?<=は)$|(?<=名前)[がど忘思])"
)
_COUNTER = re.compile(r"(?:何|なん)([一-龥]|か月|[ァ-ヶー]+)")
_REPORTED = re.compile("(って|と)、?[一-龥]{0,3}(言|い[っわ]|書|答|頼|指摘)|お願い|頼[んま]")
_OF_AN_EVENT = re.compile("(何|なに)を?(し|や[っる])|どう(?!いう)|どんな(こと|風|ふう)")
_CLEFT = re.compile("[たるいうだ](の|やつ|人|もの)(は|って|、|誰|何|どこ)")
_GOES_ON = re.compile("次|その(あと|後)|それから|続き")
_RELATIONS = {
    "lives_in": "住[んみむま]|すみか|暮ら|寝起き",
    "origin": "出身|故郷|ふるさと|生まれ(は|た)",
    "related_to": "関係|間柄|どういう仲",
    "is": "仕事|職|何者|正体|身分|種族|何歳|年齢",
    "likes": "好物",
}
_SENTENCE = re.compile(r"[^。!?\s]+[。!?]*")
_CONFIRMING = re.compile("[?]|っけ|よ[ねな]|[たすだ][ねな]|やんな|でしょ")
_NO_NEWS = ("し", "する", "され", "って", "は")
_LEADS = 3
_ASIDE_WEIGHT = 0.5
_SOMEONE = re.compile("[そあ]の(子|人|方|男|女|ひと|二人|ふたり)|彼|[あそ]いつ|本人|二人|ふたり")
_OF_SOMEONE = re.compile(f"({_SOMEONE.pattern}|それ)の(?!こと)")
_POINTING = re.compile(r"そ[のれこいっ]|そしたら|彼|本人|あ(いつ|れ|そこ|の)|^(じゃあ|で、|なのに|ちなみに)")
_GRAMMAR = re.compile(
    "[そあ]の(あと|後|ひと|[子人方](?![一-龥]))|(今|いま)?いくつ|いつ[ご頃]|(?<=[てと])いう(?=[のん?]|$)"
)
"""Where Sudachi finds words that say nothing of the work."""


@dataclass(frozen=True, slots=True)
class Context:
    """The exchange before, which a short question leans on."""

    scene: str | None = None
    asked: str = ""
    said: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    query: Query
    wanted: Wanted | None
    """None for a remark, and for a question of yes or no."""
    case: str = ""
    """The particle that the answer would take: に in 誰に."""
    class_: Term | None = None
    """What the answer is one of: 武器 in どんな武器."""
    counter: str = ""
    relation: str | None = None
    """That of a fact which would answer it: `lives_in` for どこに住んでる."""
    points_back: bool = False
    """It has a pronoun, or goes on from the last exchange."""
    clause: range = range(0)
    """The letters of the sentence that asks. The message's other sentences are often small talk."""
    supposed: Term | None = None
    """The answer that a question of yes or no proposes, rightly or not: 狸 in 最初に来たのは狸だよね."""

    @property
    def points_at_someone(self) -> bool:
        return _SOMEONE.search(self.query.text) is not None

    @property
    def unsaid(self) -> Term | None:
        """The class, where the answer takes its place: 短剣 is said instead of 武器, but a brother's name beside 兄."""
        return self.class_ if self.wanted in ("thing", "place") else None

    @property
    def order(self) -> int:
        """-1 where it asks about the first time or the opening, 1 for the last or the ending, and 0 for neither."""
        return cues.has("ending", self.query.text) - cues.has("opening", self.query.text)

    @property
    def goes_on(self) -> bool:
        """It asks what came next."""
        return _GOES_ON.search(self.query.text) is not None

    @property
    def of_an_event(self) -> bool:
        """A whole clause answers it, rather than a noun."""
        return _OF_AN_EVENT.search(self.query.text) is not None

    def names_the_relation(self, term: Term) -> bool:
        asks = _RELATIONS.get(self.relation or "")
        return asks is not None and re.match(asks, self.query.text[term.word.start :]) is not None

    @property
    def wants_a_noun(self) -> bool:
        return self.wanted in (*OF_A_KIND, "thing") and not self.of_an_event

    @property
    def cleft(self) -> bool:
        """「川を渡ったのは誰」, where the answer is what the clause describes."""
        return _CLEFT.search(self.query.text) is not None

    @property
    def reported(self) -> bool:
        """It asks about what someone said or wrote."""
        return _REPORTED.search(self.query.text) is not None

    @property
    def predicate(self) -> Term | None:
        text = self.query.text
        verbs = [
            term
            for term in self.query.matter
            if term.word.kind in ("verb", "adjective") or text.startswith(("し", "する", "され", "でき"), term.word.end)
        ]
        return max(verbs, key=lambda term: (term.word.key != "言う", term.word.start), default=None)


@cache
def _patterns() -> dict[Wanted, dict[str, re.Pattern[str]]]:
    kinds = yaml.safe_load((cues.DATA / "questions.yaml").read_text(encoding="utf-8"))
    return {kind: {key: re.compile(text, re.VERBOSE) for key, text in row.items()} for kind, row in kinds.items()}


@cache
def _standard() -> list[tuple[re.Pattern[str], str]]:
    table = yaml.safe_load((cues.DATA / "colloquial.yaml").read_text(encoding="utf-8"))
    return [(re.compile(pattern), standard) for standard, pattern in table.items()]


def in_standard_words(text: str) -> str:
    for pattern, standard in _standard():
        text = pattern.sub(standard, text)
    return text


def read_question(index: Index, text: str) -> Question:
    text = in_standard_words(respelt(index, cues.fold(text)))
    if index.work.entities and not index.names.resolve("主人公"):
        text = text.replace("主人公", index.work.entities[0].name)
    query = read_query(index.names, text)
    wanted = wanted_by(query) or ("thing" if surely_asks(text) else None)
    # Talk beside the sentence that asks may hide it.
    own = (each for each in _SENTENCE.findall(text) if wanted and _patterns()[wanted]["asks"].search(each))
    wanted = wanted if wanted and any(map(may_ask, (text, *own))) else None
    clause = _asking_clause(text, wanted)
    terms = tuple(
        term if term.word.start in clause else replace(term, weight=term.weight * _ASIDE_WEIGHT) for term in query.terms
    )
    grammar = {at for found in _GRAMMAR.finditer(text) for at in range(*found.span())}
    query = replace(query, terms=tuple(term for term in terms if term.name or term.word.start not in grammar))
    terms = without_asking(query.terms)
    if wanted == "identity":
        terms = tuple(term for term in terms if not _WHAT_KIND.search(text[: term.word.start][-4:]) or term.name)
    case, counter = _CASE.search(text), _COUNTER.search(text)
    starts = {found.end() for found in _BEFORE_CLASS.finditer(text)}
    nouns = [term for term in query.terms if term.word.noun and not term.word.part and term.word.key != "名前"]
    # The name of 王様 or of あの人 is that of a person.
    nouns = [term for term in nouns if wanted == "name" or not (term.name or term.word.key == "人")]
    classes = [t for t in nouns if t.word.start in starts] or [t for t in nouns if _AFTER_CLASS.match(text, t.word.end)]
    return Question(
        replace(query, terms=terms),
        wanted,
        case[1] if case else "",
        classes[0] if classes and wanted in ("thing", "name", "person", "place") else None,
        counter[1] if counter else "",
        next((relation for relation, asks in _RELATIONS.items() if re.search(asks, text)), None),
        _POINTING.search(text) is not None,
        clause,
        None if wanted else _supposed(text, terms, clause),
    )


def _asking_clause(text: str, wanted: Wanted | None) -> range:
    """One that only says なんだっけ needs the rest."""
    asks = _patterns()[wanted]["asks"] if wanted else _CONFIRMING
    found = [each for each in _SENTENCE.finditer(text) if asks.search(each[0]) and len(words(each[0])) > 1]
    return range(*found[-1].span()) if found else range(len(text))


def _supposed(text: str, terms: tuple[Term, ...], clause: range) -> Term | None:
    """The last noun, which is where Japanese puts what is news."""
    if len(terms) < 2 or not _CONFIRMING.search(text, clause.start, clause.stop):
        return None
    nouns = [term for term in terms if term.word.noun and not term.word.part and term.word.start in clause]
    counters = {term.word.end for term in nouns if term.word.kind == "number"}
    nouns = [t for t in nouns if t.word.start not in counters and not text.startswith(_NO_NEWS, t.word.end)]
    return max(nouns, key=lambda term: term.word.start, default=None)


def without_asking(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.name or term.word.key not in word_set("asking"))


def wanted_by(query: Query) -> Wanted | None:
    """「太郎って誰？」 asks who he is, and 「太郎の先生って誰？」 for someone else."""
    wanted = next((kind for kind, row in _patterns().items() if row["asks"].search(query.text)), None)
    who = _patterns()["person"]["asks"].search(query.text)
    classes = {found.end() for found in _WHAT_KIND.finditer(query.text)}
    wholes = [term for term in without_asking(query.terms) if not term.word.part and term.word.start not in classes]
    owns = len(wholes) == 1 and re.match("の(?!こと)", query.text[wholes[0].word.end :])
    owns = owns or _OF_SOMEONE.search(query.text)
    if wanted == "identity" and (
        len(wholes) != 1 or owns or (who and not wholes[0].name and not wholes[0].word.proper)
    ):
        return "person" if who else "thing"
    counts = any(a.surface == "何" and "助数詞" in b.pos[2] for a, b in pairwise(morphemes(query.text, "A")))
    counts = counts and not re.search("何(.も|[部編]|話し)", query.text)
    return "number" if wanted == "thing" and counts else wanted


def shown(wanted: Wanted, text: str) -> list[re.Match[str]]:
    """The stretches of `text` that are answers of that kind."""
    return list(_patterns()[wanted]["shows"].finditer(text))


def examples_of(wanted: Wanted) -> list[str]:
    """Nouns that are typical answers of that kind."""
    return row["like"].pattern.split() if "like" in (row := _patterns()[wanted]) else []


def respelt(index: Index, text: str) -> str:
    """With the work's own spelling for a name that is mistyped, cut short, or written as it sounds."""
    sounds = _sounds(index.work)
    if index.names.resolve(text):
        return text
    known = {at for mention in index.names.find(text) for at in range(mention.start, mention.end)}

    def by_sound(run: re.Match[str]) -> str:
        sound = run[0].translate(_TO_KATAKANA)
        if run.start() in known or _is_the_works(index, run[0]):
            return run[0]
        if sound == run[0]:
            common = len(parts := morphemes(sound)) == 1 and not parts[0].unknown and parts[0].pos[1] != "固有名詞"
            begun = {name for key, name in sounds.items() if len(sound) > 2 and key.startswith(sound)}
            # A lead's name may be cut to two letters, even where those are a word.
            if leads := [each.name for each in index.work.entities[:_LEADS] if each.name.startswith(sound)]:
                return leads[0]
            near = {sounds[key] for key in get_close_matches(sound, sounds, 1, 0.74)}
            names = {sounds[sound]} if sound in sounds else set() if common else begun or near
            return names.pop() if len(names) == 1 else run[0]
        key = max((key for key in sounds if len(key) > 2 and sound.startswith(key)), key=len, default="")
        rest = run[0][len(key) :]
        return sounds[key] + rest if key and re.match("$|[はがのをにとも]|って", rest) else run[0]

    def by_beginning(pet: re.Match[str]) -> str:
        everyday = len(morphemes(pet[0])) == 1 or text[pet.start() - 1 : pet.start()] == "お"
        if pet.start() in known or everyday:
            return pet[0]
        people = (entity for entity in index.work.entities if entity.kind in ("person", "animal"))
        return next((e.name for e in people if any(n.startswith(pet[1]) for n in (e.name, *e.aliases))), pet[0])

    fixed = _PET_NAME.sub(by_beginning, text)
    return fixed if fixed != text else _KANA_RUN.sub(by_sound, text)


def _is_the_works(index: Index, word: str) -> bool:
    return len(parts := morphemes(word)) == 1 and parts[0].normal in index.vocabulary.numbers


def _sounds(work: Work) -> dict[str, str]:
    return _sounds_of(tuple((entity.name, entity.reading, entity.aliases) for entity in work.entities))


@lru_cache(maxsize=16)
def _sounds_of(entities: tuple[tuple[str, str | None, tuple[str, ...]], ...]) -> dict[str, str]:
    """Names by their katakana, the most central entity's winning."""
    spellings = ((each, name) for name, reading, aliases in reversed(entities) for each in (*aliases, reading, name))
    sounds = {(each or "").translate(_TO_KATAKANA): name for each, name in spellings}
    return {sound: name for sound, name in sounds.items() if re.fullmatch("[ァ-ヶー]+", sound)}
