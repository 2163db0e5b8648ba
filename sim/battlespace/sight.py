"""What a side may know: no dice, enemy orders or arrivals, and nothing that the enemy still has aboard."""

from collections.abc import Sequence

import attrs

from sim.battlespace.battle import Battle
from sim.battlespace.parts import Kind, System
from sim.core.rule import NOBODY, rule
from sim.space.craft import Pose
from sim.space.hexmove import copy_pose
from sim.space.sight import Sighting, sight_craft


@attrs.define(kw_only=True, eq=False)
class Contact(Sighting):
    kind: Kind = Kind.WARSHIP
    pose: Pose = attrs.Factory(Pose)
    toughness: int = 0
    troops: int = 0
    defenders: int = 0
    is_objective: bool = False
    charges_from: int = 0
    carrier: int = NOBODY
    is_launching: bool = False
    can_leave_carrier: bool = False


@rule
def look(battle: Battle, side: int, contacts: Sequence[Contact]) -> None:
    """Fill in the contacts as this side sees them before the coming turn."""
    turn = battle.result.turn + 1
    for ship in battle.ships:
        contact = contacts[ship.id]
        if sight_craft(ship, side, turn, contact):
            contact.kind, contact.toughness = ship.kind, ship.toughness
            contact.troops, contact.defenders = ship.troops, ship.defenders
            contact.is_objective, contact.charges_from = ship.worth.is_objective, ship.charges_from
            contact.carrier, contact.is_launching = ship.carrier, ship.is_launching
            contact.can_leave_carrier = turn >= ship.ready_turn and ship.frames[0].hits[System.COLLAR] == 0
            copy_pose(ship.pose, contact.pose)
