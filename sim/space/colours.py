"""This module covers striking the colours: surrender, prize crews, lapsed strikes and recapture."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import TaskKind, has_task
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.craft import (
    Craft,
    Space,
    active_ship_within,
    friendly_ship_within,
    is_ship_in_action,
    nearest_hostile_ship,
)
from sim.space.events import (
    ColoursTested,
    OrderRefused,
    PrizeTaken,
    Recaptured,
    Refusal,
    StrikeLapsed,
    SurrenderRefused,
)
from sim.space.obstacles import is_hidden_from
from sim.space.sides import first_hostile

PRIZE_CREW_RANGE = 3.0
GUARD_RANGE = 36.0
THRESHOLD_NEEDS = (6, 5, 4)  # at the first threshold, the second, and any later one


@rule
def is_fighting(craft: Craft) -> bool:
    """Only such a craft may fire or be fired on, sweep, set off a mine, strike, take a prize or hold the field."""
    return craft.status == Status.ACTIVE


@rule
def why_cannot_fire_at(space: Space, craft: Craft, target: Craft) -> Refusal:
    """Say why an order to fire at the target came to nothing."""
    if not target.on_field:
        return Refusal.TARGET_GONE
    if not is_fighting(target):
        return Refusal.TARGET_PROTECTED
    return Refusal.BLOCKED if is_hidden_from(space, craft, target) else Refusal.NOTHING_BEARS


@rule
def threshold_need(threshold: int, passed_at_once: int) -> int:
    """One check covers all the thresholds passed: that of the deepest, one easier for each extra one."""
    return THRESHOLD_NEEDS[min(threshold, len(THRESHOLD_NEEDS)) - 1] - (passed_at_once - 1)


@rule
def roll_to_strike(space: Space, craft: Craft, need: int) -> None:
    if not is_fighting(craft):
        return
    need -= craft.lapsed_strikes
    strikes = roll(space.dice, 6) >= need
    emit(space.log, ColoursTested(craft.id, need, strikes))
    if strikes:
        strike(space, craft)


@rule
def strike(space: Space, craft: Craft) -> None:
    """A ship strikes to the side of the nearest active enemy or, with none, to the next side that is hostile."""
    nearest = nearest_hostile_ship(space, craft, craft.side)
    captor = first_hostile(space.sides, craft.side) if nearest == NOBODY else space.ships[nearest].side
    craft.status, craft.controller = Status.STRUCK, captor


@rule
def parley(space: Space, allows_striking: bool) -> None:
    """Carry out orders to strike, and then to refuse a surrender. Our own rule: a ship that is refused fights on."""
    for craft in space.ships:
        if space.orders[craft.id].strike and is_ship_in_action(craft):
            if allows_striking:
                emit(space.log, ColoursTested(craft.id, 0, True))
                strike(space, craft)
            else:
                emit(space.log, OrderRefused(craft.id, Refusal.NO_STRIKING))
    for craft in space.ships:
        if craft.status == Status.STRUCK and craft.on_field and is_refused(space, craft):
            craft.status, craft.controller = Status.ACTIVE, craft.side
            emit(space.log, SurrenderRefused(craft.id))


@rule
def is_refused(space: Space, craft: Craft) -> bool:
    for other in space.ships:
        if other.ordered_by == craft.controller and has_task(space.orders[other.id], TaskKind.REFUSE, craft.id):
            return True
    return False


@rule
def settle_colours(space: Space) -> None:
    """Place prize crews, let unguarded strikes lapse and free unguarded prizes, all judged at the same moment."""
    for craft in space.ships:
        if craft.status == Status.STRUCK and craft.on_field:
            settle_strike(space, craft)
        elif craft.status == Status.CAPTURED and craft.on_field:
            settle_prize(space, craft)
    # Only now do these return to action, so that none of them counted as a guard above.
    for craft in space.ships:
        if craft.status == Status.STRUCK and craft.on_field and craft.controller == craft.side:
            craft.status = Status.ACTIVE
            craft.lapsed_strikes += 1
            emit(space.log, StrikeLapsed(craft.id))


@rule
def settle_strike(space: Space, craft: Craft) -> None:
    captor = active_ship_within(space, craft, craft.controller, PRIZE_CREW_RANGE)
    if captor != NOBODY:
        craft.status = Status.CAPTURED
        emit(space.log, PrizeTaken(craft.id, captor))
    elif friendly_ship_within(space, craft, craft.controller, GUARD_RANGE) == NOBODY:
        craft.controller = craft.side


@rule
def settle_prize(space: Space, craft: Craft) -> None:
    if friendly_ship_within(space, craft, craft.controller, GUARD_RANGE) != NOBODY:
        return
    rescuer = friendly_ship_within(space, craft, craft.side, GUARD_RANGE)
    if rescuer != NOBODY:
        craft.status, craft.controller = Status.RECAPTURED, craft.side
        emit(space.log, Recaptured(craft.id, rescuer))
