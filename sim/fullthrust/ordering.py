"""This module writes a turn's orders: each side's plan speaks first, and its bot decides what the plan leaves to it."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.core.dice import RULES_STREAM, Dice, seed_dice
from sim.core.formations import form_up
from sim.core.game import Command
from sim.core.orders import Draft, Order, clear_order, room_for_tasks
from sim.core.plans import Line, Use, draft_orders, issue_orders
from sim.core.rule import by_reference, rule
from sim.core.scripts import Script, follow_scripts, scripts_of
from sim.fullthrust.captain.decide import give_orders, pick_cruising_speed
from sim.fullthrust.captain.intent import Intent
from sim.fullthrust.captain.tactics import CADET
from sim.fullthrust.rules.turn import set_up
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.scenario import FleetScenario, FleetSnapshot
from sim.fullthrust.state.sight import Contact, Sight, look
from sim.space.patches import Patch, patches_for
from sim.space.reinforcements import order_the_retreat


@attrs.define
class Seat:
    cruising_speed: int = 0  # all that the captain remembers
    dice: Dice = attrs.Factory(Dice)


class Staff(NamedTuple):
    lines: Sequence[Line]
    uses: Sequence[Use]
    scripts: Sequence[Script]
    seats: Sequence[Seat]
    # Working room, by ship. Nothing in it outlasts one side's deliberations, so no snapshot holds it.
    contacts: Sequence[Contact]
    patches: Sequence[Patch]
    drafts: Sequence[Draft]
    spare: Order
    intents: Sequence[Intent]


def new_staff(scenario: FleetScenario, command: Command, snapshot: FleetSnapshot | None) -> Staff:
    numbers, speeds = range(len(scenario.units)), snapshot.cruising_speeds if snapshot else [0] * len(command.bots)
    return Staff(
        lines=command.lines,
        uses=command.new_uses(),
        scripts=[*command.scripts, *scripts_of(command.bots, CADET)],
        seats=[Seat(speed) for speed in speeds],
        contacts=[Contact(id=number) for number in numbers],
        patches=patches_for(len(numbers)),
        spare=Order(tasks=room_for_tasks()),
        drafts=[Draft(tasks=room_for_tasks()) for _ in numbers],
        intents=[Intent() for _ in numbers],
    )


@rule
def begin(battle: BattleState, staff: Staff, seed: int) -> None:
    """Each bot has its own stream of dice, so the rules roll the same whoever gives the orders."""
    for side, seat in enumerate(staff.seats):
        seed_dice(seat.dice, seed, RULES_STREAM + 1 + side)
        seat.cruising_speed = pick_cruising_speed(seat.dice)
    set_up(battle, seed)


@rule
def write_orders(battle: BattleState, staff: Staff) -> None:
    turn = battle.result.turn + 1
    for order in battle.orders:
        clear_order(order)
    for side in range(len(staff.seats)):
        look(battle, side, staff.contacts)
        sight = by_reference(
            Sight(
                side,
                battle.sides,
                staff.contacts,
                staff.patches,
                battle.mines,
                battle.mine_patches,
                battle.field,
                battle.objectives,
                battle.setting,
                turn,
            )
        )
        draft_orders(staff.lines, staff.uses, side, turn, sight.contacts, staff.drafts, staff.spare)
        follow_scripts(staff.scripts, side, turn, staff.contacts, staff.drafts)
        form_up(staff.contacts, staff.drafts)
        order_the_retreat(battle, side, staff.contacts, staff.drafts)
        give_orders(sight, staff.drafts, staff.intents, staff.scripts, staff.seats[side].cruising_speed)
        issue_orders(side, sight.contacts, staff.drafts, battle.orders)
