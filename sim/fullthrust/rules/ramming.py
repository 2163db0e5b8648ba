"""This module covers ramming, from Project Continuum."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import Goal
from sim.core.rule import rule
from sim.core.status import Cause
from sim.fullthrust.events import Ram, RamTried
from sim.fullthrust.rules.damage import take_damage
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship, boxes_left
from sim.space.craft import is_ship_in_action, note_harm
from sim.space.events import OrderRefused, Refusal
from sim.space.geometry import is_within
from sim.space.obstacles import is_hidden_from
from sim.space.sides import is_hostile

RAMMING_RANGE = 2.0
NERVE_NEED = 6


@rule
def ramming_phase(battle: BattleState) -> None:
    """Ours: it comes when every ship has moved, before any fire."""
    for ship in battle.ships:
        order = battle.orders[ship.id]
        if order.goal == Goal.RAM and ship.on_field:
            target = battle.ships[order.mark]
            are_enemies = (
                is_ship_in_action(ship)
                and is_ship_in_action(target)
                and is_hostile(battle.sides, ship.side, target.side)
            )
            if are_enemies and is_within(ship, target, RAMMING_RANGE) and not is_hidden_from(battle, ship, target):
                ram(battle, ship, target)
            else:
                emit(battle.log, OrderRefused(ship.id, Refusal.TOO_FAR_TO_RAM))


@rule
def ram(battle: BattleState, ship: Ship, target: Ship) -> None:
    """Each ship deals one die times the hull boxes that she has left, both at once."""
    if roll(battle.dice, 6) < NERVE_NEED:
        emit(battle.log, RamTried(ship.id, target.id, Ram.BALKED))
    elif roll(battle.dice, 6) + ship.thrust <= roll(battle.dice, 6) + target.thrust:
        emit(battle.log, RamTried(ship.id, target.id, Ram.DODGED))
    else:
        dealt, taken = roll(battle.dice, 6) * boxes_left(ship), roll(battle.dice, 6) * boxes_left(target)
        emit(battle.log, RamTried(ship.id, target.id, Ram.STRUCK))
        note_harm(battle, target, ship.side, 1)
        note_harm(battle, ship, target.side, 1)
        take_damage(battle, target, dealt, 0, Cause.COLLISION)
        take_damage(battle, ship, taken, 0, Cause.COLLISION)
