"""This module holds the one table from a rule set's name to its code, which is imported when it is first wanted."""

import functools
import pkgutil
from typing import cast

from sim.core.game import Game, Kernel
from sim.core.scenario import Scenario
from sim.core.state import Snapshot, UnitState

AnyGame = Game[Scenario, Snapshot, UnitState]
"""A scenario names its game and a record holds its scenario, so each game is only ever given its own types."""

FULL_THRUST, BATTLESPACE = "full-thrust", "battlespace"
GAMES = {
    FULL_THRUST: "sim.fullthrust.game:FULL_THRUST",
    BATTLESPACE: "sim.battlespace.game:BATTLESPACE",
    "alpha-strike": "sim.ground.games:ALPHA_STRIKE",
    "alpha-strike-series": "sim.campaigns.series:SERIES",
    "battleforce": "sim.ground.games:COUNTERS",
    "battleforce-linked": "sim.campaigns.linked:LINKED",
    "planetary-assault": "sim.campaigns.assault.game:PLANETARY_ASSAULT",
    "destiny": "sim.ground.games:SKIRMISH",
    "necromunda": "sim.ground.games:GANGS",
}


@functools.cache
def game_named(rules: str) -> AnyGame:
    return cast(AnyGame, pkgutil.resolve_name(GAMES[rules]))


def game_of(scenario: Scenario) -> AnyGame:
    return game_named(scenario.heading.rules)


def kernel_of(rules: str) -> Kernel[Scenario, Snapshot]:
    if (kernel := game_named(rules).kernel) is None:
        raise TypeError(f"{rules} cannot be compiled")
    return kernel
