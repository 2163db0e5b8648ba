"""This module holds a side's order book: what each unit has been told, and which of that stands.

It is kept, sent and played as an order file.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, Self

import attrs

from sim.core.names import fold
from sim.core.orders import Helm, Order, TaskKind
from sim.core.plans import FOREVER, Line, Subject
from sim.core.rule import NOBODY
from sim.core.scenario import Place, Scenario
from sim.orders.groups import Group
from sim.orders.plan import Plan
from sim.orders.writer import write_clauses, write_name, write_subject

SET_UP = "set-up"
FOR_NOW = "(together)"
"""This ends the name of a formation that lasts only while it has its goal."""


class Given(NamedTuple):
    text: str  # a clause; or a move or a goal, with its manner
    stands: bool  # until it is changed
    formation: str = ""  # in which the goal is flown


class Standby(NamedTuple):
    """A standby is a line kept as it was typed: it has a condition, or is for other turns or for no one ship."""

    text: str
    first_turn: int
    last_turn: int
    is_general: bool  # so that it gives way to a unit's own order

    @property
    def heading(self) -> str:
        if self.last_turn == 0:
            return SET_UP
        return f"turn {self.first_turn}" + ("+" if self.last_turn == FOREVER else f"-{self.last_turn}")


def would_stand(order: Order) -> bool:
    """Goals, targets and holding course do. Whatever is done once, or spends something, does not."""
    if order.helm == Helm.PLOTTED:
        return order == Order(helm=Helm.PLOTTED, evade=order.evade)
    if order.helm == Helm.GOAL:
        return True
    is_once = order.jump or order.roll or order.strike or order.break_off
    return not is_once and all(task.kind == TaskKind.FIRE_ALL for task in order.tasks)


@attrs.frozen
class Book:
    """Units have the numbers of the scenario as the side knows it in this turn."""

    given: Mapping[int, tuple[Given, ...]] = attrs.Factory(dict)
    groups: tuple[Group, ...] = ()
    standbys: tuple[Standby, ...] = ()
    places: Mapping[int, Place] = attrs.Factory(dict)  # at set-up

    def with_given(self, given: Mapping[int, Iterable[Given]]) -> Self:
        whole = {unit: kept for unit, each in sorted({**self.given, **given}.items()) if (kept := tuple(each))}
        flown = {each.formation for clauses in whole.values() for each in clauses}
        groups = tuple(each for each in self.groups if each.name in flown or not each.name.endswith(FOR_NOW))
        return attrs.evolve(self, given=whole, groups=groups)

    def with_group(self, group: Group) -> Self:
        """It takes the place of any of its name, whose goal its ships then fly singly unless they are in it too."""

        def kept(unit: int, each: Given) -> Given:
            is_out = fold(each.formation) == fold(group.name) and not (group.is_formation and unit in group.members)
            return each._replace(formation="") if is_out else each

        others = [each for each in self.groups if fold(each.name) != fold(group.name)]
        given = {unit: tuple(kept(unit, each) for each in clauses) for unit, clauses in self.given.items()}
        return attrs.evolve(self, given=given, groups=(*others, *[group] * bool(group.members)))

    def group_of(self, units: Collection[int]) -> Group | None:
        """Return the latest that has just these units, and by preference one that the player has named."""
        alike = [each for each in self.groups if set(each.members) == set(units)]
        return max(reversed(alike), key=lambda each: not each.name.endswith(FOR_NOW), default=None)

    def lines(self, scenario: Scenario, side: int, turn: int) -> list[str]:
        """Write it as an order file, less the side."""
        flown = {each.formation: each for clauses in self.given.values() for each in clauses if each.formation}
        members = {unit for each in self.groups if each.name in flown for unit in each.members}
        now, lasting = list[str](), list[str]()
        for unit in sorted({*self.given, *members}):
            clauses, subject = self.given.get(unit, ()), write_subject(scenario, side, unit)
            end = [] if any(each.formation for each in clauses) else ["auto"]
            once, standing = (
                [each.text for each in clauses if each.stands == way and not each.formation] for way in (False, True)
            )
            is_lasting = bool(standing or (end and unit in members))
            now += [f"  {subject}: {'; '.join(once + end * (not is_lasting))}"] * bool(once)
            lasting += [f"  {subject}: {'; '.join(standing + end)}"] * is_lasting
        for name, each in flown.items():
            (lasting if each.stands else now).append(f"  {write_name(name)}: {each.text}; auto")
        places = [
            f"  {write_subject(scenario, side, n)}: {_place_in_words(scenario, at)}" for n, at in self.places.items()
        ]
        return [
            *(definition_of(each, scenario) for each in self.groups),
            *([SET_UP, *places] if places else []),
            *([f"turn {turn}", *now] if now else []),
            *self._standbys(is_general=False),
            *([f"turn {turn}+", *lasting] if lasting else []),
            *self._standbys(is_general=True),
        ]

    def _standbys(self, is_general: bool) -> Iterator[str]:
        for each in reversed(self.standbys):
            yield from (each.heading, f"  {each.text}") if each.is_general == is_general else ()


def definition_of(group: Group, scenario: Scenario) -> str:
    shape = f" in {group.shape}, {group.spacing:g} apart" * bool(group.shape)
    members = ", ".join(write_name(scenario.units[unit].name) for unit in group.members)
    return f"{'formation' if group.is_formation else 'group'} {write_name(group.name)}{shape}: {members}"


def clauses_of(order: Order, scenario: Scenario) -> list[str]:
    return [clause for clause in write_clauses(order, scenario) if clause != "auto"]


def is_plain(line: Line, turn: int) -> bool:
    """Say whether a line simply tells some units what to do now, or from now on."""
    is_timely = line.first_turn <= turn and line.last_turn in (turn, FOREVER)
    return is_timely and line.subject in (Subject.UNIT, Subject.ALL) and not line.conditions


def standbys_in(plan: Plan, turn: int) -> Iterator[Standby]:
    for line in {
        line.number: line for line in plan.lines if not is_plain(line, turn) and line.last_turn >= turn
    }.values():
        yield Standby(plan.texts[line.number], line.first_turn, line.last_turn, line.unit == NOBODY)


def _place_in_words(scenario: Scenario, place: Place) -> str:
    return f"at {scenario.vocabulary.write_place(place._replace(x=round(place.x, 4) + 0, y=round(place.y, 4) + 0))}"
