"""This module holds the arguments that several commands share, and how their values are read."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, Token

from sim.core.names import fold, quote, straighten
from sim.core.problems import refusal


def _whole_number(_: object, tokens: Sequence[Token]) -> int:
    """Cyclopts would round 1.5, and read the 1.000 of half the world as 1."""
    text = straighten(tokens[0].value).strip()
    if not re.fullmatch(r"\+?([0-9]{1,30}|[0-9]{1,3}([,_ ][0-9]{3}){1,9})", text):
        raise ValueError(f"cannot read {quote(tokens[0].value)}; expected a whole number from 0 up, such as 1000")
    return int(re.sub("[,_ ]", "", text))


def whole(meaning: str) -> Parameter:
    return Parameter(help=meaning, converter=_whole_number)


def switch(meaning: str) -> Parameter:
    return Parameter(help=meaning, show_default=False)


ScenarioName = Annotated[
    str, Parameter(help="A shipped name (see list), a path, or two fleets, in files or folders: A.json vs B.xml.")
]
RecordName = Annotated[Path, Parameter(help="A file that --record or start wrote, or an autosave.")]
GameName = Annotated[Path, Parameter(help="The game's file, which only its referee should have.")]
Note = Annotated[str, Parameter(help="The reason, which the players see.", show_default=False)]
Seed = Annotated[int | None, whole("The dice. Without it, one is drawn and printed.")]
Orders = Annotated[
    tuple[Path, ...], Parameter(help="Order files, or saved emails.", consume_multiple=1, show_default=False)
]
Bots = Annotated[
    tuple[str, ...],
    Parameter(help="SIDE=captain, cadet, admiral, admiral:4 or drift.", consume_multiple=1, show_default=False),
]
Settings = Annotated[
    tuple[str, ...],
    Parameter(name="--set", help="KEY=VALUE: change an option that show lists. Repeat for more.", show_default=False),
]
Side = Annotated[str, Parameter(help="The side to coach.")]
Effort = Annotated[float, Parameter(help="The admiral's play-outs, as a multiple of the usual.")]
SearchSeed = Annotated[int, whole("The dice of the play-outs, which are not those of the battle.")]
Turns = Annotated[int | None, whole("Stop after this turn.")]
RecordFile = Annotated[Path | None, Parameter(help="Save the battle to this file.")]
Json = Annotated[bool, switch("Print one JSON value and nothing else.")]
Moves = Annotated[bool, switch("Report every unit's order and move.")]
Dice = Annotated[bool, switch("Report every move, every event and every die.")]


def pairs(flag: str, example: str, words: Iterable[str]) -> dict[str, str]:
    """Read KEY=VALUE arguments. Of two for one key, the later counts."""
    found = {}
    for word in words:
        key, _, value = word.rpartition("=")
        if not key.strip() or not value.strip():
            raise refusal(f"cannot read {quote(word)}; expected something like {flag} {example}", flag)
        found[fold(key)] = key.strip(), value.strip()
    return dict(found.values())


def chosen_bots(words: Iterable[str]) -> dict[str, str]:
    return pairs("--bot", "Tsarist=drift", words)


def chosen_options(words: Iterable[str]) -> dict[str, str]:
    return pairs("--set", "fire=alternating", words)
