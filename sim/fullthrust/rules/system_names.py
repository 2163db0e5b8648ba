"""This module covers the weapons and systems that an order may name.

The first words each stand for a set of kinds. After them come those of the guns that have no kind of their own.
An interrupted batch knows its orders by these words' places, so a new one comes last.
"""

from collections.abc import Iterable, Sequence

import attrs

from sim.core.names import stem
from sim.fullthrust.rules.rows import Weapon
from sim.fullthrust.rules.systems import (
    AREA_CONTROLS,
    BEAMS,
    BOLTS,
    FIRE_CONTROLS,
    GUNS,
    HOLDS,
    MISSILES,
    NAMES,
    NEEDLES,
    OTHER_GUNS,
    SALVOS,
    SCATTERGUNS,
    SCREENS,
    SENSORS,
    Kind,
    is_among,
    kinds_of,
)

WEAPON_SETS = {
    "beams": BEAMS,
    "torpedoes": kinds_of(Kind.PULSE_TORPEDO),
    **{f"{letter} batteries": kinds_of(Kind[f"{letter}_BATTERY"]) for letter in "ABC"},
    "needles": NEEDLES,
    "submunitions": kinds_of(Kind.SUBMUNITION_PACK),
    "missiles": MISSILES,
    "salvos": SALVOS,
    **{f"class {size} beams": kinds_of(Kind[f"CLASS_{size}_BEAM"]) for size in (4, 3, 2, 1)},
    "plasma bolts": BOLTS,
    "scatterguns": SCATTERGUNS,
}
KINDS_OF_WEAPON = tuple(WEAPON_SETS.values())
MISSILES_SET, SALVOS_SET, BOLTS_SET, SCATTERGUNS_SET = map(
    KINDS_OF_WEAPON.index, (MISSILES, SALVOS, BOLTS, SCATTERGUNS)
)

_UNNAMED = HOLDS | OTHER_GUNS | kinds_of(Kind.DAMAGE_CONTROL, Kind.FIGHTER_GROUP)
_SINGLE = {NAMES[kind]: kinds_of(kind) for kind in Kind if not is_among(kind, _UNNAMED)}
SYSTEM_SETS = (
    {word: kinds for word, kinds in _SINGLE.items() if kinds <= kinds_of(Kind.TROOP_BERTHS)}
    | {"beams": BEAMS, "torpedoes": WEAPON_SETS["torpedoes"], "weapons": GUNS | SALVOS | BOLTS}
    | _SINGLE
    | {"screen": SCREENS, "fire control": FIRE_CONTROLS, "ADFC": AREA_CONTROLS, "sensors": SENSORS}
    | {"shroud": kinds_of(Kind.VAPOUR_SHROUD), "plasma bolts": BOLTS}
)
KINDS_OF_SYSTEM = tuple(SYSTEM_SETS.values())


def weapon_words(weapons: Iterable[Weapon]) -> tuple[str, ...]:
    words: dict[str, str] = {}
    for word in (*WEAPON_SETS, *(weapon.word for weapon in weapons if weapon.word)):
        words.setdefault(stem(word), word)
    return tuple(words.values())


def system_words(weapons: Sequence[str]) -> tuple[str, ...]:
    """Return the words for systems, from those for weapons."""
    return (*SYSTEM_SETS, *weapons[len(WEAPON_SETS) :])


def aims_of(systems: Sequence[str]) -> dict[str, int]:
    """Return what each word for a system aims at: a set of kinds, or minus the place of a gun's word."""
    return {word: len(SYSTEM_SETS) - len(WEAPON_SETS) - place for place, word in enumerate(systems)} | SYSTEM_SETS


def with_words(weapons: Sequence[Weapon], before: Sequence[Weapon] = ()) -> tuple[Weapon, ...]:
    """Give each weapon the place of its word."""
    places = {stem(word): place for place, word in enumerate(weapon_words([*before, *weapons]))}
    return tuple(
        attrs.evolve(each, gun=attrs.evolve(each.gun, word=places.get(stem(each.word), 0))) for each in weapons
    )


def with_newer_kinds(kinds: int) -> int:
    """Return the smallest set that holds a stored one, to which a later release may have added."""
    holders = (each for each in (0, *KINDS_OF_SYSTEM) if each & kinds == kinds)
    return min(holders, key=int.bit_count, default=kinds)
