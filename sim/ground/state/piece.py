"""This module holds a unit on the board, as far as every profile agrees."""

import abc
from typing import Any, NamedTuple, Self

import attrs

from sim.core.events import OPTIONAL, UnitId
from sim.core.knowledge import PUBLIC, Knowledge
from sim.core.objectives import Fate, bit_of
from sim.core.orders import Order
from sim.core.scenario import Unit
from sim.core.state import Snapshot, UnitState
from sim.core.status import Cause, Status
from sim.core.view import WeaponView
from sim.ground.events import Gait
from sim.ground.rules.paths import Locomotion
from sim.ground.state.grid import Hex, centre_of, hex_at, length, lines_along

NEVER = 1_000_000
"""This stands in place of a turn."""
FURTHEST_JAMMING = 6  # by any ECM


@attrs.frozen(kw_only=True)
class Card:
    """A card says what a unit is, with its crew. Each profile adds its own figures."""

    name: str
    kind: str
    points: int
    hull: int  # all the damage that it can take
    structure: int  # the last of that
    size: int
    height: int  # in levels
    locomotion: Locomotion
    is_flying: bool = False
    is_artillery: bool = False  # it fires at hexes, which a friend must see
    is_off_board: bool = False
    can_ride: bool = False
    can_carry: bool = False
    is_advanced: bool = True  # with technology later than 3025
    has_searchlight: bool = False
    overheat: int = 0
    unsupported: tuple[str, ...] = ()

    @property
    def type_name(self) -> str:
        return self.name


class Mobility(NamedTuple):
    """Mobility is in movement points, for this turn."""

    walk: int = 0
    sprint: int = 0
    jump: int = 0
    is_mobile: bool = False  # then it can always manage one hex


@attrs.frozen
class Repute:
    """Repute is how a unit stands under the Clans' code."""

    duel: UnitId | None = None  # which goes by the first unit of its Clan party
    intruded_on: UnitId | None = None  # a duel
    dezgra: int = 0
    is_fair_game: bool = False
    has_struck: bool = False


@attrs.frozen(kw_only=True)
class PieceState(UnitState):
    """`x` and `y` are a column and a row. The other fields are the piece's own, by name."""

    facing: int = attrs.field(validator=attrs.validators.in_(range(6)))
    carrier: UnitId | None = attrs.field(default=None, metadata=OPTIONAL)
    is_hidden: bool = attrs.field(default=False, metadata=OPTIONAL)
    is_crippled: bool = attrs.field(default=False, metadata=OPTIONAL)
    is_withdrawing: bool = attrs.field(default=False, metadata=OPTIONAL)
    has_exited: bool = attrs.field(default=False, metadata=OPTIONAL | PUBLIC)
    called_for: int = attrs.field(default=0, metadata=OPTIONAL)
    attacked_on: int = attrs.field(default=0, metadata=OPTIONAL)
    repute: Repute = attrs.field(default=Repute(), metadata=OPTIONAL)

    @property
    def hex(self) -> Hex:
        return hex_at(int(self.x), int(self.y))

    @property
    def word(self) -> str:
        if self.status != Status.ACTIVE:
            return "exited" if self.has_exited else self.status.word
        notes = {"withdrawing": self.is_withdrawing, "crippled": self.is_crippled, "hidden": self.is_hidden}
        return next((word for word, holds in notes.items() if holds), "active") if self.on_field else "survived"

    @property
    def takes_part(self) -> bool:
        return self.called_for != NEVER

    @property
    def is_impaired(self) -> bool:
        """Say whether the piece's counter is shown faded."""
        return self.is_crippled or self.is_withdrawing

    @property
    def spot(self) -> tuple[float, float]:
        return centre_of(self.hex)

    def range_to(self, other: Self) -> float:
        return length(other.hex - self.hex)

    def details(self, unit: Unit) -> dict[str, Any]:
        return {
            "position": [int(self.x), int(self.y)],
            "course": 2 * self.facing or 12,
            "hull": unit.hull,
            "points": unit.points,
            "crippled": self.is_crippled,
            "exited": self.has_exited,
        }


def knowledge_of_an_enemy(enemy: "PieceState | Piece", is_hidden: bool, has_blinds: bool) -> Knowledge:
    if is_hidden:
        return Knowledge.NONE
    if enemy.is_identified or not has_blinds:
        return Knowledge.WHOLE
    return Knowledge.CONTACT if enemy.contact else Knowledge.NONE


class Marker(NamedTuple):
    """A marker is something to be shown on the map that is neither terrain nor a unit."""

    hex: Hex
    label: str
    side: int | None  # whose it is


@attrs.frozen(kw_only=True)
class GroundSnapshot(Snapshot):
    structures: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL | PUBLIC)  # the damage to each
    memory: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL)  # of each special rule
    stage: int = attrs.field(default=0, metadata=OPTIONAL | PUBLIC)  # in a series, the battle that is being fought
    began: int = attrs.field(default=0, metadata=OPTIONAL | PUBLIC)  # the turn after which that began
    absent: tuple[UnitId, ...] = attrs.field(
        default=(), metadata=OPTIONAL | PUBLIC
    )  # from it, having not come through the last
    layout: int = attrs.field(default=0, metadata=OPTIONAL | PUBLIC)  # from which a rule has generated the battlefield

    @property
    def markers(self) -> list[Marker]:
        return []


@attrs.define(kw_only=True, eq=False)
class Piece(abc.ABC):
    id: int
    side: int
    card: Any
    status: Status
    hex: Hex
    facing: int
    damage: int = 0
    carrier: int | None = None
    is_hidden: bool = False
    is_identified: bool = False  # its blind is lifted
    contact: int = 0  # the number of that
    is_crippled: bool = False
    is_withdrawing: bool = False  # because it must
    has_exited: bool = False  # by an edge that is its objective
    called_for: int = 0  # the turn on which a rule has had it enter
    attacked_on: int = 0  # the last turn on which it was
    repute: Repute = Repute()

    # These last a turn at most.
    order: Order = attrs.Factory(Order)
    gait: Gait = Gait.READY
    set_out_from: Hex = 0
    charging: int | None = None
    has_declared: bool = False  # its attack, or that it makes none
    target: int | None = None
    is_doomed: bool = False  # it is removed when damage takes effect
    is_ambushing: bool = False
    is_shirking: bool = False
    last_harm: Cause = Cause.FIRE

    @property
    def hull_left(self) -> int:
        return int(self.card.hull - self.damage)

    @property
    def is_in_play(self) -> bool:
        return self.status in (Status.ACTIVE, Status.CARRIED)

    @property
    def fate(self) -> Fate:
        if self.status == Status.DESTROYED:
            return Fate.DESTROYED
        if self.status == Status.WITHDRAWN:
            return Fate.EXITED if self.has_exited else Fate.WITHDRAWN
        return Fate.WITHDRAWING if self.is_withdrawing else Fate.CRIPPLED if self.is_crippled else Fate.FUNCTIONAL

    @property
    def fates(self) -> int:
        return bit_of(self.fate)

    @property
    def points(self) -> int:
        return int(self.card.points)

    @property
    def track(self) -> list[Hex]:
        """Return the hexes over which it has flown this turn, or the one in which it stands."""
        start = self.set_out_from if self.card.is_flying else self.hex
        return [start, *(start + step for step in lines_along(self.hex - start)[0]), self.hex]

    @property
    @abc.abstractmethod
    def mobility(self) -> Mobility: ...

    @property
    @abc.abstractmethod
    def reach(self) -> int:
        """Return the longest range at which it can attack this turn, or 0."""

    @property
    @abc.abstractmethod
    def is_lamed(self) -> bool:
        """Say whether the piece will never move again."""

    @abc.abstractmethod
    def firepower(self, distance: int) -> float:
        """Return the damage that it would expect to do to a usual target in the open."""

    @property
    def has_a_rear(self) -> bool:
        """Say whether it is easier to hurt from behind."""
        return False

    @property
    def weapons(self) -> list[WeaponView]:
        return [WeaponView("weapons", self.reach)] if self.reach else []

    @property
    def losses(self) -> list[str]:
        """These are the things that it has lost, other than points of damage."""
        return []

    @property
    def altitude(self) -> int:
        """Altitude counts from 0, the lowest at which a piece can fly."""
        return 0

    def probe_range(self, is_dark: bool) -> int:
        """Return how far off it finds hidden units."""
        return 0

    def can_be_jammed(self) -> bool:
        return True

    def jamming_range(self) -> int:
        return 0

    def begin_turn(self) -> None:
        self.gait, self.set_out_from, self.charging, self.target = Gait.READY, self.hex, None, None
        self.has_declared = self.is_ambushing = self.is_shirking = False
