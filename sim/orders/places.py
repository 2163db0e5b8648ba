"""This module reads the hexes, places and directions of a ground map."""

import re

import lark

from sim.core.names import fold, quote, suggest
from sim.core.scenario import COMPASS, DIRECTIONS
from sim.core.vocabulary import Vocabulary
from sim.orders.names import Names
from sim.orders.syntax import OrderError

HEX_FORMS = 'expected a column and a row, such as "5,12" or "0512"'
PLACE_FORMS = 'expected a settlement, a jump point, or something like "G23", "orbit 2" or "system 0703"'


def read_direction(text: str) -> int:
    directions = {fold(word): number for word, number in DIRECTIONS.items()}
    if fold(text) not in directions:
        is_sideways = fold(text) in ("east", "west", "e", "w")
        hint = "hexes have no side there; expected north-east, say" if is_sideways else suggest(text, COMPASS)
        raise OrderError(f"cannot face {quote(text.strip())}; {hint}")
    return directions[fold(text)]


def is_hex(text: lark.Token, names: Names) -> bool:
    if names.scenario.vocabulary.map_size is None:
        return False
    places = names.scenario.vocabulary.places
    is_place = fold(text) in places or re.fullmatch(r"(hex )?[0-9]+", fold(text)) is not None
    is_like_one = bool(places) and re.fullmatch(r"(hex |orbit |system )?[a-z]? ?[0-9]+", fold(text)) is not None
    return text.type == "POINT" or ((is_place or is_like_one) and fold(text) not in names.numbers)


def _read_place(text: lark.Token, vocabulary: Vocabulary) -> tuple[int, int]:
    """Read a place in a campaign by its name, or by its column and row on the chart."""
    name, figures = fold(text).removeprefix("hex "), tuple(map(float, re.findall("-?[0-9.]+", text)))
    place = next((each for each in vocabulary.place_names if each == figures), None) if text.type == "POINT" else None
    if place := place or vocabulary.places.get(name) or vocabulary.places.get(name.replace(" ", "")):
        return place
    raise OrderError(f"there is no place {quote(text.strip())}; {PLACE_FORMS}")


def read_hex(text: lark.Token, names: Names) -> tuple[int, int]:
    """Read a hex as a column and a row, or as the four figures that a map prints."""
    if names.scenario.vocabulary.places:
        return _read_place(text, names.scenario.vocabulary)
    figures = re.findall("-?[0-9.]+", text)
    if len(figures) == 1 and len(figures[0]) == 4:
        figures = [figures[0][:2], figures[0][2:]]
    if len(figures) != 2 or any(float(figure) % 1 for figure in figures):
        raise OrderError(f"cannot read the hex {quote(text.strip())}; {HEX_FORMS}")
    (column, row), (columns, rows) = (
        (int(float(each)) for each in figures),
        names.scenario.vocabulary.map_size or (0, 0),
    )
    if not (1 <= column <= columns and 1 <= row <= rows):
        raise OrderError(
            f"{column},{row} is off the map; expected a column from 1 to {columns} and a row from 1 to {rows}"
        )
    return column, row
