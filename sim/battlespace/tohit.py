"""The number needed to hit."""

from sim.battlespace.arcs import ASPECTS, as_flown
from sim.battlespace.control import overburn_modifier
from sim.battlespace.parts import Kind
from sim.battlespace.ship import Bay, Ship
from sim.core.hexes import STEP_Q, STEP_R, sector_of
from sim.core.rule import row, rule
from sim.space.craft import Pose

BY_ASPECT = (1, 2, 0, 2)  # nose, right, aft, left
BY_EVADING_KIND = (1, 1, 2, 2, 3)
PER_BRACKET = 2
TARGET_AT_REST = -2
OVER_THRUSTING = OUT_OF_CONTROL = ATTACKER_EVADING = 2
CAPITAL_AT_SMALL_CRAFT = 5
SECOND_TARGET_AHEAD, SECOND_TARGET_ELSEWHERE = 1, 2
SMALL_CRAFT_HEAT = (8, 13, 17, 24)  # one more at each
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
    """The side that the target shows to something from which it lies at this offset."""
    return ASPECTS[as_flown(sector_of(-dq, -dr, target.facing), is_rolled)]


@rule
def evasion_modifier(target: Ship) -> int:
    return row(BY_EVADING_KIND, target.kind) if target.is_evading else 0


@rule
def target_modifier(target: Ship, aspect: int) -> int:
    return BY_ASPECT[aspect] + evasion_modifier(target) + (TARGET_AT_REST if target.speed == 0 else 0)


@rule
def base_need(ship: Ship) -> int:
    need = ship.gunnery + ship.attack_modifier + overburn_modifier(ship)
    need += (OVER_THRUSTING if ship.is_over_thrusting else 0) + (OUT_OF_CONTROL if ship.is_out_of_control else 0)
    if ship.kind == Kind.SMALL_CRAFT:
        for heat in SMALL_CRAFT_HEAT:
            need += 1 if ship.overburn >= heat else 0
    return need


@rule
def bay_modifier(ship: Ship, bay: Bay, at_large_craft: bool, bracket: int) -> int:
    modifier = PER_BRACKET * bracket + bay.to_hit
    if bay.missile_critical == 0:
        modifier += ATTACKER_EVADING if ship.is_evading else 0
        modifier += CAPITAL_AT_SMALL_CRAFT if bay.is_capital and not at_large_craft else 0
    return modifier
