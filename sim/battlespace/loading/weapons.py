"""This module reads a scenario's weapons."""

from sim.battlespace.rules.arcs import BRACKETS, CAPITAL_RANGES
from sim.battlespace.rules.parts import CAPITAL_SCALE, WeaponType
from sim.battlespace.state.ship import CLOSE_RANGES, Weapon
from sim.core.entries import Entry
from sim.core.rule import NOBODY

MAX_FIGURE = 100_000
KEYS = (
    *("damage", "heat", "to_hit", "capital", "missile_critical"),
    *("type", "sub_capital", "point_defence", "easier_within", "straight_ahead"),
)
TYPES = {each.word: each for each in WeaponType}
SPECIAL = (WeaponType.ANTI_MISSILE, WeaponType.SCREEN_LAUNCHER)
"""A weapon of one of these types is standard, and shares a bay only with its like."""


def read_weapon(entry: Entry) -> Weapon:
    table = entry.table(KEYS)
    is_sub_capital = table["sub_capital"].flag(default=False)
    is_capital = table["capital"].flag(default=False) or is_sub_capital
    if not table["damage"].value:
        table["damage"].expect("a figure for each range bracket that it reaches, such as [10, 10]")
    damage = [
        round(each.number(0, 1000) * (CAPITAL_SCALE if is_capital else 1)) for each in table["damage"].items(BRACKETS)
    ]
    critical = table["missile_critical"].integer(2, 12, default=0)
    kind = WeaponType(
        table["type"].choice(TYPES, default=WeaponType.MISSILE if critical else WeaponType.BALLISTIC) or 0
    )
    is_point_defence = table["point_defence"].flag(default=False)
    if is_capital and (kind in SPECIAL or is_point_defence):
        entry.refuse("point defence and screen launchers are standard weapons; remove capital")
    within = sorted(each.integer(0, CAPITAL_RANGES[-1]) for each in table["easier_within"].items(CLOSE_RANGES))
    return Weapon(
        damage=(*damage, *[0] * (BRACKETS - len(damage))),
        heat=table["heat"].integer(0, MAX_FIGURE),
        to_hit=table["to_hit"].integer(-10, 10, default=0),
        is_capital=is_capital,
        missile_critical=critical,
        type=kind,
        is_sub_capital=is_sub_capital,
        is_point_defence=is_point_defence,
        easier_within=(*[NOBODY] * (CLOSE_RANGES - len(within)), *within),
        is_fixed_ahead=table["straight_ahead"].flag(default=False),
    )
