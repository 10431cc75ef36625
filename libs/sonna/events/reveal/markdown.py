"""The reveal as Markdown, in Japanese. What viewers, models and sources wrote stays text."""

import re

from sonna.claims.model import Truth
from sonna.events.reveal.reveal import Reveal, RevealedClaim, RevealedLine, cite

MARKS: dict[Truth, str] = {"true": "本当", "lie": "嘘", "unconfirmed": "未確認"}

_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~&!$]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
"""What a terminal would obey, and what turns the direction of the text around it."""


def _text(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", _CONTROL.sub("", " ".join(text.split())))


def as_markdown(reveal: Reveal) -> str:
    parts = [f"# 答え合わせ{f'『{_text(reveal.title)}』' if reveal.title else ''}"]
    if reveal.score.guessed:
        parts.append(f"{reveal.score.guessed}問中、{reveal.score.right}問正解でした。")
    numbers = {claim.id: claim.number for claim in reveal.claims}
    unshown = {message.id: message for message in reveal.messages}
    parts.append("## 会話")
    for line in reveal.lines:
        for message in filter(None, (unshown.pop(id, None) for id in line.reply_to)):
            parts.append(f"> **{_text(message.viewer.name) or 'あなた'}**: {_text(message.text)}")
        parts.append(f"**{_text(line.speaker)}**: {_marked(line, numbers)}")
    for truth in ("lie", "true", "unconfirmed"):
        if claims := [claim for claim in reveal.claims if claim.truth == truth]:
            parts += [f"## {MARKS[truth]}", "\n".join(_item(claim, numbers) for claim in claims)]
    if reveal.ranking:
        rows = [f"| {r.rank} | {_text(r.viewer.name)} | {r.right} | {r.wrong} |" for r in reveal.ranking]
        parts += ["## ダウトの順位", "\n".join(["| 順位 | 名前 | 正解 | お手つき |", "|---|---|---|---|", *rows])]
    return "\n\n".join(parts) + "\n"


def _marked(line: RevealedLine, numbers: dict[str, int]) -> str:
    pieces, at = [], 0
    for span in sorted(line.spans, key=lambda span: span.end):
        pieces.append(f"{_text(line.text[at : span.end])}【{MARKS[span.truth]} {numbers[span.claim]}】")
        at = span.end
    return "".join(pieces) + _text(line.text[at:])


def _item(claim: RevealedClaim, numbers: dict[str, int]) -> str:
    details = [_text(claim.note)] if claim.note else []
    if claim.citation:
        details.append(f"出典: {_text(cite(claim.citation))}")
    for label, others in (("もとになった話", claim.based_on), ("ここから広がった話", claim.grew_into)):
        if others:
            details.append(f"{label}: {'、'.join(f'【{numbers[other]}】' for other in others)}")
    if claim.disputed:
        details.append("「本当にあった」の印がついています。")
    if claim.guess:
        verdict = "" if claim.right is None else "（正解）" if claim.right else "（はずれ）"
        details.append(f"あなたの予想: {MARKS[claim.guess]}{verdict}")
    return "\n".join(
        [f"- 【{claim.number}】{_text(claim.speaker)}「{_text(claim.text)}」", *(f"  - {d}" for d in details)]
    )
