"""This module holds a fighter's characteristics and weapons, and reading them from a scenario."""

import re
from typing import NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, straighten
from sim.ground.profile import Scale
from sim.ground.rules.paths import Locomotion
from sim.ground.state.piece import Card
from sim.ground.state.terrain import WOODS, Terrain

LEADER, CHAMPION, GANGER = "leader", "champion", "ganger"
RANKS = LEADER, CHAMPION, GANGER, "juve"
MAX_WEAPONS = 3
NO_SAVE = 7

_FLOOR = dict.fromkeys((Terrain.CLEAR, Terrain.ROAD, Terrain.RUBBLE, Terrain.OPEN_DOOR), 0)
_CLUTTER = dict.fromkeys((Terrain.BARRICADE, Terrain.ROUGH, *WOODS), 1)
FEET = Locomotion("fighter's feet", _FLOOR | _CLUTTER | {Terrain.DUCTWAY: 3}, (0, 1, 2, 3))


class Characteristics(NamedTuple):
    move: int
    weapon_skill: int  # this and the next are the least that passes on a die, and so is initiative
    ballistic_skill: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    leadership: int  # these four, on two dice
    cool: int
    willpower: int
    intelligence: int


class Weapon(NamedTuple):
    name: str
    credits: int  # our own
    ranges: tuple[int, int] = (0, 0)  # short and long; none for a melee weapon
    accuracy: tuple[int, int] = (0, 0)
    strength: int = 0  # for a melee weapon, what it adds to its user's
    piercing: int = 0
    damage: int = 1
    ammo: int = 0
    rapid_fire: int = 0
    traits: frozenset[str] = frozenset()


PLENTIFUL, PISTOL, UNWIELDY, KNOCKBACK, BACKSTAB = TRAITS = "plentiful", "pistol", "unwieldy", "knockback", "backstab"
FISTS = Weapon("bare hands", 0)
WEAPONS = {
    each.name: each
    for each in (
        Weapon("autogun", 15, (8, 24), (1, 0), 3, 0, 1, 4, rapid_fire=1),
        Weapon("lasgun", 15, (18, 24), (1, 0), 3, 0, 1, 2, traits=frozenset([PLENTIFUL])),
        Weapon("boltgun", 55, (12, 24), (1, 0), 4, 1, 2, 6, rapid_fire=1),
        Weapon("shotgun", 30, (8, 16), (1, 0), 4, 0, 2, 4, traits=frozenset([KNOCKBACK])),
        Weapon("stub gun", 5, (6, 12), (2, 0), 3, 0, 1, 4, traits=frozenset([PISTOL, PLENTIFUL])),
        Weapon("heavy stubber", 130, (20, 40), (0, -1), 4, 1, 1, 4, rapid_fire=2, traits=frozenset([UNWIELDY])),
        Weapon("fighting knife", 15, piercing=1, traits=frozenset([BACKSTAB])),
    )
}
ARMOUR = {"none": (NO_SAVE, 0), "flak": (6, 10), "mesh": (5, 15), "carapace": (4, 80)}
"""Each armour has its save, and our own price."""


@attrs.frozen(kw_only=True)
class FighterCard(Card):
    stats: Characteristics
    weapons: tuple[Weapon, ...] = ()
    save: int = NO_SAVE
    is_recovering: bool = False


def read_card(entry: Entry, scale: Scale) -> FighterCard:
    table = entry.table(["kind", "profile", "credits"])
    words = re.split(r'[\s,/|"+]+', straighten(table["profile"].text()).strip('"+ '))
    figures = [int(word) for word in words if re.fullmatch("[1-9][0-9]?", word)]
    if not len(words) == len(figures) == len(Characteristics._fields) or max(figures) > 12:
        table["profile"].expect(
            'M WS BS S T W I A Ld Cl Wil Int, from 1 to 12, such as "5 4+ 4+ 3 3 1 4+ 1 6+ 7+ 7+ 7+"'
        )
        figures = [1] * len(Characteristics._fields)
    stats, rank = Characteristics(*figures), table["kind"].choice({each: each for each in RANKS}) or GANGER
    return FighterCard(
        name=entry.key_as_name(),
        kind=rank,
        points=table["credits"].integer(0, 10_000),
        hull=stats.wounds + stats.toughness,
        structure=stats.toughness,
        size=len(RANKS) + 1 - RANKS.index(rank),
        height=1,
        locomotion=FEET,
        stats=stats,
    )


def with_kit(card: FighterCard, table: dict[str, Entry]) -> FighterCard:
    weapons = tuple(filter(None, map(_read_weapon, table["weapons"].one_or_more(MAX_WEAPONS))))
    save, price = table["armour"].choice(ARMOUR, ARMOUR["none"]) or ARMOUR["none"]
    points = card.points + price + sum(each.credits for each in weapons)
    is_recovering = table["recovering"].flag(default=False)
    return attrs.evolve(card, weapons=weapons, save=save, points=points, is_recovering=is_recovering)


def _read_weapon(entry: Entry) -> Weapon | None:
    """Read a weapon by its name, or as a table of its own."""
    if not isinstance(entry.value, dict):
        return attrs.evolve(entry, key="weapon").choice(WEAPONS)
    table = entry.table(
        ["name", "credits", "range", "accuracy", "strength", "ap", "damage", "ammo", "rapid_fire", "traits"]
    )
    ranges, accuracy = _pair(table["range"], 1, 100), _pair(table["accuracy"], -3, 3)
    traits = (each.choice({fold(trait): trait for trait in TRAITS}) for each in table["traits"].one_or_more())
    return Weapon(
        name=table["name"].name(),
        credits=table["credits"].integer(0, 10_000),
        ranges=(min(ranges), max(ranges)),
        accuracy=accuracy,
        strength=table["strength"].integer(0, 12, default=None if table["range"] else 0),
        piercing=-table["ap"].integer(-6, 0, default=0),
        damage=table["damage"].integer(1, 6, default=1),
        ammo=table["ammo"].integer(1, 7, default=4),
        rapid_fire=table["rapid_fire"].integer(0, 4, default=0),
        traits=frozenset(filter(None, traits)),
    )


def _pair(entry: Entry, low: int, high: int) -> tuple[int, int]:
    figures = [each.integer(low, high) for each in entry.items(2)]
    if entry and len(figures) != 2:
        entry.expect("[short, long]")
    return (figures[0], figures[1]) if len(figures) == 2 else (0, 0)
