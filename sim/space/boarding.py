"""This module covers boarding: troops cross to an enemy, and if they win it is a prize.

How they fight is up to the rule set.
"""

from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.colours import is_fighting
from sim.space.craft import Craft, Space
from sim.space.events import Boarded, PrizeTaken, Refusal
from sim.space.sides import first_hostile, is_hostile


@rule
def why_cannot_board(space: Space, craft: Craft, target: Craft) -> tuple[bool, Refusal]:
    """Say whether something other than distance keeps a craft from boarding, and what."""
    if not is_fighting(craft):
        return True, Refusal.NOT_UNDER_WAY
    if craft.troops == 0:
        return True, Refusal.NO_TROOPS
    return not is_fighting(target) or not is_hostile(space.sides, craft.side, target.side), Refusal.CANNOT_BE_BOARDED


@rule
def send_troops(space: Space, craft: Craft, target: Craft) -> None:
    emit(space.log, Boarded(target.id, craft.id))
    target.boarders, target.boarded_from, craft.troops = target.boarders + craft.troops, craft.id, 0


@rule
def take_by_storm(space: Space, craft: Craft) -> None:
    captor = first_hostile(space.sides, craft.side)
    if craft.boarded_from != NOBODY:
        captor = space.ships[craft.boarded_from].side
    craft.status, craft.controller, craft.boarders = Status.CAPTURED, captor, 0
    emit(space.log, PrizeTaken(craft.id, craft.boarded_from))
