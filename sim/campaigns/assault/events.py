"""This module says what can happen in a planetary assault, besides what can in any ground battle."""

import attrs

from sim.core.events import OPTIONAL, InsideEvent, PublicEvent, SideId, UnitId
from sim.ground.events import Place


@attrs.frozen
class JumpedIn(InsideEvent):
    unit: UnitId


@attrs.frozen
class Landed(InsideEvent):
    unit: UnitId
    carrier: UnitId
    place: Place


@attrs.frozen
class BroadsideRolled(InsideEvent):
    unit: UnitId
    target: UnitId
    column: int
    steps: int


@attrs.frozen
class SalvoRolled(InsideEvent):
    """A salvo was fired from orbit. Its first die picks the counter."""

    unit: UnitId
    target: UnitId
    column: int
    steps: int


@attrs.frozen
class Party:
    """A party is a formation as it goes into a clash."""

    unit: UnitId
    losses: tuple[int, ...]  # by counter
    is_supplied: bool


@attrs.frozen
class ClashFought(PublicEvent):
    """Its die is the battle's seed, and it has all else that is needed to fight the battle again."""

    place: Place
    parties: tuple[Party, ...]
    seed: int
    turns: int
    steps_lost: tuple[int, int]  # by side
    winner: SideId | None
    passive: tuple[SideId, ...] = attrs.field(default=(), metadata=OPTIONAL)  # that held their fire


@attrs.frozen
class SettlementTaken(PublicEvent):
    side: SideId
    place: Place
    is_by_default: bool  # its garrison has gone


@attrs.frozen
class ConvoySent(PublicEvent):
    side: SideId
    source: Place
    place: Place
