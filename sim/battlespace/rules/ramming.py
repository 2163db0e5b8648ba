"""This module covers ramming, and the collisions of craft out of control."""

from sim.battlespace.events import Check, Checked, Collided
from sim.battlespace.rules.arcs import Aspect
from sim.battlespace.rules.control import control_need, passes
from sim.battlespace.rules.damage import Hit, land_hit
from sim.battlespace.rules.locations import location
from sim.battlespace.rules.losses import lose_frame
from sim.battlespace.rules.parts import Kind, System, armour_scale, is_large
from sim.battlespace.rules.to_hit import aspect_of, evasion_modifier
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.capabilities import max_thrust
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll
from sim.core.events import emit
from sim.core.hexes import SECTORS, sector_of
from sim.core.rule import row, rule
from sim.core.status import Cause
from sim.space.colours import is_fighting
from sim.space.events import OrderRefused, Refusal
from sim.space.hexmove import hexes_apart

NERVE_NEED = 11
RAM_NEED = 6
BY_TARGET = (0, 1, 2, 4, 4)  # by kind
BY_RAMMER = (0, 1, -1, -2, -2)
TARGET_ADRIFT, AT_A_STATION = -2, -1
COLLISION_NEED, LARGE_COLLISION_NEED = 11, 10
LIKELIEST_ROLL = 7


@rule
def ram(battle: BattleState, ship: Ship, target: Ship, should_be_there: bool) -> None:
    if Kind.SQUADRON in (ship.kind, target.kind) or not is_fighting(ship) or not is_fighting(target):
        emit(battle.log, OrderRefused(ship.id, Refusal.CANNOT_RAM))
    elif hexes_apart(ship.pose, target.pose) > 0 or not target.has_moved or ship.speed == 0:
        if should_be_there:
            emit(battle.log, OrderRefused(ship.id, Refusal.CANNOT_RAM))
    elif passes(battle, ship, Check.NERVE, NERVE_NEED) and passes(battle, ship, Check.RAM, ram_need(ship, target)):
        collide(battle, ship, target)


@rule
def ram_need(ship: Ship, target: Ship) -> int:
    hits = ship.frames[0].hits
    need = RAM_NEED + target.piloting - ship.piloting + row(BY_TARGET, target.kind) + row(BY_RAMMER, ship.kind)
    need += min(1, hits[System.SENSORS]) + min(3, hits[System.AVIONICS]) + evasion_modifier(target)
    need += AT_A_STATION if target.is_station else 0
    return need + (TARGET_ADRIFT if target.thrust == 0 or target.is_out_of_control else 0)


@rule
def risk_collisions(battle: BattleState, ship: Ship) -> None:
    """A ship may collide with whatever has already moved into the hex in which it ends."""
    for other in battle.ships:
        is_there = (
            other.on_field and other.has_moved and other.id != ship.id and hexes_apart(ship.pose, other.pose) == 0
        )
        if not is_there or not ship.on_field or ship.speed == 0 or Kind.SQUADRON in (ship.kind, other.kind):
            continue
        if passes(battle, ship, Check.COLLISION, LARGE_COLLISION_NEED if is_large(ship.kind) else COLLISION_NEED):
            can_dodge = other.thrust_spent < max_thrust(other) and not other.is_out_of_control
            if not (can_dodge and passes(battle, other, Check.DODGE, control_need(other))):
                collide(battle, ship, other)


@rule
def closing_speed(speed: int, target_speed: int, sector: int) -> int:
    """`sector` is the bearing, from the target's nose, from which the rammer comes."""
    off_the_nose = min(sector, SECTORS - sector) * 15
    if off_the_nose <= 90:
        return max(1, speed + (target_speed if off_the_nose <= 30 else target_speed // 2))
    return max(1, speed - (target_speed // 2 if off_the_nose <= 150 else target_speed))


@rule
def collide(battle: BattleState, ship: Ship, target: Ship) -> None:
    dq, dr = ship.pose.dq, ship.pose.dr
    speed = closing_speed(ship.speed, target.speed, sector_of(-dq, -dr, target.pose.facing))
    emit(battle.log, Collided(ship.id, target.id, speed))
    is_glancing = roll(battle.dice, 6) == 6
    emit(battle.log, Checked(ship.id, Check.GLANCING, 6, is_glancing))
    share = 2 if is_glancing else 1
    crush(battle, target, aspect_of(target.pose, target.is_rolled, dq, dr), -(-ship.tons * speed // 10) // share)
    crush(battle, ship, Aspect.NOSE.value, -(-target.tons * speed // 10) // share)


@rule
def crush(battle: BattleState, ship: Ship, aspect: int, damage: int) -> None:
    """More than twice the starting armour of the side struck destroys a craft outright."""
    scale = armour_scale(ship.kind)
    points = damage // scale
    if points > 2 * ship.frames[0].full_armour[location(ship.kind, aspect, LIKELIEST_ROLL)[0]]:
        lose_frame(battle, ship, 0, Cause.COLLISION)
    else:
        land_hit(battle, ship, Hit(aspect, points * scale, points * scale, False, False, 0, False), Cause.COLLISION)
