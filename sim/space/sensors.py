"""Fog of war, by Full Thrust's sensor rules. Every craft on the field is seen, but only as a contact until it is
identified, and then it stays so. Its damage is never seen."""

from sim.core.events import emit
from sim.core.orders import TaskKind
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.colours import is_fighting
from sim.space.craft import Craft, Space, enemy_of
from sim.space.events import Identified
from sim.space.geometry import at_most, distance

PASSIVE_RANGE = 36.0
ACTIVE_RANGE = 54.0


@rule
def is_open_to(owner: int, status: Status, side: int) -> bool:
    """A side knows everything about its own craft, and about its prizes."""
    return owner == side or status == Status.CAPTURED


@rule
def identify(space: Space, craft: Craft) -> None:
    if not craft.is_identified:
        craft.is_identified = True
        emit(space.log, Identified(craft.id))


@rule
def use_sensors(space: Space, has_fog: bool) -> None:
    """When movement is over."""
    if not has_fog:
        return
    for craft in space.ships:
        if craft.on_field and not craft.is_identified and is_in_passive_range(space, craft):
            identify(space, craft)
    for craft in space.ships:
        if is_fighting(craft):
            scan(space, craft)


@rule
def is_in_passive_range(space: Space, craft: Craft) -> bool:
    if craft.status == Status.CAPTURED:
        return True
    for other in space.ships:
        is_watching = other.on_field and other.controller == enemy_of(craft.side) and other.status != Status.STRUCK
        if is_watching and at_most(distance(craft, other), PASSIVE_RANGE):
            return True
    return False


@rule
def scan(space: Space, craft: Craft) -> None:
    """An active scan covers a contact for each scanner: those named, or the nearest. It gives the scanner away."""
    order, free = space.orders[craft.id], craft.scanners
    for number in range(order.task_count):
        task = order.tasks[number]
        while task.kind == TaskKind.SCAN and free > 0:
            identify(space, craft)
            contact = nearest_contact(space, craft, task.unit)
            if contact == NOBODY:
                break
            identify(space, space.ships[contact])
            free -= 1


@rule
def nearest_contact(space: Space, craft: Craft, only: int) -> int:
    nearest, shortest = NOBODY, 0.0
    for other in space.ships:
        if other.on_field and other.side != craft.side and not other.is_identified and only in (NOBODY, other.id):
            inches = distance(craft, other)
            if at_most(inches, ACTIVE_RANGE) and (nearest == NOBODY or inches < shortest):
                nearest, shortest = other.id, inches
    return nearest
