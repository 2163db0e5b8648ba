"""This module holds a jump drive that is charging, and takes its ship out of the battle from wherever it is."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import rule
from sim.core.status import Status
from sim.space.colours import is_fighting
from sim.space.craft import Craft, Space
from sim.space.events import ChargeTested, JumpedOut
from sim.space.jump import leave

FIRST_NEED = 6


@rule
def is_charging(craft: Craft) -> bool:
    return craft.charges_from > 0 and craft.has_jump_drive and is_fighting(craft)


@rule
def jump_away(space: Space, craft: Craft) -> None:
    leave(craft, Status.JUMPED)
    emit(space.log, JumpedOut(craft.id))


@rule
def run_countdown(space: Space, craft: Craft, turn: int) -> None:
    """The countdown runs at the end of a turn.

    The roll is one easier each turn, and the ship jumps a turn after making it.
    """
    if not is_charging(craft) or turn < craft.charges_from:
        return
    if craft.is_charged:
        jump_away(space, craft)
    else:
        need = FIRST_NEED - craft.charge_rolls - (turn - craft.charges_from)
        craft.is_charged = need <= 1 or roll(space.dice, 6) >= need
        emit(space.log, ChargeTested(craft.id, need, craft.is_charged))
