"""This module covers victory tables: from a score, and who holds the field, to a level."""

import itertools
from collections.abc import Mapping

import attrs

from sim.core.entries import Entry
from sim.core.events import OPTIONAL
from sim.core.rule import NOBODY

MAX_LEVELS = 50
VICTORY, DRAW = "Victory", "Draw"  # the levels of a scenario with no table
AT_THE_LIMIT = "the turn limit was reached"
BY_AN_OBJECTIVE = "an objective was achieved"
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
    """With no levels, whoever holds the field wins, and otherwise the sign of the score decides.

    In space, a team stands in place of each side.
    """

    scored_for: int  # the side that a positive score favours
    levels: tuple[Level, ...] = ()  # from that side's best result to its worst
    field_shift: tuple[int, ...] = (0, 0)  # levels gained by holding the field, by side
    scores_losses: bool = True  # or only objectives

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

    def least_win_of(self, side: int) -> Level:
        return self._wins_of(side)[0]

    def _wins_of(self, side: int) -> list[Level]:
        """Return a side's levels of victory, from the least."""
        wins = [level for level in self.levels if level.winner == side]
        return wins[::-1] if side == self.scored_for else wins

    def reward(self, outcome: Outcome, side: str) -> float:
        """Return 1 for a side's best level of victory and a share of that for a lesser. Its enemy loses as much."""
        if outcome.winner is None:
            return 0.0
        share = 1.0
        if self.levels:
            earned = next(level for level in self.levels if level.name == outcome.level)
            wins = self._wins_of(earned.winner)
            share = (wins.index(earned) + 1) / len(wins)
        return share if outcome.winner == side else -share

    def outcome(self, sides: tuple[str, ...], score: float, holder: int, reason: str) -> Outcome:
        level = self.level(score, holder)
        return Outcome(None if level.winner == NOBODY else sides[level.winner], level.name, score, reason)


def read_victory(
    entry: Entry, sides: tuple[str, ...], named_in: Entry, teams: Mapping[str, int] | None = None
) -> VictoryTable:
    """In space, `sides` are the contenders, and `teams` has the one that each name stands for.

    A table inherited from another file is no place to report that this file's sides do not suit it.
    """
    faults = entry.problems.faults
    known = len(faults)
    victory = _read_table(entry, sides, teams)
    if faults[known:] and entry.file != named_in.file:
        first, faults[known:] = faults[known], []
        named_in.refuse(f"these sides need the base's names, or a [victory] table of their own ({first})")
    return victory


def _read_table(entry: Entry, sides: tuple[str, ...], teams: Mapping[str, int] | None) -> VictoryTable:
    table = entry.table(["scored_for", "levels", "holding_the_field", *["scoring"] * bool(teams)])
    numbers = teams or {name: number for number, name in enumerate(sides)}
    shifts = [0] * len(sides)
    for name, shift in table["holding_the_field"].table(numbers).items():
        shifts[numbers[name]] = shift.integer(0, MAX_LEVELS, default=shifts[numbers[name]])
    levels = tuple(_read_level(level, numbers) for level in table["levels"].items(MAX_LEVELS))
    if levels and len(sides) > 2:
        table["levels"].refuse("levels are for two sides or two teams; remove them, and the highest score wins")
    elif levels and not _is_ladder(levels):
        table["levels"].refuse(
            "levels are out of order; expected those with at_least, highest first, "
            "then one with no figure, then those with at_most, highest first"
        )
    return VictoryTable(
        scored_for=table["scored_for"].choice(numbers, default=0) or 0,
        levels=levels,
        field_shift=tuple(shifts),
        scores_losses=not teams or bool(table["scoring"].choice({"losses": True, "objectives": False}, default=True)),
    )


def _read_level(entry: Entry, sides: Mapping[str, int]) -> Level:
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
