"""Finding the unit that an order names."""

from collections.abc import Iterable

import attrs

from sim.core.names import fold, quote, suggest
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.orders.syntax import OrderError


@attrs.frozen
class Names:
    """A scenario's units, as orders refer to them."""

    scenario: Scenario
    numbers: dict[str, int] = attrs.field(init=False)
    used: set[str] = attrs.field(init=False, factory=set)  # those that have been asked for, folded

    @numbers.default
    def _number_units(self) -> dict[str, int]:
        contacts = self.scenario.contacts if self.scenario.has_fog else ()
        return {
            fold(unit.name): number for units in (contacts, self.scenario.units) for number, unit in enumerate(units)
        }

    @property
    def noun(self) -> str:
        return self.scenario.vocabulary.noun

    def find(self, name: str, likely: Iterable[str]) -> int:
        if fold(name) not in self.numbers:
            hint = suggest(name, likely)
            if self.scenario.has_fog and not hint.endswith("?"):  # a list would give the enemy away
                hint = "expected a ship or a contact that the side's report names"
            raise OrderError(f"unknown {self.noun} {quote(name.strip(' ' + chr(34)))}; {hint}")
        self.used.add(fold(name))
        return self.numbers[fold(name)]

    def find_any(self, name: str) -> int:
        return self.find(name, (unit.name for unit in self.scenario.units))

    def find_enemy(self, name: str, side: int) -> int:
        unit = self.find(name, self.of_enemies(side))
        if self.scenario.units[unit].side == side:
            raise OrderError(f"{quote(name.strip())} is this side's own {self.noun}; expected an enemy")
        return unit

    def find_own(self, name: str, side: int) -> int:
        unit = self.find(name, self.of_side(side))
        if side not in (NOBODY, self.scenario.units[unit].side):
            raise OrderError(f"{quote(name.strip())} is an enemy {self.noun}; expected one of this side's")
        return unit

    def of_side(self, side: int) -> list[str]:
        return [unit.name for unit in self.scenario.units if unit.side == side]

    def of_enemies(self, side: int) -> list[str]:
        return [unit.name for unit in self.scenario.units if unit.side != side]
