"""What the words after a predicate say: its polarity, whether it is asserted at all, and how it links to the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sonna.claims.lexicon import among
from sonna.claims.syntax.tokens import Token

Link = Literal["final", "and", "but", "because", "when", "if", "relative", "nominal", "quote"]

# These match a predicate's tail as normal forms, each followed by a space.
_UNASSERTED = re.compile(
    r"(?<![^ ])(?:たい|たがる|欲しい|下さる|べし|積もり|まい|か も|易い|難い|辛い|け|かしら|事 に 為る|た 良い|みる て"
    r"|[のん] だ (?:は )?無い|(?:訳|事) [だで] (?:は |も )?(?:無い|有る)|無い (?:です )?か|ない と (?:行く|成る|駄目)"
    r"|て は (?:行く|成る|駄目)|て も 良い|ば 良い|と 良い|違い|駄目|(?:だけ|ほど|程) [だで] (?:は |も )?無い) "
)
_EMPHATIC = re.compile(r"(?<![^ ])(?:堪る|たまる|仕方|しょう|仕様) (?:が )?(?:ない|無い|ます ず) |しか ")
_NEGATIVES = frozenset({"ない", "無い", "ず", "ねえ", "へん"})
_FINAL_PARTICLES = re.compile(r"(?:よ|ね|ねえ|な|なあ|さ|わ|ぞ|ぜ|じゃん|もん|でしょ|でしょう)$")
_PROHIBITION = re.compile(r"[うくぐすつぬぶむる]な(?:と|って)$")
_REQUEST = re.compile(r"(?:[てで](?:ほしい|欲しい)?(?:と|って)|ように?)$")
_ATTEMPT = re.compile(r"[おこごそとのぼもよろ]うとし(?:た|て|まし)")
_NOMINAL = re.compile(r"(?:の|ん)(は|が|を|も|って|には)(?:ね|さ)?$")
_LINKS: tuple[tuple[re.Pattern[str], Link], ...] = (
    (re.compile(r"(?:なら|ならば|れば|[えけげせてねべめ]ば)$"), "if"),
    (re.compile(r"(?:[てで]も|[たっ]って)$"), "when"),
    (re.compile(r"[ただ]ら$"), "when"),
    (re.compile(r"[てで]から$"), "and"),
    (re.compile(r"(?:から|ので|んで)(?:ね|さ|こそ)?$"), "because"),
    (re.compile(r"(?:けど|けれど|けども|けれども|のに|が|し)(?:ね|さ)?$"), "but"),
    (re.compile(r"(?:ながら|つつ|たり|だり|ずに|まま[でに]?)も?$"), "and"),
)


@dataclass(frozen=True, slots=True)
class Ending:
    link: Link = "final"
    particle: str = ""
    """The particle after a nominalised clause."""
    negated: bool = False
    asserted: bool = True
    past: bool = False
    ongoing: bool = False
    potential: bool = False
    passive: bool = False
    either: bool = False
    """られる, which is a passive or a potential."""
    causative: bool = False
    besides: bool = False
    """漁師でもある."""
    ever: bool = False
    """見たことがある: at some time, and when denied at none."""
    explained: bool = False
    """It ends in の or んだ, which tells how things are rather than what the speaker will do."""
    bound: bool = False
    """ながら and てから, which also claim how it is timed against the next clause."""
    attempted: bool = False
    """渡ろうとした, which claims the attempt and not the deed."""
    demands: bool = False
    """A quoted order or request. A prohibition is one that is negated."""
    echo: bool = False
    """It ends in a bare ね, as when a listener repeats what they were told."""


def read_ending(head: Token, tail: Sequence[Token], following: Token | None) -> Ending:
    """`following` is the next phrase's first token, or None at the end of the sentence."""
    words = [token for token in tail if token.pos[0] not in ("補助記号", "空白")]
    said = "".join(token.surface for token in words)
    normals = [token.normal for token in words]
    signature = "".join(f"{normal} " for normal in normals)
    paused = any(token.pos[0] in ("補助記号", "空白") and token.surface not in "「『" for token in tail)
    link, particle = _link(head, words, said, following, paused)
    negatives = sum(normal in _NEGATIVES for normal in normals) - len(_EMPHATIC.findall(signature))
    asked = link == "final" and (any(token.surface in "？?" for token in tail) or _asks(head, words, said))
    verb_quoted = link == "quote" and head.pos[0] == "動詞"
    forbids = verb_quoted and bool(_PROHIBITION.search(head.surface + said))
    ordered = any(token.form == "命令形" for token in (head, *words)) or bool(_REQUEST.search(said))
    attempted = bool(_ATTEMPT.search(head.surface + said))
    unreal = not attempted and _unreal(head, words)
    return Ending(
        link=link,
        particle=particle,
        negated=(negatives + forbids) % 2 == 1,
        demands=forbids or (verb_quoted and ordered),
        asserted=not (asked or link == "if" or _UNASSERTED.search(signature) or unreal),
        attempted=attempted,
        past="た" in normals and "侭" not in normals,
        ongoing=bool({"てる", "居る", "有る"} & set(normals)),
        potential=head.is_potential or "出来る" in normals,
        passive=bool({"れる", "られる"} & set(normals)) or "て 貰う " in signature,
        either="られる" in normals,
        causative=bool({"せる", "させる"} & set(normals)),
        besides=said.startswith("でもあ"),
        ever="た 事 " in signature,
        explained="の" in normals,
        bound=bool(re.search(r"(?:ながら|つつ|[てで]から|まま)", said)),
        echo=bool(re.search(r"(?<![よらん])ねえ?$", said)),
    )


def _asks(head: Token, words: Sequence[Token], said: str) -> bool:
    """A question without its mark, a guess, or a request."""
    if re.search(r"(?:か|かな|かなあ|かね|かい|っけ|だろう|でしょう|だろ)(?:ね|な|よ|なあ)?$", said):
        return True
    return (
        head.pos[0] == "動詞"
        and bool(words)
        and bool(re.fullmatch(r"(?:ない|て?いて|[てで]み)?[てで](?:ね|よ|ごらん)?", said))
    )


def _unreal(head: Token, words: Sequence[Token]) -> bool:
    """An order, an intention, an obligation, or how something looks."""
    for token in (head, *words):
        if token.form == "命令形" or (token.form == "意志推量形" and token.normal != "です"):
            return True
        if token.form == "仮定形" and token.normal == "ない":
            return True
        if token.normal == "そう" and token.pos[0] == "形状詞":
            return True
    return False


def _link(head: Token, words: Sequence[Token], said: str, following: Token | None, paused: bool) -> tuple[Link, str]:
    last = words[-1] if words else head
    if following is None:
        return ("if" if (last.form == "仮定形" or last.normal == "ば") and not said.endswith("ってば") else "final"), ""
    if (nominal := _NOMINAL.search(said)) and any(token.pos[1] == "準体助詞" for token in words):
        return "nominal", nominal[1]
    if head.pos[0] == "動詞" and re.search(r"まで[はに]?$", said) and not said.endswith("ままで"):
        return "nominal", "まで"
    if last.normal == "の" and not paused and among("attitudes", following.word):
        return "nominal", "が"
    if re.search(r"[てで]って$", said):
        return "quote", ""
    if re.search(r"(?:って|と|とか|とは|とだけ|か|よう|ように|なんて)$", said) and last.pos[1] != "接続助詞":
        return ("final" if paused and said.endswith("だって") else "quote"), ""
    for pattern, link in _LINKS:
        if pattern.search(head.surface[-1] + said if last.normal == "ば" else said):
            return link, ""
    if last.normal == "と":
        return "when", ""
    if last.pos[1] == "終助詞" or (_FINAL_PARTICLES.search(said) and last.form != "連体形"):
        return "final", ""
    if last.form in ("連体形", "終止形") or last.normal == "の":
        return ("final" if paused and (last.form == "終止形" or last.normal == "の") else "relative"), ""
    return "and", ""
