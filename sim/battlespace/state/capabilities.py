"""This module works out what a unit can still do, from its damage and its ammunition."""

from collections.abc import Sequence

from sim.battlespace.rules.arcs import ARCS, BRACKETS, CAPITAL_RANGES, STANDARD_RANGES
from sim.battlespace.rules.parts import (
    CAPITAL_SCALE,
    ArmourType,
    Cockpit,
    Facing,
    Kind,
    Place,
    System,
    WeaponType,
    armour_scale,
)
from sim.battlespace.state.ship import CLOSE_RANGES, UNLIMITED, Bay, Mount, Ship, Weapon
from sim.core.rule import rule

HIT_MODIFIERS = (0, 1, 2, 5)  # by sensor hits, to hit; by avionics hits, to control
PER_FIRE_CONTROL_HIT = 2
FIRE_CONTROL_LOST = 3
LIFE_SUPPORT_MODIFIER = 2
SMALL_COCKPIT_MODIFIER = 1
NO_LIMIT = 1_000_000


@rule
def max_thrust(ship: Ship) -> int:
    return (3 * ship.thrust + 1) // 2


@rule
def working_weapons(ship: Ship, bay: Bay, mount: Mount) -> int:
    frame = ship.frames[mount.frame]
    if mount.volleys == 0 or (ship.kind == Kind.SQUADRON and frame.place != Place.FLYING):
        return 0
    if ship.kind == Kind.SQUADRON and bay.facing == Facing.FORE_LEFT and frame.wing_hits > 0:
        return mount.count // 2 if frame.wing_hits == 1 else 0
    return mount.count + 0


@rule
def use_a_volley(ship: Ship, mount: Mount) -> None:
    if mount.volleys > 0:
        mount.volleys -= 1
        ship.is_stale |= mount.volleys == 0


@rule
def update_capabilities(ship: Ship, weapons: Sequence[Weapon]) -> None:
    ship.is_stale = False
    add_up_frames(ship)
    for index in range(ARCS * BRACKETS):
        ship.capital_power[index], ship.standard_power[index] = 0, 0
    ship.reach, ship.has_point_defence, ship.has_screen_launchers = 0.0, False, False
    for bay in ship.bays[: ship.bay_count]:
        add_up_bay(ship, bay, weapons)
        ship.has_point_defence |= bay.count > 0 and (bay.is_point_defence or bay.type == WeaponType.ANTI_MISSILE)
        ship.has_screen_launchers |= bay.count > 0 and bay.type == WeaponType.SCREEN_LAUNCHER
        for bracket in range(BRACKETS):
            power = bay.damage[bracket] * bay.weapons
            if power > 0 and ship.can_aim:
                if bay.is_capital:
                    ship.capital_power[bay.arc * BRACKETS + bracket] += power
                else:
                    ship.standard_power[bay.arc * BRACKETS + bracket] += power
                ship.reach = max(ship.reach, (CAPITAL_RANGES if bay.is_capital else STANDARD_RANGES)[bracket] / 1)


@rule
def toughness_of(kind: Kind, armour: Sequence[int], structure: int) -> int:
    """Return about the standard points that it takes to destroy one airframe."""
    sides = (armour[Facing.FORE_LEFT] + armour[Facing.FORE_RIGHT]) // 2
    return (armour[Facing.NOSE] + (0 if kind == Kind.SQUADRON else sides + 2 * structure)) * armour_scale(kind)


@rule
def add_up_frames(ship: Ship) -> None:
    """A squadron has the lowest thrust and structure of its fighters, their average skill and their worst controls."""
    is_squadron = ship.kind == Kind.SQUADRON
    ship.flying, ship.toughness, ship.control_modifier = 0, 0, 0
    ship.is_stealthy, ship.has_console = True, False
    thrust, structure, crew_hits, sensor_hits, fire_control_hits = NO_LIMIT, NO_LIMIT, 0, 0, 0
    for frame in ship.frames[: ship.frame_count]:
        if is_squadron and frame.place != Place.FLYING:
            continue
        ship.flying += 1
        hits = frame.hits
        thrust = min(thrust, max(0, frame.full_thrust - hits[System.ENGINE] * (2 if is_squadron else 1)))
        structure = min(structure, frame.structure)
        crew_hits += hits[System.CREW]
        sensor_hits, fire_control_hits = (
            sensor_hits + hits[System.SENSORS],
            fire_control_hits + hits[System.FIRE_CONTROL],
        )
        control = HIT_MODIFIERS[min(3, hits[System.AVIONICS])] + LIFE_SUPPORT_MODIFIER * min(
            1, hits[System.LIFE_SUPPORT]
        )
        control += SMALL_COCKPIT_MODIFIER if frame.cockpit == Cockpit.SMALL else 0
        ship.control_modifier = max(ship.control_modifier, control)
        ship.is_stealthy &= frame.armour_type == ArmourType.STEALTH
        ship.has_console |= frame.cockpit == Cockpit.COMMAND_CONSOLE
        ship.toughness += toughness_of(ship.kind, frame.armour, frame.structure)
    ship.thrust, ship.structure = (thrust, structure) if ship.flying > 0 else (0, 0)
    ship.attack_modifier = crew_hits // max(1, ship.flying)
    ship.control_modifier += ship.attack_modifier
    ship.cluster_modifier = -(sensor_hits + fire_control_hits) if is_squadron else 0
    if not is_squadron:
        ship.attack_modifier += HIT_MODIFIERS[min(3, sensor_hits)] + PER_FIRE_CONTROL_HIT * fire_control_hits
    ship.can_aim = is_squadron or fire_control_hits < FIRE_CONTROL_LOST
    ship.has_jump_drive = not ship.is_drive_wrecked and ship.frames[0].hits[System.JUMP_DRIVE] < ship.full_drive
    is_adrift = ship.flying > 0 and ship.thrust == 0 and ship.frames[0].full_thrust > 0
    ship.is_disabled, ship.can_move = not ship.has_jump_drive if ship.full_drive > 0 else is_adrift, not is_adrift


@rule
def add_up_bay(ship: Ship, bay: Bay, weapons: Sequence[Weapon]) -> None:
    is_group = ship.kind == Kind.SQUADRON
    bay.weapons, bay.heat, bay.to_hit, bay.needs_ammunition = 0, 0, -NO_LIMIT, False
    bay.count = 0
    for bracket in range(BRACKETS):
        bay.damage[bracket] = 0
    for mount in bay.mounts[: bay.mount_count]:
        count, weapon = working_weapons(ship, bay, mount), weapons[mount.weapon]
        if count == 0 or (bay.is_one_at_a_time and bay.weapons > 0):
            continue
        take_the_traits(bay, weapon)
        bay.count += count
        bay.weapons = bay.weapons + count if is_group else 1
        bay.heat += count * weapon.heat
        bay.needs_ammunition |= mount.volleys != UNLIMITED
        for bracket in range(0 if weapon.type == WeaponType.ANTI_MISSILE else BRACKETS):
            total = bay.damage[bracket] + count * weapon.damage[bracket]
            bay.damage[bracket] = weapon.damage[bracket] if is_group else total
    if bay.is_capital:
        for bracket in range(BRACKETS):
            bay.damage[bracket] = -(-bay.damage[bracket] // CAPITAL_SCALE) * CAPITAL_SCALE


@rule
def take_the_traits(bay: Bay, weapon: Weapon) -> None:
    """An advantage counts only if every weapon in the bay has it."""
    is_first = bay.count == 0
    bay.to_hit = max(bay.to_hit, weapon.to_hit)
    bay.is_capital, bay.missile_critical = weapon.is_capital, weapon.missile_critical
    bay.type = weapon.type if is_first or bay.type == weapon.type else WeaponType.BALLISTIC
    bay.is_sub_capital = weapon.is_sub_capital and (is_first or bay.is_sub_capital)
    bay.is_point_defence = weapon.is_point_defence and (is_first or bay.is_point_defence)
    bay.is_fixed_ahead = weapon.is_fixed_ahead or (bay.is_fixed_ahead and not is_first)
    for step in range(CLOSE_RANGES):
        hexes = weapon.easier_within[step]
        bay.easier_within[step] = hexes if is_first else min(hexes, bay.easier_within[step])
