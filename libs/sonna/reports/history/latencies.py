"""The report's latencies over the course of a session, in a bounded number of points."""

import math
from collections import defaultdict

from sonna.reports.figures import Latencies, Latency
from sonna.reports.history.index import History
from sonna.works.work import Frozen

MAX_POINTS = 90

_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)


class Point(Latency):
    from_s: int
    """From the session's start. The point holds the waits that ended within one step of this."""


class Series(Latency):
    points: list[Point]


class LatencyPlot(Frozen):
    seconds: float
    step_s: int
    measures: dict[str, Series]
    """Under the names that the report's `latency` has."""


def latencies(history: History, seq: int) -> LatencyPlot:
    start = history.records[0].at
    seconds = (history.records[seq - 1].at - start).total_seconds()
    least_s = math.floor(seconds / MAX_POINTS) + 1
    step_s = next((step for step in _STEPS_S if step >= least_s), least_s)
    measures = {}
    for measure in Latencies.model_fields:
        steps = defaultdict[int, list[float]](list)
        for sample in history.samples[measure].values():
            if sample.seq <= seq:
                steps[int((sample.at - start).total_seconds() // step_s)].append(sample.ms)
        points = [Point(from_s=step * step_s, **dict(Latency.of(own))) for step, own in steps.items()]
        measures[measure] = Series(points=points, **dict(Latency.of(ms for own in steps.values() for ms in own)))
    return LatencyPlot(seconds=seconds, step_s=step_s, measures=measures)
