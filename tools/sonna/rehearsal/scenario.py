"""The format of a scenario file: what happens, step by step, and what must hold."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sonna.events.messages import MAX_MESSAGE_CHARS, Intent, MessageOutcome, ReactionKind
from sonna.events.playback import LineState, UnheardReason
from sonna.events.sessions import Mode
from sonna.events.show import CueKind
from sonna.events.turns import Cause, Effort, TurnOutcome
from sonna.japanese.forms import Listed, Typed
from sonna.works.work import Strict

FORMAT = 1
MAX_SECONDS = 12 * 3600
MAX_COMMENTS = 100_000

Name = Annotated[str, Typed, Field(min_length=1, max_length=200)]
Text = Annotated[str, Field(max_length=MAX_MESSAGE_CHARS)]
Texts = Annotated[tuple[Annotated[Text, Field(min_length=1)], ...], Listed]
Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS), Typed]
Count = Annotated[int, Field(ge=0, le=MAX_COMMENTS), Typed]
Flag = Annotated[bool, Typed]
Moment = Literal["idle", "writing", "voicing", "playing", "prepared", "turn_end", "question"]
PlayerState = Literal["plays", "muted", "absent", "stops"]

_ACTIONS = ("say", "post", "cue", "wait", "until", "player", "crowd")
_OPTIONS = {
    "by": ("say", "post"),
    "viewer_id": ("say", "post"),
    "gift": ("say", "post"),
    "private": ("say",),
    "posted_s_ago": ("say", "post"),
    "text": ("cue",),
    "guest": ("cue",),
    "cause": ("until",),
}


class Crowd(Strict):
    """Comments and gifts from many viewers, at random times."""

    comments: Count = 0
    gifts: Count = 0
    over_s: Seconds


class Step(Strict):
    """Exactly one of the first seven fields says what happens."""

    say: Text | None = None
    """A viewer's message. The next step waits for its outcome."""
    post: Text | None = None
    """A viewer's message. The next step follows at once."""
    cue: Annotated[CueKind, Typed] | None = None
    wait: Seconds | None = None
    until: Annotated[Moment, Typed] | None = None
    player: Annotated[PlayerState, Typed] | None = None
    crowd: Crowd | None = None
    label: Name | None = None
    """The name by which expectations refer to this step, and to its message or cue."""
    by: Annotated[str, Field(max_length=200)] = "視聴者"
    viewer_id: Name | None = None
    """By default, the name."""
    gift: Annotated[float, Field(ge=0, le=1e12), Typed] | None = None
    """In yen."""
    private: Flag = False
    posted_s_ago: Seconds = 0
    text: Text = ""
    """For `delete`, the label of the message."""
    guest: Annotated[str, Field(max_length=200)] | None = None
    cause: Annotated[Cause, Typed] | None = None
    """The kind of turn that `until` waits for."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        actions = [name for name in _ACTIONS if getattr(self, name) is not None]
        if len(actions) != 1:
            raise ValueError(f"a step needs exactly one of {', '.join(_ACTIONS)}: begin each step with a -")
        for option, takers in _OPTIONS.items():
            if option in self.model_fields_set and actions[0] not in takers:
                raise ValueError(f"{option} goes with {' or '.join(takers)}, not with {actions[0]}")
        if actions[0] in ("say", "post") and not (self.say or self.post or "").strip() and self.gift is None:
            raise ValueError("only a message with a gift may have no text")
        return self


class WriterRule(Strict):
    """Makes the writer slow or scripted. The first rule that fits a call, and has `times` left, applies to it."""

    cause: Annotated[Cause, Typed] | None = None
    about: Text = ""
    """Words in the message, cue or talking point."""
    delay_s: Seconds = 0
    says: Texts = ()
    """The model's reply. Without it, the configured writer answers after the delay."""
    times: Count = 1


class VoiceRule(Strict):
    """Makes the voice slow or wrong. `times` counts takes, and inspection asks for two."""

    about: Text = ""
    """Words in the line."""
    delay_s: Seconds = 0
    fault: Annotated[Literal["silent", "down"], Typed] | None = None
    times: Count = 1


class Turns(Strict):
    """Which turns an expectation is about. With no field, all of them."""

    to: Name | None = None
    """Those that answer the message or cue of this step, a theorist's apart."""
    cause: Annotated[Cause, Typed] | None = None
    after: Name | None = None
    before: Name | None = None
    during: Name | None = None
    """The turn that was open at this step."""
    pick: Annotated[Literal["all", "first", "last", "heard"], Typed] = "all"


class Expectation(Strict):
    """About `turns`, or about one `message`. At least one turn must fit, unless `count` or `at_most` says otherwise."""

    that: Annotated[str, Field(min_length=1, max_length=500)]
    """The expectation in words, as a failure names it."""
    turns: Turns | None = None
    message: Name | None = None

    count: Count | None = None
    at_least: Count | None = None
    at_most: Count | None = None
    causes: tuple[Annotated[Cause, Typed], ...] | None = None
    """Of the first turns, in order."""
    intent: Annotated[Intent, Typed] | None = None
    budget_s: Seconds | None = None
    effort: Annotated[Effort, Typed] | None = None
    speaker: Name | None = None
    heading: Text | None = None
    situation: dict[Literal["returning", "newcomer", "doubted", "answers_question", "may_ask"], Flag] = Field(
        default_factory=dict
    )
    ends: Annotated[TurnOutcome, Typed] | None = None
    says: Texts = ()
    """Each must be heard in every turn. `弟|兄弟` is either."""
    never_says: Texts = ()
    prompt_has: Texts = ()
    prompt_lacks: Texts = ()
    max_lines: Count | None = None
    max_chars: Count | None = None
    max_questions: Count | None = None
    """In all the turns together."""
    adds_something: Flag = False
    """No turn is mostly the words of an earlier one."""
    quiet_before_s: Seconds | None = None
    audio_within_s: Seconds | None = None
    played: Flag | None = None
    """Whether any line reached the player."""
    first_line: Annotated[LineState, Typed] | None = None
    because: Annotated[UnheardReason, Typed] | None = None
    """Why the first line was not heard in full."""
    resynthesised: Flag | None = None
    attempts: Count | None = None
    second_attempt_s: Seconds | None = None
    """How much of the budget was left for the second attempt, at least."""

    outcome: Annotated[MessageOutcome, Typed] | None = None
    reaction: Annotated[ReactionKind, Typed] | None = None
    tied_to: Turns | None = None

    @property
    def labels(self) -> set[str]:
        """Of the steps that it refers to."""
        selections = [turns for turns in (self.turns, self.tied_to) if turns]
        named = [label for turns in selections for label in (turns.to, turns.after, turns.before, turns.during)]
        return {label for label in (self.message, *named) if label}

    @model_validator(mode="after")
    def _has_a_subject(self) -> Self:
        if (self.turns is None) == (self.message is None):
            raise ValueError("an expectation is about either turns or a message: give one of the two")
        checks = self.model_fields_set - {"that", "turns", "message"}
        of_a_message = {"outcome", "reaction", "tied_to"}
        if misplaced := checks & of_a_message if self.turns else checks - of_a_message:
            raise ValueError(f"{min(misplaced)} is not checked of {'turns' if self.turns else 'a message'}")
        if self.message and not checks:
            raise ValueError("say what must hold of the message: its outcome, reaction or tied_to")
        return self


class Scenario(Strict):
    id: Annotated[str, Field(pattern=r"^\w[\w.-]{0,63}$"), Typed]
    title: Text = ""
    work: Name | None = None
    mode: Annotated[Mode, Typed] = "live"
    voice: Flag = True
    seed: Annotated[int, Field(ge=0, lt=2**63), Typed] = 1
    script: str | None = None
    """A file may give `script_file` instead, whose text is put here."""
    planned_minutes: Annotated[float, Field(gt=0, le=MAX_SECONDS / 60), Typed] | None = None
    platform_delay_s: Annotated[float, Field(ge=0, le=300), Typed] = 0
    blocked_words: Texts = ()
    writer: tuple[WriterRule, ...] = ()
    tts: tuple[VoiceRule, ...] = ()
    steps: tuple[Step, ...] = Field(min_length=1)
    expect: tuple[Expectation, ...] = ()

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if self.mode == "chat" and self.work is None:
            raise ValueError("a chat needs a work")
        if sum(step.wait or (step.crowd.over_s if step.crowd else 0) for step in self.steps) > MAX_SECONDS:
            raise ValueError(f"the steps take longer than the limit of {MAX_SECONDS // 3600} hours")
        if sum(step.crowd.comments + step.crowd.gifts for step in self.steps if step.crowd) > MAX_COMMENTS:
            raise ValueError(f"the crowds post more than the limit of {MAX_COMMENTS:,} messages")
        return self
