"""The protocol that every rule set meets, so that commands need not ask which game they have."""

import enum
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import attrs

from sim.core.advice import Adviser
from sim.core.entries import Entry
from sim.core.events import Event
from sim.core.orders import Order
from sim.core.plans import Line, Use
from sim.core.scenario import Heading, Scenario
from sim.core.state import Snapshot, UnitState, View
from sim.core.status import Worded
from sim.core.victory import Outcome

PLAY_OUT_STREAM = 4000  # of dice, so that no play-out rolls those of the battle that it starts from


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


@attrs.frozen
class Steps:
    """What a batch needs in order to go on from a snapshot, compiled."""

    restore: Callable[[Any, Command, Any], Any]
    """The tables, from a scenario, its command and a snapshot."""
    write_orders: Callable[[Any, Any], None]
    """A rule that takes their `battle` and `staff`."""
    play_turn: Callable[[Any], None]
    """A rule that takes their `battle`."""


@attrs.frozen
class Kernel:
    """What a batch needs in order to compile a rule set. The tables are a named tuple of records and lists of them."""

    muster: Callable[[Any, Command], Any]
    """The tables of a scenario, before set-up."""
    fight: Callable[[Any, int, int], None]
    """A rule that takes the tables, a seed and a last turn. It fills in their `battle.ships`, `battle.result` and
    `staff.uses`."""
    judge: Callable[[Any, int, int, float], Outcome | None]
    """The outcome, from the scenario and a Result's ending, side and score."""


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
    advise: Callable[[Any, Command, Any, int], Adviser]
    """The same, and the side to advise."""
    survivor: Callable[[Any, Any, int, int, dict[str, Any]], dict[str, Any] | None]
    """A unit's table for the next scenario, if any. From the scenario, the states, it, the turn and its table."""
    correct: Callable[[Any, Any, int, Entry], UnitState]
    """From the scenario, the states, a unit and a referee's changes."""
    snapshot: type[Snapshot]
    kernel: Kernel | None = None  # without one, a batch runs as plain Python
    steps: Steps | None = None  # whatever has a kernel has these
