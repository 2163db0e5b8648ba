"""This module covers victory tables: from a score, and who holds the field, to a level."""

import itertools

import attrs

from sim.core.entries import Entry
from sim.core.events import OPTIONAL
from sim.core.rule import NOBODY

MAX_LEVELS = 50
VICTORY, DRAW = "Victory", "Draw"  # the levels of a scenario with no table
AT_THE_LIMIT = "the turn limit was reached"
BOTH, NO_VICTORY = "both", "No victory"  # where the sides are judged separately


@attrs.frozen
class Reward:
    """A reward is what a side takes from a battle into its campaign."""

    reputation: int
    experience: dict[str, int] = attrs.field(hash=False)  # by unit's name
    recovered: tuple[str, ...] = ()  # units that sat this one out, and are now fit


@attrs.frozen
class SideResult:
    level: str
    score: float
    reward: Reward | None = attrs.field(default=None, metadata=OPTIONAL)


@attrs.frozen
class Outcome:
    """An outcome says how a battle ended. `winner` is a side's name, "both", or None for a draw.

    Where the sides are judged separately, `sides` has each one's own `level` and `score`, by its name.
    """

    winner: str | None
    level: str
    score: float
    reason: str
    sides: dict[str, SideResult] | None = attrs.field(default=None, hash=False, metadata=OPTIONAL)


@attrs.frozen
class Level:
    """A level is a row of the victory table. A score earns it by reaching `at_least`, or by falling to `at_most`."""

    name: str
    winner: int = NOBODY
    at_least: float | None = None
    at_most: float | None = None


@attrs.frozen
class VictoryTable:
    """With no levels, whoever holds the field wins, and otherwise the sign of the score decides."""

    scored_for: int  # the side that a positive score favours
    levels: tuple[Level, ...] = ()  # from that side's best result to its worst
    field_shift: tuple[int, ...] = (0, 0)  # levels gained by holding the field, by side

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(level.name for level in self.levels) or (VICTORY, DRAW)

    def earned(self, score: float) -> int:
        """Return the row that a score reaches. Between two printed figures it stays on the row nearer the middle."""
        rows = list(enumerate(self.levels))
        reached = (
            [n for n, level in rows if level.at_least is not None and score >= level.at_least]
            + [n for n, level in reversed(rows) if level.at_most is not None and score <= level.at_most]
            + [n for n, level in rows if level.at_least is None and level.at_most is None]
        )
        return reached[0]

    def level(self, score: float, holder: int) -> Level:
        if not self.levels:
            leader = self.scored_for if score > 0 else 1 - self.scored_for if score < 0 else NOBODY
            winner = leader if holder == NOBODY else holder
            return Level(DRAW if winner == NOBODY else VICTORY, winner)
        shift = 0 if holder == NOBODY else self.field_shift[holder]
        place = self.earned(score) + (-shift if holder == self.scored_for else shift)
        return self.levels[min(max(place, 0), len(self.levels) - 1)]

    def reward(self, outcome: Outcome, side: str) -> float:
        """Return 1 for a side's best level of victory and a share of that for a lesser. Its enemy loses as much."""
        if outcome.winner is None:
            return 0.0
        share = 1.0
        if self.levels:
            earned = next(level for level in self.levels if level.name == outcome.level)
            wins = [level for level in self.levels if level.winner == earned.winner]
            rising = wins[::-1] if earned.winner == self.scored_for else wins
            share = (rising.index(earned) + 1) / len(wins)
        return share if outcome.winner == side else -share

    def outcome(self, sides: tuple[str, ...], score: float, holder: int, reason: str) -> Outcome:
        level = self.level(score, holder)
        return Outcome(None if level.winner == NOBODY else sides[level.winner], level.name, score, reason)


def read_victory(entry: Entry, sides: tuple[str, ...], named_in: Entry) -> VictoryTable:
    """A table inherited from another file is no place to report that this file's sides do not suit it."""
    if not entry or entry.file == named_in.file:
        return _read_table(entry, sides)
    faults = entry.problems.faults
    known = len(faults)
    victory = _read_table(entry, sides)
    if faults[known:]:
        first, faults[known:] = faults[known], []
        named_in.refuse(f"these sides need the base's names, or a [victory] table of their own ({first})")
    return victory


def _read_table(entry: Entry, sides: tuple[str, ...]) -> VictoryTable:
    table = entry.table(["scored_for", "levels", "holding_the_field"])
    numbers = {name: number for number, name in enumerate(sides)}
    shifts = table["holding_the_field"].table(sides)
    levels = tuple(_read_level(level, numbers) for level in table["levels"].items(MAX_LEVELS))
    if levels and not _is_ladder(levels):
        table["levels"].refuse(
            "levels are out of order; expected those with at_least, highest first, "
            "then one with no figure, then those with at_most, highest first"
        )
    return VictoryTable(
        scored_for=table["scored_for"].choice(numbers, default=0) or 0,
        levels=levels,
        field_shift=tuple(shift.integer(0, MAX_LEVELS, default=0) for shift in shifts.values()),
    )


def _read_level(entry: Entry, sides: dict[str, int]) -> Level:
    table = entry.table(["name", "winner", "at_least", "at_most"])
    winner = table["winner"].choice(sides, default=NOBODY)
    return Level(
        name=table["name"].name(),
        winner=NOBODY if winner is None else winner,
        at_least=table["at_least"].number() if table["at_least"] else None,
        at_most=table["at_most"].number() if table["at_most"] else None,
    )


def _is_ladder(levels: tuple[Level, ...]) -> bool:
    upper = [level.at_least for level in levels if level.at_least is not None]
    lower = [level.at_most for level in levels if level.at_most is not None]
    shape = [(level.at_least is not None, level.at_most is not None) for level in levels]
    in_order = [(True, False)] * len(upper) + [(False, False)] + [(False, True)] * len(lower)
    return shape == in_order and all(a > b for a, b in itertools.pairwise(upper + lower))
