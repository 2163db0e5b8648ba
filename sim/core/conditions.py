"""The conditions that an order line may wait on. They are judged from what the side can see as the turn begins."""

import enum
import math
from collections.abc import Sequence
from typing import Protocol

import attrs

from sim.core.hexes import hexes_across
from sim.core.rule import NOBODY, rule
from sim.core.status import Status, Worded

MAX_CONDITIONS = 4
ANY_ENEMY = -2
"""In place of a unit's number."""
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
    unit: int = NOBODY  # whose measure it is, or whom the range is to; else its own, or to the nearest active enemy


class Commanded(Protocol):
    """What a line may ask about a unit."""

    id: int
    side: int
    controller: int
    is_hostile: bool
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
def range_between(a: Commanded, b: Commanded) -> float:
    dx, dy = b.x - a.x, b.y - a.y
    return hexes_across(dx, dy) if a.is_on_hexes else math.sqrt(dx * dx + dy * dy)


@rule
def nearest_enemy(units: Sequence[Commanded], unit: Commanded, status: Status) -> int:
    """Of the side that controls the unit, and in this status; or NOBODY."""
    nearest, shortest = NOBODY, NO_RANGE
    for other in units:
        is_wanted = other.present and other.status == status and other.is_hostile and other.id != unit.id
        if is_wanted and range_between(unit, other) < shortest:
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
def holds(condition: Condition, turn: int, units: Sequence[Commanded], unit: Commanded) -> bool:
    if condition.measure == Measure.TURN:
        return passes(condition, turn + 0.0)
    if condition.measure == Measure.RANGE:
        other = nearest_enemy(units, unit, Status.ACTIVE) if condition.unit == NOBODY else condition.unit
        is_there = other != NOBODY and units[other].present
        return passes(condition, range_between(unit, units[other]) if is_there else NO_RANGE)
    if condition.unit != ANY_ENEMY:
        return holds_of(condition, units[unit.id if condition.unit == NOBODY else condition.unit])
    for enemy in units:
        if enemy.is_hostile and holds_of(condition, enemy):
            return True
    return False
