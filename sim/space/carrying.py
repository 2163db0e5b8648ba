"""This covers carrying: craft in bays and on collars, how they come and go, and how they share their carrier's fate."""

from sim.core.events import Destroyed, emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause, Status
from sim.space.colours import is_fighting
from sim.space.craft import TURNAROUND, Craft, Hangar, Space
from sim.space.events import Refusal
from sim.space.geometry import at_most, is_within, length
from sim.space.hexmove import copy_pose

CRAFT_PER_DOOR = 2
"""A door can launch this many craft safely in a turn, and has as many recovery slots."""
DEEPEST_NESTING = 2  # a fighter, in a DropShip, on a collar
SAME_VECTOR = 1.0
"""By our own rule, off hexes, the tips of two vectors of one speed may be this far apart."""


@rule
def ready_hangars(craft: Craft, turn: int) -> None:
    for hangar in craft.hangars:
        hangar.launched = 0
        hangar.recovered[turn % TURNAROUND] = 0


@rule
def safe_launches(hangar: Hangar) -> int:
    return max(0, CRAFT_PER_DOOR * hangar.doors - hangar.launched)


@rule
def free_slots(hangar: Hangar) -> int:
    """A recovery slot is busy for some turns after use."""
    slots = CRAFT_PER_DOOR * hangar.doors
    for count in hangar.recovered:
        slots -= count
    return slots


@rule
def matches(craft: Craft, other: Craft, reach: float) -> bool:
    """Say whether a craft is within reach of another, and has the same velocity."""
    if craft.is_on_vector:
        is_abreast = at_most(length(craft.dx - other.dx, craft.dy - other.dy), SAME_VECTOR)
        return is_within(craft, other, reach) and craft.speed == other.speed and is_abreast
    has_drift = craft.pose.dq == other.pose.dq and craft.pose.dr == other.pose.dr
    has_course = craft.speed == 0 or craft.pose.speed > 0 or craft.course == other.course  # off hexes, the bow tells
    return is_within(craft, other, reach) and craft.speed == other.speed and has_drift and has_course


@rule
def why_cannot_leave(carrier: Craft, craft: Craft, turn: int) -> tuple[bool, Refusal]:
    """Say whether something keeps a craft from launching or undocking, and what."""
    if craft.carrier != carrier.id:
        return True, Refusal.NOT_ABOARD
    if carrier.status == Status.CARRIED:
        return True, Refusal.CARRIER_DOCKED
    if not is_fighting(carrier):
        return True, Refusal.CARRIER_OUT_OF_ACTION
    return turn < craft.ready_turn, Refusal.NOT_READY


@rule
def why_cannot_join(carrier: Craft, craft: Craft) -> tuple[bool, Refusal]:
    """Say whether something other than distance keeps a craft from landing or docking, and what."""
    if not is_fighting(craft):
        return True, Refusal.NOT_UNDER_WAY
    if not is_fighting(carrier) or carrier.side != craft.side or carrier.id == craft.id:
        return True, Refusal.CARRIER_OUT_OF_ACTION
    return craft.carrier not in (NOBODY, carrier.id), Refusal.SPLIT_BETWEEN_CARRIERS


@rule
def keep_station(craft: Craft, carrier: Craft) -> None:
    craft.x, craft.y, craft.course, craft.speed = carrier.x, carrier.y, carrier.course, carrier.speed
    craft.dx, craft.dy = carrier.dx, carrier.dy
    copy_pose(carrier.pose, craft.pose)


@rule
def release(craft: Craft, carrier: Craft) -> None:
    """It starts where its carrier is, with the same facing and velocity."""
    keep_station(craft, carrier)
    craft.status, craft.on_field = Status.ACTIVE, True


@rule
def stow(craft: Craft, carrier: Craft) -> None:
    keep_station(craft, carrier)
    craft.status, craft.on_field, craft.carrier = Status.CARRIED, False, carrier.id


@rule
def share_fates(space: Space) -> None:
    """Whatever is carried goes where its carrier goes, and is lost, taken or gone with it."""
    for _ in range(DEEPEST_NESTING):
        for craft in space.ships:
            if craft.carrier == NOBODY or craft.on_field or craft.status == Status.DESTROYED:
                continue
            carrier = space.ships[craft.carrier]
            keep_station(craft, carrier)
            craft.status, craft.controller = carrier.status, carrier.controller
            if carrier.status in (Status.WAITING, Status.ACTIVE):
                craft.status = Status.CARRIED
            elif carrier.status == Status.DESTROYED:
                craft.last_harm = Cause.CARRIER
                emit(space.log, Destroyed(craft.id, Cause.CARRIER))
