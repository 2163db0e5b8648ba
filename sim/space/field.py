"""The battlefield's terrain: the corona, the set-up bands beside it, and the jump point."""

import re
from typing import Annotated

import attrs

from sim.core.entries import Entry
from sim.core.names import fold

MAX_BANDS = 16
FATAL = 1_000_000
"""The damage of a band that destroys outright."""


@attrs.frozen
class CoronaBand:
    up_to: float
    damage: int


@attrs.frozen
class HeatBand:
    """What is deployed here rolls a die before the game: for that much damage, or for one point on a 1."""

    above: float
    up_to: float
    die: int
    only_on_one: bool


@attrs.frozen
class JumpPoint:
    x: float = 0.0
    y: float = 0.0
    radius: float = 0.0
    exists: bool = False


@attrs.frozen
class MapSize:
    """The size of a hex map. With no columns, the field has no edge."""

    columns: int = 0
    rows: int = 0


@attrs.frozen
class Field:
    corona: Annotated[tuple[CoronaBand, ...], MAX_BANDS] = ()  # hottest first
    heat: Annotated[tuple[HeatBand, ...], MAX_BANDS] = ()
    jump_point: JumpPoint = JumpPoint()
    map_size: MapSize = MapSize()
    corona_bands: int = attrs.field(init=False, default=attrs.Factory(lambda self: len(self.corona), True))
    heat_bands: int = attrs.field(init=False, default=attrs.Factory(lambda self: len(self.heat), True))


FIELD_KEYS = ("corona", "setup_heat", "jump_point")


def read_field(table: dict[str, Entry]) -> Field:
    corona = sorted(map(_read_corona_band, table["corona"].items(MAX_BANDS)), key=lambda band: band.up_to)
    heat = map(_read_heat_band, table["setup_heat"].items(MAX_BANDS))
    return Field(tuple(corona), tuple(heat), _read_jump_point(table["jump_point"]))


def _read_corona_band(entry: Entry) -> CoronaBand:
    table = entry.table(["up_to", "damage"])
    damage = table["damage"]
    if isinstance(damage.value, str):
        return CoronaBand(table["up_to"].number(), damage.choice({"destroyed": FATAL}) or 0)
    return CoronaBand(table["up_to"].number(), damage.integer(0, 10_000))


def _read_heat_band(entry: Entry) -> HeatBand:
    table = entry.table(["above", "up_to", "damage"])
    roll = re.fullmatch(r"(?:1? ?d|(1 in)) ?([1-9][0-9]?)", fold(str(table["damage"].bare())))
    if roll is None:
        table["damage"].expect('a die such as "1d6", or the chance of one point such as "1 in 6"')
    die, only_on_one = (int(roll[2]), bool(roll[1])) if roll else (1, False)
    return HeatBand(table["above"].number(), table["up_to"].number(), die, only_on_one)


def _read_jump_point(entry: Entry) -> JumpPoint:
    if not entry or entry.value is False:
        return JumpPoint()
    table = entry.table(["position", "radius"])
    return JumpPoint(*table["position"].point(), table["radius"].number(0, 1000), exists=True)
