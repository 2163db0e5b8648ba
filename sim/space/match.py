"""A naval rule set behind the common protocol."""

from collections.abc import Callable, Mapping
from typing import Any

import attrs

from sim.core.entries import Entry
from sim.core.events import Event, Log
from sim.core.game import Command, Game, Kernel, Steps
from sim.core.orders import Order, as_given
from sim.core.plans import Line, Subject
from sim.core.rule import NOBODY
from sim.core.state import Snapshot, UnitState, UnitView, View
from sim.core.victory import Outcome
from sim.space.forecast import ForecastRules, NavalAdviser
from sim.space.scenario import NavalScenario


@attrs.frozen(kw_only=True)
class NavalRules:
    """A rule set's steps. Its tables are a `battle` and a `staff`, which holds the order lines and the contacts."""

    kernel: Kernel
    restore: Callable[[Any, Command, Any], Any]
    begin: Callable[[Any, Any, int], None]
    write_orders: Callable[[Any, Any], None]
    play_turn: Callable[[Any], None]
    look: Callable[[Any, int, Any], None]
    position: Callable[[Any], tuple[float, float]]  # of a contact, as users give it
    take_snapshot: Callable[[Any, Any], Snapshot]
    forecast_rules: ForecastRules

    def start(self, scenario: NavalScenario, command: Command, seed: int, keeps_events: bool) -> "NavalMatch":
        match = NavalMatch(self, scenario, self.kernel.muster(scenario, command), keeps_events)
        self.begin(match.battle, match.staff, seed)
        return match

    def resume(self, scenario: NavalScenario, command: Command, snapshot: Snapshot) -> "NavalMatch":
        return NavalMatch(self, scenario, self.restore(scenario, command, snapshot), keeps_events=True)

    def advise(self, scenario: NavalScenario, command: Command, snapshot: Snapshot, side: int) -> NavalAdviser:
        return NavalAdviser(self.forecast_rules, lambda: self.resume(scenario, command, snapshot), side)

    def as_game(self, correct: Callable[[Any, int, Any, Entry], UnitState], **rest: Any) -> Game:
        """A ship's correction concerns no other."""
        return Game(
            start=self.start,
            resume=self.resume,
            advise=self.advise,
            kernel=self.kernel,
            steps=Steps(self.restore, self.write_orders, self.play_turn),
            correct=lambda scenario, states, unit, entry: correct(scenario, unit, states[unit], entry),
            **rest,
        )


class NavalMatch:
    def __init__(self, rules: NavalRules, scenario: NavalScenario, tables: Any, keeps_events: bool) -> None:
        self.rules, self.scenario, self.staff = rules, scenario, tables.staff
        self.log = Log(tables.battle.dice) if keeps_events else None
        self.battle = tables.battle._replace(log=self.log)

    @property
    def turn(self) -> int:
        return int(self.battle.result.turn)

    @property
    def outcome(self) -> Outcome | None:
        result = self.battle.result
        return self.rules.kernel.judge(self.scenario, result.ending, result.side, result.score)

    @property
    def standing(self) -> Outcome:
        return self.scenario.victory.outcome(self.scenario.sides, self.battle.result.score, NOBODY, "")

    def write_orders(self, orders: Mapping[int, Order]) -> None:
        """Settle the coming turn's orders. These replace those of the plans and bots."""
        battle = self.battle
        direct = [
            Line(side=battle.ships[unit].controller, subject=Subject.UNIT, unit=unit, order=order, is_whole=True)
            for unit, order in orders.items()
        ]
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
        return self.rules.take_snapshot(self.battle, self.staff)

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
