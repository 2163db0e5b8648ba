"""Orders as text that reads back the same."""

import re
from collections.abc import Mapping

from sim.core.names import fold, straighten
from sim.core.orders import (
    NO_LIMIT,
    USUAL_HEAT,
    Fire,
    Goal,
    Helm,
    Order,
    Task,
    TaskKind,
    directs_fire,
    is_for_fire,
    task_of,
)
from sim.core.rule import NOBODY
from sim.core.scenario import COMPASS, Scenario, hex_in
from sim.orders.burns import write_burn
from sim.orders.clauses import GOALS
from sim.orders.moves import write_move
from sim.orders.targets import NEAREST

_KEYWORDS = re.compile(
    r"\b(all|always|others|prizes?|side|turns?|when|if|will|break ?off|or|and|then|any|nearest|is|group|formation)\b"
)


def write_name(name: str) -> str:
    """In quotes if the language might take any of it for its own."""
    name = straighten(name).replace('"', " ").strip()
    is_plain = re.fullmatch(r"[^\W0-9][^:;,#]*", name) and not _KEYWORDS.search(fold(name))
    return name if is_plain else f'"{name}"'


def write_order(order: Order, scenario: Scenario) -> str:
    """What follows the colon."""
    return "; ".join(write_clauses(order, scenario)) or "-"


def write_clauses(order: Order, scenario: Scenario) -> list[str]:
    """A move is one of them, though it may have two parts."""
    if scenario.vocabulary.is_ground:
        return _ground_clauses(order, scenario)
    target = write_name(scenario.units[order.target].name)
    fire = {
        Fire.AT_WILL: "" if order.sweep or directs_fire(order) else "fire at will",
        Fire.AT_TARGET: f"fire at {target}",
        Fire.PREFER_TARGET: f"prefer {target}",
        Fire.HOLD: "hold fire",
    }
    is_plotted = order.helm == Helm.PLOTTED
    then = Order(turn=order.then_turn, accelerate=order.then_accelerate)
    flags = ("withdraw", "jump", "evade", "roll", "sweep", "break_off", "strike")
    move = write_move(order) + (f" after {order.after}" if order.after else "")
    if scenario.vocabulary.is_on_vectors:
        move, then = write_burn(order), Order()
    limits = [
        f"{word} {most}"
        for word, most in (("speed", order.top_speed), ("thrust", order.top_thrust))
        if most != NO_LIMIT
    ]
    clauses = (
        move + (f"; then {write_move(then)}" if then != Order() else "") if is_plotted else "",
        "; ".join(filter(None, (write_goal(order, scenario), *limits))),
        *(flag.replace("_", " ") for flag in flags if getattr(order, flag)),
        *(write_tasks(tasks, scenario) for tasks in lists_of_tasks(order)),
        fire.get(order.fire, ""),
        f"heat {order.heat}" if order.heat != USUAL_HEAT else "",
        "auto" if order.helm == Helm.AUTO or order.fire == Fire.AUTO else "",
    )
    return list(filter(None, clauses))


def _ground_clauses(order: Order, scenario: Scenario) -> list[str]:
    """A move is one of them, with its pace and its facing."""

    def name(unit: int) -> str:
        return write_name(scenario.units[unit].name)

    lists = lists_of_tasks(order)
    pace = ["jump"] * order.jump + ["sprint"] * (task_of(order, TaskKind.SPRINT) is not None)
    move = "withdraw" if order.withdraw else "exit" if order.goal == Goal.EXIT else write_goal(order, scenario)
    if pace and order.goal == Goal.POINT:
        move = move.replace("move", pace.pop(0))
    elif order.jump and order.goal == Goal.CHARGE:
        move, pace = f"death from above {name(order.mark)}", pace[1:]
    face = task_of(order, TaskKind.FACE)
    parts = (move or "hold" * (order.helm == Helm.PLOTTED), *pace, f"face {COMPASS[face.number]}" if face else "")
    fire = {
        Fire.AT_WILL: "" if directs_fire(order) else "fire at will",
        Fire.AT_TARGET: f"attack {name(order.target)}",
        Fire.PREFER_TARGET: f"prefer {name(order.target)}",
        Fire.HOLD: "hold fire",
    }
    clauses = (
        "; ".join(filter(None, parts)),
        *(_ground_tasks(tasks, scenario) for tasks in lists if tasks[0].kind not in (TaskKind.SPRINT, TaskKind.FACE)),
        fire.get(order.fire, ""),
        "break off" if order.break_off else "",
        f"overheat {order.heat}" if order.heat != USUAL_HEAT else "",
        "auto" if order.helm == Helm.AUTO or order.fire == Fire.AUTO else "",
    )
    return list(filter(None, clauses))


def _ground_tasks(tasks: list[Task], scenario: Scenario) -> str:
    task = tasks[0]
    if task.kind == TaskKind.FIRE_HEX:
        return f"attack {_write_hex(scenario, *hex_in(task.number))}"
    if task.kind == TaskKind.FIRE_ALL:
        return "attack " + " or ".join(_write_target(each, scenario) for each in tasks)
    name = "" if task.unit == NOBODY else write_name(scenario.units[task.unit].name)
    return (
        "refuse challenge"
        if task.kind == TaskKind.DECLINE
        else f"{task.kind.name.lower().replace('_', ' ')} {name}".strip()
    )


def write_goal(order: Order, scenario: Scenario) -> str:
    mark = "" if order.mark == NOBODY else write_name(scenario.units[order.mark].name)
    match order.goal:
        case Goal.NONE:
            return ""
        case Goal.POINT:
            return f"move to {_write_hex(scenario, order.x, order.y)}"
        case Goal.STATION:
            ahead, abeam = "ahead" if order.y > 0 else "astern", "port" if order.x < 0 else "starboard"
            return f"follow {mark}; station {ahead} {_figure(abs(order.y))} {abeam} {_figure(abs(order.x))}"
        case Goal.CLOSE:
            return f"close to {_figure(order.distance)}" + (mark and f" of {mark}")
        case Goal.KEEP:
            return f"keep {_figure(order.distance)}" + (mark and f" from {mark}")
    word = next(word for word, goal in GOALS.items() if goal == order.goal).replace("_", " ")
    return f"{word} {mark or (_unclaimed(NEAREST, scenario) if order.goal == Goal.INTERCEPT else '')}".strip()


def lists_of_tasks(order: Order) -> list[list[Task]]:
    """Each with its fallbacks."""
    lists: list[list[Task]] = []
    for task in order.tasks[: order.task_count]:
        if not task.is_fallback or not lists:
            lists.append([])
        lists[-1].append(task)
    return lists


def write_tasks(tasks: list[Task], scenario: Scenario) -> str:
    task = tasks[0]
    if is_for_fire(task):
        targets = " or ".join(_write_target(each, scenario) for each in tasks)
        return " ".join(filter(None, ("fire", write_weapons(task, scenario), "at", targets)))
    if task.kind in (TaskKind.REPAIR, TaskKind.AIM):
        return f"{'repair' if task.kind == TaskKind.REPAIR else 'aim for'} {scenario.vocabulary.systems[task.number]}"
    name = "" if task.unit == NOBODY else write_name(scenario.units[task.unit].name)
    if task.kind == TaskKind.REFUSE:
        return "refuse surrender" + (name and f" of {name}")
    return f"{task.kind.name.lower().replace('_', ' ')} {name}".strip()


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
    """Or any point. A place's name is used only where it could not be taken for anything else."""
    name = scenario.vocabulary.place_names.get((int(x), int(y)), "")
    is_clear = name and write_name(name) == name and all(fold(unit.name) != fold(name) for unit in scenario.units)
    return name if is_clear else f"{_figure(x)},{_figure(y)}"


def _figure(number: float) -> str:
    return f"{round(number, 4) + 0:.10g}"


def write_turn(scenario: Scenario, side: int, turn: int, orders: Mapping[int, str]) -> list[str]:
    """The lines of an order file that give these units these orders."""
    return [f"turn {turn}", *(f"  {write_subject(scenario, side, unit)}: {order}" for unit, order in orders.items())]


def write_subject(scenario: Scenario, side: int, unit: int) -> str:
    return ("" if scenario.units[unit].side == side else "prize ") + write_name(scenario.units[unit].name)
