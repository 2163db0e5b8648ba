"""The state that a turn changes."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import attrs

from sim.core.dice import Dice
from sim.core.events import Log
from sim.core.orders import Order
from sim.core.state import Result
from sim.fullthrust.ship import Ship
from sim.space.field import Field


@attrs.define
class LaidMine:
    side: int
    x: float
    y: float
    live: bool = True


@attrs.frozen
class Box:
    """Encloses a side's mines, to spare distant ships a look at each. With no mines it encloses nothing."""

    west: float
    south: float
    east: float
    north: float


@attrs.frozen(kw_only=True)
class Setting:
    """The scenario's options, and what else about it never changes."""

    alternating_fire: bool
    striking: bool
    has_fog: bool
    turn_limit: int
    scored_for: int
    minefields: Annotated[tuple[Box, ...], 2]


@attrs.define
class Bearing:
    """How a possible target lies from the ship that is firing."""

    target: int = 0
    arc: int = 0
    band: int = 0
    inches: float = 0.0
    has_beam_control: bool = False  # a fire control is already on it
    has_torpedo_control: bool = False


class Battle(NamedTuple):
    ships: Sequence[Ship]
    mines: Sequence[LaidMine]
    orders: Sequence[Order]  # this turn's, by ship
    bearings: Sequence[Bearing]  # working room for the fire phase
    field: Field
    setting: Setting
    result: Result
    dice: Dice
    log: Log | None
