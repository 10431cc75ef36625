"""Runs one scenario under one condition."""

import asyncio
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sonna.cast.voices import EngineName
from sonna.events.record import Record
from sonna.events.sessions import Writing
from sonna.events.show import Show
from sonna.gateway.requests import NewSession
from sonna.gateway.settings import Limits
from sonna.models.settings import OFFLINE, writing
from sonna.rehearsal.clock import run_virtually
from sonna.rehearsal.evidence import Evidence, Outcome
from sonna.rehearsal.expectations import judge
from sonna.rehearsal.invariants import standing
from sonna.rehearsal.player import Player
from sonna.rehearsal.scenario import MAX_COMMENTS, Scenario
from sonna.rehearsal.stand_ins import SCRIPTED, FaultyVoice, Metronome, Understudy
from sonna.rehearsal.steps import Performance, Stuck
from sonna.runtime.logfile import export_lines
from sonna.runtime.memory_log import MemoryLog
from sonna.runtime.service import Effects, Ports, Rules
from sonna.runtime.store import Store
from sonna.storage import Blobs, write_atomically
from sonna.wiring import services
from sonna.wiring.studio import open_studio


@dataclass(frozen=True)
class Condition:
    """What may differ between two runs of one scenario. None leaves it to the settings, or the seed to the scenario."""

    writing: Writing | None = None
    voice_engine: EngineName | None = None
    """A scenario that makes the voice slow or wrong always has the built-in one."""
    seed: int | None = None
    silent: bool = False
    """Lines get a length from their text, and no sound. A scenario with faulty takes needs sound, and gets it."""


@dataclass(frozen=True)
class Result:
    scenario: Scenario
    evidence: Evidence
    outcomes: Sequence[Outcome]
    """Of the scenario's own expectations."""
    invariants: Sequence[Outcome]
    """Of what must hold in every rehearsal."""
    log: Path | None = None
    """The log as an export, where it was kept."""

    @property
    def records(self) -> Sequence[Record]:
        return self.evidence.records

    @property
    def broken(self) -> list[Outcome]:
        return [outcome for outcome in (*self.outcomes, *self.invariants) if outcome.broken]

    @property
    def passed(self) -> bool:
        return not self.broken


def rehearse(
    scenario: Scenario,
    home: Path,
    condition: Condition | None = None,
    *,
    keep: Path | None = None,
    rules: Mapping[str, Rules[Any]] | None = None,
) -> Result:
    """Runs on a virtual clock of its own, so it is not called from a running event loop.

    Works and the cast come from `home`. With `keep`, that folder gets the log as `ID.jsonl`, and `audio/` and `texts/`
    as `Blobs`. Without it only a failure's log is kept, in `home/rehearsals`. `rules` replace a service's own.
    """
    with scratch_ports(home, keep) as ports:
        result = run_virtually(_perform(scenario, ports, condition or Condition(), rules))
        if keep is None and result.passed:
            return result
        log = (keep or home / "rehearsals") / f"{scenario.id}.jsonl"
        write_log(log, result.records, ports)
        return replace(result, log=log)


@contextmanager
def scratch_ports(home: Path, keep: Path | None) -> Iterator[Ports]:
    """Ports that read works from `home`, and put audio and texts into `keep`, or else into a folder that is removed."""
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sonna-rehearsal-")))
        yield replace(Ports.at(home), texts=Blobs(folder / "texts"), audio=Blobs(folder / "audio"))


def write_log(path: Path, records: Sequence[Record], ports: Ports) -> None:
    write_atomically(path, "".join(f"{line}\n" for line in export_lines(records, ports)).encode())


async def _perform(
    scenario: Scenario, ports: Ports, condition: Condition, rules: Mapping[str, Rules[Any]] | None
) -> Result:
    looks_at_prompts = any(each.prompt_has or each.prompt_lacks for each in scenario.expect)
    writer = Understudy(
        ports, scenario.writer, keeps_prompts=looks_at_prompts or any(s.private for s in scenario.steps)
    )
    effects: dict[str, Effects] = {"persona": writer, "tts": _voice(scenario, ports, condition)}
    store, limits = Store(MemoryLog(), ports, services.DECIDERS), Limits(max_messages_per_s=MAX_COMMENTS)
    async with open_studio(store, effects=effects, rules=rules, limits=limits) as studio:
        sessions = studio.sessions
        session = (await sessions.start(_new_session(scenario, condition))).id
        async with sessions.viewing(session) as (aggregate, view), asyncio.TaskGroup() as tasks:
            player = Player(sessions, session, tasks)
            performance = Performance(sessions, session, aggregate, view.show, player)
            stuck = await _take_steps(scenario, performance)
            await performance.wind_down()
            await sessions.reveal(session)
        evidence = Evidence(
            await studio.records(session), view.show.talk, performance.marks, writer.prompts, player.plays
        )
        divergence = await studio.verify(session)
    reached = [expectation for expectation in scenario.expect if expectation.labels <= evidence.marks.keys()]
    if evidence.talk.started.writing.effort == "none":
        # The condition has taken the choice of effort from the director, so it is not held against it.
        reached = [expectation.model_copy(update={"effort": None}) for expectation in reached]
    expected = [*([stuck] if stuck else []), *(judge(expectation, evidence) for expectation in reached)]
    replayed = Outcome("The log verifies", str(divergence) if divergence else None)
    return Result(scenario, evidence, expected, [*standing(evidence), replayed])


async def _take_steps(scenario: Scenario, performance: Performance) -> Outcome | None:
    for number, step in enumerate(scenario.steps, 1):
        try:
            await performance.take(step)
        except Stuck as stuck:
            return Outcome(f"Step {number} can be taken", str(stuck))
    return None


def _voice(scenario: Scenario, ports: Ports, condition: Condition) -> Effects:
    if condition.silent and not any(rule.fault for rule in scenario.tts):
        return Metronome(scenario.tts)
    return services.tts(ports, {FaultyVoice.name: FaultyVoice(scenario.tts)} if scenario.tts else None)


def _new_session(scenario: Scenario, condition: Condition) -> NewSession:
    chosen = condition.writing or writing()
    if scenario.writer and chosen.model == OFFLINE:
        chosen = chosen.model_copy(update={"model": SCRIPTED})
    show = Show(
        script=scenario.script,
        planned_minutes=scenario.planned_minutes,
        platform_delay_s=scenario.platform_delay_s,
        blocked_words=scenario.blocked_words,
        comment_source="rehearsal",
    )
    return NewSession(
        work=scenario.work,
        mode=scenario.mode,
        voice=scenario.voice,
        seed=scenario.seed if condition.seed is None else condition.seed,
        show=show,
        voice_engine="openjtalk" if scenario.tts else condition.voice_engine,
        writing=chosen,
    )
