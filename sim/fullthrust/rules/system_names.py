"""The weapons and systems that an order may name, each with a bit for every kind that it covers."""

from sim.fullthrust.rules.systems import (
    BEAMS,
    GUNS,
    HOLDS,
    MISSILES,
    NAMES,
    NEEDLES,
    SALVOS,
    SUBMUNITIONS,
    TORPEDOES,
    Kind,
    is_among,
    kinds_of,
)

WEAPON_SETS = {
    "beams": BEAMS,
    "torpedoes": TORPEDOES,
    "A batteries": kinds_of(Kind.A_BATTERY),
    "B batteries": kinds_of(Kind.B_BATTERY),
    "C batteries": kinds_of(Kind.C_BATTERY),
    "needles": NEEDLES,
    "submunitions": SUBMUNITIONS,
    "missiles": MISSILES,
    "salvos": SALVOS,
} | {f"{NAMES[kind]}s": kinds_of(kind) for kind in Kind if Kind.CLASS_4_BEAM <= kind <= Kind.CLASS_1_BEAM}
KINDS_OF_WEAPON = tuple(WEAPON_SETS.values())
MISSILES_SET, SALVOS_SET = KINDS_OF_WEAPON.index(MISSILES), KINDS_OF_WEAPON.index(SALVOS)

_UNNAMED = HOLDS | kinds_of(Kind.DAMAGE_CONTROL, Kind.FIGHTER_GROUP)
SYSTEM_SETS = {NAMES[kind]: kinds_of(kind) for kind in Kind if not is_among(kind, _UNNAMED)} | {
    "beams": BEAMS,
    "torpedoes": TORPEDOES,
    "weapons": GUNS | SALVOS,
}
KINDS_OF_SYSTEM = tuple(SYSTEM_SETS.values())
