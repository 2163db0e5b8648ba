"""This module covers fire arcs, the side that an attack strikes, and range brackets."""

import enum

from sim.core.hexes import SECTORS, sector_of
from sim.core.rule import rule
from sim.core.status import Worded


class Arc(Worded):
    NOSE = 0
    LEFT_WING = 1
    RIGHT_WING = 2
    FORE_LEFT = 3
    FORE_RIGHT = 4
    LEFT_BROADSIDE = 5
    RIGHT_BROADSIDE = 6
    AFT_LEFT = 7
    AFT_RIGHT = 8
    LEFT_WING_AFT = 9
    RIGHT_WING_AFT = 10
    AFT = 11


class Aspect(enum.IntEnum):
    NOSE = 0
    RIGHT = 1
    AFT = 2
    LEFT = 3


ARCS = len(Arc)

# Degrees clockwise from the nose. A square bracket includes its edge, and a round one does not.
BEARINGS = {
    Arc.NOSE: ("(", -60, 60, ")"),
    Arc.LEFT_WING: ("(", -60, 0, "]"),
    Arc.RIGHT_WING: ("[", 0, 60, ")"),
    Arc.FORE_LEFT: ("(", -120, 0, ")"),
    Arc.FORE_RIGHT: ("(", 0, 120, ")"),
    Arc.LEFT_BROADSIDE: ("[", 240, 300, "]"),
    Arc.RIGHT_BROADSIDE: ("[", 60, 120, "]"),
    Arc.AFT_LEFT: ("(", 180, 300, ")"),
    Arc.AFT_RIGHT: ("(", 60, 180, ")"),
    Arc.LEFT_WING_AFT: ("[", 180, 240, ")"),
    Arc.RIGHT_WING_AFT: ("(", 120, 180, "]"),
    Arc.AFT: ("(", 120, 240, ")"),
}
ASPECT_BEARINGS = {
    Aspect.NOSE: ("[", -30, 30, "]"),
    Aspect.RIGHT: ("(", 30, 150, "]"),
    Aspect.AFT: ("(", 150, 210, ")"),
    Aspect.LEFT: ("[", 210, 330, ")"),
}


def _sectors(opens: str, first: int, last: int, closes: str) -> list[int]:
    return [sector % SECTORS for sector in range(first // 15 + (opens == "("), last // 15 + (closes == "]"))]


ARCS_COVERING = tuple(
    sum(1 << arc for arc, span in BEARINGS.items() if sector in _sectors(*span)) for sector in range(SECTORS)
)
ASPECTS = tuple(
    int(aspect) for sector in range(SECTORS) for aspect, span in ASPECT_BEARINGS.items() if sector in _sectors(*span)
)

BRACKETS = 4
STANDARD_RANGES = (6, 12, 20, 25)
CAPITAL_RANGES = (12, 24, 40, 50)


@rule
def as_flown(sector: int, rolled: bool) -> int:
    """A craft that has rolled over has its left and right swapped."""
    return (SECTORS - sector) % SECTORS if rolled else sector


@rule
def arcs_toward(dq: int, dr: int, facing: int, rolled: bool) -> int:
    return ARCS_COVERING[as_flown(sector_of(dq, dr, facing), rolled)]


@rule
def covers(arcs: int, arc: int) -> bool:
    return arcs >> arc & 1 == 1


@rule
def bracket_of(hexes: int, is_long_ranged: bool) -> int:
    """Return 0 for short range to 3 for extreme, and BRACKETS beyond it."""
    for bracket in range(BRACKETS):
        if hexes <= (CAPITAL_RANGES[bracket] if is_long_ranged else STANDARD_RANGES[bracket]):
            return bracket
    return BRACKETS
