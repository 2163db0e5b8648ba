"""This module holds a job for each value of a range, all on the same seeds, and where the sides come out even."""

import itertools
import math
import statistics
from collections.abc import Mapping, Sequence

import attrs

from sim.batch.chunks import Job
from sim.batch.execution import RunOptions, hold_to_range
from sim.batch.statistics import Interval, is_even, lead_interval, sign_of
from sim.batch.tally import Rates, rates_of
from sim.battle.seeds import pick_seed
from sim.core.entries import MAX_COORDINATE
from sim.core.problems import refusal

MOST_VALUES = 200
USUAL_STEPS = 10


@attrs.frozen
class Point:
    value: float
    rates: Rates
    lead: float  # the side's win rate less its rival's
    interval: Interval


@attrs.frozen
class Crossing:
    """The lead changes hands between two values, at each of which it is clear."""

    value: float
    between: tuple[float, float]
    ahead_below: str


@attrs.frozen(kw_only=True)
class Sweep:
    battles: int  # at each value
    seed: int
    engine: str
    side: str
    rival: str  # of the other sides, the one that wins most
    points: list[Point]

    @property
    def even(self) -> list[float]:
        """Return the values at which neither leads, and the interval is narrow."""
        return [point.value for point in self.points if is_even(point.interval)]

    @property
    def unclear(self) -> list[float]:
        """Return the values at which the battles were too few to tell."""
        ends = {point.value: point.interval for point in self.points}
        return [value for value, each in ends.items() if not sign_of(each, self.battles) and not is_even(each)]

    @property
    def crossings(self) -> list[Crossing]:
        clear = [number for number, point in enumerate(self.points) if sign_of(point.interval, self.battles)]
        spans = [self.points[low : high + 1] for low, high in itertools.pairwise(clear)]
        return [
            Crossing(_zero_in(span), (span[0].value, span[-1].value), self.leader_at(span[0]))
            for span in spans
            if span[0].lead * span[-1].lead < 0
        ]

    def leader_at(self, point: Point) -> str:
        return self.side if point.lead > 0 else self.rival


def values_from(low: float, high: float, step: float | None) -> list[float]:
    """With no step there are about ten values, which are whole if the ends are."""
    if not -MAX_COORDINATE <= low < high <= MAX_COORDINATE:
        raise refusal(f"the range is {low:g} to {high:g}; expected a lower and a higher number, within a million")
    if step is None:
        step = (high - low) / USUAL_STEPS
        step = math.ceil(step) if (low, high) == (int(low), int(high)) else step
    if not 0 < step <= high - low or (high - low) / step >= MOST_VALUES:
        raise refusal(f"the step is {step:g}; expected one that gives 2 to {MOST_VALUES} values")
    values = [round(low + number * step, 9) for number in range(math.ceil((high - low) / step - 1e-9))]
    return [int(value) if value == int(value) else value for value in (*values, high)]


def sweep_jobs(jobs: Mapping[float, Job], side: int, battles: int, seed: int | None, run_options: RunOptions) -> Sweep:
    hold_to_range("battles", battles)
    first, scenario = pick_seed(seed, battles), next(iter(jobs.values())).scenario
    own = scenario.contender_of(side)
    with run_options.start_workers(list(jobs.values()), battles) as workers:
        rates = [rates_of(job.scenario, workers.rows(job, range(first, first + battles))) for job in jobs.values()]
    others = [name for name in scenario.contenders if name != own]
    rival = max(others, key=lambda name: sum(each.winners[name] for each in rates))
    points = []
    for value, each in zip(jobs, rates, strict=True):
        wins = each.winners[own], each.winners[rival]
        points.append(Point(value, each, (wins[0] - wins[1]) / battles, lead_interval(*wins, battles)))
    return Sweep(battles=battles, seed=first, engine=workers.engine, side=own, rival=rival, points=points)


def _zero_in(span: Sequence[Point]) -> float:
    """Find where straight lines between the points meet zero.

    If chance makes them do so several times, take the mean.
    """
    return statistics.fmean(
        a.value + (b.value - a.value) * a.lead / (a.lead - b.lead)
        for a, b in itertools.pairwise(span)
        if (a.lead > 0) != (b.lead > 0)
    )
