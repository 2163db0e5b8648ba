"""The guns and screens: their tables, and the damage to expect from them."""

from typing import Annotated

import attrs

from sim.core.dice import Dice, roll
from sim.core.rule import row, rule
from sim.fullthrust.rules.arcs import MOST_ARCS
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.systems import Kind
from sim.space.geometry import EDGE

BAND = 6.0
"""Ranges are counted in bands of this many inches. An edge belongs to the nearer band."""
BANDS = 8
BANDS_PER_BEAM_STEP = 2
BEAM_STEPS = BANDS // BANDS_PER_BEAM_STEP
SHORT_BANDS = 5  # beyond which only beams reach

_BEAM_CLASSES = {
    Kind.A_BATTERY: 3,
    Kind.B_BATTERY: 2,
    Kind.C_BATTERY: 1,
    Kind.CLASS_4_BEAM: 4,
    Kind.CLASS_3_BEAM: 3,
    Kind.CLASS_2_BEAM: 2,
    Kind.CLASS_1_BEAM: 1,
}
BEAM_CLASSES = tuple(_BEAM_CLASSES.get(kind, 0) for kind in Kind)
# By screen level, then by face.
BEAM_DAMAGE = (
    (0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 1, 1),
    (0, 0, 0, 0, 0, 1),
)
SUBMUNITION_DICE = 3  # and one fewer for each band
SUBMUNITION_BANDS_AT_WILL = 2
"""Ours: a pack has one shot, so it waits for two dice unless it is ordered to fire."""

# By edition.
REROLLS = (False, True)
TORPEDO_NEEDS = ((3, 4, 5, 6, 7), (2, 3, 4, 5, 6))  # and then by band
TORPEDO_RANGE = (24.0, 30.0)
NEEDLE_RANGE = (9.0, 12.0)

# Means are in 180ths of a point, so that comparing two targets never hangs on rounding.
MEAN_SCALE = 180
_REROLL_MEAN = 24  # a sixth of an unscreened die's 0.8
BEAM_MEAN = tuple(tuple(30 * sum(faces) + _REROLL_MEAN * rerolls for faces in BEAM_DAMAGE) for rerolls in REROLLS)
TORPEDO_FACE_MEAN = 105  # a sixth of 3.5
NEEDLE_MEAN = 90  # ours: a system is worth three boxes


@attrs.define
class Armament:
    """A ship's working weapons, added up by arc and then by range."""

    edition: Edition = Edition.SECOND
    beam_dice: Annotated[list[int], MOST_ARCS * BEAM_STEPS] = attrs.Factory(lambda: [0] * (MOST_ARCS * BEAM_STEPS))
    unscreened: Annotated[list[int], MOST_ARCS * SHORT_BANDS] = attrs.Factory(lambda: [0] * (MOST_ARCS * SHORT_BANDS))
    """The means of torpedoes and submunitions."""
    fire_controls: int = 0
    salvo_arcs: int = 0
    salvo_range: float = 0.0
    missiles: int = 0
    mines: int = 0
    point_defence: int = 0
    is_spent: bool = False  # it had salvos or missiles, and has used them
    revision: int = 0  # counts its changes, to spare copying it when there are none


@rule
def copy_armament(source: Armament, copy: Armament) -> None:
    for index in range(MOST_ARCS * BEAM_STEPS):
        copy.beam_dice[index] = source.beam_dice[index]
    for index in range(MOST_ARCS * SHORT_BANDS):
        copy.unscreened[index] = source.unscreened[index]
    copy.edition, copy.fire_controls, copy.point_defence = source.edition, source.fire_controls, source.point_defence
    copy.salvo_arcs, copy.salvo_range, copy.missiles = source.salvo_arcs, source.salvo_range, source.missiles
    copy.mines, copy.is_spent, copy.revision = source.mines, source.is_spent, source.revision


@rule
def range_band(inches: float) -> int:
    return int(max(0.0, inches - EDGE) / BAND)


@rule
def beam_dice(kind: Kind, band: int) -> int:
    if kind == Kind.SUBMUNITION_PACK:
        return max(0, SUBMUNITION_DICE - band)
    return max(0, row(BEAM_CLASSES, kind) - band // BANDS_PER_BEAM_STEP)


@rule
def weapon_range(edition: Edition, kind: Kind) -> float:
    """0 for a system that is no gun."""
    if kind == Kind.PULSE_TORPEDO:
        return row(TORPEDO_RANGE, edition)
    if kind == Kind.NEEDLE_BEAM:
        return row(NEEDLE_RANGE, edition)
    return beam_dice(kind, 0) * (1 if kind == Kind.SUBMUNITION_PACK else BANDS_PER_BEAM_STEP) * BAND


@rule
def roll_beams(dice: Dice, edition: Edition, count: int, screens: int, bonus: int) -> tuple[int, int]:
    """The damage of the dice, and that of their rerolls, which screens and armour do not stop."""
    damage, rerolls = 0, 0
    for _ in range(count):
        face = roll(dice, 6)
        damage += BEAM_DAMAGE[screens][min(6, face + bonus) - 1]
        rerolls += 1 if face == 6 else 0
    return damage, roll_again(dice, edition, rerolls, 0)


@rule
def roll_again(dice: Dice, edition: Edition, sixes: int, screens: int) -> int:
    """Under the Fleet Book each 6 earns another die, without limit."""
    damage = 0
    while sixes > 0 and row(REROLLS, edition):
        face = roll(dice, 6)
        damage += BEAM_DAMAGE[screens][face - 1]
        sixes -= 0 if face == 6 else 1
    return damage


@rule
def torpedo_need(edition: Edition, band: int) -> int:
    return row(TORPEDO_NEEDS, edition)[band] if band < SHORT_BANDS else 7


@rule
def roll_torpedo(dice: Dice, need: int) -> int:
    return roll(dice, 6) if roll(dice, 6) >= need else 0


@rule
def semi_piercing(damage: int) -> tuple[int, int]:
    """The half, rounded up, that armour may stop, and the rest."""
    return damage - damage // 2, damage // 2


@rule
def beam_mean(edition: Edition, screens: int) -> int:
    return row(BEAM_MEAN, edition)[screens]


@rule
def mean_damage(edition: Edition, kind: Kind, band: int, screens: int) -> int:
    """Of one gun that bears and reaches, in 180ths."""
    if kind == Kind.PULSE_TORPEDO:
        return (7 - torpedo_need(edition, band)) * TORPEDO_FACE_MEAN
    if kind == Kind.NEEDLE_BEAM:
        return NEEDLE_MEAN
    return beam_dice(kind, band) * beam_mean(edition, 0 if kind == Kind.SUBMUNITION_PACK else screens)


@rule
def means_of(armament: Armament, arc: int, band: int, screens: int) -> tuple[int, int]:
    """Of the beams that bear, and of the torpedoes and submunitions."""
    place = arc % MOST_ARCS
    beams = armament.beam_dice[place * BEAM_STEPS + band // BANDS_PER_BEAM_STEP] * beam_mean(armament.edition, screens)
    return beams, armament.unscreened[place * SHORT_BANDS + band] if band < SHORT_BANDS else 0


@rule
def expected_damage(armament: Armament, arc: int, band: int, screens: int) -> float:
    """Of all that a ship would fire at will at one target."""
    if band >= BANDS or armament.fire_controls == 0:
        return 0.0
    beams, others = means_of(armament, arc, band, screens)
    fires_both = armament.fire_controls > 1 or armament.edition == Edition.FLEET_BOOK
    return (beams + others if fires_both else max(beams, others)) / MEAN_SCALE
