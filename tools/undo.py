"""jumppoint undo"""

from sim import load_record, save_record
from sim.battle.post import post_of, undo_turn
from tools import options
from tools.terminal import print_lines


def undo(game: options.GameName, /, *, note: options.Note = "") -> None:
    """Take back a game's last turn, and the orders sent for it. The game keeps a copy of both."""
    record = load_record(game)
    save_record(undo_turn(record, post_of(record, str(game)), note), game)
    print_lines(f"Turn {len(record.turns) - 1} is undone. To play it again, give `turn` all of its order files.")
