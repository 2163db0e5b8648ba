"""This module holds the protocol that every rule set meets, so that commands need not ask which game they have."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Never, Protocol, TypeVar

import attrs

from sim.core.advice import Adviser
from sim.core.entries import Entry, Table
from sim.core.events import Event
from sim.core.observation import Lens, Observation, ScenarioT, SnapshotT
from sim.core.orders import Order
from sim.core.plans import Line, Use
from sim.core.scenario import Heading
from sim.core.scripts import Script, StockBot
from sim.core.state import Result, Snapshot, UnitState
from sim.core.tactics import Tactic
from sim.core.victory import Outcome
from sim.core.view import ObjectiveView, TerrainView, UnitView

UnitStateT = TypeVar("UnitStateT", bound=UnitState)


@attrs.frozen
class Command:
    """A command has the sides' order lines, strongest first, and the bot that each side's `auto` calls."""

    lines: tuple[Line, ...]
    bots: tuple[StockBot, ...]
    scripts: tuple[Script, ...] = ()  # that come before those of the bots

    def new_uses(self) -> list[Use]:
        return [Use() for _ in range(1 + max((line.use for line in self.lines), default=-1))]


class Match(Protocol):
    """A match is a battle in progress under one rule set."""

    @property
    def turn(self) -> int:
        """Return the number of turns played."""

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def standing(self) -> Outcome:
        """Return the score now, and the level that it would earn."""

    @property
    def achieved(self) -> int:
        """Return a bit for each of the scenario's `objective_names` that is achieved, as things stand."""

    def step(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> dict[int, Order]:
        """Play a turn and, if events are kept, return every order as given.

        These orders replace those of the plans and bots, and these scripts come before those of the bots.
        """

    def take_events(self) -> tuple[Event, ...]:
        """Return what has happened since the last call."""

    def snapshot(self) -> Snapshot: ...

    def under_orders(self, side: int) -> list[int]:
        """Return the units that a side may order in the coming turn."""

    def units_seen(self, side: int) -> dict[int, UnitView]:
        """Return those that a side can see or order. It is asked of a match that was resumed from an observation."""

    def tactics(self, side: int, units: Sequence[int]) -> list[Tactic]:
        """Return what is worth trying with some of a side's units. It is asked of an observation's match too."""

    def terrain(self) -> tuple[TerrainView, ...]: ...

    def objectives(self, side: int) -> tuple[ObjectiveView, ...]: ...

    def causes(self) -> list[int]:
        """Return the Cause that last damaged each unit."""

    def uses(self) -> list[bool]:
        """Say whether each line of the order files has had any effect."""


@attrs.frozen(kw_only=True)
class Kernel(Generic[ScenarioT, SnapshotT]):
    """The compiler needs these parts of a rule set. Only the rule set knows the types that its rules take."""

    tables: Callable[[ScenarioT, Command, SnapshotT | None], tuple[object, object]]
    """It builds a `battle` and its `staff`, as they stand at a snapshot or else before set-up."""
    begin: Callable[[Never, Never, int], None]
    """It sets up a `battle` and its `staff` from a seed."""
    write_orders: Callable[[Never, Never], None]
    play_turn: Callable[[Never], None]
    survey: Callable[[Never, Never, Never, Never, Never], None]
    """It also takes a learning agent's actions, and fills in each ship's senses and its mask of those it may take."""
    judge: Callable[[ScenarioT, Result], Outcome | None]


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
    lens: Callable[[ScenarioT, SnapshotT, int], Lens[ScenarioT, SnapshotT]]
    """It also takes the side whose knowledge it is to show."""
    sample: Callable[[Observation[ScenarioT, SnapshotT], int], tuple[ScenarioT, SnapshotT]]
    """It returns a whole battle that agrees with an observation, with the rest drawn from a seed."""
    advise: Callable[[ScenarioT, Command, SnapshotT, int], Adviser]
    """It also takes the side to advise."""
    survivor: Callable[[ScenarioT, tuple[UnitStateT, ...], int, int, Table], Table | None]
    """It takes a unit, the turn and the unit's table, and returns its table for the next scenario, if it has one."""
    correct: Callable[[ScenarioT, tuple[UnitStateT, ...], int, Entry], UnitStateT]
    """It takes a unit and a referee's changes."""
    snapshot: type[SnapshotT]
    rivals: tuple[Script, ...] = (Script(),)  # the ways in which a search expects an enemy to fight, each as likely
    usual_tactics: tuple[Tactic, ...] = ()  # from which a search starts, in place of whatever the captain rolls for
    kernel: Kernel[ScenarioT, SnapshotT] | None = None  # without one, a batch runs as plain Python

    def observe(self, scenario: ScenarioT, snapshot: SnapshotT, side: int) -> Observation[ScenarioT, SnapshotT]:
        return self.lens(scenario, snapshot, side).observe(snapshot)
