"""An order file, read back in plain words."""

import itertools

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import Page, heading, joined, line
from sim.core.game import Scenario
from sim.core.names import counted, printable
from sim.core.orders import ANY_SPEED, Fire, Helm, Order
from sim.core.plans import FOREVER, Line, Subject, Test
from sim.orders.reader import Plan

TESTS = {
    Test.BELOW: "less than",
    Test.AT_MOST: "at most",
    Test.EQUAL: "exactly",
    Test.AT_LEAST: "at least",
    Test.ABOVE: "more than",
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
            line(_subject(scenario, each), ": ", joined(_clauses(scenario, each.order), ", "), ".", indent=4)
            for each in lines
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


def _clauses(scenario: Scenario, order: Order) -> list[str | Text]:
    target = unit_name(scenario, order.target)
    fire: dict[Fire, str | Text] = {
        Fire.AT_WILL: "" if order.sweep else "fire at the best target",
        Fire.AT_TARGET: line("fire at ", target),
        Fire.PREFER_TARGET: line("fire at the best target, favouring ", target),
        Fire.HOLD: "hold fire",
        Fire.AUTO: "the bot fires",
    }
    clauses = (
        _move(order) if order.helm == Helm.PLOTTED else "the bot steers" if order.helm == Helm.AUTO else "",
        "make for the way out and leave" if order.withdraw else "",
        "jump out at the end of the turn" if order.jump else "",
        "sweep for mines in place of firing" if order.sweep else "",
        fire.get(order.fire, ""),
        "offer to break off" if order.break_off else "",
    )
    return [clause for clause in clauses if clause]


def _move(order: Order) -> str:
    parts = []
    if order.turn:
        parts.append(f"turn {counted(abs(order.turn), 'point')} to {'port' if order.turn < 0 else 'starboard'}")
    if order.accelerate:
        parts.append(f"{'speed up' if order.accelerate > 0 else 'slow down'} by {abs(order.accelerate)}")
    move = " and ".join(parts) or "hold course and speed"
    return move if order.from_speed == ANY_SPEED else f"{move} from speed {order.from_speed}"
