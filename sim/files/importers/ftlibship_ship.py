"""This module reads one ftLibShip ship as a Fleet Book design."""

import math
from collections.abc import Iterator

from sim.core.entries import Entry
from sim.core.names import fold, quote
from sim.files.importers.imported import as_name
from sim.files.importers.parts import Part, as_key, unquoted
from sim.files.importers.shipyard import MAX_ITEMS, Slip
from sim.fullthrust.loading.fittings import MAX_SIZE
from sim.fullthrust.rules.arcs import BOW, LETTERS, MOST_ARCS
from sim.fullthrust.rules.designs.design import MAX_MASS
from sim.fullthrust.rules.designs.fleetbook import BOX_PRICES, BROADSIDES, CATALOGUE, USUAL_ROWS, FleetBookDesign
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH, HEAVY
from sim.fullthrust.rules.systems import NAMES, Kind

LISTS = ("systems", "weapons", "ordnance", "extras")
READ = {"name", "class", "mass", "points", "hull", "armour", "armor", "civilian", "fighters", "orientation", *LISTS}
OF_NO_ACCOUNT = {"cpv", "layout", "uuid", "id", "notes", "silhouette", "hashseed", "version", "$schema"}

# Keys are as as_key gives them. Each has our name for it, with room for its class and its variety.
PLAIN = {
    "firecontrol": "{advanced} fire control",
    "adfc": "{advanced} ADFC",
    "screen": "{advanced} screen",
    "sensors": "{sensors} sensors",
    "ecm": "{area} ECM",
    "damagecontrol": "damage control party",
    "missile": "{modifier} missile",
    **{name: name for name in ("pds", "scattergun", "grapeshot", "shroud", "hangar", "minesweeper", "ortillery")},
}
STORES = {"magazine": "{modifier} magazine", "minelayer": "minelayer"}
AIMED = {  # with the number of its arcs, if the file gives none
    "beam": ("class {size} beam", 6),
    "needle": ("{bigger} needle beam", 1),
    "graser": ("class {size} {graser} graser", 6),
    "phaser": ("class {size} phaser", 6),
    "plasmacannon": ("class {size} plasma cannon", 6),
    "emp": ("class {size} EMP projector", 6),
    "gravitic": ("class {size} gravitic gun", 6),
    "kgun": ("{modifier} class {size} K-gun", 1),
    "mkp": ("MKP", 1),
    "pulser": ("{range} pulser", 6),
    "pbl": ("class {size} plasma bolt launcher", 3),
    "gatling": ("gatling battery", 1),
    "particle": ("particle array", 1),
    "meson": ("meson projector", 1),
    "fusion": ("fusion {mode}", 1),
    "torpedopulse": ("{modifier} pulse torpedo", 1),
    "submunition": ("submunition pack", 3),
    "ads": ("ADS", 3),
    "salvolauncher": ("salvo launcher", 3),
    "salvo": ("{modifier} salvo rack", 3),
}
THREE_OR_SIX, ALL_ROUND = (3, 3, 3, 3, 3, 6), (6,) * MOST_ARCS
AS_PLAYED = {
    **{f"class 1 {name}": ALL_ROUND for name in ("beam", "emp projector", "gravitic gun", "k gun")},
    **{f"class 2 {name}": THREE_OR_SIX for name in ("emp projector", "gravitic gun", "graser")},
    **{f"class {size} {name}": THREE_OR_SIX for size in (1, 2) for name in ("phaser", "plasma cannon")},
    **{f"class {size} k gun": (1,) * MOST_ARCS for size in range(3, 7)},
    "class 2 beam": (1, 2, 3, 3, 3, 6),
    "class 1 graser": (3, 3, 3, 6, 6, 6),
    "class 2 k gun": (1, 2, 2, 2, 2, 2),
}
"""By the number of arcs that is saved, from 1, this is the number with which ftLibShip draws and prices the weapon."""
BAYS = {
    "cargo": Kind.CARGO_HOLD,
    "passenger": Kind.PASSENGER_BERTHS,
    "troop": Kind.TROOP_BERTHS,
    "boat": Kind.BOAT_BAY,
    "tender": Kind.BOAT_BAY,
}
REFINEMENTS = {"advanced": "advanced {}", "area": "area {}", "israck": "{} rack", "transfermass": "{} tug"}
"""Where one of these is not played, the ordinary system stands in."""
PLAYED = {"advanced": ("drive", "firecontrol", "adfc", "screen", "sensors"), "area": ("ecm",)}


def read_ship(entry: Entry, failing_a_name: str) -> Slip:
    names = Part(entry, "a ship").members
    given = (as_name(str(names[key].bare())) for key in ("name", "class") if key in names)
    slip = Slip(next(filter(fold, given), failing_a_name), entry)
    ship = Part(entry, name := quote(slip.name))
    for item in (item for key in LISTS for item in _items(ship[key])):
        _fit(slip, Part(item, f"a system of {name}"))
    for item in _items(ship["fighters"]):
        _embark(slip, Part(item, f"a fighter group of {name}"))
    _read_hull(slip, ship["hull"])
    _read_armour(slip, ship["armour"] or ship["armor"])
    slip.figures |= {"mass": ship["mass"].integer(1, MAX_MASS), "is_merchant": ship["civilian"].flag(default=False)}
    _note_the_rest(slip, ship)
    slip.survey(ship["points"], _prices_that_differ(slip.design))
    return slip


def _items(entry: Entry) -> list[Entry]:
    return [] if entry.value == {} else entry.items(MAX_ITEMS)


def _fit(slip: Slip, system: Part) -> None:
    spelt = system["name"].name()
    name, size = as_key(spelt), system["class"].integer(1, 99, default=1)
    slip.unplayed += [
        words.format(spelt)
        for key, words in REFINEMENTS.items()
        if system.word(key) and name not in PLAYED.get(key, ())
    ]
    words = _varieties(system, size)
    in_full = " ".join(filter(None, (words["modifier"], f"class {size}" * (size > 1), system.word("type"), spelt)))
    if name == "drive":
        slip.figures["thrust"] = system["thrust"].integer(0, FleetBookDesign.most_thrust)
        slip.figures["has_advanced_drive"] = bool(system.word("advanced"))
    elif name == "ftl":
        slip.figures["has_ftl"] = True
    elif name == "bay" and (kind := BAYS.get(system.word("type") or "cargo")):
        if capacity := _capacity(system, kind):
            slip.fit(NAMES[kind], in_full, size=capacity)
    elif name in STORES:
        if capacity := system["capacity"].integer(0, MAX_SIZE, default=2):
            slip.fit(STORES[name].format(**words), in_full, size=capacity)
    elif name in PLAIN:
        for _ in range(system["level"].integer(1, 3, default=1) if name == "screen" else 1):
            slip.fit(PLAIN[name].format(**words), in_full)
    elif name in AIMED:
        ours, usual = AIMED[name]
        slip.fit(ours.format(**words), in_full, _arcs(system, fold(ours.format(**words | {"modifier": ""})), usual))
    else:
        slip.unplayed.append(in_full)


def _varieties(system: Part, size: int) -> dict[str, str]:
    is_advanced, setting = system.word("advanced"), system.word("range")
    return {
        "size": str(size),
        "bigger": f"class {size}" if size > 1 else "",
        "modifier": system.word("modifier"),
        "advanced": "advanced" if is_advanced else "",
        "sensors": "superior" if is_advanced else "enhanced",
        "area": "area" if system.word("area") else "",
        "graser": ("high-intensity" if system.word("highIntensity") else "heavy") if system.word("heavy") else "",
        "range": "close" if setting == "short" else setting,
        "mode": system.word("mode") or "flare",
    }


def _capacity(bay: Part, kind: Kind) -> int:
    capacity = bay["capacity"].number(0, MAX_SIZE) if bay["capacity"] else 1
    if bay["ratio"]:  # of mass to capacity, where it is not the usual
        mass = math.ceil(capacity * bay["ratio"].number(0, 100))
        capacity = min(MAX_SIZE, round(mass / CATALOGUE[kind].mass_per_size))
    return math.ceil(capacity)


def _arcs(system: Part, name: str, usual: int) -> int:
    count = system["numArcs"].integer(1, MOST_ARCS, default=usual)
    count = AS_PLAYED[name][count - 1] if name in AS_PLAYED else count
    letters = LETTERS[Edition.FLEET_BOOK]
    first = (system["leftArc"] or system["arc"]).choice(letters, default=letters["FP" if count == 3 else "F"]) or BOW
    return sum(1 << BOW + (first + step) % MOST_ARCS for step in range(count))


def _embark(slip: Slip, group: Part) -> None:
    number = group["number"].integer(0, 99, default=FULL_STRENGTH)
    slip.unplayed += [f"{skill} fighters" for skill in [group.word("skill", "standard")] if skill]
    slip.unplayed += [f"a group of {number} fighters"] * (number not in (0, FULL_STRENGTH))
    role = str(group["type"].bare()) if group.word("type", "standard") else ""
    if number:
        slip.embark(role, [each.name() for each in group["mods"].items(MAX_ITEMS)])


def _read_hull(slip: Slip, entry: Entry) -> None:
    if not isinstance(entry.value, dict):
        slip.figures["boxes"] = entry.integer(1, MAX_MASS)
        return
    hull = Part(entry, f"the hull of {quote(slip.name)}")
    slip.unplayed += ["stealth hull"] * bool(hull.word("stealth"))
    slip.notes += ["streamlining takes no part in a battle, and is left out"] * bool(hull.word("streamlining"))
    slip.figures["boxes"] = hull["points"].integer(1, MAX_MASS)
    slip.figures["hull_rows"] = hull["rows"].integer(min(BOX_PRICES), max(BOX_PRICES), USUAL_ROWS)


def _read_armour(slip: Slip, entry: Entry) -> None:
    """A layer is its ordinary boxes and its regenerative ones, or in older files one number. All count as plain."""
    layers = [
        [unquoted(each).integer(0, MAX_MASS) for each in (layer.items(2) if isinstance(layer.value, list) else [layer])]
        for layer in (_items(entry) if isinstance(entry.value, list | dict) else [entry] if entry else [])
    ]
    slip.unplayed += ["regenerative armour"] * any(any(layer[1:]) for layer in layers)
    slip.set_armour(min(MAX_MASS, sum(layer)) for layer in layers)


def _note_the_rest(slip: Slip, ship: Part) -> None:
    names = {each.name for each in slip.fittings}
    if NAMES[Kind.ADVANCED_FIRE_CONTROL] in names and any(name.endswith("phaser") for name in names):
        slip.unplayed.append("phaser modes that need advanced fire control")
    slip.unplayed += [f"{turned} orientation" for turned in [ship.word("orientation", "alpha")] if turned]
    slip.unplayed += [
        each.key for key, each in ship.members.items() if key not in READ | OF_NO_ACCOUNT and ship.word(key)
    ]


def _prices_that_differ(design: FleetBookDesign) -> Iterator[str]:
    if design.count(Kind.SCREEN) == 2 and design.share(10) != 2 * design.share(5):
        yield "the book takes 10% of the mass for two screens, and does not round each by itself"
    if any(group.traits & HEAVY for group in design.groups):
        yield "the book charges 12 more for a group of heavy fighters"
    beams = (each.arcs for each in design.fittings if each.kind == Kind.CLASS_2_BEAM)
    if any(arcs.bit_count() < 3 and arcs not in BROADSIDES for arcs in beams):
        yield "in the book a class 2 beam has a mass of 2, however few its arcs"
    if design.count(Kind.BOAT_BAY):
        yield "a bay for boats or tenders costs nothing here"
