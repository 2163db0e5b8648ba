"""This module holds an order file as it was read, and carrying its names over to the battle."""

import datetime
from typing import NamedTuple, Self

import attrs

from sim.core.contacts import BY_CONTACT, UNSEEN, contact_number
from sim.core.names import fold
from sim.core.plans import Line
from sim.core.problems import Problem
from sim.core.renumbering import renumbered
from sim.core.scenario import Scenario
from sim.orders.groups import Groups
from sim.orders.setup import SetUp


class Stamp(NamedTuple):
    code: str
    turn: int | None  # none, if it comes from an earlier mail that the orders quote


@attrs.frozen
class Plan:
    file: str
    scenario: Scenario = attrs.field(repr=False)  # with any strangers that it names listed after the units
    sides: tuple[int, ...]
    lines: tuple[Line, ...]
    set_up: SetUp = attrs.Factory(SetUp)
    groups: Groups = attrs.Factory(dict)  # those that it defines
    stamp: Stamp | None = None
    player: str = ""
    last_turn: int = 0  # the latest that any heading names; 0 if none does
    sender: str = ""
    date: datetime.datetime | None = None
    hand: str | None = None
    """This says whose the plan is among its side's files.

    Its lines to all the ships leave alone any that another hand names.
    """
    text: str = attrs.field(default="", eq=False, repr=False)  # the lines that count, bar those for set-up
    texts: dict[int, str] = attrs.field(factory=dict, eq=False, repr=False)  # the same, by number
    names_used: frozenset[str] = attrs.field(default=frozenset(), eq=False, repr=False)  # of units, folded
    warnings: tuple[Problem, ...] = attrs.field(default=(), eq=False)
    notes: tuple[Problem, ...] = attrs.field(default=(), eq=False)  # of what was set aside

    def for_battle(self, scenario: Scenario) -> Self:
        """Return the plan for a scenario that may list other units, or list them in another order."""
        if self.scenario.units == scenario.units and not scenario.has_fog:
            return self
        numberings = {side: {"unit": references(self.scenario, scenario, side)} for side in range(len(scenario.sides))}
        own = {unit: new for each in numberings.values() for unit, new in each["unit"].items() if new < BY_CONTACT}
        lines = tuple(renumbered(line, numberings[line.side]) for line in self.lines)
        return attrs.evolve(self, scenario=scenario, lines=lines, set_up=renumbered(self.set_up, {"unit": own}))


def references(read_for: Scenario, scenario: Scenario, side: int) -> dict[int, int]:
    """Return how a side's lines refer in a scenario to each unit that they were read for, which is by its name."""
    numbers, found = {fold(unit.name): number for number, unit in enumerate(scenario.units)}, {}
    for number, unit in enumerate(read_for.units):
        contact = contact_number(scenario.contact_word, unit.name) if scenario.has_fog and unit.side != side else None
        found[number] = numbers.get(fold(unit.name), UNSEEN) if contact is None else BY_CONTACT + contact
    return found
