"""This module finds the unit that an order names."""

import enum
from collections.abc import Iterable, Sequence
from typing import Self

import attrs

from sim.core.contacts import contact_name, contact_number
from sim.core.names import MAX_NAME, fold, printable, quote, suggest
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario, Unit
from sim.core.state import UnitState
from sim.orders.syntax import OrderError

MAX_AWAITED = 1000


class Strangers(enum.Enum):
    """This says which names an order may use besides those that its scenario lists. It waits until they are known."""

    NONE = enum.auto()
    CONTACTS = enum.auto()  # for a plan that is written with the whole scenario to hand
    NAMES = enum.auto()  # for a side's observation, which cannot tell a slip from an enemy that it has yet to identify
    ANY = enum.auto()  # for what has been accepted before


@attrs.define
class Names:
    """These are a scenario's units as orders refer to them. A stranger that an order names is listed after them."""

    listed: Scenario
    strangers: Strangers = Strangers.CONTACTS
    scenario: Scenario = attrs.field(init=False)  # with the strangers
    numbers: dict[str, int] = attrs.field(init=False)  # of the listed units, by folded name
    used: list[str] = attrs.field(init=False, factory=list)  # the names that have been asked for, as they were written
    _awaited: dict[str, int] = attrs.field(init=False, factory=dict)

    def __attrs_post_init__(self) -> None:
        self.scenario = self.listed
        self.numbers = {fold(unit.name): number for number, unit in enumerate(self.listed.units)}

    def with_contacts(self, states: Sequence[UnitState], side: int = NOBODY) -> Self:
        """Let each unit that has been seen, other than a side's own, go by its contact number too."""
        for number, state in enumerate(states):
            if state.contact and self.listed.units[number].side != side:
                self.numbers.setdefault(fold(contact_name(self.listed.contact_word, state.contact)), number)
        return self

    @property
    def noun(self) -> str:
        return self.scenario.vocabulary.noun

    def is_contact(self, name: str) -> bool:
        return self.listed.has_fog and contact_number(self.listed.contact_word, name) is not None

    def is_name(self, text: str) -> bool:
        return fold(text) in self.numbers or self.is_contact(text)

    def find(self, name: str, likely: Iterable[str], may_wait: bool = True) -> int:
        if fold(name) not in self.numbers and not (may_wait and self._admits(name)):
            raise OrderError(f"unknown {self.noun} {quote(name.strip(' ' + chr(34)))}; {suggest(name, likely)}")
        self.used.append(name.strip(' "'))
        return self.numbers[fold(name)] if fold(name) in self.numbers else self._await(name.strip(' "'))

    def find_any(self, name: str) -> int:
        return self.find(name, (unit.name for unit in self.listed.units))

    def find_enemy(self, name: str, side: int) -> int:
        unit = self.find(name, self.of_enemies(side))
        if self.scenario.units[unit].side == side != NOBODY:
            raise OrderError(f"{quote(name.strip())} is this side's own {self.noun}; expected an enemy")
        if self._is_ally(self.scenario.units[unit], side):
            raise OrderError(f"{quote(name.strip())} is an ally's {self.noun}; expected an enemy")
        return unit

    def find_own(self, name: str, side: int) -> int:
        unit = self.find(name, self.of_side(side), may_wait=False)
        if side not in (NOBODY, self.scenario.units[unit].side):
            whose = "an ally's" if self._is_ally(self.scenario.units[unit], side) else "an enemy"
            raise OrderError(f"{quote(name.strip())} is {whose} {self.noun}; expected one of this side's")
        return unit

    def of_side(self, side: int) -> list[str]:
        return [unit.name for unit in self.listed.units if unit.side == side]

    def of_enemies(self, side: int) -> list[str]:
        return [unit.name for unit in self.listed.units if unit.side != side and not self._is_ally(unit, side)]

    def _is_ally(self, unit: Unit, side: int) -> bool:
        return NOBODY not in (unit.side, side) and self.listed.are_allies(unit.side, side)

    def _admits(self, name: str) -> bool:
        if not self.listed.has_secret_units or self.strangers is Strangers.NONE or not 0 < len(fold(name)) <= MAX_NAME:
            return False
        return self.strangers is Strangers.ANY or self.is_contact(name) == (self.strangers is Strangers.CONTACTS)

    def _await(self, name: str) -> int:
        if fold(name) not in self._awaited:
            if len(self._awaited) >= MAX_AWAITED and self.strangers is not Strangers.ANY:
                raise OrderError(f"too many names that the side does not know; the limit is {MAX_AWAITED:,}")
            self._awaited[fold(name)] = len(self.scenario.units)
            stranger = Unit(printable(name), NOBODY, "", "", 0, 1)
            self.scenario = attrs.evolve(self.scenario, units=(*self.scenario.units, stranger))
        return self._awaited[fold(name)]
