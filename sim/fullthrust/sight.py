"""What a side may know: every ship on the field and every mine, but no dice, enemy orders or enemy arrivals."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.battle import Battle, LaidMine, Setting
from sim.fullthrust.ship import Ship
from sim.fullthrust.weapons import Armament
from sim.space.craft import is_due
from sim.space.field import Field


@attrs.define(kw_only=True, eq=False)
class Contact:
    """A ship as a side sees it. Unless it is present, the rest means nothing."""

    id: int
    present: bool = False
    side: int = NOBODY
    controller: int = NOBODY
    status: Status = Status.WAITING
    x: float = 0.0
    y: float = 0.0
    course: int = 12
    speed: int = 0
    thrust: int = 0
    points: int = 0
    hull: int = 0
    damage: int = 0
    screens: int = 0
    reach: float = 0.0
    armament: Armament = attrs.Factory(Armament)
    can_sweep: bool = False
    has_jump_drive: bool = False


class Sight(NamedTuple):
    side: int
    contacts: Sequence[Contact]
    mines: Sequence[LaidMine]
    field: Field
    setting: Setting


@rule
def look(battle: Battle, side: int, contacts: Sequence[Contact]) -> None:
    """Fill in the contacts as this side sees them before the coming turn."""
    for ship in battle.ships:
        contact = contacts[ship.id]
        is_arriving = ship.side == side and is_due(ship, battle.result.turn + 1)
        contact.present = ship.on_field or is_arriving
        if contact.present:
            describe(ship, contact)
            if is_arriving:
                contact.status = Status.ACTIVE
        else:
            contact.status, contact.controller, contact.x, contact.y = Status.WAITING, NOBODY, 0.0, 0.0


@rule
def describe(ship: Ship, contact: Contact) -> None:
    contact.side, contact.controller, contact.status = ship.side, ship.controller, ship.status
    contact.x, contact.y, contact.course, contact.speed = ship.x, ship.y, ship.course, ship.speed
    contact.points, contact.hull, contact.damage = ship.points, ship.hull, ship.damage
    contact.thrust, contact.screens, contact.reach = ship.thrust, ship.screens, ship.reach
    contact.can_sweep, contact.has_jump_drive = ship.can_sweep, ship.has_jump_drive
    contact.armament.tubes, contact.armament.fire_controls = ship.armament.tubes, ship.armament.fire_controls
    for index, dice in enumerate(ship.armament.beam_dice):
        contact.armament.beam_dice[index] = dice
