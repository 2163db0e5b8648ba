"""This module reads one FTJava ship as a Fleet Book design."""

import re
from collections import Counter

import attrs

from sim.core.entries import Entry
from sim.core.names import counted, fold, listed, quote
from sim.files.importers.elements import Element
from sim.files.importers.imported import as_name
from sim.files.importers.parts import Part, as_key, unquoted
from sim.files.importers.shipyard import EMPTY_HANGAR, MAX_ITEMS, Slip
from sim.fullthrust.loading.fittings import MAX_SIZE
from sim.fullthrust.rules.arcs import EVERY_ARC, LETTERS
from sim.fullthrust.rules.designs.design import MAX_MASS
from sim.fullthrust.rules.designs.fleetbook import BOX_PRICES, CATALOGUE, USUAL_ROWS, FleetBookDesign
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.systems import NAMES, Kind

# Tags, attributes and their values are as as_key gives them.
LISTS = ("defenses", "defences", "electronics", "holds", "weapons")
OF_NO_ACCOUNT = {
    *("name", "classname", "classabbrev", "shipclass", "race", "designer", "mass", "pointvalue", "crewquality"),
    *("status", "orders", "damagecontrol", "position", "heading", "speed", "vectorspeed", "course"),
}
"""These are read by themselves, or tell of the game in which the ship was saved."""
ATTRIBUTES = {
    *("xssd", "yssd", "id", "smmid", "maxinrow", "active", "status", "arcs", "rating", "mode", "type", "totalsize"),
    *("capacity", "initialthrust", "currentthrust", "totalarmor", "remainingarmor", "value", "class", "rows"),
    *("totalhullboxes", "remaininghullboxes"),
}
SYSTEMS = {
    "beambattery": "class {size} beam",
    "graser": "class {size} high-intensity graser",
    "kineticgun": "class {size} K-gun",
    "plasmaboltlauncher": "class {size} plasma bolt launcher",
    "pulser": "{setting} pulser",
    "multiplekineticpenetratorpack": "MKP",
    "pointdefense": "PDS",
    "areadefensefirecontrol": "ADFC",
    "salvomissilelauncher": "salvo launcher",
    "salvomissilerack": "salvo rack",
    "fighterbay": "hangar",
}
"""Any other tag is tried as our own name for the system."""
SETTINGS = {"c": "close", "s": "close", "short": "close", "m": "medium", "l": "long"}
SALVOS = {"": "", "standardsalvo": "", "standard": "", "extendedrangesalvo": "ER", "extendedrange": "ER"}
HULLS = {"Fragile": 10, "Weak": 20, "Average": 30, "Strong": 40, "Super": 50}  # per cent of the mass
BERTHS = {"passenger": Kind.PASSENGER_BERTHS, "troop": Kind.TROOP_BERTHS}
SOUND = ("ok", "operational", "available", "ready")


def texts_of(element: Element, owner: str) -> Part:
    """Return the children that hold text, by their tags."""
    return Part(attrs.evolve(element.entry, value={each.entry.key: each.text for each in element.children}), owner)


def read_ship(element: Element, failing_a_name: str) -> Slip:
    names = texts_of(element, "a ship").members
    given = (as_name(names[key].value) for key in ("name", "classname") if key in names)
    slip = Slip(next(filter(fold, given), failing_a_name), element.entry)
    ship = texts_of(element, quote(slip.name))
    slip.figures |= {"mass": ship["Mass"].integer(1, MAX_MASS), "boxes": 1}
    parts = [each for child in element.children for each in (child.children if child.tag in LISTS else [child])]
    if len(parts) > MAX_ITEMS:
        element.entry.refuse(f"{quote(slip.name)} has {len(parts):,} parts; the limit is {MAX_ITEMS:,}")
        return slip
    counts = Counter(each.tag for each in parts)
    for tag in ("Hull", "MainDrive", "Armor", "Mass", "PointValue"):
        if counts[as_key(tag)] > 1 or (tag == "Hull" and not counts["hull"]):
            element.entry.refuse(f"{quote(slip.name)} has {counts[as_key(tag)]} of <{tag}>; expected one")
    fitted = [each for each in parts if each.tag not in OF_NO_ACCOUNT or each not in element.children]
    if any([_read_part(slip, each) for each in fitted]) or ship.word("Status", *SOUND):  # noqa: C419
        element.entry.warn(f"{quote(slip.name)} was saved with damage or spent stores, and is read as she was built")
    slip.unplayed += [f"{ship['CrewQuality'].value} crew"] * bool(ship.word("CrewQuality", "firstrate"))
    if hangars := slip.fittings.count(EMPTY_HANGAR):
        slip.notes.append(
            f'FTJava gives no fighters with her {counted(hangars, "hangar")}; write "fighter group" for each'
        )
    slip.survey(ship["PointValue"])
    return slip


def _read_part(slip: Slip, element: Element) -> bool:
    """Return whether it is worn."""
    spelt = element.entry.key
    part = Part(element.entry, f"the {as_name(spelt)} of {quote(slip.name)}")
    slip.unplayed += [
        f"{each.key} {spelt}" for key, each in part.members.items() if key not in ATTRIBUTES and part.word(key)
    ]
    if element.tag == "hull":
        _read_hull(slip, part)
    elif element.tag in ("armor", "armour"):
        slip.set_armour(_layers(part["totalArmor"]))
    elif element.tag == "maindrive":
        slip.figures["thrust"] = part["initialThrust"].integer(0, FleetBookDesign.most_thrust)
        slip.figures["has_advanced_drive"] = part.word("type") == "advanced"
        slip.unplayed += _odd_type(part, spelt, "advanced")
    elif element.tag == "ftldrive":
        slip.figures["has_ftl"] = True
        slip.unplayed += _odd_type(part, spelt)
    elif element.tag == "cargohold":
        kind = next((kind for word, kind in BERTHS.items() if word in part.word("type")), Kind.CARGO_HOLD)
        if mass := part["totalSize"].integer(0, MAX_MASS):
            slip.fit(NAMES[kind], spelt, size=round(mass / CATALOGUE[kind].mass_per_size))
    elif element.tag == "salvomissilemagazine":
        return _read_magazine(slip, element, part)
    else:
        _read_system(slip, element, part)
    return _is_worn(slip, part)


def _is_worn(slip: Slip, part: Part) -> bool:
    whole = {"remainingHullBoxes": "boxes", "currentThrust": "thrust"}
    left = part["remainingArmor"]
    return bool(
        part.word("status", *SOUND)
        or any(part[key] and part[key].value != slip.figures[figure] for key, figure in whole.items())
        or (left and sum(_layers(left)) != sum(slip.figures.get("layers", ())))
    )


def _odd_type(part: Part, spelt: str, *played: str) -> list[str]:
    return [f"{part['type'].value} {spelt}"] * bool(part.word("type", "standard", *played))


def _read_hull(slip: Slip, hull: Part) -> None:
    if hull["totalHullBoxes"]:
        boxes = hull["totalHullBoxes"].integer(1, MAX_MASS)
    else:
        boxes = max(1, (slip.figures["mass"] * (hull["type"].choice(HULLS) or 0) + 50) // 100)
    rows = hull["rows"].integer(1, 99, default=USUAL_ROWS)
    slip.unplayed += [f"a hull of {counted(rows, 'row')}"] * (rows not in BOX_PRICES)
    rows = min(max(rows, min(BOX_PRICES)), max(BOX_PRICES))
    slip.figures |= {"boxes": boxes, "hull_rows": rows, "is_merchant": hull.word("class") in ("merchant", "civilian")}


def _layers(entry: Entry) -> list[int]:
    """The innermost comes first."""
    words = re.findall(r"[^,;/\s]+", str(entry.value or "")[:200])
    return [unquoted(attrs.evolve(entry, value=word)).integer(0, MAX_MASS) for word in words]


def _read_magazine(slip: Slip, element: Element, part: Part) -> bool:
    """Its capacity is a mass. With no salvos listed, it is full of standard ones."""
    salvos = [Part(each.entry, "a salvo") for each in element.children[:MAX_SIZE]]
    full = part["capacity"].integer(0, MAX_MASS, default=0) // int(CATALOGUE[Kind.MAGAZINE].mass_per_size)
    for kind, count in (Counter(salvo.word("type") for salvo in salvos) or +Counter({"": full})).items():
        slip.fit(f"{SALVOS.get(kind, kind)} magazine", f"{kind} {element.entry.key}", size=count)
    return any(each.word("status", *SOUND) for each in (part, *salvos))


def _read_system(slip: Slip, element: Element, part: Part) -> None:
    spelt, mode = element.entry.key, part.word("mode")
    name = SYSTEMS.get(element.tag, "{tag}")
    size = part["rating"].integer(1, 99, default=None if "{size}" in name else 1)
    is_read = {"rating": size == 1 or "{size}" in name, "mode": not mode or "{setting}" in name}
    in_full = " ".join(
        filter(None, (f"class {size}" * (size > 1), part["type"].value and str(part["type"].value), spelt))
    )
    if not all(is_read.values()) or element.children:
        slip.unplayed.append(in_full)
        return
    variety = SALVOS.get(part.word("type"), part.word("type"))
    name = name.format(size=size, setting=SETTINGS.get(mode, mode), tag=element.tag)
    slip.fit(f"{variety} {name}", in_full, _arcs(part["arcs"]))


def _arcs(entry: Entry) -> int:
    letters = LETTERS[Edition.FLEET_BOOK]
    words = set(re.findall(r"\w+", str(entry.value or "").upper())) - {"ARC", "ARCS"}
    if words == {"ALL"}:
        return EVERY_ARC
    if words - letters.keys():
        entry.expect(f'"(All arcs)", or some of {listed(letters)}, as in "(FP/F/FS)"')
    return sum(1 << letters[word] for word in words & letters.keys())
