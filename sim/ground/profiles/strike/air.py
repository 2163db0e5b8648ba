"""This module covers fighters.

Each flies a straight track over the map, from where it was to where it ends the turn.
"""

from sim.core.dice import roll_2d6
from sim.core.orders import TaskKind, task_of
from sim.core.status import Cause, Status
from sim.ground.events import Balk
from sim.ground.profiles.strike.element import BAND_AT, BANDS, Element
from sim.ground.profiles.strike.events import AltitudeChanged, ControlKept, Engaged
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length

HEIGHTS = (3, 6, 15, 24)  # in hexes of range, by altitude
CONTROL = 2  # added to skill
TAILING = -2
BOMB_DAMAGE = 2


def air_range(attacker: Element, target: Element) -> tuple[int, int] | None:
    """Return the range and its band, where at least one is a fighter. It attacks the ground only along its track."""
    gap = min(length(a - b) for a in attacker.track for b in target.track)
    if attacker.card.is_flying and target.card.is_flying:
        band = BAND_AT[gap] + abs(attacker.altitude - target.altitude) if gap < len(BAND_AT) else len(BANDS)
        return (gap, band) if band < len(BANDS) else None
    distance = gap + HEIGHTS[attacker.altitude if attacker.card.is_flying else target.altitude]
    return (distance, BAND_AT[distance]) if distance < len(BAND_AT) and not (gap and attacker.card.is_flying) else None


def is_tailed_by(element: Element, other: Element) -> bool:
    return other.engagements.get(element.id, False) and not element.engagements[other.id]


def engage(battle: BattleState, attacker: Element, target: Element) -> bool:
    """Each pair rolls once a turn. Return whether either may fire."""
    if target.id not in attacker.engagements:
        passed = _keeps_control(battle, attacker), _keeps_control(battle, target)
        attacker.engagements[target.id], target.engagements[attacker.id] = passed
        battle.emit(Engaged(attacker.id, target.id, passed))
    return attacker.engagements[target.id] or target.engagements[attacker.id]


def change_altitude(battle: BattleState, element: Element) -> None:
    """A fighter changes altitude by order, a step a turn."""
    step = bool(task_of(element.order, TaskKind.CLIMB)) - bool(task_of(element.order, TaskKind.DIVE))
    if step and not (element.card.is_flying and 0 <= element.altitude + step < len(HEIGHTS)):
        battle.balk(element, Balk.CANNOT_FLY)
    elif step:
        element.climbed += step
        battle.emit(AltitudeChanged(element.id, element.altitude, is_by_choice=True))


def roll_for_control(battle: BattleState, element: Element) -> None:
    if not (element.card.is_flying and element.was_hit and element.status == Status.ACTIVE) or element.is_doomed:
        return
    if _keeps_control(battle, element):
        battle.emit(ControlKept(element.id))
        return
    element.climbed -= 1
    battle.emit(AltitudeChanged(element.id, element.altitude, is_by_choice=False))
    if element.altitude < 0:
        battle.doom(element, Cause.ACCIDENT)


def _keeps_control(battle: BattleState, element: Element) -> bool:
    return roll_2d6(battle.dice) >= element.card.skill + CONTROL
