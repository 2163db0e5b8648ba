"""This module covers point and area defence.

It needs no order, and every gun is given its target before the results are known.
"""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.fullthrust.events import DefenceFired
from sim.fullthrust.rules.fighters.traits import HEAVY, TORPEDO, has_trait
from sim.fullthrust.rules.systems import MISSILES, Kind, guns_where, is_among, kinds_of
from sim.fullthrust.rules.weapons import BEAM_DAMAGE, roll_again
from sim.fullthrust.state.battle import BattleState, Raid
from sim.fullthrust.state.ship import Ship, System, boxes_left, count_working, is_working, stand_by
from sim.space.geometry import is_within
from sim.space.sides import is_hostile

DEFENCE_RANGE = 6.0
MOUNTS = kinds_of(Kind.PDAF, Kind.ADAF, Kind.PDS)
SMALL_BEAMS = guns_where(lambda gun: gun.defends)
# A die kills as a beam die does through so many screens.
AT_HEAVY_FIGHTERS, BY_A_SMALL_BEAM, AT_A_MISSILE = 1, 2, 3

# Ours: the damage that one gun's fire should save, and so where it goes.
FIGHTER_MENACE, TORPEDO_FIGHTER_MENACE, MISSILE_MENACE, SALVO_MENACE = 1.0, 2.0, 1.2, 2.5
SALVO_STRENGTH, MISSILE_STRENGTH = 4, 3
SELF_FIRST = 2.0


@rule
def defend(battle: BattleState, ship: Ship, count: int) -> None:
    """Small beams join in, and give up their shot at ships, only against what the mounts may not stop."""
    stand_by(ship)
    ship.has_defended, free_controls = True, count_working(ship, Kind.ADFC)
    for kinds in (MOUNTS, SMALL_BEAMS if ship.armament.fire_controls > 0 and not ship.sweeping else 0):
        for gun in ship.systems[: ship.system_count]:
            number = pick_raid(battle, ship, gun, count, free_controls) if is_among(gun.kind, kinds) else NOBODY
            if number == NOBODY:
                continue
            raid = battle.raids[number]
            if gun.kind == Kind.PDS and raid.target != ship.id and raid.guarded_by != ship.id:
                free_controls -= 1
                for other in battle.raids[:count]:
                    other.guarded_by = ship.id if other.target == raid.target else other.guarded_by
            fire_at_raid(battle, ship, gun, raid)


@rule
def can_engage(battle: BattleState, ship: Ship, gun: System, raid: Raid, free_controls: int) -> bool:
    if raid.target == ship.id:
        return True
    if not is_hostile(battle.sides, ship.side, raider_of(battle, raid).side):
        return False
    is_friend_near = raid.target != NOBODY and is_within(ship, battle.ships[raid.target], DEFENCE_RANGE)
    if gun.kind == Kind.ADAF:
        return is_friend_near or (raid.group != NOBODY and is_within(ship, battle.ships[raid.group], DEFENCE_RANGE))
    return gun.kind == Kind.PDS and is_friend_near and (free_controls > 0 or raid.guarded_by == ship.id)


@rule
def raider_of(battle: BattleState, raid: Raid) -> Ship:
    """Return the raiding group, or the ship that launched the raid."""
    return battle.ships[raid.group if raid.group != NOBODY else battle.missiles[raid.missile].ship]


@rule
def pick_raid(battle: BattleState, ship: Ship, gun: System, count: int, free_controls: int) -> int:
    best, best_merit = NOBODY, 0.0
    for number in range(count if is_working(gun) else 0):
        raid = battle.raids[number]
        if raid.group != NOBODY:
            group = battle.ships[raid.group]
            strength = boxes_left(group)
            menace = TORPEDO_FIGHTER_MENACE if has_trait(group.group.traits, TORPEDO) else FIGHTER_MENACE
        elif is_among(battle.missiles[raid.missile].kind, MISSILES):
            strength, menace = MISSILE_STRENGTH, MISSILE_MENACE
        else:
            strength, menace = SALVO_STRENGTH, SALVO_MENACE
        merit = menace * strength / (strength + raid.guns) * (SELF_FIRST if raid.target == ship.id else 1.0)
        is_needed = is_among(gun.kind, MOUNTS) or raid.guns < 2 * strength
        if merit > best_merit and is_needed and can_engage(battle, ship, gun, raid, free_controls):
            best, best_merit = number, merit
    return best


@rule
def fire_at_raid(battle: BattleState, ship: Ship, gun: System, raid: Raid) -> None:
    raider, face = raider_of(battle, raid), roll(battle.dice, 6)
    is_missile = raid.group == NOBODY and is_among(battle.missiles[raid.missile].kind, MISSILES)
    screens = BY_A_SMALL_BEAM if is_among(gun.kind, SMALL_BEAMS) else 0
    if is_missile:
        kills = BEAM_DAMAGE[AT_A_MISSILE][face - 1]
    else:
        is_heavy = raid.group != NOBODY and has_trait(raider.group.traits, HEAVY)
        kills = BEAM_DAMAGE[max(screens, AT_HEAVY_FIGHTERS if is_heavy else 0)][face - 1]
        kills += roll_again(battle.dice, ship.edition, 1 if face == 6 else 0, screens)
    gun.busy, raid.guns, raid.kills = 1, raid.guns + 1, raid.kills + kills
    if raid.group == NOBODY:
        emit(battle.log, DefenceFired(ship.id, gun.kind, raider.id, battle.missiles[raid.missile].kind, kills))
    else:
        emit(battle.log, DefenceFired(ship.id, gun.kind, raider.id, Kind.FIGHTER_GROUP, kills))
