"""From an order's goal to a hex and a velocity to aim for."""

import math

from sim.battlespace.arcs import ARCS, BRACKETS
from sim.battlespace.battle import Battle, Helmsman
from sim.battlespace.parts import Kind
from sim.battlespace.ship import Ship
from sim.core.hexes import axial
from sim.core.orders import Goal, Order
from sim.core.rule import NOBODY, row, rule
from sim.space.hexmove import ROW_HEIGHT, copy_pose

STAND_OFFS = (10, 10, 5, 3, 3)  # by kind: within its weapons' short range
ESCORT_DISTANCE = 2


@rule
def set_aim(battle: Battle, ship: Ship, order: Order) -> None:
    helm = battle.helmsman
    helm.stand_off, helm.quarry, helm.may_leave, helm.means_to_jump = 0, NOBODY, False, False
    helm.must_match, helm.must_align = (
        order.goal in (Goal.HEX, Goal.JOIN, Goal.BOARD, Goal.DOCK),
        order.goal == Goal.DOCK,
    )
    if order.withdraw:
        aim_for_the_way_out(battle, ship)
    elif order.goal == Goal.HEX:
        q, r = axial(order.column, order.row)
        aim_at_hex(helm, q, r)
    else:
        aim_at_unit(battle, ship, battle.ships[order.mark], order.goal == Goal.INTERCEPT)


@rule
def aim_at_hex(helm: Helmsman, q: int, r: int) -> None:
    helm.aim.q, helm.aim.r, helm.aim.dq, helm.aim.dr, helm.aim.speed, helm.aim.facing = q, r, 0, 0, 0, 0


@rule
def aim_for_the_way_out(battle: Battle, ship: Ship) -> None:
    helm, jump_point = battle.helmsman, battle.field.jump_point
    if jump_point.exists and ship.has_jump_drive:
        r = math.floor(jump_point.y / ROW_HEIGHT + 0.5)
        aim_at_hex(helm, math.floor(jump_point.x - r / 2 + 0.5), r)
        helm.means_to_jump = True
    else:
        q, r = axial(ship.home, ship.pose.r)
        aim_at_hex(helm, q, r)
        helm.may_leave = True


@rule
def aim_at_unit(battle: Battle, ship: Ship, mark: Ship, intercepts: bool) -> None:
    """Where it is or, if it has yet to move, where it would drift to."""
    helm = battle.helmsman
    copy_pose(mark.pose, helm.aim)
    if not mark.has_moved:
        helm.aim.q, helm.aim.r = mark.pose.q + mark.pose.dq, mark.pose.r + mark.pose.dr
    if intercepts and mark.side == ship.side:
        helm.stand_off = ESCORT_DISTANCE
    elif intercepts:
        helm.quarry, helm.stand_off = mark.id, row(STAND_OFFS, ship.kind)
        if battle.setting.has_short_ranges:
            helm.stand_off = min(helm.stand_off, row(STAND_OFFS, Kind.DROPSHIP))
        helm.heaviest_arc = 1
        for index in range(0, ARCS * BRACKETS, BRACKETS):
            helm.heaviest_arc = max(helm.heaviest_arc, ship.capital_power[index] + ship.standard_power[index])
