"""Adding up a batch."""

import math
from collections import Counter
from collections.abc import Sequence

import attrs

from sim.batch.chunks import Chunk, Fate
from sim.battle.command import OrderLine
from sim.core.scenario import Scenario
from sim.core.status import Cause, Status

Z_95 = 1.959963984540054


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest near 0 and 1."""
    spread = Z_95 * Z_95
    middle = (count + spread / 2) / (total + spread)
    half = Z_95 * math.sqrt(count * (total - count) / total + spread / 4) / (total + spread)
    return (middle - half if count else 0.0), (middle + half if count < total else 1.0)


@attrs.frozen
class UnitSummary:
    name: str
    side: str
    mean_damage: float
    status: dict[str, int]
    destroyed_by: dict[str, int]


@attrs.frozen(kw_only=True)
class Summary:
    """What `jumppoint batch --json` prints."""

    scenario: str
    battles: int
    seed: int
    engine: str
    seconds: float
    winners: dict[str, int]
    intervals: dict[str, tuple[float, float]]
    levels: dict[str, int]
    reasons: dict[str, int]
    mean_turns: float
    units: list[UnitSummary]
    unused_orders: list[OrderLine]


class Tally:
    """Holds no rows, so it is the same size after any number of battles."""

    def __init__(self, scenario: Scenario, order_lines: Sequence[OrderLine]) -> None:
        self.unused = dict(enumerate(order_lines))
        self.scenario = scenario
        self.battles = self.turns = 0
        self.winners = dict.fromkeys([*scenario.sides, "both", "draw", "unfinished"], 0)
        self.levels: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.fates = [Fate() for _ in scenario.units]

    def add(self, chunk: Chunk) -> None:
        self.battles += len(chunk.rows)
        for row in chunk.rows:
            self.turns += row.turns
            self.winners[row.winner] += 1
            if row.outcome is not None:
                self.levels[row.outcome.level] += 1
                self.reasons[row.outcome.reason] += 1
        self.unused = {number: line for number, line in self.unused.items() if not chunk.uses[number]}
        for total, fate in zip(self.fates, chunk.fates, strict=True):
            total.add(fate)

    def summary(self, seed: int, engine: str, seconds: float) -> Summary:
        scenario = self.scenario
        return Summary(
            scenario=scenario.name,
            battles=self.battles,
            seed=seed,
            engine=engine,
            seconds=seconds,
            winners=self.winners,
            intervals={winner: interval(count, self.battles) for winner, count in self.winners.items()},
            levels={level: self.levels[level] for level in scenario.levels if level in self.levels},
            reasons=dict(self.reasons.most_common()),
            mean_turns=self.turns / self.battles,
            unused_orders=list(self.unused.values()),
            units=[
                UnitSummary(
                    name=unit.name,
                    side=scenario.sides[unit.side],
                    mean_damage=fate.damage / self.battles,
                    status={status.word: fate.statuses[status] for status in Status if fate.statuses[status]},
                    destroyed_by={cause.word: fate.destroyed_by[cause] for cause in Cause if fate.destroyed_by[cause]},
                )
                for unit, fate in zip(scenario.units, self.fates, strict=True)
            ],
        )
