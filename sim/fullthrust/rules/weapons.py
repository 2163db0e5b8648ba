"""This module covers the guns and screens: their tables, and the damage to expect from them."""

import math
from typing import Annotated

import attrs

from sim.core.dice import Dice, roll
from sim.core.rule import row, rule
from sim.fullthrust.rules.arcs import MOST_ARCS
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.rows import BAND, Figures, Listing
from sim.fullthrust.rules.systems import BEAMS, NEEDLES, TO_HIT_GUNS, Kind, is_among
from sim.space.geometry import EDGE

# By screen level, then by face.
BEAM_DAMAGE = (
    (0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 1, 1),
    (0, 0, 0, 0, 0, 1),
)
REROLLS = (False, True)  # by edition
MOST_SCREENS_BY_DUST = (3, 2)

# Means are in 180ths of a point, so that comparing two targets never hangs on rounding.
MEAN_SCALE = 180
_REROLL_MEAN = 24  # a sixth of an unscreened die's 0.8
BEAM_MEAN = tuple(tuple(30 * sum(faces) + _REROLL_MEAN * rerolls for faces in BEAM_DAMAGE) for rerolls in REROLLS)
TORPEDO_FACE_MEAN = 105  # a sixth of 3.5
NEEDLE_MEAN = 90  # ours: a system is worth three boxes

_NO_GUN = Figures(Listing())
_SOLD = [[(kind.gun and kind.gun.sold_under(edition)) or _NO_GUN for kind in Kind] for edition in Edition]
BANDS = max(math.ceil(gun.inches / BAND) for guns in _SOLD for gun in guns)

# The guns' rows, as tables that compile: by edition if it matters, and then by kind.
FIGURES = tuple(tuple((*gun.by_band, *[0] * BANDS)[:BANDS] for gun in guns) for guns in _SOLD)
RANGES = tuple(tuple(float(gun.inches) for gun in guns) for guns in _SOLD)
BANDS_AT_WILL = tuple(
    BANDS if kind.gun is None or kind.gun.bands_at_will is None else kind.gun.bands_at_will for kind in Kind
)


@attrs.define
class Armament:
    """An armament is a ship's working weapons, added up by arc and then by range."""

    edition: Edition = Edition.SECOND
    beam_dice: Annotated[list[int], MOST_ARCS * BANDS] = attrs.Factory(lambda: [0] * (MOST_ARCS * BANDS))
    unscreened: Annotated[list[int], MOST_ARCS * BANDS] = attrs.Factory(lambda: [0] * (MOST_ARCS * BANDS))
    """It holds the means of the guns that screens do not stop, except needles."""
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
    for index in range(MOST_ARCS * BANDS):
        copy.beam_dice[index], copy.unscreened[index] = source.beam_dice[index], source.unscreened[index]
    copy.edition, copy.fire_controls, copy.point_defence = source.edition, source.fire_controls, source.point_defence
    copy.salvo_arcs, copy.salvo_range, copy.missiles = source.salvo_arcs, source.salvo_range, source.missiles
    copy.mines, copy.is_spent, copy.revision = source.mines, source.is_spent, source.revision


@rule
def range_band(inches: float) -> int:
    return int(max(0.0, inches - EDGE) / BAND)


@rule
def figure_of(edition: Edition, kind: Kind, band: int) -> int:
    """Return a gun's dice, or the roll that it needs."""
    return row(row(FIGURES, edition), kind)[band]


@rule
def weapon_range(edition: Edition, kind: Kind) -> float:
    return row(row(RANGES, edition), kind)


@rule
def screens_against(kind: Kind, screens: int) -> int:
    return screens if is_among(kind, BEAMS) else 0


@rule
def screens_through_dust(edition: Edition, screens: int) -> int:
    return max(screens, min(screens + 1, row(MOST_SCREENS_BY_DUST, edition)))


@rule
def roll_beams(dice: Dice, edition: Edition, count: int, screens: int, bonus: int) -> tuple[int, int]:
    """Return the damage of the dice, and that of their rerolls, which screens and armour do not stop."""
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
def roll_torpedo(dice: Dice, need: int) -> int:
    return roll(dice, 6) if roll(dice, 6) >= need else 0


@rule
def semi_piercing(damage: int) -> tuple[int, int]:
    """Return the half, rounded up, that armour may stop, and the rest."""
    return damage - damage // 2, damage // 2


@rule
def beam_mean(edition: Edition, screens: int) -> int:
    return row(BEAM_MEAN, edition)[screens]


@rule
def mean_damage(edition: Edition, kind: Kind, band: int, screens: int) -> int:
    """Return what one gun that bears and reaches should do, in 180ths."""
    if is_among(kind, NEEDLES):
        return NEEDLE_MEAN
    figure = figure_of(edition, kind, band)
    if is_among(kind, TO_HIT_GUNS):
        return (7 - figure) * TORPEDO_FACE_MEAN if figure > 0 else 0
    return figure * beam_mean(edition, screens_against(kind, screens))


@rule
def means_of(armament: Armament, arc: int, band: int, screens: int) -> tuple[int, int]:
    """Return the means of the beams that bear, and of the guns that screens do not stop."""
    place = arc % MOST_ARCS * BANDS + band
    return armament.beam_dice[place] * beam_mean(armament.edition, screens), armament.unscreened[place]


@rule
def expected_damage(armament: Armament, arc: int, band: int, screens: int) -> float:
    """Return the expected damage of all that a ship would fire at will at one target."""
    if band >= BANDS or armament.fire_controls == 0:
        return 0.0
    beams, others = means_of(armament, arc, band, screens)
    fires_both = armament.fire_controls > 1 or armament.edition == Edition.FLEET_BOOK
    return (beams + others if fires_both else max(beams, others)) / MEAN_SCALE
