"""This module writes one order, in plain words."""

from rich.text import Text

from render.text.names import unit_name
from render.text.page import joined, line
from sim.core.clauses import Takes
from sim.core.names import counted
from sim.core.orders import (
    ANY_SPEED,
    Fire,
    Goal,
    Helm,
    Order,
    Task,
    TaskKind,
)
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario, hex_in
from sim.orders.burns import burn_parts
from sim.orders.parts import Said, clauses_in, is_implied
from sim.orders.writer import station_of, write_argument, write_weapons

BURNS = {
    "MD": "main drive {}",
    "TP": "rotate {} to port",
    "TS": "rotate {} to starboard",
    "PP": "push {} to port",
    "PS": "push {} to starboard",
    "PR": "push {} astern",
    "AD": "thrust {} toward {} o'clock",
}


def order_in_words(scenario: Scenario, order: Order) -> Text:
    vocabulary, parts = scenario.vocabulary, list[str | Text]()
    parts += ["the bot steers"] * (order.helm == Helm.AUTO)
    if order.helm == Helm.PLOTTED and vocabulary.has_courses:
        move = _move(scenario, order.turn, order.accelerate) or "hold course and speed"
        if vocabulary.is_on_vectors:
            move = (
                ", then ".join(BURNS[code].format(points, order.push_toward) for code, points in burn_parts(order))
                or "drift"
            )
        parts.append(move + (f" from speed {order.from_speed}" if order.from_speed != ANY_SPEED else ""))
    for said in clauses_in(order, vocabulary):
        if not is_implied(said, order):
            parts.append(_clause(said, order, scenario))
        elif not order.sweep:
            parts.append(f"{vocabulary.wording.fire_otherwise} at the best target")
    parts += ["the bot fires"] * (order.fire == Fire.AUTO)
    return joined(parts or ["no order"], ", ")


def _clause(said: Said, order: Order, scenario: Scenario) -> str | Text:
    vocabulary, task = scenario.vocabulary, said.tasks[0] if said.tasks else Task()
    if said.clause.takes is Takes.PLACE and order.goal == Goal.POINT:
        point = f"{'hex ' if vocabulary.is_on_hexes else ''}{order.x:.10g},{order.y:.10g} and stop"
        return f"go to {vocabulary.name_of(order.x, order.y) if vocabulary.places else point}"
    if task.kind == TaskKind.FIRE_HEX:
        return f"attack the hex {vocabulary.name_of(*hex_in(task.number))}"
    ahead, along, abeam, across = station_of(order)
    before, _, after = said.clause.words.format(
        "\0",
        range=f"{order.distance:g}",
        hexes=counted(order.after, "hex", "hexes"),
        weapons="the " * (task.kind == TaskKind.FIRE_ARC) + write_weapons(task, scenario),
        station=f"{along:g} {ahead} and {across:g} to {abeam}",
    ).partition("\0")
    return line(before, _argument(said, order, scenario), after) if "{}" in said.clause.words else before


def _argument(said: Said, order: Order, scenario: Scenario) -> str | Text:
    match said.clause.takes:
        case Takes.MOVE:
            return _move(scenario, order.then_turn, order.then_accelerate)
        case Takes.TARGETS | Takes.WEAPONS if said.tasks:
            return Text(" or else ").join(Text.assemble(_target(scenario, each)) for each in said.tasks)
        case Takes.NUMBER | Takes.SYSTEMS | Takes.DIRECTION:
            return write_argument(said, order, scenario)
    return said.clause.anyone if said.unit == NOBODY else unit_name(scenario, said.unit)


def _target(scenario: Scenario, task: Task) -> str | Text:
    if task.kind == TaskKind.FIRE_POINT:
        return f"the point {task.x:.10g},{task.y:.10g}"
    if task.unit != NOBODY:
        return unit_name(scenario, task.unit)
    return "the nearest" if task.target_kind == NOBODY else f"the best {scenario.vocabulary.kinds[task.target_kind]}"


def _move(scenario: Scenario, turn: int, accelerate: int) -> str:
    parts = []
    if turn:
        parts.append(
            f"turn {counted(abs(turn), scenario.vocabulary.turns_by)} to {'port' if turn < 0 else 'starboard'}"
        )
    if accelerate:
        parts.append(f"{'speed up' if accelerate > 0 else 'slow down'} by {abs(accelerate)}")
    return " and ".join(parts)
