"""Full Thrust behind the common protocol."""

from collections.abc import Mapping

import attrs

from sim.core.events import Event, Log
from sim.core.game import Command, Game, Kernel, UnitView, View
from sim.core.orders import Order
from sim.core.plans import Line, Subject
from sim.core.rule import NOBODY
from sim.core.victory import Outcome
from sim.fullthrust.ending import REASONS, Ending
from sim.fullthrust.muster import muster, restore, take_snapshot
from sim.fullthrust.reading import read_scenario
from sim.fullthrust.scenario import FleetScenario, FleetSnapshot
from sim.fullthrust.sight import Contact, look
from sim.fullthrust.staff import Tables, begin, fight, write_orders
from sim.fullthrust.turn import play_turn


class FleetMatch:
    def __init__(self, scenario: FleetScenario, tables: Tables, keeps_events: bool) -> None:
        self.scenario = scenario
        self.battle = tables.battle._replace(log=Log(tables.battle.dice) if keeps_events else None)
        self.staff = tables.staff

    @property
    def turn(self) -> int:
        return self.battle.result.turn

    @property
    def outcome(self) -> Outcome | None:
        result = self.battle.result
        return judge(self.scenario, result.ending, result.side, result.score)

    def step(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        battle = self.battle
        direct = [
            Line(side=battle.ships[unit].controller, subject=Subject.UNIT, unit=unit, order=order, is_whole=True)
            for unit, order in orders.items()
        ]
        write_orders(battle, self.staff._replace(lines=[*direct, *self.staff.lines]))
        play_turn(battle)
        blank = Order()
        return {unit: attrs.evolve(order) for unit, order in enumerate(battle.orders) if order != blank}

    def take_events(self) -> tuple[Event, ...]:
        return () if self.battle.log is None else self.battle.log.take()

    def snapshot(self) -> FleetSnapshot:
        return take_snapshot(self.battle, self.staff)

    def causes(self) -> list[int]:
        return [ship.last_harm for ship in self.battle.ships]

    def view(self, side: int) -> View:
        look(self.battle, side, self.staff.contacts)
        present = [contact for contact in self.staff.contacts if contact.present]
        return View(
            side=self.scenario.sides[side],
            turn=self.turn + 1,
            own=tuple(self._unit_view(contact) for contact in present if contact.controller == side),
            enemies=tuple(self._unit_view(contact) for contact in present if contact.controller != side),
            enemy_mines=tuple((mine.x, mine.y) for mine in self.battle.mines if mine.live and mine.side != side),
        )

    def _unit_view(self, contact: Contact) -> UnitView:
        return UnitView(
            name=self.scenario.units[contact.id].name,
            side=self.scenario.sides[contact.side],
            controller=self.scenario.sides[contact.controller],
            status=contact.status.word,
            position=(contact.x, contact.y),
            course=contact.course,
            speed=contact.speed,
            thrust=contact.thrust,
            hull=contact.hull,
            damage=contact.damage,
        )


def start(scenario: FleetScenario, command: Command, seed: int, keeps_events: bool) -> FleetMatch:
    match = FleetMatch(scenario, muster(scenario, command), keeps_events)
    begin(match.battle, match.staff, seed)
    return match


def resume(scenario: FleetScenario, command: Command, snapshot: FleetSnapshot) -> FleetMatch:
    return FleetMatch(scenario, restore(scenario, command, snapshot), keeps_events=True)


def judge(scenario: FleetScenario, ending: int, side: int, score: float) -> Outcome | None:
    if ending == Ending.NOT_YET:
        return None
    reason = REASONS[Ending(ending)].format(side="" if side == NOBODY else scenario.sides[side])
    return scenario.victory.outcome(scenario.sides, score, side if ending == Ending.FIELD_HELD else NOBODY, reason)


FULL_THRUST = Game(
    name="full-thrust",
    version=1,
    read=read_scenario,
    start=start,
    resume=resume,
    snapshot=FleetSnapshot,
    kernel=Kernel(muster, fight, judge),
)
