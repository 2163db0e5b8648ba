"""This module reads the weapons that a scenario or a designs file defines for itself."""

import re
from collections.abc import Mapping

from sim.core.entries import Entry
from sim.core.names import quote
from sim.fullthrust.loading.fittings import is_another_system, spelling_of
from sim.fullthrust.rules.arcs import ARC_COUNT
from sim.fullthrust.rules.armoury import ARMOURY, PLAIN_BEAMS, STOCK_WEAPONS, kind_of
from sim.fullthrust.rules.designs.design import MAX_MASS
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.rows import (
    BAND,
    BANDS,
    LONGEST_RANGE,
    Defence,
    Gun,
    Mechanism,
    Mount,
    Piercing,
    Screening,
    Weapon,
)
from sim.fullthrust.rules.system_names import with_words

MAX_WEAPONS = 200
MAX_DICE, MAX_DAMAGE, MAX_POINTS = 50, 100, 10_000
HOUSE_RULE = "a house rule"
KEYS = (
    *("mass", "mass_per_arc", "points", "points_per_arc", "arcs"),
    *("dice", "to_hit", "band", "damage", "piercing", "screens", "rerolls", "one_shot", "point_defence"),
)
PIERCING = {"none": Piercing.NONE, "semi": Piercing.SEMI, "full": Piercing.FULL}
SCREENING = {"any": Screening.ANY, "advanced": Screening.ADVANCED, "none": Screening.NONE}
_DAMAGE = re.compile(r"([0-9]{1,2})?d([0-9]{1,2})(?:\+([0-9]{1,2}))?")

Armouries = Mapping[Edition, Mapping[str, Weapon]]


def read_armouries(entry: Entry) -> Armouries:
    """Return each edition's weapons by name. One of the house's takes the place of a stock one of its name."""
    tables = list(entry.members().values())
    if len(tables) > MAX_WEAPONS:
        entry.refuse(f"too many weapons; the limit is {MAX_WEAPONS}")
        return ARMOURY
    house = with_words([weapon for table in tables for weapon in _read_weapon(table)], STOCK_WEAPONS)
    return {
        edition: ARMOURY[edition] | {weapon.name: weapon for weapon in house[edition :: len(Edition)]}
        for edition in Edition
    }


def _read_weapon(entry: Entry) -> list[Weapon]:
    """Return it as each edition plays it."""
    name, table = entry.key_as_name(), entry.table(KEYS)
    if is_another_system(name) or not re.search("[^0-9x*]", spelling_of(name)):
        entry.refuse(f"{quote(name)} cannot be a weapon's name, since it is another system's or only a number")
        return []
    mass, points = table["mass"].integer(0, MAX_MASS), table["points"].integer(0, MAX_POINTS)
    more_mass = table["mass_per_arc"].integer(0, MAX_MASS, default=0)
    more_points = table["points_per_arc"].integer(0, MAX_POINTS, default=0)
    most_arcs, guns = table["arcs"].integer(1, max(ARC_COUNT), default=max(ARC_COUNT)), _read_guns(entry, table)
    word = re.sub("(?<=[^aeiou])y$", "ie", name).removesuffix("s") + "s"
    return [
        Weapon(
            name=name,
            kind=kind_of(gun),
            gun=gun,
            mounts=tuple(
                Mount(n + 1, mass + more_mass * n, points + more_points * n) for n in range(min(most_arcs, arcs))
            ),
            word=word,
            usual_arcs="F" if most_arcs == 1 else "",
            source=HOUSE_RULE,
        )
        for gun, arcs in zip(guns, ARC_COUNT, strict=True)
    ]


def _read_guns(entry: Entry, table: dict[str, Entry]) -> list[Gun]:
    is_aimed = bool(table["to_hit"])
    if is_aimed == bool(table["dice"]):
        entry.refuse(f"weapon {quote(entry.key)} needs dice or to_hit, and not both, such as dice = [3, 2, 1]")
    given = table["to_hit" if is_aimed else "dice"]
    listed = given.items(BANDS) if isinstance(given.value, list) else [given] if given else []
    figures = tuple(each.integer(1, 6 if is_aimed else MAX_DICE) for each in listed)
    if given and not figures:
        given.expect("a figure for each range band, nearest first")
    band = table["band"].number(1, LONGEST_RANGE) if table["band"] else BAND
    if band * len(figures) > LONGEST_RANGE:
        (table["band"] or given).refuse(f'it would reach {band * len(figures):g}", but the limit is {LONGEST_RANGE:g}"')
    if is_aimed and table["rerolls"]:
        table["rerolls"].refuse("only a weapon that rolls beam dice has rerolls; remove this, or give dice for to_hit")
    screens = table["screens"]
    if isinstance(screens.value, bool):
        screening = Screening.ANY if screens.value else Screening.NONE
    else:
        screening = Screening(screens.choice(SCREENING, default=Screening.ADVANCED if is_aimed else Screening.ANY) or 0)
    if is_aimed and screening == Screening.ANY:
        screens.refuse('ordinary screens stop only beam dice; expected "advanced" or "none" for a weapon with to_hit')
    points, dice, sides = _read_damage(table["damage"], "d6" if is_aimed else "1")
    piercing = Piercing(table["piercing"].choice(PIERCING, default=Piercing.NONE) or 0)
    has_one_shot, defends = table["one_shot"].flag(default=False), table["point_defence"].flag(default=False)
    rerolls = table["rerolls"].flag(default=False)
    return [
        Gun(
            mechanism=Mechanism.TO_HIT if is_aimed else Mechanism.DICE,
            figures=figures,
            band=float(band),
            screening=screening,
            rerolls=rerolls if table["rerolls"] else usual.rerolls,
            points=points,
            dice=dice,
            sides=sides,
            piercing=piercing,
            has_one_shot=has_one_shot,
            defence=Defence.AS_PDS if defends else Defence.NONE,
            repair_rank=4,
        )
        for usual in PLAIN_BEAMS
    ]


def _read_damage(entry: Entry, usual: str) -> tuple[int, int, int]:
    """Return a hit's points, its dice and their sides."""
    text = str(entry.value if entry else usual).lower().replace(" ", "")
    if re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= MAX_DAMAGE:
        return int(text), 0, 6
    if (found := _DAMAGE.fullmatch(text)) and int(found[1] or 1) > 0 and int(found[2]) > 1:
        return int(found[3] or 0), int(found[1] or 1), int(found[2])
    entry.expect(f'a number from 1 to {MAX_DAMAGE}, or dice such as "d3" or "2d6+1"')
    return 1, 0, 6
