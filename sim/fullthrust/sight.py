"""What a side may know: the ships and the mines, but no dice, enemy orders or enemy arrivals."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.core.rule import rule
from sim.fullthrust.battle import Battle, LaidMine, Setting
from sim.fullthrust.weapons import Armament
from sim.space.field import Field
from sim.space.sight import Sighting, sight_craft


@attrs.define(kw_only=True, eq=False)
class Contact(Sighting):
    points: int = 0
    screens: int = 0
    armament: Armament = attrs.Factory(Armament)
    can_sweep: bool = False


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
        if sight_craft(ship, side, battle.result.turn + 1, contact):
            contact.points, contact.screens, contact.can_sweep = ship.points, ship.screens, ship.can_sweep
            contact.armament.tubes, contact.armament.fire_controls = ship.armament.tubes, ship.armament.fire_controls
            for index, dice in enumerate(ship.armament.beam_dice):
                contact.armament.beam_dice[index] = dice
