"""This module reads which units a special rule or a line of a victory table is about."""

from collections.abc import Mapping

import attrs

from sim.core.entries import Entry
from sim.core.events import UnitId
from sim.core.names import fold, listed
from sim.core.rule import NOBODY
from sim.core.scenario import Unit
from sim.ground.profile import Scale
from sim.ground.state.board import Board
from sim.ground.state.pruning import spelt
from sim.ground.state.terrain import Terrain

WHO_KEYS = ("side", "kind", "type", "unit")


@attrs.frozen
class Who:
    units: frozenset[UnitId]
    side: int  # or NOBODY, for both
    words: str  # for one of them: "Clan 'Mech"
    is_one: bool = False  # named
    takes_in: tuple[int, ...] = ()  # the sides whose every unit it means

    @property
    def each(self) -> str:
        return self.words if self.is_one else f"each {self.words}"


@attrs.frozen(kw_only=True)
class Context:
    """A stage's rules may refer to these things."""

    sides: tuple[str, ...]
    units: Mapping[int, Unit]
    types: Mapping[int, str]  # by unit: its design, without its crew
    formations: Mapping[int, str]  # by unit
    nouns: Mapping[str, str]  # by kind
    board: Board
    scale: Scale
    structures: frozenset[Terrain] = frozenset()  # the kinds that its special rules have placed

    def side(self, entry: Entry) -> int:
        return entry.choice({name: number for number, name in enumerate(self.sides)}) or 0

    def formation(self, entry: Entry, side: int = NOBODY) -> tuple[str, tuple[int, ...]]:
        """Return a formation's name, and its units."""
        names = {n: name for n, name in self.formations.items() if name and side in (NOBODY, self.units[n].side)}
        name = entry.choice({each: each for each in names.values()}) or ""
        return name, tuple(unit for unit, each in names.items() if fold(each) == fold(name))

    def who(self, table: Mapping[str, Entry]) -> Who:
        """Read who is meant from `side`, `kind`, `type` and `unit`, any of which may be left out."""
        side = self.side(table["side"]) if table["side"] else NOBODY
        kinds = [kind for each in table["kind"].one_or_more() if (kind := read_kind(each, self.nouns))]
        units = {
            number
            for number, unit in self.units.items()
            if side in (NOBODY, unit.side) and (unit.kind in kinds or not kinds)
        }
        known = {self.types[number]: self.types[number] for number in sorted(units)}
        types = [name for each in table["type"].one_or_more() if (name := each.choice(known))]
        units = {number for number in units if not types or self.types[number] in types}
        if table["unit"]:
            named = table["unit"].choice({unit.name: number for number, unit in self.units.items() if number in units})
            if named is not None:
                return Who(frozenset([named]), self.units[named].side, self.units[named].name, is_one=True)
        noun = listed((self.nouns[kind] for kind in kinds), "or") if kinds else listed(types, "or") if types else "unit"
        sides = () if kinds or types else tuple(each for each in range(len(self.sides)) if side in (NOBODY, each))
        return Who(frozenset(units), side, noun if side == NOBODY else f"{self.sides[side]} {noun}", takes_in=sides)


def read_kind(entry: Entry, nouns: Mapping[str, str]) -> str | None:
    word = spelt(entry.value) if isinstance(entry.value, str) else entry.value
    return attrs.evolve(entry, value=word).choice({kind: kind for kind in nouns})
