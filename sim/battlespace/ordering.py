"""Writing a turn's orders: each side's plan speaks first, and its bot decides what the plan leaves to it."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.battlespace.captain.decide import give_orders
from sim.battlespace.rules.ending import Ending
from sim.battlespace.rules.turn import play_turn, set_up
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.sight import Contact, look
from sim.core.formations import form_up
from sim.core.game import StockBot
from sim.core.orders import Draft, clear_order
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


class Tables(NamedTuple):
    battle: BattleState
    staff: Staff


@rule
def write_orders(battle: BattleState, staff: Staff) -> None:
    turn = battle.result.turn + 1
    for order in battle.orders:
        clear_order(order)
    for side in range(len(staff.seats)):
        look(battle, side, staff.contacts)
        draft_orders(staff.lines, staff.uses, side, turn, staff.contacts, staff.drafts)
        if staff.seats[side].bot == StockBot.DRIFT:
            drift(staff.drafts)
        form_up(staff.contacts, staff.drafts)
        give_orders(side, turn, staff.contacts, staff.drafts)
        issue_orders(side, staff.contacts, staff.drafts, battle.orders)


@rule
def fight(tables: Tables, seed: int, last_turn: int) -> None:
    set_up(tables.battle, seed)
    while tables.battle.result.ending == Ending.NOT_YET and tables.battle.result.turn < last_turn:
        write_orders(tables.battle, tables.staff)
        play_turn(tables.battle)
