"""This module tries the ground captain against short plans that would suit any scenario, to find what it has missed."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from sim import load_scenario, run_batch
from sim.core.problems import InputError
from sim.core.scenario import Scenario
from sim.core.victory import BOTH
from sim.files.scenarios import shipped_names
from sim.ground.state.scenario import GroundScenario
from sim.orders.plan import Plan
from sim.orders.reader import read_kept_plan
from sim.orders.writer import write_name

ALLOWED_LEAD = 15  # points of win rate
HEATS, FINALISTS = 8, 3  # each plan first has this share of the battles, and so many go on
PLANS = {
    "hold for 3 turns": "turn 1-3\nall: hold",
    "hold for 8 turns": "turn 1-8\nall: hold",
    "enter, and hold": "turn 2-8\nall: hold",
    "hold throughout": "turn 2-999\nall: hold",
    "wait until they are near": "turn 2-999\nall when range > 8: hold",
    "keep 3": "always\nall: keep 3 from nearest",
    "keep 6": "always\nall: keep 6 from nearest",
    "keep 12": "always\nall: keep 12 from nearest",
    "rush": "always\nall: intercept nearest",
    "run for the exit": "always\nall: exit",
    "fire on the nearest": "always\nall: auto; attack nearest",
    "all on the costliest": "always\nall: auto; prefer {costliest}",
}


class Trial(NamedTuple):
    name: str
    rate: float  # of wins, whether shared or not
    captains: float


def ground_scenarios() -> Iterator[Scenario]:
    return (each for each in map(load_scenario, shipped_names()) if isinstance(each, GroundScenario))


def plans_for(scenario: Scenario, side: int) -> dict[str, Plan]:
    """Whatever a plan does not order is left to the captain. One that these rules have no words for is left out."""
    costliest = max((unit for unit in scenario.units if unit.side != side), key=lambda unit: unit.points)
    heading, mark = f"side {write_name(scenario.sides[side])}", write_name(costliest.name)
    plans = {}
    for name, lines in PLANS.items():
        text = f"{heading}\n{lines.format(costliest=mark)}\nalways\nothers: auto\n"
        with contextlib.suppress(InputError):
            plans[name] = read_kept_plan(text, scenario, name)
    return plans


def best_plan(scenario: Scenario, side: int, battles: int) -> Trial:
    """The plans race, with more battles for the better ones. Luck flatters the winner, so it is measured again.

    If the captain wins so often that no plan could lead it by too much, none is tried.
    """

    def rate(orders: list[Plan], seeds: range) -> float:
        winners = run_batch(scenario, battles=len(seeds), seed=seeds.start, orders=orders).winners
        return (winners[scenario.sides[side]] + winners[BOTH]) / len(seeds)

    final = range(battles, 2 * battles)
    if (captains := rate([], final)) >= 1 - ALLOWED_LEAD / 100:
        return Trial("none needed", captains, captains)
    plans, heat = plans_for(scenario, side), max(1, battles // HEATS)
    rates = {name: rate([plan], range(heat)) for name, plan in plans.items()}
    finalists = sorted((name for name in rates if rates[name]), key=lambda name: -rates[name])[:FINALISTS]
    if not finalists:
        return Trial("none wins", 0.0, captains)
    name = max(finalists, key=lambda name: rates[name] + 2 * rate([plans[name]], range(heat, 3 * heat)))
    return Trial(name, rate([plans[name]], final), captains)
