"""The captain's turn: complete every order that says `auto` or gives a goal."""

from collections.abc import Sequence

from sim.core.dice import Dice, roll
from sim.core.orders import NO_LIMIT, Draft, Fire, Goal, Helm, Order, clear_goal
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.captain.duties import assign_duty, is_battle_joined, is_beaten, should_withdraw
from sim.fullthrust.captain.goals import has_mark, pursue_goal
from sim.fullthrust.captain.gunnery import damage_at, pick_quarry
from sim.fullthrust.captain.hazards import mines_on_path
from sim.fullthrust.captain.helm import steer
from sim.fullthrust.captain.intent import Intent
from sim.fullthrust.movement import bar_to_move, plot
from sim.fullthrust.sight import Contact, Sight
from sim.space.geometry import turned

CRUISING_SPEEDS = (10, 11, 12, 13, 14)


@rule
def pick_cruising_speed(dice: Dice) -> int:
    """Once a battle. With one fixed pace every battle would open alike, and a win rate would hang on that opening."""
    return CRUISING_SPEEDS[roll(dice, len(CRUISING_SPEEDS)) - 1]


@rule
def give_orders(sight: Sight, orders: Sequence[Draft], intents: Sequence[Intent], cruising_speed: int) -> None:
    for ship in sight.contacts:
        if ship.present:
            intent = intents[ship.id]
            intent.aimed_at, intent.quarry, intent.prize = 0.0, NOBODY, NOBODY
            intent.cruising_speed = cruising_speed
            foresee(ship, orders[ship.id], intent)
    beaten, joined = is_beaten(sight), is_battle_joined(sight)
    for rank in range(3):
        for ship in sight.contacts:
            if ship.controller == sight.side and rank_of(ship, orders[ship.id]) == rank:
                command(sight, ship, orders[ship.id], intents, beaten, joined)


@rule
def rank_of(ship: Contact, order: Order) -> int:
    """A ship that another may steer for is plotted first, so that the other knows where it will be."""
    if ship.status == Status.STRUCK:
        return 0
    return 2 if order.goal in (Goal.JOIN, Goal.ESCORT, Goal.FOLLOW, Goal.STATION) else 1


@rule
def foresee(ship: Contact, order: Order, intent: Intent) -> int:
    """Plot the ship's move as ordered so far, and return its new course. An enemy's order is blank."""
    barred, _ = bar_to_move(ship.speed, ship.thrust, order.turn, order.accelerate)
    turn, speed = (0, ship.speed) if barred else (order.turn, ship.speed + order.accelerate)
    plot(intent.path, ship.x, ship.y, ship.course, speed, turn)
    intent.course, intent.new_speed = turned(ship.course, turn), speed
    return intent.course


@rule
def command(sight: Sight, ship: Contact, order: Draft, intents: Sequence[Intent], beaten: bool, joined: bool) -> None:
    intent = intents[ship.id]
    steers = order.helm == Helm.AUTO or (order.helm == Helm.GOAL and (order.withdraw or has_mark(sight, order)))
    fires = order.fire == Fire.AUTO
    if not steers and not fires:
        return
    if ship.status == Status.ACTIVE and ship.reach > 0:
        is_named = order.target != NOBODY and sight.contacts[order.target].status == Status.ACTIVE
        intent.quarry = order.target if is_named else pick_quarry(sight, ship, intents)
    if order.helm == Helm.AUTO:
        order.withdraw = should_withdraw(sight, ship, beaten) and (beaten or not order.is_guide)
        order.break_off |= beaten
    if steers:
        take_the_con(sight, ship, order, intents, joined)
    course = foresee(ship, order, intent)
    if fires:
        direct_fire(sight, ship, order, intents, course)


@rule
def take_the_con(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent], joined: bool) -> None:
    """Turn a goal, or `auto`, into a move."""
    intent = intents[ship.id]
    if order.top_speed != NO_LIMIT:
        intent.cruising_speed = order.top_speed
    if order.goal == Goal.NONE:
        assign_duty(sight, ship, order, intents, joined)
    else:
        pursue_goal(sight, ship, order, intents)
    steer(sight, ship, order, intents)
    order.helm = Helm.PLOTTED
    clear_goal(order)


@rule
def direct_fire(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent], course: int) -> None:
    intent = intents[ship.id]
    order.fire = Fire.AT_WILL
    if ship.status == Status.ACTIVE and ship.can_sweep and mines_on_path(sight, intent.path) > 0:
        order.sweep = True
    elif intent.quarry != NOBODY:
        lies = intents[intent.quarry].path
        damage = damage_at(ship, course, lies.x - intent.path.x, lies.y - intent.path.y, sight.contacts[intent.quarry])
        if damage > 0:
            order.fire, order.target = Fire.PREFER_TARGET, intent.quarry
            intents[intent.quarry].aimed_at += damage
