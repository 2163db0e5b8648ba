"""This module times a fleet action made larger."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sim import run_batch
from sim.core.scenario import Scenario
from sim.files.scenarios import scenario_from_data

OPENING_TURNS = 4
SPACING = 100  # inches: the length of the wall of mines, so that the copies join up into one front


class Cost(NamedTuple):
    seconds: float  # for a battle
    turns: float
    opening: float  # seconds for its first few turns, when few ships have yet been lost


def multiplied(scenario: Scenario, ships: int, mines: int) -> Scenario:
    """Return the scenario with its fleets and its rows of mines repeated from south to north."""

    def moved(table: dict[str, Any], copy: int) -> dict[str, Any]:
        x, y = table["position"]
        names = {"names": [f"{name} {copy}" for name in table["names"]]} if "names" in table else {}
        return table | names | {"position": [x, y + copy * SPACING]}

    data, times = scenario.heading.data, {"ships": ships, "mine_rows": mines}
    sides = [
        side | {key: [moved(each, n) for n in range(times[key]) for each in side[key]] for key in times if key in side}
        for side in data["sides"]
    ]
    return scenario_from_data(scenario.name, data | {"sides": sides}, scenario.name)


def battle_costs(scenarios: Sequence[Scenario], rounds: int, seconds: float) -> list[Cost]:
    """Time compiled battles on one core.

    They are timed in turn, each for about so many seconds, and each keeps its best round.
    """

    def cost(scenario: Scenario, battles: int) -> Cost:
        summary = run_batch(scenario, battles=battles, seed=0, engine="compiled", jobs=1)
        opening = run_batch(scenario, battles=battles, seed=0, engine="compiled", jobs=1, turns=OPENING_TURNS)
        return Cost(summary.seconds / battles, summary.mean_turns, opening.seconds / battles)

    counts = [max(4, int(seconds / cost(scenario, 4).seconds)) for scenario in scenarios]
    timings = [list(map(cost, scenarios, counts)) for _ in range(rounds)]
    return [Cost._make(map(min, zip(*each, strict=True))) for each in zip(*timings, strict=True)]
