"""This reads how a ship stands as it starts, or as a referee corrects it: its losses, its ammunition and its vector."""

import math
from collections import Counter
from typing import Any

import attrs

from sim.core.entries import Entry
from sim.core.names import listed
from sim.fullthrust.loading.fittings import MAX_SIZE, Outfitter
from sim.fullthrust.rules.armoury import ARMOURY
from sim.fullthrust.rules.designs.design import MAX_LAYERS, MAX_MASS, MAX_SYSTEMS, Design
from sim.fullthrust.rules.designs.second import SecondEditionDesign
from sim.fullthrust.rules.hull import rows_lost
from sim.fullthrust.rules.systems import TIMED, is_among
from sim.fullthrust.state.scenario import ShipState
from sim.fullthrust.state.snapshots import LONGEST_TIMER, fit_out, wear_of
from sim.space.geometry import EAST, NORTH

WEAR_KEYS = ("damage", "lost", "armour_lost", "loads", "past_repair", "troops_lost", "timers")
UNKNOWN_DESIGN = SecondEditionDesign(name="", mass=MAX_MASS, thrust=0)
DEGREES_PER_POINT = 30


def read_wear(state: ShipState, table: dict[str, Entry], design: Design) -> ShipState:
    """What the table does not give stays as it is."""
    if design is UNKNOWN_DESIGN:
        return state
    damage = table["damage"].integer(0, design.hull - 1, default=state.damage)
    loads = _read_loads(table["loads"], design) if table["loads"] else state.loads
    lost = _read_lost(table["lost"], design, loads) if table["lost"] else state.lost
    timers = _read_timers(table["timers"], design) if table["timers"] else state.timers
    needled = () if table["lost"] else state.needled
    if table["past_repair"]:
        needled = _read_lost(table["past_repair"], design, loads)
        if Counter(needled) - Counter(lost):
            table["past_repair"].refuse("only what is lost can be past repair; list it under lost too")
            needled = ()
    return attrs.evolve(
        state,
        damage=damage,
        rows_checked=rows_lost(design.edition, design.hull, design.rows, damage)
        if table["damage"]
        else state.rows_checked,
        **_read_armour(table["armour_lost"], design),
        troops_lost=table["troops_lost"].integer(0, design.hull, default=state.troops_lost),
        **wear_of(fit_out(design, lost, needled, loads, timers)),
    )


def _read_armour(entry: Entry, design: Design) -> dict[str, Any]:
    """It gives the boxes lost in all, or in each layer."""
    if not isinstance(entry.value, list):
        return {"armour_lost": entry.integer(0, design.armour), "layers_lost": ()} if entry else {}
    layers = entry.items(MAX_LAYERS)
    if len(layers) != len(design.layers):
        entry.expect(f"a number, or one for each layer of armour, and the design has {len(design.layers)}")
        return {}
    lost = tuple(layer.integer(0, boxes) for layer, boxes in zip(layers, design.layers, strict=True))
    return {"armour_lost": sum(lost), "layers_lost": lost}


def _read_timers(entry: Entry, design: Design) -> tuple[int, ...]:
    timed = [str(each) for each in design.systems if is_among(each.kind, TIMED)]
    timers = tuple(item.integer(0, LONGEST_TIMER) for item in entry.items(MAX_SYSTEMS))
    if len(timers) not in (0, len(timed)):
        entry.expect(f"the turns for each of {listed(timed)}" if timed else "nothing, since the design counts no turns")
        return ()
    return timers


def read_vector(heading: Entry, course: int, speed: int) -> tuple[float, float]:
    """With no heading, it is along the course."""
    degrees = heading.number(0, 360) if heading else course * DEGREES_PER_POINT
    if degrees % DEGREES_PER_POINT == 0:
        point = int(degrees) // DEGREES_PER_POINT
        return speed * EAST[point], speed * NORTH[point]
    angle = math.radians(degrees)
    return round(speed * math.sin(angle), 9), round(speed * math.cos(angle), 9)  # or machines might differ


def _read_loads(entry: Entry, design: Design) -> tuple[int, ...]:
    items = entry.items(MAX_SYSTEMS) if isinstance(entry.value, list) else [entry]
    loads = tuple(item.integer(0, MAX_SIZE) for item in items)
    try:
        fit_out(design, (), (), loads)
    except ValueError as error:
        entry.refuse(f"{error}, for {listed(str(each) for each in design.systems if each.load)}")
        return ()
    return loads


def _read_lost(entry: Entry, design: Design, loads: tuple[int, ...]) -> tuple[str, ...]:
    lost: list[str] = []
    outfitter = Outfitter(type(design), [*ARMOURY[design.edition].values(), *design.models])
    for item in entry.items(MAX_SYSTEMS):
        try:
            more = [str(fitting) for fitting in outfitter.parse(item.name())]
            fit_out(design, lost + more, (), loads)
            lost += more
        except ValueError as error:
            item.refuse(f"{error}; its systems are {listed(dict.fromkeys(map(str, design.systems)))}")
    return tuple(lost)
