"""This module holds the captain's reading of the battle: what to guard, what to take, and whether it is time."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.battlespace.rules.parts import Kind, is_large
from sim.battlespace.state.sight import Contact
from sim.core.conditions import is_better
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.hexmove import hexes_apart
from sim.space.sight import is_active_enemy

DASH_SPEED = 10  # hexes a turn, to reckon when the troops must set out
DASH_MARGIN = 1  # turns
SAFE_ODDS = 8  # of its strength to the enemy's, for the troops to set out early


class Situation(NamedTuple):
    side: int
    ward: int  # its own objective, to screen
    prize: int  # the enemy's ship, to board
    troops: int  # the craft of its own that carries them, to escort
    is_time_to_board: bool
    are_dropships_needed: bool


@rule
def find_objective(contacts: Sequence[Contact], is_hostile: bool) -> int:
    for ship in contacts:
        if ship.status == Status.ACTIVE and ship.is_hostile == is_hostile and ship.is_objective:
            return ship.id
    return NOBODY


@rule
def find_ward(contacts: Sequence[Contact]) -> int:
    """Return its own objective, or else the first ship that an objective is about and that runs or has no guns."""
    ward = find_objective(contacts, False)
    for ship in contacts:
        if ward == NOBODY and ship.status == Status.ACTIVE and ship.is_ward and (ship.is_running or ship.reach == 0):
            ward = ship.id
    return ward


@rule
def find_troops(contacts: Sequence[Contact], side: int) -> int:
    """Find a craft with troops: one that is flying, if any is."""
    found = NOBODY
    for ship in contacts:
        has_troops = ship.present and ship.side == side and ship.troops > 0 and ship.kind == Kind.SMALL_CRAFT
        if has_troops and ship.status == Status.ACTIVE:
            return ship.id
        found = ship.id if has_troops and ship.status == Status.CARRIED else found
    return found


@rule
def find_prize(contacts: Sequence[Contact], troops: int) -> int:
    """Return the enemy's objective or, with none, the weakest of its large craft that the troops outnumber."""
    if troops == NOBODY:
        return NOBODY
    prize, fewest = find_objective(contacts, True), contacts[troops].troops
    for enemy in contacts:
        if prize == NOBODY and is_active_enemy(enemy) and enemy.is_prize:
            prize = enemy.id
    if prize != NOBODY:
        return prize
    for enemy in contacts:
        if (
            is_active_enemy(enemy)
            and is_large(enemy.kind)
            and is_better(contacts, enemy.id, -enemy.defenders / 1, prize, -fewest / 1)
        ):
            prize, fewest = enemy.id, enemy.defenders
    return prize


@rule
def is_time_to_board(contacts: Sequence[Contact], turn: int, troops: Contact, prize: Contact) -> bool:
    """Troops are safest aboard, so they wait for the enemy to be worn down, or for as long as the countdown allows."""
    if troops.status == Status.ACTIVE or prize.charges_from == 0:
        return True
    ours, theirs = 0, 0
    for ship in contacts:
        if ship.status == Status.ACTIVE and not ship.is_objective:
            ours += ship.toughness if not ship.is_hostile else 0
            theirs += ship.toughness if ship.is_hostile else 0
    turns = hexes_apart(troops.pose, prize.pose) // DASH_SPEED + DASH_MARGIN
    turns += 1 if contacts[troops.carrier].status == Status.CARRIED else 0
    return turn + turns > prize.charges_from + 1 or ours >= SAFE_ODDS * theirs


@rule
def are_dropships_needed(contacts: Sequence[Contact]) -> bool:
    """Capital guns make short work of them, so they stay docked until those are gone or there are troops to stop."""
    faces_warships = False
    for enemy in contacts:
        if is_active_enemy(enemy):
            if enemy.troops > 0:
                return True
            faces_warships |= enemy.kind == Kind.WARSHIP
    return not faces_warships
