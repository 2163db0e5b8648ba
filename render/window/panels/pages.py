"""This module says what the panes say about a battle: the log, the fleets, a record sheet, the
briefing, the result and help.
"""

import functools
from collections.abc import Callable, Container, Iterator, Mapping

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.naval.objectives import objective_lines, objectives_table
from render.text.page import line
from render.text.report import fates, rewards, verdict
from render.text.scenario import briefing
from render.text.sheet import Sheet, section
from render.text.styles import style_of
from render.window.panels.pane import Row
from sim.battle.clashes import Clash, clashes_of
from sim.battle.seen import SeenRecord, is_out_of_sight, is_veiled
from sim.core.events import subject_of
from sim.core.status import Status
from sim.files.records import Record

GAP = Row(Text())
KEYS = {
    "Time": (
        ("Space", "play and pause"),
        ("Right, Left", "play one turn; go back one"),
        ("Home, End", "go to the set-up; go to the end"),
        ("Up, Down", "faster; slower"),
        ("G", "hide or show the graph of the odds, in a naval battle"),
    ),
    "Map": (
        ("Drag, or W A S D", "pan"),
        ("Wheel, or + and -", "zoom"),
        ("F", "follow the action again"),
        ("Click, or Tab", "pick a unit, for its sheet and its arcs"),
    ),
    "Commanding": (
        ("T", "take over a side from this turn"),
        ("Click a dot", "move there: green is clear, amber costs something, and a red cross is dangerous"),
        ("R", "end that move on another course or facing"),
        ("Right-click", "fire at that enemy"),
        ("O", "type the order"),
        ("Delete", "leave the unit to the bot"),
        ("Z", "undo"),
        ("Enter", "commit the turn"),
        ("Ctrl+S", "save the orders as an order file"),
    ),
    "Pages": (
        ("L, B, H", "the log; the briefing; this help"),
        ("C", "in a campaign, open one of its clashes"),
        ("Page Up, Page Down", "scroll"),
        ("Esc", "close a page, let go of a unit, or leave the battle"),
        ("Ctrl+S", "while watching, save the battle as a record"),
        ("Q", "quit"),
    ),
}
SYMBOLS = (
    "One side's ships have a pointed bow and a stripe, and the other's a forked bow and bars. A hollow ship with a "
    "white flag has struck; with a side's badge in it, it has a crew from that side. With more than two sides, each "
    "ship has her own side's badge beside her. An arrow ends where a ship or a rock would drift to in a turn, and the "
    "bar under a ship is her hull. Grey rings round a planet are its gravity, and the green one is its orbit. A ring "
    "or an edge in a side's colour is an objective. On the timeline a cross is a kill, a flag a strike or a capture, "
    "and a ring an escape."
)
GROUND_SYMBOLS = (
    "One side's counters are round and the other's square; the point shows the facing, and a larger counter is a "
    "heavier unit. Under it are its armour and, in amber, its structure. Orange pips are heat, a small counter on "
    "its shoulder is a rider, and a hollow one is hidden. A gold line is a duel, and a cross a wreck. Higher ground "
    "is paler, and has its level written on it. A green edge is an exit. With a unit picked, what it cannot see is "
    "shaded. A ringed diamond is an objective. In the underhive, a brown block is scatter, an amber one a locked "
    "door, a green frame an open door and a blue one a ductway."
)
CAMPAIGN_SYMBOLS = (
    "A settlement is outlined in the colour of the side that holds it, and a fortress most thickly. One side's "
    "counters are round and the other's square, and a faded one is out of supply. Each orbit zone is drawn under the "
    "columns that it covers, and the system is to the east. A gold ring is a clash, and C opens it."
)


def log_rows(record: Record, turn: int, unit: int | None) -> list[Row]:
    """Return the turn's story and then every roll; with a unit picked, only its own."""
    narrator, title = style_of(record.scenario).narrator, f"Turn {turn}" if turn else "Set-up"
    events = narrator.worth_telling(record.turns[turn].events)
    if unit is None:
        story = [Row(text) for text in narrator.summary(record, turn)]
        if objectives := objective_lines(record, turn):
            story += [GAP, Row(section("Objectives")), *map(Row, objectives)]
        rows = [Row(Text(title, "bold")), *story, *([GAP, Row(section("Roll by roll"))] if events else [])]
    else:
        events = [event for event in events if unit in (subject_of(event), getattr(event, "target", None))]
        order = record.turns[turn].orders.get(record.units[unit].name)
        rows = [Row(line((f"{title}: ", "bold"), unit_name(record.scenario, unit)))]
        rows += [Row(line(("Order: ", "dim"), order))] if order else []
    return rows + [Row(functools.partial(narrator.sentence, record, event)) for event in events]


def clash_rows(record: Record, turns: Container[int], open_clash: Callable[[Clash], None]) -> list[Row]:
    name_of = record.scenario.vocabulary.name_of
    return [
        Row(
            Text(f"Open clash {each.number}, at {name_of(*each.event.place)}"),
            functools.partial(open_clash, each),
            f"turn {each.turn}",
        )
        for each in clashes_of(record)
        if each.turn in turns
    ]


def fleet_rows(
    record: Record, turn: int, picked: int | None, pick: Callable[[int], None], notes: Mapping[int, Text]
) -> Iterator[Row]:
    """Units with notes, which a commander has for the ships under orders, come first."""
    states, scenario = record.turns[turn].snapshot.units, record.scenario

    def row(number: int) -> Row:
        unit, state = record.units[number], states[number]
        hull = f"{1 - state.damage / unit.hull:.0%}" if state.on_field and not is_veiled(record, turn, number) else ""
        status = state.word.removeprefix("active")
        name = unit_name(scenario, number) if state.status != Status.DESTROYED else Text(unit.name, "dim")
        text = line(
            name, "  ", notes.get(number, Text(unit.design if scenario.vocabulary.is_ground else unit.kind, "dim"))
        )
        return Row(text, functools.partial(pick, number), f"{status} {hull}".strip(), number == picked, is_plain=True)

    if notes:
        yield from (Row(section("Under your orders")), *map(row, notes), GAP)
    for side in range(len(scenario.sides)):
        listed = [
            number
            for number, unit in enumerate(record.units)
            if unit.side == side and number not in notes and not is_out_of_sight(record, number, states[number])
        ]
        if listed:
            yield from (Row(line((side_name(scenario, side).plain, "bold dim"))), *map(row, listed), GAP)


def sheet_rows(sheet: Sheet | None) -> list[Row]:
    if sheet is None:
        return [Row(Text("Click a unit for its record sheet, and its arcs and ranges.", "dim"))]
    key = [GAP, Row(Text(f"The figures on the map are {sheet.zones_show}.", "dim"))] if sheet.zones else []
    return [Row(sheet.title), *map(Row, sheet.parts), *key]


def briefing_rows(record: Record) -> list[Row]:
    only = record.side if isinstance(record, SeenRecord) and record.is_foggy else None
    return [Row(text) for text in briefing(record.scenario, only)]


def result_rows(record: Record, choices: list[Row]) -> list[Row]:
    return [
        Row(verdict(record)),
        GAP,
        *choices,
        *map(Row, (*objectives_table(record), *rewards(record), *fates(record))),
    ]


def help_rows(record: Record) -> Iterator[Row]:
    for title, keys in KEYS.items():
        yield Row(section(title))
        yield from (Row(line((key, "bold"), f": {meaning}", indent=2)) for key, meaning in keys)
    vocabulary = record.scenario.vocabulary
    symbols = CAMPAIGN_SYMBOLS if vocabulary.places else GROUND_SYMBOLS if vocabulary.is_ground else SYMBOLS
    yield from (Row(section("Symbols")), Row(line(symbols)))
