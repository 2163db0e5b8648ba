"""This module covers boarding actions, from More Thrust. Each is fought out in the turn in which it begins."""

from sim.core.dice import roll_total
from sim.core.events import emit
from sim.core.orders import Goal
from sim.core.rule import rule
from sim.fullthrust.events import BoardersFought, BoardersRepelled
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship, boxes_left
from sim.space.boarding import send_troops, take_by_storm, why_cannot_board
from sim.space.craft import velocity
from sim.space.events import OrderRefused, Refusal
from sim.space.geometry import NORTH, at_most, is_within

BOARDING_RANGE = 6.0
BOXES_PER_FACTOR, MERCHANT_BOXES_PER_FACTOR = 4, 10


@rule
def factors_of(ship: Ship) -> int:
    per_factor = MERCHANT_BOXES_PER_FACTOR if ship.is_merchant else BOXES_PER_FACTOR
    return 0 if ship.is_fighter_group else max(0, boxes_left(ship) // per_factor - ship.troops_lost)


@rule
def is_alongside(ship: Ship, target: Ship) -> bool:
    """A boarder must be within 1 of its target's speed, and a point of its course.

    Ours: a ship at rest has no course.
    """
    (dx, dy), (its_dx, its_dy) = velocity(ship), velocity(target)
    has_course = at_most(ship.speed * target.speed * NORTH[1], dx * its_dx + dy * its_dy)
    return is_within(ship, target, BOARDING_RANGE) and abs(ship.speed - target.speed) <= 1 and has_course


@rule
def boarding_phase(battle: BattleState) -> None:
    for ship in battle.ships:
        order = battle.orders[ship.id]
        if ship.on_field and order.goal == Goal.BOARD and battle.ships[order.mark].on_field:
            board(battle, ship, battle.ships[order.mark])
    for ship in battle.ships:
        if ship.boarders > 0:
            fight_boarders(battle, ship)
    for ship in battle.ships:
        ship.troops_sent = 0


@rule
def board(battle: BattleState, ship: Ship, target: Ship) -> None:
    """A merchant's crew only defends."""
    ship.troops = 0 if ship.is_merchant else factors_of(ship)
    barred, reason = why_cannot_board(battle, ship, target)
    if not barred and (target.is_fighter_group or not is_alongside(ship, target)):
        barred, reason = True, Refusal.CANNOT_BE_BOARDED if target.is_fighter_group else Refusal.TOO_FAR_TO_BOARD
    if barred:
        ship.troops = 0
        emit(battle.log, OrderRefused(ship.id, reason))
    else:
        ship.troops_sent = ship.troops
        send_troops(battle, ship, target)


@rule
def fight_boarders(battle: BattleState, ship: Ship) -> None:
    """More than double wins outright; otherwise the lower side drops a factor. Ours: a tie is rolled again."""
    attackers, defenders = ship.boarders, factors_of(ship)
    is_taken = defenders == 0
    while attackers > 0 and not is_taken:
        attack, defence = roll_total(battle.dice, attackers, 6), roll_total(battle.dice, defenders, 6)
        emit(battle.log, BoardersFought(ship.id, attackers, defenders, attack, defence))
        if attack < defence:
            attackers = 0 if 2 * attack < defence else attackers - 1
        elif attack > defence:
            defenders, ship.troops_lost = defenders - 1, ship.troops_lost + 1
            is_taken = defenders == 0 or attack > 2 * defence
    count_the_cost(battle, ship, ship.boarders - attackers if is_taken else ship.boarders // 2)
    if is_taken:
        take_by_storm(battle, ship)
    else:
        ship.boarders = 0
        emit(battle.log, BoardersRepelled(ship.id))


@rule
def count_the_cost(battle: BattleState, target: Ship, losses: int) -> None:
    for ship in battle.ships:
        if ship.troops_sent > 0 and battle.orders[ship.id].mark == target.id:
            lost = min(losses, ship.troops_sent)
            ship.troops_lost, losses = ship.troops_lost + lost, losses - lost
