"""Beams, screens and pulse torpedoes: their tables, and the damage to expect from them."""

from typing import Annotated

import attrs

from sim.core.dice import Dice, roll
from sim.core.rule import rule
from sim.fullthrust.arcs import ARCS, FORE
from sim.fullthrust.systems import Kind
from sim.space.geometry import EDGE

BAND = 6.0
"""Ranges are counted in bands of this many inches. An edge belongs to the nearer band."""
BANDS = 6
BANDS_PER_BEAM_STEP = 2
BEAM_STEPS = BANDS // BANDS_PER_BEAM_STEP

# By screen level, then by face.
BEAM_DAMAGE = (
    (0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 1, 1),
    (0, 0, 0, 0, 0, 1),
)
TORPEDO_NEEDS = (3, 4, 5, 6)  # by band

# Means are in 36ths of a point, so that comparing two targets never hangs on rounding.
MEAN_SCALE = 36
BEAM_MEAN = tuple(6 * sum(faces) for faces in BEAM_DAMAGE)
TORPEDO_MEAN = tuple((7 - need) * 21 for need in TORPEDO_NEEDS) + (0,) * (BANDS - len(TORPEDO_NEEDS))


@attrs.define
class Armament:
    """A ship's working weapons, added up."""

    beam_dice: Annotated[list[int], ARCS * BEAM_STEPS] = attrs.Factory(lambda: [0] * (ARCS * BEAM_STEPS))
    tubes: int = 0
    fire_controls: int = 0


@rule
def range_band(inches: float) -> int:
    return int(max(0.0, inches - EDGE) / BAND)


@rule
def beam_dice(kind: Kind, band: int) -> int:
    point_blank = 3 if kind == Kind.A_BATTERY else 2 if kind == Kind.B_BATTERY else 1 if kind == Kind.C_BATTERY else 0
    return max(0, point_blank - band // BANDS_PER_BEAM_STEP)


@rule
def weapon_range(kind: Kind) -> float:
    """0 for a system that is no weapon against ships."""
    if kind == Kind.PULSE_TORPEDO:
        return len(TORPEDO_NEEDS) * BAND
    return beam_dice(kind, 0) * BANDS_PER_BEAM_STEP * BAND


@rule
def roll_beams(dice: Dice, count: int, screens: int) -> int:
    damage = 0
    for _ in range(count):
        damage += BEAM_DAMAGE[screens][roll(dice, 6) - 1]
    return damage


@rule
def roll_torpedo(dice: Dice, band: int) -> int:
    return roll(dice, 6) if roll(dice, 6) >= TORPEDO_NEEDS[band] else 0


@rule
def mean_damage(kind: Kind, band: int, screens: int) -> int:
    """Of one weapon that bears, in 36ths."""
    if kind == Kind.PULSE_TORPEDO:
        return TORPEDO_MEAN[band]
    return beam_dice(kind, band) * BEAM_MEAN[screens]


@rule
def expected_damage(armament: Armament, arc: int, band: int, screens: int) -> float:
    """Of all that a ship can fire at one target."""
    if band >= BANDS or armament.fire_controls == 0:
        return 0.0
    beams = armament.beam_dice[arc * BEAM_STEPS + band // BANDS_PER_BEAM_STEP] * BEAM_MEAN[screens]
    torpedoes = armament.tubes * TORPEDO_MEAN[band] if arc == FORE else 0
    return (beams + torpedoes if armament.fire_controls > 1 else max(beams, torpedoes)) / MEAN_SCALE
