"""This module covers the weapons and systems that an order may name, each with a bit for every kind that it covers.

An interrupted batch knows its orders by these words' places, so those of a new kind come last.
"""

from sim.fullthrust.rules.systems import BEAMS, GUN_ROWS, GUNS, HOLDS, MISSILES, NAMES, SALVOS, Kind, is_among, kinds_of

_GUN_SETS = {gun.word or f"{NAMES[kind]}s": kinds_of(kind) for kind, gun in GUN_ROWS.items()}
_FIRST_GUNS = ("torpedoes", "A batteries", "B batteries", "C batteries", "needles", "submunitions")
WEAPON_SETS = {"beams": BEAMS, **dict.fromkeys(_FIRST_GUNS, 0), "missiles": MISSILES, "salvos": SALVOS} | _GUN_SETS
KINDS_OF_WEAPON = tuple(WEAPON_SETS.values())
MISSILES_SET, SALVOS_SET = KINDS_OF_WEAPON.index(MISSILES), KINDS_OF_WEAPON.index(SALVOS)

_UNNAMED = HOLDS | kinds_of(Kind.DAMAGE_CONTROL, Kind.FIGHTER_GROUP)
_SINGLE = {NAMES[kind]: kinds_of(kind) for kind in Kind if not is_among(kind, _UNNAMED)}
SYSTEM_SETS = (
    {word: kinds for word, kinds in _SINGLE.items() if kinds <= kinds_of(Kind.TROOP_BERTHS)}
    | {"beams": BEAMS, "torpedoes": WEAPON_SETS["torpedoes"], "weapons": GUNS | SALVOS}
    | _SINGLE
)
KINDS_OF_SYSTEM = tuple(SYSTEM_SETS.values())


def with_newer_kinds(kinds: int) -> int:
    """Return the smallest set that holds a stored one, to which a later release may have added."""
    holders = (each for each in (0, *KINDS_OF_SYSTEM) if each & kinds == kinds)
    return min(holders, key=int.bit_count, default=kinds)
