"""Tokens as phrases (文節), each with its particle or its ending."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sonna.claims.lexicon import among
from sonna.claims.syntax.endings import Ending, read_ending
from sonna.claims.syntax.tokens import Token

Kind = Literal["noun", "verb", "adjective", "adverb", "pointer"]
TOPIC = "は"

_AFTER_TE = frozenset(
    ("居る", "有る", "おる", "置く", "仕舞う", "行く", "来る", "呉れる", "上げる", "遣る", "貰う", "見る", "欲しい")
) | {"下さる", "堪る", "たまる", "仕方", "無い", "御覧"}
_CASES = (
    *(
        ("には", "には"),
        ("にも", "には"),
        ("として", "として"),
        ("にとって", "にとって"),
        ("に対して", "に"),
        ("について", "を"),
        ("から", "から"),
        ("まで", "に"),
        ("より", "より"),
    ),
    *(("を", "を"), ("が", "が"), ("に", "に"), ("へ", "に"), ("で", "で"), ("とか", "や"), ("と", "と"), ("や", "や")),
)
_COMPOUND_CASE = re.compile(
    r"(?:として|にとって|によって|に対して|について(?=[、はも]|[^いきくた]))(?!い[るたてなま]|[るた])"
)
_FOCUS = re.compile(r"だけ|しか|ばかり|ばっかり|なんか|なんて|など|くらい|ぐらい|ほど|ずつ|こそ|さえ|すら")


@dataclass(slots=True, eq=False)
class Phrase:
    kind: Kind
    content: list[Token]
    tail: list[Token] = field(default_factory=list)
    role: str = ""
    """An argument's particle. Every way of marking a topic is `TOPIC`."""
    ending: Ending | None = None
    """Set exactly on a predicate."""
    head: "Phrase | None" = None

    @property
    def particles(self) -> str:
        return "".join(token.surface for token in self.tail if token.pos[0] not in ("補助記号", "空白"))

    @property
    def paused(self) -> bool:
        return bool(self.tail) and self.tail[-1].surface in ("、", "，", ",", " ", "　", "…")

    @property
    def start(self) -> int:
        return self.content[0].start

    @property
    def end(self) -> int:
        return next(t.end for t in reversed(self.content + self.tail) if t.pos[0] not in ("補助記号", "空白"))

    @property
    def link(self) -> str | None:
        return self.ending.link if self.ending else None


def _kind(token: Token, following: Token | None) -> Kind:
    match token.pos[0]:
        case "動詞":
            used_as_noun = following and token.form == "連用形" and following.surface in ("が", "を", "の", "は")
            return "noun" if used_as_noun else "verb"
        case "形容詞":
            return "adjective"
        case "連体詞":
            return "pointer"
        case "副詞" | "接続詞" | "感動詞":
            return "adverb"
    return "noun"


def _extends_tail(phrase: Phrase, token: Token, ahead: Sequence[Token]) -> bool:
    """Whether a word that could stand alone is here a part of the predicate's ending."""
    said, normal = phrase.particles, token.normal
    if phrase.paused or token.name:
        return False
    if normal in ("無い", "有る", "堪る", "たまる", "仕方") and re.search(r"(?:じゃ|では?|でも|でしか)$", said):
        return phrase.kind != "noun" or normal != "有る" or phrase.tail[0].pos[0] == "助動詞" or ahead[:1] == []
    coming = "".join(t.surface for t in ahead[:3])
    if phrase.kind == "noun" and not any(t.pos[0] == "助動詞" for t in phrase.tail):
        return (normal == "筈" and said == "の") or bool(_COMPOUND_CASE.match(said + token.surface + coming))
    if (
        normal in _AFTER_TE
        and token.surface[0] != "置"
        and re.search(r"[てで](?:は|も|なんか|など)?$", said)
        and phrase.kind != "noun"
    ):
        return phrase.kind == "verb" or normal in ("堪る", "たまる", "仕方")
    if normal == "無い" and phrase.kind == "adjective" and said in ("", "は", "も"):
        return True
    if normal in ("無い", "有る", "出来る") and re.search(
        r"(?:わけ|訳|はず|こと|事|仕方|違い)(?:が|は|も|なんて|なんか)?$", said
    ):
        return True
    if normal == "事":
        return bool(re.match(r"(?:が|は|も|なんて)?(?:でき|出来|あ[るっり]|な[いかく]|無)", coming))
    if normal == "無い" and said.endswith(("なくも", "なくは", "ないでも")):
        return True
    if normal == "侭":
        return phrase.kind == "verb" and said.endswith(("た", "だ", "ない"))
    if normal in ("筈", "訳", "積もり") or (normal == "物" and token.surface == "もん"):
        return True
    if normal == "為る":
        listed_or_tried = re.search(r"(?:たり|だり|うと)$", phrase.content[-1].surface + said)
        return bool(listed_or_tried) or (said in ("は", "も") and phrase.kind == "verb")
    return bool(
        (normal == "知れる" and said.endswith("かも"))
        or (normal == "違い" and said.endswith("に"))
        or (normal in ("行く", "成る", "駄目") and re.search(r"(?:なきゃ|なければ|ないと|ては|ちゃ|ねば)$", said))
        or (normal == "成る" and said.endswith(("なく", "ように")))
        or (normal == "良い" and said.endswith(("ば", "と", "ても", "たら")))
    )


def _extends_content(phrase: Phrase, token: Token, kind: Kind) -> bool:
    last = phrase.content[-1]
    if phrase.tail:
        return False
    if token.pos[0] == "接尾辞" or last.pos[0] == "接頭辞":
        return True
    if kind == "verb" and token.normal in ("為る", "出来る"):
        return (phrase.kind == "noun" and not last.name and not last.count) or (
            last.pos[0] == "副詞" and among("verbal", last.word)
        )
    if phrase.kind == "verb":
        return kind == "verb" and last.form == "連用形"
    if phrase.kind != "noun" or kind != "noun" or token.pos[0] == "代名詞" or last.pos[0] == "代名詞":
        return False
    stands_apart = among("times", last.word) or among("fillers", last.word) or among("quantities", last.word)
    if stands_apart or among("fillers", token.word) or among("quantities", token.word):
        return False
    counts_an_act = last.count and len(phrase.content) == 1 and token.pos[2].startswith("サ変")
    return not (counts_an_act or (last.name and token.name))


def chunk(tokens: Sequence[Token]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for at, token in enumerate(tokens):
        last = phrases[-1] if phrases else None
        kind = _kind(token, tokens[at + 1] if at + 1 < len(tokens) else None)
        if token.is_function:
            if last:
                last.tail.append(token)
        elif last and _extends_tail(last, token, list(tokens[at + 1 : at + 4])):
            last.tail.append(token)
        elif last and _extends_content(last, token, kind):
            last.content.append(token)
            last.kind = kind
        else:
            phrases.append(Phrase(kind, [token]))
    # The dictionary cuts the conjunction それと into a pronoun and a particle.
    if phrases and phrases[0].paused and phrases[0].content[0].surface + phrases[0].particles == "それと":
        del phrases[0]
    for at, phrase in enumerate(phrases):
        _classify(phrase, phrases[at + 1] if at + 1 < len(phrases) else None, phrases[at - 1] if at else None)
    return phrases


def _classify(phrase: Phrase, following: Phrase | None, previous: Phrase | None) -> None:
    head, said = phrase.content[-1], phrase.particles
    if phrase.kind in ("adverb", "pointer"):
        return
    adjectival = phrase.kind == "adjective" or head.pos[0] == "形状詞" or head.pos[2] == "形状詞可能"
    adverbial = said == "" and head.form == "連用形" if phrase.kind == "adjective" else said == "に"
    if following and phrase.kind != "verb" and said == "そうに":
        adjectival = adverbial = True
    has_subject = previous is not None and previous.role == "が" and phrase.paused
    if following and adjectival and adverbial and not has_subject and following.content[0].normal != "成る":
        phrase.kind = "adverb"
    elif phrase.kind != "noun" or _is_copular(phrase, following, previous):
        phrase.ending = read_ending(head, phrase.tail, following.content[0] if following else None)
    else:
        phrase.role = _role(said)
        verb = following.content[0].word if following else ""
        quoted = among("addressing", verb) and (head.kind is None or len(phrase.content) > 1)
        if said == "って" and (verb in ("言う", "名前", "呼ぶ") or quoted):
            phrase.role = "と"


def _is_copular(phrase: Phrase, following: Phrase | None, previous: Phrase | None) -> bool:
    said = phrase.particles
    if following is None:
        afterthought = previous is not None and previous.link == "final"
        marked = bool(phrase.tail) and phrase.tail[0].pos[1] in ("格助詞", "係助詞") and said not in ("のはず",)
        return (not afterthought and not marked) or _has_copula(phrase)
    if said == "で":
        head = phrase.content[-1]
        # パン屋で is a shop, unless a pause follows.
        trade = among("jobs", head.word) and (phrase.paused or not head.word.endswith("屋"))
        described = head.pos[0] == "形状詞" or head.pos[2] == "形状詞可能" or trade
        where = head.name or any(
            among(group, head.word) for group in ("positions", "areas", "dwellings", "occasions", "times")
        )
        return described or (phrase.paused and phrase.tail[0].pos[0] == "助動詞" and not where)
    if said == "だって" and following.kind == "verb":
        return among("reporting", following.content[0].word)
    if said in ("だって", "なら", "に", "には", "でも", "では"):
        return False
    return _has_copula(phrase)


def _has_copula(phrase: Phrase) -> bool:
    return any(token.pos[0] == "助動詞" or token.normal == "無い" for token in phrase.tail)


def _role(said: str) -> str:
    bare = re.sub(r"(?:ね|さ|ですね)$", "", _FOCUS.sub("", said))
    if bare.endswith(("の", "という", "っていう")):
        return "の"
    for particle, role in _CASES:
        if bare.startswith(particle):
            return role
    return TOPIC if bare or re.search("なんて|なんか|など|しか|こそ|さえ", said) else ""
