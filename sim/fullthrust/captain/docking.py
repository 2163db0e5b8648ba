"""This module covers coming alongside, unasked: to deliver a cargo, to reload, to shelter, or to board."""

from collections.abc import Sequence

from sim.core.orders import Draft, Goal, TaskKind, has_task
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.captain.intent import Intent, hull_left, is_armed
from sim.fullthrust.captain.roles import CRIPPLED
from sim.fullthrust.rules.boarding import BOARDING_RANGE
from sim.fullthrust.rules.docking import DOCKING_RANGE
from sim.fullthrust.rules.ramming import RAMMING_RANGE
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.carrying import SAME_VECTOR
from sim.space.geometry import at_most, distance, is_within, length
from sim.space.sight import is_active, nearest_enemy_ship

WORTH_THE_TRIP = 12.0  # how much further than the enemy a dock may be
BOARDING_ODDS = 1.5
BOARDING_APPROACH = 24.0
BOARDING_SLACK = 4  # for the enemy's own move


@rule
def find_berth(sight: Sight, ship: Contact, orders: Sequence[Draft], intent: Intent, beaten: bool) -> None:
    """A dock is a better refuge than the jump point, unless the day is lost and there is no cargo to land."""
    order = orders[ship.id]
    is_fleeing = order.withdraw and beaten and not can_land_cargo(sight, ship)
    has_other_errand = ship.errand != NOBODY and ship.bound_for == NOBODY
    if ship.status != Status.ACTIVE or ship.thrust == 0 or is_fleeing or order.is_guide or has_other_errand:
        return
    host = find_dock(sight, ship, orders) if sight.setting.has_carrying else NOBODY
    if host != NOBODY:
        order.goal, order.mark, order.withdraw = Goal.DOCK, host, False
    elif intent.quarry != NOBODY and not sight.setting.striking and not ship.is_merchant and not order.withdraw:
        quarry = sight.contacts[intent.quarry]  # where ships strike, prizes come more cheaply
        if (
            quarry.thrust == 0
            and ship.factors > BOARDING_ODDS * quarry.factors
            and is_within(ship, quarry, BOARDING_APPROACH)
        ):
            order.goal, order.mark = Goal.BOARD, quarry.id


@rule
def can_land_cargo(sight: Sight, ship: Contact) -> bool:
    return (
        is_active(ship, sight.side)
        and ship.bound_for != NOBODY
        and is_active(sight.contacts[ship.bound_for], sight.side)
    )


@rule
def cargoes_to_land(sight: Sight, host: int) -> int:
    count = 0
    for ship in sight.contacts:
        count += 1 if can_land_cargo(sight, ship) and ship.bound_for == host else 0
    return count


@rule
def needs_shelter(ship: Contact) -> bool:
    if ship.errand != NOBODY and ship.bound_for == NOBODY:
        return False
    return ship.is_merchant or hull_left(ship) < CRIPPLED * ship.hull or not (is_armed(ship) or ship.armament.is_spent)


@rule
def find_dock(sight: Sight, ship: Contact, orders: Sequence[Draft]) -> int:
    """A cargo makes for its port even if that is full, since a ship that only shelters there will make room."""
    if can_land_cargo(sight, ship):
        return ship.bound_for
    if ship.hangars > 0 or not (ship.armament.is_spent or needs_shelter(ship)):
        return NOBODY
    enemy, nearest = nearest_enemy_ship(sight.contacts, ship), NOBODY
    furthest = WORTH_THE_TRIP + (0.0 if enemy == NOBODY else distance(ship, sight.contacts[enemy]))
    for host in sight.contacts:
        is_port = host.id != ship.id and is_active(host, sight.side) and host.docks > 0
        if is_port and distance(ship, host) < furthest and spare_docks(sight, host, orders) > 0:
            nearest, furthest = host.id, distance(ship, host)
    return nearest


@rule
def spare_docks(sight: Sight, host: Contact, orders: Sequence[Draft]) -> int:
    """Count those that no ship has or means to have. With more cargoes to come than docks, it is below zero."""
    spare = host.docks - cargoes_to_land(sight, host.id)
    for ship in sight.contacts:
        if ship.present and not ship.is_fighter_group and ship.bound_for != host.id:
            order = orders[ship.id]
            is_staying = ship.carrier == host.id and not has_task(order, TaskKind.UNDOCK, ship.id)
            spare -= 1 if is_staying or (order.goal == Goal.DOCK and order.mark == host.id) else 0
    return spare


@rule
def will_be_alongside(goal: Goal, intent: Intent, other: Intent, its_thrust: int) -> bool:
    slip = length(intent.new_dx - other.new_dx, intent.new_dy - other.new_dy)
    if goal == Goal.DOCK:
        return is_within(intent.path, other.path, DOCKING_RANGE) and slip < SAME_VECTOR / 2
    slack = min(its_thrust, BOARDING_SLACK)
    if goal == Goal.RAM:
        return is_within(intent.path, other.path, RAMMING_RANGE + 2 * slack)
    return is_within(intent.path, other.path, BOARDING_RANGE + slack) and at_most(slip, 1 + slack)
