"""An outage in Japanese: what is wrong, and how to mend it."""

import math
from datetime import datetime, timedelta, timezone
from typing import Literal

from sonna.models.client import Models
from sonna.models.outages import Outage
from sonna.models.provider import FailureKind
from sonna.models.settings import OFFLINE
from sonna.runtime.clock import now
from sonna.works.work import Frozen

Role = Literal["writer", "checker"]

_JAPAN = timezone(timedelta(hours=9))
_MEANWHILE: dict[Role, str] = {
    "writer": "そのあいだは、内蔵の台詞で答えます。",
    "checker": "そのあいだ、台詞の点検は内蔵のルールだけで行います。",
}


class Explanation(Frozen):
    model: str
    role: Role
    kind: FailureKind
    text: str
    """In Japanese: what is wrong, and what happens meanwhile."""
    mend: str
    """In Japanese: what the person who runs Sonna can do about it."""
    ends_at: datetime | None
    """When it is expected to pass by itself."""


async def explain_outages(models: Models, writer: str, checker: str) -> list[Explanation]:
    """A checker has nothing to check while the writer is out."""
    roles: tuple[tuple[Role, str], ...] = (("writer", writer), ("checker", checker))
    for role, model in roles if writer != OFFLINE else ():
        if model != OFFLINE and (outage := await models.outage(model)):
            return [explain(model, role, outage, now())]
    return []


def explain(model: str, role: Role, outage: Outage, at: datetime) -> Explanation:
    cause, mend = _words(model, outage, at)
    text = cause + _MEANWHILE[role]
    return Explanation(model=model, role=role, kind=outage.kind, text=text, mend=mend, ends_at=outage.ends_at)


def _words(model: str, outage: Outage, at: datetime) -> tuple[str, str]:
    provider, _, name = model.partition(":")
    server = {"gemini": "Gemini ", "local": "このPCのモデル"}.get(provider, "モデルのサーバー")
    match outage.kind, provider:
        case "key", "gemini":
            return "Gemini の API キーが使えません。", "Google AI Studio でキーを確かめて、入れ直してください。"
        case "key", _:
            return f"{server}が API キーを受け付けません。", "サーバーのアドレスとキーを入れ直してください。"
        case "no_model", "local":
            return (
                "モデルのファイルがないか、壊れています。",
                "「このPC」を選び直すと、ダウンロードし直します。",
            )
        case "no_model", "gemini":
            return f"Gemini にモデル {name} がありません。", "Sonna を更新するか、別のモデルを指定してください。"
        case "no_model", _:
            return f"サーバーにモデル {name} がありません。", "サーバーにモデルを入れるか、モデルを選び直してください。"
        case "quota", _:
            back = f"{_when(outage.ends_at, at)}に戻ります。" if outage.ends_at else ""
            mend = "待つか、ほかの書き手を選んでください。"
            if provider == "gemini" and outage.daily:
                mend += "Google AI Studio で課金を有効にすれば、すぐに再開できます。"
            return f"{server}の{'今日の' if outage.daily else ''}利用枠を使い切りました。{back}", mend
        case "down", "gemini":
            return "Gemini につながらないか、混み合っています。", "ネットワークを確かめるか、少し待ってください。"
        case "down", "local":
            return "このPCのモデルを動かせません。", "ほかのアプリを閉じてメモリを空けてから、試し直してください。"
        case "down", _:
            return f"{server}につながりません。", "Ollama や LM Studio などのサーバーが動いているか確かめてください。"
        case "late", "gemini":
            return (
                "Gemini の返事が間に合いませんでした。",
                "戻れば自動で再開します。ネットワークも確かめてください。",
            )
        case "late", _:
            mend = "読み込みが終われば自動で再開します。何度も続くときは、小さいモデルを選んでください。"
            return f"{name} は読み込み中か、返事が遅すぎます。", mend
        case _:
            return f"{server}がリクエストを断りました。", "理由は sonna doctor で分かります。"


def _when(then: datetime, at: datetime) -> str:
    seconds = (then - at).total_seconds()
    if seconds < 60:
        return f"約 {math.ceil(seconds)} 秒後"
    if seconds < 3600:
        return f"約 {math.ceil(seconds / 60)} 分後"
    there, hours = then.astimezone(_JAPAN) + timedelta(seconds=30), round(seconds / 3600)
    return f"日本時間の {there.month}月{there.day}日 {there.hour}:{there.minute:02d}（約 {hours} 時間後）"
