"""This is the `jumppoint correct` command."""

from typing import Annotated

from cyclopts import Parameter

from render.text.post.letter import sheet_lines
from render.text.styles import sheet_of
from sim.battle.corrections import corrected
from sim.core.problems import refusal
from sim.files.records import write_record
from sim.files.writing import OWN
from sim.orders.names import Names, Strangers
from sim.orders.syntax import OrderError
from tools import options
from tools.opening import (
    changing_game,
)
from tools.terminal import print_lines

Changes = Annotated[
    tuple[str, ...],
    Parameter(
        name="--set",
        help="KEY=VALUE, such as position=5,12, status=destroyed or damage=3. Repeat for more.",
        show_default=False,
    ),
]


def correct(
    game: options.GameName,
    ship: Annotated[str, Parameter(help="A ship that is on the field.")],
    /,
    *,
    changes: Changes = (),
    note: options.Note = "",
) -> None:
    """Correct a ship between two turns of a game. The game keeps what it was."""
    with changing_game(game) as (record, _):
        try:
            unit = Names(record.scenario, Strangers.NONE).with_contacts(record.turns[-1].snapshot.units).find_any(ship)
        except OrderError as error:
            raise refusal(error.args[0]) from None
        record = corrected(record, unit, options.pairs("--set", "damage=3", changes), note)
        write_record(record, game, OWN)
    print_lines(
        f"Corrected, {record.scenario.vocabulary.wording.she.lower()} is now:",
        *sheet_lines(sheet_of(record, len(record.turns) - 1, unit)),
    )
