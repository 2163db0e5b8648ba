"""The protocol that every rule set meets, so that commands need not ask which game they have."""

import enum
from collections.abc import Callable, Mapping
from typing import Generic, Never, Protocol, TypeVar

import attrs

from sim.core.advice import Adviser
from sim.core.entries import Entry, Table
from sim.core.events import Event
from sim.core.orders import Order
from sim.core.plans import Line, Use
from sim.core.scenario import Heading, Scenario
from sim.core.state import Snapshot, UnitState, View
from sim.core.status import Worded
from sim.core.victory import Outcome

ScenarioT = TypeVar("ScenarioT", bound=Scenario)
SnapshotT = TypeVar("SnapshotT", bound=Snapshot)
UnitStateT = TypeVar("UnitStateT", bound=UnitState)


class StockBot(Worded):
    CAPTAIN = enum.auto()
    DRIFT = enum.auto()


@attrs.frozen
class Command:
    """How the sides are commanded: their order lines, strongest first, and the bot that each side's `auto` calls."""

    lines: tuple[Line, ...]
    bots: tuple[StockBot, ...]

    def new_uses(self) -> list[Use]:
        return [Use() for _ in range(1 + max((line.use for line in self.lines), default=-1))]


class Match(Protocol):
    """A battle in progress under one rule set."""

    @property
    def turn(self) -> int:
        """The number of turns played."""

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def standing(self) -> Outcome:
        """The score now, and the level that it would earn."""

    def step(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        """Play a turn. These orders replace those of the plans and bots. If events are kept, return all as given."""

    def take_events(self) -> tuple[Event, ...]:
        """What has happened since the last call."""

    def snapshot(self) -> Snapshot: ...

    def view(self, side: int) -> View: ...

    def causes(self) -> list[int]:
        """By unit, the Cause that last damaged it."""

    def uses(self) -> list[bool]:
        """Whether each line of the order files has had any effect."""


@attrs.frozen(kw_only=True)
class Kernel(Generic[ScenarioT, SnapshotT]):
    """The compiler needs these parts of a rule set. Only the rule set knows the types that its three rules take."""

    tables: Callable[[ScenarioT, Command, SnapshotT | None], tuple[object, object]]
    """It builds a `battle` and its `staff`, as they stand at a snapshot or else before set-up."""
    begin: Callable[[Never, Never, int], None]
    """It sets up a `battle` and its `staff` from a seed."""
    write_orders: Callable[[Never, Never], None]
    play_turn: Callable[[Never], None]
    judge: Callable[[ScenarioT, int, int, float], Outcome | None]
    """It finds the outcome from a Result's ending, side and score."""


@attrs.frozen(kw_only=True)
class Game(Generic[ScenarioT, SnapshotT, UnitStateT]):
    """A rule set's code is reached only through these functions."""

    name: str
    version: int  # changes whenever the same orders and seed would give another battle
    read: Callable[[Heading, Entry], ScenarioT]
    """It takes the heading, and the whole file merged with its base."""
    start: Callable[[ScenarioT, Command, int, bool], Match]
    """It also takes a seed, and whether to keep events."""
    resume: Callable[[ScenarioT, Command, SnapshotT], Match]
    advise: Callable[[ScenarioT, Command, SnapshotT, int], Adviser]
    """It also takes the side to advise."""
    survivor: Callable[[ScenarioT, tuple[UnitStateT, ...], int, int, Table], Table | None]
    """It takes a unit, the turn and the unit's table, and returns its table for the next scenario, if it has one."""
    correct: Callable[[ScenarioT, tuple[UnitStateT, ...], int, Entry], UnitStateT]
    """It takes a unit and a referee's changes."""
    snapshot: type[SnapshotT]
    kernel: Kernel[ScenarioT, SnapshotT] | None = None  # without one, a batch runs as plain Python
