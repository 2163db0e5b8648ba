"""This module holds the one table from a rule set's name to its code."""

from typing import cast

from sim.battlespace.game import BATTLESPACE
from sim.campaigns.assault.game import PLANETARY_ASSAULT
from sim.campaigns.linked import LINKED
from sim.campaigns.series import series_game
from sim.core.game import Game, Kernel
from sim.core.scenario import Scenario
from sim.core.state import Snapshot, UnitState
from sim.fullthrust.game import FULL_THRUST
from sim.ground.game import ground_game
from sim.ground.profiles.counters.profile import BATTLEFORCE
from sim.ground.profiles.destiny.profile import DESTINY
from sim.ground.profiles.gangs.profile import NECROMUNDA
from sim.ground.profiles.strike.profile import STRIKE

AnyGame = Game[Scenario, Snapshot, UnitState]
"""A scenario names its game and a record holds its scenario, so each game is only ever given its own types."""

GAMES = {
    game.name: game
    for game in cast(
        "list[AnyGame]",
        [
            *(FULL_THRUST, BATTLESPACE, ground_game(STRIKE), series_game(STRIKE)),
            *(ground_game(BATTLEFORCE), LINKED, PLANETARY_ASSAULT, ground_game(DESTINY), ground_game(NECROMUNDA)),
        ],
    )
}
DEFAULT_GAME = GAMES[FULL_THRUST.name]


def game_of(scenario: Scenario) -> AnyGame:
    return GAMES[scenario.heading.rules]


def kernel_of(rules: str) -> Kernel[Scenario, Snapshot]:
    if (kernel := GAMES[rules].kernel) is None:
        raise TypeError(f"{rules} cannot be compiled")
    return kernel
