"""This module says what can happen in a gang fight."""

import enum

import attrs

from sim.core.events import InsideEvent, PublicEvent, SideId, UnitId
from sim.core.knowledge import Audience, told_to
from sim.core.status import Worded
from sim.ground.events import Place
from sim.ground.profiles.gangs.terms import Field, Tactic


class Injury(Worded):
    FLESH_WOUND = enum.auto()
    SERIOUS_INJURY = enum.auto()
    OUT_OF_ACTION = enum.auto()


class Trial(Worded):
    """A trial is a test that a fighter takes."""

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
class BattlefieldLaid(PublicEvent):
    field: Field


@attrs.frozen
class AttackerChosen(PublicEvent):
    side: SideId


@attrs.frozen
class CrewChosen(PublicEvent):
    side: SideId
    units: tuple[UnitId, ...]
    rating: int


@attrs.frozen
class UnderdogFound(PublicEvent):
    side: SideId
    bonus: int  # cards, or experience for each fighter


@attrs.frozen
class Deployed(InsideEvent):
    unit: UnitId
    place: Place
    was_moved: bool  # from where its player put it, which this battlefield does not allow


@attrs.frozen
class CardDealt(PublicEvent):
    side: SideId
    card: Tactic | None = attrs.field(metadata=told_to(Audience.COMMANDER))


@attrs.frozen
class CardPlayed(PublicEvent):
    side: SideId
    card: Tactic


@attrs.frozen
class DiversityRolled(PublicEvent):
    side: SideId
    reward: int


@attrs.frozen
class PriorityTaken(PublicEvent):
    side: SideId


@attrs.frozen
class GroupActivated(InsideEvent):
    unit: UnitId
    followers: tuple[UnitId, ...]


@attrs.frozen
class StoodUp(InsideEvent):
    unit: UnitId


@attrs.frozen
class RunRolled(InsideEvent):
    unit: UnitId
    inches: int
    is_charge: bool


@attrs.frozen
class HitRolled(InsideEvent):
    unit: UnitId
    target: UnitId
    weapon: str
    is_melee: bool
    modifiers: tuple[tuple[str, int], ...]
    need: int
    hits: int


@attrs.frozen
class WoundRolled(InsideEvent):
    unit: UnitId
    need: int
    is_wounded: bool


@attrs.frozen
class Pinned(InsideEvent):
    unit: UnitId


@attrs.frozen
class KnockedBack(InsideEvent):
    unit: UnitId
    place: Place


@attrs.frozen
class InjuryRolled(InsideEvent):
    unit: UnitId
    injury: Injury
    is_recovery: bool


@attrs.frozen
class FinishedOff(InsideEvent):
    unit: UnitId
    target: UnitId


@attrs.frozen
class Tested(InsideEvent):
    unit: UnitId
    trial: Trial
    need: int
    is_passed: bool


@attrs.frozen
class BottleRolled(PublicEvent):
    side: SideId
    total: int
    crew: int  # which it must not exceed


@attrs.frozen
class TideTurned(PublicEvent):
    side: SideId
    units: tuple[UnitId, ...]
