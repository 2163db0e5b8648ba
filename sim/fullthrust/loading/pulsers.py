"""This module reads how a ship's pulsers are set before the battle."""

import attrs

from sim.core.entries import Entry
from sim.fullthrust.rules.armoury import ARMOURY, SETTINGS
from sim.fullthrust.rules.designs.design import MAX_SYSTEMS, Design
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fitting import Fitting, mounted

UNSET = ARMOURY[Edition.FLEET_BOOK]["pulser"]
PULSERS = {way: ARMOURY[Edition.FLEET_BOOK][f"{way} pulser"] for way in SETTINGS}
CHOICES = PULSERS | {"short": PULSERS["close"]}


def settings_of(design: Design) -> list[str]:
    """Return the setting of each pulser, in the design's order, or nothing if they are as it lists them."""
    ways = {weapon.name: way for way, weapon in PULSERS.items()}
    return [ways[each.name] for each in design.fittings if each.name in ways] if design.has_set_pulsers else []


def with_pulsers_set(design: Design, entry: Entry) -> Design:
    """The entry gives one setting for all of them, or one for each."""
    if not entry:
        return design
    places = [place for place, each in enumerate(design.fittings) if each.weapon in (UNSET, *PULSERS.values())]
    ways = [each.choice(CHOICES) or UNSET for each in entry.one_or_more(MAX_SYSTEMS)]
    if not places or len(ways) not in (1, len(places)):
        entry.expect(f"one setting, or one for each pulser, and the design has {len(places)}")
        return design
    fittings: list[Fitting] = list(design.fittings)
    for place, weapon in zip(places, ways * len(places), strict=False):
        fittings[place] = mounted(weapon, fittings[place].arcs)
    return attrs.evolve(design, fittings=tuple(fittings), has_set_pulsers=True)
