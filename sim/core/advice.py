"""This module says what a side may ask the rules before it commits its orders.

No answer depends on the dice or on enemy orders.
"""

from collections.abc import Mapping
from typing import Protocol

import attrs

from sim.core.events import Event
from sim.core.orders import Order
from sim.core.state import UnitState

Spot = tuple[float, float]
SAME_SPOT = 6  # decimal places


@attrs.frozen(kw_only=True)
class Move:
    order: Order  # that plots it
    path: tuple[Spot, ...]  # from where the unit is to where it ends
    course: int
    speed: int
    dangers: tuple[str, ...] = ()  # that would harm or lose the unit
    costs: tuple[str, ...] = ()  # lesser drawbacks


def end_of(move: Move) -> Spot:
    return round(move.path[-1][0], SAME_SPOT), round(move.path[-1][1], SAME_SPOT)


@attrs.frozen
class ExpectedDamage:
    target: int
    distance: float
    damage: float  # to expect from all that bears, in the target's own points
    chance: float = attrs.field(default=1.0, eq=False)  # that any of it hits


@attrs.frozen
class Prospect:
    """This is what a unit could do, and have done to it, where a move would end."""

    shots: tuple[ExpectedDamage, ...] = ()  # best first
    threats: Mapping[int, float] = attrs.Factory(dict)  # the damage to expect from each enemy that bears

    @property
    def taken(self) -> float:
        """Return the damage to expect if every enemy that can fire at the unit does."""
        return sum(self.threats.values())


@attrs.frozen(kw_only=True)
class Forecast:
    """A forecast tells of a unit's coming turn, if every enemy holds its course and speed."""

    order: Order  # as its plan or bot would complete it
    move: Move | None  # None if it will not be on the field
    state: UnitState  # after moving
    refusals: tuple[Event, ...]
    shots: tuple[ExpectedDamage, ...]  # from there, best first
    blocked: tuple[int, ...] = ()  # the enemies in range that terrain hides


class Adviser(Protocol):
    def forecast(self, orders: Mapping[int, Order]) -> dict[int, Forecast]:
        """Forecast the turn of each unit that the side may order. These orders replace those of the plans and bots."""

    def moves(self, unit: int, order: Order) -> list[Move]:
        """Return the cheapest way to each position, course and speed, with the rest of this order, cheapest first."""

    def finishes(self, unit: int, order: Order, spot: Spot) -> list[Move]:
        """Return the cheapest way to each course on which the unit can end there."""

    def offers(self, unit: int) -> list[Order]:
        """Return whatever the unit could be told besides a move or a target, a clause to an order."""

    def assumed(self) -> dict[int, Move]:
        """Return the move that forecasts assume of each unit that is not the side's, unless that is to stand."""

    def prospect(self, unit: int, move: Move) -> Prospect:
        """Say how the unit would stand after this move, with the rest of its side under their plans and bots."""
