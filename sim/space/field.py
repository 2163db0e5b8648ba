"""This module holds the battlefield: its edges, and its terrain as a list of regions that each have one effect."""

import enum
import math
from typing import Annotated

import attrs

from sim.core.rule import PLAIN_ONLY
from sim.core.status import Worded

MAX_BANDS = 16
MAX_TERRAIN = 200
MAX_REGIONS = 2 * MAX_BANDS + 1 + MAX_TERRAIN
FATAL = 1_000_000
"""A region that does this much damage destroys outright."""

WEST_EDGE, EAST_EDGE, SOUTH_EDGE, NORTH_EDGE = 1, 2, 4, 8
EDGE_WORDS = {WEST_EDGE: "west", EAST_EDGE: "east", SOUTH_EDGE: "south", NORTH_EDGE: "north"}
EVERY_EDGE = sum(EDGE_WORDS)


class Effect(Worded):
    NONE = enum.auto()
    CORONA = enum.auto()  # damages whatever ends a turn in it
    HEAT = enum.auto()  # may damage whatever is deployed in it, before the game
    JUMP_POINT = enum.auto()
    ASTEROID = enum.auto()
    ASTEROID_FIELD = enum.auto()
    DUST_CLOUD = enum.auto()
    PLANET = enum.auto()
    SUN = enum.auto()


@attrs.frozen
class Region:
    """A region is a circle if it has a radius, and otherwise the band in which `above` < x <= `up_to`."""

    effect: Effect = Effect.NONE
    above: float = -math.inf
    up_to: float = math.inf
    x: float = 0.0
    y: float = 0.0
    radius: float = math.inf
    damage: int = 0
    die: int = 0  # that is rolled for the damage; or if it has `damage`, that must show 1 for that to be done
    dx: float = 0.0  # its drift in a turn
    dy: float = 0.0
    ring: float = 0.0  # the width of each ring of its gravity
    name: str = attrs.field(default="", metadata=PLAIN_ONLY)

    @property
    def is_band(self) -> bool:
        return self.radius == math.inf

    @property
    def is_obstacle(self) -> bool:
        return not self.is_band and self.effect != Effect.JUMP_POINT


@attrs.frozen
class MapSize:
    """This is the size of a hex map. With no columns, there is none."""

    columns: int = 0
    rows: int = 0


@attrs.frozen
class Edges:
    west: float = -math.inf
    east: float = math.inf
    south: float = -math.inf
    north: float = math.inf


def _in_order(regions: tuple[Region, ...]) -> tuple[Region, ...]:
    """The obstacles come last. Of two regions that overlap with one effect the first counts, so the worst leads."""
    return tuple(sorted(regions, key=lambda each: (each.is_obstacle, -each.damage * each.is_obstacle)))


@attrs.frozen
class Field:
    regions: Annotated[tuple[Region, ...], MAX_REGIONS] = attrs.field(default=(), converter=_in_order)
    map_size: MapSize = MapSize()
    edges: Edges = Edges()
    does_harm: bool = True  # as it does not in a rehearsal
    # These follow from the rest, so that no rule need search for them.
    region_count: int = attrs.field(init=False)
    first_obstacle: int = attrs.field(init=False)
    has_obstacles: bool = attrs.field(init=False)
    corona_ends: float = attrs.field(init=False)  # there is none further east
    has_sun_to_the_west: bool = attrs.field(init=False)  # whose corona lies in bands
    has_jump_point: bool = attrs.field(init=False)
    has_edges: bool = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        obstacles, corona = sum(each.is_obstacle for each in self.regions), self.regions_with(Effect.CORONA)
        object.__setattr__(self, "region_count", len(self.regions))
        object.__setattr__(self, "first_obstacle", len(self.regions) - obstacles)
        object.__setattr__(self, "has_obstacles", obstacles > 0)
        ends = (each.up_to if each.is_band else each.x + each.radius for each in corona)
        object.__setattr__(self, "corona_ends", max(ends, default=-math.inf))
        object.__setattr__(self, "has_sun_to_the_west", any(each.is_band for each in corona))
        object.__setattr__(self, "has_jump_point", bool(self.regions_with(Effect.JUMP_POINT)))
        object.__setattr__(self, "has_edges", self.edges != Edges())

    def regions_with(self, effect: Effect) -> list[Region]:
        return [region for region in self.regions if region.effect == effect]
