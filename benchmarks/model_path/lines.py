"""Freely worded lines through `sonna probe claims`, with the checker and by the rules alone."""

import asyncio
import os
from typing import Any
from unittest.mock import patch

from benchmarks.model_path.setting import Bench
from benchmarks.retrieval import CASES, rows, shown
from sonna.cli.probes import claims as probe

Case = dict[str, Any]


async def _outcomes(bench: Bench, cases: list[Case]) -> list[Case]:
    """Truths and inventions are also tried as marked by their writer, who can take a truth for its own."""
    outcomes = []
    for case in cases:
        work = bench.work(case["work"])
        answer = await probe.answer(probe.Case(**case), work, bench.ports)
        outcome = case | {"reason": answer["contradiction"], "truths": {claim["truth"] for claim in answer["claims"]}}
        if case["label"] in ("true", "invented"):
            marked = await probe.answer(probe.Case(**case, invented=True), work, bench.ports)
            outcome["marked"] = {claim["truth"] for claim in marked["claims"]}
        outcomes.append(outcome)
    return outcomes


def _report(outcomes: list[Case], *, verbose: bool) -> bool:
    def labelled(*labels: str) -> list[Case]:
        return [each for each in outcomes if each["label"].startswith(labels)]

    def is_true(each: Case) -> bool:
        return not each["reason"] and each["truths"] == {"true"}

    slips, sound, truths = labelled("contradicts"), labelled("true", "invented", "no_claim"), labelled("true")
    met = [
        shown("contradictions rejected", [bool(each["reason"]) for each in slips], least=0.9),
        shown("false alarms", [bool(each["reason"]) for each in sound], most=0.03),
        shown("truths marked true", [is_true(each) for each in truths], least=0.85),
        shown("false lines marked true", [is_true(each) for each in labelled("contradicts", "invented")], most=0),
        shown("truths marked lie", ["lie" in each["truths"] for each in truths], most=0),
    ]
    shown("  if the writer calls them its own", ["lie" in each["marked"] for each in truths])
    shown("inventions marked lie", ["lie" in each["marked"] and not each["reason"] for each in labelled("invented")])
    for each in outcomes if verbose else ():
        if bool(each["reason"]) != (each in slips) or is_true(each) != (each in truths):
            print("  miss:", each["work"], each["label"], each["text"], each["reason"], each["truths"])
    return all(met)


def measure(bench: Bench, cases: list[Case] | None = None) -> bool:
    cases, recording = cases or rows(CASES / "free-lines-held-out.jsonl"), bench.recording("lines")
    with bench.model(lambda request: recording.answer(request.prompt)):
        checked = asyncio.run(_outcomes(bench, cases))
    if not bench.is_whole(recording):
        return False
    print(f"With the checker, on {len(cases)} lines")
    met = _report(checked, verbose=bench.verbose)
    print("By the rules alone")
    with patch.dict(os.environ, SONNA_CHECKER_MODEL="offline"):
        _report(asyncio.run(_outcomes(bench, cases)), verbose=False)
    return met
