"""This module converts from an order's goal to a hex and a velocity to aim for."""

import math

from sim.battlespace.rules.arcs import ARCS, BRACKETS
from sim.battlespace.rules.parts import Kind
from sim.battlespace.rules.passage import minds_terrain
from sim.battlespace.state.battle import BattleState, Helmsman
from sim.battlespace.state.ship import Ship
from sim.core.hexes import axial
from sim.core.orders import NO_LIMIT, Goal, Order
from sim.core.rule import NOBODY, row, rule
from sim.space.errands import errand_of, nearest_way_out, past_the_edge, ways_out_of
from sim.space.field import EVERY_EDGE
from sim.space.geometry import absolute
from sim.space.hexmove import centre_of, copy_pose, hex_at, hexes_apart
from sim.space.objectives import ANY_POINT
from sim.space.pilotage import clear_of_bodies, way_round
from sim.space.sides import is_hostile

STAND_OFFS = (10, 10, 5, 3, 3)  # by kind: within its weapons' short range
ESCORT_DISTANCE = 2
ANY_SPEED_AT_ALL = 1_000_000


@rule
def set_aim(battle: BattleState, ship: Ship, order: Order) -> None:
    helm = battle.helmsman
    helm.stand_off, helm.quarry, helm.may_leave, helm.jump_point = 0, NOBODY, False, NOBODY
    helm.open_edges = EVERY_EDGE
    helm.must_match = order.goal not in (Goal.NONE, Goal.INTERCEPT, Goal.RAM, Goal.ESCORT, Goal.CLOSE, Goal.KEEP)
    helm.must_align, helm.holds_range = order.goal == Goal.DOCK, order.goal in (Goal.CLOSE, Goal.KEEP)
    helm.top_speed = ANY_SPEED_AT_ALL if order.top_speed == NO_LIMIT else order.top_speed
    if order.withdraw:
        aim_for_the_way_out(battle, ship)
    elif order.goal == Goal.POINT:
        q, r = axial(int(order.x), int(order.y))
        x, y = centre_of(q, r)
        x, y = clear_of_bodies(battle.field, ship, x, y, math.inf)
        q, r = hex_at(x, y)
        aim_at_hex(helm, q, r)
    else:
        mark = battle.ships[order.mark]
        aim_at_unit(battle, ship, mark, order.goal in (Goal.INTERCEPT, Goal.ESCORT, Goal.CLOSE, Goal.KEEP))
        if helm.holds_range:
            helm.stand_off = int(order.distance)
            if order.goal == Goal.CLOSE:
                helm.stand_off = min(helm.stand_off, hexes_apart(ship.pose, helm.aim))
        elif order.goal in (Goal.FOLLOW, Goal.STATION):
            take_station(helm, ship, mark, order)
    if battle.field.has_obstacles and (minds_terrain(ship) or helm.quarry != NOBODY):
        aim_past_any_body(battle, ship)


@rule
def aim_past_any_body(battle: BattleState, ship: Ship) -> None:
    helm = battle.helmsman
    x, y = centre_of(helm.aim.q, helm.aim.r)
    is_in_the_way, x, y = way_round(battle.field, battle.result.turn, ship, x, y)
    if is_in_the_way and (helm.quarry != NOBODY or hexes_apart(ship.pose, helm.aim) > helm.stand_off):
        q, r = hex_at(x, y)
        aim_at_hex(helm, q, r)
        helm.stand_off, helm.quarry, helm.must_match, helm.holds_range = 0, NOBODY, False, False


@rule
def take_station(helm: Helmsman, ship: Ship, guide: Ship, order: Order) -> None:
    dx, dy = absolute(guide.course, order.y, order.x)
    if order.goal == Goal.FOLLOW:
        has_flown = guide.has_moved and guide.path.count > 0
        dx = ship.x - (guide.path.legs[0].x if has_flown else guide.x)
        dy = ship.y - (guide.path.legs[0].y if has_flown else guide.y)
    dq, dr = hex_at(dx, dy)
    helm.aim.q, helm.aim.r = helm.aim.q + dq, helm.aim.r + dr


@rule
def aim_at_hex(helm: Helmsman, q: int, r: int) -> None:
    helm.aim.q, helm.aim.r, helm.aim.dq, helm.aim.dr, helm.aim.speed, helm.aim.facing = q, r, 0, 0, 0, 0


@rule
def aim_for_the_way_out(battle: BattleState, ship: Ship) -> None:
    """With no errand, a ship takes any jump point that it can, or else makes for home."""
    helm, field = battle.helmsman, battle.field
    edges, point = ways_out_of(battle, ship) if ship.controller == ship.side else (EVERY_EDGE, ANY_POINT)
    has_errand = ship.controller == ship.side and errand_of(battle, ship) != NOBODY
    point = point if field.has_jump_point and ship.has_jump_drive else NOBODY
    edge, helm.jump_point = nearest_way_out(field, edges if has_errand else 0, point, ship.x, ship.y)
    q, r = axial(ship.home, ship.pose.r)
    if helm.jump_point != NOBODY:
        q, r = hex_at(field.regions[helm.jump_point].x, field.regions[helm.jump_point].y)
    elif edge != 0:
        x, y = past_the_edge(field, edge, ship.x, ship.y)
        q, r = hex_at(x, y)
    aim_at_hex(helm, q, r)
    helm.may_leave, helm.open_edges = helm.jump_point == NOBODY, edges if edge != 0 else EVERY_EDGE


@rule
def aim_at_unit(battle: BattleState, ship: Ship, mark: Ship, intercepts: bool) -> None:
    """Aim where the unit is or, if it has yet to move, where it would drift to."""
    helm = battle.helmsman
    copy_pose(mark.pose, helm.aim)
    if not mark.has_moved:
        helm.aim.q, helm.aim.r = mark.pose.q + mark.pose.dq, mark.pose.r + mark.pose.dr
    if intercepts and not is_hostile(battle.sides, ship.side, mark.side):
        helm.stand_off = ESCORT_DISTANCE
    elif intercepts:
        helm.quarry, helm.stand_off = mark.id, row(STAND_OFFS, ship.kind)
        if battle.setting.has_short_ranges:
            helm.stand_off = min(helm.stand_off, row(STAND_OFFS, Kind.DROPSHIP))
        helm.heaviest_arc = 1
        for index in range(0, ARCS * BRACKETS, BRACKETS):
            helm.heaviest_arc = max(helm.heaviest_arc, ship.capital_power[index] + ship.standard_power[index])
