"""Orders as text that reads back the same."""

import re
import textwrap
from collections.abc import Mapping

from sim.core.names import fold, straighten
from sim.core.orders import USUAL_HEAT, Chore, Fire, Goal, Helm, Order, Task
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.orders.clauses import GOALS
from sim.orders.moves import write_move

_KEYWORDS = re.compile(r"\b(all|always|others|prizes?|side|turns?|when|if|will|break ?off)\b")


def write_name(name: str) -> str:
    """In quotes if the language might take any of it for its own."""
    name = straighten(name).replace('"', " ").strip()
    is_plain = re.fullmatch(r"\w[^:;,#]*", name) and not _KEYWORDS.search(fold(name))
    return name if is_plain else f'"{name}"'


def write_order(order: Order, scenario: Scenario) -> str:
    """What follows the colon."""
    return "; ".join(write_clauses(order, scenario)) or "-"


def write_clauses(order: Order, scenario: Scenario) -> list[str]:
    """A move is one of them, though it may have two parts."""
    target = write_name(scenario.units[order.target].name)
    fire = {
        Fire.AT_WILL: "" if order.sweep else "fire at will",
        Fire.AT_TARGET: f"fire at {target}",
        Fire.PREFER_TARGET: f"prefer {target}",
        Fire.HOLD: "hold fire",
    }
    is_plotted = order.helm == Helm.PLOTTED
    then = Order(turn=order.then_turn, accelerate=order.then_accelerate)
    flags = ("withdraw", "jump", "evade", "roll", "sweep", "break_off")
    move = write_move(order) + (f" after {order.after}" if order.after else "")
    clauses = (
        move + (f"; then {write_move(then)}" if then != Order() else "") if is_plotted else "",
        write_goal(order, scenario),
        *(flag.replace("_", " ") for flag in flags if getattr(order, flag)),
        *(write_task(task, scenario) for task in order.tasks[: order.task_count]),
        fire.get(order.fire, ""),
        f"heat {order.heat}" if order.heat != USUAL_HEAT else "",
        "auto" if order.helm == Helm.AUTO or order.fire == Fire.AUTO else "",
    )
    return list(filter(None, clauses))


def write_goal(order: Order, scenario: Scenario) -> str:
    if order.goal == Goal.HEX:
        return f"move to {order.column},{order.row}"
    words = {goal: word.replace("_", " ") for word, goal in GOALS.items()}
    return f"{words[order.goal]} {write_name(scenario.units[order.mark].name)}" if order.goal in words else ""


def write_task(task: Task, scenario: Scenario) -> str:
    name = "" if task.unit == NOBODY else write_name(scenario.units[task.unit].name)
    match task.chore:
        case Chore.FIRE_ARC:
            return f"fire {scenario.vocabulary.arcs[task.number]} at {name}"
        case Chore.FIRE_BAY:
            return f"fire bay {task.number + 1} at {name}"
    return f"{task.chore.name.lower()} {name}".strip()


def write_turn(scenario: Scenario, side: int, turn: int, orders: Mapping[int, str]) -> list[str]:
    """The lines of an order file that give these units these orders."""
    lines = [f"turn {turn}"]
    for number, order in orders.items():
        unit = scenario.units[number]
        lines.append(f"  {'' if unit.side == side else 'prize '}{write_name(unit.name)}: {order}")
    return lines


def write_template(scenario: Scenario, side: int) -> str:
    """An order file that lists the side's ships and, until it is edited, leaves them to the bot."""
    ships = [write_name(unit.name) for unit in scenario.units if unit.side == side]
    enemy = next(write_name(unit.name) for unit in scenario.units if unit.side != side)
    lines = [
        "# Orders that a ship can be given:",
        f"#   P1 +2            one {scenario.vocabulary.turns_by} to port, and 2 faster",
        "#   -                hold course and speed",
        f"#   S1; fire at {enemy}",
        "#   auto             the bot decides",
        *textwrap.wrap(
            f"In all: {', '.join(scenario.vocabulary.clauses)}.", 100, initial_indent="# ", subsequent_indent="# "
        ),
        f"side {write_name(scenario.sides[side])}",
        "",
        "turn 1",
        *(f"  {ship}: auto" for ship in ships),
        "",
        "always",
        f"  # {ships[0]} when hull < 50%: withdraw",
        "  others: auto",
    ]
    return "\n".join(lines) + "\n"
