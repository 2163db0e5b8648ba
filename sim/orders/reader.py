"""Reading an order file, a line at a time so that every fault is reported."""

import re

import attrs
import lark

from sim.core.names import fold, quote, straighten, suggest
from sim.core.orders import Order
from sim.core.plans import FOREVER, Line, Subject, Test
from sim.core.problems import Problem, Problems
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.orders.clauses import build_order, read_order
from sim.orders.names import Names
from sim.orders.syntax import OrderError, Tree, explain_clauses, parse, tidy

MAX_ORDERS = 10_000
GROUPS = {"prizes": Subject.PRIZES, "all": Subject.ALL, "others": Subject.OTHERS}
TESTS = {
    **dict.fromkeys(["<"], Test.BELOW),
    **dict.fromkeys(["<=", "\u2264"], Test.AT_MOST),
    **dict.fromkeys(["=", "=="], Test.EQUAL),
    **dict.fromkeys([">=", "\u2265"], Test.AT_LEAST),
    **dict.fromkeys([">"], Test.ABOVE),
}
LINE_FORMS = 'expected "side NAME", "turn 2", "turn 2-4", "turn 2+", "always" or "SHIP: ORDER"'

_QUOTE_MARKS = re.compile(r"[>\s]*")
_BEFORE_COMMENT = re.compile(r'(?:[^"#]+|"[^"]*"|")*+')
_HEAD = re.compile(r'(?:[^":]+|"[^"]*")*+:')


@attrs.frozen
class Plan:
    """An order file, read against a scenario."""

    file: str
    scenario: Scenario = attrs.field(repr=False)
    sides: tuple[int, ...]
    lines: tuple[Line, ...]


def read_plan(text: str, scenario: Scenario, file: str = "orders") -> Plan:
    reader, problems = _Reader(Names(scenario)), Problems()
    for number, raw in enumerate(re.split(r"\r*\n|\r", text), 1):
        line = raw[_span(_QUOTE_MARKS, raw) :]
        if straighten(line).strip() == "--":
            break
        try:
            reader.read_line(line, number)
        except OrderError as error:
            for message in error.args:
                problems.add(Problem(file, number, message))
        if len(reader.lines) > MAX_ORDERS:
            problems.add(Problem(file, number, f"too many orders; the limit is {MAX_ORDERS:,}"))
            break
    if not reader.sides and not problems.faults:
        problems.add(Problem(file, 1, f"the file names no side; {reader.side_wanted}"))
    problems.raise_any()
    return Plan(file, scenario, tuple(reader.sides), tuple(reader.lines))


def _span(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


@attrs.define
class _Reader:
    names: Names
    sides: list[int] = attrs.Factory(list)
    lines: list[Line] = attrs.Factory(list)
    side: int | None = None  # NOBODY after a side line that was refused
    block: Line | None = None  # carries the turns that the last heading named

    @property
    def side_wanted(self) -> str:
        return "expected " + " or ".join(f'"side {side}"' for side in self.names.scenario.sides) + " first"

    def read_line(self, line: str, number: int) -> None:
        line = straighten(line)
        text = tidy(line[: _span(_BEFORE_COMMENT, line)])
        if not text:
            return
        head = text[: _span(_HEAD, text)]
        if fold(head[:-1].split(" when ")[0]) not in self.names.numbers:  # a ship may well be called Turn 5
            try:
                self._read_heading(parse(text, "heading"), number)
                return
            except lark.UnexpectedInput:
                if not head:
                    raise OrderError(f"cannot read {quote(text)}; {LINE_FORMS}") from None
        try:
            self._read_order(parse(text, "order"), number)
        except lark.UnexpectedInput as error:
            raise self._explain(text, len(head), error) from None

    def _explain(self, text: str, head: int, error: lark.UnexpectedInput) -> OrderError:
        try:
            parse(text[:head] + "-", "order")
        except lark.UnexpectedInput:
            return OrderError(f'cannot read {quote(text[:head])}; expected "SHIP:" or "SHIP when hull < 50%:"')
        return explain_clauses(text, error, self.names.scenario.vocabulary, head)

    def _read_heading(self, heading: Tree, number: int) -> None:
        block = Line(side=NOBODY, subject=Subject.SIDE, order=Order())
        match heading.data, heading.children:
            case "side", [name]:
                self._take_side(str(name).rstrip(": "))
            case "always", _:
                self.block = attrs.evolve(block, standing=True)
            case "turns", [first, *rest]:
                last = FOREVER if rest and rest[0].type == "ONWARD" else int([first, *rest][-1])
                self.block = attrs.evolve(block, first_turn=int(first), last_turn=last)
                if not 1 <= int(first) <= last:
                    raise OrderError('turns start at 1 and run upwards; expected "turn 1" or "turn 2-4"')
            case _:
                read_order("break off", NOBODY, self.names)  # which not every rule set has
                if (line := self._blank_line(number)).side != NOBODY:
                    self.lines.append(attrs.evolve(line, order=Order(break_off=True)))

    def _take_side(self, name: str) -> None:
        sides = self.names.scenario.sides
        self.side = next((number for number, side in enumerate(sides) if fold(side) == fold(name)), NOBODY)
        if self.side == NOBODY:
            raise OrderError(f"unknown side {quote(name)}; {suggest(name, sides)}")
        if self.sides:
            self.block = None
        if self.side not in self.sides:
            self.sides.append(self.side)

    def _blank_line(self, number: int) -> Line:
        """A line for the present side and turns. What is missing is reported once."""
        faults = []
        if self.side is None:
            self.side = NOBODY
            faults.append(f"an order comes before any side is named; {self.side_wanted}")
        if self.block is None:
            self.block = Line(side=NOBODY, subject=Subject.SIDE, order=Order())
            faults.append('an order comes before any turn is named; expected "turn 1" or "always" above it')
        if faults:
            raise OrderError(*faults)
        return attrs.evolve(self.block, side=self.side, number=number)

    def _read_order(self, tree: Tree, number: int) -> None:
        subjects, condition, clauses = tree.children
        line, faults = self._blank_line(number), []
        if condition is not None:
            comparison, percent = condition.children
            line = attrs.evolve(line, test=TESTS[comparison], hull_percent=float(percent.replace(",", ".")))
            if line.hull_percent > 100:
                faults.append(f"hull cannot be {percent}%; expected 0% to 100%, the share still intact")
        try:
            line = attrs.evolve(line, order=build_order(clauses, line.side, self.names))
        except OrderError as error:
            faults += error.args
        for subject in subjects.children:
            try:
                kind, unit = self._read_subject(" ".join(subject.children).strip(), line.side)
                self.lines.append(attrs.evolve(line, subject=kind, unit=unit))
            except OrderError as error:
                faults += error.args
        if faults:
            raise OrderError(*faults)

    def _read_subject(self, text: str, side: int) -> tuple[Subject, int]:
        names, units = self.names, self.names.scenario.units
        if text.casefold() in GROUPS:
            return GROUPS[text.casefold()], NOBODY
        first, _, rest = text.partition(" ")
        if first.casefold() == "prize" and rest and fold(text) not in names.numbers:
            unit = names.find(rest, names.of_enemies(side))
            if units[unit].side == side:
                raise OrderError(f'{quote(rest)} is this side\'s own ship; expected "{units[unit].name}:" alone')
        else:
            unit = names.find(text, [*(names.of_enemies(side) if side == NOBODY else names.of_side(side)), *GROUPS])
            if side not in (NOBODY, units[unit].side):
                raise OrderError(
                    f'{quote(text)} is an enemy ship; to order it once taken, write "prize {units[unit].name}:"'
                )
        return Subject.UNIT, unit
