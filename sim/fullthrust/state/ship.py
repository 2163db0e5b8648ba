"""This module holds a ship's record sheet."""

from collections.abc import Iterable
from typing import Annotated

import attrs

from sim.core.rule import NOBODY, PLAIN_ONLY, for_the_record, rule
from sim.core.status import Cause
from sim.fullthrust.rules.arcs import covers, is_aft
from sim.fullthrust.rules.designs.design import MAX_LAYERS, MAX_MODELS, MAX_SYSTEMS
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.rows import Gun
from sim.fullthrust.rules.systems import CORE, Kind
from sim.fullthrust.rules.weapons import SHROUD_SCREENS, Armament
from sim.space.craft import Craft
from sim.space.geometry import NEVER

ENDLESS = -1
"""This is the load of a system that never runs out."""
BASIC, ENHANCED, SUPERIOR = range(3)  # sensors


@attrs.define
class System:
    fitting: Fitting = attrs.field(metadata=PLAIN_ONLY)
    kind: Kind
    arcs: int = 0
    model: int = NOBODY  # of a weapon, among its ship's
    hits: int = 0
    needled: int = 0  # of those, how many are past repair
    load: int = ENDLESS
    full_load: int = ENDLESS
    timer: int = 0  # the turns until a launcher is charged, a bridge recovers or life support gives out
    busy: int = 0  # within one phase: whether it has fired, or how many parties work on it
    incoming: int = 0  # needle hits that have yet to land
    pulses: int = 0  # and an EMP projector's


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
    layers: Annotated[list[int], MAX_LAYERS] = attrs.Factory(list)  # the boxes left in each, from the innermost
    full_layers: tuple[int, ...] = attrs.field(default=(), metadata=PLAIN_ONLY)
    layer_count: int = 0
    mass: int = 0
    crew: int = 0
    troops_lost: int = 0
    is_merchant: bool = False
    is_carrier: bool = False
    bound_for: int = NOBODY  # with a cargo that scores
    full_thrust: int
    full_screens: int = 0
    full_advanced_screens: int = 0
    has_plain_guns: bool = True  # to which its armament is true
    has_timers: bool = False
    fires_aft: bool
    group: Group = attrs.Factory(Group)

    # These follow from the systems; see update_capabilities.
    armament: Armament = attrs.Factory(Armament)
    guns: int = 0  # the kinds that work
    first_gun: int = 0  # and the stretch of its systems that holds them all
    end_of_guns: int = 0
    screens: int = 0
    advanced_screens: int = 0  # among those
    area_controls: int = 0  # the friends that it can guard
    sensors: int = BASIC
    has_shroud: bool = False
    has_area_ecm: bool = False
    has_ecm: bool = False
    is_out_of_control: bool = False
    is_changed: bool = False  # since these were worked out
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
    is_shrouded: bool = False
    is_jamming: bool = False
    is_blinded: bool = False  # by its own area ECM
    ecm: int = 0  # the inches that ECM takes off the reach of missiles and fighters
    called_for: int = NOBODY  # the word for the guns that it is directing
    incoming: int = 0  # hull damage rolled against it that has yet to land
    stopped: int = 0  # and what its armour has stopped
    incoming_mean: int = 0  # what that fire should do, which is all that gunners know until it lands
    is_needled: bool = False
    troops_sent: int = 0
    next_mine: int = NOBODY
    next_mine_time: float = NEVER

    models: Annotated[tuple[Gun, ...], MAX_MODELS] = ()
    system_count: int
    systems: Annotated[list[System], MAX_SYSTEMS + CORE.bit_count()]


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


@rule
def screens_of(ship: Ship) -> int:
    """Return the level that energy weapons meet this turn."""
    return SHROUD_SCREENS if ship.is_shrouded else ship.screens


@rule
def is_silent(ship: Ship) -> bool:
    """Say whether it can fire nothing this turn, not even point defence."""
    return ship.is_shrouded or ship.is_out_of_control


@for_the_record
def own_name(system: System) -> str:
    return system.fitting.own_name


def losses_of(systems: Iterable[System]) -> tuple[str, ...]:
    return tuple(str(system.fitting) for system in systems for _ in range(system.hits))
