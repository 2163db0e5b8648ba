"""This module holds a battle's state between turns."""

import math
from typing import Annotated, Any, Self

import attrs

from sim.core.dice import PLAY_OUT_STREAM, Dice, seed_dice
from sim.core.events import OPTIONAL, MineId, SideId
from sim.core.knowledge import PUBLIC
from sim.core.scenario import MAX_SIDES, Mine, Unit
from sim.core.status import Status


@attrs.frozen(kw_only=True)
class UnitState:
    """A state holds what a turn can change about a unit. Only insiders see a field that names no audience."""

    status: Status = attrs.field(metadata=PUBLIC)
    controller: SideId = attrs.field(metadata=PUBLIC)
    on_field: bool = attrs.field(metadata=PUBLIC)
    x: float = attrs.field(metadata=PUBLIC)
    y: float = attrs.field(metadata=PUBLIC)
    damage: int
    is_identified: bool = attrs.field(default=False, metadata=OPTIONAL | PUBLIC)  # by every enemy, under fog of war
    contact: int = attrs.field(default=0, eq=False, metadata=OPTIONAL | PUBLIC)
    """Under fog of war it has this number from when it is first seen. Verifying does not compare it."""

    @property
    def word(self) -> str:
        """Return the unit's status, or something more telling."""
        return self.status.word

    @property
    def takes_part(self) -> bool:
        """Say whether the unit is, was or may yet be in the battle."""
        return True

    @property
    def is_in_sight(self) -> bool:
        """It is on the field or has left it by itself, and is not waiting or aboard another."""
        return self.status not in (Status.WAITING, Status.CARRIED)

    @property
    def spot(self) -> tuple[float, float]:
        """Return where it is on the plane, as a move's path gives points."""
        return self.x, self.y

    def range_to(self, other: Self) -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def details(self, unit: Unit) -> dict[str, Any]:
        """Return what the rule set adds to this unit's JSON."""
        return {}


@attrs.frozen(kw_only=True)
class Snapshot:
    """A snapshot and its scenario are enough to go on from. No side sees a field that names no audience."""

    turn: int = attrs.field(metadata=PUBLIC)
    dice: tuple[int, int, int, int]
    units: tuple[UnitState, ...]
    mines_gone: tuple[MineId, ...] = attrs.field(default=(), metadata=PUBLIC)
    mines_laid: tuple[Mine, ...] = attrs.field(
        default=(), metadata=OPTIONAL | PUBLIC
    )  # numbered on from the scenario's

    def live_mines(self, first: tuple[Mine, ...]) -> list[Mine]:
        """Return the live mines among the scenario's, and among those laid since."""
        gone = set(self.mines_gone)
        return [mine for number, mine in enumerate(first + self.mines_laid) if number not in gone]

    def with_fresh_dice(self, seed: int) -> Self:
        dice = Dice()
        seed_dice(dice, seed, PLAY_OUT_STREAM)
        return attrs.evolve(self, dice=(dice.a, dice.b, dice.c, dice.counter))

    def with_memory_from(self, other: Self, side: int) -> Self:
        """Return it with whatever a side's own bot remembers in another snapshot."""
        return self


@attrs.define
class Result:
    """A result says where a battle stands, in numbers."""

    turn: int = 0
    ending: int = 0  # the rule set's reason for ending; 0 while the battle goes on
    side: int = -1  # whom that reason concerns
    score: float = 0.0  # the lead of the team that is scored for
    achieved: int = 0  # a bit for each objective
    scores: Annotated[list[float], MAX_SIDES] = attrs.Factory(lambda: [0.0] * MAX_SIDES)  # by side
