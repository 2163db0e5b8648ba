"""This module covers fighters in combat: dogfights, attacks on ships, morale and endurance."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import MAX_TASKS, Fire, Order, TaskKind
from sim.core.rule import NOBODY, row, rule
from sim.fullthrust.events import FightersAttacked, MoraleTested
from sim.fullthrust.rules.damage import land_hits
from sim.fullthrust.rules.fighters.traits import ATTACK, HEAVY, INTERCEPTOR, TORPEDO, has_trait
from sim.fullthrust.rules.hits import hit_by_warhead, roll_beams
from sim.fullthrust.rules.weapons import screens_through_dust
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship, boxes_left, screens_of
from sim.space.colours import is_fighting
from sim.space.craft import is_ship_in_action, note_harm
from sim.space.geometry import distance, is_within
from sim.space.obstacles import is_through_dust
from sim.space.sides import is_hostile

ATTACK_RANGE = 6.0
CONTACT = 1.0  # ours, for the touching of bases
TORPEDO_NEED = 4
BALKS_TO_GO_HOME = 3
TESTS_MORALE = (True, False)  # by edition


@rule
def can_attack(battle: BattleState, group: Ship) -> bool:
    return group.group.endurance > 0 and battle.orders[group.id].fire != Fire.HOLD


@rule
def dogfight(battle: BattleState) -> None:
    """A group fights the one that it flew at; or else, whatever its orders, the first that came for it."""
    for group in battle.ships:
        group.group.foe = NOBODY
        if group.is_fighter_group and is_fighting(group) and group.group.quarry != NOBODY and can_attack(battle, group):
            quarry = battle.ships[group.group.quarry]
            if quarry.is_fighter_group and is_fighting(quarry) and is_within(group, quarry, CONTACT):
                group.group.foe = quarry.id
    for group in battle.ships:
        if group.group.foe != NOBODY and battle.ships[group.group.foe].group.foe == NOBODY:
            battle.ships[group.group.foe].group.foe = group.id
    for group in battle.ships:
        if group.group.foe != NOBODY:
            fire_on_fighters(battle, group, battle.ships[group.group.foe])
    land_hits(battle)


@rule
def fire_on_fighters(battle: BattleState, group: Ship, foe: Ship) -> None:
    traits, kills = group.group.traits, 0
    if has_trait(traits, ATTACK | TORPEDO) or group.group.endurance == 0:
        for _ in range(boxes_left(group)):
            kills += 1 if roll(battle.dice, 6) == 6 else 0
        foe.incoming += kills
    else:
        screens, bonus = 1 if has_trait(foe.group.traits, HEAVY) else 0, 1 if has_trait(traits, INTERCEPTOR) else 0
        kills = roll_beams(battle.dice, battle.setting.beam, foe, boxes_left(group), screens, bonus)[0]
    note_harm(battle, foe, group.side, kills)
    group.group.endurance = max(0, group.group.endurance - 1)
    emit(battle.log, FightersAttacked(group.id, foe.id, boxes_left(group), kills))


@rule
def begin_attack(battle: BattleState, group: Ship) -> int:
    """Return the ship that the group goes in on, or NOBODY."""
    target = pick_ship(battle, group)
    if target == NOBODY:
        return NOBODY
    if row(TESTS_MORALE, group.edition) and group.damage > 0:
        attacks = roll(battle.dice, 6) <= boxes_left(group)
        emit(battle.log, MoraleTested(group.id, attacks))
        if not attacks:
            group.group.balks += 1
            return NOBODY
    group.group.balks = 0
    return target


@rule
def pick_ship(battle: BattleState, group: Ship) -> int:
    """A group takes the ship that it was told to fire at, or else flew at, or else the nearest. It turns to face it."""
    is_willing = group.group.balks < BALKS_TO_GO_HOME and not has_trait(group.group.traits, INTERCEPTOR)
    if not is_willing or not can_attack(battle, group):
        return NOBODY
    best, best_merit = NOBODY, (-1, 0.0)
    for target in battle.ships:
        if (
            is_hostile(battle.sides, group.side, target.side)
            and is_ship_in_action(target)
            and is_within(group, target, ATTACK_RANGE - target.ecm)
        ):
            rank = 2 * standing_in(battle.orders[group.id], target) + (1 if target.id == group.group.quarry else 0)
            if (rank, -distance(group, target)) > best_merit:
                best, best_merit = target.id, (rank, -distance(group, target))
    return best


@rule
def standing_in(order: Order, target: Ship) -> int:
    """A target stands higher the sooner that the order's list allows it, and at 0 if the list does not."""
    for number in range(order.task_count):
        task = order.tasks[number]
        if (
            task.kind == TaskKind.FIRE_ALL
            and task.unit in (NOBODY, target.id)
            and task.target_kind in (NOBODY, target.kind)
        ):
            return MAX_TASKS - number
    return 1 if target.id == order.target else 0


@rule
def attack_ship(battle: BattleState, group: Ship, target: Ship) -> None:
    traits, damage = group.group.traits, 0
    group.group.endurance -= 1
    if has_trait(traits, TORPEDO):
        group.group.endurance = 0  # it has one run
        for _ in range(boxes_left(group)):
            face = roll(battle.dice, 6)
            damage += hit_by_warhead(target, face, 1) if face >= TORPEDO_NEED else 0
    else:
        bonus = 1 if has_trait(traits, ATTACK) else 0
        in_dust = is_through_dust(battle.field, battle.result.turn, group, target)
        screens = screens_through_dust(group.edition, screens_of(target)) if in_dust else screens_of(target)
        damage = roll_beams(battle.dice, battle.setting.beam, target, boxes_left(group), screens, bonus)[0]
    note_harm(battle, target, group.side, damage)
    emit(battle.log, FightersAttacked(group.id, target.id, boxes_left(group), damage))
