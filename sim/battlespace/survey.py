"""This module tells a learning agent what each of its ships can see, and which actions it could take."""

from collections.abc import MutableSequence, Sequence

from sim.battlespace.ordering import Staff
from sim.battlespace.rules.thrust import why_cannot_fly
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.battlespace.state.sight import look
from sim.core.orders import Helm, Order
from sim.core.rule import rule
from sim.core.status import Status
from sim.space.hexmove import set_plot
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
    if order.helm != Helm.PLOTTED:
        return True
    plot = battle.helmsman.trial
    set_plot(plot, order.turn, order.accelerate, order.after, order.then_turn, order.then_accelerate)
    is_helpless = ship.is_out_of_control or ship.is_shut_down
    return not is_helpless and not why_cannot_fly(ship, plot, 0, battle.setting.is_vector)[0]
