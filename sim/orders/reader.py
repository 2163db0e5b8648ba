"""This module reads an order file, a line at a time so that every fault is reported."""

from collections.abc import Iterator

import attrs
import lark

from sim.core.names import fold, printable, quote, suggest
from sim.core.orders import Order, Slot
from sim.core.plans import FOREVER, Line, Subject
from sim.core.problems import Problem, Problems
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.orders import setup
from sim.orders.clauses import build_order, read_order
from sim.orders.conditions import FORMS, read_conditions
from sim.orders.groups import DEFINITION, Groups, read_group
from sim.orders.mail.message import Message, from_text
from sim.orders.mail.sifting import QUOTED, Said, Sifted, as_kept, sift
from sim.orders.names import Names, Strangers
from sim.orders.overruling import overruled, without_the_answered
from sim.orders.plan import Plan, Stamp
from sim.orders.syntax import (
    BLANK,
    EVERYONE,
    FOR_THE_SIDE,
    OrderError,
    Tree,
    explain_clauses,
    gathering,
    head_of,
    parse,
    subjects_in,
    tidy,
)

MAX_ORDERS = 10_000
MAX_GROUPS = 500
LINE_FORMS = 'expected "side NAME", "turn 2", "turn 2-4", "turn 2+", "always", "set-up" or "SHIP: ORDER"'
ANY_TURN = Line(side=NOBODY, subject=Subject.SIDE, order=Order())


def read_plan(text: str, scenario: Scenario, file: str = "orders") -> Plan:
    return read_message(from_text(text), scenario, file)


def read_message(message: Message, scenario: Scenario, file: str) -> Plan:
    return read_sifted(sift(message, Names(scenario), file), Names(scenario), file)


def read_kept_plan(text: str, scenario: Scenario, file: str) -> Plan:
    """Read a plan's `text` again."""
    return read_sifted(as_kept(text), Names(scenario, Strangers.ANY), file)


def read_sifted(
    sifted: Sifted, names: Names, file: str, groups: Groups | None = None, set_up: setup.SetUp | None = None
) -> Plan:
    """`groups` are those that earlier files have named, and `set_up` is a blank one that knows how things stand."""
    reader = _Reader(names, dict(groups or {}), set_up=setup.SetUp() if set_up is None else set_up)
    problems, waits = Problems(), list[Problem]()
    names.used.clear()
    for said in sifted.lines:
        try:
            asked = len(names.used)
            reader.read_line(said)
            waits += (Problem(file, said.number, each) for each in _waits(names, names.used[asked:]))
        except OrderError as error:
            for message in error.args:
                problems.add(Problem(file, said.number, message))
        if len(reader.lines) + reader.ships_placed > MAX_ORDERS:
            problems.add(Problem(file, said.number, f"too many orders; the limit is {MAX_ORDERS:,}"))
            break
    problems.faults += sifted.faults
    if not reader.sides and not problems.faults:
        problems.add(Problem(file, 1, f"the file names no side; {reader.side_wanted}"))
    problems.raise_any()
    texts = {said.number: said.text for said in reader.kept}
    lines, beaten = without_the_answered(reader.lines, texts, file)
    return Plan(
        file,
        names.scenario,
        tuple(reader.sides),
        tuple(lines),
        set_up=reader.set_up,
        groups=reader.defined,
        stamp=reader.stamp or (Stamp(sifted.earlier_stamp, None) if sifted.earlier_stamp else None),
        player=sifted.player,
        last_turn=reader.last_turn,
        sender=sifted.sender,
        date=sifted.date,
        hand=fold(sifted.player) or sifted.sender,
        text=printable("\n".join(QUOTED * said.is_quoted + said.text for said in reader.kept)),
        texts=texts,
        names_used=frozenset(map(fold, names.used)),
        warnings=(*sifted.strays, *waits, *dict.fromkeys(overruled(lines, file))),
        notes=tuple(sorted({*sifted.notes, *beaten})),
    )


def _waits(names: Names, asked: list[str]) -> Iterator[str]:
    for name in dict.fromkeys(name for name in asked if not names.is_name(name)):
        hint = suggest(name, (unit.name for unit in names.listed.units if not names.is_contact(unit.name)))
        waits = f"the side knows no {names.noun} called {quote(name)}, so what names it waits until one is identified"
        yield waits + f"; {hint}" * hint.endswith("?")


@attrs.define
class _Reader:
    names: Names
    groups: Groups
    sides: list[int] = attrs.Factory(list)
    lines: list[Line] = attrs.Factory(list)
    defined: Groups = attrs.Factory(dict)
    kept: list[Said] = attrs.Factory(list)
    set_up: setup.SetUp = attrs.Factory(setup.SetUp)
    ships_placed: int = 0
    stamp: Stamp | None = None
    last_turn: int = 0
    side: int | None = None  # NOBODY after a side line that was refused
    block: Line | None = None  # carries the turns that the last heading named
    is_setting_up: bool = False
    is_quoted: bool = False  # the line being read

    @property
    def side_wanted(self) -> str:
        return "expected " + " or ".join(f'"side {side}"' for side in self.names.scenario.sides) + " first"

    def is_to_ships(self, text: str) -> bool:
        """Say whether the text starts with the name of some ships, though that may well be Turn 5."""
        first = subjects_in(head_of(text))[0]
        return first in self.names.numbers or first in EVERYONE or (self.side, first) in self.groups

    def read_line(self, said: Said) -> None:
        number, text, self.is_quoted = said.number, tidy(said.text), said.is_quoted
        head = head_of(text)
        if head and text[len(head) :].strip() == BLANK:
            return
        self.kept.append(said._replace(text=text))
        if not self.is_to_ships(text) and self._read_other_line(text, number):
            return
        if not head:
            forms = setup.FORMS if self.is_setting_up else LINE_FORMS
            raise OrderError(f"cannot read {quote(text)}; {forms}; a remark needs a # before it")
        try:
            tree = parse(head + "-" if self.is_setting_up else text, "order")
        except lark.UnexpectedInput as error:
            raise self._explain(text, len(head), error) from None
        if self.is_setting_up:
            self.kept.pop()
            self._read_placing(tree, text[len(head) :])
        else:
            self._read_order(tree, number)

    def _read_other_line(self, text: str, number: int) -> bool:
        """Return whether it is something other than an order to ships."""
        if definition := DEFINITION.fullmatch(text):
            if len(self.groups) >= MAX_GROUPS:
                raise OrderError(f"too many groups; the limit is {MAX_GROUPS}")
            group = read_group(definition, self._side(), self.names, self.groups, tuple(EVERYONE))
            self.groups[group.side, fold(group.name)] = self.defined[group.side, fold(group.name)] = group
        elif mines := setup.MINES.fullmatch(text):
            if not self.is_setting_up:
                raise OrderError('mines are laid before the battle; expected "set-up" above this')
            self.kept.pop()
            if self._side() != NOBODY:
                self.set_up.lay(mines, self._side(), self.names.scenario, self.is_quoted)
        elif site := setup.BUILDING.fullmatch(text):
            if not self.is_setting_up:
                raise OrderError('buildings are placed before the battle; expected "set-up" above this')
            self.kept.pop()
            if self._side() != NOBODY:
                self.set_up.build(site, self._side(), self.names.scenario)
        elif FOR_THE_SIDE.fullmatch(text):
            order = read_order(text, NOBODY if self.side is None else self.side, self.names)
            self.lines.append(attrs.evolve(self._blank_line(number), order=order))
        else:
            try:
                self._read_heading(parse(text, "heading"))
            except lark.UnexpectedInput:
                return False
        return True

    def _explain(self, text: str, head: int, error: lark.UnexpectedInput) -> OrderError:
        try:
            parse(text[:head] + "-", "order")
        except lark.UnexpectedInput:
            return OrderError(f"cannot read {quote(text[:head])}; {FORMS}")
        return explain_clauses(text, error, self.names.scenario.vocabulary, head)

    def _read_heading(self, heading: Tree) -> None:
        match heading.data, heading.children:
            case "side", [name]:
                self._take_side(str(name).rstrip(": "))
            case "player", [name] if ":" in name:
                raise OrderError(f'cannot read {quote("player " + name)}; expected "player NAME", or a ship\'s name')
            case "stamp", [game, turn]:
                if self.stamp not in (None, stamp := Stamp(game.lower(), int(turn))):
                    raise OrderError("there are two stamps; delete the orders for the other game or turn")
                self.stamp = stamp
            case "set_up", _:
                self.is_setting_up, self.block = True, None
            case "always", _:
                self.is_setting_up, self.block = False, attrs.evolve(ANY_TURN, standing=True)
            case "turns", [first, *rest]:
                last = FOREVER if rest and rest[0].type == "ONWARD" else int([first, *rest][-1])
                self.is_setting_up, self.block = False, attrs.evolve(ANY_TURN, first_turn=int(first), last_turn=last)
                self.last_turn = max(self.last_turn, last)
                if not 1 <= int(first) <= last:
                    raise OrderError('turns start at 1 and run upwards; expected "turn 1" or "turn 2-4"')

    def _take_side(self, name: str) -> None:
        sides = self.names.scenario.sides
        self.side = next((number for number, side in enumerate(sides) if fold(side) == fold(name)), NOBODY)
        if self.side == NOBODY:
            raise OrderError(f"unknown side {quote(name)}; {suggest(name, sides)}")
        if self.sides:
            self.block, self.is_setting_up = None, False
        if self.side not in self.sides:
            self.sides.append(self.side)

    def _side(self) -> int:
        """That none is named is reported once."""
        if self.side is None:
            self.side = NOBODY
            raise OrderError(f"an order comes before any side is named; {self.side_wanted}")
        return self.side

    def _blank_line(self, number: int) -> Line:
        """Return a line for the present side and turns."""
        block, faults = self.block or ANY_TURN, []
        if self.block is None:
            self.block = block
            faults.append('an order comes before any turn is named; expected "turn 1" or "always" above it')
        try:
            line = attrs.evolve(block, side=self._side(), number=number, age=int(self.is_quoted))
        except OrderError as error:
            raise OrderError(*error.args, *faults) from None
        if faults:
            raise OrderError(*faults)
        return line

    def _read_order(self, tree: Tree, number: int) -> None:
        subjects, condition, clauses = tree.children
        line, faults = self._blank_line(number), list[str]()
        with gathering(faults):
            if condition is not None:
                line = attrs.evolve(line, conditions=read_conditions(str(condition.children[0]).strip(), self.names))
        with gathering(faults):
            line = attrs.evolve(line, order=build_order(clauses, line.side, self.names))
        for subject in subjects.children:
            with gathering(faults):
                self.lines += self._lines_for(" ".join(subject.children).strip(), line)
        if faults:
            raise OrderError(*faults)

    def _read_placing(self, tree: Tree, text: str) -> None:
        subjects, condition, _ = tree.children
        side, scenario, units = self._side(), self.names.listed, dict[int, Slot]()
        named = set[int]()
        for subject in subjects.children:
            for line in self._lines_for(" ".join(subject.children).strip(), attrs.evolve(ANY_TURN, side=side)):
                named.add(line.unit)
                if condition is not None or line.subject not in (Subject.UNIT, Subject.ALL):
                    raise OrderError('set-up takes ships, groups or "all", and no condition')
                everyone = (n for n, unit in enumerate(scenario.units) if unit.side == side and scenario.is_placed(n))
                units |= dict.fromkeys(everyone if line.subject == Subject.ALL else [line.unit], line.slot)
        self.ships_placed += len(units)
        if any(self.names.scenario.units[unit].side != side for unit in units if side != NOBODY):
            raise OrderError("a side sets up only its own ships")
        if units:
            self.set_up.named |= named & units.keys()
            self.set_up.place(units, text, scenario)

    def _lines_for(self, subject: str, line: Line) -> list[Line]:
        if subject.casefold() in EVERYONE:
            return [attrs.evolve(line, subject=EVERYONE[subject.casefold()])]
        if group := self.groups.get((line.side, fold(subject))):
            return [
                attrs.evolve(line, subject=Subject.UNIT, unit=unit, slot=group.slot(place), group=group.number)
                for place, unit in enumerate(group.members)
            ]
        return [attrs.evolve(line, subject=Subject.UNIT, unit=self._read_ship(subject, line.side))]

    def _read_ship(self, text: str, side: int) -> int:
        names, units = self.names, self.names.listed.units
        first, _, rest = text.partition(" ")
        if first.casefold() == "prize" and rest and fold(text) not in names.numbers:
            unit = names.find(rest, names.of_enemies(side))
            if names.scenario.units[unit].side == side != NOBODY:
                raise OrderError(f'{quote(rest)} is this side\'s own ship; expected "{units[unit].name}:" alone')
            return unit
        groups = [group.name for group in self.groups.values() if group.side == side]
        unit = names.find(
            text,
            [*(names.of_enemies(side) if side == NOBODY else names.of_side(side)), *groups, *EVERYONE],
            may_wait=False,
        )
        if not names.scenario.vocabulary.has_prizes:
            return names.find_own(text, side)
        if side not in (NOBODY, units[unit].side):
            raise OrderError(
                f'{quote(text)} is an enemy ship; to order it once taken, write "prize {text.strip(chr(34))}:"'
            )
        return unit
