"""This module covers launching and recovering fighter groups, and losing those that have nowhere to go."""

from sim.core.events import emit
from sim.core.orders import TaskKind
from sim.core.rule import NOBODY, row, rule
from sim.core.status import Cause, Status
from sim.fullthrust.rules.damage import destroy
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fighters.combat import CONTACT
from sim.fullthrust.rules.fighters.flight import landing_on
from sim.fullthrust.rules.fighters.traits import full_endurance
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import HANGARS
from sim.fullthrust.state.ship import Ship
from sim.space.carrying import ready_hangars, release, stow, why_cannot_join, why_cannot_leave
from sim.space.colours import is_fighting
from sim.space.craft import TURNAROUND
from sim.space.events import Launched, OrderRefused, Recovered, Refusal
from sim.space.geometry import is_within
from sim.space.holding import is_in_the_fight
from sim.space.paths import TICKS, position_at

MOST_HANGARS_OF_A_WARSHIP = 2  # ours: with more, it is a carrier
TURNS_TO_REARM = 1  # ours
NO_DEADLINE = 1_000_000
# By edition.
LAUNCH_TICK = (TICKS // 2, 0)
TURNS_TO_GET_HOME = (3, NO_DEADLINE)


@rule
def launch_rate(carrier: Ship) -> int:
    """Under the Fleet Book each hangar stands for a launch tube."""
    if carrier.edition == Edition.FLEET_BOOK:
        return carrier.hangars[HANGARS].room
    return 2 if carrier.is_carrier else 1


@rule
def recovery_rate(carrier: Ship) -> int:
    return carrier.hangars[HANGARS].room if carrier.edition == Edition.FLEET_BOOK else 1


@rule
def count_aboard(battle: BattleState, carrier: Ship, are_groups: bool) -> int:
    count = 0
    for craft in battle.ships:
        if craft.carrier == carrier.id and craft.is_fighter_group == are_groups and craft.status != Status.DESTROYED:
            count += 1
    return count


@rule
def launch_groups(battle: BattleState) -> None:
    """A carrier's order launches the group named, or all that it can; a group's own launches that group."""
    for ship in battle.ships:
        ready_hangars(ship, battle.result.turn)
        ship.group.is_just_launched = False
    for ship in battle.ships:
        order = battle.orders[ship.id]
        for number in range(order.task_count):
            task = order.tasks[number]
            if task.kind != TaskKind.LAUNCH:
                continue
            if task.unit not in (NOBODY, ship.id):
                launch(battle, ship, battle.ships[task.unit], ship)
            elif not ship.is_fighter_group:
                launch_all(battle, ship)
            elif ship.carrier != NOBODY:
                launch(battle, battle.ships[ship.carrier], ship, ship)


@rule
def launch_all(battle: BattleState, carrier: Ship) -> None:
    for group in battle.ships:
        is_ready = group.is_fighter_group and group.carrier == carrier.id and group.status == Status.CARRIED
        is_ready &= group.ready_turn <= battle.result.turn and carrier.hangars[HANGARS].launched < launch_rate(carrier)
        if is_ready and not launch(battle, carrier, group, carrier):
            return


@rule
def launch(battle: BattleState, carrier: Ship, group: Ship, ordered: Ship) -> bool:
    hangar = carrier.hangars[HANGARS]
    barred, reason = why_cannot_leave(carrier, group, battle.result.turn)
    if not barred and group.status != Status.CARRIED:
        barred, reason = True, Refusal.NOT_ABOARD
    if not barred and carrier.is_out_of_control:
        barred, reason = True, Refusal.NO_BRIDGE
    if not barred and not group.is_fighter_group:
        barred, reason = True, Refusal.WRONG_BERTH
    if not barred and (not carrier.is_steady or hangar.launched >= launch_rate(carrier)):
        barred, reason = True, Refusal.NO_HANGAR if carrier.is_steady else Refusal.NOT_STEADY
    if barred:
        emit(battle.log, OrderRefused(ordered.id, reason))
        return False
    hangar.launched += 1
    release(group, carrier)
    group.x, group.y = position_at(carrier.path, row(LAUNCH_TICK, carrier.edition))
    group.speed, group.dx, group.dy = 0, 0.0, 0.0
    group.carrier, group.group.home, group.group.is_just_launched = NOBODY, carrier.id, True
    emit(battle.log, Launched(group.id, carrier.id, group.hull - group.damage, 0))
    return True


@rule
def recover_groups(battle: BattleState) -> None:
    """A group that is still on its way, or waits its turn, is no news."""
    for group in battle.ships:
        if not group.is_fighter_group or not is_fighting(group):
            continue
        mark = landing_on(group, battle.orders[group.id])
        if mark != NOBODY and battle.ships[mark].on_field and is_within(group, battle.ships[mark], CONTACT):
            recover(battle, battle.ships[mark], group)


@rule
def recover(battle: BattleState, carrier: Ship, group: Ship) -> None:
    hangar, now = carrier.hangars[HANGARS], battle.result.turn % TURNAROUND
    barred, reason = why_cannot_join(carrier, group)
    if hangar.recovered[now] >= max(1, recovery_rate(carrier)):
        return
    is_full = count_aboard(battle, carrier, True) >= hangar.room
    if not barred and (is_full or not carrier.is_steady):
        barred, reason = True, Refusal.NO_HANGAR if is_full else Refusal.NOT_STEADY
    if barred:
        emit(battle.log, OrderRefused(group.id, reason))
        return
    hangar.recovered[now] += 1
    stow(group, carrier)
    group.ready_turn, group.group.home = battle.result.turn + TURNS_TO_REARM + 1, carrier.id
    group.group.endurance = full_endurance(group.edition, group.group.traits)
    group.group.turns_spent, group.group.balks = 0, 0
    emit(battle.log, Recovered(group.id, carrier.id, group.hull - group.damage))


@rule
def wreck_hangars(battle: BattleState) -> None:
    """Ours: a hit takes an empty hangar if there is one, and otherwise the last group aboard with it."""
    for number in range(len(battle.ships) - 1, -1, -1):
        group = battle.ships[number]
        if group.is_fighter_group and group.status == Status.CARRIED:
            carrier = battle.ships[group.carrier]
            if count_aboard(battle, carrier, True) > carrier.hangars[HANGARS].room:
                destroy(battle, group, Cause.CARRIER)


@rule
def strand_groups(battle: BattleState) -> None:
    """At the end of a turn, strand the groups whose time is up, or whose fleet is gone."""
    for group in battle.ships:
        if group.is_fighter_group and group.on_field:
            is_overdue = group.group.turns_spent >= row(TURNS_TO_GET_HOME, group.edition)
            group.group.turns_spent += 1 if group.group.endurance == 0 else 0
            if is_overdue or not is_in_the_fight(battle, group.side):
                destroy(battle, group, Cause.STRANDED)
