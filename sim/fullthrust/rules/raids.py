"""Between movement and the ships' fire come dogfights, point defence, and then the attacks of fighters and ordnance."""

from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.fullthrust.events import MissileLost
from sim.fullthrust.rules.bolts import burst, intercept
from sim.fullthrust.rules.damage import land_hits, take_damage
from sim.fullthrust.rules.defence import defend, is_a_bolt
from sim.fullthrust.rules.fighters.combat import attack_ship, begin_attack, dogfight
from sim.fullthrust.rules.ordnance import STRIKE_RADIUS, can_strike, nearest_ship, salvo_radius
from sim.fullthrust.rules.systems import BOLTS, MISSILES, is_among
from sim.fullthrust.rules.warheads import strike_home
from sim.fullthrust.state.battle import BattleState, Missile, Raid
from sim.space.colours import is_fighting
from sim.space.craft import is_ship_in_action


@rule
def raid_phase(battle: BattleState) -> None:
    dogfight(battle)
    count = declare_raids(battle)
    for ship in battle.ships:
        if count > 0 and is_ship_in_action(ship):
            defend(battle, ship, count)
    for raid in battle.raids[:count]:
        if is_a_bolt(battle, raid):
            meet_the_bolt(battle, raid, count)
    for raid in battle.raids[:count]:
        if raid.group != NOBODY:
            group = battle.ships[raid.group]
            take_damage(battle, group, raid.kills, 0, Cause.FIRE)
            if raid.target != NOBODY and group.on_field:
                attack_ship(battle, group, battle.ships[raid.target])
        elif not is_a_bolt(battle, raid):
            strike_home(battle, battle.missiles[raid.missile], battle.ships[raid.target], raid.kills)
    for raid in battle.raids[:count]:
        if is_a_bolt(battle, raid):
            burst(battle, battle.missiles[raid.missile], raid.kills)
    land_hits(battle)


@rule
def meet_the_bolt(battle: BattleState, bolt: Raid, count: int) -> None:
    for raid in battle.raids[:count]:
        if raid.group != NOBODY and raid.target == NOBODY:
            intercept(battle, battle.ships[raid.group], bolt)


@rule
def declare_raids(battle: BattleState) -> int:
    """Note them in battle.raids, and return how many there are. No ship can fire into a dogfight."""
    count = 0
    for group in battle.ships:
        if group.is_fighter_group and is_fighting(group) and group.group.foe == NOBODY:
            count = note_raid(battle, count, group.id, NOBODY, begin_attack(battle, group))
    for number, missile in enumerate(battle.missiles):
        if missile.turns_left == 0:
            continue
        target = NOBODY if is_among(missile.kind, BOLTS) else find_target(battle, missile)
        if target != NOBODY or is_among(missile.kind, BOLTS):
            count = note_raid(battle, count, NOBODY, number, target)
            continue
        missile.turns_left -= 1
        if missile.turns_left == 0:
            emit(battle.log, MissileLost(missile.ship, missile.kind))
    return count


@rule
def note_raid(battle: BattleState, count: int, group: int, missile: int, target: int) -> int:
    raid = battle.raids[count]
    raid.group, raid.missile, raid.target = group, missile, target
    raid.guarded_by, raid.guns, raid.kills = NOBODY, 0, 0
    return count + 1


@rule
def find_target(battle: BattleState, missile: Missile) -> int:
    """A salvo takes the nearest. A missile waits for its own, unless this is its last chance."""
    if not is_among(missile.kind, MISSILES):
        return nearest_ship(battle, missile, salvo_radius(battle.setting.vector_movement), False)
    if missile.target != NOBODY and can_strike(missile, battle.ships[missile.target], STRIKE_RADIUS, True):
        return missile.target
    return nearest_ship(battle, missile, STRIKE_RADIUS, True) if missile.turns_left == 1 else NOBODY
