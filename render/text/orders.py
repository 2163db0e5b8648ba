"""An order file, read back in plain words."""

import itertools

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import Page, heading, joined, line
from sim.core.conditions import ANY_ENEMY, Condition, Measure, Test
from sim.core.names import counted, printable
from sim.core.orders import (
    ANY_SPEED,
    NO_LIMIT,
    USUAL_HEAT,
    Chore,
    Fire,
    Goal,
    Helm,
    Order,
    Task,
    directs_fire,
    is_for_fire,
)
from sim.core.plans import FOREVER, Line, Subject
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.core.status import Status
from sim.orders.groups import Group
from sim.orders.plan import Plan
from sim.orders.writer import lists_of_tasks, write_weapons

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
    Goal.ESCORT: "escort ",
    Goal.PRIZE: "put a prize crew aboard ",
    Goal.FOLLOW: "keep her present station on ",
}
FLAGS = {
    "withdraw": "make for the way out and leave",
    "jump": "jump out at the end of the turn",
    "evade": "evade",
    "roll": "roll over",
    "sweep": "sweep for mines in place of firing",
    "break_off": "offer to break off",
    "strike": "strike her colours",
}
GROUPS = {
    Subject.PRIZES: "Every prize",
    Subject.ALL: "Every ship",
    Subject.OTHERS: "Every ship with no other order",
    Subject.SIDE: "The side",
}


def read_back(plan: Plan, scenario: Scenario, *, tells_default: bool = True) -> Page:
    """The scenario gives the names."""
    page = heading(printable(plan.file) + (f", from {plan.player}" if plan.player else ""))
    page += [line(_group(scenario, group), indent=2) for group in plan.groups.values() if group.side in plan.sides]
    for unit, start in plan.set_up.places.items():
        where = f" starts at {start.x:.10g},{start.y:.10g}, on course {start.course} at speed {start.speed}."
        page.append(line(unit_name(scenario, unit), where, indent=2))
    page += [line(f"{counted(len(plan.set_up.mines), 'mine')} laid.", indent=2)] if plan.set_up.mines else []
    for (side, turns), lines in itertools.groupby(plan.lines, lambda order: (order.side, _turns(order))):
        page.append(line(side_name(scenario, side), f", {turns}:", indent=2))
        for _, together in itertools.groupby(lines, lambda order: order.number):
            same = list(together)
            page.append(line(_subject(scenario, same), ": ", order_in_words(scenario, same[0].order), ".", indent=4))
    for side in plan.sides if tells_default else ():
        if not any(each.side == side and _covers_all(each) for each in plan.lines):
            default = "a ship with no order holds its course and speed, and fires at its best target."
            page.append(line(side_name(scenario, side), f": {default}", indent=2))
    return page


def _covers_all(order: Line) -> bool:
    return order.standing and not order.conditions and order.subject in (Subject.ALL, Subject.OTHERS)


def _turns(order: Line) -> str:
    if order.standing:
        return "every turn"
    if order.last_turn == FOREVER:
        return f"from turn {order.first_turn} on"
    if order.first_turn == order.last_turn:
        return f"turn {order.first_turn}"
    return f"turns {order.first_turn} to {order.last_turn}"


def _subject(scenario: Scenario, lines: list[Line]) -> Text:
    """Of the lines that one line of the file became."""
    order, names = lines[0], []
    for each in lines:
        if each.subject == Subject.UNIT:
            is_prize = scenario.units[each.unit].side != each.side
            names.append(line(unit_name(scenario, each.unit), ", while it is a prize" if is_prize else ""))
        else:
            names.append(line(GROUPS[each.subject]))
    who = joined(names)
    conditions = [_condition(scenario, condition) for condition in order.conditions]
    return line(who, ", when ", joined(conditions)) if conditions else who


def _condition(scenario: Scenario, condition: Condition) -> Text:
    other = (
        None
        if condition.unit == NOBODY
        else "any enemy"
        if condition.unit == ANY_ENEMY
        else unit_name(scenario, condition.unit)
    )
    if condition.measure == Measure.STATUS:
        status = Status(int(condition.value)).word
        return line(other or "it", f" is {'not ' if condition.test == Test.OTHER_THAN else ''}{status}")
    figure, whose = f"{TESTS[condition.test]} {condition.value:g}", line(other, "'s") if other else "its"
    match condition.measure:
        case Measure.HULL:
            return line(f"{figure}% of ", whose, " hull is intact")
        case Measure.RANGE:
            return line("the range to ", other or "the nearest enemy", f" is {figure}")
        case Measure.SPEED:
            return line(whose, f" speed is {figure}")
    return line(f"the turn is {figure}")


def _group(scenario: Scenario, group: Group) -> Text:
    shape = f"in {group.shape}, {group.spacing:g} apart" if group.shape else "as they stand"
    moving = f", which move together, {shape}" if group.is_formation else ""
    return line(f"{group.name} is ", joined(unit_name(scenario, unit) for unit in group.members), f"{moving}.")


def order_in_words(scenario: Scenario, order: Order) -> Text:
    target = unit_name(scenario, order.target)
    fire: dict[Fire, str | Text] = {
        Fire.AT_WILL: "" if order.sweep else f"fire {'the rest ' if directs_fire(order) else ''}at the best target",
        Fire.AT_TARGET: line("fire at ", target),
        Fire.PREFER_TARGET: line("fire at the best target, favouring ", target),
        Fire.HOLD: "hold fire",
        Fire.AUTO: "the bot fires",
    }
    is_plotted = order.helm == Helm.PLOTTED
    move = _move(scenario, order.turn, order.accelerate) or "hold course and speed"
    then = _move(scenario, order.then_turn, order.then_accelerate)
    clauses = (
        "the bot steers" if order.helm == Helm.AUTO else "",
        move + (f" from speed {order.from_speed}" if order.from_speed != ANY_SPEED else "") if is_plotted else "",
        f"turning after {counted(order.after, 'hex', 'hexes')}" if order.after else "",
        f"then {then}" if then else "",
        _goal(scenario, order),
        f"at no more than speed {order.top_speed}" if order.top_speed != NO_LIMIT else "",
        f"on no more than thrust {order.top_thrust}" if order.top_thrust != NO_LIMIT else "",
        *(words for flag, words in FLAGS.items() if getattr(order, flag)),
        *(_tasks(scenario, tasks) for tasks in lists_of_tasks(order)),
        fire.get(order.fire, ""),
        f"overburn by at most {order.heat}" if order.heat != USUAL_HEAT else "",
    )
    return joined([clause for clause in clauses if clause] or ["no order"], ", ")


def _goal(scenario: Scenario, order: Order) -> str | Text:
    nearest = "the nearest ship that has struck" if order.goal == Goal.PRIZE else "the nearest enemy"
    mark = nearest if order.mark == NOBODY else unit_name(scenario, order.mark)
    match order.goal:
        case Goal.POINT:
            return f"go to {'hex ' if scenario.vocabulary.is_on_hexes else ''}{order.x:.10g},{order.y:.10g} and stop"
        case Goal.CLOSE | Goal.KEEP:
            return line(
                f"{'close to' if order.goal == Goal.CLOSE else 'keep'} a range of {order.distance:g} from ", mark
            )
        case Goal.STATION:
            ahead, abeam = "ahead" if order.y > 0 else "astern", "port" if order.x < 0 else "starboard"
            return line(f"keep station {abs(order.y):g} {ahead} and {abs(order.x):g} to {abeam} of ", mark)
    return line(GOALS[order.goal], mark) if order.goal in GOALS else ""


def _tasks(scenario: Scenario, tasks: list[Task]) -> Text:
    task = tasks[0]
    named = None if task.unit == NOBODY else unit_name(scenario, task.unit)
    if is_for_fire(task):
        weapons = write_weapons(task, scenario)
        verb = " ".join(filter(None, ("fire", "the" if task.chore == Chore.FIRE_ARC else "", weapons, "at ")))
        return line(verb, Text(" or else ").join(Text.assemble(_target(scenario, each)) for each in tasks))
    match task.chore:
        case Chore.REPAIR:
            return line(f"put repairs to {scenario.vocabulary.systems[task.number]} first")
        case Chore.SCAN:
            return line("scan ", named or "the nearest contacts")
        case Chore.REFUSE:
            return line("refuse the surrender of ", named or "any ship")
    haste = " past the safe rate" if task.chore == Chore.SCRAMBLE else ""
    return line(f"{task.chore.name.lower()} ", named or "whatever can", haste)


def _target(scenario: Scenario, task: Task) -> str | Text:
    if task.unit != NOBODY:
        return unit_name(scenario, task.unit)
    return "the nearest" if task.kind == NOBODY else f"the best {scenario.vocabulary.kinds[task.kind]}"


def _move(scenario: Scenario, turn: int, accelerate: int) -> str:
    parts = []
    if turn:
        parts.append(
            f"turn {counted(abs(turn), scenario.vocabulary.turns_by)} to {'port' if turn < 0 else 'starboard'}"
        )
    if accelerate:
        parts.append(f"{'speed up' if accelerate > 0 else 'slow down'} by {abs(accelerate)}")
    return " and ".join(parts)
