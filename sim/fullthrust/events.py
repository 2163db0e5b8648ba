"""What can happen under Full Thrust alone."""

import enum

import attrs

from sim.core.events import OPTIONAL, Event, MineId, UnitId
from sim.fullthrust.rules.systems import Kind


class Sweep(enum.IntEnum):
    DETONATED = enum.auto()
    MISSED = enum.auto()
    CLEARED = enum.auto()


@attrs.frozen
class MineHeated(Event):
    mine: MineId
    destroyed: bool


@attrs.frozen
class MineSwept(Event):
    ship: UnitId
    mine: MineId
    time: float  # share of the turn
    result: Sweep


@attrs.frozen
class MineExploded(Event):
    ship: UnitId
    mine: MineId
    time: float
    screens: int
    damage: int


@attrs.frozen
class ArcSettled(Event):
    """The target lay exactly between two arcs."""

    ship: UnitId
    target: UnitId
    arc: int


@attrs.frozen
class BeamFired(Event):
    ship: UnitId
    target: UnitId
    weapon: Kind
    inches: float
    screens: int
    damage: int


@attrs.frozen
class TorpedoFired(Event):
    ship: UnitId
    target: UnitId
    inches: float
    need: int
    damage: int
    weapon: Kind = attrs.field(default=Kind.PULSE_TORPEDO, metadata=OPTIONAL)


@attrs.frozen
class ThresholdChecked(Event):
    ship: UnitId
    row: int
    need: int


@attrs.frozen
class SystemTested(Event):
    ship: UnitId
    system: Kind
    arcs: int
    lost: bool


@attrs.frozen
class LotsDrawn(Event):
    """A damage control party chose among equally urgent jobs."""

    ship: UnitId
    jobs: int


@attrs.frozen
class RepairTried(Event):
    ship: UnitId
    system: Kind
    arcs: int
    mended: bool
    parties: int = attrs.field(default=1, metadata=OPTIONAL)


@attrs.frozen
class ArmourHit(Event):
    ship: UnitId
    points: int


@attrs.frozen
class NeedleFired(Event):
    ship: UnitId
    target: UnitId
    inches: float
    system: Kind
    is_hit: bool
    damage: int
    weapon: Kind = attrs.field(default=Kind.NEEDLE_BEAM, metadata=OPTIONAL)


@attrs.frozen
class MineLaid(Event):
    ship: UnitId
    mine: MineId
    time: float


@attrs.frozen
class SalvoLaunched(Event):
    ship: UnitId
    x: float
    y: float
    to_x: float
    to_y: float


@attrs.frozen
class MissileFlown(Event):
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
class MissileLost(Event):
    """It, or a salvo, found no target in its time."""

    ship: UnitId
    weapon: Kind


@attrs.frozen
class DefenceFired(Event):
    """At a fighter group, or at what a ship launched."""

    ship: UnitId
    weapon: Kind
    raider: UnitId
    against: Kind
    kills: int


@attrs.frozen
class MissilesStruck(Event):
    """With no hits, defence stopped them."""

    ship: UnitId
    target: UnitId
    weapon: Kind
    x: float
    y: float
    hits: int
    damage: int


@attrs.frozen
class PulseFelt(Event):
    """An EMP warhead tests every system; or none, if `need` is 0."""

    ship: UnitId
    need: int


@attrs.frozen
class SystemNeedled(Event):
    ship: UnitId
    system: Kind
    arcs: int


@attrs.frozen
class MoraleTested(Event):
    ship: UnitId
    attacks: bool


@attrs.frozen
class FightersAttacked(Event):
    """A ship, or in a dogfight another group."""

    ship: UnitId
    target: UnitId
    craft: int
    damage: int


@attrs.frozen
class BoardersFought(Event):
    """One round aboard `ship`, with each side's factors and then its total."""

    ship: UnitId
    attackers: int
    defenders: int
    attack: int
    defence: int


@attrs.frozen
class BoardersRepelled(Event):
    ship: UnitId


@attrs.frozen
class Resupplied(Event):
    ship: UnitId
    carrier: UnitId


@attrs.frozen
class CargoDelivered(Event):
    ship: UnitId
    carrier: UnitId
