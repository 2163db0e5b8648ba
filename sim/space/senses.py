"""This module puts what a side can see into a row of figures for each of its ships, for a learning agent."""

import math
from collections.abc import MutableSequence, Sequence

from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.geometry import EAST, NORTH, distance, relative
from sim.space.sight import Sighting

OWN_FIGURES, OTHERS_FIGURES = 12, 12
ENEMIES_SENSED, FRIENDS_SENSED = 5, 4
FIGURES = OWN_FIGURES + OTHERS_FIGURES * (ENEMIES_SENSED + FRIENDS_SENSED)
FAR, FAST, LONG, LARGE = 100.0, 20.0, 30.0, 50.0  # inches, speed, turns and hull that are each given as 1


@rule
def sense(contacts: Sequence[Sighting], ship: Sighting, turn: int, row: MutableSequence[float]) -> None:
    """Fill in a ship's own figures, and then those of its nearest enemies and friends, into a row of noughts."""
    row[0], row[1], row[2], row[3] = 1.0, turn / LONG, ship.x / FAR, ship.y / FAR
    row[4], row[5], row[6], row[7] = EAST[ship.course], NORTH[ship.course], ship.speed / FAST, ship.thrust / FAST
    row[8], row[9], row[10] = 1 - ship.damage / ship.hull, ship.hull / LARGE, ship.reach / FAR
    row[11] = 1.0 if ship.status == Status.CARRIED else 0.0
    sense_nearest(contacts, ship, True, OWN_FIGURES, ENEMIES_SENSED, row)
    sense_nearest(contacts, ship, False, OWN_FIGURES + OTHERS_FIGURES * ENEMIES_SENSED, FRIENDS_SENSED, row)


@rule
def sense_nearest(
    contacts: Sequence[Sighting], ship: Sighting, is_hostile: bool, start: int, count: int, row: MutableSequence[float]
) -> None:
    last = (-1.0, 0, 0)
    for place in range(count):
        best = (math.inf, 0, NOBODY)
        for other in contacts:
            if other.present and other.is_hostile == is_hostile and other.id != ship.id:
                rank = (distance(ship, other), other.contact, other.id)
                best = rank if last < rank < best else best
        if best[2] == NOBODY:
            return
        sense_other(ship, contacts[best[2]], start + OTHERS_FIGURES * place, row)
        last = best


@rule
def sense_other(ship: Sighting, other: Sighting, at: int, row: MutableSequence[float]) -> None:
    """Its place, its velocity and its heading are each given ahead of the ship, and then to starboard."""
    row[at] = 1.0
    row[at + 1], row[at + 2] = relative(ship.course, (other.x - ship.x) / FAR, (other.y - ship.y) / FAR)
    row[at + 3], row[at + 4] = relative(ship.course, (other.dx - ship.dx) / FAST, (other.dy - ship.dy) / FAST)
    row[at + 5], row[at + 6] = relative(ship.course, EAST[other.course], NORTH[other.course])
    row[at + 7], row[at + 8], row[at + 9] = 1 - other.damage / other.hull, other.hull / LARGE, other.reach / FAR
    row[at + 10] = 1.0 if other.is_fighter_group else 0.0
    row[at + 11] = 1.0 if other.status == Status.ACTIVE else 0.0
