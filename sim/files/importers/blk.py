"""This module holds a MegaMek .blk spacecraft, as a BattleSpace design."""

import math
import re

from sim.battlespace.loading.designs import KINDS, MAX_IDLE, MAX_THRUST, MAX_TONS, read_catalogue
from sim.battlespace.loading.weapons import MAX_FIGURE
from sim.battlespace.rules.design import USUAL_DRIVE_PERCENT, Design, build_bays
from sim.battlespace.rules.parts import Kind, is_capital_ship, is_large
from sim.battlespace.state.ship import MAX_BAYS
from sim.core.entries import Entry, place_data
from sim.core.names import MAX_LISTED, listed, quote
from sim.core.problems import Problem, Problems, refusal
from sim.files.importers.blk_specials import read_specials
from sim.files.importers.blocks import Blocks, as_number, read_blocks, squash
from sim.files.importers.equipment import Location, Outfit
from sim.files.importers.imported import Imported, Table, as_name
from sim.files.importers.transporters import CARRIES, Holds

UNIT_TYPES = {
    "warship": "warship",
    "jumpship": "jumpship",
    "spacestation": "jumpship",
    "dropship": "dropship",
    "smallcraft": "small craft",
    "aero": "fighter",
    "aerospacefighter": "fighter",
}
FOUR_FACINGS = ("nose", "right", "left", "aft")
SIX_FACINGS = ("nose", "fore_left", "fore_right", "aft", "aft_left", "aft_right")
PRIMITIVE_CORE = 4
CORE_PERCENTS = (95, 45.25, 50, 0)
"""The core takes this share of a ship's mass, by <kf_core>. A primitive one's goes by its range."""
TROOPER_POINTS = {True: 9, False: 5.5}
"""A trooper is an Elemental in a Clan ship, and otherwise a Kage. A marine is 1."""
IDLE_BLOCKS = ("fuel", "sail", "hpg", "grav_decks", "passengers", "life_boat", "escape_pod", "quirks", "weaponquirks")
COMMONPLACE = (CARRIES, "heat capacity", "explode here")
"""What is idle for one of these reasons is told in a comment, and not kept in the design."""
CREDIT = "Weapon figures are changed from MegaMek Data, (C) 2025 The MegaMek Team, under CC BY-NC-SA 4.0."

ENDS = {"Nose": Location("nose"), "Aft": Location("aft")}
CAPITAL_SIDES = {
    "Left Front Side": Location("fore_left"),
    "Right Front Side": Location("fore_right"),
    "Aft Left Side": Location("aft_left"),
    "Aft Right Side": Location("aft_right"),
}
BROADSIDES = {"Left Broadsides": Location("left_broadside"), "Right Broadsides": Location("right_broadside")}
FIGHTER_WINGS = {"Left Wing": Location("left_wing", "aft"), "Right Wing": Location("right_wing", "aft")}
SIDES = {
    "aerodyne": {
        "Left Side": Location("left_wing", "left_wing_aft"),
        "Right Side": Location("right_wing", "right_wing_aft"),
    },
    "spheroid": {"Left Side": Location("fore_left", "aft_left"), "Right Side": Location("fore_right", "aft_right")},
}


def read_blk(text: str, file: str) -> Imported:
    blocks = read_blocks(text, file)
    word = _read_unit_type(blocks)
    kind = KINDS[word]
    _check_whole(blocks, kind)
    parts = [blocks.word("Name").name(), blocks.word("Model").text(default="")]
    name, is_clan = as_name(" ".join(parts)), _is_clan(blocks.word("type").text(default=""))
    holds, outfit = Holds(kind), Outfit(has_bays=is_large(kind), is_clan=is_clan)
    design = {"kind": word, **_read_hull(blocks, kind), **_read_company(blocks, kind, is_clan), **holds.read(blocks)}
    design |= _read_drive(blocks, kind) if is_capital_ship(kind) else {}
    _fit_out(blocks, kind, outfit)
    bays = outfit.bays()
    specials, oddities = read_specials(blocks, kind, has_ecm=any("ecm" in squash(each) for each in outfit.idle))
    unsupported = list(dict.fromkeys(map(as_name, [*outfit.unsupported, *holds.unsupported, *oddities])))
    idle = _by_reason(holds.idle | outfit.idle)
    more = {
        "unsupported": unsupported,
        "idle": [each for each in idle if not each.endswith(COMMONPLACE)],
        "weapons": bays,
    }
    design |= specials | {key: value for key, value in more.items() if value}
    blocks.problems.raise_any()
    tables = {"designs": {name: design}} | ({"weapons": outfit.weapons} if outfit.weapons else {})
    summary = {"name": name, "kind": word, "tonnage": design["tons"], "safe_thrust": design["thrust"]}
    summary |= {"structure": _checked(tables, file).structure, "armour": design["armour"], "unsupported": unsupported}
    fitted = [tag for tag in IDLE_BLOCKS if blocks.block(tag).bare() not in (None, [], ["0"])]
    notes = [*[f"No part in a battle: {listed(fitted)}."] * bool(fitted), *(f"Idle: {each}." for each in idle)]
    return Imported(
        file=file,
        tables=tables,
        summaries=(summary,),
        warnings=tuple(_first_of_each(blocks.problems)),
        notes=(*notes, *[CREDIT] * bool(outfit.weapons)),
    )


def _by_reason(idle: dict[str, str]) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for name, why in list(idle.items())[:MAX_IDLE]:
        reasons.setdefault(why, []).append(as_name(name))
    return [f"{listed(names[:MAX_LISTED])}, since {why}" for why, names in reasons.items()]


def _read_unit_type(blocks: Blocks) -> str:
    entry, wanted = blocks.word("UnitType"), "Warship, Jumpship, SpaceStation, Dropship, SmallCraft or Aero"
    if not entry:
        cause = "there is no <UnitType>, so this is no MegaMek unit, or it is truncated"
        raise refusal(f"{cause}; expected that block, with {wanted}", blocks.file, entry.line)
    if squash(entry.value) not in UNIT_TYPES:
        message = f"<UnitType> is {quote(entry.value)}, which is no spacecraft; expected {wanted}"
        raise refusal(message, blocks.file, entry.line)
    return UNIT_TYPES[squash(entry.value)]


def _check_whole(blocks: Blocks, kind: Kind) -> None:
    """A file cut between two blocks shows it only by what is missing."""
    needed = ["Name", "tonnage", "armor", "heatsinks"] + ["SafeThrust"] * (kind != Kind.JUMPSHIP)
    needed += ["structural_integrity"] * (kind not in (Kind.JUMPSHIP, Kind.SQUADRON))
    if missing := [f"<{tag}>" for tag in needed if tag not in blocks]:
        raise refusal(f"the file is truncated or incomplete: it has no {listed(missing, 'or')}", blocks.file)
    if is_large(kind) and "crew" not in blocks:
        blocks.warn("there is no <crew>, so it has a crew of 1; is the file truncated?")


def _is_clan(technology: str) -> bool:
    """Read the technology from "Clan Level 2" or "Mixed (Clan Chassis)"."""
    return squash(technology).removeprefix("mixed").startswith("clan")


def _read_hull(blocks: Blocks, kind: Kind) -> Table:
    hull: Table = {
        "tons": blocks.integer("tonnage", 1, MAX_TONS),
        "thrust": blocks.integer("SafeThrust", 0, MAX_THRUST, 0 if kind == Kind.JUMPSHIP else None),
    }
    if kind != Kind.SQUADRON:
        hull["structure"] = blocks.integer("structural_integrity", 1, MAX_FIGURE, 1 if kind == Kind.JUMPSHIP else None)
    sinks, are_double = blocks.integer("heatsinks", 0, MAX_FIGURE // 2), blocks.integer("sink_type", 0, 1, default=0)
    hull |= {"armour": _read_armour(blocks.block("armor"), kind), "heat_capacity": sinks * (1 + are_double)}
    return hull | ({"double_sinks": True} if are_double and kind == Kind.SQUADRON else {})


def _read_armour(block: Entry, kind: Kind) -> dict[str, int]:
    facings = SIX_FACINGS if is_capital_ship(kind) else FOUR_FACINGS
    points = [as_number(line).integer(0, MAX_FIGURE) for line in block.value]
    if len(points) != len(facings):
        block.refuse(f"{block.key} has {len(points)} lines; expected {len(facings)}: {', '.join(facings)}")
        return {}
    armour = dict(zip(facings, points, strict=True))
    if is_capital_ship(kind) and armour["aft_left"] != armour["aft_right"]:
        aft, left, right = points[3:]
        fault = f"its aft left and right armour differ, at {left} and {right}"
        if aft in (left, right):  # many of MegaMek's WarShips were saved so
            armour |= {"aft": left + right - aft, "aft_left": aft, "aft_right": aft}
            block.warn(f"{fault}; one is taken to be swapped with the aft's {aft}, and is swapped back")
    return armour


def _read_company(blocks: Blocks, kind: Kind, is_clan: bool) -> Table:
    crew, marines, troopers = (blocks.integer(tag, 0, MAX_FIGURE, 0) for tag in ("crew", "marines", "battlearmor"))
    company = {"crew": crew, "marines": marines + math.ceil(troopers * TROOPER_POINTS[is_clan])}
    return {key: count for key, count in company.items() if count and kind != Kind.SQUADRON}


def _read_drive(blocks: Blocks, kind: Kind) -> Table:
    usual = CORE_PERCENTS.index(USUAL_DRIVE_PERCENT[kind])
    if squash(blocks.word("UnitType").value) == "spacestation":
        return {"station": True, "thrust": 0}
    core = blocks.integer("kf_core", 0, PRIMITIVE_CORE, default=usual)
    percent = 5 + 3 * blocks.integer("jump_range", 0, 30, default=30) if core == PRIMITIVE_CORE else CORE_PERCENTS[core]
    drive: Table = {"drive_percent": percent} if core != usual else {}
    return drive | ({"battery": True} if "lithium-fusion" in blocks else {})


def _fit_out(blocks: Blocks, kind: Kind, outfit: Outfit) -> None:
    if kind == Kind.SQUADRON:
        sides = FIGHTER_WINGS
    elif is_capital_ship(kind):
        sides = CAPITAL_SIDES | (BROADSIDES if kind == Kind.WARSHIP else {})
    else:
        sides = blocks.word("motion_type").choice(SIDES) or {}
    locations = {_place_of(name): (name, location) for name, location in (ENDS | sides).items()}
    missing = dict(locations)
    for tag in (tag for tag in blocks.found if tag.endswith("equipment")):
        place = _place_of(tag.removesuffix("equipment"))
        missing.pop(place, None)
        outfit.fit(locations[place][1] if place in locations else Location(), blocks.lines(tag))
        for line in blocks.lines(tag) if kind == Kind.SQUADRON and "wing" in place else ():
            if line.value.upper().startswith("(R)"):
                line.warn("a fighter's rear-facing wing weapons are played as aft ones")
    if missing:
        tags = listed((f"<{name} Equipment>" for name, _ in missing.values()), "or")
        blocks.warn(f"there is no {tags}, so it has no weapons there; is the file truncated?")


def _place_of(location: str) -> frozenset[str]:
    """Return a location's words, whose order differs between versions. A side and a wing are alike."""
    name = squash(location).replace("broadsides", "broadside").replace("side", "wing")
    return frozenset(re.findall(r"nose|aft|left|right|front|broad|wings?|.", name))


def _checked(tables: dict[str, Table], file: str) -> Design:
    """Read it back as a scenario would, so that nothing is printed that cannot be fielded."""
    problems = Problems()
    weapons, designs = (place_data(tables.get(key, {}), file, problems) for key in ("weapons", "designs"))
    (design,) = read_catalogue(weapons, designs).designs.values()
    problems.raise_any()
    if (count := len(build_bays((design,)))) > MAX_BAYS:
        raise refusal(f"the craft has {count:,} bays or groups of weapons; the limit is {MAX_BAYS}", file)
    return design


def _first_of_each(problems: Problems) -> list[Problem]:
    return list({each.message: each for each in sorted(problems.warnings, reverse=True)}.values())[::-1]
