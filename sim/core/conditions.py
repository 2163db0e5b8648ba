"""This module holds the conditions that an order line may wait on.

They are judged from what the side can see as the turn begins.
"""

import enum
import math
from collections.abc import Sequence
from typing import Protocol

import attrs

from sim.core.contacts import BY_CONTACT, UNSEEN
from sim.core.events import UnitId
from sim.core.hexes import hexes_across
from sim.core.rule import NOBODY, rule
from sim.core.status import Status, Worded

MAX_CONDITIONS = 4
ANY_ENEMY = -2
"""This stands in place of a unit's number."""
NO_RANGE = 1e18  # to an enemy that is not there
ROUNDING = 1e-9


class Measure(Worded):
    HULL = 0  # the percentage still intact
    TURN = 1
    SPEED = 2
    RANGE = 3
    STATUS = 4


class Test(enum.IntEnum):
    BELOW = 0
    AT_MOST = 1
    EQUAL = 2
    AT_LEAST = 3
    ABOVE = 4
    OTHER_THAN = 5


@attrs.frozen
class Condition:
    measure: Measure
    test: Test
    value: float
    unit: UnitId = NOBODY  # whose measure it is, or whom the range is to; else its own, or to the nearest active enemy


class Commanded(Protocol):
    """A line may ask these things about a unit."""

    id: int
    side: int
    controller: int
    is_hostile: bool
    is_identified: bool  # so that the side knows its name
    contact: int
    present: bool
    status: Status
    fate: Status  # its status as far as the side knows, even when it is not present
    x: float
    y: float
    is_on_hexes: bool
    speed: int
    thrust: int
    hull: int
    damage: int


@rule
def known_unit(units: Sequence[Commanded], named: int) -> int:
    """Return the unit that a line names, or UNSEEN while the side knows none by that name or that contact number."""
    if named < BY_CONTACT:
        return named if named < 0 or units[named].is_identified else UNSEEN
    for unit in units:
        if named != UNSEEN and unit.contact == named - BY_CONTACT:
            return unit.id
    return UNSEEN


@rule
def range_between(a: Commanded, b: Commanded) -> float:
    dx, dy = b.x - a.x, b.y - a.y
    return hexes_across(dx, dy) if a.is_on_hexes else math.sqrt(dx * dx + dy * dy)


@rule
def is_better(units: Sequence[Commanded], unit: int, worth: float, best: int, best_worth: float) -> bool:
    """Under fog of war a tie goes to the lower contact number, since the order of the scenario's list is a secret."""
    return worth > best_worth or (worth == best_worth and best != NOBODY and units[unit].contact < units[best].contact)


@rule
def nearest_enemy(units: Sequence[Commanded], unit: Commanded, status: Status) -> int:
    """Return the nearest enemy, in this status, of the side that controls the unit; or NOBODY."""
    nearest, shortest = NOBODY, NO_RANGE
    for other in units:
        is_wanted = other.present and other.status == status and other.is_hostile and other.id != unit.id
        if is_wanted and is_better(units, other.id, -range_between(unit, other), nearest, -shortest):
            nearest, shortest = other.id, range_between(unit, other)
    return nearest


@rule
def passes(condition: Condition, measured: float) -> bool:
    if measured < condition.value - ROUNDING:
        return condition.test in (Test.BELOW, Test.AT_MOST, Test.OTHER_THAN)
    if measured > condition.value + ROUNDING:
        return condition.test in (Test.ABOVE, Test.AT_LEAST, Test.OTHER_THAN)
    return condition.test in (Test.AT_MOST, Test.EQUAL, Test.AT_LEAST)


@rule
def holds_of(condition: Condition, other: Commanded) -> bool:
    """A unit that is not present has no hull or speed to pass any test."""
    if condition.measure == Measure.STATUS:
        return passes(condition, other.fate + 0.0)
    if not other.present:
        return False
    intact = 100.0 * (other.hull - other.damage) / other.hull
    return passes(condition, intact if condition.measure == Measure.HULL else other.speed + 0.0)


@rule
def holds_of_the_unseen(condition: Condition) -> bool:
    """A unit of which the side knows nothing is waiting, and out of all range."""
    if condition.measure == Measure.STATUS:
        return passes(condition, float(Status.WAITING + 0))
    return condition.measure == Measure.RANGE and passes(condition, NO_RANGE)


@rule
def holds(condition: Condition, turn: int, units: Sequence[Commanded], unit: Commanded) -> bool:
    if condition.measure == Measure.TURN:
        return passes(condition, turn + 0.0)
    named = known_unit(units, condition.unit)
    if named == UNSEEN:
        return holds_of_the_unseen(condition)
    if condition.measure == Measure.RANGE:
        other = nearest_enemy(units, unit, Status.ACTIVE) if named == NOBODY else named
        is_there = other != NOBODY and units[other].present
        return passes(condition, range_between(unit, units[other]) if is_there else NO_RANGE)
    if named != ANY_ENEMY:
        return holds_of(condition, units[unit.id if named == NOBODY else named])
    for enemy in units:
        if enemy.is_hostile and (enemy.is_identified or enemy.contact != 0) and holds_of(condition, enemy):
            return True
    return False
