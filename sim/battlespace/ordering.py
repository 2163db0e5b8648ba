"""This module writes a turn's orders: each side's plan speaks first, and its bot decides what the plan leaves to it."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.battlespace.captain.decide import give_orders
from sim.battlespace.rules.turn import set_up
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.scenario import TaskForceScenario, TaskForceSnapshot
from sim.battlespace.state.sight import Contact, look
from sim.core.formations import form_up
from sim.core.game import Command, StockBot
from sim.core.orders import Draft, Order, clear_order, room_for_tasks
from sim.core.plans import Line, Use, draft_orders, drift, issue_orders
from sim.core.rule import rule


@attrs.frozen
class Seat:
    bot: StockBot


class Staff(NamedTuple):
    lines: Sequence[Line]
    uses: Sequence[Use]
    seats: Sequence[Seat]
    # Working room, by unit.
    contacts: Sequence[Contact]
    drafts: Sequence[Draft]
    spare: Order


def new_staff(scenario: TaskForceScenario, command: Command, snapshot: TaskForceSnapshot | None) -> Staff:
    """This captain remembers nothing, so it has no use for the snapshot."""
    numbers = range(len(scenario.units))
    return Staff(
        lines=command.lines,
        uses=command.new_uses(),
        seats=[Seat(bot) for bot in command.bots],
        contacts=[Contact(id=number, is_on_hexes=True) for number in numbers],
        spare=Order(tasks=room_for_tasks()),
        drafts=[Draft(tasks=room_for_tasks()) for _ in numbers],
    )


@rule
def begin(battle: BattleState, staff: Staff, seed: int) -> None:
    set_up(battle, seed)


@rule
def write_orders(battle: BattleState, staff: Staff) -> None:
    turn = battle.result.turn + 1
    for order in battle.orders:
        clear_order(order)
    for side in range(len(staff.seats)):
        look(battle, side, staff.contacts)
        draft_orders(staff.lines, staff.uses, side, turn, staff.contacts, staff.drafts, staff.spare)
        if staff.seats[side].bot == StockBot.DRIFT:
            drift(staff.drafts)
        form_up(staff.contacts, staff.drafts)
        give_orders(side, turn, staff.contacts, staff.drafts)
        issue_orders(side, staff.contacts, staff.drafts, battle.orders)
