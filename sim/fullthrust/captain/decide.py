"""This module holds the captain's turn: complete every order that says `auto` or gives a goal."""

from collections.abc import Sequence

from sim.core.dice import Dice, roll
from sim.core.orders import NO_LIMIT, Draft, Fire, Goal, Helm, Order, TaskKind, clear_goal, has_task
from sim.core.rule import NOBODY, rule
from sim.core.scripts import Script, copy_style
from sim.core.status import Status
from sim.fullthrust.captain.bolts import menace_of_bolts
from sim.fullthrust.captain.defences import use_the_rest
from sim.fullthrust.captain.docking import find_berth, will_be_alongside
from sim.fullthrust.captain.errands import find_ward, has_errand, has_errands_left, is_all_or_nothing
from sim.fullthrust.captain.goals import has_mark, pursue_goal
from sim.fullthrust.captain.gunnery import aim_at, damage_to_quarry, pick_quarry, survey_the_enemy
from sim.fullthrust.captain.hazards import mind_the_terrain, mines_on_path
from sim.fullthrust.captain.helm import steer
from sim.fullthrust.captain.intent import Intent, is_armed
from sim.fullthrust.captain.ordnance import use_ordnance
from sim.fullthrust.captain.roles import (
    assign_duty,
    has_time_to_sweep,
    is_battle_joined,
    middle_of_the_fleet,
    outranges_the_enemy,
    should_withdraw,
    strength,
    strongest_enemy,
)
from sim.fullthrust.captain.vectors import steer_by_vector
from sim.fullthrust.captain.wings import command_the_carried, flies_fighters
from sim.fullthrust.rules.cinematic import plot, why_cannot_move
from sim.fullthrust.rules.vector import plot_vector, shift_of, why_cannot_burn
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import EAST, NORTH, turned
from sim.space.objectives import Aim
from sim.space.sight import is_active_enemy

CRUISING_SPEEDS = (6, 7, 8, 9, 10)


@rule
def pick_cruising_speed(dice: Dice) -> int:
    """A captain picks its speed once a battle.

    With one fixed pace every battle would open alike, and a win rate would hang on that opening.
    """
    return CRUISING_SPEEDS[roll(dice, len(CRUISING_SPEEDS)) - 1]


@rule
def give_orders(
    sight: Sight, orders: Sequence[Draft], intents: Sequence[Intent], scripts: Sequence[Script], cruising_speed: int
) -> None:
    faces_bolts, (middle_x, middle_y) = False, middle_of_the_fleet(sight)
    for ship in sight.contacts:
        faces_bolts |= ship.armament.bolts > 0 and is_active_enemy(ship)
    for ship in sight.contacts:
        if ship.present:
            intent = intents[ship.id]
            intent.aimed_at, intent.quarry, intent.prize, intent.has_more = 0.0, NOBODY, NOBODY, False
            intent.ward, intent.threat, intent.place, intent.open_edges = NOBODY, NOBODY, NOBODY, 0
            if ship.controller == sight.side:
                copy_style(scripts[orders[ship.id].script].style, intent.style)
                intent.cruising_speed = cruising_speed if intent.style.speed == NO_LIMIT else intent.style.speed
                intent.middle_x, intent.middle_y = middle_x, middle_y
                intent.bolts = menace_of_bolts(sight, ship) if faces_bolts else 0.0
            foresee(sight, ship, orders[ship.id], intent)
    survey_the_enemy(sight, intents)
    if sight.setting.has_carrying:
        command_the_carried(sight, orders, intents)
    ours, theirs = strength(sight, sight.side), strongest_enemy(sight)
    joined = len(sight.mines) == 0 or is_battle_joined(sight)  # it matters only to a fleet that waits behind mines
    ours = max(ours, theirs) if outranges_the_enemy(sight) else ours
    for rank in range(3):
        for ship in sight.contacts:
            is_under_way = ship.controller == sight.side and ship.carrier == NOBODY and not ship.is_fighter_group
            if is_under_way and rank_of(ship, orders[ship.id]) == rank:
                command(sight, ship, orders, intents, ours <= intents[ship.id].style.beaten_at * theirs, joined)
    for ship in sight.contacts:
        if ship.present and intents[ship.id].has_more:
            use_the_rest(sight, ship, orders, intents)


@rule
def rank_of(ship: Contact, order: Order) -> int:
    """A ship that another may steer for is plotted first, so that the other knows where it will be."""
    if (
        ship.status == Status.STRUCK
        or ship.docks > 0
        or (ship.is_ward and order.goal == Goal.NONE and ship.bound_for == NOBODY)
    ):
        return 0
    return 2 if order.goal in (Goal.JOIN, Goal.ESCORT, Goal.FOLLOW, Goal.STATION, Goal.DOCK) else 1


@rule
def foresee(sight: Sight, ship: Contact, order: Order, intent: Intent) -> None:
    """Plot the ship's move as ordered so far. An enemy's order is blank."""
    if sight.setting.vector_movement:
        barred = why_cannot_burn(ship, ship.thrust, order)[0]
        east, north = (0.0, 0.0) if barred else shift_of(ship.course, order)
        intent.course = turned(ship.course, 0 if barred else order.turn)
        _, intent.new_dx, intent.new_dy = plot_vector(
            intent.path, ship.x, ship.y, intent.course, ship.dx + east, ship.dy + north
        )
        return
    barred = why_cannot_move(ship, ship.thrust, order.turn, order.accelerate)[0]
    turn, speed = (0, ship.speed) if barred else (order.turn, ship.speed + order.accelerate)
    plot(intent.path, ship.x, ship.y, ship.course, speed, turn)
    intent.course = turned(ship.course, turn)
    intent.new_dx, intent.new_dy = speed * EAST[intent.course], speed * NORTH[intent.course]


@rule
def command(
    sight: Sight, ship: Contact, orders: Sequence[Draft], intents: Sequence[Intent], beaten: bool, joined: bool
) -> None:
    order, intent = orders[ship.id], intents[ship.id]
    steers = order.helm == Helm.AUTO or (order.helm == Helm.GOAL and (order.withdraw or has_mark(sight, order)))
    fires = order.fire == Fire.AUTO
    if not steers and not fires:
        return
    if ship.status == Status.ACTIVE and is_armed(ship):
        intent.ward = find_ward(sight, ship) if ship.errand == NOBODY else NOBODY
        named = intent.style.quarry if order.target == NOBODY else order.target
        is_named = named != NOBODY and is_active_enemy(sight.contacts[named])
        intent.quarry = named if is_named else pick_quarry(sight, ship, intents)
    intent.is_shy = beaten and has_errand(sight, ship, Aim.SURVIVE)
    beaten = beaten and not is_all_or_nothing(sight)
    is_a_sweeper = ship.status == Status.ACTIVE and ship.can_sweep
    intent.may_sweep = is_a_sweeper and (order.sweep or (fires and has_time_to_sweep(sight, ship, intent)))
    if order.helm == Helm.AUTO:
        order.withdraw = should_withdraw(sight, ship, intent, beaten) and (
            beaten or ship.errand != NOBODY or not order.is_guide
        )
        order.break_off |= beaten and not has_errands_left(sight)
        find_berth(sight, ship, orders, intent, beaten)
    if steers and ship.hangars > 0 and flies_fighters(sight, ship, orders, intents):
        order.helm = Helm.PLOTTED
        clear_goal(order)
    elif steers:
        take_the_con(sight, ship, order, intents, joined)
    foresee(sight, ship, order, intent)
    if fires:
        direct_fire(sight, ship, order, intents)
    if intent.quarry != NOBODY and not order.sweep and order.fire != Fire.HOLD:
        aim_at(sight.contacts[intent.quarry], intents[intent.quarry], damage_to_quarry(sight, ship, intents))


@rule
def take_the_con(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent], joined: bool) -> None:
    """Turn a goal, or `auto`, into a move. To dock, board or ram stays in the order if the move should allow it."""
    intent, goal, mark = intents[ship.id], order.goal, order.mark
    if order.top_speed != NO_LIMIT:
        intent.cruising_speed = order.top_speed
    if goal == Goal.NONE:
        assign_duty(sight, ship, order, intents, joined)
    else:
        pursue_goal(sight, ship, order, intents)
    if sight.field.has_obstacles:
        mind_the_terrain(sight, ship, intent)
    if sight.setting.vector_movement:
        steer_by_vector(sight, ship, order, intents)
    else:
        steer(sight, ship, order, intents)
    order.helm = Helm.PLOTTED
    clear_goal(order)
    if goal in (Goal.DOCK, Goal.BOARD, Goal.RAM):
        foresee(sight, ship, order, intent)
        if will_be_alongside(goal, intent, intents[mark], sight.contacts[mark].thrust):
            order.goal, order.mark = goal, mark


@rule
def direct_fire(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> None:
    intent = intents[ship.id]
    order.fire = Fire.AT_WILL
    if intent.may_sweep and mines_on_path(sight, intent.path) > 0:
        order.sweep = True
        return
    is_wanted = intent.quarry != NOBODY and sight.contacts[intent.quarry].interest > 0
    is_marked = is_wanted or intent.quarry == intent.style.quarry  # gunners choose well, but know nothing of this
    if is_marked and damage_to_quarry(sight, ship, intents) > 0:
        order.fire, order.target = Fire.PREFER_TARGET, intent.quarry
    if ship.status == Status.ACTIVE and not has_task(order, TaskKind.SHROUD, NOBODY):
        use_ordnance(sight, ship, order, intents)
        intent.has_more = ship.has_shroud or ship.has_ecm or ship.armament.bolts + ship.armament.scatterguns > 0
