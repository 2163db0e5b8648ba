"""The one table from a rule set's name to its code."""

from sim.battlespace.match import BATTLESPACE
from sim.core.game import Game
from sim.core.scenario import Scenario
from sim.fullthrust.match import FULL_THRUST

GAMES = {game.name: game for game in (FULL_THRUST, BATTLESPACE)}
DEFAULT_GAME = FULL_THRUST


def game_of(scenario: Scenario) -> Game:
    return GAMES[scenario.heading.rules]
