"""This module holds the parts of a bot's view, in the names and the units of measure that users know."""

from collections.abc import Sequence

import attrs

from sim.core.objectives import Award, Quota, Tally
from sim.core.scenario import Unit

Position = tuple[float, float]
OPEN, ACHIEVED, FAILED = "open", "achieved", "failed"


@attrs.frozen
class WeaponView:
    name: str
    range: float
    arcs: tuple[str, ...] = ()  # none on the ground


@attrs.frozen(kw_only=True)
class UnitView:
    """This is a unit as a side sees it. `side` is whose it was at the start, and `controller` is who orders it now."""

    name: str
    kind: str
    side: str
    controller: str
    status: str
    position: Position
    course: int
    speed: int
    thrust: int
    hull: int
    damage: int
    weapons: tuple[WeaponView, ...] = ()  # that work
    screens: int = 0
    lost: tuple[str, ...] = ()


@attrs.frozen(kw_only=True)
class TerrainView:
    """This is a hex or a circle at `position`, or else the band in which `above` < x <= `up_to`."""

    kind: str
    position: Position | None = None
    radius: float = 0
    above: float | None = None
    up_to: float | None = None
    damage: int = 0
    level: int = 0
    name: str = ""
    drift: Position = (0, 0)  # east and north in a turn
    gravity: float = 0  # the width of each of its rings


@attrs.frozen(kw_only=True)
class ObjectiveView:
    """It counts the named units that meet any of these fates, or else it is a place to be taken."""

    words: str
    units: tuple[str, ...] = ()
    fates: tuple[str, ...] = ()
    points: tuple[float, ...] = ()  # that the viewing side gains for each of the units
    position: Position | None = None
    # A side's own objective in space has these too.
    name: str = ""
    side: str = ""
    goal: str = ""
    is_secret: bool = False
    radius: float = 0
    status: str = OPEN
    progress: str = ""


@attrs.frozen
class MoveView:
    order: str
    position: Position
    course: int
    speed: int
    dangers: tuple[str, ...] = ()


def view_of_award(award: Award, is_ours: bool, units: Sequence[Unit]) -> ObjectiveView:
    tally, sign = award.tally, 1 if is_ours else -1
    points = tuple(sign * (award.points + award.times_price * units[unit].points) for unit in tally.units)
    return attrs.evolve(view_of_tally(f"Points for {tally.words}", tally, units), points=points)


def view_of_quota(result: str, quota: Quota, units: Sequence[Unit]) -> ObjectiveView:
    return view_of_tally(f"{result} {quota.words}", quota.tally, units)


def view_of_tally(words: str, tally: Tally, units: Sequence[Unit]) -> ObjectiveView:
    names = tuple(units[unit].name for unit in tally.units)
    return ObjectiveView(words=words, units=names, fates=tuple(fate.word for fate in tally.listed_fates))
