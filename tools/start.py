"""jumppoint start"""

import os
from typing import Annotated

from cyclopts import Parameter

from sim import save_record
from sim.battle.post import LONG_SEED, game_name, start_game
from sim.core.problems import refusal
from tools import options
from tools.terminal import print_lines, tell


def start(
    scenario: options.ScenarioName,
    game: options.GameName,
    /,
    *,
    seed: Annotated[int | None, Parameter(help="The dice. Without it, a long one is drawn.")] = None,
    orders: options.Orders = (),
    bot: options.Bots = (),
    settings: options.Settings = (),
) -> None:
    """Start a game by email. A naval one is under fog of war unless --set says otherwise."""
    if os.path.lexists(game):
        raise refusal("it exists already; choose another name", str(game))
    loaded = options.open_scenario(scenario, settings)
    if any(option.key == "fog_of_war" for option in loaded.settings):
        loaded = options.open_scenario(scenario, ["fog_of_war=true", *settings])
    record = start_game(loaded, seed, options.open_orders(orders, loaded), options.chosen_bots(bot))
    save_record(record, game)
    if record.seed < LONG_SEED:
        tell("warning: a player could guess a seed this short; for a real game, leave --seed out")
    print_lines(
        f"Game {game_name(record.seed)} of {loaded.title} is in {game}. Keep that file from the players.",
        f"Next: jumppoint report {game} --out FOLDER",
    )
