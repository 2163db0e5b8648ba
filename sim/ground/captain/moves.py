"""This module writes a move that the captain has chosen into a piece's order."""

from sim.core.orders import Goal, Helm, TaskKind, add_task, clear_goal, task_of
from sim.core.rule import NOBODY
from sim.ground.events import Gait
from sim.ground.rules.reach import Reach
from sim.ground.state.grid import Hex, direction_of, place_of


def go_to(reach: Reach, spot: Hex | None, facing: Hex | None) -> None:
    piece, order = reach.piece, reach.piece.order
    clear_goal(order)
    order.helm = Helm.PLOTTED
    if spot is None:
        return
    if spot != piece.hex or reach.is_entering:
        order.helm, order.goal, (order.x, order.y) = Helm.GOAL, Goal.POINT, place_of(spot)
        order.jump = reach.gaits[spot] is Gait.JUMP or (order.jump and spot in reach.jumps)
    if reach.gaits[spot] is Gait.SPRINT and not task_of(order, TaskKind.SPRINT):
        add_task(order, TaskKind.SPRINT, NOBODY, 0)
    if facing is not None and facing != spot and not task_of(order, TaskKind.FACE):
        add_task(order, TaskKind.FACE, NOBODY, direction_of(facing - spot))
