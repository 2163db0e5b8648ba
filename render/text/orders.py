"""An order file, read back in plain words."""

import itertools

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import Page, heading, joined, line
from sim.core.names import counted, printable
from sim.core.orders import ANY_SPEED, USUAL_HEAT, Chore, Fire, Goal, Helm, Order, Task
from sim.core.plans import FOREVER, Line, Subject, Test
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.orders.reader import Plan

TESTS = {
    Test.BELOW: "less than",
    Test.AT_MOST: "at most",
    Test.EQUAL: "exactly",
    Test.AT_LEAST: "at least",
    Test.ABOVE: "more than",
}
GOALS = {
    Goal.JOIN: "match the position and velocity of ",
    Goal.INTERCEPT: "close on ",
    Goal.BOARD: "board ",
    Goal.DOCK: "dock with or land on ",
    Goal.RAM: "ram ",
}
FLAGS = {
    "withdraw": "make for the way out and leave",
    "jump": "jump out at the end of the turn",
    "evade": "evade",
    "roll": "roll over",
    "sweep": "sweep for mines in place of firing",
    "break_off": "offer to break off",
}
GROUPS = {
    Subject.PRIZES: "Every prize",
    Subject.ALL: "Every ship",
    Subject.OTHERS: "Every ship with no other order",
    Subject.SIDE: "The side",
}


def read_back(plan: Plan) -> Page:
    scenario, page = plan.scenario, heading(printable(plan.file))
    for (side, turns), lines in itertools.groupby(plan.lines, lambda order: (order.side, _turns(order))):
        page.append(line(side_name(scenario, side), f", {turns}:", indent=2))
        page += [
            line(_subject(scenario, each), ": ", order_in_words(scenario, each.order), ".", indent=4) for each in lines
        ]
    for side in plan.sides:
        if not any(each.side == side and _covers_all(each) for each in plan.lines):
            default = "a ship with no order holds its course and speed, and fires at its best target."
            page.append(line(side_name(scenario, side), f": {default}", indent=2))
    return page


def _covers_all(order: Line) -> bool:
    return order.standing and order.test == Test.NONE and order.subject in (Subject.ALL, Subject.OTHERS)


def _turns(order: Line) -> str:
    if order.standing:
        return "every turn"
    if order.last_turn == FOREVER:
        return f"from turn {order.first_turn} on"
    if order.first_turn == order.last_turn:
        return f"turn {order.first_turn}"
    return f"turns {order.first_turn} to {order.last_turn}"


def _subject(scenario: Scenario, order: Line) -> Text:
    if order.subject != Subject.UNIT:
        who = line(GROUPS[order.subject])
    else:
        is_prize = scenario.units[order.unit].side != order.side
        who = line(unit_name(scenario, order.unit), ", while it is a prize" if is_prize else "")
    if order.test == Test.NONE:
        return who
    return line(who, f", when {TESTS[order.test]} {order.hull_percent:g}% of its hull is intact")


def order_in_words(scenario: Scenario, order: Order) -> Text:
    target = unit_name(scenario, order.target)
    fire: dict[Fire, str | Text] = {
        Fire.AT_WILL: "" if order.sweep else "fire at the best target",
        Fire.AT_TARGET: line("fire at ", target),
        Fire.PREFER_TARGET: line("fire at the best target, favouring ", target),
        Fire.HOLD: "hold fire",
        Fire.AUTO: "the bot fires",
    }
    is_plotted, mark = order.helm == Helm.PLOTTED, unit_name(scenario, order.mark)
    move = _move(scenario, order.turn, order.accelerate) or "hold course and speed"
    then = _move(scenario, order.then_turn, order.then_accelerate)
    clauses = (
        "the bot steers" if order.helm == Helm.AUTO else "",
        move + (f" from speed {order.from_speed}" if order.from_speed != ANY_SPEED else "") if is_plotted else "",
        f"turning after {counted(order.after, 'hex', 'hexes')}" if order.after else "",
        f"then {then}" if then else "",
        f"go to hex {order.column},{order.row} and stop" if order.goal == Goal.HEX else "",
        line(GOALS[order.goal], mark) if order.goal in GOALS else "",
        *(words for flag, words in FLAGS.items() if getattr(order, flag)),
        *(_task(scenario, task) for task in order.tasks),
        fire.get(order.fire, ""),
        f"overburn by at most {order.heat}" if order.heat != USUAL_HEAT else "",
    )
    return joined([clause for clause in clauses if clause] or ["no order"], ", ")


def _task(scenario: Scenario, task: Task) -> Text:
    unit = "whatever can" if task.unit == NOBODY else unit_name(scenario, task.unit)
    if task.chore == Chore.FIRE_ARC:
        return line(f"fire the {scenario.vocabulary.arcs[task.number]} at ", unit)
    if task.chore == Chore.FIRE_BAY:
        return line(f"fire bay {task.number + 1} at ", unit)
    return line(f"{task.chore.name.lower()} ", unit, " past the safe rate" if task.chore == Chore.SCRAMBLE else "")


def _move(scenario: Scenario, turn: int, accelerate: int) -> str:
    parts = []
    if turn:
        parts.append(
            f"turn {counted(abs(turn), scenario.vocabulary.turns_by)} to {'port' if turn < 0 else 'starboard'}"
        )
    if accelerate:
        parts.append(f"{'speed up' if accelerate > 0 else 'slow down'} by {abs(accelerate)}")
    return " and ".join(parts)
