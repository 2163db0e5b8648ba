"""This module covers two jobs on the same seeds, and how one side's fortunes differ between them."""

import math
from collections import Counter

import attrs

from sim.batch.chunks import Job, Row
from sim.batch.execution import RunOptions, hold_to_range
from sim.batch.statistics import Z_95, Interval, lead_interval, sign_of
from sim.batch.tally import Rates, rates_of
from sim.battle.command import find_contender
from sim.battle.seeds import pick_seed

LEAST_FOR_A_MEAN = 30  # with fewer pairs, the normal interval is too narrow


@attrs.frozen
class Difference:
    """This is the first job's figure less the second's."""

    value: float
    interval: Interval


@attrs.define
class Gaps:
    """These are running sums of the first job's score less the second's."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, first: Row, second: Row) -> None:
        if first.outcome is not None and second.outcome is not None:
            gap = first.outcome.score - second.outcome.score
            self.count, self.total, self.squares = self.count + 1, self.total + gap, self.squares + gap * gap

    def mean(self) -> Difference | None:
        if self.count < LEAST_FOR_A_MEAN:
            return None
        mean = self.total / self.count
        half = Z_95 * math.sqrt(max(0.0, self.squares - self.total * mean) / (self.count - 1) / self.count)
        return Difference(mean, (mean - half, mean + half))


@attrs.frozen(kw_only=True)
class Comparison:
    battles: int  # of each
    seed: int
    engine: str
    side: str
    rates: tuple[Rates, Rates]
    only: tuple[int, int]  # seeds that the side won under that job alone
    examples: tuple[int | None, int | None]  # the first of each of those
    identical: int  # seeds with the same row under both
    difference: Difference  # in the side's win rate
    score: Difference | None

    @property
    def better(self) -> int | None:
        """Say which job the side does better under, if the interval can tell."""
        return {1: 0, -1: 1, 0: None}[sign_of(self.difference.interval, self.battles)]


def compare_jobs(
    jobs: tuple[Job, Job], side: str, battles: int, seed: int | None, run_options: RunOptions
) -> Comparison:
    hold_to_range("battles", battles)
    names = [job.scenario.contender_of(find_contender(job.scenario, side)) for job in jobs]
    first = pick_seed(seed, battles)
    rates, gaps = (rates_of(jobs[0].scenario), rates_of(jobs[1].scenario)), Gaps()
    only, examples, identical = Counter[int](), dict[int, int](), 0
    with run_options.start_workers(jobs, battles) as workers:
        for pair in zip(*(workers.rows(job, range(first, first + battles)) for job in jobs), strict=True):
            for each, row in zip(rates, pair, strict=True):
                each.add(row)
            gaps.add(*pair)
            identical += pair[0] == pair[1]
            wins = [row.winner == name for row, name in zip(pair, names, strict=True)]
            if wins[0] != wins[1]:
                only[wins.index(True)] += 1
                examples.setdefault(wins.index(True), pair[0].seed)
    return Comparison(
        battles=battles,
        seed=first,
        engine=workers.engine,
        side=names[0],
        rates=rates,
        only=(only[0], only[1]),
        examples=(examples.get(0), examples.get(1)),
        identical=identical,
        difference=Difference((only[0] - only[1]) / battles, lead_interval(only[0], only[1], battles)),
        score=gaps.mean(),
    )
