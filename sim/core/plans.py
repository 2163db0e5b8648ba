"""A plan is a table of order lines. This picks each unit's order for a turn from it."""

import enum
from collections.abc import Iterable, Sequence
from typing import Protocol

import attrs

from sim.core.orders import Fire, Helm, Order, clear_order, merge_order
from sim.core.rule import NOBODY, rule

FOREVER = 1_000_000


class Subject(enum.IntEnum):
    UNIT = 0
    PRIZES = 1
    ALL = 2
    OTHERS = 3
    SIDE = 4  # the side itself speaks, as when it offers to break off; this covers no unit


class Test(enum.IntEnum):
    NONE = 0
    BELOW = 1
    AT_MOST = 2
    EQUAL = 3
    AT_LEAST = 4
    ABOVE = 5


@attrs.frozen(kw_only=True)
class Line:
    side: int
    subject: Subject
    unit: int = NOBODY
    first_turn: int = 1
    last_turn: int = FOREVER
    standing: bool = False  # written under "always"
    test: Test = Test.NONE
    hull_percent: float = 0.0
    order: Order
    is_whole: bool = False  # nothing that a weaker line says is added to it
    number: int = attrs.field(default=0, eq=False)  # in its file


@attrs.define(kw_only=True)
class Draft(Order):
    """An order while a side's lines and its bot are still writing it."""

    covered: bool = False
    settled: bool = False


class Commanded(Protocol):
    """What a line may ask about a unit."""

    side: int
    controller: int
    present: bool
    hull: int
    damage: int


def by_precedence(lines: Iterable[Line]) -> list[Line]:
    """Strongest first: a `when` line, a turn's order, a standing one. `others` waits to see who is left."""
    return sorted(
        lines,
        key=lambda line: (
            line.subject == Subject.OTHERS,
            line.test == Test.NONE,
            line.test == Test.NONE and line.standing,
        ),
    )


@rule
def passes_test(line: Line, unit: Commanded) -> bool:
    intact, mark = 100.0 * (unit.hull - unit.damage), line.hull_percent * unit.hull
    if intact < mark:
        return line.test in (Test.NONE, Test.BELOW, Test.AT_MOST)
    if intact > mark:
        return line.test in (Test.NONE, Test.ABOVE, Test.AT_LEAST)
    return line.test in (Test.NONE, Test.AT_MOST, Test.EQUAL, Test.AT_LEAST)


@rule
def applies(line: Line, unit: Commanded, draft: Draft) -> bool:
    if not unit.present or unit.controller != line.side or draft.settled:
        return False
    if line.subject == Subject.PRIZES and unit.side == line.side:
        return False
    if line.subject == Subject.OTHERS and draft.covered:
        return False
    return passes_test(line, unit)


@rule
def draft_orders(
    lines: Sequence[Line], side: int, turn: int, units: Sequence[Commanded], drafts: Sequence[Draft]
) -> None:
    """Write what the lines, given in order of precedence, say to each of a side's units this turn."""
    for draft in drafts:
        clear_order(draft)
        draft.covered, draft.settled = False, False
    for line in lines:
        if line.side != side or not line.first_turn <= turn <= line.last_turn:
            continue
        first, end = (line.unit, line.unit + 1) if line.subject == Subject.UNIT else (0, len(units))
        for unit in range(first, end):
            if applies(line, units[unit], drafts[unit]):
                merge_order(line.order, drafts[unit])
                drafts[unit].covered |= line.subject not in (Subject.OTHERS, Subject.SIDE)
                drafts[unit].settled = line.is_whole


@rule
def drift(drafts: Sequence[Draft]) -> None:
    """The bot that gives no orders and never fires."""
    for draft in drafts:
        if draft.helm == Helm.AUTO:
            draft.helm = Helm.UNSET
        if draft.fire == Fire.AUTO:
            draft.fire = Fire.HOLD


@rule
def issue_orders(side: int, units: Sequence[Commanded], drafts: Sequence[Draft], orders: Sequence[Order]) -> None:
    for number in range(len(units)):
        if units[number].controller == side:
            merge_order(drafts[number], orders[number])
