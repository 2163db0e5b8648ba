"""This module holds a BattleSpace unit carried on to another battle, or corrected in this one."""

import itertools

import attrs

from sim.battlespace.loading.condition import CONDITION_KEYS, condition_table
from sim.battlespace.loading.damage import HARM_KEYS, Harm, harm_table, inflict
from sim.battlespace.rules.parts import Kind, Place
from sim.battlespace.state.build import ship_as_built, ship_at
from sim.battlespace.state.scenario import ShipState, TaskForceScenario
from sim.battlespace.state.ship import UNLIMITED, Ship
from sim.battlespace.state.snapshots import state_of
from sim.core.entries import Entry, Table
from sim.core.hexes import axial
from sim.core.names import with_counts
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.space.charging import FIRST_NEED
from sim.space.hexmove import beyond, point_along, take_pose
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
    scenario: TaskForceScenario, states: tuple[ShipState, ...], unit: int, turn: int, table: Table
) -> Table | None:
    state, placement = _less_the_stranded(states, unit), scenario.ships[unit]
    carrier = state.aboard
    if not state.fighters or not survives(states, unit):
        return None
    new = re_entering(scenario, unit, state, turn, table)
    dropped = [*HARM_KEYS, *CONDITION_KEYS, "aboard", "troops", "charges_from", "charge_rolls"]
    dropped += ENTRANCE_KEYS if carrier is not None else ()
    dropped += ["objective"] * (state.status != Status.ACTIVE and carrier is None)
    new = {key: value for key, value in new.items() if key not in dropped} | {"crew": placement.crew.word}
    if placement.kind == Kind.SQUADRON:
        left = [
            design.name
            for design, frame in zip(placement.designs, state.frames, strict=True)
            if frame.place != Place.LOST
        ]
        new.pop("design", None)
        new["fighters"] = [name for run in _runs(left) for name in with_counts(run)]
    more = {
        "aboard": None if carrier is None else scenario.units[carrier].name,
        "troops": state.troops,
        "charges_from": placement.charges_from and state.on_field and max(1, placement.charges_from - turn),
    }
    built, ship = ship_as_built(scenario, unit), ship_at(scenario, unit, state)
    ship.ready_turn = ready_turn_after(turn, ship.ready_turn)
    if more["charges_from"]:
        more["charge_rolls"] = min(FIRST_NEED, placement.charge_rolls + max(0, turn + 1 - placement.charges_from))
    ship.is_charged &= state.on_field
    names = {n: each.name for n, each in enumerate(scenario.units) if survives(states, n)}
    if ship.boarders and ship.boarded_from not in names:
        ship.boarded_from = next((n for n in names if scenario.units[n].side != ship.side), NOBODY)
    kept = harm_table(built, ship) | condition_table(built, ship, names)
    return new | {key: value for key, value in more.items() if value} | kept


def _less_the_stranded(states: tuple[ShipState, ...], unit: int) -> ShipState:
    """Return a squadron's state without the fighters that it left aboard a carrier that does not survive with it."""
    state = states[unit]
    if state.carrier is None or state.aboard is not None or survives(states, state.carrier):
        return state
    frames = (attrs.evolve(each, place=Place.LOST) if each.place == Place.ABOARD else each for each in state.frames)
    return attrs.evolve(state, frames=tuple(frames), carrier=None, is_launching=False)


def _runs(names: list[str]) -> list[list[str]]:
    return [list(run) for _, run in itertools.groupby(names)]


def correct(scenario: TaskForceScenario, unit: int, state: ShipState, entry: Entry) -> ShipState:
    table, ship = entry.table(CORRECTED_KEYS), ship_at(scenario, unit, state)
    place, given = corrected_place(state, table), ship_as_built(scenario, unit)
    if place.x % 1 or place.y % 1 or place.course % 2 == 0:
        entry.refuse("a craft is in a hex, on a course through a hexside: 1, 3, 5, 7, 9 or 11")
    ship.pose.q, ship.pose.r = axial(int(place.x), int(place.y))
    if table["position"] and beyond(scenario.field.map_size, ship.pose.q, ship.pose.r) > 0:
        table["position"].expect("a hex on the map")
    if table["speed"] or (table["course"] and not scenario.options.is_vector):
        point_along(ship.pose, place.course // 2, place.speed)
    ship.pose.facing = place.course // 2 % 6
    take_pose(ship, ship.pose)
    inflict(given, Harm(table["damage"], table["lost"], attrs.evolve(entry, value=None)))
    if table["damage"]:
        _take_damage_from(given, ship)
    if table["lost"]:
        _take_losses_from(given, ship)
    corrected = with_corrected_status(scenario, unit, state_of(ship), table["status"])
    if corrected.status != Status.DESTROYED:
        return corrected
    return attrs.evolve(
        corrected, carrier=None, frames=tuple(attrs.evolve(each, place=Place.LOST) for each in corrected.frames)
    )


def _take_damage_from(given: Ship, ship: Ship) -> None:
    for frame, meant in zip(ship.frames, given.frames, strict=True):
        if frame.place != Place.LOST:
            ship.damage += sum(frame.armour) - sum(meant.armour) + frame.structure - meant.structure
            frame.armour, frame.structure = meant.armour, meant.structure
    ship.quarters_checked = given.quarters_checked


def _take_losses_from(given: Ship, ship: Ship) -> None:
    """A bay that is put back has the ammunition that it has now."""
    for frame, meant in zip(ship.frames, given.frames, strict=True):
        frame.hits, frame.wing_hits = meant.hits, meant.wing_hits
    for hangar, meant_hangar in zip(ship.hangars, given.hangars, strict=True):
        hangar.room, hangar.doors = meant_hangar.room, meant_hangar.doors
    for bay, meant_bay in zip(ship.bays, given.bays, strict=True):
        for mount, meant_mount in zip(bay.mounts, meant_bay.mounts, strict=True):
            mount.volleys = meant_mount.volleys if meant_mount.volleys in (0, UNLIMITED) else mount.volleys
    ship.other_doors, ship.is_drive_wrecked = given.other_doors, given.is_drive_wrecked
