"""This module reads order lines into a book: those that are typed, and those that the last turn left."""

import contextlib
import re
from collections.abc import Iterable

import attrs

from render.window.command.book import (
    SET_UP,
    Book,
    Given,
    Standby,
    clauses_of,
    definition_of,
    is_plain,
    standbys_in,
    would_stand,
)
from sim.battle.seen import SeenRecord
from sim.core.orders import USUAL_HEAT, Fire, Goal, Helm, Order, TaskKind, task_of
from sim.core.plans import FOREVER, Line, Subject
from sim.core.problems import InputError
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.orders.clauses import read_order
from sim.orders.groups import DEFINITION
from sim.orders.mail.sifting import as_kept
from sim.orders.names import Names, Strangers
from sim.orders.plan import Plan
from sim.orders.reader import read_sifted
from sim.orders.setup import BUILDING, MINES
from sim.orders.syntax import OrderError
from sim.orders.writer import write_name

FILE = "your orders"
HEADING = re.compile(r"(always|set[ -]?up|turns? ?[0-9][-+0-9 ]*):?", re.IGNORECASE)
TO_THE_BOT = ("all: auto", "others: auto")


class Clerk:
    """A clerk serves one side for one turn, in the names that the side then knows."""

    def __init__(self, seen: SeenRecord) -> None:
        self.scenario, self.side, self.turn = seen.scenario, seen.side, len(seen.turns)
        self._states, self._orders = seen.turns[-1].snapshot.units, dict[str, Order]()
        self.own = [
            unit
            for unit, state in enumerate(self._states)
            if state.controller == self.side and (state.on_field or not state.is_in_sight)
        ]

    def as_file(self, lines: Iterable[str]) -> str:
        return "\n".join([f"side {write_name(self.scenario.sides[self.side])}", *lines, ""])

    def plan(self, lines: Iterable[str], strangers: Strangers = Strangers.ANY) -> Plan:
        """Raise OrderError if they cannot be read."""
        try:
            return read_sifted(as_kept(self.as_file(lines)), self.names(strangers), FILE)
        except InputError as error:
            raise OrderError(*dict.fromkeys(each.message for each in error.problems)) from None

    def order(self, text: str) -> Order:
        if text not in self._orders:
            self._orders[text] = read_order(text, self.side, self.names(Strangers.NONE))
        return self._orders[text]

    def names(self, strangers: Strangers) -> Names:
        return Names(self.scenario, strangers).with_contacts(self._states, self.side)

    def told(self, book: Book, unit: int, order: Order, stands: bool | None = None, formation: str = "") -> list[Given]:
        """Return a unit's clauses with this order added. A move takes the place of the last, and so does a target."""
        new = []
        for text in clauses_of(order, self.scenario):
            part = self.order(text)
            new.append(
                Given(text, would_stand(part) if stands is None else stands, formation * (part.helm == Helm.GOAL))
            )
        texts, had = {each.text for each in new}, book.given.get(unit, ())
        return [*(each for each in had if each.text not in texts and not _clashes(self.order(each.text), order)), *new]

    def with_typed(self, book: Book, text: str, heading: str) -> Book:
        """Take a line of an order file. With no heading, it stands or not by what it says."""
        if MINES.fullmatch(text) or BUILDING.fullmatch(text) or (heading == SET_UP and not DEFINITION.fullmatch(text)):
            return self._with_set_up(book, text)
        definitions = [definition_of(each, self.scenario) for each in book.groups]
        plan = self.plan([*definitions, heading or f"turn {self.turn}+", text], Strangers.NONE)
        if plan.sides != (self.side,):
            raise OrderError(f"you give orders for the {self.scenario.sides[self.side]} side only")
        for group in (each for each in plan.groups.values() if each not in book.groups):
            book = book.with_group(group)
        for line in (each for each in plan.lines if is_plain(each, self.turn)):
            units = self.own if line.subject == Subject.ALL else [line.unit]
            stands = None if not heading else line.last_turn == FOREVER
            book = book.with_given({unit: self._told_by(book, plan, line, unit, stands) for unit in units})
        is_once = not heading and any(line.subject == Subject.SIDE for line in plan.lines)
        new = [each._replace(last_turn=self.turn) if is_once else each for each in standbys_in(plan, self.turn)]
        return attrs.evolve(book, standbys=tuple(dict.fromkeys([*book.standbys, *new])))

    def book_from(self, text: str) -> Book:
        """Read a book that was written in this turn or the last. What can no longer be read or done is left out."""
        book, heading, alone = Book(), "", set[int]()
        for line in (each for each in map(str.strip, text.split("\n")) if each and each not in TO_THE_BOT):
            with contextlib.suppress(OrderError):
                if DEFINITION.fullmatch(line):
                    book = self._with_survivors(book, line)
                elif found := HEADING.fullmatch(line):
                    heading = SET_UP if found[1].lower().startswith("set") else found[1]
                elif heading == SET_UP:
                    book = self._with_set_up(book, line) if self.turn == 1 else book
                elif heading:
                    book = self._with_kept(book, line, heading, alone)
        return attrs.evolve(book, standbys=book.standbys[::-1]).with_given({})

    def _told_by(self, book: Book, plan: Plan, line: Line, unit: int, stands: bool | None) -> list[Given]:
        if not clauses_of(line.order, self.scenario):  # it says only "auto"
            return []
        formation = next((each.name for each in plan.groups.values() if each.number == line.slot.formation), "")
        return self.told(book, unit, line.order, stands, formation)

    def _with_set_up(self, book: Book, text: str) -> Book:
        if self.turn > 1:
            raise OrderError("set-up is past")
        standbys = [each for each in book.standbys if each.heading == SET_UP]
        earlier = attrs.evolve(book, given={}, standbys=tuple(standbys)).lines(self.scenario, self.side, 1)
        set_up = self.plan([*earlier, SET_UP, text]).set_up
        if MINES.fullmatch(text) or BUILDING.fullmatch(text):
            return attrs.evolve(book, standbys=(*book.standbys, Standby(text, 0, 0, False)))
        return attrs.evolve(book, places=set_up.places)

    def _with_survivors(self, book: Book, line: str) -> Book:
        (group,) = self.plan([line]).groups.values()
        return book.with_group(attrs.evolve(group, members=tuple(each for each in group.members if each in self.own)))

    def _with_kept(self, book: Book, text: str, heading: str, alone: set[int]) -> Book:
        """`alone` gathers the units whose own lines end in "auto", which keeps them out of their formations."""
        plan = self.plan([*(definition_of(each, self.scenario) for each in book.groups), heading, text])
        given = dict[int, tuple[Given, ...]]()
        for line in (each for each in plan.lines if is_plain(each, self.turn) and each.unit in self.own):
            formation = next((each.name for each in book.groups if each.number == line.slot.formation), "")
            if not (formation and line.unit in alone):
                clauses = filter(self._is_still_possible, clauses_of(line.order, plan.scenario))
                new = (Given(each, line.last_turn == FOREVER, formation) for each in clauses)
                given[line.unit] = (*book.given.get(line.unit, ()), *new)
            alone |= {line.unit} if text.endswith("auto") and not formation else set()
        standbys = (*book.standbys, *standbys_in(plan, self.turn))
        return attrs.evolve(book, given={**book.given, **given}, standbys=standbys)

    def _is_still_possible(self, text: str) -> bool:
        try:
            order = self.order(text)
        except OrderError:  # it names a unit that has gone out of sight
            return False
        foes = [order.target, order.mark if order.goal in (Goal.INTERCEPT, Goal.KEEP, Goal.CLOSE) else NOBODY]
        is_lost = (
            order.mark != NOBODY and self._states[order.mark].is_in_sight and not self._states[order.mark].on_field
        )
        is_taken = order.goal in (Goal.PRIZE, Goal.BOARD) and order.mark != NOBODY and self._is_taken(order.mark)
        return not (is_lost or is_taken) and all(each == NOBODY or self.is_foe(each) for each in foes)

    def _is_taken(self, unit: int) -> bool:
        return self._states[unit].status == Status.CAPTURED and self._states[unit].controller == self.side

    def is_foe(self, unit: int) -> bool:
        state = self._states[unit]
        is_there = state.on_field or state.status == Status.WAITING
        return is_there and not self.scenario.are_allies(state.controller, self.side)


def _clashes(given: Order, order: Order) -> bool:
    """A clause for some weapons, such as salvos, gives way only to another for the same ones."""

    def weapons(each: Order) -> set[int]:
        return {task.number for task in each.tasks if task.kind in (TaskKind.FIRE_WEAPONS, TaskKind.FIRE_POINT)}

    def claims(each: Order) -> tuple[bool, ...]:
        pitch = task_of(each, TaskKind.CLIMB) or task_of(each, TaskKind.DIVE)
        is_facing, fires = task_of(each, TaskKind.FACE) is not None, each.fire not in (Fire.UNSET, Fire.AUTO)
        steers = each.helm not in (Helm.UNSET, Helm.AUTO)
        return steers, fires and not weapons(each), each.heat != USUAL_HEAT, is_facing, pitch is not None

    is_for_the_same = bool(weapons(given) & weapons(order))
    return is_for_the_same or any(a and b for a, b in zip(claims(given), claims(order), strict=True))
