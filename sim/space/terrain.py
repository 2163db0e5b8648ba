"""This module says what the field's regions do to whatever is in them."""

import math

from sim.core.dice import Dice, roll
from sim.core.rule import NOBODY, rule
from sim.space.field import EAST_EDGE, NORTH_EDGE, SOUTH_EDGE, WEST_EDGE, Effect, Field, Region
from sim.space.geometry import at_most, length


@rule
def contains(region: Region, x: float, y: float) -> bool:
    if not at_most(x, region.up_to) or at_most(x, region.above):
        return False
    return region.radius == math.inf or at_most(length(x - region.x, y - region.y), region.radius)


@rule
def region_at(field: Field, effect: Effect, x: float, y: float) -> int:
    """Return the number of the first region with this effect that holds the point, or NOBODY."""
    for number in range(field.region_count):
        if field.regions[number].effect == effect and contains(field.regions[number], x, y):
            return number
    return NOBODY


@rule
def nearest_region(field: Field, effect: Effect, x: float, y: float) -> int:
    """Return the number of the fixed circle with this effect whose rim is nearest, or NOBODY."""
    nearest, shortest = NOBODY, math.inf
    for number in range(field.region_count):
        region = field.regions[number]
        if region.effect == effect and length(x - region.x, y - region.y) - region.radius < shortest:
            nearest, shortest = number, length(x - region.x, y - region.y) - region.radius
    return nearest


@rule
def edges_passed(field: Field, x: float, y: float) -> int:
    """Return a bit for each edge that a point lies beyond."""
    edges = field.edges
    across = WEST_EDGE if not at_most(edges.west, x) else 0 if at_most(x, edges.east) else EAST_EDGE
    return across | (SOUTH_EDGE if not at_most(edges.south, y) else 0 if at_most(y, edges.north) else NORTH_EDGE)


@rule
def terrain_damage(field: Field, x: float, y: float) -> int:
    """Return the damage for ending a turn at a point."""
    number = region_at(field, Effect.CORONA, x, y) if at_most(x, field.corona_ends) else NOBODY
    return 0 if number == NOBODY else field.regions[number].damage


@rule
def roll_damage(region: Region, dice: Dice) -> int:
    face = roll(dice, region.die)
    if region.damage > 0:
        return region.damage if face == 1 else 0
    return face


def bars_mines(field: Field, x: float, y: float) -> bool:
    """One point destroys a mine, so none may be laid where damage is certain."""
    number = region_at(field, Effect.HEAT, x, y)
    return terrain_damage(field, x, y) > 0 or (number != NOBODY and field.regions[number].damage == 0)
