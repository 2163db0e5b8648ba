"""What can happen in a gang fight."""

import enum

import attrs

from sim.core.events import Event, SideId, UnitId
from sim.core.status import Worded
from sim.ground.events import Place
from sim.ground.profiles.gangs.terms import Field, Tactic


class Injury(Worded):
    FLESH_WOUND = enum.auto()
    SERIOUS_INJURY = enum.auto()
    OUT_OF_ACTION = enum.auto()


class Trial(Worded):
    """A test that a fighter takes."""

    TARGET_PRIORITY = enum.auto()
    AMMO = enum.auto()
    RELOAD = enum.auto()
    NERVE = enum.auto()
    RALLY = enum.auto()
    FLIGHT = enum.auto()  # from a gang that has bottled out
    PARTING_BLOW = enum.auto()
    DOOR = enum.auto()
    SAVE = enum.auto()


@attrs.frozen
class BattlefieldLaid(Event):
    field: Field


@attrs.frozen
class AttackerChosen(Event):
    side: SideId


@attrs.frozen
class CrewChosen(Event):
    side: SideId
    units: tuple[UnitId, ...]
    rating: int


@attrs.frozen
class UnderdogFound(Event):
    side: SideId
    bonus: int  # cards, or experience for each fighter


@attrs.frozen
class Deployed(Event):
    unit: UnitId
    place: Place
    was_moved: bool  # from where its player put it, which this battlefield does not allow


@attrs.frozen
class CardDealt(Event):
    side: SideId
    card: Tactic | None  # its enemy is not told


@attrs.frozen
class CardPlayed(Event):
    side: SideId
    card: Tactic


@attrs.frozen
class DiversityRolled(Event):
    side: SideId
    reward: int


@attrs.frozen
class PriorityTaken(Event):
    side: SideId


@attrs.frozen
class GroupActivated(Event):
    unit: UnitId
    followers: tuple[UnitId, ...]


@attrs.frozen
class StoodUp(Event):
    unit: UnitId


@attrs.frozen
class RunRolled(Event):
    unit: UnitId
    inches: int
    is_charge: bool


@attrs.frozen
class HitRolled(Event):
    unit: UnitId
    target: UnitId
    weapon: str
    is_melee: bool
    modifiers: tuple[tuple[str, int], ...]
    need: int
    hits: int


@attrs.frozen
class WoundRolled(Event):
    unit: UnitId
    need: int
    is_wounded: bool


@attrs.frozen
class Pinned(Event):
    unit: UnitId


@attrs.frozen
class KnockedBack(Event):
    unit: UnitId
    place: Place


@attrs.frozen
class InjuryRolled(Event):
    unit: UnitId
    injury: Injury
    is_recovery: bool


@attrs.frozen
class FinishedOff(Event):
    unit: UnitId
    target: UnitId


@attrs.frozen
class Tested(Event):
    unit: UnitId
    trial: Trial
    need: int
    is_passed: bool


@attrs.frozen
class BottleRolled(Event):
    side: SideId
    total: int
    crew: int  # which it must not exceed


@attrs.frozen
class TideTurned(Event):
    side: SideId
    units: tuple[UnitId, ...]
