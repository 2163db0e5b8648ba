"""This is the `jumppoint undo` command."""

from sim.battle.post.turns import undo_turn
from sim.files.records import write_record
from sim.files.writing import OWN
from tools import options
from tools.opening import (
    changing_game,
)
from tools.terminal import print_lines


def undo(game: options.GameName, /, *, note: options.Note = "") -> None:
    """Take back a game's last turn, and the orders sent for it. The game keeps a copy of both."""
    with changing_game(game) as (record, post):
        write_record(undo_turn(record, post, note), game, OWN)
    print_lines(f"Turn {len(record.turns) - 1} is undone. To play it again, give `turn` all of its order files.")
    if len(record.turns) == 2:
        print_lines("Ships and mines stay where they were set up, unless those files set them up again.")
