"""This module holds every place in a campaign: the planet's surface, its orbit zones and the system diagram.

All lie on one grid of hexes, so that a place is a column and a row as it is in a battle. The orbit zones are below the
surface, and the system is to the east of it.
"""

import enum
import functools
import re
import string
from collections.abc import Mapping

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, listed, quote, straighten
from sim.core.status import Worded
from sim.ground.rules.paths import Ways
from sim.ground.state.grid import STEPS, Hex, hex_at, length, place_of

MAX_COLUMNS, MAX_SYSTEM = 99, 20
MAX_ZONES = 8
SYSTEM_ROWS_DOWN = 4


class Land(Worded):
    PLAINS = enum.auto()
    WOODS = enum.auto()
    MOUNTAINS = enum.auto()
    WATER = enum.auto()
    DESERT = enum.auto()
    ARCTIC = enum.auto()
    OCEAN = enum.auto()


LETTERS = dict(zip(".wmsda~", Land, strict=True))
COSTS = {Land.PLAINS: 1, Land.DESERT: 1, Land.WOODS: 2, Land.WATER: 2, Land.ARCTIC: 2, Land.MOUNTAINS: 3}
TERRAIN_TABLES = {
    Land.PLAINS: "hill",
    Land.WOODS: "wooded",
    Land.MOUNTAINS: "mountain",
    Land.WATER: "wetlands",
    Land.DESERT: "badlands",
    Land.ARCTIC: "flatlands",
}
"""This is the book's Terrain Conversion Table."""


@attrs.frozen(kw_only=True)
class CampaignMap:
    columns: int
    rows: int
    surface: Mapping[Hex, Land] = attrs.field(repr=False, hash=False)
    orbits: tuple[Hex, ...]  # from west to east
    system: Mapping[Hex, str] = attrs.field(repr=False, hash=False)  # each with its four figures
    planet: Hex  # of the system. To enter it is to enter orbit
    jump_points: Mapping[Hex, str] = attrs.field(hash=False)

    @functools.cached_property
    def names(self) -> dict[Hex, str]:
        names = {spot: f"{string.ascii_uppercase[y - 1]}{x:02}" for spot in self.surface for x, y in [place_of(spot)]}
        names |= {spot: f"orbit {number}" for number, spot in enumerate(self.orbits, 1)}
        names |= {spot: f"system {figures}" for spot, figures in self.system.items() if spot != self.planet}
        return names | dict(self.jump_points)

    @functools.cached_property
    def spellings(self) -> dict[str, Hex]:
        """Return the places by their folded names."""
        spellings = {fold(name): spot for spot, name in self.names.items()}
        spellings |= {re.sub("^(.)0", r"\1", fold(self.names[spot])): spot for spot in self.surface}
        for spot, figures in self.system.items():
            spellings |= dict.fromkeys([figures, f"system {figures}"], spot) if spot != self.planet else {}
        return spellings

    @functools.cached_property
    def steps(self) -> dict[Hex, Ways]:
        """Return the steps over land."""
        costs = {spot: COSTS[land] for spot, land in self.surface.items() if land in COSTS}
        return {spot: tuple((step, costs[spot + step]) for step in STEPS if spot + step in costs) for spot in costs}

    def zone_over(self, spot: Hex) -> Hex:
        return self.orbits[(place_of(spot)[0] - 1) * len(self.orbits) // self.columns]

    def turns_between(self, start: Hex, end: Hex) -> int:
        """Return the turns that a ship takes from one place to the other."""
        here, there = (self.planet if spot in self.orbits else spot for spot in (start, end))
        return max(start != end, length(there - here))

    def around_in_space(self, spot: Hex) -> list[Hex]:
        return [
            each for each in (*self.orbits, *self.system) if each != self.planet and self.turns_between(spot, each) == 1
        ]


def read_campaign_map(planet: Entry, system: Entry) -> CampaignMap:
    """Reading cannot go on without a map."""
    world, space = planet.table(["surface", "orbit_zones"]), system.table(["size", "planet", "jump_points"])
    rows = _read_surface(world["surface"])
    size = [each.integer(1, MAX_SYSTEM) for each in space["size"].items(2)]
    if len(size) != 2:
        space["size"].expect("[columns, rows]")
    planet.problems.raise_any()
    columns = len(rows[0])
    zones, east = world["orbit_zones"].integer(1, min(MAX_ZONES, columns)), columns + columns % 2 + 2
    hexes = {
        f"{x:02}{y:02}": hex_at(east + x, SYSTEM_ROWS_DOWN + y)
        for x in range(1, size[0] + 1)
        for y in range(1, size[1] + 1)
    }
    centre = space["planet"].choice(hexes) or 0
    others = {figures: spot for figures, spot in hexes.items() if spot != centre}
    points = {
        each.choice(others) or 0: each.key_as_name() for each in space["jump_points"].catalogue(lambda e: e).values()
    }
    planet.problems.raise_any()
    return CampaignMap(
        columns=columns,
        rows=len(rows),
        surface={hex_at(x, y): land for y, row in enumerate(rows, 1) for x, land in enumerate(row, 1)},
        orbits=tuple(hex_at(1 + (2 * zone + 1) * columns // (2 * zones), len(rows) + 2) for zone in range(zones)),
        system={spot: figures for figures, spot in hexes.items()},
        planet=centre,
        jump_points=points,
    )


def _read_surface(entry: Entry) -> list[list[Land]]:
    rows: list[list[Land]] = []
    for row in entry.items(len(string.ascii_uppercase)):
        letters = re.sub(r"[\s,]", "", straighten(row.text()).lower())
        if unknown := [letter for letter in letters if letter not in LETTERS]:
            row.refuse(f"cannot read the hex {quote(unknown[0])}; expected {listed(LETTERS, 'or')}")
        elif not 0 < len(letters) <= MAX_COLUMNS or (rows and len(letters) != len(rows[0])):
            row.refuse(f"this row has {len(letters)} hexes; expected {len(rows[0]) if rows else f'1 to {MAX_COLUMNS}'}")
        else:
            rows.append([LETTERS[letter] for letter in letters])
    if not entry.value:
        entry.expect('a list of rows, such as "~ . w m ~"')
    return rows
