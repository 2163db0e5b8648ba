"""This module writes a Full Thrust ship's record sheet."""

import itertools
from collections.abc import Iterator
from typing import cast

from rich.text import Text

from render.text.fullthrust.briefing import whereabouts
from render.text.names import unit_name
from render.text.page import line
from render.text.sheet import Gauge, Icon, Sheet, Zone, initials, merged, section, standing_of, title_of
from sim.core.names import counted
from sim.core.status import Status
from sim.files.records import Record
from sim.fullthrust.rules.arcs import ARC_COUNT, arcs_of
from sim.fullthrust.rules.fighters.traits import full_endurance, move_of
from sim.fullthrust.rules.hull import boxes_in_row, crew_left
from sim.fullthrust.rules.systems import BOLTS, BUILT_IN, STORES, Kind, is_among
from sim.fullthrust.rules.volleys import damage_at_will
from sim.fullthrust.state.battle import Bearing
from sim.fullthrust.state.scenario import FleetScenario, ShipState
from sim.fullthrust.state.ship import ENDLESS, Ship, boxes_left, is_working
from sim.fullthrust.state.snapshots import ship_at

USUAL_SPEED = 6  # of a target, for a gravitic gun


def sheet(record: Record, turn: int, number: int) -> Sheet:
    state = cast(ShipState, record.turns[turn].snapshot.units[number])
    ship = ship_at(cast(FleetScenario, record.scenario), number, state)
    host = unit_name(record.scenario, state.carrier or 0)
    parts: list[Text | Gauge] = [
        standing_of(record, number, state),
        *([line(whereabouts(state))] if state.on_field or state.status == Status.WAITING else []),
        *([line("Aboard " if state.group else "Docked with ", host)] if state.status == Status.CARRIED else []),
        *(_group(record, ship) if state.group else _ship(ship)),
    ]
    zones_show, icons = "the damage to expect on a ship with no screen", [] if state.group else list(_icons(ship))
    return Sheet(title_of(record, number), parts, merged(_zones(ship)), zones_show, icons)


def _icons(ship: Ship) -> Iterator[Icon]:
    width = 360 / ARC_COUNT[ship.edition]
    for system in ship.systems:
        places = [place for place, arc in enumerate(arcs_of(ship.edition)) if system.arcs >> arc & 1]
        arcs = tuple(((place - 0.5) * width, (place + 0.5) * width) for place in places)
        deck = 0 if arcs else 2 if is_among(system.kind, BUILT_IN) else 1
        yield Icon(initials(system.fitting.name), str(system.fitting), deck, not is_working(system), arcs)


def _group(record: Record, group: Ship) -> Iterator[Text | Gauge]:
    traits, name = group.group.traits, record.units[group.id].design.capitalize()
    yield line(f'{name}: moves {move_of(group.edition, traits):g}", {group.points} points')
    yield Gauge("Fighters", boxes_left(group), group.hull)
    yield Gauge("Endurance", group.group.endurance, full_endurance(group.edition, traits))


def _ship(ship: Ship) -> Iterator[Text | Gauge]:
    yield line(
        f"Thrust {ship.thrust} of {ship.full_thrust}{', advanced' * ship.has_advanced_drive}, {ship.points} points"
    )
    yield section(f"Hull: {boxes_left(ship)} of {ship.hull}")
    for layer in reversed(range(ship.layer_count)):
        yield Gauge(
            f"Armour {layer + 1}" if ship.layer_count > 1 else "Armour", ship.layers[layer], ship.full_layers[layer]
        )
    yield from _rows(ship)
    yield section("Systems")
    yield from _systems(ship)
    if ship.crew:
        parties = crew_left(ship.crew, ship.hull, ship.damage)
        yield line("crew for ", counted(parties, "damage control party", "damage control parties"))


def _rows(ship: Ship) -> Iterator[Gauge]:
    damage = ship.damage
    for row in range(ship.rows):
        boxes = boxes_in_row(ship.edition, ship.hull, ship.rows, row)
        if boxes:
            yield Gauge(f"Row {row + 1}", max(0, boxes - damage), boxes)
        damage = max(0, damage - boxes)


def _systems(ship: Ship) -> Iterator[Text]:
    for label, twins in itertools.groupby(ship.systems, lambda system: str(system.fitting)):
        alike = list(twins)
        first, out = alike[0], sum(not is_working(system) for system in alike)
        name, word = f"{len(alike)} x {label}" if alike[1:] else label, "lost" if first.load == ENDLESS else "empty"
        if out == len(alike):
            turns = f", {counted(first.timer, 'turn')} to go" * (first.timer > 0 and not is_among(first.kind, BOLTS))
            yield line((name, "dim strike"), (f" {word}{turns}", "yellow"))
        elif not out and (charging := sum(system.timer > 0 for system in alike)):
            yield line(name, (f",{f' {charging}' * (len(alike) > 1)} charging", "yellow"))
        elif first.kind == Kind.DRIVE and ship.thrust < ship.full_thrust:
            yield line(name, (" at half thrust", "yellow"))
        elif is_among(first.kind, STORES):
            yield line(name, f", {sum(system.load for system in alike)} left")
        else:
            yield line(name, (f", {out} {word}" if out else "", "yellow"))


def _zones(ship: Ship) -> Iterator[Zone]:
    width = 360 / ARC_COUNT[ship.edition]
    edges = sorted({band * gun.band for gun in ship.models for band in range(round(gun.inches / gun.band) + 1)})
    for place, arc in enumerate(arcs_of(ship.edition)):
        for near, far in itertools.pairwise(edges):
            if damage := damage_at_will(ship, Bearing(arc=arc, inches=far, speed=USUAL_SPEED)):
                yield Zone((place - 0.5) * width, (place + 0.5) * width, near, far, damage)
