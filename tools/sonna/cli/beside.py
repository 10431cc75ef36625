"""`sonna replay --with`: a session beside its inputs run again."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import cast, get_args

from sonna.cast.voices import EngineName
from sonna.cli.folders import new_folder
from sonna.cli.terminal import plain, print_table
from sonna.errors import Mistake
from sonna.evaluation import beside
from sonna.evaluation.conditions import named_conditions, sort_out
from sonna.evaluation.rerun import rerun
from sonna.models.settings import OFFLINE
from sonna.rehearsal.stand_ins import SCRIPTED
from sonna.runtime.logfile import LogFile, started_in
from sonna.settings import Core, load


def replay_with(original: LogFile, words: Sequence[str], *, silent: bool, keep: Path | None) -> bool:
    """Whether every invariant held. What a condition leaves out is as it was in the session."""
    started, home = started_in(original.records), load(Core).home
    writing = started.writing.model_copy(update={"model": OFFLINE} if started.writing.model == SCRIPTED else {})
    if started.voice_engine not in get_args(EngineName):
        raise Mistake("this session has a voice engine that this Sonna does not know: upgrade Sonna")
    setups, left_out = sort_out(named_conditions(words), writing, cast("EngineName", started.voice_engine))
    reasons = [plain(f"{name} is left out: {why}") for name, why in left_out.items()]
    if not setups:
        raise Mistake(f"{reasons[0]}: add --with model=gemini:NAME or --with model=openai:NAME")
    for reason in reasons:
        print(reason, file=sys.stderr)
    reruns, keep = [], keep and new_folder(keep, "replay")
    for setup in setups:
        print(f"Running it again under {plain(setup.name)}", file=sys.stderr)
        reruns.append(rerun(original, setup, home, silent=silent, keep=keep))
    logs, names = [original.records, *(each.records for each in reruns)], [setup.name for setup in setups]
    for first, rows in (("Input", beside.exchanges(logs)), ("Figure", beside.figures(logs))):
        print_table(
            [first, "What happened", *names], [[[row.label], *row.cells] for row in rows], ruled=first == "Input"
        )
    if started.clock == "real":
        print("On the virtual clock Sonna's own computing takes no time, so its latencies are the lower by that.")
    for each in reruns:
        notes = [f"breaks an invariant: {outcome.that}: {outcome.broken}" for outcome in each.violated]
        for note in [*notes, *([f"is kept as {each.log}"] if each.log else [])]:
            print(plain(f"The run under {each.setup.name} {note}"))
    return not any(each.violated for each in reruns)
