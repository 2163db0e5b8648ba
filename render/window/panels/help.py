"""This module holds the help page: the settings, the keys, and what the symbols mean."""

import functools
from collections.abc import Callable, Iterator, Mapping

from rich.text import Text

from render.text.page import line
from render.text.sheet import section
from render.window.panels.rows import Chip, Row
from render.window.screen import Host
from render.window.settings import TEXT_SIZES
from sim.core.scenario import Scenario

KEYS = {
    "Time": (
        ("Space", "play and pause"),
        ("Right, Left", "play one turn; go back one"),
        ("Enter", "while a turn plays, skip to its end"),
        ("Home, End", "go to the set-up; go to the end"),
        ("Up, Down", "faster; slower"),
        ("G", "hide or show the graph of the odds, in a naval battle"),
    ),
    "Map": (
        ("Drag, or W A S D", "pan; while you give orders, drag with the right or middle button"),
        ("Wheel, or + and -", "zoom"),
        ("F", "follow the action again"),
        ("Click, or Tab", "pick a unit, for its sheet and its arcs"),
    ),
    "Commanding": (
        ("T", "take over a side from this turn"),
        ("Drag a box, Shift+click, Ctrl+A", "pick several; add or drop one; pick all"),
        ("Ctrl+1 to 9; 1 to 9", "make a group of those picked; pick it again"),
        ("Click a dot", "move there this turn: green is clear, amber costs something, and a red cross is dangerous"),
        ("R", "end that move on another course or facing"),
        ("Right-click a place", "go there, in formation, until told otherwise"),
        ("Right-click an enemy", "fire at it, and intercept it if you have given no move; with Shift, in any case"),
        ("Right-click a friend", "escort her; or if she has struck, put a prize crew aboard"),
        ("Drag a unit; , and . ; [ and ]", "before the first turn: deploy it; turn it; change its speed"),
        ("O", "type any line of an order file"),
        ("I", "ask the admiral for a hint; and again to take it"),
        ("Delete", "leave those picked to the bot"),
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
        ("F11, M, Q", "fullscreen; mute; quit"),
    ),
}
PLANS = (
    "A heavy green line is this turn's move under your order, and a thin one the bot's. Long dashes lead to a goal "
    "that stands, and gold dots to a target. A hollow ghost is where a ship is taken to end, with the damage to "
    "expect on her there, and an outline is where an enemy could be. The gold bar beside a dot is what you would deal "
    "from it, and the red bar what you would take if all that bears fired at you."
)
SYMBOLS = (
    "Each navy builds in its own way: arrowheads, forks, rays or hammerheads, larger for each class. A hollow ship "
    "with a white flag has struck; with a side's badge in it, it has a crew from that side. With more than two sides, "
    "each ship has her own side's badge beside her. An arrow ends where a ship or a rock would drift to in a turn, "
    "and the bar under a ship is her hull. Grey rings round a planet are its gravity, and the green one is its orbit. "
    "A ring or an edge in a side's colour is an objective. On the timeline a cross is a kill, a flag a strike or a "
    "capture, and a ring an escape."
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


def settings_rows(host: Host, then: Callable[[], object]) -> Iterator[Row]:
    def choose(key: str, value: object) -> None:
        host.set(**{key: value})
        then()

    def row(label: str, key: str, choices: Mapping[str, object], tip: str) -> Row:
        now = getattr(host.settings, key)
        chips = [Chip(name, functools.partial(choose, key, each), each == now, tip) for name, each in choices.items()]
        return Row(Text(label), chips=chips)

    yield Row(section("Settings"))
    yield row("Sound", "is_muted", {"On": False, "Muted": True}, "M")
    yield row("Screen", "is_fullscreen", {"Window": False, "Fullscreen": True}, "F11")
    yield row("Text", "text", {name: name for name in TEXT_SIZES}, "Smaller text leaves more room for the map")


def help_rows(scenario: Scenario) -> Iterator[Row]:
    for title, keys in KEYS.items():
        yield Row(section(title))
        yield from (Row(line((key, "bold"), f": {meaning}", indent=2)) for key, meaning in keys)
    vocabulary = scenario.vocabulary
    symbols = CAMPAIGN_SYMBOLS if vocabulary.places else GROUND_SYMBOLS if vocabulary.map_size else SYMBOLS
    yield from (Row(section("Symbols")), Row(line(symbols)), Row(line(PLANS)))
