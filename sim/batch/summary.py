"""This module says what a batch came to."""

import bisect
import itertools
from collections.abc import Iterable, Mapping
from typing import Literal

import attrs

from sim.batch.chunks import DRAWN
from sim.batch.statistics import Interval, interval
from sim.batch.tally import BatchTotals, Example, Failure
from sim.battle.command import OrderLine
from sim.core.status import Cause, Status
from sim.core.victory import BOTH

MOST_BINS = 40

Stop = Literal["battles", "precision"]


@attrs.frozen
class UnitSummary:
    name: str
    side: str
    mean_damage: float
    status: dict[str, int]
    destroyed_by: dict[str, int]


@attrs.frozen
class ObjectiveSummary:
    name: str
    side: str
    achieved: int  # battles


@attrs.frozen
class Bin:
    """A bin of a histogram counts the battles with a figure from `at_least` up to but not including `below`."""

    at_least: int
    below: int
    winners: dict[str, int]


@attrs.frozen(kw_only=True)
class Summary:
    """This is what `jumppoint batch --json` prints."""

    scenario: str
    battles: int
    seed: int
    engine: str
    seconds: float
    winners: dict[str, int]
    intervals: dict[str, Interval]
    levels: dict[str, int]
    reasons: dict[str, int]
    mean_turns: float
    units: list[UnitSummary]
    objectives: list[ObjectiveSummary]
    unused_orders: list[OrderLine]
    commanders: dict[str, str]
    stopped: Stop
    precision: float | None
    margin: float
    failures: list[Failure]
    typical: Example | None
    upset: Example | None
    scores: list[Bin]
    lengths: list[Bin]


def summarise(tally: BatchTotals, engine: str, precision: float | None) -> Summary:
    scenario, commanders = tally.job.scenario, tally.job.commanders
    sound = max(1, tally.battles - len(tally.failures))
    typical = _typical(tally)
    return Summary(
        scenario=scenario.name,
        battles=tally.battles,
        seed=tally.seed,
        engine=engine,
        seconds=tally.seconds,
        winners=tally.winners,
        intervals={winner: interval(count, tally.battles) for winner, count in tally.winners.items()},
        levels={level: tally.levels[level] for level in scenario.levels if level in tally.levels},
        reasons=dict(tally.reasons.most_common()),
        mean_turns=sum(turns * count for (_, turns), count in tally.lengths.items()) / sound,
        units=[
            UnitSummary(
                name=unit.name,
                side=scenario.sides[unit.side],
                mean_damage=fate.damage / sound,
                status={status.word: fate.statuses[status] for status in Status if fate.statuses[status]},
                destroyed_by={cause.word: fate.destroyed_by[cause] for cause in Cause if fate.destroyed_by[cause]},
            )
            for unit, fate in zip(scenario.units, tally.totals.fates, strict=True)
        ],
        objectives=[
            ObjectiveSummary(name, scenario.sides[side], count)
            for (side, name), count in zip(scenario.objective_names, tally.totals.achieved, strict=True)
        ],
        unused_orders=[line for line, used in zip(commanders.order_lines, tally.totals.uses, strict=True) if not used],
        commanders=dict(zip(scenario.sides, commanders.descriptions, strict=True)),
        stopped="precision" if precision is not None and tally.margin <= precision else "battles",
        precision=precision,
        margin=tally.margin,
        failures=tally.failures,
        typical=typical,
        upset=typical and _upset(tally, typical),
        scores=histogram(tally.scores),
        lengths=histogram(tally.lengths),
    )


def histogram(counts: Mapping[tuple[str, float], int] | Mapping[tuple[str, int], int]) -> list[Bin]:
    """Make a histogram from counts by winner and figure. A bin is 1, 2 or 5 times a power of ten wide."""
    if not counts:
        return []
    low, high = min(figure for _, figure in counts), max(figure for _, figure in counts)
    widths = (lead * 10**power for power in itertools.count() for lead in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < MOST_BINS)
    bins = {n: Bin(n * width, (n + 1) * width, {}) for n in range(int(low // width), int(high // width) + 1)}
    for (winner, figure), count in sorted(counts.items()):
        winners = bins[int(figure // width)].winners
        winners[winner] = winners.get(winner, 0) + count
    return list(bins.values())


def _typical(tally: BatchTotals) -> Example | None:
    """Return the commonest result, with a score in the middle fifth of its scores, and as near as may
    be its median length.
    """
    finished = {winner for winner, _ in tally.scores}
    if not finished:
        return None
    usual = max((winner for winner in tally.winners if winner in finished), key=tally.winners.__getitem__)
    low, middle, high = (_quantile(tally.scores.items(), usual, share) for share in (0.4, 0.5, 0.6))
    length = _quantile(tally.lengths.items(), usual, 0.5)
    middling = (each for each in tally.examples.values() if each.winner == usual and low <= each.score <= high)
    return min(middling, key=lambda each: (abs(each.turns - length), abs(each.score - middle), each.seed))


def _quantile(counts: Iterable[tuple[tuple[str, float], int]], winner: str, share: float) -> float:
    figures, numbers = zip(*sorted((figure, n) for (who, figure), n in counts if who == winner), strict=True)
    return float(figures[bisect.bisect_left(list(itertools.accumulate(numbers)), share * sum(numbers))])


def _upset(tally: BatchTotals, typical: Example) -> Example | None:
    """Of the wins of the side that won least often, return the furthest in score from the typical battle.

    If no other side ever won, a draw will do.
    """
    for choices in (tally.job.scenario.contenders, (DRAWN, BOTH)):
        if others := [winner for winner in choices if tally.winners[winner] and winner != typical.winner]:
            rarest = min(others, key=tally.winners.__getitem__)
            wins = (each for each in tally.examples.values() if each.winner == rarest)
            return max(wins, key=lambda each: (abs(each.score - typical.score), -each.seed))
    return None
