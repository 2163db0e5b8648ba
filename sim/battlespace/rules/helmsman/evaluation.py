"""This module says how good a move is. Merit is measured roughly in hexes."""

import math

from sim.battlespace.rules.arcs import ARCS, ARCS_COVERING, BRACKETS, as_flown, bracket_of, covers
from sim.battlespace.rules.parts import CAPITAL_SCALE, is_capital_ship
from sim.battlespace.rules.passage import minds_terrain
from sim.battlespace.rules.thrust import FLIP_COST
from sim.battlespace.rules.to_hit import (
    CAPITAL_AT_SMALL_TARGET,
    OVER_THRUSTING,
    PER_BRACKET,
    aspect_of,
    is_small_target,
    offset_to,
    target_modifier,
)
from sim.battlespace.state.battle import BattleState, Helmsman
from sim.battlespace.state.ship import Ship
from sim.core.dice import chance_of
from sim.core.hexes import direction_of, sector_of, sides_between
from sim.core.rule import NOBODY, row, rule
from sim.space.craft import Pose
from sim.space.field import EVERY_EDGE, MapSize
from sim.space.hexmove import beyond, centre_of, hexes_apart, lay_path, leaves_chart
from sim.space.jump import MAX_SPEED, MIN_SPEED
from sim.space.obstacles import is_blocked
from sim.space.paths import start_path
from sim.space.pilotage import peril_adrift, peril_of
from sim.space.terrain import contains, terrain_damage

CRUISING_SPEEDS = (1, 6, 10, 12, 10)  # by kind
PER_HEX = 0.5
PER_HEX_TOO_CLOSE = 0.2
PER_HEX_OFF_RANGE = 2.0
PER_SPEED_OVER_THE_TOP = 10.0
PER_SPEED = 0.8  # off the velocity wanted
PER_SIDE = 0.5
FIREPOWER = 12.0  # for certain hits with its heaviest arc
AT_REST = 2.0  # in a fight, for being easy to hit
OVER_THRUST = 0.3
ARRIVAL = 1000.0
LEAVING = 5000.0
PER_HEX_OVERSHOT = 40.0  # past the edge of the map, braking as hard as it can
PER_HEX_AT_RISK = 3.0  # the same, if it were first to drift out of control
TURNS_ADRIFT = 2
PER_CORONA_POINT = 5.0
PER_WHOLE_SHIP = 300.0


@rule
def braking(helm: Helmsman, is_vector: bool) -> int:
    """Return the speed that a ship can be sure of shedding in a turn.

    A vector may need a flip, and a turn between two burns.
    """
    return max(1, helm.budget - (FLIP_COST + 1 if is_vector else 0))


@rule
def closing_speed(ship: Ship, helm: Helmsman, gap: float, is_vector: bool) -> float:
    """Return the most speed at which a ship can still stop in time."""
    brake = braking(helm, is_vector)
    return min(
        max(0.0, gap),
        max(brake / 1, math.sqrt(brake * max(0.0, gap))),
        min(helm.top_speed, row(CRUISING_SPEEDS, ship.kind)) / 1,
    )


@rule
def hex_span(dq: float, dr: float) -> float:
    return max(abs(dq), abs(dr), abs(dq + dr))


@rule
def standard_error(ship: Ship, helm: Helmsman, gap: int) -> float:
    """Return how far the move leaves the ship from the velocity that it will want next."""
    end, aim = helm.track.end, helm.aim
    dq, dr = aim.q - end.q, aim.r - end.r
    share = closing_speed(ship, helm, (gap - helm.stand_off) / 1, False) / max(1, gap)
    error = PER_SPEED * hex_span(end.dq - aim.dq - share * dq, end.dr - aim.dr - share * dr)
    if gap > helm.stand_off and (end.speed == 0 or gap == 1):  # or it might sit facing away, or circle for ever
        error += PER_SIDE * abs(sides_between(end.facing, direction_of(dq, dr)))
    return error


@rule
def vector_error(helm: Helmsman) -> float:
    """The velocity is this turn's move, so what is wanted was settled before it."""
    end = helm.track.end
    dq, dr = helm.wanted_dq - end.dq, helm.wanted_dr - end.dr
    error = 2 * PER_SPEED * hex_span(dq, dr)
    if helm.budget <= FLIP_COST and hex_span(dq, dr) > 0.5:  # it must turn in one turn to burn in the next
        error += PER_SIDE * abs(sides_between(end.facing, direction_of(int(10 * dq), int(10 * dr))))
    return error


@rule
def merit_of_move(battle: BattleState, ship: Ship, cost: int) -> float:
    helm = battle.helmsman
    end, aim = helm.track.end, helm.aim
    gap = hexes_apart(end, aim)
    merit = -PER_HEX * (gap - helm.stand_off) if gap > helm.stand_off else -PER_HEX_TOO_CLOSE * (helm.stand_off - gap)
    merit -= vector_error(helm) if battle.setting.is_vector else standard_error(ship, helm, gap)
    merit -= PER_HEX_OFF_RANGE * abs(gap - helm.stand_off) if helm.holds_range else 0.0
    merit -= PER_SPEED_OVER_THE_TOP * max(0, end.speed - helm.top_speed)
    if helm.must_match and gap == 0 and end.dq == aim.dq and end.dr == aim.dr:
        merit += ARRIVAL if not helm.must_align or end.facing == aim.facing else 0.0
    merit += ARRIVAL if can_jump(battle, end) else 0.0
    is_over = cost > ship.thrust
    if helm.quarry != NOBODY and gap <= ship.reach and not is_masked(battle, end):
        merit += FIREPOWER * damage_from(battle, ship, end, gap, is_over) / helm.heaviest_arc
        merit -= AT_REST if end.speed == 0 else 0.0
    if not helm.must_match and helm.quarry == NOBODY and end.speed == 0:
        merit -= AT_REST  # no ship jumps or rams at rest
    return merit - (OVER_THRUST if is_over else 0.0)


@rule
def can_jump(battle: BattleState, end: Pose) -> bool:
    x, y = centre_of(end.q, end.r)
    point = battle.helmsman.jump_point
    return point != NOBODY and contains(battle.field.regions[point], x, y) and MIN_SPEED <= end.speed <= MAX_SPEED


@rule
def is_masked(battle: BattleState, end: Pose) -> bool:
    """Say whether terrain would hide the quarry from there."""
    if not battle.field.has_obstacles:
        return False
    helm = battle.helmsman
    x, y = centre_of(end.q, end.r)
    start_path(helm.path, x, y)
    x, y = centre_of(helm.aim.q, helm.aim.r)
    return is_blocked(battle.field, battle.result.turn, helm.path, x, y)


@rule
def damage_from(battle: BattleState, ship: Ship, end: Pose, hexes: int, is_over_thrusting: bool) -> float:
    """Return what the ship should do to its quarry from there, heat aside."""
    aim, quarry = battle.helmsman.aim, battle.ships[battle.helmsman.quarry]
    dq, dr = offset_to(end, aim)
    arcs = ARCS_COVERING[as_flown(sector_of(dq, dr, end.facing), ship.is_rolled)]
    need = ship.gunnery + target_modifier(quarry, aspect_of(aim, quarry.is_rolled, dq, dr))
    need += OVER_THRUSTING if is_over_thrusting else 0
    near, far = bracket_of(hexes, False), bracket_of(hexes, not battle.setting.has_short_ranges)
    standard, capital = 0, 0
    for arc in range(ARCS):
        if covers(arcs, arc):
            standard += ship.standard_power[arc * BRACKETS + near] if near < BRACKETS else 0
            capital += ship.capital_power[arc * BRACKETS + far] if far < BRACKETS else 0
    capital_need = need + PER_BRACKET * far + (CAPITAL_AT_SMALL_TARGET if is_small_target(quarry) else 0)
    return standard * chance_of(need + PER_BRACKET * near) + capital * chance_of(capital_need)


@rule
def overshoot(map_size: MapSize, end: Pose, turns: float) -> float:
    return beyond(map_size, end.q + end.dq * turns, end.r + end.dr * turns)


@rule
def danger_of_move(battle: BattleState, ship: Ship) -> float:
    helm, map_size = battle.helmsman, battle.field.map_size
    end = helm.track.end
    per_point = 0.0 if helm.jump_point != NOBODY else PER_CORONA_POINT  # there is no way home but through it
    x, y = centre_of(end.q, end.r)
    danger = per_point * terrain_damage(battle.field, x, y)
    if minds_terrain(ship) and (battle.field.has_obstacles or helm.open_edges != EVERY_EDGE):
        danger += PER_WHOLE_SHIP * peril_of_move(battle, ship)
    if helm.may_leave:
        return danger
    if leaves_chart(map_size, helm.track):
        return LEAVING
    brake, run = braking(helm, battle.setting.is_vector), 0
    for speed in range(end.speed - brake, 0, -brake):
        run += speed
    turns = run / max(1, end.speed)
    dx, dy = centre_of(end.dq, end.dr)
    danger += per_point * terrain_damage(battle.field, x + dx * turns, y + dy * turns)
    at_risk = 0.0 if helm.must_match else overshoot(map_size, end, turns + TURNS_ADRIFT)
    return danger + PER_HEX_OVERSHOT * overshoot(map_size, end, turns) + PER_HEX_AT_RISK * at_risk


@rule
def peril_of_move(battle: BattleState, ship: Ship) -> float:
    """Return the share of the ship that terrain may cost, on the track and in getting clear after it."""
    helm, field, turn = battle.helmsman, battle.field, battle.result.turn
    hull = 2 * ship.structure / (1 if is_capital_ship(ship.kind) else CAPITAL_SCALE)
    lay_path(ship.pose, helm.track, helm.path)
    now = peril_of(field, turn, helm.path, ship.thrust, max(1.0, hull), helm.open_edges)
    if can_jump(battle, helm.track.end):
        return now
    dx, dy = centre_of(helm.track.end.dq, helm.track.end.dr)
    brake = min(max(1, ship.thrust), braking(helm, battle.setting.is_vector))
    return now + peril_adrift(field, turn, helm.look_ahead, helm.path, dx, dy, brake, max(1.0, hull), helm.open_edges)
