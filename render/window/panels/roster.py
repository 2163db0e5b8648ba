"""This module lists the units of a battle, with each one's class, speed, hull and order."""

import functools
from collections.abc import Callable, Collection, Iterator, Mapping

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import line
from render.text.sheet import section
from render.window.ground.mechs import chassis_of
from render.window.panels.rows import GAP, Row
from sim.battle.seen import is_out_of_sight, is_veiled
from sim.core.status import Status
from sim.files.records import Record

WIDTHS = (72, 28, 44, 96)
LONGEST_CLASS = 11  # letters, in a column


def class_of(record: Record, unit: int) -> str:
    return record.units[unit].kind if record.units[unit].fighters else record.units[unit].design


def short_class_of(record: Record, unit: int) -> str:
    """Return "battleship" for a borodino-battleship, and "Awesome" for an AWS-9M Awesome."""
    whole = class_of(record, unit)
    return whole if len(whole) <= LONGEST_CLASS else chassis_of(whole) if " " in whole else whole.rpartition("-")[2]


def hull_of(record: Record, turn: int, unit: int) -> Text:
    """Return as much of it as is known."""
    whole, state = record.units[unit].hull, record.turns[turn].snapshot.units[unit]
    if is_veiled(record, turn, unit):
        return Text("?", "dim")
    left = max(0, whole - state.damage)
    figure = f"{left}/{whole}" if whole < 100 else f"{left / whole:.0%}"
    return Text(figure, "" if left == whole else "yellow" if 2 * left > whole else "magenta")


def unit_in_words(record: Record, turn: int, unit: int) -> Text:
    state, name = record.turns[turn].snapshot.units[unit], unit_name(record.scenario, unit)
    name.stylize("bold")
    speed = f", speed {state.speed}" if hasattr(state, "speed") else ""
    return line(name, f"  {class_of(record, unit)}\nHull ", hull_of(record, turn, unit), f"{speed}, {state.word}")


def roster_rows(
    record: Record, turn: int, picked: Collection[int], pick: Callable[[int], None], notes: Mapping[int, Text]
) -> Iterator[Row]:
    """Units with notes, which a commander has for those under orders, come first."""
    states, scenario = record.turns[turn].snapshot.units, record.scenario

    def row(number: int) -> Row:
        state, is_gone = states[number], states[number].status == Status.DESTROYED
        cells = (
            Text(short_class_of(record, number), "dim"),
            Text(str(getattr(state, "speed", "")) * state.on_field),
            Text() if is_gone else hull_of(record, turn, number),
            notes.get(number, Text(state.word.removeprefix("active"), "dim")),
        )
        name = Text(record.units[number].name, "dim") if is_gone else unit_name(scenario, number)
        tip = unit_in_words(record, turn, number).plain + (f"\nOrder: {notes[number].plain}" if number in notes else "")
        cut = list(zip(cells, WIDTHS, strict=True))
        return Row(name, functools.partial(pick, number), "", number in picked, True, tip, cut)

    def titles(name: Text, last: str) -> Row:
        words = ("Class", "Spd" if scenario.vocabulary.has_courses else "", "Hull", last)
        return Row(name, cells=[(Text(word, "dim"), width) for word, width in zip(words, WIDTHS, strict=True)])

    if notes:
        yield from (titles(section("Yours"), "Order"), *map(row, notes), GAP)
    for side in range(len(scenario.sides)):
        listed = [
            number
            for number, unit in enumerate(record.units)
            if unit.side == side and number not in notes and not is_out_of_sight(record, number, states[number])
        ]
        if listed:
            yield from (titles(section(side_name(scenario, side).plain), ""), *map(row, listed), GAP)
