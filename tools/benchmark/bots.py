"""This module measures the bots: how strong the admiral and the cadet are, and what a turn and a learning step cost."""

import math
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sim import Battle, load_scenario, parallel_env, run_batch
from sim.batch.statistics import Z_95, interval
from sim.core.scenario import Scenario
from sim.orders.reader import read_kept_plan
from sim.orders.writer import write_name
from tools.benchmark.fleets import generated

SHIPPED = ("iridium-duel", "age-of-iridium", "carrier-action", "trafalgar")
GENERATED = (5, 6, 7)  # the captain was tuned on 0 to 4
STYLES = {
    "rush": "all: intercept nearest; fire at will",
    "stand off": "all: keep 24; fire at will",
    "sail on": "all: -; fire at any cruiser or nearest",
    "sit still": "all: auto; speed 2",
}
"""The admiral's model of its enemy has none of these."""
GROUND = ("twilight-3", "galtor-1", "destiny-skirmish")
BASELINE = 2000  # battles under captains
FIRST_SEED = 1000


class Seat(NamedTuple):
    """A bot won so many battles in one seat, where the captain wins this share."""

    wins: int
    battles: int
    captains: float

    def won_back(self, rate: float | None = None) -> float:
        """Return the share that it wins of the battles which the captain does not."""
        return ((self.rate if rate is None else rate) - self.captains) / max(1 - self.captains, 1 / BASELINE)

    @property
    def rate(self) -> float:
        return self.wins / self.battles

    @property
    def error(self) -> float:
        """Return the standard error of what it wins back, from the width of Wilson's interval."""
        low, high = map(self.won_back, interval(self.wins, self.battles))
        return (high - low) / (2 * Z_95)

    @property
    def words(self) -> str:
        low, high = map(self.won_back, interval(self.wins, self.battles))
        won_back = f"{self.won_back():.0%} won back ({low:.0%} to {high:.0%})"
        return f"{self.wins} of {self.battles}, where the captain wins {self.captains:.0%}: {won_back}"


def arenas() -> list[Scenario]:
    return [*map(load_scenario, SHIPPED), *map(generated, GENERATED)]


def seat(scenario: Scenario, side: int, bot: str, battles: int, enemy: str = "captain") -> Seat:
    """The enemy is a bot, or one of the STYLES."""
    own, other = scenario.sides[side], scenario.sides[1 - side]
    text = f"side {write_name(other)}\nalways\n{STYLES.get(enemy)}\n"
    orders, bots = ([read_kept_plan(text, scenario, enemy)], {}) if enemy in STYLES else ([], {other: enemy})

    def wins(bot: str, battles: int) -> int:
        summary = run_batch(scenario, battles=battles, seed=FIRST_SEED, orders=orders, bots={**bots, own: bot})
        return summary.winners[own]

    return Seat(wins(bot, battles), battles, 0.0 if "admiral" in enemy else wins("captain", BASELINE) / BASELINE)


def strengths(rounds: int) -> Iterator[tuple[str, str]]:
    """Yield each measure in words. Every round adds four battles to each seat, and more in the duel."""
    battles, seats, cadets = 4 * rounds, [], []
    for scenario in arenas():
        for side, name in enumerate(scenario.sides):
            seats.append(seat(scenario, side, "admiral", battles * (2 if scenario.name == SHIPPED[0] else 1)))
            cadets.append(seat(scenario, side, "cadet", BASELINE))
            yield f"{scenario.name}, {name}", f"{seats[-1].words}; the cadet wins {cadets[-1].rate:.0%}"
    mean, error = statistics.fmean(each.won_back() for each in seats), math.hypot(*(each.error for each in seats))
    yield "won back, over all the seats", f"{mean:.0%}, give or take {Z_95 * error / len(seats):.0%}"
    yield "the cadet's wins, over all the seats", f"{statistics.fmean(each.rate for each in cadets):.0%}"
    duel = load_scenario(SHIPPED[0])
    for style in STYLES:
        yield f"{duel.name}, against {style}", seat(duel, 0, "admiral", battles, style).words
    for side, name in enumerate(duel.sides):
        wins = seat(duel, side, "admiral:4", battles, "admiral").wins
        yield f"{duel.name}, {name}: admiral:4 against admiral", f"{wins} of {battles}"


def ground_turn(scenario: Scenario) -> float:
    battle = Battle(scenario, seed=0, bots={scenario.sides[0]: "admiral"})
    return seconds_for(lambda: battle.run(3)) / battle.turn


def turn_costs(scenario: Scenario, seeds: Iterable[int]) -> list[float]:
    """Return each turn's time under one admiral, over that of a compiled battle which is timed beside it."""
    from sim.batch.chunks import job_for
    from sim.batch.compiled_job import CompiledJob

    captains, costs = CompiledJob(job_for(scenario, (), {}, None)), []
    for seed in seeds:
        battle = Battle(scenario, seed=seed, bots={scenario.sides[seed % 2]: "admiral"})
        while battle.outcome is None:
            costs.append(seconds_for(battle.step) / (seconds_for(lambda: captains.fight(range(200))) / 200))
    return costs


def learning_speed(scenario: Scenario, rounds: int) -> float:
    """Return the steps that an environment takes for one of a Battle, with every ship left to the captain in both."""
    env, ratios = parallel_env(scenario), []
    actions = dict.fromkeys(env.possible_agents, env.action_space(env.possible_agents[0]).n - 1)
    for _ in range(rounds):
        compiled = plain = 0.0
        for seed in range(20):
            env.reset(seed=seed)
            battle = Battle(scenario, seed=seed)
            while env.agents:
                compiled += seconds_for(lambda: env.step(actions))
            plain += seconds_for(battle.run)
        ratios.append(plain / compiled)
    return statistics.median(ratios)


def seconds_for(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
