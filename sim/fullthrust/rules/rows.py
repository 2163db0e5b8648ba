"""This module says what a row of the table of weapons can say."""

import enum
from typing import Annotated, NamedTuple

import attrs

from sim.fullthrust.rules.systems import Kind

BAND = 6.0
"""Ranges are usually counted in bands of this many inches. An edge belongs to the nearer band."""
BANDS = 12
LONGEST_RANGE = BAND * BANDS
SCREEN_LEVELS = 4  # from none
FORWARD = "FP F FS"
LAST_TO_MEND = 11

# By screen level, then by face.
BEAM_DAMAGE = (
    (0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 1, 1),
    (0, 0, 0, 0, 0, 1),
)
PLASMA_DAMAGE = tuple(tuple(max(0, face - 2 - screens) for face in range(1, 7)) for screens in range(SCREEN_LEVELS))

MEAN_SCALE = 180
"""Means are in 180ths of a point, so that comparing two targets never hangs on rounding."""
SYSTEM_WORTH = 3  # ours, in hull boxes
FASTEST_THAT_COUNTS = 4  # in sixes of speed, for a gravitic gun


class Mechanism(enum.IntEnum):
    """A weapon scores its hits in one of these ways. Only another way needs code."""

    DICE = 0  # it rolls so many beam dice
    TO_HIT = 1  # it needs so much on one die
    NEEDLE = 2  # each of its dice tries to kill one system
    PLASMA = 3  # each of its dice scores its face, less 2 and the screens
    FUSION = 4  # it needs so much on one die, and then rolls that many beam dice
    EMP = 5  # it rolls beam dice, whose hits test systems
    NONE = 6  # it does not fire at ships in the fire phase


class Screening(enum.IntEnum):
    ANY = 0  # and so a shroud too
    ADVANCED = 1
    NONE = 2


class Piercing(enum.IntEnum):
    NONE = 0
    SEMI = 1  # half of each hit, rounded down, passes a layer of armour
    FULL = 2  # each layer stops one point of each hit


class Defence(enum.IntEnum):
    """A weapon fires in one of these ways at fighters and ordnance."""

    NONE = 0
    PDAF = 1
    ADAF = 2
    PDS = 3
    ADS = 4
    SMALL_BEAM = 5
    SMALL_GUN = 6  # as a small beam, with no reroll
    AS_PDS = 7
    AS_PDS_IN_ARC = 8
    SCATTERGUN = 9
    GRAPESHOT = 10


def _padded(figures: tuple[int, ...]) -> tuple[int, ...]:
    return (*figures, *[0] * (BANDS - len(figures)))


@attrs.frozen(kw_only=True)
class Gun:
    """These are a weapon's figures in battle."""

    mechanism: Mechanism = Mechanism.DICE
    figures: Annotated[tuple[int, ...], BANDS] = attrs.field(default=(), converter=_padded)
    """For each band, they give its dice, or the roll that it needs, or a plasma bolt's strength."""
    band: float = BAND
    screening: Screening = Screening.ANY
    rerolls: bool = False
    # Each hit does so many points, and so many dice of so many sides.
    points: int = 1
    dice: int = 0
    sides: int = 6
    piercing: Piercing = Piercing.NONE
    doubles_on: int = 0  # or less, on another die
    goes_by_speed: bool = False  # of its target
    hull_need: int = 7  # for a needle's point of damage
    burns_out: bool = False  # on two 1s
    has_one_shot: bool = False
    bands_at_will: int = BANDS  # beyond which it waits for an order that names it
    defence: Defence = Defence.NONE
    repair_rank: int = LAST_TO_MEND  # its place in the referee's order, from 0
    word: int = 0  # the place of its name among the weapons that an order may name

    inches: float = attrs.field(init=False)
    weights: Annotated[tuple[int, ...], BANDS] = attrs.field(init=False)
    means: Annotated[tuple[int, ...], SCREEN_LEVELS] = attrs.field(init=False)
    """Its mean damage is its band's weight times the mean for its target's screens."""

    @inches.default
    def _range(self) -> float:
        return self.band * (BANDS - self.figures.count(0))

    @weights.default
    def _weights(self) -> tuple[int, ...]:
        if self.mechanism not in (Mechanism.TO_HIT, Mechanism.FUSION):
            return self.figures
        return tuple((7 - need) * (need if self.mechanism == Mechanism.FUSION else need > 0) for need in self.figures)

    @means.default
    def _means(self) -> tuple[int, ...]:
        return tuple(round(MEAN_SCALE * self._mean(screens)) for screens in range(SCREEN_LEVELS))

    def _mean(self, screens: int) -> float:
        if self.mechanism == Mechanism.NEEDLE:
            return SYSTEM_WORTH / 6
        blunted = screens if self.mechanism == Mechanism.TO_HIT else 0
        die = sum(max(0, face - blunted) for face in range(1, self.sides + 1)) / self.sides
        hit = (self.points + self.dice * die) * (1 + self.doubles_on / 6)
        if self.mechanism == Mechanism.TO_HIT:
            return hit / 6
        faces = PLASMA_DAMAGE if self.mechanism == Mechanism.PLASMA else BEAM_DAMAGE
        hits = sum(faces[screens]) / 6 + self.rerolls * sum(faces[0]) / 30
        return hits * hit / (6 if self.mechanism == Mechanism.FUSION else 1)


class Mount(NamedTuple):
    arcs: int
    mass: float
    points: int


@attrs.frozen(kw_only=True)
class Weapon:
    """This is a weapon's line in an edition's catalogue."""

    name: str
    kind: Kind
    gun: Gun = attrs.field(repr=False)
    mounts: tuple[Mount, ...] = attrs.field(repr=False)
    word: str  # for it in an order
    usual_arcs: str = ""  # if the design gives none
    is_fore_only: bool = False
    may_face_aft: bool = True
    is_for_capitals: bool = False
    other_names: tuple[str, ...] = ()
    source: str = ""  # of its rule, if that is not the edition's own book

    @property
    def arcs(self) -> tuple[int, ...]:
        """These are the numbers of arcs that it may cover."""
        return tuple(mount.arcs for mount in self.mounts)

    def mount_for(self, arcs: int) -> Mount:
        return self.mounts[self.arcs.index(arcs.bit_count())]


class Listing(NamedTuple):
    """This is any other system's line. The Fleet Book's `points` are for each point of mass."""

    mass: float = 0
    points: float = 0
    arcs: tuple[int, ...] = (0,)  # how many it may cover
    usual_arcs: str = ""  # if the design gives none
    usual_size: int | None = None  # None if it comes in one size, and 0 if the design must say
    mass_per_size: float = 0
    points_per_size: int = 0
