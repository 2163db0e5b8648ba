"""A Full Thrust ship carried on to another battle, or corrected in this one."""

import attrs

from sim.core.entries import Entry
from sim.core.names import plainly_keyed, with_counts
from sim.core.status import Status
from sim.fullthrust.fighters.traits import FULL_STRENGTH
from sim.fullthrust.scenario import FleetScenario, ShipState
from sim.fullthrust.systems import Fitting, Kind
from sim.fullthrust.wear import WEAR_KEYS, read_vector, read_wear
from sim.space.survivors import CORRECTED_KEYS, Table, corrected_place, re_entering, survives, with_corrected_status


def survivor(
    scenario: FleetScenario, states: tuple[ShipState, ...], unit: int, turn: int, table: Table
) -> Table | None:
    """A docked ship starts beside its host, and fighters aboard the ship that brought them."""
    state, host = states[unit], scenario.ships[unit].bound_for
    if state.carrier is not None and states[state.carrier].on_field:
        state = attrs.evolve(state, status=states[state.carrier].status, on_field=True)
    if not survives(state):
        return None
    changed = {
        "damage": state.damage,
        "lost": with_counts(state.lost),
        "armour_lost": state.armour_lost,
        "loads": list(state.loads),
        "fighters": _strengths(scenario, states, unit, table),
    }
    if state.status != Status.WAITING:
        is_adrift = state.on_field and state.vector and state.speed
        changed["heading"] = round(state.heading, 6) or 360 if is_adrift else 0
    if host is not None and (state.has_delivered or not survives(states[host])):
        changed["bound_for"] = ""
    rest = {key: value for key, value in re_entering(scenario, unit, state, turn, table).items() if key not in changed}
    return rest | {key: value for key, value in changed.items() if value}


def _strengths(scenario: FleetScenario, states: tuple[ShipState, ...], carrier: int, table: Table) -> list[int]:
    """By the groups of its design, of which the battle had only those with some strength; nothing if all are whole.

    If it has too few hangars left, the weakest stay behind.
    """
    ends = (state for state, ship in zip(states, scenario.ships, strict=True) if ship.state.carrier == carrier)
    before = plainly_keyed(table).get("fighters") or [FULL_STRENGTH] * len(scenario.ships[carrier].design.groups)
    after = [was and (FULL_STRENGTH - end.damage if survives(end := next(ends)) else 0) for was in before]
    design, hangar = scenario.ships[carrier].design, Fitting(Kind.HANGAR)
    room = design.systems.count(hangar) - states[carrier].lost.count(str(hangar))
    for place in sorted(range(len(after)), key=lambda place: -after[place])[room:]:
        after[place] = 0
    return after if set(after) - {FULL_STRENGTH} else []


def correct(scenario: FleetScenario, unit: int, state: ShipState, entry: Entry) -> ShipState:
    if state.group:
        table = entry.table(["position", "damage"])
        x, y = table["position"].point() if table["position"] else state.place[:2]
        return attrs.evolve(state, x=x, y=y, damage=table["damage"].integer(0, FULL_STRENGTH - 1, state.damage))
    table = entry.table(dict.fromkeys([*CORRECTED_KEYS, *WEAR_KEYS, *(["heading"] if state.vector else [])]))
    place = corrected_place(state, table)
    if state.vector and (table["heading"] or place.speed != state.speed):
        kept = attrs.evolve(table["heading"], value=state.heading if state.speed else None)
        state = attrs.evolve(state, vector=read_vector(table["heading"] or kept, place.course, place.speed))
    state = with_corrected_status(state, scenario.units[unit].side, table["status"])
    return read_wear(attrs.evolve(state, **place._asdict()), table, scenario.ships[unit].design)
