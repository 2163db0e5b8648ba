"""This module fights scenarios under the captain, for the tables of results in docs/performance.md."""

from sim import run_batch
from sim.core.scenario import Scenario
from sim.games import game_of
from sim.ground.state.scenario import GroundScenario

HEADINGS = ("Scenario", "Battles", "Wins")
COMPILED, PLAIN, CAMPAIGNS = 1000, 50, 10  # battles


def results_of(scenario: Scenario) -> tuple[str, ...]:
    is_one_battle = isinstance(scenario, GroundScenario) and len(scenario.stages) == 1
    battles = COMPILED if game_of(scenario).kernel else PLAIN if is_one_battle else CAMPAIGNS
    summary = run_batch(scenario, battles=battles, seed=0)
    wins = (f"{who} {count}" for who, count in summary.winners.items() if count or who in scenario.contenders)
    return f"`{scenario.name}`", f"{battles:,}", "; ".join(wins)
