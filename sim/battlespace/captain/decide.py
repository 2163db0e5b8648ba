"""This module holds the captain's turn: complete every order that says `auto`."""

from collections.abc import Sequence

from sim.battlespace.captain.situation import (
    Situation,
    are_dropships_needed,
    find_prize,
    find_troops,
    find_ward,
    is_time_to_board,
)
from sim.battlespace.rules.parts import Kind
from sim.battlespace.rules.thrust import EVADING_COST
from sim.battlespace.state.sight import Contact
from sim.core.conditions import is_better
from sim.core.hexes import column_and_row
from sim.core.orders import NO_LIMIT, USUAL_HEAT, Draft, Fire, Goal, Helm, Order, TaskKind, add_task, clear_goal
from sim.core.rule import NOBODY, row, rule
from sim.core.scripts import Script, Style
from sim.core.status import Status
from sim.space.geometry import distance, is_within
from sim.space.hexmove import hex_at, hexes_apart
from sim.space.objectives import Aim, Objective
from sim.space.sight import is_active, is_active_enemy

# How much each kind likes each kind of quarry: JumpShip, WarShip, DropShip, small craft, squadron.
APPETITES = (
    (1.0, 1.0, 1.0, 1.0, 1.0),
    (0.3, 1.0, 0.3, 0.02, 0.02),
    (0.2, 0.1, 0.6, 0.6, 1.0),
    (0.2, 0.1, 0.3, 1.0, 1.0),
    (0.1, 0.15, 0.6, 0.6, 1.0),
)
TROOPS_APPETITE = 8.0
NEARNESS = 10  # hexes added to every distance, so that among near targets it counts for little
SCREEN, CAPITAL_SCREEN = 24, 45  # hexes from its ward within which a screening unit goes for an enemy
DANGER = 22  # hexes within which a craft with troops evades
WELL_INSIDE = 0.7  # of a place's radius
CARRIER_AT_RISK = 0.3  # share of its hull lost
USUAL_OVERBURN, OVERBURN_TO_STOP_TROOPS = 4, 7


@rule
def give_orders(
    side: int,
    turn: int,
    objectives: Sequence[Objective],
    contacts: Sequence[Contact],
    orders: Sequence[Draft],
    scripts: Sequence[Script],
) -> None:
    troops = find_troops(contacts, side)
    prize = find_prize(contacts, troops)
    haste = 0 if prize == NOBODY else scripts[orders[troops].script].style.haste
    is_time = prize != NOBODY and is_time_to_board(contacts, turn + haste, contacts[troops], contacts[prize])
    ward = find_ward(contacts)
    situation = Situation(side, ward, prize, troops, is_time, is_time or are_dropships_needed(contacts))
    for ship in contacts:
        order = orders[ship.id]
        if ship.controller == side and (order.helm == Helm.AUTO or order.fire == Fire.AUTO):
            style, quarry = scripts[order.script].style, order.target
            if quarry == NOBODY:
                is_marked = style.quarry != NOBODY and is_active_enemy(contacts[style.quarry])
                quarry = style.quarry if is_marked else pick_quarry(situation, contacts, ship)
            if order.helm == Helm.AUTO:
                order.helm = Helm.UNSET
                if ship.errand == NOBODY or not run_errand(objectives[ship.errand], contacts, ship, order):
                    command(situation, contacts, ship, order, quarry)
                if order.helm == Helm.UNSET:
                    clear_goal(order)
                elif order.goal == Goal.INTERCEPT and order.mark == quarry:
                    engage(order, style)
            if order.fire == Fire.AUTO:
                direct_fire(contacts, ship, order, quarry, quarry == style.quarry)


@rule
def pick_quarry(situation: Situation, contacts: Sequence[Contact], ship: Contact) -> int:
    """A screen minds what is near its ward, and chases nothing far from it. An escort minds what is near the troops."""
    post = ship.id
    if situation.ward != NOBODY:
        post = situation.ward
    elif situation.prize != NOBODY and ship.kind != Kind.WARSHIP:
        post = situation.troops
    leash = CAPITAL_SCREEN if ship.kind == Kind.WARSHIP else SCREEN
    best, best_worth = NOBODY, 0.0
    for enemy in contacts:
        if not is_active_enemy(enemy) or enemy.is_objective or enemy.id == situation.prize:
            continue
        from_post = hexes_apart(contacts[post].pose, enemy.pose)
        if post == situation.ward and from_post > leash + enemy.speed:
            continue
        worth = row(row(APPETITES, ship.kind), enemy.kind) * (TROOPS_APPETITE if enemy.troops > 0 else 1.0)
        worth = max(worth, enemy.interest / 1)
        worth *= (1 + enemy.damage / enemy.hull) / (NEARNESS + hexes_apart(ship.pose, enemy.pose) + from_post)
        if is_better(contacts, enemy.id, worth, best, best_worth):
            best, best_worth = enemy.id, worth
    return best


@rule
def run_errand(objective: Objective, contacts: Sequence[Contact], ship: Contact, order: Order) -> bool:
    """Send a ship to the place or the port of her errand, or at an enemy that is there. Return whether she was sent."""
    if ship.status != Status.ACTIVE or ship.is_launching or objective.aim not in (Aim.DELIVER, Aim.HOLD):
        return False
    if objective.port != NOBODY:
        if contacts[objective.port].status == Status.ACTIVE:
            set_goal(order, Goal.DOCK, objective.port)
        return order.goal == Goal.DOCK
    for enemy in contacts:
        if objective.aim == Aim.HOLD and is_active_enemy(enemy) and is_within(enemy, objective, objective.radius):
            set_goal(order, Goal.INTERCEPT, enemy.id)
            return True
    share = WELL_INSIDE * objective.radius / max(1.0, distance(ship, objective))
    q, r = hex_at(objective.x + (ship.x - objective.x) * share, objective.y + (ship.y - objective.y) * share)
    column, line = column_and_row(q, r)
    order.helm, order.goal, order.x, order.y = Helm.GOAL, Goal.POINT, column + 0.0, line + 0.0
    return True


@rule
def command(situation: Situation, contacts: Sequence[Contact], ship: Contact, order: Order, quarry: int) -> None:
    if ship.status == Status.CARRIED:
        if should_leave_carrier(situation, ship, contacts[ship.carrier]):
            add_task(order, TaskKind.UNDOCK if ship.kind == Kind.DROPSHIP else TaskKind.LAUNCH, NOBODY, 0)
            if ship.troops > 0 and ship.kind == Kind.SMALL_CRAFT and situation.prize != NOBODY:
                lead_troops(contacts, ship, order, situation.prize)
    elif ship.status in (Status.CAPTURED, Status.RECAPTURED) or (
        ship.wants_to_escape and is_active(ship, situation.side)
    ):
        order.helm, order.withdraw = Helm.GOAL, True
    elif ship.is_launching or ship.thrust == 0:
        return
    elif ship.status == Status.ACTIVE and ship.troops > 0 and situation.prize != NOBODY:
        lead_troops(contacts, ship, order, situation.prize)
    elif ship.status == Status.ACTIVE and quarry != NOBODY and contacts[quarry].status == Status.ACTIVE:
        set_goal(order, Goal.INTERCEPT, quarry)
    elif ship.status == Status.ACTIVE and situation.ward not in (NOBODY, ship.id):
        set_goal(order, Goal.INTERCEPT, situation.ward)
    elif ship.status == Status.ACTIVE and situation.prize != NOBODY:
        set_goal(order, Goal.INTERCEPT, situation.prize)
    else:
        column, line = column_and_row(ship.pose.q, ship.pose.r)
        order.helm, order.goal, order.x, order.y = Helm.GOAL, Goal.POINT, column + 0.0, line + 0.0  # heave to


@rule
def should_leave_carrier(situation: Situation, ship: Contact, carrier: Contact) -> bool:
    if carrier.status != Status.ACTIVE or not ship.can_leave_carrier:
        return False
    if carrier.is_running and (ship.kind == Kind.DROPSHIP or ship.is_running):
        return False
    if (
        carrier.damage > CARRIER_AT_RISK * carrier.hull
        or carrier.kind == Kind.DROPSHIP
        or ship.wants_to_escape
        or ship.is_running
    ):
        return True
    if ship.troops > 0:
        return situation.is_time_to_board
    return ship.kind != Kind.DROPSHIP or situation.are_dropships_needed


@rule
def set_goal(order: Order, goal: Goal, mark: int) -> None:
    order.helm, order.goal, order.mark = Helm.GOAL, goal, mark


@rule
def engage(order: Order, style: Style) -> None:
    if style.stand_off != NO_LIMIT:
        order.goal, order.distance = Goal.KEEP, style.stand_off
    if order.top_speed == NO_LIMIT:
        order.top_speed = style.speed


@rule
def lead_troops(contacts: Sequence[Contact], ship: Contact, order: Order, prize: int) -> None:
    set_goal(order, Goal.BOARD, prize)
    for enemy in contacts:
        is_near = hexes_apart(ship.pose, enemy.pose) <= DANGER + ship.speed + ship.thrust
        if is_active_enemy(enemy) and not enemy.is_objective and is_near:
            order.evade |= ship.thrust > EVADING_COST


@rule
def direct_fire(contacts: Sequence[Contact], ship: Contact, order: Order, quarry: int, is_marked: bool) -> None:
    order.fire = Fire.AT_WILL
    if quarry != NOBODY and ship.status == Status.ACTIVE:
        if is_marked or contacts[quarry].troops > 0:
            order.fire, order.target = Fire.PREFER_TARGET, quarry
        if ship.kind == Kind.SQUADRON and order.heat == USUAL_HEAT:
            order.heat = OVERBURN_TO_STOP_TROOPS if contacts[quarry].troops > 0 else USUAL_OVERBURN
