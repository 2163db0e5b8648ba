"""This module holds a craft as a side's lines and its captain read it.

Compiled code cannot build an observation, so this copies the same knowledge into room that is kept for it.
"""

from collections.abc import Sequence

import attrs

from sim.core.conditions import is_better
from sim.core.knowledge import Knowledge
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.craft import Craft, Space, is_due, velocity
from sim.space.errands import errand_of, stakes_in, ways_out_of
from sim.space.field import EVERY_EDGE
from sim.space.geometry import distance
from sim.space.objectives import ANY_POINT
from sim.space.sensors import craft_knowledge
from sim.space.sides import is_hostile


@attrs.define(kw_only=True, eq=False)
class Sighting:
    """A sighting is a craft as a side sees it. Unless it is present, the rest means nothing."""

    id: int
    present: bool = False
    side: int = NOBODY
    controller: int = NOBODY
    is_hostile: bool = False  # its own side is, to the side that sees it
    status: Status = Status.WAITING
    fate: Status = Status.WAITING
    is_veiled: bool = False  # by fog of war, so that its figures are those usual for its size
    is_identified: bool = True
    contact: int = 0
    x: float = 0.0
    y: float = 0.0
    is_on_hexes: bool = False
    course: int = 12
    speed: int = 0
    dx: float = 0.0  # its velocity, off hexes
    dy: float = 0.0
    is_fighter_group: bool = False
    thrust: int = 0
    hull: int = 0
    damage: int = 0
    reach: float = 0.0
    has_jump_drive: bool = False
    # What the objectives make of it.
    errand: int = NOBODY  # if it is the side's own
    exit_edges: int = 0
    exit_point: int = NOBODY
    is_ward: bool = False
    interest: int = 0  # in attacking it, where a warship has 1; 0 if they give none
    is_prize: bool = False


@rule
def sight_craft(space: Space, craft: Craft, side: int, turn: int, has_fog: bool, sighting: Sighting) -> bool:
    """Fill in a sighting as this side has it before this turn. Return whether the craft is present."""
    is_arriving = craft.side == side and is_due(craft, turn)
    sighting.present = craft.on_field or is_arriving or (craft.status == Status.CARRIED and craft.side == side)
    sighting.side, sighting.fate = craft.side, Status.ACTIVE if is_arriving else craft.status
    sighting.is_hostile = is_hostile(space.sides, side, craft.side)
    knowledge = craft_knowledge(craft, side, has_fog)
    sighting.is_veiled, sighting.is_identified = knowledge != Knowledge.WHOLE, knowledge >= Knowledge.IDENTIFIED
    sighting.contact = 0 if craft.side == side else craft.contact
    if not sighting.present:
        is_aboard = craft.carrier != NOBODY and (sighting.is_veiled or craft.status == Status.CARRIED)
        if craft.side != side and (is_aboard or knowledge == Knowledge.NONE):
            sighting.fate = Status.WAITING
        sighting.status, sighting.controller, sighting.x, sighting.y = Status.WAITING, NOBODY, 0.0, 0.0
        return False
    sighting.controller, sighting.status = craft.controller, sighting.fate
    sighting.x, sighting.y, sighting.course, sighting.speed = craft.x, craft.y, craft.course, craft.speed
    sighting.dx, sighting.dy = velocity(craft)
    sighting.is_fighter_group = craft.is_fighter_group
    sighting.thrust, sighting.hull, sighting.damage = craft.thrust, craft.hull, craft.damage
    sighting.reach, sighting.has_jump_drive = craft.reach, craft.has_jump_drive
    sighting.errand, sighting.exit_edges, sighting.exit_point = NOBODY, EVERY_EDGE, ANY_POINT
    sighting.is_ward, sighting.interest, sighting.is_prize = False, 0, False
    if craft.stakes != 0 and sighting.is_identified:
        sighting.is_ward, sighting.interest, sighting.is_prize = stakes_in(space, craft, side)
        if craft.side == side:
            sighting.errand = errand_of(space, craft)
            sighting.exit_edges, sighting.exit_point = ways_out_of(space, craft)
    return True


@rule
def estimate(sighting: Sighting, hull: int, thrust: int, reach: float) -> None:
    """Put usual figures in place of a veiled craft's own. Of one that has struck, the drive level is told."""
    sighting.hull, sighting.damage, sighting.reach, sighting.has_jump_drive = hull, 0, reach, True
    if sighting.status != Status.STRUCK:
        sighting.thrust = thrust


@rule
def is_active(craft: Sighting, side: int) -> bool:
    return craft.status == Status.ACTIVE and craft.side == side and not craft.is_fighter_group


@rule
def is_active_enemy(craft: Sighting) -> bool:
    return craft.status == Status.ACTIVE and craft.is_hostile and not craft.is_fighter_group


@rule
def nearest_enemy_ship(contacts: Sequence[Sighting], craft: Sighting) -> int:
    nearest, shortest = NOBODY, 0.0
    for other in contacts:
        if is_active_enemy(other) and other.id != craft.id:
            inches = distance(craft, other)
            if nearest == NOBODY or is_better(contacts, other.id, -inches, nearest, -shortest):
                nearest, shortest = other.id, inches
    return nearest
