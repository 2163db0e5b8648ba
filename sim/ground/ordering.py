"""This module converts from each side's order lines to its pieces' orders, by what it can see as the turn begins."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import attrs

from sim.core.game import Command
from sim.core.knowledge import Knowledge
from sim.core.orders import Draft, Fire, Helm, Order, as_given, clear_order, merge_order, room_for_tasks
from sim.core.plans import draft_orders, line_for_one_turn
from sim.core.scripts import Script, follow_scripts, scripts_of
from sim.core.status import Status
from sim.ground.captain.tactics import CADET
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, centre_of
from sim.ground.state.piece import Piece


@attrs.define
class Contact:
    """A condition may ask these things about a unit."""

    id: int
    side: int
    controller: int
    is_hostile: bool
    present: bool
    status: Status
    fate: Status
    x: float
    y: float
    speed: int
    thrust: int
    hull: int
    damage: int
    is_on_hexes: bool = True
    is_identified: bool = True
    contact: int = 0


class Ordered(Protocol):
    id: int
    side: int
    order: Order


class Staff:
    def __init__(self, command: Command, units: int) -> None:
        self.command, self.uses = command, command.new_uses()
        self._scripts = [*command.scripts, *scripts_of(command.bots, CADET)]
        self._drafts = [Draft(tasks=room_for_tasks()) for _ in range(units)]

    def write_orders(self, battle: BattleState, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> None:
        self.write(battle.pieces, battle.turn + 1, functools.partial(contacts_of, battle), orders, scripts)

    def write(
        self,
        units: Sequence[Ordered],
        turn: int,
        contacts: Callable[[int], list[Contact]],
        orders: Mapping[int, Order],
        scripts: Sequence[Script],
    ) -> None:
        """These orders replace those of the plans and bots."""
        direct = [line_for_one_turn(unit, units[unit].side, order, turn) for unit, order in orders.items()]
        lines = [*direct, *self.command.lines]
        for side in range(len(self.command.bots)):
            seen = contacts(side)
            draft_orders(lines, self.uses, side, turn, seen, self._drafts, Order(tasks=room_for_tasks()))
            follow_scripts([*scripts, *self._scripts], side, turn, seen, self._drafts)
            for unit in (each for each in units if each.side == side):
                unit.order.tasks = unit.order.tasks or room_for_tasks()
                clear_order(unit.order)
                merge_order(self._drafts[unit.id], unit.order)


def orders_given(battle: BattleState) -> dict[int, Order]:
    """Call this after the turn. Where the bot's moment never came, there was no order."""
    given: dict[int, Order] = {}
    for piece in battle.cast:
        order = as_given(piece.order)
        order.helm = Helm.UNSET if order.helm == Helm.AUTO else order.helm
        order.fire = Fire.UNSET if order.fire == Fire.AUTO else order.fire
        given |= {piece.id: order} if order != Order() else {}
    return given


def is_under_orders(battle: BattleState, piece: Piece) -> bool:
    """Say whether the piece takes orders in the coming turn."""
    if piece.id not in battle.stage.starts:
        return False
    carrier = battle.pieces[piece.carrier] if piece.status is Status.CARRIED and piece.carrier is not None else piece
    return piece.card.is_off_board or carrier.status is Status.ACTIVE or battle.is_due(carrier, battle.turn + 1)


def contacts_of(battle: BattleState, side: int) -> list[Contact]:
    contacts = []
    for piece in battle.pieces:
        knowledge = battle.knowledge(piece, side)
        is_seen = knowledge > Knowledge.NONE and piece.status is Status.ACTIVE and piece.id in battle.stage.starts
        is_present = is_under_orders(battle, piece) if piece.side == side else is_seen
        fate, is_known = Status.WAITING if knowledge is Knowledge.NONE else piece.status, knowledge is Knowledge.WHOLE
        walk = piece.mobility.walk if is_present and is_known else 0
        contact = contact_at(side, piece, piece.hex, is_present, fate, walk, piece.card.hull, piece.damage * is_known)
        contact.is_identified, contact.contact = is_known, 0 if piece.side == side else piece.contact
        contacts.append(contact)
    return contacts


def contact_at(
    side: int, unit: Ordered, spot: Hex, is_present: bool, fate: Status, move: int, hull: int, damage: int
) -> Contact:
    """The core's hexes lie in rows, so for it the map is turned on its side."""
    east, north = centre_of(spot)
    return Contact(
        unit.id, unit.side, unit.side, unit.side != side, is_present, fate, fate, north, east, move, move, hull, damage
    )
