"""The four 90-degree fire arcs. A weapon's arcs are held as a bit for each."""

from sim.core.rule import rule
from sim.space.geometry import EDGE, relative

FORE, STARBOARD, AFT, PORT = 0, 1, 2, 3
ARCS = 4
LETTERS = {"F": FORE, "P": PORT, "S": STARBOARD, "A": AFT}


@rule
def covers(arcs: int, arc: int) -> bool:
    return arcs >> arc & 1 == 1


@rule
def arcs_toward(course: int, dx: float, dy: float) -> tuple[int, int]:
    """The arc that an offset lies in, twice; or, exactly on a boundary, the arcs on either side of it."""
    ahead, starboard = relative(course, dx, dy)
    end = FORE if ahead >= -EDGE else AFT
    beam = STARBOARD if starboard > 0 else PORT
    lead = abs(ahead) - abs(starboard)
    if lead > EDGE or abs(starboard) <= EDGE:  # a ship on the very same spot counts as ahead
        return end, end
    if lead < -EDGE:
        return beam, beam
    return end, beam


def arc_letters(arcs: int) -> list[str]:
    return [letter for letter, arc in LETTERS.items() if covers(arcs, arc)]
