"""This module covers heat, in the end phase."""

from sim.ground.profiles.strike.element import SHUTDOWN, Element
from sim.ground.profiles.strike.events import HeatChanged
from sim.ground.profiles.strike.kinds import MECH, WITH_HEAT
from sim.ground.state.battle import BattleState
from sim.ground.state.terrain import DEPTHS

MOST_OUTSIDE_HEAT = 2


def settle_heat(battle: BattleState, element: Element) -> None:
    """Firing as usual does not cool a unit; only a turn without firing does, as a shutdown is."""
    if element.card.kind not in WITH_HEAT or element.is_doomed:
        return
    is_mech, heat = element.card.kind == MECH, 0
    if element.has_fired:
        heat = element.heat + element.heat_taken_on + (is_mech and element.figures.has_engine_hit)
        heat = max(0, heat - (is_mech and battle.board.cells[element.hex].terrain in DEPTHS))
    heat = min(SHUTDOWN, heat + min(MOST_OUTSIDE_HEAT, element.outside_heat))
    if heat != element.heat:
        element.heat = heat
        battle.emit(HeatChanged(element.id, heat))
