"""The director's rules, with the test playing every other service."""

from datetime import timedelta

from sonna.claims.model import Claim
from sonna.director.reading import read
from sonna.director.rules import RULES
from sonna.events.audio import LineVoiced
from sonna.events.drafts import LineDrafted, TurnWritten
from sonna.events.messages import Gift, MessagePosted, MessageRead, Viewer
from sonna.events.playback import LineReleased, LineSettled
from sonna.events.sessions import PinnedWork
from sonna.events.show import CuePosted, Show
from sonna.events.verdicts import LineApproved
from tests.support.given import Given

WORK = PinnedWork(id="tale", title="物語", digest="0")


class Directing(Given):
    def __init__(self, **session):
        super().__init__(RULES, **session)
        self.settle()

    @property
    def talk(self):
        return self.state.view.talk

    @property
    def turn(self):
        """The open turn's `turn.opened`, or None."""
        return next((turn.opened for turn in self.talk.active_turns()), None)

    def events(self, name):
        return [record.event for record in self.records if record.event.type == name]

    def causes(self):
        return [opened.cause for opened in self.events("turn.opened")]

    def outcome(self, message):
        settled = self.talk.messages[message].settled
        return settled and (settled.outcome, settled.reason)

    def settle(self):
        self.decide()
        while jobs := self.jobs():
            self.add(
                *(
                    MessageRead(message=name, features=read(text, heard))
                    for name, text, heard in jobs[0].request().messages
                )
            )
            self.decide()
        due = RULES.wake_at(self.state)
        assert due is None or due > self.now, "it would be woken with nothing to say"
        return self

    def pass_time(self, seconds):
        end = self.now + timedelta(seconds=seconds)
        while (due := RULES.wake_at(self.state)) and due <= end:
            self.now = due
            self.settle()
        self.now = end
        return self

    def until_turn(self, within=600):
        end = self.now + timedelta(seconds=within)
        while self.turn is None and (due := RULES.wake_at(self.state)) and due <= end:
            self.now = due
            self.settle()
        return self.turn

    def post(self, text, viewer="a", name="", gift=None, **fields):
        message = f"m{len(self.talk.messages) + 1}"
        gift = Gift(amount=gift, currency="JPY") if gift else None
        self.add(MessagePosted(message=message, text=text, viewer=Viewer(id=viewer, name=name), gift=gift, **fields))
        self.settle()
        return message

    def cue(self, kind, text="", **fields):
        return self.add(CuePosted(cue=f"c{len(self.records)}", kind=kind, text=text, **fields)).settle()

    def write(self, *texts, truth=None, turn=None):
        """Drafts and approves the open turn's lines. With `truth`, each one is a claim."""
        turn = turn or self.turn.turn
        lines = [f"{turn}-1-{number}" for number in range(1, len(texts) + 1)]
        for line, text in zip(lines, texts, strict=True):
            fields = {"subject": "太郎", "relation": "did", "object": line, "quote": text, "start": 0, "end": len(text)}
            claims = (Claim(id=f"{line}-c1", truth=truth, **fields),) if truth else ()
            self.add(LineDrafted(line=line, turn=turn, draft=1, text=text, writer="composer"))
            self.add(LineApproved(line=line, claims=claims))
        self.add(TurnWritten(turn=turn)).settle()
        return lines

    def voice(self, *lines, seconds=3):
        for line in lines:
            ends = (seconds * 1000,) * len(self.talk.lines[line].text)
            self.add(LineVoiced(line=line, audio="none", duration_ms=ends[-1], char_ends_ms=ends))
        return self.settle()

    def play(self, line, seconds=0, chars=None):
        """Releases the line, and has it heard, or its first `chars`."""
        if self.talk.lines[line].released_at is None:
            self.add(LineReleased(line=line)).settle()
        self.pass_time(seconds)
        whole = len(self.talk.lines[line].text)
        state, reason = ("heard", None) if chars is None else ("partial", "cancelled")
        return self.add(LineSettled(line=line, state=state, heard_chars=chars or whole, reason=reason)).settle()

    def lose(self, line, reason="no_player"):
        return self.add(LineSettled(line=line, state="unheard", heard_chars=0, reason=reason)).settle()

    def speak(self, *texts, truth=None, seconds=0):
        """The open turn is written and heard in full."""
        lines = self.write(*(texts or self.turn.fixed or ["うん、ありがとう。"]), truth=truth)
        for line in lines:
            self.play(line, seconds)
        return lines


def chat(**session):
    return Directing(**{"work": WORK} | session)


def live(script=None, *, voice=True, work=None, writing=None, **show):
    return Directing(mode="live", voice=voice, work=work, show=Show(script=script, **show), writing=writing or {})
