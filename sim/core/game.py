"""The protocol that every rule set meets, so that commands need not ask which game they have."""

import enum
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import attrs

from sim.core.entries import Entry
from sim.core.events import Event, MineId, SideId
from sim.core.orders import Order
from sim.core.plans import Line
from sim.core.problems import Problem
from sim.core.status import Status, Worded
from sim.core.victory import Outcome

MAX_TURNS = 500
MAX_UNITS = 500
HEADING_KEYS = ("title", "rules", "based_on", "designs_from", "briefing", "credit", "stand_ins", "turn_limit")


class StockBot(Worded):
    CAPTAIN = enum.auto()
    DRIFT = enum.auto()


@attrs.frozen
class Command:
    """How the sides are commanded: their order lines, strongest first, and the bot that each side's `auto` calls."""

    lines: tuple[Line, ...]
    bots: tuple[StockBot, ...]


@attrs.frozen
class Unit:
    """What never changes about a unit."""

    name: str
    side: SideId
    design: str
    kind: str
    points: int
    hull: int  # all the damage that it could take
    fighters: int = 0


@attrs.frozen(kw_only=True)
class UnitState:
    """What a turn can change about a unit. Each rule set adds its own fields."""

    status: Status
    controller: SideId
    on_field: bool
    x: float
    y: float
    damage: int

    def details(self, unit: Unit) -> dict[str, Any]:
        """What the rule set adds to this unit's JSON."""
        return {}


@attrs.frozen(kw_only=True)
class Snapshot:
    """The whole state between two turns. With its scenario, it is enough to go on from."""

    turn: int
    dice: tuple[int, int, int, int]
    units: tuple[UnitState, ...]
    mines_gone: tuple[MineId, ...] = ()


@attrs.frozen(kw_only=True)
class UnitView:
    """A unit as a side sees it. `side` is whose it was at the start, and `controller` is who orders it now."""

    name: str
    kind: str
    side: str
    controller: str
    status: str
    position: tuple[float, float]
    course: int
    speed: int
    thrust: int
    hull: int
    damage: int


@attrs.frozen(kw_only=True)
class View:
    """What a side may know as it writes its orders for `turn`."""

    side: str
    turn: int
    own: tuple[UnitView, ...]
    """The units that it may order, prizes included."""
    enemies: tuple[UnitView, ...]
    enemy_mines: tuple[tuple[float, float], ...]


@attrs.frozen
class Mine:
    side: SideId
    x: float
    y: float


class Match(Protocol):
    """A battle in progress under one rule set."""

    @property
    def turn(self) -> int:
        """The number of turns played."""

    @property
    def outcome(self) -> Outcome | None: ...

    def step(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        """Play a turn. These orders replace those of the plans and bots. If events are kept, return all as given."""

    def take_events(self) -> tuple[Event, ...]:
        """What has happened since the last call."""

    def snapshot(self) -> Snapshot: ...

    def view(self, side: int) -> View: ...

    def causes(self) -> list[int]:
        """By unit, the Cause that last damaged it."""


@attrs.frozen
class Option:
    key: str
    value: bool | int | str
    accepts: str
    meaning: str


@attrs.frozen
class Vocabulary:
    """The part of the order language that a rule set understands."""

    clauses: tuple[str, ...]
    turns_by: str  # what a turn is counted in
    arcs: tuple[str, ...] = ()


@attrs.frozen(kw_only=True)
class Heading:
    """The parts of a scenario that no rule set reads for itself."""

    name: str
    title: str
    rules: str
    briefing: str
    credit: str
    stand_ins: tuple[str, ...]
    turn_limit: int
    data: dict[str, Any] = attrs.field(repr=False, hash=False)
    """The scenario written whole, as a file would hold it."""


@attrs.frozen(kw_only=True)
class Scenario:
    """A validated scenario. Playing never changes it."""

    heading: Heading
    sides: tuple[str, ...]
    units: tuple[Unit, ...]
    mines: tuple[Mine, ...]
    levels: tuple[str, ...]  # of victory, in the table's order
    settings: tuple[Option, ...]
    vocabulary: Vocabulary
    warnings: tuple[Problem, ...] = attrs.field(eq=False)

    @property
    def name(self) -> str:
        return self.heading.name

    @property
    def title(self) -> str:
        return self.heading.title


@attrs.frozen
class Kernel:
    """What a batch needs in order to compile a rule set. The tables are a named tuple of records and lists of them."""

    muster: Callable[[Any, Command], Any]
    """The tables of a scenario, before set-up."""
    fight: Callable[[Any, int, int], None]
    """A rule that takes the tables, a seed and a last turn. It fills in their `battle.ships` and `battle.result`."""
    judge: Callable[[Any, int, int, float], Outcome | None]
    """The outcome, from the scenario and a Result's ending, side and score."""


@attrs.define
class Result:
    """Where a battle stands, in numbers."""

    turn: int = 0
    ending: int = 0  # the rule set's reason for ending; 0 while the battle goes on
    side: int = -1  # whom that reason concerns
    score: float = 0.0


@attrs.frozen(kw_only=True)
class Game:
    """A rule set's code."""

    name: str
    version: int  # changes whenever the same orders and seed would give another battle
    read: Callable[[Heading, Entry], Scenario]
    """From the heading, and the whole file merged with its base."""
    start: Callable[[Any, Command, int, bool], Match]
    """From a scenario, its command, a seed, and whether to keep events."""
    resume: Callable[[Any, Command, Any], Match]
    """From a scenario, its command and a snapshot."""
    snapshot: type[Snapshot]
    kernel: Kernel
