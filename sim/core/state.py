"""A battle's state between turns: the whole of it, and what a side may see."""

import math
from typing import Any, Self

import attrs

from sim.core.dice import PLAY_OUT_STREAM, Dice, seed_dice
from sim.core.events import OPTIONAL, MineId, SideId
from sim.core.scenario import Mine, Unit
from sim.core.status import Status


@attrs.frozen(kw_only=True)
class UnitState:
    """What a turn can change about a unit. Each rule set adds its own fields."""

    status: Status
    controller: SideId
    on_field: bool
    x: float
    y: float
    damage: int
    is_identified: bool = attrs.field(default=False, metadata=OPTIONAL)  # by every enemy, under fog of war

    @property
    def word(self) -> str:
        """Its status, or something more telling."""
        return self.status.word

    @property
    def takes_part(self) -> bool:
        """Whether it is, was or may yet be in the battle."""
        return True

    @property
    def is_concealed(self) -> bool:
        """Whether it is on the field without the enemy's knowing where."""
        return False

    @property
    def is_laid_bare(self) -> bool:
        """Whether the enemy knows all about it, even under fog of war."""
        return False

    def range_to(self, other: Self) -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def veiled(self) -> Self:
        """Without what the enemy's sensors cannot tell. Each rule set takes out its own fields."""
        return attrs.evolve(self, damage=0)

    def details(self, unit: Unit) -> dict[str, Any]:
        """What the rule set adds to this unit's JSON."""
        return {}


@attrs.frozen(kw_only=True)
class Snapshot:
    """The whole state between two turns. With its scenario, it is enough to go on from."""

    turn: int
    dice: tuple[int, int, int, int]
    units: tuple[UnitState, ...]
    mines_gone: tuple[MineId, ...] = ()
    mines_laid: tuple[Mine, ...] = attrs.field(default=(), metadata=OPTIONAL)  # numbered on from the scenario's

    def live_mines(self, first: tuple[Mine, ...]) -> list[Mine]:
        """Of the scenario's, and of those laid since."""
        gone = set(self.mines_gone)
        return [mine for number, mine in enumerate(first + self.mines_laid) if number not in gone]

    def with_fresh_dice(self, seed: int) -> Self:
        dice = Dice()
        seed_dice(dice, seed, PLAY_OUT_STREAM)
        return attrs.evolve(self, dice=(dice.a, dice.b, dice.c, dice.counter))

    def as_seen_by(self, side: int) -> Self:
        """Without any secret of the enemy's that is not in its units."""
        return self


@attrs.frozen(kw_only=True)
class UnitView:
    """A unit as a side sees it. `side` is whose it was at the start, and `controller` is who orders it now."""

    name: str
    kind: str
    side: str
    controller: str
    status: str
    position: tuple[float, float]
    course: int
    speed: int
    thrust: int
    hull: int
    damage: int


@attrs.frozen(kw_only=True)
class View:
    """What a side may know as it writes its orders for `turn`."""

    side: str
    turn: int
    own: tuple[UnitView, ...]
    """The units that it may order, prizes included."""
    enemies: tuple[UnitView, ...]
    enemy_mines: tuple[tuple[float, float], ...]


@attrs.define
class Result:
    """Where a battle stands, in numbers."""

    turn: int = 0
    ending: int = 0  # the rule set's reason for ending; 0 while the battle goes on
    side: int = -1  # whom that reason concerns
    score: float = 0.0
