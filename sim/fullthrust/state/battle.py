"""This module holds the state that a turn changes."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import attrs

from sim.core.dice import Dice
from sim.core.events import Log
from sim.core.orders import Order
from sim.core.rule import NOBODY
from sim.core.scenario import MAX_SIDES
from sim.core.state import Result
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.rows import Gun
from sim.fullthrust.rules.systems import Kind
from sim.fullthrust.state.ship import Ship
from sim.space.field import Field
from sim.space.objectives import Objective, Progress
from sim.space.patches import Patch
from sim.space.sides import Side


@attrs.define
class LaidMine:
    side: int  # NOBODY while it is still in a minelayer
    x: float
    y: float
    live: bool = True


@attrs.define
class Missile:
    """This is a missile, or the marker of a salvo or a plasma bolt. Each launcher has a row."""

    kind: Kind = Kind.MISSILE
    ship: int = NOBODY  # that launched it
    target: int = NOBODY
    aim: int = 0  # the kinds of system that a needle is meant for
    x: float = 0.0
    y: float = 0.0
    course: int = 12
    strength: int = 0  # of a plasma bolt
    turns_left: int = 0  # 0 in a row that is not in use


@attrs.define
class Raid:
    """A raid is a fighter group, a missile, a salvo or a plasma bolt, as point defence sees it."""

    group: int = NOBODY
    missile: int = NOBODY
    target: int = NOBODY  # or none, for a bolt, or a group that is only passing
    guarded_by: int = NOBODY  # the last ship to take on its target's defence
    guns: int = 0  # that have fired at it
    kills: int = 0


@attrs.frozen(kw_only=True)
class Setting:
    """The setting holds the scenario's options, and what else about it seldom changes."""

    edition: Edition
    vector_movement: bool
    beam: Gun  # how fighters, mines and dust roll
    has_carrying: bool  # any hangar or dock
    has_electronics: bool  # any ECM or better sensors
    core_explosions: bool
    alternating_fire: bool
    aft_fire: bool
    striking: bool
    has_fog: bool
    turn_limit: int
    first_mines: int  # laid before the battle
    minefields: Annotated[tuple[Patch, ...], MAX_SIDES]  # by the side that each threatens


@attrs.define
class Bearing:
    """A bearing says how a possible target lies from the ship that is firing."""

    target: int = 0
    arc: int = 0
    band: int = 0
    inches: float = 0.0
    speed: int = 0
    screens: int = 0  # these four as the gunners reckon them
    advanced_screens: int = 0
    boxes: int = 0
    hurt: int = 0  # its damage, and what other ships' fire should add to that
    controlled: int = 0  # the kinds of gun for which a fire control is already on it
    in_dust: bool = False
    has_lock: bool = False  # through that
    is_lost: bool = False  # in it, for this turn


class BattleState(NamedTuple):
    ships: Sequence[Ship]
    sides: Sequence[Side]
    objectives: Sequence[Objective]
    progress: Sequence[Progress]
    mines: Sequence[LaidMine]
    mine_patches: Sequence[Patch]
    missiles: Sequence[Missile]
    orders: Sequence[Order]  # this turn's, by ship
    bearings: Sequence[Bearing]  # working room for the fire phase
    ship_patches: Sequence[Patch]  # the same
    raids: Sequence[Raid]  # and for point defence
    field: Field
    setting: Setting
    result: Result
    dice: Dice
    log: Log | None
