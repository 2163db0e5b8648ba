"""A ship's record sheet."""

from typing import Annotated

import attrs

from sim.core.rule import NOBODY, rule
from sim.fullthrust.arcs import AFT, ARCS, covers
from sim.fullthrust.design import MAX_SYSTEMS
from sim.fullthrust.systems import Kind
from sim.fullthrust.weapons import BANDS_PER_BEAM_STEP, BEAM_STEPS, Armament, beam_dice, weapon_range
from sim.space.craft import Craft
from sim.space.geometry import NEVER


@attrs.define
class System:
    kind: Kind
    arcs: int = 0
    hits: int = 0
    busy: int = 0  # within one phase: whether it has fired, or how many parties work on it


@attrs.define(kw_only=True, eq=False)
class Ship(Craft):
    kind: int
    size_group: int
    points: int
    rows: int
    rows_checked: int
    full_thrust: int
    fires_aft: bool
    systems: Annotated[list[System], MAX_SYSTEMS]
    system_count: int

    # These follow from the systems; see take_stock.
    armament: Armament = attrs.Factory(Armament)
    screens: int = 0
    parties: int = 0
    can_sweep: bool = False
    needs_repair: bool = False

    # Within one turn.
    sweeping: bool = False
    has_fired: bool = False
    incoming: int = 0  # damage rolled against it that has yet to land
    next_mine: int = NOBODY
    next_mine_time: float = NEVER


@rule
def is_working(system: System) -> bool:
    """A drive limps on after its first hit. Anything else is lost to it."""
    return system.hits < (2 if system.kind == Kind.DRIVE else 1)


@rule
def is_repairable(system: System) -> bool:
    return system.hits > 0 and system.kind != Kind.DAMAGE_CONTROL


@rule
def bears(ship: Ship, weapon: System, arc: int) -> bool:
    return covers(weapon.arcs, arc) and (arc != AFT or ship.fires_aft)


@rule
def boxes_in_row(hull: int, rows: int, number: int) -> int:
    """Spare boxes go in the lower rows."""
    return hull // rows + (1 if number >= rows - hull % rows else 0)


@rule
def rows_lost(hull: int, rows: int, damage: int) -> int:
    """Hull rows wholly crossed off."""
    end = 0
    for number in range(rows):
        end += boxes_in_row(hull, rows, number)
        if damage < end:
            return number
    return rows


@rule
def count_working(ship: Ship, kind: Kind) -> int:
    count = 0
    for system in ship.systems[: ship.system_count]:
        if system.kind == kind and is_working(system):
            count += 1
    return count


@rule
def take_stock(ship: Ship) -> None:
    """Work out what the ship can still do. Call it whenever a system is lost or mended."""
    ship.screens = count_working(ship, Kind.SCREEN)
    ship.parties = count_working(ship, Kind.DAMAGE_CONTROL)
    ship.can_sweep = count_working(ship, Kind.MINESWEEPER) > 0
    ship.has_jump_drive = count_working(ship, Kind.FTL_DRIVE) > 0
    ship.thrust, ship.needs_repair = 0, False
    for system in ship.systems[: ship.system_count]:
        ship.needs_repair |= is_repairable(system)
        if system.kind == Kind.DRIVE and is_working(system):
            ship.thrust = ship.full_thrust if system.hits == 0 else ship.full_thrust // 2
    add_up_weapons(ship)


@rule
def add_up_weapons(ship: Ship) -> None:
    armament = ship.armament
    armament.fire_controls = count_working(ship, Kind.FIRE_CONTROL)
    ship.scanners = armament.fire_controls
    armament.tubes = count_working(ship, Kind.PULSE_TORPEDO)
    for index in range(ARCS * BEAM_STEPS):
        armament.beam_dice[index] = 0
    ship.reach = 0.0
    for system in ship.systems[: ship.system_count]:
        for arc in range(ARCS):
            if armament.fire_controls > 0 and is_working(system) and bears(ship, system, arc):
                ship.reach = max(ship.reach, weapon_range(system.kind))
                for step in range(BEAM_STEPS):
                    armament.beam_dice[arc * BEAM_STEPS + step] += beam_dice(system.kind, step * BANDS_PER_BEAM_STEP)
