"""This module brings a record of format 1 up to date."""

import zlib
from collections import Counter
from typing import TYPE_CHECKING

import attrs

from sim.core.contacts import SERIES, series_of
from sim.core.scenario import Scenario
from sim.core.scripts import StockBot
from sim.files.kinds import PLAYER

if TYPE_CHECKING:
    from sim.files.records import Record


def from_format_1(record: "Record") -> "Record":
    """It named a side's bot only if that had no order file, kept no such file, and had one stamp for both sides."""
    stock = [bot.word for bot in StockBot]
    bots = tuple(each if each in stock else StockBot.CAPTAIN.word for each in record.commanders)
    if record.post is None:
        return attrs.evolve(record, bots=bots, is_repeatable=PLAYER not in record.commanders)
    reached = max((each.turn.snapshot.turn + 1 for each in record.post.undone), default=0)
    post = attrs.evolve(record.post, named_until=max(len(record.turns), reached))
    return attrs.evolve(record, bots=bots, post=post, is_repeatable=False)


def with_contact_numbers(record: "Record") -> "Record":
    """Give each unit, from when it was first seen, the number that its enemy's reports and orders have used."""
    numbers, seen, turns = _numbers_in_format_1(record.scenario), set[int](), []
    for turn in record.turns:
        states = list(enumerate(turn.snapshot.units))
        seen |= {unit for unit, state in states if state.is_in_sight and not getattr(state, "is_hidden", False)}
        units = tuple(attrs.evolve(state, contact=numbers[unit] * (unit in seen)) for unit, state in states)
        turns.append(attrs.evolve(turn, snapshot=attrs.evolve(turn.snapshot, units=units)))
    return attrs.evolve(record, turns=tuple(turns))


def _numbers_in_format_1(scenario: Scenario) -> dict[int, int]:
    from sim.battlespace.state.scenario import TaskForceScenario
    from sim.fullthrust.state.scenario import FleetScenario

    units = scenario.units
    if isinstance(scenario, FleetScenario):
        entrances = [(ship.arrival_turn, ship.state.carrier if ship.state.group else None) for ship in scenario.ships]
    elif isinstance(scenario, TaskForceScenario):
        entrances = [(ship.entrance.arrival_turn, ship.carrier) for ship in scenario.ships]
    else:
        shuffled = sorted(range(len(units)), key=lambda unit: zlib.crc32(units[unit].name.encode()))
        return {unit: number for number, unit in enumerate(shuffled, 1)}
    due = sorted((units[unit].side, turn, unit) for unit, (turn, carrier) in enumerate(entrances) if carrier is None)
    numbers, counts = {unit: number for number, (*_, unit) in enumerate(due, 1)}, Counter[int]()
    for unit, (_, carrier) in enumerate(entrances):
        if carrier is not None:
            series = series_of(
                numbers[carrier], SERIES.index("F" if units[unit].fighters else units[unit].kind[0].upper())
            )
            counts[series] += 1
            numbers[unit] = series + counts[series]
    return numbers
