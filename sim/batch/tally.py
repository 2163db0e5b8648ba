"""This module adds up a batch, without holding its rows."""

from collections import Counter
from collections.abc import Iterable

import attrs

from sim.batch.chunks import DRAWN, UNFINISHED, Chunk, Job, Row
from sim.batch.statistics import Interval, interval, margin
from sim.core.scenario import Scenario
from sim.core.victory import BOTH


@attrs.frozen
class Failure:
    """A failure is a battle that raised an exception."""

    seed: int
    error: str


@attrs.frozen
class Example:
    seed: int
    winner: str
    level: str
    score: float
    turns: int


def winners_of(scenario: Scenario) -> dict[str, int]:
    """Return a count of nought for each thing that a row's winner can be."""
    return dict.fromkeys([*scenario.contenders, BOTH, DRAWN, UNFINISHED], 0)


@attrs.define
class Rates:
    """Rates count only who won, for a question that takes many jobs."""

    winners: dict[str, int]
    failures: list[Failure] = attrs.Factory(list)

    @property
    def battles(self) -> int:
        return sum(self.winners.values())

    @property
    def intervals(self) -> dict[str, Interval]:
        return {winner: interval(count, self.battles) for winner, count in self.winners.items()}

    def __add__(self, other: "Rates") -> "Rates":
        winners = {winner: count + other.winners[winner] for winner, count in self.winners.items()}
        return Rates(winners, self.failures + other.failures)

    def add(self, row: Row) -> None:
        self.winners[row.winner] += 1
        if row.error:
            self.failures.append(Failure(row.seed, row.error))


def rates_of(scenario: Scenario, rows: Iterable[Row] = ()) -> Rates:
    rates = Rates(winners_of(scenario))
    for row in rows:
        rates.add(row)
    return rates


class BatchTotals:
    """The totals' size depends on how many different results there are, and not on the number of battles."""

    def __init__(self, job: Job, seed: int) -> None:
        self.job, self.seed, self.totals = job, seed, Chunk.empty(job)
        self.battles, self.seconds = 0, 0.0
        self.winners = winners_of(job.scenario)
        self.levels: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.lengths: Counter[tuple[str, int]] = Counter()  # by winner and turns
        self.scores: Counter[tuple[str, float]] = Counter()  # by winner and score
        self.examples: dict[tuple[str, float], Example] = {}  # the first of each of those
        self.failures: list[Failure] = []

    @property
    def margin(self) -> float:
        return margin(self.winners.values(), self.battles)

    def add(self, chunk: Chunk) -> None:
        self.battles += len(chunk.rows)
        for row in chunk.rows:
            self._add_row(row)
        self.totals.add(attrs.evolve(chunk, rows=[]))

    def _add_row(self, row: Row) -> None:
        winner, outcome = row.winner, row.outcome
        self.winners[winner] += 1
        if row.error:
            self.failures.append(Failure(row.seed, row.error))
            return
        self.lengths[winner, row.turns] += 1
        if outcome is not None:
            result = winner, float(outcome.score)
            self.levels[outcome.level] += 1
            self.reasons[outcome.reason] += 1
            self.scores[result] += 1
            if result not in self.examples:
                self.examples[result] = Example(row.seed, winner, outcome.level, result[1], row.turns)
