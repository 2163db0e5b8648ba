"""This module holds an order file, read back in plain words."""

import itertools

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.order_words import order_in_words
from render.text.page import Page, heading, joined, line
from sim.core.conditions import ANY_ENEMY, Condition, Measure, Test
from sim.core.names import counted, printable
from sim.core.plans import FOREVER, Line, Subject
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.core.status import Status
from sim.orders.groups import Group
from sim.orders.plan import Plan
from sim.orders.syntax import head_of

TESTS = {
    Test.BELOW: "less than",
    Test.AT_MOST: "at most",
    Test.EQUAL: "exactly",
    Test.AT_LEAST: "at least",
    Test.ABOVE: "more than",
}
GROUPS = {
    Subject.PRIZES: "Every prize",
    Subject.ALL: "Every {}",
    Subject.OTHERS: "Every {} with no other order",
    Subject.SIDE: "The side",
}


def read_back(plan: Plan, scenario: Scenario, *, tells_default: bool = True, is_trusted: bool = True) -> Page:
    """The scenario gives the names. Unless its writer is trusted, nothing is told that the file does not say."""
    page = heading(printable(plan.file) + (f", from {plan.player}" if plan.player else ""))
    page += [line(_group(scenario, group), indent=2) for group in plan.groups.values()]
    places = {unit: place for unit, place in plan.set_up.places.items() if is_trusted or unit in plan.set_up.stated}
    for unit, start in places.items():
        page.append(
            line(unit_name(scenario, unit), f" starts at {scenario.vocabulary.place_in_words(start)}.", indent=2)
        )
    page += [line("The rest of its set-up is read.", indent=2)] * (places != plan.set_up.places)
    for (_, number), site in plan.set_up.buildings.items():
        page.append(line(f"Building {number} stands at {site.x:g},{site.y:g}.", indent=2))
    page += [line(_mines(plan), indent=2)] if plan.set_up.mines else []
    own_groups = {NOBODY, *(group.number for group in plan.groups.values())}
    for (side, turns), lines in itertools.groupby(plan.lines, lambda order: (order.side, _turns(order))):
        page.append(line(side_name(scenario, side), f", {turns}:", indent=2))
        for _, together in itertools.groupby(lines, lambda order: order.number):
            same = list(together)
            is_anothers = any(each.group not in own_groups for each in same) and not is_trusted
            who = head_of(plan.texts[same[0].number])[:-1] if is_anothers else _subject(scenario, same)
            page.append(
                line(
                    printable(who) if isinstance(who, str) else who,
                    ": ",
                    order_in_words(scenario, same[0].order),
                    ".",
                    indent=4,
                )
            )
    for side in plan.sides if tells_default else ():
        if not any(each.side == side and _covers_all(each) for each in plan.lines):
            holds = scenario.vocabulary.wording.holds
            default = f"a {scenario.vocabulary.noun} with no order {holds}, and fires at its best target."
            page.append(line(side_name(scenario, side), f": {default}", indent=2))
    notes = (f"Line {note.line}: {note.message}" if note.line else note.message.capitalize() for note in plan.notes)
    return page + [line((note, "yellow"), indent=2) for note in notes]


def _mines(plan: Plan) -> str:
    mines, stock = plan.set_up.mines, plan.set_up.mine_stock or plan.scenario.mine_stock
    is_short = len(mines) < sum(stock[side] for side in {mine.side for mine in mines})
    return f"{counted(len(mines), 'mine')} laid." + " The side has more, which only a team-mate can now lay." * is_short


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
    """Name the ships of the lines that one line of the file became."""
    order, names = lines[0], []
    for each in lines:
        if each.subject == Subject.UNIT:
            is_prize = scenario.units[each.unit].side != each.side
            names.append(line(unit_name(scenario, each.unit), ", while it is a prize" if is_prize else ""))
        else:
            names.append(line(GROUPS[each.subject].format(scenario.vocabulary.noun)))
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
