"""This module covers contacts' numbers and names.

A unit is numbered when it is first seen, so that its number tells nothing else.
"""

import re

from sim.core.names import fold
from sim.core.rule import rule

SERIES = "-FDSWJ"
"""Craft that come out of a carrier are numbered in a series for each kind, such as F for fighters."""
IN_A_SERIES = 1000
BY_CONTACT = 1 << 48
"""A line names a contact by this plus its number, in place of a unit."""
UNSEEN = BY_CONTACT
"""No unit has this number, so a clause that names it always waits."""


@rule
def series_of(carrier: int, series: int) -> int:
    """Return the number before the first of a series, from the number of its carrier."""
    return (carrier * 10 + series) * IN_A_SERIES


def contact_name(word: str, number: int) -> str:
    """Return a name such as "Contact 9", or "Contact 9-F2" for the second group of fighters seen to leave it."""
    prefix, place = divmod(number, 10 * IN_A_SERIES)
    if not prefix:
        return f"{word} {number}"
    return f"{contact_name(word, prefix)}-{SERIES[place // IN_A_SERIES]}{place % IN_A_SERIES}"


def contact_number(word: str, name: str) -> int | None:
    """Return the number that a name gives, or None if it is no contact's."""
    found = re.fullmatch(rf"{fold(word)} ?([1-9][0-9]{{0,3}})((?: [fdswj][1-9][0-9]{{0,2}}){{0,2}})", fold(name))
    if found is None:
        return None
    number = int(found[1])
    for part in found[2].split():
        number = series_of(number, SERIES.index(part[0].upper())) + int(part[1:])
    return number
