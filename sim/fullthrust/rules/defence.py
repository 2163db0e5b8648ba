"""This module covers point and area defence.

It needs no order, and every gun is given its target before the results are known.
"""

from sim.core.dice import Dice, roll
from sim.core.events import emit
from sim.core.rule import NOBODY, for_the_record, row, rule
from sim.fullthrust.events import DefenceFired, FriendHit
from sim.fullthrust.rules.arcs import arcs_toward, covers
from sim.fullthrust.rules.armour import outer_layer, take_hit
from sim.fullthrust.rules.bolts import BLAST_RADIUS
from sim.fullthrust.rules.fighters.traits import HEAVY, TORPEDO, has_trait
from sim.fullthrust.rules.rows import BEAM_DAMAGE, Defence, Piercing
from sim.fullthrust.rules.systems import BOLTS, MISSILES, Kind, is_among
from sim.fullthrust.state.battle import BattleState, Raid
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import Ship, System, boxes_left, is_silent, is_working, own_name, stand_by, use_up
from sim.space.geometry import at_most, is_within, length
from sim.space.sides import is_hostile

DEFENCE_RANGE, ADS_RANGE = 6.0, 12.0
# A die kills as a beam die does through so many screens.
AT_HEAVY_FIGHTERS, BY_A_SMALL_BEAM, AT_A_MISSILE = 1, 2, 3
GRAPESHOT_DICE = 4

MOUNTS = (Defence.PDAF, Defence.ADAF, Defence.PDS, Defence.ADS)
SMALL = (Defence.SMALL_BEAM, Defence.SMALL_GUN)
UNDER_ADFC = (Defence.PDS, Defence.AS_PDS, Defence.AS_PDS_IN_ARC, Defence.GRAPESHOT)
HEAVY_SHOTS = (Defence.SCATTERGUN, Defence.GRAPESHOT)
WAVES = tuple(-1 if each == Defence.NONE else 0 if each in MOUNTS else 1 for each in Defence)

# Ours: the damage that one gun's fire should save, and so where it goes.
FIGHTER_MENACE, TORPEDO_FIGHTER_MENACE, MISSILE_MENACE, SALVO_MENACE, BOLT_MENACE = 1.0, 2.0, 1.2, 2.5, 0.8
SALVO_STRENGTH, MISSILE_STRENGTH, STRENGTH_OF_A_BOLT = 4, 3, 4
HEAVY_SHOT = 4  # guns
SELF_FIRST = 2.0


@rule
def defend(battle: BattleState, ship: Ship, count: int) -> None:
    """Other guns join in, and give up their shot at ships, only against what the mounts may not stop."""
    stand_by(ship)
    ship.has_defended, free_controls = True, ship.area_controls
    for wave in range(0 if is_silent(ship) else 2):
        for gun in ship.systems[: ship.system_count]:
            is_due = gun.model != NOBODY and row(WAVES, ship.models[gun.model].defence) == wave
            number = pick_raid(battle, ship, gun, count, free_controls) if is_due else NOBODY
            if number == NOBODY:
                continue
            raid = battle.raids[number]
            is_guarding = raid.target not in (NOBODY, ship.id) and ship.models[gun.model].defence in UNDER_ADFC
            if is_guarding and raid.guarded_by != ship.id:
                free_controls -= 1
                for other in battle.raids[:count]:
                    other.guarded_by = ship.id if other.target == raid.target else other.guarded_by
            fire_at_raid(battle, ship, gun, raid)
    if ship.is_changed:
        update_capabilities(ship)


@rule
def is_a_bolt(battle: BattleState, raid: Raid) -> bool:
    return raid.group == NOBODY and is_among(battle.missiles[raid.missile].kind, BOLTS)


@rule
def offset_of(battle: BattleState, ship: Ship, raid: Raid) -> tuple[float, float]:
    if raid.group != NOBODY:
        return battle.ships[raid.group].x - ship.x, battle.ships[raid.group].y - ship.y
    return battle.missiles[raid.missile].x - ship.x, battle.missiles[raid.missile].y - ship.y


@rule
def can_engage(battle: BattleState, ship: Ship, gun: System, raid: Raid, free_controls: int) -> bool:
    defence = ship.models[gun.model].defence
    dx, dy = offset_of(battle, ship, raid)
    if not is_hostile(battle.sides, ship.side, raider_of(battle, raid).side):
        return False
    if defence in (Defence.ADS, Defence.AS_PDS_IN_ARC) and not covers(
        gun.arcs, arcs_toward(ship.edition, ship.course, dx, dy)[0]
    ):
        return False
    if defence in SMALL and (ship.armament.fire_controls == 0 or is_a_bolt(battle, raid)):
        return False
    if raid.target == ship.id or (defence == Defence.ADS and at_most(length(dx, dy), ADS_RANGE)):
        return True
    if is_a_bolt(battle, raid):
        return at_most(length(dx, dy), BLAST_RADIUS)
    is_friend_near = raid.target != NOBODY and is_within(ship, battle.ships[raid.target], DEFENCE_RANGE)
    if defence == Defence.ADAF:
        return is_friend_near or (raid.group != NOBODY and at_most(length(dx, dy), DEFENCE_RANGE))
    has_control = defence in UNDER_ADFC and (free_controls > 0 or raid.guarded_by == ship.id)
    return is_friend_near and (has_control or defence == Defence.SCATTERGUN)


@rule
def raider_of(battle: BattleState, raid: Raid) -> Ship:
    """Return the raiding group, or the ship that launched the raid."""
    return battle.ships[raid.group if raid.group != NOBODY else battle.missiles[raid.missile].ship]


@for_the_record
def kind_of(battle: BattleState, raid: Raid) -> Kind:
    return Kind.FIGHTER_GROUP if raid.group != NOBODY else battle.missiles[raid.missile].kind


@rule
def weigh(battle: BattleState, raid: Raid) -> tuple[int, float]:
    """Return a raid's strength, in the guns that it should take to stop it, and its menace."""
    if raid.group != NOBODY:
        group = battle.ships[raid.group]
        return boxes_left(group), TORPEDO_FIGHTER_MENACE if has_trait(group.group.traits, TORPEDO) else FIGHTER_MENACE
    missile = battle.missiles[raid.missile]
    if is_among(missile.kind, BOLTS):
        return STRENGTH_OF_A_BOLT * missile.strength, BOLT_MENACE
    return (MISSILE_STRENGTH, MISSILE_MENACE) if is_among(missile.kind, MISSILES) else (SALVO_STRENGTH, SALVO_MENACE)


@rule
def pick_raid(battle: BattleState, ship: Ship, gun: System, count: int, free_controls: int) -> int:
    best, best_merit, defence = NOBODY, 0.0, ship.models[gun.model].defence
    for number in range(count if is_working(gun) and (defence in MOUNTS or not ship.sweeping) else 0):
        raid = battle.raids[number]
        strength, menace = weigh(battle, raid)
        merit = menace * strength / (strength + raid.guns) * (SELF_FIRST if raid.target == ship.id else 1.0)
        enough = 2 * strength if defence in SMALL else strength
        if defence not in HEAVY_SHOTS and is_a_bolt(battle, raid):
            enough //= STRENGTH_OF_A_BOLT
        is_needed = defence in MOUNTS or raid.guns < enough
        if merit > best_merit and is_needed and can_engage(battle, ship, gun, raid, free_controls):
            best, best_merit = number, merit
    return best


@rule
def fire_at_raid(battle: BattleState, ship: Ship, gun: System, raid: Raid) -> None:
    raider, defence, kills, face = raider_of(battle, raid), ship.models[gun.model].defence, 0, 0
    is_hard_to_hit = raid.group == NOBODY and is_among(battle.missiles[raid.missile].kind, MISSILES | BOLTS)
    is_heavy = raid.group != NOBODY and has_trait(raider.group.traits, HEAVY)
    dx, dy = offset_of(battle, ship, raid)
    is_double = defence == Defence.ADS and at_most(length(dx, dy), DEFENCE_RANGE)
    for _ in range(GRAPESHOT_DICE if defence == Defence.GRAPESHOT else 2 if is_double else 1):
        face = roll(battle.dice, 6)
        if defence == Defence.SCATTERGUN:
            kills += BEAM_DAMAGE[0][face - 1] if is_hard_to_hit else (face + 1) // 2 if is_heavy else face
        elif is_hard_to_hit:
            kills += BEAM_DAMAGE[AT_A_MISSILE][face - 1]
        else:
            screens = BY_A_SMALL_BEAM if defence in SMALL else 0
            kills += BEAM_DAMAGE[max(screens, AT_HEAVY_FIGHTERS if is_heavy else 0)][face - 1]
            rerolls = face == 6 and battle.setting.beam.rerolls and defence != Defence.SMALL_GUN
            kills += roll_again(battle.dice, screens) if rerolls else 0
    use_up(gun)
    ship.is_changed |= gun.load == 0
    raid.guns, raid.kills = raid.guns + (HEAVY_SHOT if defence in HEAVY_SHOTS else 1), raid.kills + kills
    emit(battle.log, DefenceFired(ship.id, gun.kind, raider.id, kind_of(battle, raid), kills, own_name(gun)))
    if defence == Defence.SCATTERGUN and face == 1 and raid.target not in (NOBODY, ship.id):
        friend = battle.ships[raid.target]
        take_hit(friend, 1, outer_layer(friend), Piercing.NONE)
        emit(battle.log, FriendHit(ship.id, friend.id, 1))


@rule
def roll_again(dice: Dice, screens: int) -> int:
    kills, face = 0, 6
    while face == 6:
        face = roll(dice, 6)
        kills += BEAM_DAMAGE[screens][face - 1]
    return kills
