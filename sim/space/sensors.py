"""This module covers fog of war, by Full Thrust's sensor rules.

Every craft on the field is seen, but only as a contact until it is identified, and then it stays so. Its damage is
never seen.
"""

from typing import Any

from sim.core.contacts import series_of
from sim.core.events import emit
from sim.core.knowledge import Knowledge
from sim.core.orders import TaskKind
from sim.core.rule import NOBODY, for_the_record, rule
from sim.core.scenario import MAX_SIDES
from sim.core.status import Status
from sim.space.colours import is_fighting
from sim.space.craft import Craft, Space, is_identified_by
from sim.space.events import Identified
from sim.space.geometry import at_most, distance
from sim.space.obstacles import is_hidden_from
from sim.space.scenario import CraftState, is_open_to, knowledge_from
from sim.space.sides import is_hostile

PASSIVE_RANGE = 36.0
ACTIVE_RANGE = 54.0


EVERY_SIDE = (1 << MAX_SIDES) - 1


def identifiers_of(state: CraftState) -> int:
    """Return a craft's `identified_by`, from its state as a record holds it."""
    return EVERY_SIDE if state.is_identified else sum(1 << side for side in set(state.identified_by))


def harm_in(state: CraftState) -> list[int]:
    return [*state.harm_by, *[0] * (MAX_SIDES - len(state.harm_by))]


def dealings_of(craft: Craft) -> dict[str, Any]:
    """Return the fields in which a record holds who has identified a craft, and who has harmed it."""
    harm = {"harm_by": tuple(craft.harm_by) if any(craft.harm_by) else ()}
    if craft.identified_by == EVERY_SIDE:
        return harm | {"is_identified": True}
    return harm | {"identified_by": tuple(side for side in range(MAX_SIDES) if is_identified_by(craft, side))}


@rule
def craft_knowledge(craft: Craft, side: int, has_fog: bool) -> Knowledge:
    is_open = not has_fog or is_open_to(craft.side, craft.controller, craft.status, side)
    return knowledge_from(is_open, is_identified_by(craft, side), craft.contact)


@rule
def identify(space: Space, craft: Craft, side: int) -> None:
    if side != craft.side and not is_identified_by(craft, side):
        make_known(space, craft, 1 << side)
        tell_of_identifying(space, craft, side)


@rule
def make_known(space: Space, craft: Craft, sides: int) -> None:
    craft.identified_by |= sides & ~(1 << craft.side)
    if craft.identified_by | 1 << craft.side == (1 << len(space.sides)) - 1:
        craft.identified_by = EVERY_SIDE


@rule
def read_the_briefings(space: Space, has_fog: bool) -> None:
    """A side knows each ship that its briefing names."""
    for craft in space.ships:
        if has_fog and craft.named_to != 0:
            make_known(space, craft, craft.named_to)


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
def number_contacts(space: Space, has_fog: bool) -> None:
    """As a turn ends, number the craft that have come into sight in it, from west to east and south to north."""
    while has_fog:
        first = NOBODY
        for craft in space.ships:
            is_in_sight = craft.on_field or (craft.status != Status.WAITING and craft.carrier == NOBODY)
            if craft.contact == 0 and is_in_sight and (first == NOBODY or comes_before(craft, space.ships[first])):
                first = craft.id
        if first == NOBODY:
            return
        space.ships[first].contact = next_number(space, space.ships[first])


@rule
def comes_before(craft: Craft, other: Craft) -> bool:
    if (craft.first_carrier == NOBODY) != (other.first_carrier == NOBODY):
        return craft.first_carrier == NOBODY
    if craft.x != other.x or craft.y != other.y:
        return craft.x < other.x or (craft.x == other.x and craft.y < other.y)
    if craft.size != other.size:
        return craft.size < other.size
    return craft.course < other.course or (craft.course == other.course and craft.speed < other.speed)


@rule
def next_number(space: Space, craft: Craft) -> int:
    """Of two sides, the second's numbers follow on from those that the first could need. More share one series."""
    number = 1
    if craft.first_carrier != NOBODY and space.ships[craft.first_carrier].contact != 0:
        number += series_of(space.ships[craft.first_carrier].contact, craft.series)
    elif len(space.sides) == 2:
        for other in space.ships:
            number += 1 if other.side < craft.side and other.first_carrier == NOBODY else 0
    is_taken = True
    while is_taken:
        is_taken = False
        for other in space.ships:
            if other.contact == number:
                number, is_taken = number + 1, True
    return number


@rule
def watch(space: Space, craft: Craft) -> None:
    """A craft's prize crew identifies it, and so do its allies, and any side with passive sensors in range."""
    for side in range(len(space.sides)):
        if not is_hostile(space.sides, side, craft.side):
            identify(space, craft, side)
    if craft.status == Status.CAPTURED:
        identify(space, craft, craft.controller)
    reach = PASSIVE_RANGE - craft.masking
    for other in space.ships:
        is_watching = other.on_field and other.controller != craft.side and other.status != Status.STRUCK
        if is_watching and at_most(distance(craft, other), reach) and not is_hidden_from(space, other, craft):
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
        if is_contact and only in (NOBODY, other.id) and not is_hidden_from(space, craft, other):
            inches = distance(craft, other)
            is_clear = at_most(inches, ACTIVE_RANGE - other.masking) and not craft.is_jammed and not other.is_jammed
            if is_clear and (nearest == NOBODY or inches < shortest):
                nearest, shortest = other.id, inches
    return nearest
