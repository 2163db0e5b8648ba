"""This module holds the battlefield: its edges, and its terrain as a list of regions that each have one effect."""

import enum
import math
import re
from typing import Annotated

import attrs

from sim.core.entries import Entry
from sim.core.names import fold
from sim.core.status import Worded

MAX_BANDS = 16
MAX_REGIONS = 2 * MAX_BANDS + 1
FATAL = 1_000_000
"""A region that does this much damage destroys outright."""


class Effect(Worded):
    NONE = enum.auto()
    CORONA = enum.auto()  # damages whatever ends a turn in it
    HEAT = enum.auto()  # may damage whatever is deployed in it, before the game
    JUMP_POINT = enum.auto()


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


@attrs.frozen
class MapSize:
    """This is the size of a hex map. With no columns, the field has no edge."""

    columns: int = 0
    rows: int = 0


@attrs.frozen
class Field:
    regions: Annotated[tuple[Region, ...], MAX_REGIONS] = ()  # of two that overlap with one effect, the first counts
    map_size: MapSize = MapSize()
    # These follow from the regions, so that no rule need search for them.
    region_count: int = attrs.field(init=False)
    has_corona: bool = attrs.field(init=False)
    has_jump_point: bool = attrs.field(init=False)
    jump_point: Region = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        jump_points = self.regions_with(Effect.JUMP_POINT)
        object.__setattr__(self, "region_count", len(self.regions))
        object.__setattr__(self, "has_corona", bool(self.regions_with(Effect.CORONA)))
        object.__setattr__(self, "has_jump_point", bool(jump_points))
        object.__setattr__(self, "jump_point", jump_points[0] if jump_points else Region(radius=0.0))

    def regions_with(self, effect: Effect) -> list[Region]:
        return [region for region in self.regions if region.effect == effect]


FIELD_KEYS = ("corona", "setup_heat", "jump_point")


def read_field(table: dict[str, Entry]) -> Field:
    corona = sorted(map(_read_corona_band, table["corona"].items(MAX_BANDS)), key=lambda band: band.up_to)
    heat = map(_read_heat_band, table["setup_heat"].items(MAX_BANDS))
    return Field((*corona, *heat, *_read_jump_points(table["jump_point"])))


def _read_corona_band(entry: Entry) -> Region:
    table = entry.table(["up_to", "damage"])
    given = table["damage"]
    damage = (given.choice({"destroyed": FATAL}) or 0) if isinstance(given.value, str) else given.integer(0, 10_000)
    return Region(Effect.CORONA, up_to=table["up_to"].number(), damage=damage)


def _read_heat_band(entry: Entry) -> Region:
    table = entry.table(["above", "up_to", "damage"])
    roll = re.fullmatch(r"(?:1? ?d|(1 in)) ?([1-9][0-9]?)", fold(str(table["damage"].bare())))
    if roll is None:
        table["damage"].expect('a die such as "1d6", or the chance of one point such as "1 in 6"')
    die, damage = (int(roll[2]), int(bool(roll[1]))) if roll else (1, 0)
    return Region(Effect.HEAT, table["above"].number(), table["up_to"].number(), damage=damage, die=die)


def _read_jump_points(entry: Entry) -> list[Region]:
    if not entry or entry.value is False:
        return []
    table = entry.table(["position", "radius"])
    x, y = table["position"].point()
    return [Region(Effect.JUMP_POINT, x=x, y=y, radius=table["radius"].number(0, 1000))]
