"""jumppoint undo"""

from sim import save_record
from sim.battle.post import undo_turn
from tools import options
from tools.opening import (
    open_game,
)
from tools.terminal import print_lines


def undo(game: options.GameName, /, *, note: options.Note = "") -> None:
    """Take back a game's last turn, and the orders sent for it. The game keeps a copy of both."""
    record, post = open_game(game)
    save_record(undo_turn(record, post, note), game)
    print_lines(f"Turn {len(record.turns) - 1} is undone. To play it again, give `turn` all of its order files.")
    if len(record.turns) == 2:
        print_lines("Ships and mines stay where they were set up, unless those files set them up again.")
