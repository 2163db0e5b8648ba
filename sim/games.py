"""The one table from a rule set's name to its code."""

from sim.battlespace.game import BATTLESPACE
from sim.campaigns.assault.game import PLANETARY_ASSAULT
from sim.campaigns.linked import LINKED
from sim.campaigns.series import series_game
from sim.core.game import Game
from sim.core.scenario import Scenario
from sim.fullthrust.game import FULL_THRUST
from sim.ground.game import ground_game
from sim.ground.profiles.counters.profile import BATTLEFORCE
from sim.ground.profiles.destiny.profile import DESTINY
from sim.ground.profiles.gangs.profile import NECROMUNDA
from sim.ground.profiles.strike.profile import STRIKE

GAMES = {
    game.name: game
    for game in (
        *(FULL_THRUST, BATTLESPACE, ground_game(STRIKE), series_game(STRIKE)),
        *(ground_game(BATTLEFORCE), LINKED, PLANETARY_ASSAULT, ground_game(DESTINY), ground_game(NECROMUNDA)),
    )
}
DEFAULT_GAME = FULL_THRUST


def game_of(scenario: Scenario) -> Game:
    return GAMES[scenario.heading.rules]
