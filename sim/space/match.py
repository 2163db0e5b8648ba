"""This module holds a naval rule set behind the common protocol."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import attrs

from sim.core.entries import Entry
from sim.core.events import Event, Log
from sim.core.game import Command, Game, Kernel, UnitStateT
from sim.core.observation import SnapshotT
from sim.core.orders import Order, as_given
from sim.core.plans import line_for_one_turn
from sim.core.rule import NOBODY
from sim.core.scripts import Script
from sim.core.state import Result, Snapshot
from sim.core.tactics import Tactic
from sim.core.victory import Outcome
from sim.core.view import ObjectiveView, TerrainView, UnitView, view_of_quota
from sim.space.briefs import view_of_objective
from sim.space.field import Region
from sim.space.forecast import ForecastRules, NavalAdviser
from sim.space.obstacles import centre_on
from sim.space.scenario import NavalScenario
from sim.space.verdict import outcome_of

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
    judge: Callable[[NavalScenarioT, Result], Outcome | None]
    look: Callable[[BattleT, int, Any], None]
    survey: Callable[[BattleT, StaffT, Any, Any, Any], None]
    tactics: Callable[[BattleT, Any, Sequence[int]], Iterable[Tactic]]
    """It takes a side's contacts, and some of its units."""
    weapons: Callable[[NavalScenarioT, Any], dict[str, Any]]
    """It returns the fields of a ship's UnitView that tell of its weapons, its screens and what it has lost."""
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
            survey=self.survey,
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
        return self.rules.judge(self.scenario, self.battle.result)

    @property
    def achieved(self) -> int:
        return int(self.battle.result.achieved)

    @property
    def standing(self) -> Outcome:
        return outcome_of(self.scenario, self.battle.result, NOBODY, "")

    def write_orders(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> None:
        """Settle the coming turn's orders. These replace those of the plans and bots."""
        battle, turn = self.battle, self.turn + 1
        direct = [line_for_one_turn(unit, battle.ships[unit].controller, order, turn) for unit, order in orders.items()]
        staff = self.staff._replace(lines=[*direct, *self.staff.lines], scripts=[*scripts, *self.staff.scripts])
        self.rules.write_orders(battle, staff)

    def step(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> dict[int, Order]:
        self.write_orders(orders, scripts)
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
        """Return the side's contacts, by unit, until the next look."""
        self.rules.look(self.battle, side, self.staff.contacts)
        return self.staff.contacts

    def under_orders(self, side: int) -> list[int]:
        return [contact.id for contact in self.look(side) if contact.present and contact.controller == side]

    def units_seen(self, side: int) -> dict[int, UnitView]:
        return {contact.id: self._unit_view(contact) for contact in self.look(side) if contact.present}

    def tactics(self, side: int, units: Sequence[int]) -> list[Tactic]:
        return list(self.rules.tactics(self.battle, self.look(side), units))

    def terrain(self) -> tuple[TerrainView, ...]:
        field = self.scenario.field
        corners = [
            self.scenario.place_at(*each)
            for each in ((field.edges.west, field.edges.south), (field.edges.east, field.edges.north))
            if field.has_edges and not field.map_size.columns
        ]
        return (
            *map(self._terrain_view, field.regions),
            *(TerrainView(kind="table corner", position=each) for each in corners),
        )

    def objectives(self, side: int) -> tuple[ObjectiveView, ...]:
        battle, units = self.battle, self.scenario.units
        awards = (view_of_objective(self.scenario, battle, number, side) for number in range(len(battle.objectives)))
        endings = (view_of_quota("It ends the battle if", each, units) for each in getattr(battle, "endings", ()))
        return (*awards, *endings)

    def _unit_view(self, contact: Any) -> UnitView:
        scenario, unit = self.scenario, self.scenario.units[contact.id]
        return UnitView(
            name=unit.name,
            kind=unit.kind,
            side=scenario.sides[contact.side],
            controller=scenario.sides[contact.controller],
            status=contact.status.word,
            position=scenario.place_at(contact.x, contact.y) if contact.is_on_hexes else (contact.x, contact.y),
            course=contact.course,
            speed=contact.speed,
            thrust=contact.thrust,
            hull=contact.hull,
            damage=contact.damage,
            **(self.rules.weapons(scenario, self.battle.ships[contact.id]) if contact.is_identified else {}),
        )

    def _terrain_view(self, region: Region) -> TerrainView:
        if math.isfinite(region.radius):
            return TerrainView(
                kind=region.effect.word,
                name=region.name,
                position=self.scenario.place_at(*centre_on(region, self.turn)),
                radius=region.radius,
                damage=region.damage,
                drift=(region.dx, region.dy),
                gravity=region.ring,
            )
        above, most = region.above if math.isfinite(region.above) else None, region.damage or region.die
        return TerrainView(kind=region.effect.word, above=above, up_to=region.up_to, damage=most)
