"""What can happen to a counter."""

import attrs

from sim.core.events import Event, SideId, UnitId
from sim.ground.events import Place
from sim.ground.profile import Blow


@attrs.frozen
class ColumnRolled(Event):
    unit: UnitId | None  # None for mines
    target: UnitId
    blow: Blow
    shifts: tuple[tuple[str, int], ...]  # which add up to the column, before it is held within the table
    steps: int


@attrs.frozen
class DisruptionRolled(Event):
    unit: UnitId
    is_disrupted: bool


@attrs.frozen
class ShellsFell(Event):
    unit: UnitId
    aimed_at: Place
    place: Place  # which may be off the map


@attrs.frozen
class BuildingShelled(Event):
    unit: UnitId
    place: Place


@attrs.frozen
class DropRolled(Event):
    unit: UnitId
    has_strayed: bool


@attrs.frozen
class ReinforcementsRolled(Event):
    side: SideId
    total: int  # with any bonus
    called: str  # the name of those that enter in the next turn, if any do


@attrs.frozen
class StorehouseHidden(Event):
    side: SideId
    place: Place | None  # its enemy is not told


@attrs.frozen
class HulkTaken(Event):
    unit: UnitId
    place: Place
    is_storehouse: bool


@attrs.frozen
class Salvaged(Event):
    unit: UnitId
    wreck: UnitId


@attrs.frozen
class TruceOffered(Event):
    side: SideId


@attrs.frozen
class SetAside(Event):
    unit: UnitId


@attrs.frozen
class Bought(Event):
    unit: UnitId
    funds: int  # that are left


@attrs.frozen
class PointsTotalled(Event):
    totals: tuple[int, int]  # by side, over all the battles so far
