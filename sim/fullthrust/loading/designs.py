"""This module reads a design.

One that gives its hull boxes is of the Fleet Book; in 2nd edition they follow from mass.
"""

from collections.abc import Mapping
from typing import Any

from sim.core.entries import Entry
from sim.core.names import quote
from sim.core.unsupported import read_unsupported
from sim.fullthrust.loading.fittings import Outfitter
from sim.fullthrust.rules.designs.design import MAX_DOCKS, MAX_LAYERS, MAX_MASS, MAX_SYSTEMS, STATION_DOCKS, Design
from sim.fullthrust.rules.designs.fleetbook import BOX_PRICES, USUAL_ROWS, FleetBookDesign
from sim.fullthrust.rules.designs.second import SecondEditionDesign
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.systems import BUILT_IN, CORE, is_among

KEYS = (
    "mass",
    "thrust",
    "systems",
    "ftl",
    "merchant",
    "docks",
    "hull",
    "rows",
    "armour",
    "advanced_drive",
    "unsupported",
)


def read_design(outfitters: Mapping[type[Design], Outfitter], has_core: bool, entry: Entry) -> Design:
    table = entry.table(KEYS)
    faults_before = len(entry.problems.faults)
    rules = FleetBookDesign if table["hull"] else SecondEditionDesign
    mass, hull = table["mass"].integer(1, MAX_MASS), _read_hull(table)
    is_weighed = len(entry.problems.faults) == faults_before
    thrust = table["thrust"].integer(0, rules.most_thrust)
    design = rules(
        name=entry.key_as_name(),
        mass=mass if is_weighed else MAX_MASS,  # so that no other fault follows from this one
        thrust=thrust,
        fittings=tuple(
            each for item in table["systems"].items(MAX_SYSTEMS) for each in _read_fittings(item, outfitters[rules])
        ),
        has_core=has_core,
        has_ftl=table["ftl"].flag(default=True),
        is_merchant=table["merchant"].flag(default=False),
        docks=table["docks"].integer(0, MAX_DOCKS, default=0 if thrust else STATION_DOCKS),
        unsupported=read_unsupported(table["unsupported"]),
        **hull,
    )
    is_as_imported = bool(design.unsupported)  # which may not add up under our rules, and fights only by choice
    for fault in design.broken_limits() if is_as_imported or not is_weighed else design.faults():
        (table["systems"] or entry).refuse(f"design {quote(design.name)}: {fault}")
    return design


def _read_hull(table: dict[str, Entry]) -> dict[str, Any]:
    if table["hull"]:
        return {
            "boxes": table["hull"].integer(1, MAX_MASS),
            "hull_rows": table["rows"].integer(min(BOX_PRICES), max(BOX_PRICES), default=USUAL_ROWS),
            "layers": _read_layers(table["armour"]),
            "has_advanced_drive": table["advanced_drive"].flag(default=False),
        }
    for entry in filter(None, (table["rows"], table["armour"], table["advanced_drive"])):
        entry.refuse(f"only a Fleet Book design has {entry.key}; give its hull boxes too, as in hull = 12")
    return {}


def _read_layers(entry: Entry) -> tuple[int, ...]:
    if isinstance(entry.value, list):
        return tuple(layer.integer(1, MAX_MASS) for layer in entry.items(MAX_LAYERS))
    return tuple(filter(None, [entry.integer(0, MAX_MASS, default=0)]))


def _read_fittings(entry: Entry, outfitter: Outfitter) -> list[Fitting]:
    text = entry.name()
    try:
        fittings = outfitter.parse(text) if text else []
    except ValueError as error:
        entry.refuse(str(error))
        return []
    if any(is_among(fitting.kind, BUILT_IN) for fitting in fittings):
        source = "the core_systems option" if is_among(fittings[0].kind, CORE) else "thrust and ftl"
        entry.refuse(f"{quote(text)} follows from {source}; leave it out of systems")
        return []
    return fittings
