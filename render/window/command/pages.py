"""This module says what the panes say to a commander."""

import functools
from collections.abc import Iterator

from rich.text import Text

from render.text.names import unit_name
from render.text.order_words import order_in_words
from render.text.page import line
from render.text.receipt import outlook
from render.text.sheet import section, title_of
from render.text.styles import style_of
from render.window.command.commander import Commander
from render.window.panels.pages import GAP
from render.window.panels.pane import Row
from sim.core.advice import Move
from sim.core.orders import Fire, Goal, Order
from sim.core.scenario import COMPASS
from sim.files.records import Record
from sim.orders.writer import write_order


def order_notes(commander: Commander) -> dict[int, Text]:
    """Return a note on each unit's order, for the list of ships."""
    notes = {}
    for unit, forecast in commander.forecasts.items():
        is_troubled = bool(forecast.refusals or (forecast.move and forecast.move.dangers))
        given = Text("; ".join(commander.drafts[unit]), "green") if unit in commander.drafts else Text("auto", "dim")
        notes[unit] = line(given, (" !" if is_troubled else "", "bold magenta"))
    return notes


def move_in_words(record: Record, move: Move) -> Text:
    vocabulary = record.scenario.vocabulary
    drawbacks = [(f"\n{vocabulary.she} {words}.", "magenta") for words in move.dangers]
    drawbacks += [(f"\n{vocabulary.she} {words}.", "yellow") for words in move.costs]
    order = write_order(move.order, record.scenario)
    motion = f": {'facing' if vocabulary.is_on_vectors else 'course'} {move.course}, speed {move.speed}"
    is_flown_freely = move.order.goal == Goal.POINT  # a fighter group has neither
    motion = "" if vocabulary.is_ground or is_flown_freely else motion
    return line(("Hold" if order == "-" else order, "bold"), motion, *drawbacks)


def order_rows(record: Record, commander: Commander, unit: int) -> Iterator[Row]:
    scenario, forecast = record.scenario, commander.forecasts[unit]
    her, is_ground = scenario.vocabulary.her, scenario.vocabulary.is_ground

    def choice(text: Text, order: Order, note: str = "") -> Row:
        return Row(text, functools.partial(commander.toggle, unit, order), note, commander.has_given(unit, order))

    def offered(order: Order) -> Row:
        words = order_in_words(scenario, order)
        return choice(line(words.plain[0].upper(), words[1:]), order)

    yield Row(title_of(record, unit))
    whose = "Your order: " if unit in commander.drafts else f"Unless you order {her}: "
    yield Row(line((whose, "dim"), write_order(forecast.order, scenario)))
    yield from map(Row, outlook(record, forecast))
    to_bot = functools.partial(commander.leave_to_bot, unit)
    yield from (GAP, Row(Text(f"Leave {her} to the bot"), to_bot, "Delete", unit not in commander.drafts))
    offers = commander.offers(unit)
    yield from (offered(order) for order in offers if order.goal != Goal.INTERCEPT)
    if forecast.shots:
        yield from (
            GAP,
            Row(
                section(f"Fire at, if they {'stand' if is_ground else 'hold course'}"),
                note="expected damage",
            ),
        )
    for shot in forecast.shots:
        distance = f"  {round(shot.distance, 1):g}{style_of(scenario).narrator.measure}"
        text = line(unit_name(scenario, shot.target), (distance, "dim"))
        yield choice(text, Order(fire=Fire.AT_TARGET, target=shot.target), f"{shot.damage:.1f}")
    if len(finishes := commander.finishes(unit)) > 1:
        is_free_to_face = is_ground or scenario.vocabulary.is_on_vectors
        yield from (GAP, Row(section("End there facing" if is_free_to_face else "End there on course"), note="R"))
        for move in finishes:
            if is_ground:
                yield choice(Text(COMPASS[move.course // 2 % 6]), move.order)
            else:
                yield choice(Text(str(move.course)), move.order, write_order(move.order, scenario))
    if chases := [order for order in offers if order.goal == Goal.INTERCEPT]:
        yield from (
            GAP,
            Row(section(f"Leave the way to the {'pilot' if is_ground else 'helmsman'}")),
            *map(offered, chases),
        )
