"""The events of a turn on its way to the audience. Every character of a voiced line takes 100 ms."""

from datetime import timedelta

from sonna.claims.model import Claim
from sonna.events.audio import LineVoiced
from sonna.events.drafts import LineDrafted, TurnWritten
from sonna.events.playback import PlaybackReported
from sonna.events.turns import TurnOpened
from sonna.events.verdicts import LineApproved
from sonna.rehearsal.clock import VIRTUAL_START

TEXT = "太郎は白い石を置いた。"


def opened(turn, **fields):
    usual = {"speaker": "shiori", "cause": "message", "budget_s": 15, "deadline": VIRTUAL_START + timedelta(days=1)}
    return TurnOpened(turn=turn, **usual | fields)


def drafted(line, text=TEXT):
    turn, draft, _ = line.split("-")
    return LineDrafted(line=line, turn=turn, draft=int(draft), text=text, writer="composer")


def approved(line, text=TEXT):
    quote = text.rstrip("。")
    triple = {"subject": "太郎", "relation": "did", "object": quote}
    claim = Claim(id=f"{line}-c1", quote=quote, start=0, end=len(quote), truth="lie", **triple)
    return LineApproved(line=line, claims=(claim,))


def voiced(line, text=TEXT, **fields):
    ends = tuple(range(100, 100 * len(text) + 1, 100))
    return LineVoiced(**{"line": line, "audio": "0" * 64, "duration_ms": ends[-1], "char_ends_ms": ends} | fields)


def said(turn, count=1, *, voice=True, **fields):
    """A whole turn, written and approved."""
    steps = (drafted, voiced, approved) if voice else (drafted, approved)
    lines = [step(f"{turn}-1-{number}") for number in range(1, count + 1) for step in steps]
    return [opened(turn, **fields), *lines, TurnWritten(turn=turn)]


def reported(line, state, position_ms=None, **fields):
    return PlaybackReported(line=line, state=state, position_ms=position_ms, **fields)
