"""This module says what the panes say to a commander. Targets come first, and rare orders last."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.text import Text

from render.text.names import unit_name
from render.text.order_words import order_in_words
from render.text.page import joined, line
from render.text.receipt import outlook
from render.text.sheet import section, title_of
from render.text.styles import style_of
from render.text.telling import some_of
from render.window.command.book import FOR_NOW
from render.window.command.commander import Commander
from render.window.panels.roster import hull_of, short_class_of
from render.window.panels.rows import GAP, Chip, Row
from sim.core.advice import ExpectedDamage, Move, Prospect
from sim.core.names import counted
from sim.core.orders import Fire, Goal, Helm, Order, TaskKind
from sim.core.status import Status
from sim.files.records import Record
from sim.orders.groups import SHAPES
from sim.orders.writer import write_order

MOST_TARGETS = 8
COMMON = (
    Order(helm=Helm.PLOTTED),
    Order(fire=Fire.AT_WILL),
    Order(fire=Fire.HOLD),
    Order(helm=Helm.GOAL, goal=Goal.PRIZE),
)
LEAVING = (TaskKind.LAUNCH, TaskKind.SCRAMBLE, TaskKind.UNDOCK, TaskKind.DISMOUNT)
COLUMNS = (("Class", 74), ("Hull", 44), ("Range", 47), ("Hit", 36), ("Dmg", 38))


def order_notes(commander: Commander) -> dict[int, Text]:
    """Return a note on each unit's order, for the roster."""
    notes = {}
    for unit, forecast in commander.forecasts.items():
        is_troubled = bool(forecast.refusals or (forecast.move and forecast.move.dangers))
        given = (
            Text("; ".join(commander.drafts[unit]), "green") if unit in commander.book.given else Text("auto", "dim")
        )
        notes[unit] = line(("! " if is_troubled else "", "bold magenta"), given)
    return notes


def move_in_words(record: Record, move: Move, prospect: Prospect | None = None) -> Text:
    vocabulary = record.scenario.vocabulary
    drawbacks = [(f"\n{vocabulary.wording.she} {words}.", "magenta") for words in move.dangers]
    drawbacks += [(f"\n{vocabulary.wording.she} {words}.", "yellow") for words in move.costs]
    order = write_order(move.order, record.scenario)
    motion = f": {'facing' if vocabulary.is_on_vectors else 'course'} {move.course}, speed {move.speed}"
    is_flown_freely = move.order.goal == Goal.POINT  # a fighter group has neither
    motion = motion if vocabulary.has_courses and not is_flown_freely else ""
    fortune = [line("\n", each) for each in _prospect_in_words(record, prospect)] if prospect else []
    return line(("Hold" if order == "-" else order, "bold"), motion, *fortune, *drawbacks)


def _prospect_in_words(record: Record, prospect: Prospect) -> Iterator[Text]:
    if prospect.shots:
        yield line(
            (f"Deals {prospect.shots[0].damage:.1f}", "yellow"),
            " to ",
            unit_name(record.scenario, prospect.shots[0].target),
        )
    if threats := sorted(prospect.threats, key=lambda enemy: -prospect.threats[enemy]):
        names = joined(some_of([unit_name(record.scenario, each) for each in threats], "others"))
        yield line((f"Takes {prospect.taken:.1f}", "magenta"), " if fired on by ", names)


def book_rows(commander: Commander, pick: Callable[[Sequence[int]], object]) -> Iterator[Row]:
    """List the side's named groups, and the lines that belong to no one unit."""
    groups = [each for each in commander.book.groups if not each.name.endswith(FOR_NOW)]
    tip = "Pick them all. Ctrl and a digit names those that are picked, and the digit picks them again."
    chips = [Chip(each.name, functools.partial(pick, each.members), tip=tip) for each in groups]
    yield Row(Text(), chips=[Chip("All", functools.partial(pick, afloat(commander)), tip="Pick all (Ctrl+A)"), *chips])
    for each in commander.book.standbys:
        forget = functools.partial(commander.forget, each)
        yield Row(Text(each.text, "green"), forget, each.heading, tip="Click to take this line back")


def afloat(commander: Commander) -> list[int]:
    """Return the units that will be on the field, and are not aboard another now."""
    states = commander.seen.turns[-1].snapshot.units
    return [n for n, each in commander.forecasts.items() if each.move and states[n].status != Status.CARRIED]


def order_rows(commander: Commander, units: Sequence[int], pointed_at: Move | None) -> Iterator[Row]:
    """While a move is pointed at, the figures are for that."""
    scenario, noun = commander.clerk.scenario, commander.clerk.scenario.vocabulary.noun
    offers = [each for each in commander.offers(units[0]) if all(each in commander.offers(unit) for unit in units)]
    if len(units) == 1:
        yield Row(title_of(commander.seen, units[0]))
    else:
        group = commander.book.group_of(units)
        name = f": {group.name}" if group and not group.name.endswith(FOR_NOW) else ""
        yield Row(Text(counted(len(units), noun) + name, "bold"))
    if pointed_at:
        prospect = commander.prospect(units[0], pointed_at)
        yield from _targets(commander, units, prospect.shots)
        yield from (GAP, Row(move_in_words(commander.seen, pointed_at, prospect)))
    else:
        yield from _targets(commander, units, _shots_of(commander, units))
        yield from _what_will_happen(commander, units[0]) if len(units) == 1 else _formation(commander, units)
    whom, to_bot = (
        scenario.vocabulary.wording.her if len(units) == 1 else "them",
        functools.partial(commander.leave_to_bot, units),
    )
    is_idle = not any(unit in commander.book.given for unit in units)
    yield from (GAP, Row(Text(f"Leave {whom} to the bot"), to_bot, "Delete", is_idle, tip="Take back all your orders"))
    yield from (_offered(commander, units, order) for order in offers if order in COMMON)
    yield from _finishes(commander, units[0]) if len(units) == 1 else ()
    if rare := [order for order in offers if order not in COMMON]:
        rare.sort(key=lambda order: (not order.tasks, order.mark >= 0, order.break_off))
        yield from (GAP, Row(section("Other orders")), *(_offered(commander, units, order) for order in rare))


def _shots_of(commander: Commander, units: Iterable[int]) -> list[ExpectedDamage]:
    """Add up what they could all do to each target."""
    by_target = defaultdict(list)
    for shot in (shot for unit in units for shot in commander.forecasts[unit].shots):
        by_target[shot.target].append(shot)
    whole = []
    for target, shots in by_target.items():
        miss = functools.reduce(lambda chance, shot: chance * (1 - shot.chance), shots, 1.0)
        whole.append(ExpectedDamage(target, min(s.distance for s in shots), sum(s.damage for s in shots), 1 - miss))
    return sorted(whole, key=lambda shot: -shot.damage)


def _targets(commander: Commander, units: Sequence[int], shots: Sequence[ExpectedDamage]) -> Iterator[Row]:
    record, supposing = commander.seen, f"if they {commander.clerk.scenario.vocabulary.wording.hold}"
    if not shots:
        yield Row(Text(f"No target will bear, {supposing}.", "dim"), tip="Right-click any enemy to make it the target")
        return
    tip = f"The chance that anything hits, and the damage to expect from all that bears, {supposing}"
    yield Row(section("Fire at"), tip=tip, cells=[(Text(title, "dim"), width) for title, width in COLUMNS])
    for number, shot in enumerate(shots):
        order = Order(fire=Fire.AT_TARGET, target=shot.target)
        if number >= MOST_TARGETS and not commander.has_given(units, order):
            continue
        distance = f"{round(shot.distance, 1):g}{style_of(record.scenario).narrator.measure}"
        figures = [
            Text(short_class_of(record, shot.target), "dim"),
            hull_of(record, -1, shot.target),
            Text(distance.split()[0]),
        ]
        figures += [
            Text(f"{min(shot.chance, 0.99) if shot.chance < 1 else 1:.0%}"),
            Text(f"{shot.damage:.1f}", "yellow"),
        ]
        yield Row(
            unit_name(record.scenario, shot.target),
            functools.partial(commander.toggle, units, order),
            is_chosen=commander.has_given(units, order),
            tip=f"{title_of(record, shot.target).plain}, at {distance}. Click to fire at it until you say otherwise.",
            cells=[(figure, width) for figure, (_, width) in zip(figures, COLUMNS, strict=True)],
        )


def _what_will_happen(commander: Commander, unit: int) -> Iterator[Row]:
    """Tell the whole order, with all that the bot adds, and of any craft that leaves the ship."""
    record, forecast, scenario = commander.seen, commander.forecasts[unit], commander.clerk.scenario
    yield GAP
    for given in commander.book.given.get(unit, ()):
        tip = "It stands until you change it" if given.stands else "It is for this turn only"
        yield Row(line(("Your order: ", "dim"), (given.text, "green")), note="stands" * given.stands, tip=tip)
    words = order_in_words(scenario, forecast.order)
    yield Row(
        line((f"{scenario.vocabulary.wording.she} will ", "dim"), words, "."),
        tip="The bot fills in what you leave open",
    )
    yield from map(Row, outlook(record, forecast))
    if forecast.move and (threats := commander.prospect(unit, forecast.move)).threats:
        yield Row(line(*_prospect_in_words(record, Prospect((), threats.threats)), "."))
    states = record.turns[-1].snapshot.units
    for craft, each in commander.forecasts.items():
        if (
            states[craft].status == Status.CARRIED
            and getattr(states[craft], "carrier", None) == unit
            and _leaves(commander, craft, unit)
        ):
            keep = functools.partial(commander.give, {craft: Order(helm=Helm.PLOTTED)}, False)
            is_own = any(task.kind in LEAVING for task in each.order.tasks) and craft not in commander.book.given
            text = line(unit_name(scenario, craft), " leaves", (" by the bot's order" * is_own, "yellow"), ".")
            yield Row(text, keep if is_own else None, "Keep aboard" * is_own, tip="Click to keep it aboard" * is_own)


def _leaves(commander: Commander, craft: int, carrier: int) -> bool:
    """A ship casts off only as the turn ends, which is later than a forecast looks."""
    own, hosts = commander.forecasts[craft], commander.forecasts[carrier].order.tasks
    is_cast_off = any(task.kind == TaskKind.UNDOCK and task.unit == craft for task in (*own.order.tasks, *hosts))
    return own.state.on_field or is_cast_off


def _formation(commander: Commander, units: Sequence[int]) -> Iterator[Row]:
    group = commander.book.group_of(units)
    taken = {each.name for each in commander.book.groups}
    name = group.name if group else next(f"Group {n}" for n in range(1, len(taken) + 2) if f"Group {n}" not in taken)
    yield from (
        GAP,
        Row(Text("Right-click a place to go there together, an enemy to attack, or a friend to escort.", "dim")),
    )
    shapes = {"As they stand": "", **{each.capitalize(): each for each in SHAPES}}
    if "follow" not in commander.clerk.scenario.vocabulary.keywords:
        shapes = {}
    chips = [
        Chip(
            label,
            functools.partial(commander.name_group, name, units, shape),
            (group.shape if group else "") == shape,
            "The shape that they keep on the way to a goal",
        )
        for label, shape in shapes.items()
    ]
    if group is None:
        chips.append(
            Chip(
                f"Call them {name}",
                functools.partial(commander.name_group, name, units),
                tip='Or type "group NAME: ..."',
            )
        )
    elif not group.name.endswith(FOR_NOW):
        chips.append(Chip("Disband", functools.partial(commander.name_group, name, ()), tip="Forget this group"))
    yield from [Row(Text(), chips=chips)] * bool(chips)


def _offered(commander: Commander, units: Sequence[int], order: Order) -> Row:
    words, scenario = order_in_words(commander.clerk.scenario, order), commander.clerk.scenario
    tip = f'As an order file has it: "{write_order(order, scenario)}". A second click takes it back.'
    text = line(words.plain[0].upper(), words[1:])
    return Row(text, functools.partial(commander.toggle, units, order), "", commander.has_given(units, order), tip=tip)


def _finishes(commander: Commander, unit: int) -> Iterator[Row]:
    vocabulary, finishes = commander.clerk.scenario.vocabulary, commander.finishes(unit)
    if len(finishes) < 2:
        return
    is_free_to_face = vocabulary.is_on_vectors or not vocabulary.has_courses
    yield from (GAP, Row(section("End there facing" if is_free_to_face else "End there on course"), note="R"))
    chips = [
        Chip(
            vocabulary.way(move.course),
            functools.partial(commander.give, {unit: move.order}, False),
            commander.has_given([unit], move.order),
            write_order(move.order, commander.clerk.scenario),
        )
        for move in finishes
    ]
    yield Row(Text(), chips=chips)
