"""This module writes a turn's orders: each side's plan speaks first, and its bot decides what the plan leaves to it."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.battlespace.captain.decide import give_orders
from sim.battlespace.captain.tactics import CADET
from sim.battlespace.rules.turn import set_up
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.scenario import TaskForceScenario, TaskForceSnapshot
from sim.battlespace.state.sight import Contact, look
from sim.core.formations import form_up
from sim.core.game import Command
from sim.core.orders import Draft, Order, clear_order, room_for_tasks
from sim.core.plans import Line, Use, draft_orders, issue_orders
from sim.core.rule import rule
from sim.core.scripts import Script, follow_scripts, scripts_of
from sim.space.reinforcements import order_the_retreat


class Staff(NamedTuple):
    lines: Sequence[Line]
    uses: Sequence[Use]
    scripts: Sequence[Script]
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
        scripts=[*command.scripts, *scripts_of(command.bots, CADET)],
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
    for side in range(len(battle.sides)):
        look(battle, side, staff.contacts)
        draft_orders(staff.lines, staff.uses, side, turn, staff.contacts, staff.drafts, staff.spare)
        follow_scripts(staff.scripts, side, turn, staff.contacts, staff.drafts)
        form_up(staff.contacts, staff.drafts)
        order_the_retreat(battle, side, staff.contacts, staff.drafts)
        give_orders(side, turn, battle.objectives, staff.contacts, staff.drafts, staff.scripts)
        issue_orders(side, staff.contacts, staff.drafts, battle.orders)
