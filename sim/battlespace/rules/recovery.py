"""This module covers coming aboard: landing and docking."""

from sim.battlespace.events import Check, Checked
from sim.battlespace.rules.control import control_need
from sim.battlespace.rules.damage import damage_nose
from sim.battlespace.rules.losses import count_frames
from sim.battlespace.rules.parts import Kind, Place, System
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll_2d6
from sim.core.events import emit
from sim.core.rule import rule
from sim.core.status import Cause
from sim.space.carrying import (
    free_slots,
    matches,
    stow,
    why_cannot_join,
)
from sim.space.craft import TURNAROUND, Berth
from sim.space.events import Docked, OrderRefused, Recovered, Refusal

UNDER_THRUST = 5  # on the roll to come aboard a craft that spent thrust
LANDING_DAMAGE = 2  # standard points for each point of the margin of failure


@rule
def free_berths(battle: BattleState, carrier: Ship, berth: Berth) -> int:
    free = carrier.hangars[berth].room
    for craft in battle.ships:
        if craft.carrier == carrier.id:
            for frame in craft.frames[: craft.frame_count]:
                free -= 1 if frame.place == Place.ABOARD and frame.berth == berth else 0
    return free


@rule
def find_berth(battle: BattleState, carrier: Ship, craft: Ship) -> tuple[bool, Berth]:
    """Say whether the carrier has room for one more such craft, and where. Fighters may use a small craft bay."""
    if craft.kind == Kind.DROPSHIP:
        return free_berths(battle, carrier, Berth.COLLAR) > 0, Berth.COLLAR
    for berth in (Berth.FIGHTER_BAY, Berth.CRAFT_BAY):
        suits = craft.kind == Kind.SQUADRON or (craft.kind == Kind.SMALL_CRAFT and berth == Berth.CRAFT_BAY)
        if suits and carrier.hangars[berth].doors > 0 and free_berths(battle, carrier, berth) > 0:
            return True, berth
    return False, Berth.CRAFT_BAY


@rule
def may_come_aboard(battle: BattleState, craft: Ship, carrier: Ship, should_be_there: bool) -> bool:
    """Say why not, except that one still on its way under the helmsman is not yet alongside."""
    barred, reason = why_cannot_join(carrier, craft)
    if not barred and not find_berth(battle, carrier, craft)[0]:
        barred, reason = True, Refusal.NO_ROOM
    elif not barred and craft.kind == Kind.DROPSHIP and craft.frames[0].hits[System.COLLAR] > 0:
        barred, reason = True, Refusal.COLLAR_LOST
    elif not barred and not (matches(craft, carrier, 0.0) and craft.course == carrier.course):
        if not should_be_there:
            return False
        barred, reason = True, Refusal.NOT_ALONGSIDE
    if barred:
        emit(battle.log, OrderRefused(craft.id, reason))
    return not barred


@rule
def roll_to_come_aboard(battle: BattleState, craft: Ship, number: int, other: Ship, check: Check) -> tuple[bool, int]:
    """Return whether the roll succeeds, and the dice. A craft that fails is damaged, and stays outside."""
    need, total = control_need(craft) + (UNDER_THRUST if other.thrust_spent > 0 else 0), roll_2d6(battle.dice)
    emit(battle.log, Checked(craft.id, check, need, total >= need))
    damage_nose(battle, craft, number, LANDING_DAMAGE * max(0, need - total), Cause.ACCIDENT)
    return total >= need, total


@rule
def land(battle: BattleState, craft: Ship, carrier: Ship, should_be_there: bool) -> None:
    """Each fighter rolls for itself, as slots allow."""
    if not may_come_aboard(battle, craft, carrier, should_be_there):
        return
    count = 0
    for number in range(craft.frame_count):
        frame = craft.frames[number]
        has_room, berth = find_berth(battle, carrier, craft)
        hangar = carrier.hangars[berth]
        if frame.place == Place.FLYING and has_room and free_slots(hangar) > 0:
            is_aboard, total = roll_to_come_aboard(battle, craft, number, carrier, Check.LANDING)
            hangar.doors -= 1 if total == 2 else 0
            if is_aboard:
                frame.place, frame.berth, craft.carrier, count = Place.ABOARD, berth, carrier.id, count + 1
                hangar.recovered[battle.result.turn % TURNAROUND] += 1
    if count > 0:
        emit(battle.log, Recovered(craft.id, carrier.id, count))
        craft.ready_turn, craft.is_stale = battle.result.turn + TURNAROUND + 1, True
        if count_frames(craft, Place.FLYING) == 0:
            stow(craft, carrier)


@rule
def dock(battle: BattleState, craft: Ship, carrier: Ship, should_be_there: bool) -> None:
    """A craft docks at the end of the turn, so that docking takes the whole of one."""
    is_alongside = may_come_aboard(battle, craft, carrier, should_be_there)
    if is_alongside and roll_to_come_aboard(battle, craft, 0, carrier, Check.LANDING)[0]:
        craft.frames[0].place, craft.frames[0].berth = Place.ABOARD, Berth.COLLAR
        stow(craft, carrier)
        emit(battle.log, Docked(craft.id, carrier.id))
