"""This module times ground battles."""

import itertools
import statistics
import time
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from sim import Battle
from sim.battle.command import appoint
from sim.core.scenario import Scenario
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.ground.game import GroundMatch

SEEDS = 3


class Timing(NamedTuple):
    seconds: float
    sight_checks: int


def seconds_for(scenario: Scenario, rounds: int) -> float:
    """Return the mean over a few seeds, each at its best."""

    def once(seed: int) -> float:
        began = time.perf_counter()
        Battle(scenario, seed=seed).run()
        return time.perf_counter() - began

    return statistics.mean(min(once(seed) for _ in range(rounds)) for seed in range(SEEDS))


def growth(scenario: Scenario, times: int, turns: int, rounds: int, seeds_vary: bool) -> tuple[float, float]:
    """Return the mean large battle over the mean small one, in sight checks and in time, when a scenario is widened.

    Each turn of the large is followed by as many of the small as should take as long, so both meet the same noise.
    """
    small, large = widened(scenario, 1), widened(scenario, times)
    for each in (small, large):
        list(timed_turns(each, 0, turns))  # which works out the map's exits
    ones: list[Timing] = []
    many: list[Timing] = []
    for number in range(rounds):
        seeds = range(number * times, (number + 1) * times) if seeds_vary else [0] * times
        small_turns = (turn for seed in seeds for turn in timed_turns(small, seed, turns))
        for turn in timed_turns(large, number if seeds_vary else 0, turns):
            many.append(turn)
            ones += itertools.islice(small_turns, times)
        ones += small_turns
    checks = sum(each.sight_checks for each in many) / sum(each.sight_checks for each in ones)
    return times * checks, times * sum(each.seconds for each in many) / sum(each.seconds for each in ones)


def timed_turns(scenario: Scenario, seed: int, turns: int) -> Iterator[Timing]:
    """Time each turn, keeping its events and snapshots as a record does. The first includes setting up."""
    began, checks = time.perf_counter(), 0
    match = cast(GroundMatch, game_of(scenario).start(scenario, appoint(scenario, (), {}).command, seed, True))
    while match.outcome is None and match.turn < turns:
        match.step({})
        match.take_events()
        match.snapshot()
        yield Timing(time.perf_counter() - began, match.battle.eyes.checks - checks)
        began, checks = time.perf_counter(), match.battle.eyes.checks


def widened(scenario: Scenario, times: int) -> Scenario:
    """Return the scenario with its sheets and its formations repeated from west to east."""

    def copied(unit: dict[str, Any], copy: int) -> dict[str, Any]:
        return unit | {key: f"{unit[key]} {copy}" for key in unit.keys() & {"name", "formation", "aboard"}}

    data = scenario.heading.data
    field = data["field"] | {"sheets": [row * times for row in data["field"]["sheets"]]}
    sides = [
        side | {"units": [copied(unit, copy) for copy in range(times) for unit in side["units"]]}
        for side in data["sides"]
    ]
    return scenario_from_data(scenario.name, data | {"field": field, "sides": sides}, scenario.name)
