"""A naval rule set behind the common protocol."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import attrs

from sim.core.entries import Entry
from sim.core.events import Event, Log
from sim.core.game import Command, Game, Kernel, SnapshotT, UnitStateT
from sim.core.orders import Order, as_given
from sim.core.plans import line_for_one_turn
from sim.core.rule import NOBODY
from sim.core.state import Snapshot, UnitView, View
from sim.core.victory import Outcome
from sim.space.forecast import ForecastRules, NavalAdviser
from sim.space.scenario import NavalScenario

NavalScenarioT = TypeVar("NavalScenarioT", bound=NavalScenario)
BattleT = TypeVar("BattleT")
StaffT = TypeVar("StaffT")


@attrs.frozen(kw_only=True)
class NavalRules(Generic[NavalScenarioT, SnapshotT, BattleT, StaffT]):
    """A naval rule set supplies these steps. Its staff holds the order lines, the bots and their working room."""

    new_battle: Callable[[NavalScenarioT], BattleT]
    restore: Callable[[NavalScenarioT, SnapshotT], BattleT]
    new_staff: Callable[[NavalScenarioT, Command, SnapshotT | None], StaffT]
    begin: Callable[[BattleT, StaffT, int], None]
    write_orders: Callable[[BattleT, StaffT], None]
    play_turn: Callable[[BattleT], None]
    judge: Callable[[NavalScenarioT, int, int, float], Outcome | None]
    look: Callable[[BattleT, int, Any], None]
    position: Callable[[Any], tuple[float, float]]  # of a contact, as users give it
    take_snapshot: Callable[[BattleT, StaffT], SnapshotT]
    forecast_rules: ForecastRules

    def tables(self, scenario: NavalScenarioT, command: Command, snapshot: SnapshotT | None) -> tuple[BattleT, StaffT]:
        battle = self.new_battle(scenario) if snapshot is None else self.restore(scenario, snapshot)
        return battle, self.new_staff(scenario, command, snapshot)

    def start(self, scenario: NavalScenarioT, command: Command, seed: int, keeps_events: bool) -> "NavalMatch":
        match = NavalMatch(self, scenario, *self.tables(scenario, command, None), keeps_events)
        self.begin(match.battle, match.staff, seed)
        return match

    def resume(self, scenario: NavalScenarioT, command: Command, snapshot: SnapshotT) -> "NavalMatch":
        return NavalMatch(self, scenario, *self.tables(scenario, command, snapshot), keeps_events=True)

    def advise(self, scenario: NavalScenarioT, command: Command, snapshot: SnapshotT, side: int) -> NavalAdviser:
        return NavalAdviser(self.forecast_rules, lambda: self.resume(scenario, command, snapshot), side)

    def as_game(
        self, correct: Callable[[NavalScenarioT, int, UnitStateT, Entry], UnitStateT], **rest: Any
    ) -> Game[NavalScenarioT, SnapshotT, UnitStateT]:
        """A ship's correction concerns no other."""
        kernel = Kernel[NavalScenarioT, SnapshotT](
            tables=self.tables,
            begin=self.begin,
            write_orders=self.write_orders,
            play_turn=self.play_turn,
            judge=self.judge,
        )
        return Game(
            start=self.start,
            resume=self.resume,
            advise=self.advise,
            kernel=kernel,
            correct=lambda scenario, states, unit, entry: correct(scenario, unit, states[unit], entry),
            **rest,
        )


class NavalMatch:
    def __init__(
        self,
        rules: NavalRules[Any, Any, Any, Any],
        scenario: NavalScenario,
        battle: Any,
        staff: Any,
        keeps_events: bool,
    ) -> None:
        self.rules, self.scenario, self.staff = rules, scenario, staff
        self.log = Log(battle.dice) if keeps_events else None
        self.battle = battle._replace(log=self.log)

    @property
    def turn(self) -> int:
        return int(self.battle.result.turn)

    @property
    def outcome(self) -> Outcome | None:
        result = self.battle.result
        return self.rules.judge(self.scenario, result.ending, result.side, result.score)

    @property
    def standing(self) -> Outcome:
        return self.scenario.victory.outcome(self.scenario.sides, self.battle.result.score, NOBODY, "")

    def write_orders(self, orders: Mapping[int, Order]) -> None:
        """Settle the coming turn's orders. These replace those of the plans and bots."""
        battle, turn = self.battle, self.turn + 1
        direct = [line_for_one_turn(unit, battle.ships[unit].controller, order, turn) for unit, order in orders.items()]
        self.rules.write_orders(battle, self.staff._replace(lines=[*direct, *self.staff.lines]))

    def step(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        self.write_orders(orders)
        given = dict(enumerate(map(as_given, self.battle.orders))) if self.log else {}
        self.rules.play_turn(self.battle)
        blank = Order()
        return {unit: order for unit, order in given.items() if order != blank}

    def take_events(self) -> tuple[Event, ...]:
        return () if self.log is None else self.log.take()

    def snapshot(self) -> Snapshot:
        snapshot: Snapshot = self.rules.take_snapshot(self.battle, self.staff)
        return snapshot

    def causes(self) -> list[int]:
        return [ship.last_harm for ship in self.battle.ships]

    def uses(self) -> list[bool]:
        return [use.is_used for use in self.staff.uses]

    def look(self, side: int) -> Any:
        """The side's contacts, by unit, until the next look."""
        self.rules.look(self.battle, side, self.staff.contacts)
        return self.staff.contacts

    def view(self, side: int) -> View:
        present = [contact for contact in self.look(side) if contact.present]
        mines = self.snapshot().live_mines(self.scenario.mines) if self.scenario.most_mines else []
        return View(
            side=self.scenario.sides[side],
            turn=self.turn + 1,
            own=tuple(self._unit_view(contact) for contact in present if contact.controller == side),
            enemies=tuple(self._unit_view(contact) for contact in present if contact.controller != side),
            enemy_mines=tuple((mine.x, mine.y) for mine in mines if mine.side != side),
        )

    def _unit_view(self, contact: Any) -> UnitView:
        unit = (self.scenario.units if contact.is_identified else self.scenario.contacts)[contact.id]
        return UnitView(
            name=unit.name,
            kind=unit.kind,
            side=self.scenario.sides[contact.side],
            controller=self.scenario.sides[contact.controller],
            status=contact.status.word,
            position=self.rules.position(contact),
            course=contact.course,
            speed=contact.speed,
            thrust=contact.thrust,
            hull=contact.hull,
            damage=contact.damage,
        )
