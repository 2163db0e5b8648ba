"""What a side may know: the ships and the mines, but no dice, enemy orders or enemy arrivals."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.core.rule import rule
from sim.fullthrust.arcs import AFT, ARCS
from sim.fullthrust.battle import Battle, LaidMine, Setting
from sim.fullthrust.weapons import BEAM_STEPS, Armament
from sim.space.field import Field
from sim.space.sight import Sighting, estimate, sight_craft

# What a side takes an escort, a cruiser and a capital ship to be, under fog of war.
USUAL_HULL = (7, 14, 23)
USUAL_THRUST = (6, 4, 4)
USUAL_REACH = (24.0, 36.0, 36.0)
USUAL_POINTS = (90, 200, 420)
USUAL_BEAM_DICE = ((4, 2, 0), (10, 5, 1), (15, 9, 3))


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
        if not sight_craft(ship, side, battle.result.turn + 1, battle.setting.has_fog, contact):
            continue
        if contact.is_veiled:
            assume_the_usual(contact, ship.size_group)
        else:
            contact.points, contact.screens, contact.can_sweep = ship.points, ship.screens, ship.can_sweep
            contact.armament.tubes, contact.armament.fire_controls = ship.armament.tubes, ship.armament.fire_controls
            for index, dice in enumerate(ship.armament.beam_dice):
                contact.armament.beam_dice[index] = dice


@rule
def assume_the_usual(contact: Contact, size_group: int) -> None:
    estimate(contact, USUAL_HULL[size_group], USUAL_THRUST[size_group], USUAL_REACH[size_group])
    contact.points, contact.screens, contact.can_sweep = USUAL_POINTS[size_group], 0, False
    contact.armament.tubes, contact.armament.fire_controls = 0, size_group + 1
    for index in range(ARCS * BEAM_STEPS):
        dice = USUAL_BEAM_DICE[size_group][index % BEAM_STEPS]
        contact.armament.beam_dice[index] = 0 if index // BEAM_STEPS == AFT else dice
