"""This module holds one side's turn in the user's hands: giving orders, taking them back, and seeing what they will do.

It works from what the side knows, and from nothing else.
"""

import functools
import math
import re
import statistics
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs

from render.window.command.book import FOR_NOW, SET_UP, Book, Standby, clauses_of
from render.window.command.reading import HEADING, Clerk
from sim.battle.command import own_command
from sim.battle.deployment import as_deployed
from sim.battle.positions import adviser_on
from sim.battle.seen import SeenRecord
from sim.core.advice import Forecast, Move, Prospect, Spot, end_of
from sim.core.orders import Fire, Goal, Helm, Order
from sim.core.scenario import Place
from sim.orders.groups import Group
from sim.orders.plan import Plan
from sim.orders.syntax import OrderError, head_of, tidy


class Seat(NamedTuple):
    """This is all that a side is given for a turn."""

    seen: SeenRecord
    files: Sequence[Plan]  # which its ships follow when the book is silent
    text: str  # of its book, as it was last written


class Commander:
    def __init__(self, seat: Seat, on_change: Callable[[str], object]) -> None:
        self._seat, self.side, self.clerk, self._on_change = seat, seat.seen.side, Clerk(seat.seen), on_change
        self.heading = ""  # under which lines are typed
        self._earlier: list[Book] = []
        self.seen, self.book = seat.seen, Book()
        self._take(self.clerk.book_from(seat.text))

    @property
    def drafts(self) -> dict[int, tuple[str, ...]]:
        """Return each unit's clauses. The bot decides whatever they leave open."""
        return {unit: tuple(each.text for each in given) for unit, given in self.book.given.items()}

    @property
    def text(self) -> str:
        return self.clerk.as_file(self.book.lines(self.clerk.scenario, self.side, self.clerk.turn))

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def order_of(self, unit: int) -> Order:
        """Return the unit's order as far as the user has written it."""
        return self.clerk.order("; ".join(self.drafts[unit])) if unit in self.book.given else Order()

    def moves(self, unit: int) -> list[Move]:
        """Return the cheapest way to each position."""
        found: dict[Spot, Move] = {}
        for move in self.adviser.moves(unit, self.order_of(unit)):
            found.setdefault(end_of(move), move)
        return list(found.values())

    def finishes(self, unit: int) -> list[Move]:
        """Return the ways to end where the user has plotted the unit to."""
        order, move = self.order_of(unit), self.forecasts[unit].move
        is_plotted = order.helm == Helm.PLOTTED or (
            order.goal == Goal.POINT and not self.clerk.scenario.vocabulary.has_courses
        )
        return self.adviser.finishes(unit, order, move.path[-1]) if move and is_plotted else []

    def prospect(self, unit: int, move: Move) -> Prospect:
        key = unit, end_of(move), move.course, move.order.jump
        if key not in self._prospects:
            self._prospects[key] = self.adviser.prospect(unit, move)
        return self._prospects[key]

    def has_given(self, units: Iterable[int], order: Order) -> bool:
        clauses = set(clauses_of(order, self.clerk.scenario))
        return all(clauses <= {each.text for each in self.book.given.get(unit, ())} for unit in units)

    def give(self, orders: Mapping[int, Order], stands: bool | None = None) -> None:
        told = {unit: self.clerk.told(self.book, unit, order, stands) for unit, order in orders.items()}
        self._change(self.book.with_given(told))

    def replace(self, orders: Mapping[int, Order]) -> None:
        """Give these for one turn, in place of all that the units were told."""
        blank = self.book.with_given(dict.fromkeys(orders, ()))
        self._change(blank.with_given({n: self.clerk.told(blank, n, order, False) for n, order in orders.items()}))

    def toggle(self, units: Collection[int], order: Order) -> None:
        if not self.has_given(units, order):
            self.give(dict.fromkeys(units, order))
            return
        dropped = clauses_of(order, self.clerk.scenario)
        kept = {unit: (each for each in self.book.given[unit] if each.text not in dropped) for unit in units}
        self._change(self.book.with_given({unit: tuple(each) for unit, each in kept.items()}))

    def leave_to_bot(self, units: Iterable[int]) -> None:
        self._change(self.book.with_given(dict.fromkeys(units, ())))

    def send(self, units: Sequence[int], goal: Order, also: Order | None = None) -> None:
        """Give a goal, in formation if there are several, and then any other order."""
        book, vocabulary = self.book, self.clerk.scenario.vocabulary
        goals, formation = dict.fromkeys(units, goal), ""
        if len(units) > 1 and "follow" in vocabulary.keywords:
            group = self._formation_of(units)
            book, formation = book.with_group(group), group.name
        elif len(units) > 1 and goal.goal == Goal.POINT and "speed" in vocabulary.keywords:
            goals = self._abreast(units, goal)
        book = book.with_given({n: self.clerk.told(book, n, each, True, formation) for n, each in goals.items()})
        self._change(book.with_given({unit: self.clerk.told(book, unit, also) for unit in units if also}))

    def attack(self, units: Sequence[int], target: int, must_close: bool) -> None:
        """Those that have no move of the user's also intercept."""
        fire = Order(fire=Fire.AT_TARGET, target=target)
        helms = {unit: self.order_of(unit) for unit in units}
        free = [n for n, each in helms.items() if must_close or each.helm == Helm.UNSET or each.goal == Goal.INTERCEPT]
        before, self._earlier = self._earlier, [self.book]
        self.give(dict.fromkeys(units, fire))
        if free:
            self.send(free, Order(helm=Helm.GOAL, goal=Goal.INTERCEPT, mark=target))
        self._earlier = before + self._earlier[1:2]

    def name_group(self, name: str, units: Sequence[int], shape: str | None = None) -> None:
        """With a shape, even none, it is a formation. With no units, the group is forgotten."""
        members = self._in_order(units, bool(shape)) if units else ()
        self._change(self.book.with_group(Group(name, self.side, members, shape is not None, shape or "")))

    def deploy(self, places: Mapping[int, Place]) -> None:
        for unit, place in places.items():
            if fault := self.clerk.scenario.why_cannot_deploy(unit, place):
                raise OrderError(fault)
        self._change(attrs.evolve(self.book, places={**self.book.places, **places}))

    def dictate(self, text: str, units: Sequence[int]) -> None:
        """Take any line of an order file; or with units picked, what would follow their colon. Raise OrderError."""
        text = tidy(text.partition("#")[0] if '"' not in text else text)
        if found := HEADING.fullmatch(text):
            self.clerk.plan([found[1]])
            self.heading = SET_UP if found[1].lower().startswith("set") else found[1]
            return
        try:
            order = self.clerk.order(text)
        except OrderError:
            if units and not head_of(text) and not re.match(r"side |[0-9]* ?mines?\b|building", text, re.IGNORECASE):
                raise
        else:
            if units:
                self._dictate_to(units, order)
                return
            if not order.break_off and not text.lower().startswith("refuse"):
                raise OrderError(f'pick a {self.clerk.scenario.vocabulary.noun} first, or say which: "all: {text}"')
        self._change(self.clerk.with_typed(self.book, text, self.heading))

    def forget(self, standby: Standby) -> None:
        self._change(attrs.evolve(self.book, standbys=tuple(each for each in self.book.standbys if each != standby)))

    def undo(self) -> None:
        if self._earlier:
            self._take(self._earlier.pop())
            self._on_change(self.text)

    def _dictate_to(self, units: Sequence[int], order: Order) -> None:
        if not clauses_of(order, self.clerk.scenario):
            self.leave_to_bot(units)
        elif order.helm == Helm.GOAL and order.goal == Goal.POINT and len(units) > 1:
            self.send(units, order)
        else:
            self.give(dict.fromkeys(units, order))

    def _formation_of(self, units: Sequence[int]) -> Group:
        if (named := self.book.group_of(units)) and named.is_formation:
            return named
        members = self._in_order(units, False)
        taken = {each.name for each in self.book.groups}
        names = (f"{self.clerk.scenario.units[unit].name[:40]} {FOR_NOW}" for unit in members)
        return Group(next((name for name in names if name not in taken), f"All {FOR_NOW}"), self.side, members, True)

    def _in_order(self, units: Sequence[int], has_shape: bool) -> tuple[int, ...]:
        """The guide comes first: the dearest in a shape, and otherwise the ship nearest the middle."""
        states, listed = self.seen.turns[-1].snapshot.units, self.clerk.scenario.units
        if has_shape:
            return tuple(sorted(units, key=lambda unit: -listed[unit].points))
        middle = [statistics.fmean(states[unit].spot[axis] for unit in units) for axis in range(2)]
        return tuple(sorted(units, key=lambda unit: (listed[unit].fighters > 0, math.dist(states[unit].spot, middle))))

    def _abreast(self, units: Sequence[int], goal: Order) -> dict[int, Order]:
        """On the ground each makes for its own place about the hex, at the pace of the slowest."""
        scenario, states = self.clerk.scenario, self.seen.turns[-1].snapshot.units
        (east, north), (x, y) = (
            attrs.evolve(states[units[0]], x=goal.x, y=goal.y).spot,
            states[self._in_order(units, False)[0]].spot,
        )
        walks = (
            max((each.speed for each in self.moves(unit) if not each.costs), default=0)
            for unit in units
            if states[unit].on_field
        )
        pace, (columns, rows) = min(filter(None, walks), default=goal.top_speed), scenario.vocabulary.map_size or (1, 1)
        places = {n: scenario.place_at(states[n].spot[0] + east - x, states[n].spot[1] + north - y) for n in units}
        return {
            unit: attrs.evolve(goal, x=min(max(column, 1), columns), y=min(max(row, 1), rows), top_speed=pace)
            for unit, (column, row) in places.items()
        }

    def _change(self, book: Book) -> None:
        if book != self.book:
            was = self.book
            self._take(book)
            self._earlier.append(was)
            self._on_change(self.text)

    def _take(self, book: Book) -> None:
        """Nothing changes if it raises an error."""
        plans = plans_under(self.clerk, book.lines(self.clerk.scenario, self.side, self.clerk.turn), self._seat.files)
        seen = self.seen if book.places == self.book.places else as_deployed(self._seat.seen, book.places)
        self.adviser = adviser_on(seen.observation(), own_command(self.side, plans, seen.bots[self.side]))
        self.forecasts: dict[int, Forecast] = {} if seen.outcome else self.adviser.forecast({})
        self.book, self.seen, self._prospects = book, seen, dict[object, Prospect]()
        self.offers = functools.cache(self.adviser.offers)


def to_the_bot(lines: Sequence[str], turn: int) -> list[str]:
    """Return the lines that leave to the bot whatever these leave open. "All" would leave no others."""
    has_others = any(re.match(r" *others\b", each, re.IGNORECASE) for each in lines)
    return [f"turn {turn}+", f"  {'others' if has_others else 'all'}: auto"]


def plans_under(clerk: Clerk, lines: Sequence[str], files: Sequence[Plan]) -> list[Plan]:
    """Return a book's plan, and then the side's order files as older ones. With none, the bot takes the rest."""
    own = clerk.plan([*lines, *([] if files else to_the_bot(lines, clerk.turn))])
    older = (
        attrs.evolve(each, lines=tuple(attrs.evolve(line, age=line.age + 1) for line in each.lines)) for each in files
    )
    return [own, *older]
