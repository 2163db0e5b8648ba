"""This module times compiled play from a prepared position."""

import time
from collections.abc import Callable
from typing import NamedTuple

from sim import Battle
from sim.battle.command import appoint
from sim.compiler.position import Position
from sim.core.orders import Helm, Order
from sim.core.scenario import Scenario

PREPARED_AFTER = 2  # turns
CALLS = 200


class Costs(NamedTuple):
    """Each cost is in seconds."""

    battle: float
    packing: float
    start_among_many: float
    start_alone: float
    turn_under_orders: float


def position_costs(scenario: Scenario, rounds: int) -> Costs:
    """A play-out's start is timed by stopping it before its first turn. Each cost keeps its best round."""
    battle, command = Battle(scenario, seed=0), appoint(scenario, (), {}).command
    battle.run(PREPARED_AFTER)
    snapshot = battle.record.turns[-1].snapshot
    whole, position = Position(scenario, command, None), Position(scenario, command, snapshot)
    orders = {unit: Order(helm=Helm.PLOTTED) for unit, state in enumerate(snapshot.units) if state.controller == 0}

    def costs() -> Costs:
        return Costs(
            battle=_seconds(lambda: whole.play_out(range(CALLS)), 1) / CALLS,
            packing=_seconds(lambda: Position(scenario, command, snapshot), 1),
            start_among_many=_seconds(lambda: position.play_out(range(CALLS), position.turn), 1) / CALLS,
            start_alone=_seconds(lambda: position.play_out(range(1), position.turn), CALLS),
            turn_under_orders=_seconds(lambda: position.given(orders).after_a_turn(0), CALLS),
        )

    costs()  # which compiles, if need be
    return Costs._make(map(min, zip(*(costs() for _ in range(rounds)), strict=True)))


def _seconds(work: Callable[[], object], calls: int) -> float:
    began = time.perf_counter()
    for _ in range(calls):
        work()
    return (time.perf_counter() - began) / calls
