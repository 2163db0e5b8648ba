"""This module covers fire arcs: four in 2nd edition and six in the Fleet Book.

A weapon's arcs are held as a bit for each.
"""

from sim.core.rule import row, rule
from sim.fullthrust.rules.editions import Edition
from sim.space.geometry import EAST, EDGE, NORTH, relative

# Each edition's run clockwise from the bow, and are numbered apart, so that an arc's number says which it is.
MOST_ARCS = 6
FORE, STARBOARD, AFT, PORT = range(4)
BOW, FORE_STARBOARD, AFT_STARBOARD, STERN, AFT_PORT, FORE_PORT = range(MOST_ARCS, 2 * MOST_ARCS)
EVERY_ARC = (1 << MOST_ARCS) - 1 << BOW  # of the Fleet Book
FIRST_ARC = (FORE, BOW)
ARC_COUNT = (4, MOST_ARCS)
LETTERS = (
    {"F": FORE, "P": PORT, "S": STARBOARD, "A": AFT},
    {"FP": FORE_PORT, "F": BOW, "FS": FORE_STARBOARD, "AS": AFT_STARBOARD, "A": STERN, "AP": AFT_PORT},
)


@rule
def covers(arcs: int, arc: int) -> bool:
    return arcs >> arc & 1 == 1


@rule
def is_aft(arc: int) -> bool:
    return arc in (AFT, STERN)


@rule
def arcs_of(edition: Edition) -> range:
    return range(row(FIRST_ARC, edition), row(FIRST_ARC, edition) + row(ARC_COUNT, edition))


@rule
def arcs_toward(edition: Edition, course: int, dx: float, dy: float) -> tuple[int, int]:
    """Return the arc that an offset lies in, twice; or, exactly on a boundary, the arcs on either side of it."""
    ahead, starboard = relative(course, dx, dy)
    if edition == Edition.FLEET_BOOK:
        end = BOW if ahead >= -EDGE else STERN
        side, quarter = (FORE_STARBOARD, AFT_STARBOARD) if starboard > 0 else (FORE_PORT, AFT_PORT)
        if abs(ahead) <= EDGE < abs(starboard):
            return side, quarter
        beam, lead = side if ahead > 0 else quarter, abs(ahead) * EAST[1] - abs(starboard) * NORTH[1]
    else:
        end = FORE if ahead >= -EDGE else AFT
        beam, lead = STARBOARD if starboard > 0 else PORT, abs(ahead) - abs(starboard)
    if lead > EDGE or abs(starboard) <= EDGE:  # a ship on the very same spot counts as ahead
        return end, end
    if lead < -EDGE:
        return beam, beam
    return end, beam


def arc_letters(arcs: int) -> list[str]:
    return [letter for letters in LETTERS for letter, arc in letters.items() if covers(arcs, arc)]


def are_adjacent(arcs: int) -> bool:
    """Say whether some of the Fleet Book's arcs are adjacent."""
    ring = [covers(arcs, arc) for arc in arcs_of(Edition.FLEET_BOOK)]
    return sum(this and not ring[place - 1] for place, this in enumerate(ring)) <= 1
