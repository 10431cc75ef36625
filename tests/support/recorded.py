"""A short rehearsed show in which most things happen once."""

import tempfile
from functools import cache
from pathlib import Path

from sonna.events.sessions import Writing
from sonna.rehearsal.running import Condition, rehearse
from sonna.rehearsal.scenario import Scenario

MARKUP = "<img src=x onerror=window.broken=1>"
SECRET = "ないしょの相談があります"
CUT_LINE = "こんばんは🎉、今夜はとても長い話をゆっくり聞いてもらうね。"
SCRIPT = f"# あいさつ\n> {CUT_LINE}\n\n# {MARKUP}\n> みんなは紅茶が好き？\n- 淹れ方\n# おわり\n> またね。"

_STEPS = [
    {"until": "playing"},
    {"wait": 2},
    {"cue": "stop"},
    {"say": "川を泳いで渡るとこ、好き", "by": "みかん"},
    {"until": "question"},
    {"say": "紅茶、好きだよ", "by": "たろう"},
    {"say": SECRET, "private": True},
    {"say": "メロスの親友は誰？", "by": "たろう"},
    {"cue": "pause"},
    {"post": MARKUP, "by": MARKUP},
    {"post": "消してほしいコメント", "label": "unwanted"},
    {"post": "", "gift": 500, "by": "しずく"},
    {"wait": 5},
    {"cue": "delete", "text": "unwanted"},
    {"cue": "jump", "text": "ない見出し"},
    {"cue": "card", "text": "王様の話をして"},
    {"cue": "resume"},
    {"crowd": {"comments": 8, "gifts": 1, "over_s": 20}},
    {"cue": "character", "text": "toshio"},
    {"cue": "extend", "text": "5"},
    {"say": "遅い質問だけど、王様は何が好きなの？"},
    {"cue": "mute"},
    {"wait": 3},
    {"cue": "unmute"},
    {"say": "メロスの妹は何歳？"},
    {"until": "playing"},
    {"cue": "stop"},
    {"player": "absent"},
    *({"say": f"{number}番目の場面は？"} for number in range(6)),
]


@cache
def recorded_show():
    """Its records."""
    scenario = Scenario.model_validate(
        {
            "id": "recorded",
            "work": "hashire-merosu",
            "script": SCRIPT,
            "planned_minutes": 30,
            "writer": [{"about": "遅い", "delay_s": 60, "says": ["うん。"], "times": 2}],
            "steps": _STEPS,
        }
    )
    condition = Condition(writing=Writing(requests_per_minute=15, requests_per_day=500), silent=True)
    with tempfile.TemporaryDirectory() as home:
        return tuple(rehearse(scenario, Path(home), condition).records)


def seq_of(type_, **fields):
    """Of the first record of this type that has these fields."""
    fits = (r for r in recorded_show() if r.event.type == type_ and fields.items() <= vars(r.event).items())
    return next(fits).seq
