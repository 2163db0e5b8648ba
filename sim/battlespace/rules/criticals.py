"""This module covers the effects of critical hits.

Those that only add a modifier are counted here and applied in update_capabilities.
"""

from sim.battlespace.events import Check, CriticalHit, DriveHit
from sim.battlespace.rules.arcs import Arc
from sim.battlespace.rules.control import call_for_control_roll, passes
from sim.battlespace.rules.losses import lose_frame
from sim.battlespace.rules.parts import CAPITAL_SCALE, DrivePart, Facing, Kind, Place, System, armour_scale, on_armour
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Bay, Ship
from sim.core.dice import roll, roll_2d6
from sim.core.events import emit
from sim.core.rule import rule
from sim.core.status import Cause
from sim.space.craft import Berth

FATAL_CREW_HITS = 6
FATAL_ENGINE_HITS, FATAL_FIGHTER_ENGINE_HITS = 6, 3
FUEL_EXPLODES = 10
DRIVE_PARTS = (  # by a roll of 2 to 12
    DrivePart.DRIVE_COIL,
    DrivePart.CHARGING_SYSTEM,
    DrivePart.HELIUM_TANK,
    DrivePart.FIELD_INITIATOR,
    DrivePart.HELIUM_TANK,
    DrivePart.HELIUM_TANK,
    DrivePart.HELIUM_TANK,
    DrivePart.DRIVE_CONTROLLER,
    DrivePart.BATTERY,
    DrivePart.CHARGING_SYSTEM,
    DrivePart.BATTERY,
)


@rule
def suffer_critical(
    battle: BattleState,
    ship: Ship,
    number: int,
    facing: Facing,
    system: System,
    damage: int,
    is_capital_hit: bool,
    cause: Cause,
) -> None:
    """`damage` is that of the hit, in standard points."""
    if system == System.JUMP_DRIVE and ship.full_drive == 0:
        return
    frame, is_fighter = ship.frames[number], ship.kind == Kind.SQUADRON
    frame.hits[system] += CAPITAL_SCALE if system == System.HEAT_SINK and is_capital_hit else 1
    ship.is_stale = True
    if system in (System.AVIONICS, System.CONTROL):
        call_for_control_roll(ship, 1 if is_fighter else 0)
    elif system in (System.WEAPON, System.BROADSIDE):
        if is_fighter:
            lose_fighters_weapons(ship, number, facing)
        else:
            lose_bay(battle, ship, facing, system == System.BROADSIDE and ship.kind == Kind.WARSHIP)
    elif system == System.DOOR:
        lose_door(battle, ship)
    elif system == System.COLLAR:
        lose_collar(battle, ship)
    is_cargo_of_craft = system == System.CARGO and roll(battle.dice, 6) >= 4
    emit(battle.log, CriticalHit(ship.id, number, system))
    if is_cargo_of_craft:
        lose_carried_craft(battle, ship, on_armour(damage, armour_scale(ship.kind)))
    if system == System.JUMP_DRIVE:
        hit_jump_drive(battle, ship)
    if (
        frame.hits[System.CREW] >= FATAL_CREW_HITS
        or frame.hits[System.ENGINE] >= (FATAL_FIGHTER_ENGINE_HITS if is_fighter else FATAL_ENGINE_HITS)
        or (system == System.FUEL and passes(battle, ship, Check.FUEL, FUEL_EXPLODES))
    ):
        lose_frame(battle, ship, number, cause)


@rule
def lose_fighters_weapons(ship: Ship, number: int, facing: Facing) -> None:
    if facing in (Facing.FORE_LEFT, Facing.FORE_RIGHT):
        ship.frames[number].wing_hits += 1
        return
    for bay in ship.bays[: ship.bay_count]:
        for mount in bay.mounts[: bay.mount_count]:
            if bay.facing == facing and mount.frame == number:
                mount.volleys = 0


@rule
def is_exposed(bay: Bay, facing: Facing, in_broadside: bool) -> bool:
    has_weapons = False
    for mount in bay.mounts[: bay.mount_count]:
        has_weapons |= mount.volleys != 0
    return (
        has_weapons and bay.facing == facing and (bay.arc in (Arc.LEFT_BROADSIDE, Arc.RIGHT_BROADSIDE)) == in_broadside
    )


@rule
def lose_bay(battle: BattleState, ship: Ship, facing: Facing, in_broadside: bool) -> None:
    exposed = 0
    for bay in ship.bays[: ship.bay_count]:
        exposed += 1 if is_exposed(bay, facing, in_broadside) else 0
    lot = roll(battle.dice, exposed) if exposed > 1 else 1
    for bay in ship.bays[: ship.bay_count]:
        lot -= 1 if is_exposed(bay, facing, in_broadside) else 0
        if lot == 0:
            for mount in bay.mounts[: bay.mount_count]:
                mount.volleys = 0
            return


@rule
def lose_door(battle: BattleState, ship: Ship) -> None:
    fighters, craft = ship.hangars[Berth.FIGHTER_BAY], ship.hangars[Berth.CRAFT_BAY]
    doors = fighters.doors + craft.doors + ship.other_doors
    if doors == 0:
        return
    lot = roll(battle.dice, doors)
    if lot <= fighters.doors:
        fighters.doors -= 1
    elif lot <= fighters.doors + craft.doors:
        craft.doors -= 1
    else:
        ship.other_doors -= 1


@rule
def lose_collar(battle: BattleState, ship: Ship) -> None:
    """A DropShip on the collar that is hit stays there, and so keeps it out of use."""
    collars = ship.hangars[Berth.COLLAR]
    if collars.room == 0:
        return
    lot = roll(battle.dice, collars.room)
    for craft in battle.ships:
        if craft.carrier == ship.id and craft.kind == Kind.DROPSHIP:
            lot -= 1
            if lot == 0:
                craft.frames[0].hits[System.COLLAR] += 1
                return
    collars.room -= 1


@rule
def lose_carried_craft(battle: BattleState, ship: Ship, points: int) -> None:
    """The share lost of those in its bays is the damage over twice the structure, rounded down."""
    aboard = 0
    for craft in battle.ships:
        if craft.carrier == ship.id and craft.kind != Kind.DROPSHIP:
            for frame in craft.frames[: craft.frame_count]:
                aboard += 1 if frame.place == Place.ABOARD else 0
    losses = aboard * points // (2 * ship.frames[0].structure)
    for craft in battle.ships:
        for number in range(craft.frame_count):
            is_aboard = craft.carrier == ship.id and craft.frames[number].place == Place.ABOARD
            if losses > 0 and is_aboard and craft.kind != Kind.DROPSHIP:
                losses -= 1
                lose_frame(battle, craft, number, Cause.CARRIER)


@rule
def hit_jump_drive(battle: BattleState, ship: Ship) -> None:
    part = DRIVE_PARTS[roll_2d6(battle.dice) - 2]
    if part == DrivePart.BATTERY and not ship.has_battery:
        part = DrivePart.HELIUM_TANK
    ship.is_drive_wrecked |= part in (DrivePart.DRIVE_COIL, DrivePart.FIELD_INITIATOR, DrivePart.DRIVE_CONTROLLER)
    is_disabled = ship.is_drive_wrecked or ship.frames[0].hits[System.JUMP_DRIVE] >= ship.full_drive
    emit(battle.log, DriveHit(ship.id, part, is_disabled))
