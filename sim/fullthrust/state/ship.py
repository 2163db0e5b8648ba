"""This module holds a ship's record sheet."""

from typing import Annotated

import attrs

from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.fullthrust.rules.arcs import covers, is_aft
from sim.fullthrust.rules.designs.design import MAX_SYSTEMS
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.systems import Kind
from sim.fullthrust.rules.weapons import Armament
from sim.space.craft import Craft
from sim.space.geometry import NEVER

ENDLESS = -1
"""This is the load of a system that never runs out."""


@attrs.define
class System:
    kind: Kind
    arcs: int = 0
    hits: int = 0
    needled: int = 0  # of those, how many are past repair
    load: int = ENDLESS
    full_load: int = ENDLESS
    busy: int = 0  # within one phase: whether it has fired, or how many parties work on it
    incoming: int = 0  # needle hits that have yet to land


@attrs.define
class Group:
    """Only a fighter group has these figures."""

    traits: int = 0
    home: int = NOBODY
    endurance: int = 0
    turns_spent: int = 0  # since that ran out
    balks: int = 0  # failures of morale, running
    # Within one turn.
    is_just_launched: bool = False
    quarry: int = NOBODY  # that it flew at
    foe: int = NOBODY  # in a dogfight


@attrs.define(kw_only=True, eq=False)
class Ship(Craft):
    edition: Edition
    kind: int
    rows: int
    rows_checked: int
    armour: int = 0
    armour_lost: int = 0
    crew: int = 0
    troops_lost: int = 0
    is_merchant: bool = False
    is_carrier: bool = False
    bound_for: int = NOBODY  # with a cargo that scores
    full_thrust: int
    full_screens: int = 0
    fires_aft: bool
    group: Group = attrs.Factory(Group)

    # These follow from the systems; see update_capabilities.
    armament: Armament = attrs.Factory(Armament)
    guns: int = 0  # the kinds that work
    first_gun: int = 0  # and the stretch of its systems that holds them all
    end_of_guns: int = 0
    screens: int = 0
    parties: int = 0  # besides the crew
    can_sweep: bool = False
    needs_repair: bool = False

    # Within one turn.
    drift_x: float = 0.0  # where it would have ended with no order
    drift_y: float = 0.0
    is_steady: bool = True
    has_crashed: bool = False
    crashed_into: Cause = Cause.ASTEROID
    sweeping: bool = False
    has_defended: bool = False
    has_fired: bool = False
    incoming: int = 0  # damage rolled against it that has yet to land
    piercing: int = 0  # and more, which armour does not stop
    incoming_mean: int = 0  # what that fire should do, which is all that gunners know until it lands
    is_needled: bool = False
    troops_sent: int = 0
    next_mine: int = NOBODY
    next_mine_time: float = NEVER

    system_count: int
    systems: Annotated[list[System], MAX_SYSTEMS]


@rule
def hits_to_lose(system: System) -> int:
    """A drive limps on after its first."""
    return 2 if system.kind == Kind.DRIVE else 1


@rule
def is_working(system: System) -> bool:
    return system.hits < hits_to_lose(system) and system.load != 0


@rule
def knock_out(system: System) -> None:
    """Ours: what holds ammunition loses it, and so is not worth mending."""
    if system.load == ENDLESS:
        system.hits += 1
    else:
        system.load = 0


@rule
def use_up(system: System) -> None:
    system.busy = 1
    system.load -= 0 if system.load == ENDLESS else 1


@rule
def is_repairable(system: System) -> bool:
    return system.hits > system.needled and system.kind != Kind.DAMAGE_CONTROL


@rule
def bears(ship: Ship, weapon: System, arc: int) -> bool:
    return covers(weapon.arcs, arc) and (ship.fires_aft or not is_aft(arc))


@rule
def is_ready(ship: Ship, weapon: System, arc: int) -> bool:
    return bears(ship, weapon, arc) and weapon.busy == 0 and is_working(weapon)


@rule
def stand_by(ship: Ship) -> None:
    for system in ship.systems[: ship.system_count]:
        system.busy = 0


@rule
def count_working(ship: Ship, kind: Kind) -> int:
    count = 0
    for system in ship.systems[: ship.system_count]:
        if system.kind == kind and is_working(system):
            count += 1
    return count


@rule
def boxes_left(ship: Ship) -> int:
    """Return a ship's hull boxes, or a fighter group's craft."""
    return ship.hull - ship.damage
