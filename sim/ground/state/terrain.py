"""This module says what a hex can hold."""

import enum
from typing import NamedTuple

import attrs

from sim.core.rule import NOBODY
from sim.core.status import Worded
from sim.ground.state.grid import Hex


class Terrain(Worded):
    CLEAR = enum.auto()
    ROAD = enum.auto()
    LIGHT_WOODS = enum.auto()
    HEAVY_WOODS = enum.auto()
    ROUGH = enum.auto()
    RUBBLE = enum.auto()
    SHALLOW_WATER = enum.auto()
    DEEP_WATER = enum.auto()
    WALL = enum.auto()
    STATUE = enum.auto()
    CONSOLE = enum.auto()
    LIGHT_BUILDING = enum.auto()
    MEDIUM_BUILDING = enum.auto()
    HEAVY_BUILDING = enum.auto()
    HARDENED_BUILDING = enum.auto()
    HULK = enum.auto()
    BARRICADE = enum.auto()
    DUCTWAY = enum.auto()
    OPEN_DOOR = enum.auto()
    LOCKED_DOOR = enum.auto()


WOODS = (Terrain.LIGHT_WOODS, Terrain.HEAVY_WOODS)
FOLIAGE = frozenset((*WOODS, Terrain.STATUE))  # which hinders sight without blocking it
BUILDINGS = (Terrain.LIGHT_BUILDING, Terrain.MEDIUM_BUILDING, Terrain.HEAVY_BUILDING, Terrain.HARDENED_BUILDING)
MAX_HEIGHT = 20  # of a building
DEPTHS = {Terrain.SHALLOW_WATER: 1, Terrain.DEEP_WATER: 2}
HEIGHTS = dict.fromkeys(FOLIAGE, 2) | {Terrain.WALL: 99}  # a wall goes up to the roof


class Cell(NamedTuple):
    terrain: Terrain
    level: int  # of the ground, or of the water's surface
    floor: int  # on which a unit stands
    top: int  # of all that is in the hex
    is_foliage: bool


def cell_of(terrain: Terrain, level: int, height: int = 0) -> Cell:
    top = level + HEIGHTS.get(terrain, height)
    return Cell(terrain, level, level - DEPTHS.get(terrain, 0), top, terrain in FOLIAGE)


@attrs.frozen(kw_only=True)
class Structure:
    """A structure is a building, statue or console. Destroyed, it leaves rubble."""

    name: str
    hex: Hex
    terrain: Terrain
    height: int = 0
    strength: int = 1
    spared_by: int = NOBODY  # the side that may not attack it
