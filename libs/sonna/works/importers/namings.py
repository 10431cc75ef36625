"""The characters whom a story names without making them its subjects: it introduces them, or others speak of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sonna.japanese.morphemes import homographs, morphemes
from sonna.japanese.names import Names
from sonna.works.importers.passages import sentences
from sonna.works.importers.phrases import Chunk, chunks
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.senses import sense_of
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import EntityKind, Fact, Work

_CLAUSE = re.compile(r"[^。！？!?「」『』\n（）]+[。！？!?」]?")
_KATAKANA = re.compile("[ァ-ヶ][ァ-ヶー・]+")
_CRY = re.compile(r"(.)ー?\1ー?\1|ッ$")
_CALLED = re.compile("(?:と|って)(?:いう|云う|言う|申す|呼ぶ|名乗る)")
_NAME_IS = re.compile("名前?[はを]、?$")
_NICKNAME = re.compile(f"{_CALLED.pattern}(?:渾名|綽名|あだ名|名前|名の)")
_SAME = re.compile(f"{_CALLED.pattern}のは、?$")
_POLITE = re.compile("(?<=.)(さん|さま|様|君|くん|ちゃん|先生|先輩)$")
_BEFORE_A_CALL = re.compile(
    "^(?:[…―　 ]*|(?:おい|ねえ|ねぇ|なあ|やあ|こら|おお|ああ)、?)$|(?:[ぁ-ん]、|[よぞわなねかれてだ])$"
)
_RELATIVE = LISTS["kin"] | LISTS["ties"] | LISTS["ages"]
_NOBODY = LISTS["vague"] | LISTS["first_persons"] | LISTS["ages"] | LISTS["honorifics"]
_PEOPLE = LISTS["people"] | LISTS["kin"] | LISTS["callings"]


@dataclass(slots=True)
class Named:
    """All that a story shows of one noun phrase."""

    chunk: Chunk
    source: str
    mentions: int = 0
    """Without those in a simile, or as a verb."""
    acts: int = 0
    """How often it is a subject, in speech too, or people do with it what they do with a person."""
    calls: int = 0
    """How often someone is addressed by it."""
    is_introduced: bool = False
    is_personal: bool = False
    """Whether it is once treated as only a person is: met, loved, given an honorific."""
    roles: Counter[str] = field(default_factory=Counter)
    """What it is said to be: 盗賊, of 「太郎という盗賊」 and 「盗賊の太郎」."""
    same_as: str | None = None


def is_a_role(phrase: str) -> bool:
    words = morphemes(phrase)
    last = words[-1]
    if {last.normal, last.surface, phrase} & (_PEOPLE | LISTS["ages"]):
        return True
    if last.pos[1] == "固有名詞" or last.normal in LISTS["vague"]:
        return False
    return bool(_POLITE.search(phrase) and words[0].pos[0] == "接頭辞") or sense_of(last.normal) == "person"


def _is_spelt_as_a_name(chunk: Chunk) -> bool:
    """Whether it can hardly be anything else."""
    if chunk.words[-1].pos[2] in ("地名", "サ変可能") or len(chunk.text) < 2:
        return False
    if any(pos[1] == "普通名詞" for pos in homographs(chunk.text)) or _CRY.search(chunk.text):
        return False
    bare = chunk.words[: len(chunk.words) - bool(_POLITE.search(chunk.text) and chunk.words[1:])]
    return bool(_KATAKANA.fullmatch(chunk.text)) or (bare[-1].pos[2] == "人名" and len(bare) < 3)


def _role_after(parts: Sequence[Chunk]) -> Chunk | None:
    """The role that 「という」 leads to, over a few words that describe it: 「という、名高い盗賊」."""
    for part, after in zip(parts[:6], [*parts[1:7], None], strict=False):
        if part.is_noun and is_a_role(part.text):
            return part
        if part.is_noun and not (after and after.text == "の"):
            return None
        if part.words[0].pos[0] == "動詞" or (part.words[0].pos[0] == "助詞" and part.text != "の"):
            return None
    return None


def _role_of(parts: Sequence[Chunk], at: int) -> str | None:
    if _CALLED.match("".join(part.text for part in parts[at + 1 : at + 3])):
        role = _role_after(parts[at + 3 :])
        return role.text if role else None
    is_joined = at > 1 and parts[at - 1].text == "の" and parts[at - 2].is_noun
    return parts[at - 2].text if is_joined and is_a_role(parts[at - 2].text) else None


def _read(parts: Sequence[Chunk], at: int, named: Named, *, is_spoken: bool) -> None:
    before = "".join(part.text for part in parts[max(at - 4, 0) : at])
    after = "".join(part.text for part in parts[at + 1 : at + 7])
    if PATTERNS["simile"].match(after) or after.startswith(("して", "した", "する", "させ")):
        return
    named.mentions += 1
    named.acts += bool(re.match("(?:たち|達|ども|ら)?[はが]", after) or PATTERNS["company_of"].match(after))
    named.is_personal |= bool(PATTERNS["company_of"].match(after))
    named.calls += bool(is_spoken and _BEFORE_A_CALL.search(before) and re.match("[、。！？!?…―」]|$", after))
    if role := _role_of(parts, at):
        named.is_introduced |= bool(_CALLED.match(after))
        named.roles[role] += 1
    named.is_introduced |= bool(_NICKNAME.match(after) or (_NAME_IS.search(before) and re.match("[、。とでだ]", after)))
    if at > 4 and _SAME.search(before) and re.match("の(?:事|こと)[でだ]", after):
        named.same_as = next((part.text for part in reversed(parts[:at]) if part.is_noun), None)


def _clauses(passage: str, told: str) -> Iterator[tuple[str, bool]]:
    """Each sentence or piece of one, and whether it is spoken."""
    return ((clause, clause.rstrip("」") not in told) for clause in _CLAUSE.findall(passage))


def read_namings(found: Sequence[Stretch], known: Names) -> dict[str, Named]:
    """By the phrase, or by its canonical name where it is a known one."""
    namings: dict[str, Named] = {}
    for stretch in found:
        for passage, told in zip(stretch.passages, stretch.told, strict=True):
            for clause, is_spoken in _clauses(passage, told):
                parts = chunks(clause, known)
                for at, chunk in enumerate(parts):
                    if chunk.is_noun and len(chunk.text) <= 12:
                        name = known.resolve(chunk.text) or chunk.text
                        if (bare := _POLITE.sub("", name)) != name and bare in namings:
                            namings[bare].is_personal = True
                        _read(parts, at, namings.setdefault(name, Named(chunk, stretch.source)), is_spoken=is_spoken)
    # 母, 母親 and お母さん are counted together.
    for kin in LISTS["kin"]:
        if forms := [namings[form] for form in (kin, f"{kin}親", f"お{kin}さん") if form in namings]:
            forms[0].mentions, forms[0].acts = sum(one.mentions for one in forms), sum(one.acts for one in forms)
    return namings


def _is_called(named: Named, *, is_name: bool) -> bool:
    """Things are shouted too, but do not act."""
    text = named.chunk.text
    fits = is_name or (named.acts > 0 and (bool(_KATAKANA.fullmatch(text)) or is_a_role(text)))
    return fits and named.calls >= max(2, named.mentions / 4)


def _is_a_calling(chunk: Chunk) -> bool:
    last = chunk.words[-1]
    if _POLITE.search(chunk.text) and len(chunk.text) > 2 and not homographs(chunk.text):
        return True
    listed = {last.normal, chunk.text} & _PEOPLE
    return bool(listed or (PATTERNS["person_ending"].search(chunk.text) and sense_of(last.normal) == "person"))


def kind_of(named: Named, title: str, scale: int) -> EntityKind | None:
    """Whether it is a character. `scale` is how many mentions a name needs in a text of this length."""
    chunk, text, last = named.chunk, named.chunk.text, named.chunk.words[-1]
    nobody = {text, text if chunk.words[1:] else last.normal} & _NOBODY or PATTERNS["not_a_name"].search(text)
    if nobody or (chunk.name and chunk.words[1:]):
        return None
    often = named.mentions >= 3 * scale or (text in title and named.mentions > 1)
    if last.normal in LISTS["animals"] or (text in title and sense_of(last.normal) == "animal"):
        return "animal" if often and (named.acts >= 2 * scale or text in title) else None
    is_foreign, is_name = bool(_KATAKANA.fullmatch(text)), _is_spelt_as_a_name(chunk)
    may_be_a_name = is_name or is_foreign or not homographs(text) or not named.roles
    signs = (
        named.is_introduced and may_be_a_name and named.mentions >= scale,
        _is_called(named, is_name=is_name),
        is_name and named.mentions > scale and (named.acts >= scale or named.calls),
        is_foreign and often and named.is_personal,
        often and (named.acts or named.calls) and _is_a_calling(chunk),
    )
    return "person" if any(signs) else None


def sole_bearers(namings: dict[str, Named], characters: Sequence[str]) -> dict[str, str]:
    """Each role that one character alone has, with that character. A tie, such as 妹, depends on who speaks."""
    bearers = defaultdict(set)
    for name in characters:
        for role in namings[name].roles if name in namings and not is_a_role(name) else ():
            bearers[role].add(name)
    return {role: min(names) for role, names in bearers.items() if len(names) == 1 and role not in _RELATIVE}


def introductions(told: str, work: Work) -> Iterator[Fact]:
    """Who a character is, where the narrator says 「太郎という漁師」 or 「漁師の太郎」."""
    for sentence in sentences(told):
        if PATTERNS["unreal"].search(sentence):
            continue
        beside = (
            m for m in work.names.find(sentence) if sentence.startswith("と", m.end) or sentence[: m.start][-1:] == "の"
        )
        parts = chunks(sentence, work.names) if any(beside) else []
        for at, part in enumerate(parts):
            name = work.names.resolve(part.text) if part.is_noun and not is_a_role(part.text) else None
            role = _role_of(parts, at) if name and work.entity_by_name[name].kind == "person" else None
            # 「漁師の太郎」 is a role, and 「先生の太郎」 may be an owner.
            if name and role and role not in _RELATIVE and work.names.resolve(role) in (None, name):
                yield Fact(subject=name, relation="is", object=role, text=f"{name}は{role}だ。", quote=sentence)
