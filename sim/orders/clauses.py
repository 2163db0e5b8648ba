"""Reading what a line tells a unit to do."""

import functools
from collections.abc import Iterable
from importlib import resources
from typing import Any

import attrs
import lark

from sim.core.game import Scenario
from sim.core.names import fold, quote, straighten, suggest
from sim.core.orders import Fire, Helm, Order
from sim.orders.moves import parse_move

MAX_LINE = 1000
CLAUSES = ("fire at", "prefer", "fire at will", "hold fire", "sweep", "jump", "break off", "withdraw", "auto")
ACCEPTED = (
    'expected a move such as "P2 +4" or "-", fire at SHIP, prefer SHIP, fire at will, hold fire, sweep, jump, '
    'break off, withdraw or auto, with ";" between them'
)
FIRE_CLAUSES = {
    "fire_at": Fire.AT_TARGET,
    "prefer": Fire.PREFER_TARGET,
    "fire_at_will": Fire.AT_WILL,
    "hold_fire": Fire.HOLD,
}

Tree = Any  # lark.Tree, whose children only the grammar can vouch for


class OrderError(ValueError):
    """What is wrong with one line; there may be several things."""


@functools.cache
def _parser() -> lark.Lark:
    grammar = resources.files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", start=["heading", "order", "clauses"], maybe_placeholders=True)


def tidy(text: str) -> str:
    if len(text) > MAX_LINE:
        raise OrderError(f"the line has {len(text):,} characters; the limit is {MAX_LINE:,}")
    return " ".join(straighten(text).split())


def parse(text: str, start: str) -> Tree:
    return _parser().parse(text, start)


def explain_clauses(text: str, error: lark.UnexpectedInput, start: int = 0) -> OrderError:
    """Name the clause at which reading stopped. The clauses begin at `start`."""
    stop = len(text) if getattr(error, "token", None) == "" else error.pos_in_stream or 0
    begin = max(start, *(text.rfind(mark, 0, stop) + 1 for mark in ";,"))
    clause = text[begin:].split(";")[0].strip()
    if not clause:
        return OrderError(f"no order is given; {ACCEPTED}")
    if fold(clause) in ("fire at", "prefer"):
        return OrderError(f"{quote(clause)} needs the name of an enemy ship after it")
    hint = suggest(" ".join(clause.split()[:2]), CLAUSES)
    return OrderError(f"cannot read {quote(clause)}; {hint if hint.endswith('?') else ACCEPTED}")


@attrs.frozen
class Names:
    """A scenario's units, as orders refer to them."""

    scenario: Scenario
    numbers: dict[str, int] = attrs.field(init=False)

    @numbers.default
    def _number_units(self) -> dict[str, int]:
        return {fold(unit.name): number for number, unit in enumerate(self.scenario.units)}

    def find(self, name: str, likely: Iterable[str]) -> int:
        if fold(name) not in self.numbers:
            raise OrderError(f"unknown ship {quote(name.strip(' ' + chr(34)))}; {suggest(name, likely)}")
        return self.numbers[fold(name)]

    def of_side(self, side: int) -> list[str]:
        return [unit.name for unit in self.scenario.units if unit.side == side]

    def of_enemies(self, side: int) -> list[str]:
        return [unit.name for unit in self.scenario.units if unit.side != side]


def read_order(text: str, side: int, names: Names) -> Order:
    """The clauses after a line's colon, as given by this side."""
    text = tidy(text)
    try:
        return build_order(parse(text, "clauses"), side, names)
    except lark.UnexpectedInput as error:
        raise explain_clauses(text, error) from None


def build_order(clauses: Tree, side: int, names: Names) -> Order:
    order = Order()
    faults: list[str] = []
    said = [clause.data for clause in clauses.children]
    for clause in clauses.children:
        try:
            _add_clause(order, clause, side, names)
        except ValueError as error:
            faults += error.args
    if said.count("move") > 1:
        faults.append('there are two moves; write the turn and the change of speed together, as in "P2 +4"')
    if sum(word in FIRE_CLAUSES for word in said) > 1:
        faults.append("there are two fire orders; keep one of fire at, prefer, fire at will and hold fire")
    if faults:
        raise OrderError(*faults)
    if order.helm == Helm.UNSET:
        order.helm = Helm.WITHDRAW if order.withdraw else Helm.AUTO if "auto" in said else Helm.UNSET
    if order.fire == Fire.UNSET:
        order.fire = Fire.AT_WILL if order.sweep else Fire.AUTO if "auto" in said else Fire.UNSET
    return order


def _add_clause(order: Order, clause: Tree, side: int, names: Names) -> None:
    match clause.data, clause.children:
        case "move", [text]:
            move = parse_move(str(text))
            order.helm, order.turn, order.accelerate, order.from_speed = (
                move.helm,
                move.turn,
                move.accelerate,
                move.from_speed,
            )
        case "fire_at" | "prefer", [name]:
            order.fire, order.target = FIRE_CLAUSES[clause.data], names.find(str(name), names.of_enemies(side))
            if names.scenario.units[order.target].side == side:
                raise OrderError(f"{quote(str(name).strip())} is this side's own ship; expected an enemy to fire at")
        case "fire_at_will" | "hold_fire", _:
            order.fire = FIRE_CLAUSES[clause.data]
        case "sweep" | "jump" | "break_off" | "withdraw", _:
            setattr(order, clause.data, True)
