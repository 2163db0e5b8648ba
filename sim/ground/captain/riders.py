"""This module says when battle armour gets on a carrier, and when it gets off."""

from sim.core.orders import Goal, Helm, TaskKind, add_task, clear_goal, task_of
from sim.core.rule import NOBODY
from sim.ground.captain.aims import RANGE_GOALS, enemies_on_the_ground, post_for, quarry_of
from sim.ground.captain.moves import go_to
from sim.ground.captain.plan import Stance, plan_of
from sim.ground.rules.paths import range_to
from sim.ground.rules.riding import can_mount, reach_on_dismounting
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length
from sim.ground.state.piece import Piece

DISMOUNTING_RANGE = 4  # or as far as the rider can fire, if that is further
WORTH_A_RIDE = 8  # hexes beyond that


def seek_a_ride(battle: BattleState, piece: Piece) -> None:
    """Far from the fight, a squad climbs onto a faster unit that is beside it, if its side is advancing."""
    if piece.order.helm != Helm.AUTO or piece.is_hidden or post_for(battle, piece) is not None:
        return
    enemy = next(enemies_on_the_ground(battle, piece), None)
    if enemy is None or length(enemy.hex - piece.hex) <= _dismounting_range(piece) + WORTH_A_RIDE:
        return
    taken = {each.order.mark for each in battle.forces[piece.side] if each.order.goal == Goal.MOUNT}
    beside = (each for each in battle.friends_within(piece, piece.hex, 1) if each.id not in taken)
    faster = (each for each in beside if each.mobility.walk > piece.mobility.walk and not each.is_withdrawing)
    carrier = next((each for each in faster if can_mount(battle, piece, each)), None)
    if carrier and plan_of(battle, piece.side).stance is Stance.ATTACK:
        piece.order.helm, piece.order.goal, piece.order.mark = Helm.GOAL, Goal.MOUNT, carrier.id


def ride(battle: BattleState, rider: Piece) -> None:
    order = rider.order
    is_getting_off = task_of(order, TaskKind.DISMOUNT) is not None
    if order.helm != Helm.AUTO and not (is_getting_off and order.goal in RANGE_GOALS):
        return
    order.helm, mark, near = Helm.PLOTTED, order.mark, _dismounting_range(rider)
    clear_goal(order)
    carrier = battle.pieces[rider.carrier or 0]
    is_stuck = carrier.is_lamed or carrier.is_withdrawing or plan_of(battle, rider.side).stance is Stance.HOLD
    must_get_off = is_getting_off or is_stuck
    if not (must_get_off or any(battle.enemies_within(rider, near))):
        return
    marked = (each for each in enemies_on_the_ground(battle, rider) if each.id == mark) if mark != NOBODY else iter(())
    quarry = next(marked, None) or quarry_of(battle, rider, enemies_on_the_ground(battle, rider))
    if quarry and (must_get_off or length(quarry.hex - rider.hex) <= near):
        if not is_getting_off:
            add_task(order, TaskKind.DISMOUNT, NOBODY, 0)
        reach = reach_on_dismounting(battle, rider)
        go_to(reach, reach.toward(range_to(quarry.hex, 1)), None)


def _dismounting_range(rider: Piece) -> int:
    return max(DISMOUNTING_RANGE, rider.reach)
