"""This module chooses where a unit goes to keep out of a fight."""

from collections.abc import Sequence

from sim.ground.captain.footing import COVER
from sim.ground.rules.reach import Reach
from sim.ground.state.grid import Hex, length
from sim.ground.state.piece import Piece

HEXES_FOR_COVER = 10
PER_HEX_MOVED = 0.05


def shelter_for(reach: Reach, enemies: Sequence[Piece]) -> Hex | None:
    """Return the nearest cover that is beyond what these enemies could move and fire in a turn, or else furthest."""
    here, cells = reach.piece.hex, reach.battle.board.cells
    hunters = [
        (each.hex, each.mobility.walk + each.reach + 1)
        for each in enemies
        if each.reach and not (each.card.is_flying or each.card.is_artillery)
    ]

    def safety(spot: Hex) -> float:
        gap = min([0, *(length(spot - there) - strike for there, strike in hunters)])
        return gap + HEXES_FOR_COVER * COVER.get(cells[spot].terrain, 0) - PER_HEX_MOVED * length(spot - here)

    return max(reach.gaits, key=safety, default=None)
