"""This module holds a Full Thrust ship carried on to another battle, or corrected in this one."""

from typing import cast

import attrs

from sim.core.entries import Entry, Table
from sim.core.names import with_counts
from sim.core.status import Status
from sim.fullthrust.loading.damage import WEAR_KEYS, read_vector, read_wear
from sim.fullthrust.rules.fighters.combat import BALKS_TO_GO_HOME
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH
from sim.fullthrust.state.scenario import FleetScenario, GroupState, ShipState
from sim.space.scenario import ENTRANCE_KEYS
from sim.space.survivors import (
    CORRECTED_KEYS,
    corrected_place,
    re_entering,
    ready_turn_after,
    survives,
    with_corrected_status,
)


def survivor(
    scenario: FleetScenario, states: tuple[ShipState, ...], unit: int, turn: int, table: Table
) -> Table | None:
    """Every group is listed by itself, since it may have left its carrier or outlived it."""
    state, port = states[unit], scenario.ships[unit].bound_for
    if not survives(states, unit):
        return None
    aboard = None if state.aboard is None else scenario.units[state.aboard].name
    if state.group:
        return _group_table(scenario, states, unit, turn, aboard)
    changed: Table = {
        "aboard": aboard,
        "damage": state.damage,
        "lost": with_counts(state.lost),
        "past_repair": with_counts(state.needled),
        "armour_lost": list(state.layers_lost) or state.armour_lost,
        "timers": list(state.timers),
        "troops_lost": state.troops_lost,
        "loads": list(state.loads),
        "groups": None,
        "fighters": [0] * len(scenario.ships[unit].design.groups),
    }
    if state.status != Status.WAITING:
        is_adrift = state.on_field and state.vector and state.speed
        changed["heading"] = round(state.heading, 6) or 360 if is_adrift else 0
    if port is not None and (state.has_delivered or not survives(states, port)):
        changed["bound_for"] = ""
    dropped = [*changed, *(ENTRANCE_KEYS if aboard else ())]
    rest = {key: value for key, value in re_entering(scenario, unit, state, turn, table).items() if key not in dropped}
    return rest | {key: value for key, value in changed.items() if value}


def _group_table(
    scenario: FleetScenario, states: tuple[ShipState, ...], unit: int, turn: int, aboard: str | None
) -> Table:
    state, listed = states[unit], scenario.units[unit]
    group = cast(GroupState, state.group)
    has_home = not aboard and group.home != unit and survives(states, group.home)
    table = {"name": listed.name, "group": listed.design, "aboard": aboard}
    table |= {} if aboard else scenario.place_table(state.place)
    more = {
        "fighters": state.damage and FULL_STRENGTH - state.damage,
        "home": has_home and scenario.units[group.home].name,
        "turns_spent": group.turns_spent,
        "balks": min(group.balks, BALKS_TO_GO_HOME),
        "ready_turn": ready_turn_after(turn, group.ready_turn),
        "identified": state.is_identified and not aboard,
    }
    return {key: value for key, value in (table | more).items() if value} | {"endurance": group.endurance}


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
    state = with_corrected_status(scenario, unit, state, table["status"])
    return read_wear(attrs.evolve(state, **place._asdict()), table, scenario.ships[unit].design)
