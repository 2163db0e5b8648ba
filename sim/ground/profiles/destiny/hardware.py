"""This module holds a machine's sheet and its pilot, and reading them from a scenario."""

import enum
import re
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import counted, straighten
from sim.core.status import Worded
from sim.ground.profile import Scale
from sim.ground.profiles.destiny.terms import Skirmish
from sim.ground.rules.paths import Locomotion
from sim.ground.state.piece import Card
from sim.ground.state.terrain import Terrain

MECH, VEHICLE = "mech", "vehicle"
NOUNS = {MECH: "'Mech", VEHICLE: "vehicle"}
BANDS = (1, 4, 11, 22)  # the last hex of point blank, short, medium and long range
MAX_GROUPS = 8
WEIGHT_CLASSES = (35, 55, 75)  # the most tons of the first three

_OPEN = {Terrain.CLEAR: 0, Terrain.ROAD: 0, Terrain.ROUGH: 1, Terrain.RUBBLE: 1, Terrain.LIGHT_WOODS: 1}
_WATER = {Terrain.SHALLOW_WATER: 1, Terrain.DEEP_WATER: 1}
LEGS = Locomotion("Destiny legs", _OPEN | _WATER | {Terrain.HEAVY_WOODS: 2}, (0, 0, 2), True, jumps_freely=True)
TRACKS = Locomotion("Destiny tracks", _OPEN | {Terrain.HEAVY_WOODS: 2}, (0, 0))


class Location(Worded):
    HEAD = enum.auto()
    TORSO = enum.auto()
    LEFT_ARM = enum.auto()
    RIGHT_ARM = enum.auto()
    LEFT_LEG = enum.auto()
    RIGHT_LEG = enum.auto()
    REAR_TORSO = enum.auto()  # armour alone, over the torso's structure
    FRONT = enum.auto()
    LEFT_SIDE = enum.auto()
    RIGHT_SIDE = enum.auto()
    REAR = enum.auto()
    TURRET = enum.auto()


ARMS, LEG_PAIR = (Location.LEFT_ARM, Location.RIGHT_ARM), (Location.LEFT_LEG, Location.RIGHT_LEG)
LAYOUTS = {
    MECH: ((Location.HEAD,), (Location.TORSO,), ARMS, LEG_PAIR),
    VEHICLE: ((Location.FRONT,), (Location.LEFT_SIDE, Location.RIGHT_SIDE), (Location.REAR,), (Location.TURRET,)),
}
"""A file gives each figure for these locations."""
INITIALS = dict(zip(("H", "T", "LA", "RA", "LL", "RL"), Location, strict=False))


class Pilot(NamedTuple):
    word: str
    skill: int  # in Gunnery and in Piloting
    edge: int


PILOTS = {each.word: each for each in (Pilot("green", 4, 0), Pilot("regular", 5, 1), Pilot("veteran", 6, 2))}


class Section(NamedTuple):
    location: Location
    armour: int
    structure: int


class Group(NamedTuple):
    """A group of weapons fires as one."""

    name: str
    damage: int
    missile_dice: int
    most: int  # damage, with its missiles
    heat: int
    mounts: tuple[Location, ...]
    modifiers: tuple[int | None, ...]  # by band, or None where it cannot fire
    has_ammunition: bool


@attrs.frozen(kw_only=True)
class Hardware(Card):
    tons: int
    movement: int
    can_jump: bool
    dissipation: int
    sections: tuple[Section, ...]
    groups: tuple[Group, ...]
    pilot: Pilot = PILOTS["regular"]


def read_card(entry: Entry, scale: Scale) -> Hardware:
    keys = (
        "kind",
        "tons",
        "hardware_points",
        "movement",
        "jump",
        "dissipation",
        "armour",
        "structure",
        "rear",
        "weapons",
    )
    table = entry.table(keys)
    kind, tons = table["kind"].choice({each: each for each in NOUNS}, MECH) or MECH, table["tons"].integer(1, 200)
    pairs = zip(LAYOUTS[kind], _four(table["armour"], kind), _four(table["structure"], kind), strict=True)
    sections = [Section(each, armour, structure) for places, armour, structure in pairs for each in places if structure]
    if {each.location for each in sections} | {Location.TURRET} < {Location.TURRET, *sum(LAYOUTS[kind], ())}:
        table["structure"].expect("at least 1 in every location but a turret")
        entry.problems.raise_any()
    if kind == MECH:
        rear = table["rear"].integer(0, 99, default=-(-sections[1].armour // 3))
        sections += (
            [Section(Location.REAR_TORSO, rear, 0)] if isinstance(scale, Skirmish) and scale.has_rear_armour else []
        )
    return Hardware(
        name=entry.key_as_name(),
        kind=kind,
        points=table["hardware_points"].integer(1, 100),
        hull=sum(each.armour + each.structure for each in sections),
        structure=sum(each.structure for each in sections),
        size=1 + sum(tons > most for most in WEIGHT_CLASSES),
        height=2 if kind == MECH else 1,
        locomotion=LEGS if kind == MECH else TRACKS,
        overheat=4 * (kind == MECH),
        tons=tons,
        movement=table["movement"].integer(0, 10),
        can_jump=table["jump"].flag(default=False),
        dissipation=table["dissipation"].integer(0, 99, default=None if kind == MECH else 0),
        sections=tuple(sections),
        groups=tuple(_read_group(each, sections) for each in table["weapons"].items(MAX_GROUPS)),
    )


def _four(entry: Entry, kind: str) -> list[int]:
    if found := re.fullmatch(r"\s*" + r"\s*[/,]\s*".join(["([0-9]{1,2})"] * 4) + r"\s*", str(entry.value)[:99]):
        return [int(each) for each in found.groups()]
    entry.expect(f'four figures in quotes: "{"head/torso/arm/leg" if kind == MECH else "front/side/rear/turret"}"')
    return [1] * 4


def _read_group(entry: Entry, sections: Sequence[Section]) -> Group:
    table = entry.table(["name", "damage", "missile_dice", "most", "heat", "at", "range", "ammunition"])
    damage, dice = table["damage"].integer(0, 99), table["missile_dice"].integer(0, 6, default=0)
    present = [each.location for each in sections if each.structure]
    places = {word: each for word, each in INITIALS.items() if each in present} | {each.word: each for each in present}
    words = [word for each in table["at"].one_or_more() for word in re.split("[,/]", each.text())]
    mounts = [attrs.evolve(table["at"], key="location", value=word).choice(places) for word in words]
    if not words:
        table["at"].expect('where it is mounted, such as "RA, LA" or "turret"')
    bands = [each.strip() for each in straighten(table["range"].text()).split("/")]
    if len(bands) != len(BANDS) or not all(re.fullmatch("[+-]?[0-9]|-", each) for each in bands):
        table["range"].expect('a modifier for each of the four bands, or "-" where it cannot fire, such as "0/0/-2/-"')
        bands = []
    return Group(
        name=table["name"].name(),
        damage=damage,
        missile_dice=dice,
        most=table["most"].integer(damage, 99, default=damage + 3 * dice),
        heat=table["heat"].integer(0, 20, default=0),
        mounts=tuple(dict.fromkeys(filter(None, mounts))),
        modifiers=tuple(int(each) if each[-1].isdigit() else None for each in bands),
        has_ammunition=table["ammunition"].flag(default=dice > 0),
    )


def with_pilot(card: Hardware, table: dict[str, Entry]) -> Hardware:
    for key in (key for key in ("deployment", "arrival_turn") if table[key]):
        table[key].refuse(f"the method of deployment decides when and where each unit comes on; remove {key}")
    return attrs.evolve(card, pilot=table["pilot"].choice(PILOTS, card.pilot) or card.pilot)


def check_force(table: dict[str, Entry], cards: Sequence[Hardware], scale: Skirmish) -> None:
    name, spent = table["name"].value, sum(card.points for card in cards)
    greens, veterans = (sum(card.pilot.word == word for card in cards) for word in ("green", "veteran"))
    if spent > scale.budget:
        table["name"].refuse(f"the {name} force costs {spent} Hardware Points; the limit is {scale.budget}")
    if veterans > greens and not scale.has_free_veterans:
        table["name"].refuse(
            f"the {name} force has {counted(veterans, 'Veteran')} and {counted(greens, 'Green')}; "
            "each Veteran needs another pilot to be made Green"
        )
