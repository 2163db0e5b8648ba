"""This module lists the places that a search may think of making for."""

import math

from sim.space.craft import Space
from sim.space.field import Effect
from sim.space.objectives import Aim
from sim.space.obstacles import centre_on
from sim.space.sight import Sighting

NEAREST = 3


def landmarks(space: Space, craft: Sighting) -> list[tuple[str, float, float]]:
    """Return the nearest few clouds and places to hold, each in words and in inches."""
    clouds = space.field.regions_with(Effect.DUST_CLOUD)
    found = [(each.name or "the dust", *centre_on(each, space.result.turn)) for each in clouds]
    places = {(each.x, each.y): each.name for each in space.objectives if each.aim == Aim.HOLD}
    found += [(f'the place of "{name}"', *spot) for spot, name in places.items()]
    found.sort(key=lambda each: math.dist(each[1:], (craft.x, craft.y)))
    return [(words, round(x), round(y)) for words, x, y in found[:NEAREST]]
