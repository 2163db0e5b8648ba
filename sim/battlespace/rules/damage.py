"""This module says what a hit does."""

from typing import NamedTuple

from sim.battlespace.events import Check
from sim.battlespace.rules.control import passes
from sim.battlespace.rules.criticals import suffer_critical
from sim.battlespace.rules.locations import location
from sim.battlespace.rules.losses import cross_off, lose_frame, pick_frame
from sim.battlespace.rules.parts import ArmourType, Facing, Kind, Place, armour_scale, on_armour
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll_2d6
from sim.core.rule import rule
from sim.core.status import Cause

CRITICAL_NEED = 8
FIGHTER_CRITICAL_DAMAGE = 2
FATAL_NEED = 10


class Hit(NamedTuple):
    aspect: int
    damage: int  # in standard points
    each: int  # what thresholds are tested against: a single weapon's damage, in a squadron's fire
    is_capital: bool
    is_natural_12: bool
    missile_critical: int
    is_energy: bool


@rule
def land_hit(battle: BattleState, ship: Ship, hit: Hit, cause: Cause) -> None:
    if on_armour(hit.damage, armour_scale(ship.kind)) > 0:
        land_hit_on(battle, ship, pick_frame(battle, ship), hit, cause)


@rule
def through(armour: ArmourType, damage: int, is_energy: bool) -> int:
    if armour == ArmourType.REFLECTIVE and is_energy:
        return max(1, damage // 2)
    return damage * 4 // 5 if armour == ArmourType.FERRO_LAMELLOR else damage


@rule
def land_hit_on(battle: BattleState, ship: Ship, number: int, hit: Hit, cause: Cause) -> None:
    """Special armour counts for as long as the place that is hit has any."""
    frame, scale = ship.frames[number], armour_scale(ship.kind)
    facing, system = location(ship.kind, hit.aspect, roll_2d6(battle.dice))
    armour = frame.armour_type if ship.kind == Kind.SQUADRON or frame.armour[facing] > 0 else ArmourType.STANDARD
    points = on_armour(through(armour, hit.damage, hit.is_energy), scale)
    single = on_armour(through(armour, hit.each, hit.is_energy), scale)
    if points == 0:
        return
    structure_lost = cross_off(battle, ship, number, facing, points, cause)
    if ship.kind == Kind.SQUADRON:
        frame.hurt += points
        checks = 1 if hit.is_natural_12 or single >= FIGHTER_CRITICAL_DAMAGE else 0
    else:
        threshold = (frame.full_armour[facing] + 9) // 10
        checks = int(single > threshold) + int(structure_lost > 0) + int(hit.is_natural_12)
    for check in range(checks + min(1, hit.missile_critical)):
        need = CRITICAL_NEED if check < checks else hit.missile_critical
        if frame.place == Place.FLYING and passes(battle, ship, Check.CRITICAL, need):
            suffer_critical(battle, ship, number, facing, system, hit.damage, hit.is_capital, cause)


@rule
def check_fatal_damage(battle: BattleState, ship: Ship, cause: Cause) -> None:
    """When one attacker has finished, each fighter that it hurt badly may break up."""
    for number in range(ship.frame_count):
        frame = ship.frames[number]
        excess = frame.hurt - max(2, (frame.full_armour[Facing.NOSE] + 3) // 4)
        frame.hurt = 0
        if excess >= 0 and frame.place == Place.FLYING and passes(battle, ship, Check.FATAL, FATAL_NEED - excess // 2):
            lose_frame(battle, ship, number, cause)


@rule
def damage_nose(battle: BattleState, ship: Ship, number: int, damage: int, cause: Cause) -> None:
    """Take standard points from a mishap or from the sun, with no roll for location or for a critical hit."""
    points = on_armour(damage, armour_scale(ship.kind))
    if points > 0:
        cross_off(battle, ship, number, Facing.NOSE, points, cause)


@rule
def damage_every_nose(battle: BattleState, ship: Ship, damage: int, cause: Cause) -> None:
    for number in range(ship.frame_count):
        if ship.frames[number].place == Place.FLYING:
            damage_nose(battle, ship, number, damage, cause)
