"""This module covers the bursting of a plasma bolt, which harms friend and enemy alike."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import rule
from sim.fullthrust.events import BoltBurst, DefenceFired, MissileLost, MissilesStruck
from sim.fullthrust.rules.armour import outer_layer, take_hit
from sim.fullthrust.rules.rows import Piercing
from sim.fullthrust.rules.systems import MISSILES, Kind, is_among
from sim.fullthrust.state.battle import BattleState, Missile, Raid
from sim.fullthrust.state.ship import Ship, boxes_left, screens_of
from sim.space.craft import note_harm
from sim.space.geometry import is_within
from sim.space.sides import is_hostile

BOLT_RANGE = 30.0
BLAST_RADIUS = 6.0
RECHARGE = 2  # turns, with the one in which it fires


@rule
def intercept(battle: BattleState, group: Ship, raid: Raid) -> None:
    """A group with nothing else to do fires at an enemy's bolt that would catch it. Each 6 takes off a point."""
    bolt = battle.missiles[raid.missile]
    is_threat = is_hostile(battle.sides, group.side, battle.ships[bolt.ship].side) and is_within(
        group, bolt, BLAST_RADIUS
    )
    if is_threat and group.group.endurance > 0 and not group.has_defended:
        kills = 0
        for _ in range(boxes_left(group)):
            kills += 1 if roll(battle.dice, 6) == 6 else 0
        group.has_defended, group.group.endurance, raid.kills = True, group.group.endurance - 1, raid.kills + kills
        emit(battle.log, DefenceFired(group.id, Kind.FIGHTER_GROUP, bolt.ship, bolt.kind, kills))


@rule
def burst(battle: BattleState, bolt: Missile, kills: int) -> None:
    """A screen cancels each 6, and a second screen or a shroud each 5 too."""
    strength = max(0, bolt.strength - kills)
    emit(battle.log, BoltBurst(bolt.ship, bolt.x, bolt.y, bolt.strength, strength))
    for target in battle.ships:
        if strength == 0 or not target.on_field or not is_within(target, bolt, BLAST_RADIUS):
            continue
        damage = 0
        for _ in range(strength):
            face = roll(battle.dice, 6)
            damage += face if face <= 6 - screens_of(target) else 0
        take_hit(target, damage, outer_layer(target), Piercing.NONE)
        note_harm(battle, target, battle.ships[bolt.ship].side, damage)
        emit(battle.log, MissilesStruck(bolt.ship, target.id, bolt.kind, bolt.x, bolt.y, strength, damage))
    for missile in battle.missiles:
        is_flying = missile.turns_left > 0 and is_among(missile.kind, MISSILES)
        if strength > 0 and is_flying and is_within(missile, bolt, BLAST_RADIUS):
            missile.turns_left = 0
            emit(battle.log, MissileLost(missile.ship, missile.kind, True))
    bolt.turns_left = 0
