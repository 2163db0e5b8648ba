"""This module covers leaving a carrier: launching, fighter by fighter, and undocking."""

from sim.battlespace.events import Check
from sim.battlespace.rules.control import control_need, margin_of_failure, passes
from sim.battlespace.rules.damage import damage_nose
from sim.battlespace.rules.losses import count_frames
from sim.battlespace.rules.parts import Kind, Place, System
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.capabilities import update_capabilities
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll_2d6
from sim.core.events import emit
from sim.core.orders import Goal, Helm, TaskKind
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.space.carrying import (
    CRAFT_PER_DOOR,
    release,
    safe_launches,
    why_cannot_leave,
)
from sim.space.colours import is_fighting
from sim.space.events import Launched, LeftAboard, OrderRefused, Refusal, Undocked

LAUNCH_DAMAGE = 10  # standard points for each point of the margin of failure
NOT_ORDERED, IN_GENERAL, BY_NAME = 0, 1, 2


@rule
def how_ordered(battle: BattleState, craft: Ship, task_kind: int) -> int:
    """Say whether a carried craft is to do this: by its own order, or by its carrier's for it or for all."""
    how = NOT_ORDERED
    own, carriers = battle.orders[craft.id], battle.orders[craft.carrier]
    for number in range(own.task_count):
        if own.tasks[number].kind == task_kind and own.tasks[number].unit in (NOBODY, craft.id):
            how = IN_GENERAL
    for number in range(carriers.task_count):
        task = carriers.tasks[number]
        if task.kind == task_kind and task.unit in (NOBODY, craft.id):
            how = max(how, BY_NAME if task.unit == craft.id else IN_GENERAL)
    return how


@rule
def vet_tasks(battle: BattleState, ship: Ship) -> None:
    """Before anything moves, report what cannot be done, and send off craft that their carrier is to recover."""
    order = battle.orders[ship.id]
    for number in range(order.task_count):
        task = order.tasks[number]
        if task.kind not in (TaskKind.LAUNCH, TaskKind.SCRAMBLE, TaskKind.UNDOCK, TaskKind.RECOVER):
            continue
        if task.kind == TaskKind.RECOVER:
            call_in(battle, battle.ships[task.unit], ship)
            continue
        barred, reason = why_cannot_do_task(battle, ship, task.kind, task.unit)
        if barred:
            emit(battle.log, OrderRefused(ship.id, reason))


@rule
def call_in(battle: BattleState, craft: Ship, carrier: Ship) -> None:
    order = battle.orders[craft.id]
    if not is_fighting(craft):
        if craft.carrier != carrier.id:
            emit(battle.log, OrderRefused(carrier.id, Refusal.NOT_UNDER_WAY))
    elif order.goal == Goal.NONE and not order.withdraw:
        order.goal, order.mark = Goal.DOCK, carrier.id
        if order.helm == Helm.UNSET:
            order.helm = Helm.GOAL


@rule
def why_cannot_do_task(battle: BattleState, ship: Ship, task_kind: int, unit: int) -> tuple[bool, Refusal]:
    """With no craft named, the order is for the unit itself if it is carried, and else for whatever it carries."""
    if unit == NOBODY and ship.carrier == NOBODY:
        return not is_fighting(ship), Refusal.CARRIER_OUT_OF_ACTION
    craft = battle.ships[ship.id if unit == NOBODY else unit]
    if (craft.kind == Kind.DROPSHIP) != (task_kind == TaskKind.UNDOCK):
        return True, Refusal.CARRIER_DOCKED if unit == NOBODY and craft.kind == Kind.DROPSHIP else Refusal.WRONG_BERTH
    carrier = battle.ships[ship.carrier if craft.id == ship.id and ship.carrier != NOBODY else ship.id]
    barred, reason = why_cannot_leave(carrier, craft, battle.result.turn)
    if barred:
        return True, reason
    if craft.kind == Kind.DROPSHIP:
        return craft.frames[0].hits[System.COLLAR] > 0, Refusal.COLLAR_LOST
    return not has_door(carrier, craft), Refusal.NO_DOOR


@rule
def has_door(carrier: Ship, craft: Ship) -> bool:
    for frame in craft.frames[: craft.frame_count]:
        if frame.place == Place.ABOARD and carrier.hangars[frame.berth].doors > 0:
            return True
    return False


@rule
def launch_craft(battle: BattleState, carrier: Ship) -> None:
    """A carrier launches at the end of its move.

    A squadron that has begun to launch goes on, and has first call on the doors.
    """
    for has_begun in (True, False):
        for craft in battle.ships:
            if craft.carrier != carrier.id or craft.kind == Kind.DROPSHIP or craft.is_launching != has_begun:
                continue
            is_away = craft.on_field and not (craft.is_launching and craft.has_moved)
            if craft.is_just_launched or is_away or why_cannot_leave(carrier, craft, battle.result.turn)[0]:
                continue
            how, scrambles = (
                how_ordered(battle, craft, TaskKind.LAUNCH),
                how_ordered(battle, craft, TaskKind.SCRAMBLE) > 0,
            )
            is_wanted = (has_begun or scrambles or how != NOT_ORDERED) and has_door(carrier, craft)
            if is_wanted and launch(battle, carrier, craft, scrambles) == 0 and how == BY_NAME:
                emit(battle.log, OrderRefused(carrier.id, Refusal.DOORS_BUSY))


@rule
def launch(battle: BattleState, carrier: Ship, craft: Ship, scrambles: bool) -> int:
    """Return how many go."""
    launched = 0  # a bit for each frame
    count = 0
    for number in range(craft.frame_count):
        frame = craft.frames[number]
        hangar = carrier.hangars[frame.berth]
        if frame.place == Place.ABOARD and (hangar.doors > 0 if scrambles else safe_launches(hangar) > 0):
            frame.place, launched, count = Place.FLYING, launched | 1 << number, count + 1
            hangar.launched += 1
    if count == 0:
        return 0
    aboard = count_frames(craft, Place.ABOARD)
    emit(battle.log, Launched(craft.id, carrier.id, count, aboard))
    release(craft, carrier)
    craft.is_launching, craft.is_just_launched = aboard > 0, True
    update_capabilities(craft, battle.weapons)
    craft.carrier = carrier.id if aboard > 0 else NOBODY
    for number in range(craft.frame_count):
        if launched >> number & 1:
            risk_launch(battle, carrier, craft, number)
    return count


@rule
def risk_launch(battle: BattleState, carrier: Ship, craft: Ship, number: int) -> None:
    hangar = carrier.hangars[craft.frames[number].berth]
    extra = -(-hangar.launched // max(1, hangar.doors)) - CRAFT_PER_DOOR
    damage = LAUNCH_DAMAGE * roll_2d6(battle.dice) if carrier.is_out_of_control else 0
    if extra > 0:
        damage += LAUNCH_DAMAGE * margin_of_failure(battle, craft, Check.LAUNCH, control_need(craft) + extra)
    damage_nose(battle, craft, number, damage, Cause.ACCIDENT)
    is_past_the_safe_rate = craft.frame_count - number <= hangar.launched - CRAFT_PER_DOOR * hangar.doors
    if is_past_the_safe_rate and hangar.doors > 0 and not passes(battle, carrier, Check.DOOR_HOLDS, 3):
        hangar.doors -= 1


@rule
def leave_rest_aboard(battle: BattleState, ship: Ship) -> None:
    if ship.is_launching:
        ship.is_launching = False
        emit(battle.log, LeftAboard(ship.id, ship.carrier, count_frames(ship, Place.ABOARD)))


@rule
def undock(battle: BattleState, craft: Ship) -> None:
    """Undock a craft that is ordered to. This is at the end of the turn, so that it takes the whole of one."""
    carrier, frame = battle.ships[craft.carrier], craft.frames[0]
    is_free = not why_cannot_leave(carrier, craft, battle.result.turn)[0] and frame.hits[System.COLLAR] == 0
    if is_free and how_ordered(battle, craft, TaskKind.UNDOCK) != NOT_ORDERED:
        release(craft, carrier)
        frame.place, craft.carrier = Place.FLYING, NOBODY
        emit(battle.log, Undocked(craft.id, carrier.id))
