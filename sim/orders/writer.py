"""This module covers orders as text that reads back the same."""

import re
from collections.abc import Mapping

from sim.core.clauses import Part, Takes
from sim.core.names import fold, straighten
from sim.core.orders import (
    NO_LIMIT,
    Fire,
    Goal,
    Helm,
    Order,
    Task,
    TaskKind,
)
from sim.core.rule import NOBODY
from sim.core.scenario import COMPASS, Scenario, hex_in
from sim.core.vocabulary import Vocabulary
from sim.orders.burns import write_burn
from sim.orders.moves import write_move
from sim.orders.parts import Said, clauses_in, is_implied
from sim.orders.targets import NEAREST

_KEYWORDS = re.compile(
    r"\b(all|always|others|prizes?|side|turns?|when|if|will|break ?off|or|and|then|any|nearest|is|group|formation)\b"
)


def write_name(name: str) -> str:
    """A name goes in quotes if the language might take any of it for its own."""
    name = straighten(name).replace('"', " ").strip()
    is_plain = re.fullmatch(r"[^\W0-9][^:;,#]*", name) and not _KEYWORDS.search(fold(name))
    return name if is_plain else f'"{name}"'


def write_order(order: Order, scenario: Scenario) -> str:
    """Write what follows the colon."""
    return "; ".join(write_clauses(order, scenario)) or "-"


def write_clauses(order: Order, scenario: Scenario) -> list[str]:
    """A move or a goal is one of them, together with its manner."""
    vocabulary, texts, last = scenario.vocabulary, list[str](), Part.MOVE
    if order.helm == Helm.PLOTTED and vocabulary.has_courses:
        texts.append(write_burn(order) if vocabulary.is_on_vectors else write_move(order))
    for said in _with_manners_merged(clauses_in(order, vocabulary), order, vocabulary):
        if is_implied(said, order):
            continue
        text, part = _write(said, order, scenario), said.clause.part
        if texts and (part is Part.MOVE or (part is Part.MANNER and last <= Part.MANNER)):
            texts[-1] += f" {text}" if said.clause.does("after") else f"; {text}"
        else:
            texts.append(text)
        last = part
    return texts + ["auto"] * (order.helm == Helm.AUTO or order.fire == Fire.AUTO)


def _with_manners_merged(said: list[Said], order: Order, vocabulary: Vocabulary) -> list[Said]:
    """Turn "move to 5,12" and "jump" into "jump to 5,12", where a clause says both."""
    for manner in said:
        for clause in vocabulary.clauses:
            if clause.manner == manner.clause and clause.does(order.goal):
                return [said[0]._replace(clause=clause), *(each for each in said[1:] if each is not manner)]
    return said


def _write(said: Said, order: Order, scenario: Scenario) -> str:
    clause, argument = said.clause, write_argument(said, order, scenario)
    template = clause.written or f"{clause.keyword} {{}}"
    if not argument:
        template = re.sub(r"( of| from)? \{\}", "", template)
    weapons = write_weapons(said.tasks[0], scenario) if said.tasks else ""
    station = "{} {} {} {}".format(*(each if isinstance(each, str) else _figure(each) for each in station_of(order)))
    return template.format(argument, range=_figure(order.distance), weapons=weapons, station=station)


def station_of(order: Order) -> tuple[str, float, str, float]:
    return "ahead" if order.y > 0 else "astern", abs(order.y), "port" if order.x < 0 else "starboard", abs(order.x)


def write_argument(said: Said, order: Order, scenario: Scenario) -> str:
    match said.clause.takes:
        case Takes.NUMBER:
            return str(getattr(order, str(said.clause.sets)))
        case Takes.MOVE:
            return write_move(Order(turn=order.then_turn, accelerate=order.then_accelerate))
        case Takes.PLACE if order.goal == Goal.POINT:
            return _write_hex(scenario, order.x, order.y)
        case Takes.TARGETS | Takes.WEAPONS if said.tasks:
            return " or ".join(_write_target(task, scenario) for task in said.tasks)
        case Takes.SYSTEMS:
            return scenario.vocabulary.systems[said.tasks[0].number]
        case Takes.DIRECTION:
            return COMPASS[said.tasks[0].number]
        case Takes.NOTHING:
            return ""
    if said.unit == NOBODY:
        return _unclaimed(NEAREST, scenario) if said.clause.takes is Takes.QUARRY else ""
    return write_name(scenario.units[said.unit].name)


def write_weapons(task: Task, scenario: Scenario) -> str:
    count = "" if task.most == NO_LIMIT else f"{task.most} "
    match task.kind:
        case TaskKind.FIRE_ARC:
            return scenario.vocabulary.arcs[task.number]
        case TaskKind.FIRE_BAY:
            return f"bay {task.number + 1}"
        case TaskKind.FIRE_WEAPONS | TaskKind.FIRE_POINT:
            return count + scenario.vocabulary.weapons[task.number]
    return ""


def _write_target(task: Task, scenario: Scenario) -> str:
    if task.kind == TaskKind.FIRE_HEX:
        return _write_hex(scenario, *hex_in(task.number))
    if task.kind == TaskKind.FIRE_POINT:
        return _write_hex(scenario, task.x, task.y)
    if task.unit != NOBODY:
        return write_name(scenario.units[task.unit].name)
    kind = scenario.vocabulary.kinds[task.target_kind]
    return _unclaimed(NEAREST if task.target_kind == NOBODY else (f"any {kind}", f"any {kind}s"), scenario)


def _unclaimed(spellings: tuple[str, ...], scenario: Scenario) -> str:
    """A ship's name comes before a word of the language."""
    names = {fold(unit.name) for unit in scenario.units}
    return next((spelling for spelling in spellings if spelling not in names), spellings[0])


def _write_hex(scenario: Scenario, x: float, y: float) -> str:
    """Write a hex, or any point. A place's name is used only where it could not be taken for anything else."""
    name = scenario.vocabulary.place_names.get((int(x), int(y)), "")
    is_clear = name and write_name(name) == name and all(fold(unit.name) != fold(name) for unit in scenario.units)
    return name if is_clear else f"{_figure(x)},{_figure(y)}"


def _figure(number: float) -> str:
    return f"{round(number, 4) + 0:.10g}"


def write_turn(scenario: Scenario, side: int, turn: int, orders: Mapping[int, str]) -> list[str]:
    """Write the lines of an order file that give these units these orders."""
    return [f"turn {turn}", *(f"  {write_subject(scenario, side, unit)}: {order}" for unit, order in orders.items())]


def write_subject(scenario: Scenario, side: int, unit: int) -> str:
    return ("" if scenario.units[unit].side == side else "prize ") + write_name(scenario.units[unit].name)
