"""This module says what can happen under Full Thrust alone.

A `name` is that of a system whose kind does not tell it.
"""

import enum

import attrs

from sim.core.events import OPTIONAL, InsideEvent, MineId, PublicEvent, UnitId
from sim.core.knowledge import UNKNOWN, Audience, told_to
from sim.fullthrust.rules.systems import Kind


class Sweep(enum.IntEnum):
    DETONATED = enum.auto()
    MISSED = enum.auto()
    CLEARED = enum.auto()


class Ram(enum.IntEnum):
    BALKED = enum.auto()
    DODGED = enum.auto()
    STRUCK = enum.auto()


@attrs.frozen
class RamTried(PublicEvent):
    ship: UnitId
    target: UnitId
    result: Ram


@attrs.frozen
class MineHeated(PublicEvent):
    mine: MineId
    destroyed: bool


@attrs.frozen
class MineSwept(PublicEvent):
    ship: UnitId
    mine: MineId
    time: float  # share of the turn
    result: Sweep


@attrs.frozen
class MineExploded(PublicEvent):
    ship: UnitId
    mine: MineId
    time: float
    screens: int = attrs.field(metadata=told_to(Audience.INSIDERS, UNKNOWN))
    damage: int = attrs.field(metadata=told_to(Audience.INSIDERS, UNKNOWN))


@attrs.frozen
class ArcSettled(InsideEvent):
    """The target lay exactly between two arcs."""

    ship: UnitId
    target: UnitId
    arc: int


@attrs.frozen
class BeamFired(PublicEvent):
    ship: UnitId
    target: UnitId
    weapon: Kind
    inches: float
    screens: int
    damage: int
    name: str = attrs.field(default="", metadata=OPTIONAL)

    shows_dice = True


@attrs.frozen
class TorpedoFired(PublicEvent):
    ship: UnitId
    target: UnitId
    inches: float
    need: int
    damage: int
    weapon: Kind = attrs.field(default=Kind.PULSE_TORPEDO, metadata=OPTIONAL)
    name: str = attrs.field(default="", metadata=OPTIONAL)

    shows_dice = True


@attrs.frozen
class ThresholdChecked(InsideEvent):
    ship: UnitId
    row: int
    need: int


@attrs.frozen
class SystemTested(InsideEvent):
    ship: UnitId
    system: Kind
    arcs: int
    lost: bool
    name: str = attrs.field(default="", metadata=OPTIONAL)


@attrs.frozen
class LotsDrawn(InsideEvent):
    """A damage control party chose among equally urgent jobs."""

    ship: UnitId
    jobs: int


@attrs.frozen
class RepairTried(InsideEvent):
    ship: UnitId
    system: Kind
    arcs: int
    mended: bool
    parties: int = attrs.field(default=1, metadata=OPTIONAL)
    name: str = attrs.field(default="", metadata=OPTIONAL)


@attrs.frozen
class ArmourHit(InsideEvent):
    ship: UnitId
    points: int


@attrs.frozen
class NeedleFired(PublicEvent):
    ship: UnitId
    target: UnitId
    inches: float
    system: Kind
    is_hit: bool
    damage: int
    weapon: Kind = attrs.field(default=Kind.NEEDLE_BEAM, metadata=OPTIONAL)
    name: str = attrs.field(default="", metadata=OPTIONAL)
    system_name: str = attrs.field(default="", metadata=OPTIONAL)

    shows_dice = True


@attrs.frozen
class MineLaid(PublicEvent):
    ship: UnitId
    mine: MineId
    time: float


@attrs.frozen
class SalvoLaunched(PublicEvent):
    ship: UnitId
    x: float
    y: float
    to_x: float
    to_y: float
    strength: int = attrs.field(default=0, metadata=OPTIONAL)  # if it is a plasma bolt


@attrs.frozen
class MissileFlown(PublicEvent):
    """`ship` launched it, in this turn if `is_launch`."""

    ship: UnitId
    weapon: Kind
    is_launch: bool
    x: float
    y: float
    via_x: float
    via_y: float
    to_x: float
    to_y: float


@attrs.frozen
class MissileLost(PublicEvent):
    """It, or a salvo, found no target in its time; or it was caught by a plasma bolt."""

    ship: UnitId
    weapon: Kind
    is_burnt: bool = attrs.field(default=False, metadata=OPTIONAL)


@attrs.frozen
class DefenceFired(PublicEvent):
    """Point defence fired at a fighter group, or at what a ship launched."""

    ship: UnitId
    weapon: Kind
    raider: UnitId
    against: Kind
    kills: int
    name: str = attrs.field(default="", metadata=OPTIONAL)

    shows_dice = True


@attrs.frozen
class MissilesStruck(PublicEvent):
    """With no hits, defence stopped them."""

    ship: UnitId
    target: UnitId
    weapon: Kind
    x: float
    y: float
    hits: int
    damage: int

    shows_dice = True


@attrs.frozen
class PulseFelt(InsideEvent):
    """An EMP warhead tests every system; or none, if `need` is 0."""

    ship: UnitId
    need: int


@attrs.frozen
class SystemNeedled(InsideEvent):
    ship: UnitId
    system: Kind
    arcs: int
    name: str = attrs.field(default="", metadata=OPTIONAL)


@attrs.frozen
class MoraleTested(InsideEvent):
    ship: UnitId
    attacks: bool


@attrs.frozen
class FightersAttacked(PublicEvent):
    """Fighters attacked a ship, or in a dogfight another group."""

    ship: UnitId
    target: UnitId
    craft: int
    damage: int

    shows_dice = True


@attrs.frozen
class BoardersFought(InsideEvent):
    """Boarders fought one round aboard `ship`, with each side's factors and then its total."""

    ship: UnitId
    attackers: int
    defenders: int
    attack: int
    defence: int


@attrs.frozen
class BoardersRepelled(PublicEvent):
    ship: UnitId


@attrs.frozen
class Resupplied(InsideEvent):
    ship: UnitId
    carrier: UnitId


@attrs.frozen
class CargoDelivered(PublicEvent):
    ship: UnitId
    carrier: UnitId


@attrs.frozen
class BurntOut(InsideEvent):
    ship: UnitId
    system: Kind
    name: str


@attrs.frozen
class FriendHit(PublicEvent):
    """A scattergun hit the ship that it guarded."""

    ship: UnitId
    target: UnitId
    damage: int


@attrs.frozen
class BoltBurst(PublicEvent):
    ship: UnitId
    x: float
    y: float
    launched: int
    strength: int  # that defence has left it


@attrs.frozen
class Shrouded(PublicEvent):
    ship: UnitId


@attrs.frozen
class Scanned(InsideEvent):
    """Enhanced or superior sensors tried to read an enemy's damage."""

    ship: UnitId
    target: UnitId
    is_read: bool
    damage: int = 0
    armour_lost: int = 0
    lost: tuple[str, ...] = ()


@attrs.frozen
class TimerSet(InsideEvent):
    """A bridge is out for so many turns, or at 0 until it is mended; or life support will last so many."""

    ship: UnitId
    system: Kind
    turns: int


@attrs.frozen
class ControlRegained(InsideEvent):
    ship: UnitId


@attrs.frozen
class CoreTested(InsideEvent):
    ship: UnitId
    explodes: bool


@attrs.frozen
class LeftAHulk(InsideEvent):
    ship: UnitId
    system: Kind  # that failed, or was dumped
