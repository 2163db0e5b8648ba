"""This is the `jumppoint turn` command."""

from typing import Annotated

from render.text.page import heading, line
from render.text.post.referee import dropped_orders, postbag
from render.text.report import verdict
from render.text.report_json import battle_json
from render.text.styles import style_of
from sim.battle.post.desk import open_mailbag
from sim.battle.post.turns import play_turn
from sim.files.records import write_record
from sim.files.writing import OWN
from tools import options
from tools.opening import (
    changing_game,
)
from tools.terminal import print_json, print_page, warn


def turn(
    game: options.GameName,
    /,
    *,
    orders: options.Orders = (),
    preview: Annotated[bool, options.switch("Show what would happen, and save nothing.")] = False,
    moves: options.Moves = False,
    dice: options.Dice = False,
    json: options.Json = False,
) -> None:
    """Play a game's next turn. Where two letters order one ship, the later counts, and it says so."""
    with changing_game(game) as (before, _):
        mailbag = open_mailbag(before, orders)
        after = play_turn(before, mailbag)
        if not preview:
            write_record(after, game, OWN)
    if json:
        warn(*dropped_orders(before, mailbag))
        print_json(battle_json(after))
        return
    story = style_of(after.scenario).narrator.narrate(after, mailbag.turn, moves or dice, dice)
    page = [*postbag(before, mailbag)[1:], *heading(f"Turn {mailbag.turn}"), *story, line()]
    page += [verdict(after)] if after.outcome else []
    print_page([*page, line("This was a preview: nothing is saved." if preview else f"Turn {mailbag.turn} is saved.")])
