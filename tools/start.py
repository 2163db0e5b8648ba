"""jumppoint start"""

from typing import Annotated

from sim import save_record
from sim.battle.post import LONG_SEED, game_name, start_game
from sim.files.disk import check_unused
from tools import options
from tools.opening import open_orders, open_scenario
from tools.terminal import print_lines, warn


def start(
    scenario: options.ScenarioName,
    game: options.GameName,
    /,
    *,
    seed: Annotated[int | None, options.whole("The dice. Without it, a long one is drawn.")] = None,
    orders: options.Orders = (),
    bot: options.Bots = (),
    settings: options.Settings = (),
) -> None:
    """Start a game by email. A naval one is under fog of war unless --set says otherwise."""
    check_unused([game])
    loaded = open_scenario(scenario, settings)
    if any(option.key == "fog_of_war" for option in loaded.settings):
        loaded = open_scenario(scenario, ["fog_of_war=true", *settings])
    record = start_game(loaded, seed, open_orders(orders, loaded), options.chosen_bots(bot))
    save_record(record, game)
    if record.seed < LONG_SEED:
        warn("a player could guess a seed this short; for a real game, leave --seed out")
    print_lines(
        f"Game {game_name(record.seed)} of {loaded.title} is in {game}. Keep that file from the players.",
        f"Next: jumppoint report {game} --out FOLDER",
    )
