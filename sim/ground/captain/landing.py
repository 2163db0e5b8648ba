"""This module chooses where a unit drops. It cannot attack as it lands, so it lands out of the enemy's range."""

from sim.ground.captain.footing import COVER
from sim.ground.rules.reach import Reach
from sim.ground.state.grid import Hex, length, within

CLEARANCE, DEPTH = 8, 3  # hexes from every enemy; and of the ground beyond that which is looked at
HEXES_FOR_COVER = 5


def landing_for(reach: Reach) -> Hex | None:
    """The side lands together, off the enemy who is furthest from the strongest of its friends."""
    battle, piece = reach.battle, reach.piece
    if not (enemies := [each for each in battle.enemies_of(piece) if not each.card.is_flying]):
        return None
    strongest = max(enemies, key=lambda each: each.points).hex
    flank = max((each.hex for each in enemies), key=lambda spot: length(spot - strongest))
    near = [each.hex for each in enemies if length(each.hex - flank) <= 2 * CLEARANCE + DEPTH]
    first = next((each.hex for each in battle.on_field(piece.side) if not each.card.is_flying), None)

    def drawback(spot: Hex) -> float:
        apart = -length(spot - strongest) if first is None else length(spot - first)
        return length(spot - flank) + apart / 2 - HEXES_FOR_COVER * COVER.get(battle.board.cells[spot].terrain, 0)

    spots = (spot for step in within(CLEARANCE + DEPTH) if (spot := flank + step) in reach.gaits)
    clear = (spot for spot in spots if all(length(spot - each) >= CLEARANCE for each in near))
    return min(clear, key=drawback, default=None)
