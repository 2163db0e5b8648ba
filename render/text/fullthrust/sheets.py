"""A Full Thrust ship's record sheet."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from rich.text import Text

from render.text.fullthrust.briefing import whereabouts
from render.text.page import line
from render.text.sheet import Gauge, Sheet, Zone, merged, section, standing_of, title_of
from sim.core.status import Status
from sim.files.records import Record
from sim.fullthrust.arcs import ARCS
from sim.fullthrust.muster import ship_at
from sim.fullthrust.scenario import FleetScenario, ShipState
from sim.fullthrust.ship import Ship, boxes_in_row, is_working
from sim.fullthrust.systems import Fitting, Kind
from sim.fullthrust.weapons import BAND, BANDS, expected_damage


def sheet(record: Record, turn: int, number: int) -> Sheet:
    state = cast(ShipState, record.turns[turn].snapshot.units[number])
    ship = ship_at(cast(FleetScenario, record.scenario), number, state)
    parts: list[Text | Gauge] = [
        standing_of(record, number, state),
        *([line(whereabouts(state))] if state.on_field or state.status == Status.WAITING else []),
        line(f"Thrust {ship.thrust} of {ship.full_thrust}, {ship.points} points"),
        section(f"Hull: {ship.hull - ship.damage} of {ship.hull}"),
        *_rows(ship),
        section("Systems"),
        *_systems(ship),
    ]
    return Sheet(title_of(record, number), parts, merged(_zones(ship)), "the damage to expect on a ship with no screen")


def _rows(ship: Ship) -> Iterator[Gauge]:
    damage = ship.damage
    for row in range(ship.rows):
        boxes = boxes_in_row(ship.hull, ship.rows, row)
        yield Gauge(f"Row {row + 1}", max(0, boxes - damage), boxes)
        damage = max(0, damage - boxes)


def _systems(ship: Ship) -> Iterator[Text]:
    fitted = Counter(Fitting(system.kind, system.arcs) for system in ship.systems)
    working = Counter(Fitting(system.kind, system.arcs) for system in ship.systems if is_working(system))
    for fitting, count in fitted.items():
        name = f"{count} x {fitting}" if count > 1 else str(fitting)
        if not working[fitting]:
            yield line((name, "dim strike"), (" lost", "yellow"))
        elif fitting.kind == Kind.DRIVE and ship.thrust < ship.full_thrust:
            yield line(name, (" at half thrust", "yellow"))
        else:
            yield line(name, (f", {count - working[fitting]} lost" if working[fitting] < count else "", "yellow"))


def _zones(ship: Ship) -> Iterator[Zone]:
    width = 360 / ARCS
    for arc in range(ARCS):
        for band in range(BANDS):
            if damage := expected_damage(ship.armament, arc, band, 0):
                yield Zone((arc - 0.5) * width, (arc + 0.5) * width, band * BAND, (band + 1) * BAND, damage)
