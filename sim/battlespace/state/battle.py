"""This module holds the state that a turn changes."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import attrs

from sim.battlespace.events import Modifier
from sim.battlespace.rules.arcs import ARCS
from sim.battlespace.state.ship import Ship, Weapon
from sim.core.dice import Dice
from sim.core.events import Log
from sim.core.objectives import Quota
from sim.core.orders import Order
from sim.core.rule import NOBODY, PLAIN_ONLY
from sim.core.state import Result
from sim.space.craft import Pose
from sim.space.field import Field
from sim.space.hexmove import Plot, Track
from sim.space.objectives import Objective, Progress
from sim.space.paths import Path
from sim.space.sides import Side

MAX_CLOUDS = 64


@attrs.frozen(kw_only=True)
class Setting:
    is_vector: bool
    has_short_ranges: bool
    bracketing: bool
    striking: bool
    has_fog: bool
    turn_limit: int


@attrs.define
class Bearing:
    """A bearing says how a possible target lies from the unit that is firing."""

    target: int = 0
    hexes: int = 0
    arcs: int = 0  # a bit for each that covers it
    standard_bracket: int = 0
    capital_bracket: int = 0
    aspect: int = 0
    need: int = 0  # before the range, and whatever depends on the weapon
    weight: float = 0.0  # what a standard point of damage to it is worth
    most: int = 0  # damage from one hit that does it any harm
    is_small: bool = False
    scale: int = 1  # of its armour
    in_dust: bool = False
    has_lock: bool = False  # through that
    is_lost: bool = False  # in it, for this turn
    screens: int = 0  # the modifier for them
    is_stealthy: bool = False
    is_dead_ahead: bool = False
    may_bracket: bool = False
    is_crowded: bool = False  # its hex holds something that a screen launcher should not harm


@attrs.define
class Attack:
    ship: int = 0
    bay: int = 0
    target: int = 0
    hexes: int = 0
    aspect: int = 0
    need: int = 0
    damage: int = 0
    weapons: int = 0
    weapon: int = 0
    is_resolved: bool = False
    stopped: int = 0  # of its damage, by point defence
    hindrance: int = 0  # which that adds to a capital missile's need
    modifiers: tuple[tuple[Modifier, int], ...] = attrs.field(default=(), metadata=PLAIN_ONLY)


@attrs.define(kw_only=True)
class Helmsman:
    """This is working room for one unit's move."""

    plot: Plot = attrs.Factory(Plot)
    trial: Plot = attrs.Factory(Plot)
    track: Track = attrs.Factory(Track)
    path: Path = attrs.Factory(Path)
    look_ahead: Path = attrs.Factory(Path)
    best_merit: float = 0.0

    aim: Pose = attrs.Factory(Pose)
    stand_off: int = 0
    quarry: int = NOBODY
    holds_range: bool = False  # whatever it could do from nearer
    top_speed: int = 0
    must_match: bool = False  # its velocity, in its hex
    must_align: bool = False  # its facing too
    may_leave: bool = False  # the map
    open_edges: int = 0  # by which its errand lets it
    jump_point: int = NOBODY  # that it makes for
    reserved: int = 0  # thrust, for evading and rolling
    budget: int = 0
    heaviest_arc: int = 0
    wanted_dq: float = 0.0
    wanted_dr: float = 0.0


@attrs.define(kw_only=True)
class Gunners:
    """This is working room for the fire phase."""

    attack_count: int = 0
    arc_values: Annotated[list[float], ARCS] = attrs.Factory(lambda: [0.0] * ARCS)
    arc_heat: Annotated[list[int], ARCS] = attrs.Factory(lambda: [0] * ARCS)


@attrs.define
class Cloud:
    q: int = 0
    r: int = 0
    screens: int = 0


@attrs.define
class Screens:
    count: int = 0
    clouds: Annotated[list[Cloud], MAX_CLOUDS] = attrs.Factory(lambda: [Cloud() for _ in range(MAX_CLOUDS)])


class BattleState(NamedTuple):
    ships: Sequence[Ship]
    sides: Sequence[Side]
    objectives: Sequence[Objective]
    progress: Sequence[Progress]
    endings: Sequence[Quota]  # from the shorthand, each of which ends the battle once it is met
    weapons: Sequence[Weapon]
    orders: Sequence[Order]  # this turn's, by unit
    bearings: Sequence[Bearing]
    attacks: Sequence[Attack]
    helmsman: Helmsman
    gunners: Gunners
    screens: Screens
    field: Field
    setting: Setting
    result: Result
    dice: Dice
    log: Log | None
