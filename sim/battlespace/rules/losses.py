"""This module covers crossing off boxes, and losing fighters and whole units."""

from sim.battlespace.events import FighterLost, HitLanded
from sim.battlespace.rules.parts import Facing, Kind, Place
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll
from sim.core.events import Damaged, Destroyed, emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause, Status
from sim.space.carrying import stow


@rule
def count_frames(ship: Ship, place: Place) -> int:
    count = 0
    for frame in ship.frames[: ship.frame_count]:
        count += 1 if frame.place == place else 0
    return count


@rule
def pick_frame(battle: BattleState, ship: Ship) -> int:
    """Pick one of the frames that are flying, at random."""
    flying = count_frames(ship, Place.FLYING)
    lot = roll(battle.dice, flying) if flying > 1 else 1
    for number in range(ship.frame_count):
        lot -= 1 if ship.frames[number].place == Place.FLYING else 0
        if lot == 0:
            return number
    return 0


@rule
def note_damage(battle: BattleState, ship: Ship, points: int, cause: Cause) -> None:
    ship.last_harm, ship.is_stale = cause, True
    if points > 0:
        ship.damage += points
        emit(battle.log, Damaged(ship.id, points, cause))


@rule
def cross_off(battle: BattleState, ship: Ship, number: int, facing: Facing, points: int, cause: Cause) -> int:
    """Cross off armour first, and half of the rest from structure.

    Return the structure lost. A fighter has only its pool.
    """
    frame = ship.frames[number]
    is_fighter = ship.kind == Kind.SQUADRON
    place = Facing.NOSE if is_fighter else facing
    armour = min(points, frame.armour[place])
    structure = 0 if is_fighter else min((points - armour) // 2, frame.structure)
    frame.armour[place] -= armour
    frame.structure -= structure
    emit(battle.log, HitLanded(ship.id, number, facing, armour, structure))
    note_damage(battle, ship, armour + structure, cause)
    if frame.structure == 0 or (is_fighter and frame.armour[place] == 0):
        lose_frame(battle, ship, number, cause)
    return structure


@rule
def lose_frame(battle: BattleState, ship: Ship, number: int, cause: Cause) -> None:
    """A squadron is destroyed with its last fighter. With none flying but some aboard, it is carried again."""
    frame = ship.frames[number]
    if frame.place == Place.LOST:
        return
    frame.place = Place.LOST
    left = frame.armour[Facing.NOSE] if ship.kind == Kind.SQUADRON else 0
    frame.armour[Facing.NOSE] -= left
    note_damage(battle, ship, left, cause)
    if ship.kind == Kind.SQUADRON:
        emit(battle.log, FighterLost(ship.id, number))
    if count_frames(ship, Place.ABOARD) == 0:
        ship.carrier, ship.is_launching = NOBODY, False
    if count_frames(ship, Place.FLYING) > 0:
        return
    if ship.carrier != NOBODY:
        stow(ship, battle.ships[ship.carrier])
    else:
        ship.status, ship.on_field = Status.DESTROYED, False
        emit(battle.log, Destroyed(ship.id, cause))


@rule
def lose_frames(battle: BattleState, ship: Ship, place: Place, cause: Cause) -> None:
    for number in range(ship.frame_count):
        if ship.frames[number].place == place:
            lose_frame(battle, ship, number, cause)
