"""This module says what a side may know: the ships and the mines, but no dice, enemy orders or enemy arrivals."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim.core.rule import NOBODY, rule
from sim.fullthrust.rules.arcs import MOST_ARCS, arcs_of, is_aft
from sim.fullthrust.rules.boarding import BOXES_PER_FACTOR, factors_of
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.estimates import USUAL_HULL
from sim.fullthrust.rules.fighters.combat import BALKS_TO_GO_HOME
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH
from sim.fullthrust.rules.rows import BANDS
from sim.fullthrust.rules.weapons import SIXTHS, Armament, copy_armament
from sim.fullthrust.state.battle import BattleState, LaidMine, Setting
from sim.fullthrust.state.capabilities import DOCKS, HANGARS
from sim.fullthrust.state.ship import Ship
from sim.space.field import Field
from sim.space.objectives import Objective
from sim.space.patches import Patch
from sim.space.sides import Side
from sim.space.sight import Sighting, estimate, sight_craft

# What a side takes an escort, a cruiser and a capital ship to be, under fog of war.
USUAL_THRUST = (6, 4, 4)
USUAL_REACH = (24.0, 36.0, 36.0)
USUAL_POINTS = (90, 200, 420)
USUAL_BEAM_DICE = ((4, 4, 2, 2, 0, 0), (10, 10, 5, 5, 1, 1), (15, 15, 9, 9, 3, 3))  # by band


@attrs.define(kw_only=True, eq=False)
class Contact(Sighting):
    points: int = 0
    screens: int = 0
    armament: Armament = attrs.Factory(Armament)
    can_sweep: bool = False
    has_advanced_drive: bool = False
    has_shroud: bool = False
    has_ecm: bool = False
    has_area_ecm: bool = False
    edition: Edition = Edition.SECOND
    armour: int = 0
    factors: int = 0  # for boarding
    is_merchant: bool = False

    carrier: int = NOBODY
    hangars: int = 0
    is_carrier: bool = False
    docks: int = 0
    bound_for: int = NOBODY
    # Of a fighter group.
    traits: int = 0
    home: int = NOBODY
    endurance: int = 0
    is_ready: bool = False  # to launch


class Sight(NamedTuple):
    side: int
    sides: Sequence[Side]
    contacts: Sequence[Contact]
    enemy_patches: Sequence[Patch]  # working room, for the active enemy ships
    mines: Sequence[LaidMine]
    mine_patches: Sequence[Patch]
    field: Field
    objectives: Sequence[Objective]
    setting: Setting
    turn: int


@rule
def look(battle: BattleState, side: int, contacts: Sequence[Contact]) -> None:
    """Fill in the contacts as this side sees them before the coming turn."""
    for ship in battle.ships:
        contact = contacts[ship.id]
        if not sight_craft(battle, ship, side, battle.result.turn + 1, battle.setting.has_fog, contact):
            continue
        contact.edition, contact.carrier = ship.edition, ship.carrier
        if contact.is_veiled:
            assume_the_usual(contact, ship)
            continue
        contact.points, contact.screens, contact.can_sweep = ship.points, ship.screens, ship.can_sweep
        contact.armour, contact.factors = ship.armour - ship.armour_lost, factors_of(ship)
        contact.is_merchant, contact.has_advanced_drive = ship.is_merchant, ship.has_advanced_drive
        contact.has_shroud, contact.has_ecm, contact.has_area_ecm = ship.has_shroud, ship.has_ecm, ship.has_area_ecm
        contact.thrust = 0 if ship.is_out_of_control else ship.thrust
        if contact.armament.revision != ship.armament.revision:
            copy_armament(ship.armament, contact.armament)
        if battle.setting.has_carrying:
            note_berths(contact, ship, battle.result.turn + 1)
            contact.bound_for = NOBODY if contact.errand == NOBODY else battle.objectives[contact.errand].port


@rule
def note_berths(contact: Contact, ship: Ship, turn: int) -> None:
    contact.hangars, contact.docks = ship.hangars[HANGARS].room, ship.hangars[DOCKS].room
    contact.is_carrier = ship.is_carrier
    contact.traits, contact.home, contact.is_ready = ship.group.traits, ship.group.home, ship.ready_turn <= turn
    contact.endurance = 0 if ship.group.balks >= BALKS_TO_GO_HOME else ship.group.endurance


@rule
def assume_the_usual(contact: Contact, ship: Ship) -> None:
    size, armament = ship.size, contact.armament
    if ship.is_fighter_group:
        estimate(contact, FULL_STRENGTH, 0, 0.0)
    else:
        estimate(contact, USUAL_HULL[size], USUAL_THRUST[size], USUAL_REACH[size])
    contact.points, contact.screens, contact.can_sweep = USUAL_POINTS[size], 0, False
    contact.armour, contact.factors, contact.traits, contact.endurance = 0, contact.hull // BOXES_PER_FACTOR, 0, 1
    contact.hangars, contact.docks, contact.is_carrier, contact.bound_for = 0, 0, False, NOBODY
    contact.has_advanced_drive, contact.has_shroud, armament.bolts = False, False, 0
    armament.edition, armament.revision, armament.fire_controls = ship.edition, -1, size + 1
    armament.salvo_range, armament.missiles, armament.point_defence = 0.0, 0, size + 1
    for arc in arcs_of(ship.edition):
        for band in range(BANDS):
            place, is_armed = arc % MOST_ARCS * BANDS + band, not is_aft(arc) and band < len(USUAL_BEAM_DICE[size])
            armament.beam_dice[place] = SIXTHS * USUAL_BEAM_DICE[size][band] if is_armed else 0
            armament.unscreened[place] = 0
