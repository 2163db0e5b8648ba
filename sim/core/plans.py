"""A plan is a table of order lines. This picks each unit's order for a turn from it."""

import enum
from collections.abc import Iterable, Sequence
from typing import Annotated

import attrs

from sim.core.conditions import MAX_CONDITIONS, Commanded, Condition, holds, known_unit, nearest_enemy
from sim.core.contacts import UNSEEN
from sim.core.events import UnitId
from sim.core.orders import Draft, Fire, Goal, Helm, Order, Slot, clear_order, drop_the_unseen, merge_order
from sim.core.rule import NOBODY, rule
from sim.core.status import Status

FOREVER = 1_000_000
SEVERAL = -2  # hands


class Subject(enum.IntEnum):
    UNIT = 0
    PRIZES = 1
    ALL = 2
    OTHERS = 3
    SIDE = 4  # the side itself speaks, as when it offers to break off; this covers no unit


@attrs.frozen(kw_only=True)
class Line:
    side: int
    subject: Subject
    unit: UnitId = NOBODY
    first_turn: int = 1
    last_turn: int = FOREVER
    standing: bool = False  # written under "always"
    conditions: Annotated[tuple[Condition, ...], MAX_CONDITIONS] = ()
    condition_count: int = attrs.field(init=False, default=attrs.Factory(lambda self: len(self.conditions), True))
    order: Order
    slot: Slot = attrs.Factory(Slot)
    is_whole: bool = False  # nothing that a weaker line says is added to it, and none of it waits
    group: int = NOBODY  # through which it names its unit
    hand: int = attrs.field(default=NOBODY, eq=False)  # the player who wrote it
    age: int = attrs.field(default=0, eq=False)  # more, the older the letter that it came in
    number: int = attrs.field(default=0, eq=False)  # in its file
    use: int = attrs.field(default=NOBODY, eq=False)  # which Use notes it


@attrs.define
class Use:
    """A use says whether a line of a file has yet had any effect."""

    is_used: bool = False


def line_for_the_bot(side: int) -> Line:
    return Line(side=side, subject=Subject.OTHERS, order=Order(helm=Helm.AUTO, fire=Fire.AUTO))


def line_for_one_turn(unit: int, side: int, order: Order, turn: int) -> Line:
    """Return a line that, placed first, replaces whatever the plans and bots would tell a unit on that turn."""
    return Line(side=side, subject=Subject.UNIT, unit=unit, first_turn=turn, last_turn=turn, order=order, is_whole=True)


def strength_of(line: Line) -> tuple[bool, bool, int, bool]:
    """The least is the strongest: a `when` line, a turn's order, a standing one. `others` waits to see who is left.

    Of the first two kinds, any in a newer letter comes before any in an older.
    """
    return line.subject == Subject.OTHERS, line.standing and not line.conditions, line.age, not line.conditions


def by_precedence(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=strength_of)


@rule
def is_in_force(line: Line, side: int, turn: int) -> bool:
    return line.side == side and line.first_turn <= turn <= line.last_turn


@rule
def is_left_alone(line: Line, named_by: int) -> bool:
    """A line to all the ships, the others or the prizes leaves alone one that a team-mate names."""
    return (
        line.subject not in (Subject.UNIT, Subject.SIDE) and line.hand != NOBODY and named_by not in (NOBODY, line.hand)
    )


@rule
def with_hand(named_by: int, line: Line) -> int:
    """Return who names a ship, once this line does too."""
    return line.hand if named_by in (NOBODY, line.hand) else SEVERAL


@rule
def applies(line: Line, turn: int, units: Sequence[Commanded], unit: Commanded, draft: Draft) -> bool:
    if not unit.present or unit.controller != line.side or draft.settled or is_left_alone(line, draft.named_by):
        return False
    if line.subject == Subject.PRIZES and unit.side == line.side:
        return False
    if line.subject == Subject.OTHERS and draft.covered:
        return False
    for number in range(line.condition_count):
        if not holds(line.conditions[number], turn, units, unit):
            return False
    return True


@rule
def apply_line(line: Line, order: Order, draft: Draft, uses: Sequence[Use]) -> None:
    if draft.helm == Helm.UNSET:
        slot = draft.slot
        slot.formation, slot.place, slot.has_shape = line.slot.formation, line.slot.place, line.slot.has_shape
        slot.x, slot.y = line.slot.x, line.slot.y
    if merge_order(order, draft) and line.use != NOBODY:
        uses[line.use].is_used = True
    draft.covered |= line.subject not in (Subject.OTHERS, Subject.SIDE)
    draft.settled = line.is_whole


@rule
def write_as_known(line: Line, units: Sequence[Commanded], order: Order) -> None:
    """Write a line's order without the clauses that wait for a unit to be seen or identified."""
    clear_order(order)
    merge_order(line.order, order)
    if not line.is_whole:
        order.mark, order.target = known_unit(units, order.mark), known_unit(units, order.target)
        for task in order.tasks[: order.task_count]:
            task.unit = known_unit(units, task.unit)
        drop_the_unseen(order)


@rule
def draft_orders(
    lines: Sequence[Line],
    uses: Sequence[Use],
    side: int,
    turn: int,
    units: Sequence[Commanded],
    drafts: Sequence[Draft],
    spare: Order,
) -> None:
    """Write what the lines, given in order of precedence, say to each of a side's units this turn."""
    for draft in drafts:
        clear_order(draft)
        draft.covered, draft.settled, draft.is_guide, draft.slot.formation = False, False, False, NOBODY
        draft.named_by = NOBODY
    for line in lines:
        if line.subject == Subject.UNIT and line.hand != NOBODY and is_in_force(line, side, turn):
            named = known_unit(units, line.unit)
            if named != UNSEEN:
                drafts[named].named_by = with_hand(drafts[named].named_by, line)
    for line in lines:
        if not is_in_force(line, side, turn):
            continue
        named = line.unit if line.is_whole else known_unit(units, line.unit)
        if named == UNSEEN:
            continue
        write_as_known(line, units, spare)
        first, end = (named, named + 1) if line.subject == Subject.UNIT else (0, len(units))
        for unit in range(first, end):
            if applies(line, turn, units, units[unit], drafts[unit]):
                apply_line(line, spare, drafts[unit], uses)
    for number in range(len(drafts)):
        draft = drafts[number]
        if draft.mark == NOBODY and draft.goal in (Goal.INTERCEPT, Goal.CLOSE, Goal.KEEP, Goal.PRIZE):
            draft.mark = nearest_enemy(
                units, units[number], Status.STRUCK if draft.goal == Goal.PRIZE else Status.ACTIVE
            )


@rule
def issue_orders(side: int, units: Sequence[Commanded], drafts: Sequence[Draft], orders: Sequence[Order]) -> None:
    for number in range(len(units)):
        if units[number].controller == side:
            merge_order(drafts[number], orders[number])
