"""This module says what can happen to a counter."""

import attrs

from sim.core.events import InsideEvent, PublicEvent, SideId, UnitId
from sim.core.knowledge import Audience, told_to
from sim.ground.events import Place
from sim.ground.profile import Blow


@attrs.frozen
class ColumnRolled(InsideEvent):
    unit: UnitId | None  # None for mines
    target: UnitId
    blow: Blow
    shifts: tuple[tuple[str, int], ...]  # which add up to the column, before it is held within the table
    steps: int


@attrs.frozen
class DisruptionRolled(InsideEvent):
    unit: UnitId
    is_disrupted: bool


@attrs.frozen
class ShellsFell(InsideEvent):
    unit: UnitId
    aimed_at: Place
    place: Place  # which may be off the map


@attrs.frozen
class BuildingShelled(InsideEvent):
    unit: UnitId
    place: Place


@attrs.frozen
class DropRolled(PublicEvent):
    unit: UnitId
    has_strayed: bool


@attrs.frozen
class ReinforcementsRolled(PublicEvent):
    side: SideId
    total: int  # with any bonus
    called: str  # the name of those that enter in the next turn, if any do


@attrs.frozen
class StorehouseHidden(PublicEvent):
    side: SideId
    place: Place | None = attrs.field(metadata=told_to(Audience.COMMANDER))


@attrs.frozen
class HulkTaken(PublicEvent):
    unit: UnitId
    place: Place
    is_storehouse: bool


@attrs.frozen
class Salvaged(PublicEvent):
    unit: UnitId
    wreck: UnitId


@attrs.frozen
class TruceOffered(PublicEvent):
    side: SideId


@attrs.frozen
class SetAside(InsideEvent):
    unit: UnitId


@attrs.frozen
class Bought(InsideEvent):
    unit: UnitId
    funds: int  # that are left


@attrs.frozen
class PointsTotalled(PublicEvent):
    totals: tuple[int, int]  # by side, over all the battles so far
