"""This module covers the number needed to hit."""

from sim.battlespace.events import Modifier
from sim.battlespace.rules.arcs import ASPECTS, Arc, as_flown, covers
from sim.battlespace.rules.control import overburn_modifier
from sim.battlespace.rules.parts import CAPITAL_SCALE, Kind, is_large, is_missile
from sim.battlespace.state.battle import Bearing
from sim.battlespace.state.ship import Bay, Ship
from sim.core.dice import chance_of
from sim.core.hexes import STEP_Q, STEP_R, sector_of
from sim.core.rule import NOBODY, row, rule
from sim.space.craft import Pose

BY_ASPECT = (1, 2, 0, 2)  # nose, right, aft, left
BY_EVADING_KIND = (1, 1, 2, 2, 3)
PER_BRACKET = 2
TARGET_AT_REST = -2
OVER_THRUSTING = OUT_OF_CONTROL = ATTACKER_EVADING = 2
CAPITAL_AT_SMALL_TARGET, SUB_CAPITAL_AT_SMALL_TARGET = 5, 3
STEALTH_BY_BRACKET = (0, 1, 2, 2)
BRACKETED_PERCENT = (100, 80, 60, 40)  # of the damage, by what it takes off the number needed
LARGE_TARGET_TONS = 500
SECOND_TARGET_AHEAD, SECOND_TARGET_ELSEWHERE = 1, 2
SMALL_CRAFT_HEAT = (8, 13, 17, 24)  # one more at each
THROUGH_DUST = 1  # ours, in place of a level of screens
IMPOSSIBLE = 13


@rule
def offset_to(pose: Pose, target: Pose) -> tuple[int, int]:
    """In the same hex, the faster is taken to be just short of it. If neither is moving, the target is ahead."""
    if pose.q != target.q or pose.r != target.r:
        return target.q - pose.q, target.r - pose.r
    if target.speed > pose.speed:
        return -target.dq, -target.dr
    return (pose.dq, pose.dr) if pose.speed > 0 else (STEP_Q[pose.facing], STEP_R[pose.facing])


@rule
def aspect_of(target: Pose, is_rolled: bool, dq: int, dr: int) -> int:
    """Return the side that the target shows to something from which it lies at this offset."""
    return ASPECTS[as_flown(sector_of(-dq, -dr, target.facing), is_rolled)]


@rule
def evasion_modifier(target: Ship) -> int:
    return row(BY_EVADING_KIND, target.kind) if target.is_evading else 0


@rule
def rest_modifier(target: Ship) -> int:
    return TARGET_AT_REST if target.speed == 0 else 0


@rule
def target_modifier(target: Ship, aspect: int) -> int:
    return BY_ASPECT[aspect] + evasion_modifier(target) + rest_modifier(target)


@rule
def heat_modifier(ship: Ship) -> int:
    modifier = overburn_modifier(ship)
    if ship.kind == Kind.SMALL_CRAFT:
        for heat in SMALL_CRAFT_HEAT:
            modifier += 1 if ship.overburn >= heat else 0
    return modifier


@rule
def handling_modifiers(ship: Ship) -> tuple[int, int]:
    return OVER_THRUSTING if ship.is_over_thrusting else 0, OUT_OF_CONTROL if ship.is_out_of_control else 0


@rule
def base_need(ship: Ship) -> int:
    over_thrusting, out_of_control = handling_modifiers(ship)
    return ship.gunnery + ship.attack_modifier + heat_modifier(ship) + over_thrusting + out_of_control


@rule
def is_small_target(target: Ship) -> bool:
    return not is_large(target.kind) or target.tons < LARGE_TARGET_TONS


@rule
def laying_modifiers(ship: Ship, bay: Bay, is_target_small: bool) -> tuple[int, int]:
    """Return the modifiers for the attacker's evading, and for a capital weapon's small target.

    A capital missile minds neither.
    """
    if bay.missile_critical > 0 or (bay.is_capital and is_missile(bay.type)):
        return 0, 0
    evading = ATTACKER_EVADING if ship.is_evading else 0
    if not bay.is_capital or not is_target_small:
        return evading, 0
    return evading, SUB_CAPITAL_AT_SMALL_TARGET if bay.is_sub_capital else CAPITAL_AT_SMALL_TARGET


@rule
def weapon_modifier(bay: Bay, hexes: int) -> int:
    return bay.to_hit - (1 if hexes <= bay.easier_within[0] else 0) - (1 if hexes <= bay.easier_within[1] else 0)


@rule
def stealth_modifier(bearing: Bearing, bracket: int) -> int:
    return STEALTH_BY_BRACKET[bracket] if bearing.is_stealthy else 0


@rule
def bracketed(damage: int, level: int) -> int:
    return damage * BRACKETED_PERCENT[level] // (100 * CAPITAL_SCALE) * CAPITAL_SCALE if level > 0 else damage


@rule
def best_bracketing(bay: Bay, bearing: Bearing, bracket: int, need: int) -> int:
    """Return what the gunners take off the number needed, so as to expect the most damage."""
    if not bearing.may_bracket or not bay.is_capital or is_missile(bay.type):
        return 0
    best, most = 0, 0.0
    for level in range(min(bay.count, len(BRACKETED_PERCENT))):
        damage = chance_of(need - level) * min(bearing.most, bracketed(bay.damage[bracket], level))
        if damage > most:
            best, most = level, damage
    return best


@rule
def second_target_modifier(bearing: Bearing, primary: int) -> int:
    if primary in (NOBODY, bearing.target):
        return 0
    return SECOND_TARGET_AHEAD if covers(bearing.arcs, Arc.NOSE) else SECOND_TARGET_ELSEWHERE


@rule
def need_to_hit(ship: Ship, bay: Bay, bearing: Bearing, bracket: int, primary: int) -> int:
    evading, small_target = laying_modifiers(ship, bay, bearing.is_small)
    need = bearing.need + PER_BRACKET * bracket + weapon_modifier(bay, bearing.hexes) + evading + small_target
    return need + stealth_modifier(bearing, bracket) + second_target_modifier(bearing, primary)


def itemise(
    ship: Ship, bay: Bay, bearing: Bearing, bracket: int, primary: int, target: Ship
) -> tuple[tuple[Modifier, int], ...]:
    """Return the parts of the number needed that are not 0."""
    over_thrusting, out_of_control = handling_modifiers(ship)
    evading, small_target = laying_modifiers(ship, bay, bearing.is_small)
    parts = {
        Modifier.GUNNERY: ship.gunnery,
        Modifier.RANGE: PER_BRACKET * bracket,
        Modifier.WEAPON: weapon_modifier(bay, bearing.hexes),
        Modifier.ANGLE_OF_ATTACK: BY_ASPECT[bearing.aspect],
        Modifier.TARGET_EVADING: evasion_modifier(target),
        Modifier.TARGET_AT_REST: rest_modifier(target),
        Modifier.SMALL_TARGET: small_target,
        Modifier.SECOND_TARGET: second_target_modifier(bearing, primary),
        Modifier.OWN_DAMAGE: ship.attack_modifier,
        Modifier.HEAT: heat_modifier(ship),
        Modifier.OVER_THRUSTING: over_thrusting,
        Modifier.OUT_OF_CONTROL: out_of_control,
        Modifier.EVADING: evading,
        Modifier.DUST: THROUGH_DUST * bearing.in_dust,
        Modifier.SCREENS: bearing.screens,
        Modifier.STEALTH: stealth_modifier(bearing, bracket),
        Modifier.BRACKETING: -best_bracketing(bay, bearing, bracket, need_to_hit(ship, bay, bearing, bracket, primary)),
    }
    return tuple((modifier, value) for modifier, value in parts.items() if value)
