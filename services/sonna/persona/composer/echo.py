"""The viewer's own verdict, such as 切ない or 勝手すぎる, in a form that can be said back."""

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.persona.composer import stock
from sonna.persona.composer.nouns import is_sayable
from sonna.search.cues import fold

_AFTER = ("助詞", "助動詞", "補助記号", "記号", "空白")


def verdict_of(text: str) -> str:
    """In the plain present. Empty unless the message ends on one, and neither denies it nor asks it of something."""
    words = morphemes(text := fold(text))
    for at in reversed(range(len(words))):
        word = words[at]
        if (said := _verdict_at(words, at)) is not None:
            rest = text[word.end :]
            denied = stock.sign("negation").search(rest) and not stock.sign("seeks_assent").search(rest)
            return said if is_sayable(said) and not denied and not stock.sign("not_echoed").search(said) else ""
        if (
            word.pos[0] not in _AFTER
            and word.unknown is False
            and not stock.sign("after_verdict").fullmatch(word.normal)
        ):
            break
    return ""


def _verdict_at(words: list[Morpheme], at: int) -> str | None:
    word, before = words[at], words[at - 1] if at else None
    if word.normal in ("過ぎる", "過ぎ") and before and before.pos[0] in ("形容詞", "形状詞", "名詞"):
        whole = _plain(before) if before.pos[0] == "形容詞" else _compound(words, at - 1)
        return whole if before.pos[0] == "形容詞" else f"{whole}すぎる"
    if word.pos[0] == "形容詞" and word.normal != "無い":
        return _plain(word) if word.pos[1] == "一般" or not before or before.pos[1] != "接続助詞" else ""
    if (word.pos[0] == "形状詞" and word.pos[1] == "一般") or (
        word.pos[2] == "形状詞可能" and word.surface == word.normal
    ):
        return f"{_compound(words, at)}だ"
    if (
        word.normal in ("ない", "無い")
        and before
        and before.pos[0] == "動詞"
        and stock.sign("cannot_help").search(before.lemma)
    ):
        return f"{before.surface}ない"
    return None


def _plain(adjective: Morpheme) -> str:
    return "いい" if adjective.normal == "良い" else adjective.lemma


def _compound(words: list[Morpheme], at: int) -> str:
    """無計画 and 自分勝手 are two words each."""
    before = words[at - 1] if at else None
    joins = before is not None and (before.pos[0] == "接頭辞" or before.normal == "自分")
    return (before.surface if before and joins else "") + words[at].surface
