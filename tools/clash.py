"""This is the `jumppoint clash` command."""

from typing import Annotated

from render.text.assault.sentences import clash_in_words
from render.text.page import line
from sim.battle.clashes import clashes_of, open_clash
from sim.core.problems import refusal
from sim.files.records import RECORD, write_record
from tools import options
from tools.opening import (
    check_output,
    open_record,
)
from tools.run import print_record
from tools.terminal import print_json, print_page


def clash(
    campaign: options.RecordName,
    number: Annotated[int | None, options.whole("Which clash, from 1. Without it, they are listed.")] = None,
    /,
    *,
    record: options.RecordFile = None,
    moves: options.Moves = False,
    dice: options.Dice = False,
    json: options.Json = False,
) -> None:
    """List the clashes of a planetary assault, or open one as a battle of its own."""
    check_output(record, RECORD, campaign)
    loaded = open_record(campaign)
    clashes, sides, name_of = clashes_of(loaded), loaded.scenario.sides, loaded.scenario.vocabulary.name_of
    if number is not None or record is not None:
        if number is None or not 1 <= number <= len(clashes):
            hint = (
                f"expected a number from 1 to {len(clashes)}"
                if clashes
                else "only a planetary assault has clashes, once its sides meet"
            )
            raise refusal(f"the record has no such clash; {hint}", str(campaign))
        opened = open_clash(loaded, clashes[number - 1])
        if record is not None:
            write_record(opened, record, RECORD)
        print_record(opened, moves, dice, json)
    elif json:
        print_json(
            [
                {
                    "number": each.number,
                    "turn": each.turn,
                    "place": name_of(*each.event.place),
                    "units": [loaded.units[party.unit].name for party in each.event.parties],
                    "winner": None if each.event.winner is None else sides[each.event.winner],
                }
                for each in clashes
            ]
        )
    else:
        rows = [line(f"{each.number:>3}. Turn {each.turn}. ", clash_in_words(loaded, each.event)) for each in clashes]
        print_page(rows or [line("The record has no clash.")])
