"""Fog of war, by Full Thrust's sensor rules. Every craft on the field is seen, but only as a contact until it is
identified, and then it stays so. Its damage is never seen."""

from typing import Any

from sim.core.events import emit
from sim.core.orders import TaskKind
from sim.core.rule import NOBODY, for_the_record, rule
from sim.core.status import Status
from sim.space.colours import is_fighting
from sim.space.craft import Craft, Space, is_identified_by
from sim.space.events import Identified
from sim.space.geometry import at_most, distance
from sim.space.scenario import CraftState
from sim.space.sides import MAX_SIDES

PASSIVE_RANGE = 36.0
ACTIVE_RANGE = 54.0


EVERY_SIDE = (1 << MAX_SIDES) - 1


def identifiers_of(state: CraftState) -> int:
    """Return a craft's `identified_by`, from its state as a record holds it."""
    return EVERY_SIDE if state.is_identified else sum(1 << side for side in set(state.identified_by))


def identification_of(craft: Craft) -> dict[str, Any]:
    """Return the fields in which a record holds who has identified a craft."""
    if craft.identified_by == EVERY_SIDE:
        return {"is_identified": True}
    return {"identified_by": tuple(side for side in range(MAX_SIDES) if is_identified_by(craft, side))}


@rule
def is_open_to(owner: int, controller: int, status: Status, side: int) -> bool:
    """A side knows everything about its own craft, and about its prizes."""
    return owner == side or (status == Status.CAPTURED and controller == side)


@rule
def identify(space: Space, craft: Craft, side: int) -> None:
    if side != craft.side and not is_identified_by(craft, side):
        craft.identified_by |= 1 << side
        if craft.identified_by | 1 << craft.side == (1 << len(space.sides)) - 1:
            craft.identified_by = EVERY_SIDE
        tell_of_identifying(space, craft, side)


@for_the_record
def tell_of_identifying(space: Space, craft: Craft, side: int) -> None:
    emit(space.log, Identified(craft.id, side if len(space.sides) > 2 else None))


@rule
def give_away(space: Space, craft: Craft) -> None:
    for side in range(len(space.sides)):
        identify(space, craft, side)


@rule
def use_sensors(space: Space, has_fog: bool) -> None:
    """Sensors are read when movement is over."""
    if not has_fog:
        return
    for craft in space.ships:
        if craft.on_field and craft.identified_by != EVERY_SIDE:
            watch(space, craft)
    for craft in space.ships:
        if is_fighting(craft):
            scan(space, craft)


@rule
def watch(space: Space, craft: Craft) -> None:
    """Its prize crew identifies a craft, and so does any side with passive sensors in range."""
    if craft.status == Status.CAPTURED:
        identify(space, craft, craft.controller)
    for other in space.ships:
        is_watching = other.on_field and other.controller != craft.side and other.status != Status.STRUCK
        if is_watching and at_most(distance(craft, other), PASSIVE_RANGE):
            identify(space, craft, other.controller)


@rule
def scan(space: Space, craft: Craft) -> None:
    """An active scan covers a contact for each scanner: those named, or the nearest. It gives the scanner away."""
    order, free = space.orders[craft.id], craft.scanners
    for number in range(order.task_count):
        task = order.tasks[number]
        while task.kind == TaskKind.SCAN and free > 0:
            give_away(space, craft)
            contact = nearest_contact(space, craft, task.unit)
            if contact == NOBODY:
                break
            identify(space, space.ships[contact], craft.side)
            free -= 1


@rule
def nearest_contact(space: Space, craft: Craft, only: int) -> int:
    nearest, shortest = NOBODY, 0.0
    for other in space.ships:
        is_contact = other.on_field and other.side != craft.side and not is_identified_by(other, craft.side)
        if is_contact and only in (NOBODY, other.id):
            inches = distance(craft, other)
            if at_most(inches, ACTIVE_RANGE) and (nearest == NOBODY or inches < shortest):
                nearest, shortest = other.id, inches
    return nearest
