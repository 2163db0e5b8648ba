"""A Full Thrust ship carried on to another battle, or corrected in this one."""

import attrs

from sim.core.entries import Entry
from sim.core.names import with_counts
from sim.fullthrust.roster import read_lost
from sim.fullthrust.scenario import FleetScenario, ShipState
from sim.fullthrust.ship import rows_lost
from sim.space.survivors import CORRECTED_KEYS, Table, corrected_place, re_entering, survives, with_corrected_status


def survivor(
    scenario: FleetScenario, states: tuple[ShipState, ...], unit: int, turn: int, table: Table
) -> Table | None:
    state = states[unit]
    if not survives(state):
        return None
    harm = {"damage": state.damage, "lost": with_counts(state.lost)}
    rest = {key: value for key, value in re_entering(scenario, unit, state, turn, table).items() if key not in harm}
    return rest | {key: value for key, value in harm.items() if value}


def correct(scenario: FleetScenario, unit: int, state: ShipState, entry: Entry) -> ShipState:
    table, design = entry.table(CORRECTED_KEYS), scenario.ships[unit].design
    place, damage = corrected_place(state, table), table["damage"].integer(0, design.hull - 1, state.damage)
    return attrs.evolve(
        with_corrected_status(state, scenario.units[unit].side, table["status"]),
        **place._asdict(),
        damage=damage,
        rows_checked=rows_lost(design.hull, design.rows, damage) if table["damage"] else state.rows_checked,
        lost=read_lost(table["lost"], design) if table["lost"] else state.lost,
    )
