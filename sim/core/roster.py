"""This module says what every scenario's list of sides and units must satisfy."""

from collections.abc import Iterable
from typing import ClassVar

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, quote
from sim.core.scenario import MAX_UNITS, Unit

RESERVED_SIDES = ("both", "draw", "unfinished")  # a batch counts these beside the sides' names


@attrs.define
class Roster:
    sides: list[str] = attrs.Factory(list)
    units: list[Unit] = attrs.Factory(list)
    _names: set[str] = attrs.Factory(set)

    noun: ClassVar[str] = "ship"
    most: ClassVar[int] = MAX_UNITS

    def read_sides(self, entry: Entry, keys: Iterable[str], most: int = 2) -> list[dict[str, Entry]]:
        """Return each side's table. Unless there are enough, well named, reading cannot go on."""
        sides, force = entry.items(MAX_UNITS), f"{self.noun}s"
        if not 2 <= len(sides) <= most:
            count = "2, since a ground battle has two sides" if most == 2 else f"2 to {most}"
            entry.refuse(f"found {len(sides)} [[sides]]; expected {count}, each with a name and its [[sides.{force}]]")
        tables = [side.table(["name", force, "deployment", *keys]) for side in sides[:most]]
        for side, table in zip(sides, tables, strict=False):
            name = table["name"].name()
            if name and fold(name) in (*RESERVED_SIDES, *map(fold, self.sides)):
                table["name"].refuse(f"a side cannot be called {quote(name)}: the name is taken; choose another")
                name = ""
            self.sides.append(name)
            if not table[force].value:
                side.refuse(f"side {quote(name)} has no {force}; expected at least one [[sides.{force}]]")
        if len(self.sides) < 2 or not all(self.sides):
            entry.problems.raise_any()
        return tables

    def claim(self, entry: Entry, ship: Entry) -> str:
        """Return the name for the next unit."""
        hold_to_limit(len(self.units), self.most, f"{self.noun}s", ship)
        name = entry.name()
        if name and fold(name) in self._names:
            entry.refuse(f"there is already a {self.noun} called {quote(name)}; give each its own name")
        self._names.add(fold(name))
        return name


def sisters(table: dict[str, Entry]) -> list[tuple[Entry, float, float]]:
    """Read one ship's name; or with `names`, those of a line of sisters, each with its offset from the first."""
    names = table["names"].items(MAX_UNITS) or [table["name"]]
    if table["name"] and table["names"]:
        table["names"].refuse("there is both name and names; keep name for one, or names for several alike")
    dx, dy = (0.0, 0.0)
    if "step" in table and (table["step"] or len(names) > 1):
        dx, dy = table["step"].point()
    return [(name, place * dx, place * dy) for place, name in enumerate(names)]


def hold_to_limit(count: int, most: int, what: str, entry: Entry) -> None:
    if count >= most:
        entry.refuse(f"too many {what}; the limit is {most:,}")
        entry.problems.raise_any()
