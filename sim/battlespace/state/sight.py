"""This says what a side may know: no dice, enemy orders or arrivals, and nothing that the enemy still has aboard."""

from collections.abc import Sequence

import attrs

from sim.battlespace.rules.ending import wants_to_escape
from sim.battlespace.rules.estimates import USUAL_TOUGHNESS
from sim.battlespace.rules.parts import Kind, System
from sim.battlespace.state.battle import BattleState
from sim.core.rule import NOBODY, row, rule
from sim.space.craft import Pose
from sim.space.hexmove import copy_pose
from sim.space.objectives import Aim
from sim.space.sight import Sighting, estimate, sight_craft

# What a side takes each kind to be, under fog of war.
USUAL_THRUST = (0, 3, 4, 6, 6)


@attrs.define(kw_only=True, eq=False)
class Contact(Sighting):
    kind: Kind = Kind.WARSHIP
    pose: Pose = attrs.Factory(Pose)
    toughness: int = 0
    troops: int = 0
    defenders: int = 0
    is_objective: bool = False
    wants_to_escape: bool = False
    is_running: bool = False  # for a way out, or with a cargo
    charges_from: int = 0
    carrier: int = NOBODY
    is_launching: bool = False
    can_leave_carrier: bool = False


@rule
def look(battle: BattleState, side: int, contacts: Sequence[Contact]) -> None:
    """Fill in the contacts as this side sees them before the coming turn."""
    turn = battle.result.turn + 1
    for ship in battle.ships:
        contact = contacts[ship.id]
        if sight_craft(battle, ship, side, turn, battle.setting.has_fog, contact):
            contact.kind, contact.toughness = ship.kind, ship.toughness
            contact.troops, contact.defenders = ship.troops, ship.defenders
            contact.is_objective, contact.charges_from = ship.worth.is_objective, ship.charges_from
            aim = Aim.NONE if contact.errand == NOBODY else battle.objectives[contact.errand].aim
            contact.wants_to_escape = wants_to_escape(battle, ship) or aim == Aim.EXIT
            contact.is_running = aim in (Aim.EXIT, Aim.DELIVER)
            contact.carrier, contact.is_launching = ship.carrier, ship.is_launching
            contact.can_leave_carrier = turn >= ship.ready_turn and ship.frames[0].hits[System.COLLAR] == 0
            copy_pose(ship.pose, contact.pose)
            if contact.is_veiled:
                assume_the_usual(contact)


@rule
def assume_the_usual(contact: Contact) -> None:
    """Any small craft may have troops aboard, and any ship may be weakly held."""
    contact.toughness = row(USUAL_TOUGHNESS, contact.kind)
    estimate(contact, contact.toughness, row(USUAL_THRUST, contact.kind), 0.0)
    contact.troops, contact.defenders = 1 if contact.kind == Kind.SMALL_CRAFT else 0, 0
    contact.carrier, contact.is_launching, contact.can_leave_carrier = NOBODY, False, False
    contact.charges_from = contact.charges_from if contact.is_objective else 0
