"""This module covers battle armour riding on other units."""

from sim.core.orders import Goal, Helm, TaskKind, task_of
from sim.core.status import Status
from sim.ground.events import Balk, Dismounted, Gait
from sim.ground.rules.movement import travel
from sim.ground.rules.paths import range_to
from sim.ground.rules.reach import Reach, reach_of
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length
from sim.ground.state.piece import Mobility, Piece

MOUNTING_COST = 1


def can_mount(battle: BattleState, rider: Piece, carrier: Piece) -> bool:
    is_free = carrier.card.can_carry and carrier.status == Status.ACTIVE and not battle.riders_on(carrier)
    return rider.card.can_ride and is_free and carrier.side == rider.side and carrier.id in battle.stage.starts


def mount_up(battle: BattleState) -> None:
    """Riders mount before anyone moves.

    A squad that is too far off makes for its carrier later, when its own turn comes.
    """
    for piece in battle.cast:
        if piece.status != Status.ACTIVE or piece.is_withdrawing:
            continue
        if piece.card.can_ride:
            battle.seek_a_ride(battle, piece)
        if piece.order.goal != Goal.MOUNT:
            continue
        carrier, mobility = battle.pieces[piece.order.mark], piece.mobility
        if not can_mount(battle, piece, carrier):
            battle.balk(piece, Balk.CANNOT_RIDE)
            continue
        reach = reach_of(battle, piece, mobility=Mobility(max(0, mobility.walk - MOUNTING_COST), is_mobile=True))
        beside = [spot for spot, gait in reach.gaits.items() if length(spot - carrier.hex) <= 1 and gait != Gait.CRAWL]
        if beside and mobility.walk >= MOUNTING_COST:
            travel(battle, piece, reach.route_to(min(beside, key=range_to(piece.hex))))
            if piece.status == Status.ACTIVE and length(piece.hex - carrier.hex) <= 1:
                battle.mount(piece, carrier)


def reach_on_dismounting(battle: BattleState, rider: Piece) -> Reach:
    mobility = rider.mobility
    return reach_of(battle, rider, mobility=Mobility(mobility.walk // 2, 0, mobility.jump // 2, is_mobile=True))


def let_riders_off(battle: BattleState, carrier: Piece) -> None:
    """Riders get off after their carrier's move, with half their own. One that mounted this turn stays on."""
    for rider in battle.riders_on(carrier):
        if rider.gait != Gait.READY:
            continue
        battle.steer(battle, rider)
        order = rider.order
        if task_of(order, TaskKind.DISMOUNT) is None:
            if order.helm == Helm.GOAL and order.goal != Goal.MOUNT:
                battle.balk(rider, Balk.IS_RIDING)
            continue
        goal = battle.board.find(order.x, order.y) if order.goal == Goal.POINT else None
        reach = reach_on_dismounting(battle, rider)
        spot = reach.toward(range_to(carrier.hex, 1) if goal is None else range_to(goal), order.jump)
        if spot is None:
            battle.balk(rider, Balk.NO_WAY_THERE)
            continue
        rider.status, rider.carrier = Status.ACTIVE, None
        battle.emit(Dismounted(rider.id, carrier.id))
        travel(battle, rider, reach.route_to(spot, order.jump))
