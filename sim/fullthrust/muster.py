"""From a scenario to a battle's tables, and between those and snapshots."""

import math
from collections.abc import Iterable, Sequence

from sim.core.dice import Dice
from sim.core.game import Command
from sim.core.names import quote
from sim.core.orders import Draft, Order, room_for_tasks
from sim.core.rule import NOBODY
from sim.core.scenario import Mine
from sim.core.state import Result
from sim.fullthrust.battle import Battle, Bearing, Box, LaidMine, Setting
from sim.fullthrust.captain.intent import Intent
from sim.fullthrust.design import KINDS
from sim.fullthrust.ending import Ending, score
from sim.fullthrust.scenario import FleetScenario, FleetSnapshot, ShipState
from sim.fullthrust.ship import Ship, System, is_working, take_stock
from sim.fullthrust.sight import Contact
from sim.fullthrust.staff import Seat, Staff, Tables
from sim.fullthrust.systems import Fitting


def muster(scenario: FleetScenario, command: Command) -> Tables:
    """The battle before set-up."""
    return _tables(scenario, command, [placement.state for placement in scenario.ships])


def restore(scenario: FleetScenario, command: Command, snapshot: FleetSnapshot) -> Tables:
    tables = _tables(scenario, command, snapshot.units)
    battle = tables.battle
    battle.dice.a, battle.dice.b, battle.dice.c, battle.dice.counter = snapshot.dice
    for seat, speed in zip(tables.staff.seats, snapshot.cruising_speeds, strict=True):
        seat.cruising_speed = speed
    for number in snapshot.mines_gone:
        battle.mines[number].live = False
    battle.result.turn, battle.result.ending, battle.result.score = snapshot.turn, snapshot.ending, score(battle)
    battle.result.side = NOBODY if snapshot.ending_side is None else snapshot.ending_side
    return tables


def take_snapshot(battle: Battle, staff: Staff) -> FleetSnapshot:
    dice, result = battle.dice, battle.result
    return FleetSnapshot(
        turn=result.turn,
        dice=(dice.a, dice.b, dice.c, dice.counter),
        units=tuple(map(state_of, battle.ships)),
        mines_gone=tuple(number for number, mine in enumerate(battle.mines) if not mine.live),
        cruising_speeds=(staff.seats[0].cruising_speed, staff.seats[1].cruising_speed),
        ending=Ending(result.ending),
        ending_side=None if result.side == NOBODY else result.side,
    )


def fit_out(fittings: Iterable[Fitting], lost: Iterable[str]) -> list[System]:
    """A ship's systems, with these knocked out. Raises ValueError for one that it has no more of to lose."""
    systems = [System(fitting.kind, fitting.arcs) for fitting in fittings]
    for name in lost:
        system = next((system for system in systems if is_working(system) and _name_of(system) == name), None)
        if system is None:
            raise ValueError(f"it has no working {quote(name)} to lose")
        system.hits += 1
    return systems


def _tables(scenario: FleetScenario, command: Command, states: Sequence[ShipState]) -> Tables:
    numbers = range(len(states))
    setting = Setting(
        alternating_fire=scenario.options.alternating_fire,
        striking=scenario.options.striking,
        has_fog=scenario.has_fog,
        turn_limit=scenario.heading.turn_limit,
        scored_for=scenario.victory.scored_for,
        minefields=tuple(_box([mine for mine in scenario.mines if mine.side == side]) for side in range(2)),
    )
    battle = Battle(
        ships=[ship_at(scenario, number, states[number]) for number in numbers],
        mines=[LaidMine(mine.side, mine.x, mine.y) for mine in scenario.mines],
        orders=[Order(tasks=room_for_tasks()) for _ in numbers],
        bearings=[Bearing() for _ in numbers],
        field=scenario.field,
        setting=setting,
        result=Result(),
        dice=Dice(),
        log=None,
    )
    staff = Staff(
        lines=command.lines,
        uses=command.new_uses(),
        seats=[Seat(bot) for bot in command.bots],
        contacts=[Contact(id=number) for number in numbers],
        drafts=[Draft(tasks=room_for_tasks()) for _ in numbers],
        intents=[Intent() for _ in numbers],
    )
    return Tables(battle, staff)


def _box(mines: list[Mine]) -> Box:
    xs, ys = [mine.x for mine in mines], [mine.y for mine in mines]
    return Box(min(xs), min(ys), max(xs), max(ys)) if mines else Box(math.inf, math.inf, -math.inf, -math.inf)


def ship_at(scenario: FleetScenario, number: int, state: ShipState) -> Ship:
    unit, placement = scenario.units[number], scenario.ships[number]
    if not 0 <= state.damage <= unit.hull - state.on_field:
        raise ValueError(f"{unit.name} cannot have {state.damage} damage")
    systems = fit_out(placement.design.systems, state.lost)
    ship = Ship(
        id=number,
        side=unit.side,
        controller=state.controller,
        ordered_by=state.controller,
        status=state.status,
        on_field=state.on_field,
        arrival_turn=placement.arrival_turn,
        by_jump_point=placement.by_jump_point,
        x=state.x,
        y=state.y,
        course=state.course,
        speed=state.speed,
        damage=state.damage,
        lapsed_strikes=state.lapsed_strikes,
        is_identified=state.is_identified,
        kind=KINDS.index(unit.kind),
        size_group=placement.design.size_group,
        points=unit.points,
        hull=unit.hull,
        rows=placement.design.rows,
        rows_checked=state.rows_checked,
        full_thrust=placement.design.thrust,
        fires_aft=scenario.options.aft_fire,
        systems=systems,
        system_count=len(systems),
    )
    take_stock(ship)
    return ship


def state_of(ship: Ship) -> ShipState:
    return ShipState(
        status=ship.status,
        controller=ship.controller,
        on_field=ship.on_field,
        x=ship.x,
        y=ship.y,
        damage=ship.damage,
        course=ship.course,
        speed=ship.speed,
        lost=tuple(_name_of(system) for system in ship.systems for _ in range(system.hits)),
        rows_checked=ship.rows_checked,
        is_identified=ship.is_identified,
        lapsed_strikes=ship.lapsed_strikes,
    )


def _name_of(system: System) -> str:
    return str(Fitting(system.kind, system.arcs))
