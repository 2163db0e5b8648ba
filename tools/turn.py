"""jumppoint turn"""

from typing import Annotated

from render.text.page import heading, line
from render.text.post.referee import postbag
from render.text.report import verdict
from render.text.report_json import battle_json
from render.text.styles import style_of
from sim import save_record
from sim.battle.post import open_mailbag, play_turn
from tools import options
from tools.opening import (
    open_game,
    warn_of,
)
from tools.terminal import print_json, print_page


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
    """Play a game's next turn. Where two files order one ship, the later counts."""
    before, post = open_game(game)
    mailbag = open_mailbag(before, orders)
    warn_of(mailbag.new)
    after = play_turn(before, post, mailbag)
    if not preview:
        save_record(after, game)
    if json:
        print_json(battle_json(after))
        return
    story = style_of(after.scenario).narrator.narrate(after, mailbag.turn, moves or dice, dice)
    page = [*postbag(before, mailbag)[1:], *heading(f"Turn {mailbag.turn}"), *story, line()]
    page += [verdict(after)] if after.outcome else []
    print_page([*page, line("This was a preview: nothing is saved." if preview else f"Turn {mailbag.turn} is saved.")])
