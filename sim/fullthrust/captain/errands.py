"""Coming alongside, unasked: to deliver a cargo, to reload, to shelter, or to board."""

from collections.abc import Sequence

from sim.core.orders import Draft, Goal
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.boarding import BOARDING_RANGE
from sim.fullthrust.captain.duties import CRIPPLED, nearest_active
from sim.fullthrust.captain.intent import Intent, hull_left, is_armed
from sim.fullthrust.docking import DOCKING_RANGE
from sim.fullthrust.sight import Contact, Sight
from sim.space.carrying import SAME_VECTOR
from sim.space.craft import enemy_of
from sim.space.geometry import at_most, distance, is_within, length
from sim.space.sight import is_active

WORTH_THE_TRIP = 12.0  # how much further than the enemy a dock may be
BOARDING_ODDS = 1.5
BOARDING_APPROACH = 24.0
BOARDING_SLACK = 4  # for the enemy's own move


@rule
def find_errand(sight: Sight, ship: Contact, orders: Sequence[Draft], intent: Intent, beaten: bool) -> None:
    """A dock is a better refuge than the jump point, unless the day is lost."""
    order = orders[ship.id]
    if ship.status != Status.ACTIVE or ship.thrust == 0 or (order.withdraw and beaten) or order.is_guide:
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
def needs_shelter(ship: Contact) -> bool:
    return ship.is_merchant or hull_left(ship) < CRIPPLED * ship.hull or not (is_armed(ship) or ship.armament.is_spent)


@rule
def find_dock(sight: Sight, ship: Contact, orders: Sequence[Draft]) -> int:
    if ship.bound_for != NOBODY and has_free_dock(sight, sight.contacts[ship.bound_for], orders):
        return ship.bound_for
    if ship.hangars > 0 or not (ship.armament.is_spent or needs_shelter(ship)):
        return NOBODY
    enemy, nearest = nearest_active(sight, ship, enemy_of(sight.side), 0.0), NOBODY
    furthest = WORTH_THE_TRIP + (0.0 if enemy == NOBODY else distance(ship, sight.contacts[enemy]))
    for host in sight.contacts:
        if host.id != ship.id and has_free_dock(sight, host, orders) and distance(ship, host) < furthest:
            nearest, furthest = host.id, distance(ship, host)
    return nearest


@rule
def has_free_dock(sight: Sight, host: Contact, orders: Sequence[Draft]) -> bool:
    if not is_active(host, sight.side) or host.docks == 0:
        return False
    taken = 0
    for ship in sight.contacts:
        if ship.present and not ship.is_fighter_group:
            is_docking = orders[ship.id].goal == Goal.DOCK and orders[ship.id].mark == host.id
            taken += 1 if ship.carrier == host.id or is_docking else 0
    return taken < host.docks


@rule
def will_be_alongside(goal: Goal, intent: Intent, other: Intent, its_thrust: int) -> bool:
    slip = length(intent.new_dx - other.new_dx, intent.new_dy - other.new_dy)
    if goal == Goal.DOCK:
        return is_within(intent.path, other.path, DOCKING_RANGE) and slip < SAME_VECTOR / 2
    slack = min(its_thrust, BOARDING_SLACK)
    return is_within(intent.path, other.path, BOARDING_RANGE + slack) and at_most(slip, 1 + slack)
