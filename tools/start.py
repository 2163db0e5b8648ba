"""This is the `jumppoint start` command."""

from typing import Annotated

from render.text.post.referee import dropped_orders
from sim.battle.post.stamps import LONG_SEED, game_name
from sim.battle.post.turns import start_game
from sim.files.records import write_record
from sim.files.writing import NEW, check_outputs
from tools import options
from tools.opening import open_scenario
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
    check_outputs(NEW, game)
    loaded = open_scenario(scenario, settings)
    if any(option.key == "fog_of_war" for option in loaded.settings):
        loaded = open_scenario(scenario, ["fog_of_war=true", *settings])
    record, mailbag = start_game(loaded, seed, orders, options.chosen_bots(bot))
    write_record(record, game, NEW)
    warn(*dropped_orders(record, mailbag))
    if record.seed < LONG_SEED:
        warn("a player could guess a seed this short; for a real game, leave --seed out")
    print_lines(
        f"Game {game_name(record.seed)} of {loaded.title} is in {game}. Keep that file from the players.",
        f"Next: jumppoint report {game} --out FOLDER",
    )
