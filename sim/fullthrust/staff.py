"""Writing a turn's orders: each side's plan speaks first, and its bot decides what the plan leaves to it."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.core.game import StockBot
from sim.core.orders import Fire, Helm, clear_order, copy_order
from sim.core.plans import Draft, Line, draft_orders
from sim.core.rule import rule
from sim.fullthrust.battle import Battle
from sim.fullthrust.captain.bridge import give_orders
from sim.fullthrust.captain.intent import Intent
from sim.fullthrust.ending import Ending
from sim.fullthrust.sight import Contact, Sight, look
from sim.fullthrust.turn import play_turn, set_up


@attrs.frozen
class Seat:
    bot: StockBot


class Staff(NamedTuple):
    lines: Sequence[Line]
    seats: Sequence[Seat]
    # Working room, by ship. Nothing in it outlasts one side's deliberations, so no snapshot holds it.
    contacts: Sequence[Contact]
    drafts: Sequence[Draft]
    intents: Sequence[Intent]


class Tables(NamedTuple):
    battle: Battle
    staff: Staff


@rule
def write_orders(battle: Battle, staff: Staff) -> None:
    for order in battle.orders:
        clear_order(order)
    for side in range(len(staff.seats)):
        look(battle, side, staff.contacts)
        sight = Sight(side, staff.contacts, battle.mines, battle.field, battle.setting)
        draft_orders(staff.lines, side, battle.result.turn + 1, sight.contacts, staff.drafts)
        if staff.seats[side].bot == StockBot.DRIFT:
            drift(staff.drafts)
        give_orders(sight, staff.drafts, staff.intents)
        for contact in sight.contacts:
            if contact.controller == side:
                copy_order(staff.drafts[contact.id], battle.orders[contact.id])


@rule
def drift(drafts: Sequence[Draft]) -> None:
    """The bot that gives no orders and never fires."""
    for draft in drafts:
        if draft.helm == Helm.AUTO:
            draft.helm = Helm.UNSET
        if draft.fire == Fire.AUTO:
            draft.fire = Fire.HOLD


@rule
def fight(tables: Tables, seed: int, last_turn: int) -> None:
    battle = tables.battle
    set_up(battle, seed)
    while battle.result.ending == Ending.NOT_YET and battle.result.turn < last_turn:
        write_orders(battle, tables.staff)
        play_turn(battle)
