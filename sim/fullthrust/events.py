"""What can happen under Full Thrust alone."""

import enum

import attrs

from sim.core.events import Event, MineId, UnitId
from sim.fullthrust.systems import Kind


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
