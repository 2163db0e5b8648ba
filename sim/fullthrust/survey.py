"""This module tells a learning agent what each of its ships can see, and which actions it could take."""

from collections.abc import MutableSequence, Sequence

from sim.core.orders import Helm, Order
from sim.core.rule import rule
from sim.core.status import Status
from sim.fullthrust.ordering import Staff
from sim.fullthrust.rules.cinematic import why_cannot_move
from sim.fullthrust.rules.vector import why_cannot_burn
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship
from sim.fullthrust.state.sight import look
from sim.space.senses import sense


@rule
def survey(
    battle: BattleState,
    staff: Staff,
    actions: Sequence[Order],
    senses: Sequence[MutableSequence[float]],
    masks: Sequence[MutableSequence[int]],
) -> None:
    for side in range(len(battle.sides)):
        look(battle, side, staff.contacts)
        for ship in staff.contacts:
            if ship.present and ship.side == side == ship.controller:
                sense(staff.contacts, ship, battle.result.turn, senses[ship.id])
                for number in range(len(actions)):
                    masks[ship.id][number] |= ship.status == Status.ACTIVE and can_obey(
                        battle, battle.ships[ship.id], actions[number]
                    )


@rule
def can_obey(battle: BattleState, ship: Ship, order: Order) -> bool:
    if ship.is_fighter_group:
        return order.helm != Helm.PLOTTED
    if battle.setting.vector_movement:
        return order.accelerate >= 0 and not why_cannot_burn(ship, ship.thrust, order)[0]
    return not why_cannot_move(ship, ship.thrust, order.turn, order.accelerate)[0]
