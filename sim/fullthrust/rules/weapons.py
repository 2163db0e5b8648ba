"""This module covers ranges and screens, and the damage to expect from guns."""

from typing import Annotated

import attrs

from sim.core.rule import row, rule
from sim.fullthrust.rules.arcs import MOST_ARCS
from sim.fullthrust.rules.armoury import PLAIN_BEAMS
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.rows import BAND, BANDS, FASTEST_THAT_COUNTS, MEAN_SCALE, Gun, Screening
from sim.space.geometry import EDGE

MOST_SCREENS_BY_DUST = (3, 2)
SHROUD_SCREENS = 2
BEAM_MEAN = tuple(gun.means for gun in PLAIN_BEAMS)  # by edition, then by screen level
SIXTHS = 6
SIXTH_MEAN = tuple(tuple(mean // SIXTHS for mean in means) for means in BEAM_MEAN)


@attrs.define
class Armament:
    """An armament is a ship's working weapons, added up by arc and then by range."""

    edition: Edition = Edition.SECOND
    beam_dice: Annotated[list[int], MOST_ARCS * BANDS] = attrs.Factory(lambda: [0] * (MOST_ARCS * BANDS))
    """It holds the guns that screens stop, in sixths of a plain beam die."""
    unscreened: Annotated[list[int], MOST_ARCS * BANDS] = attrs.Factory(lambda: [0] * (MOST_ARCS * BANDS))
    """It holds the means of the other guns, except needles."""
    fire_controls: int = 0
    salvo_arcs: int = 0
    salvo_range: float = 0.0
    missiles: int = 0
    mines: int = 0
    bolts: int = 0  # the strength of all its plasma bolts
    ready_bolts: Annotated[list[int], MOST_ARCS] = attrs.Factory(lambda: [0] * MOST_ARCS)  # that of those charged
    scatterguns: int = 0
    point_defence: int = 0
    is_spent: bool = False  # it had salvos or missiles, and has used them
    revision: int = 0  # counts its changes, to spare copying it when there are none


@rule
def copy_armament(source: Armament, copy: Armament) -> None:
    for index in range(MOST_ARCS * BANDS):
        copy.beam_dice[index], copy.unscreened[index] = source.beam_dice[index], source.unscreened[index]
    for arc in range(MOST_ARCS):
        copy.ready_bolts[arc] = source.ready_bolts[arc]
    copy.edition, copy.fire_controls, copy.point_defence = source.edition, source.fire_controls, source.point_defence
    copy.salvo_arcs, copy.salvo_range, copy.missiles = source.salvo_arcs, source.salvo_range, source.missiles
    copy.mines, copy.is_spent, copy.revision = source.mines, source.is_spent, source.revision
    copy.bolts, copy.scatterguns = source.bolts, source.scatterguns


@rule
def range_band(inches: float) -> int:
    return int(max(0.0, inches - EDGE) / BAND)


@rule
def band_of(gun: Gun, inches: float) -> int:
    return int(max(0.0, inches - EDGE) / gun.band)


@rule
def screens_against(gun: Gun, screens: int, advanced: int) -> int:
    """Return the level that counts, of all that a ship has and of the advanced screens among them."""
    return screens if gun.screening == Screening.ANY else advanced if gun.screening == Screening.ADVANCED else 0


@rule
def screens_through_dust(edition: Edition, screens: int) -> int:
    return max(screens, min(screens + 1, row(MOST_SCREENS_BY_DUST, edition)))


@rule
def speed_factor(gun: Gun, speed: int) -> int:
    return min(FASTEST_THAT_COUNTS, speed // 6) if gun.goes_by_speed else 1


@rule
def beam_mean(edition: Edition, screens: int) -> int:
    return row(BEAM_MEAN, edition)[screens]


@rule
def means_of(armament: Armament, arc: int, band: int, screens: int) -> tuple[int, int]:
    """Return the means of the beams that bear, and of the guns that screens do not stop."""
    place = arc % MOST_ARCS * BANDS + band
    return armament.beam_dice[place] * row(SIXTH_MEAN, armament.edition)[screens], armament.unscreened[place]


@rule
def under_control(armament: Armament, beams: int, others: int) -> float:
    """Return, in points, as much of these two means as the fire controls can bring on one target."""
    fires_both = armament.fire_controls > 1 or armament.edition == Edition.FLEET_BOOK
    return (beams + others if fires_both else max(beams, others)) / MEAN_SCALE


@rule
def expected_damage(armament: Armament, arc: int, band: int, screens: int) -> float:
    """Return the expected damage of all that a ship would fire at will at one target."""
    if band >= BANDS or armament.fire_controls == 0:
        return 0.0
    beams, others = means_of(armament, arc, band, screens)
    return under_control(armament, beams, others)
