"""The benchmark's timing of ground battles."""

import statistics
import time
from typing import Any, NamedTuple, cast

from sim import Battle
from sim.battle.command import appoint
from sim.core.scenario import Scenario
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.ground.match import GroundMatch

SEEDS = 3


class Timing(NamedTuple):
    seconds: float
    sight_checks: int


def seconds_for(scenario: Scenario, rounds: int) -> float:
    """The mean over a few seeds, each at its best."""

    def once(seed: int) -> float:
        began = time.perf_counter()
        Battle(scenario, seed=seed).run()
        return time.perf_counter() - began

    return statistics.mean(min(once(seed) for _ in range(rounds)) for seed in range(SEEDS))


def growth(scenario: Scenario, times: int, turns: int, rounds: int) -> tuple[float, float]:
    """Of the sight checks and of the time, when it is widened.

    The small battle is fought as many times over, since a short timing finds quiet moments that a long one cannot.
    """
    small, large, ratios = widened(scenario, 1), widened(scenario, times), []
    for _ in range(rounds):
        ones, many = [time_battle(small, 0, turns) for _ in range(times)], time_battle(large, 0, turns)
        ratios.append(many.seconds / statistics.fmean(each.seconds for each in ones))
    return many.sight_checks / ones[0].sight_checks, statistics.median(ratios)


def time_battle(scenario: Scenario, seed: int, turns: int) -> Timing:
    """Keeping its events and snapshots, as a record does."""
    began = time.perf_counter()
    match = cast(GroundMatch, game_of(scenario).start(scenario, appoint(scenario, (), {}).command, seed, True))
    while match.outcome is None and match.turn < turns:
        match.step({})
        match.take_events()
        match.snapshot()
    return Timing(time.perf_counter() - began, match.battle.eyes.checks)


def widened(scenario: Scenario, times: int) -> Scenario:
    """With its sheets and its formations repeated from west to east."""

    def copied(unit: dict[str, Any], copy: int) -> dict[str, Any]:
        return unit | {key: f"{unit[key]} {copy}" for key in unit.keys() & {"name", "formation", "aboard"}}

    data = scenario.heading.data
    field = data["field"] | {"sheets": [row * times for row in data["field"]["sheets"]]}
    sides = [
        side | {"units": [copied(unit, copy) for copy in range(times) for unit in side["units"]]}
        for side in data["sides"]
    ]
    return scenario_from_data(scenario.name, data | {"field": field, "sides": sides}, scenario.name)
