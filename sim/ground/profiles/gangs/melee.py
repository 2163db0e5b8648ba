"""This module covers close combat, and forcing a door."""

import math

import attrs

from sim.core.dice import roll
from sim.core.status import Status
from sim.ground.events import Balk
from sim.ground.profile import Attack, Blow
from sim.ground.profiles.gangs.events import FinishedOff, HitRolled, Trial
from sim.ground.profiles.gangs.fighter import Fighter
from sim.ground.profiles.gangs.figures import BACKSTAB, PISTOL
from sim.ground.profiles.gangs.harm import take_hits, take_out
from sim.ground.profiles.gangs.ledger import opponents_of, passes
from sim.ground.profiles.gangs.odds import chance_on_a_die, chance_to_wound
from sim.ground.rules.attacks import hit_structure
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, direction_of, is_in_front, length

FORCING_NEED = 9  # on a die plus Strength


@attrs.define(kw_only=True)
class Brawl(Attack):
    attacker: Fighter
    target: Fighter

    @property
    def chance(self) -> float:
        miss = 1 - chance_on_a_die(self.attacker.card.stats.weapon_skill)
        return 1.0 if self.target.is_down else 1 - math.pow(miss, _dice_of(self.attacker, self.blow == Blow.CHARGE))


def plan_brawl(battle: BattleState, attacker: Fighter, target: Fighter, blow: Blow) -> Brawl | Balk:
    opponents = opponents_of(battle, attacker)
    if length(target.hex - attacker.hex) > 1 or not (target.is_down or target in opponents):
        return Balk.NOT_ADJACENT
    if not (attacker.actions_left > 0 or (blow == Blow.CHARGE and attacker.is_steady)):
        return Balk.NO_ACTION_LEFT
    if target.is_down and opponents:
        return Balk.IN_MELEE
    expected = target.hull_left if target.is_down else expected_of(attacker, target, blow == Blow.CHARGE)
    return Brawl(attacker=attacker, target=target, blow=blow, expected=expected)


def expected_of(attacker: Fighter, target: Fighter, is_charging: bool) -> float:
    stats, weapon = attacker.card.stats, attacker.hand_weapons[0]
    wounding = chance_to_wound(stats.strength + weapon.strength * (PISTOL not in weapon.traits), target.toughness)
    return _dice_of(attacker, is_charging) * chance_on_a_die(stats.weapon_skill) * wounding * weapon.damage


def fight(battle: BattleState, brawl: Brawl) -> None:
    """A target that is left standing strikes back. One that falls is finished off, if no other enemy is by."""
    attacker, target = brawl.attacker, brawl.target
    if not target.is_down:
        target.is_prone = False
        _strike(battle, attacker, target, brawl.blow == Blow.CHARGE)
    if target.is_steady and attacker in opponents_of(battle, target):
        target.facing = direction_of(attacker.hex - target.hex)
        _strike(battle, target, attacker, is_charging=False)
    elif target.status is Status.ACTIVE and target.is_down and not opponents_of(battle, attacker):
        battle.emit(FinishedOff(attacker.id, target.id))
        take_out(battle, target, attacker)


def strike_at_retreat(battle: BattleState, fighter: Fighter) -> None:
    for enemy in opponents_of(battle, fighter):
        if (
            enemy.is_steady
            and fighter.is_steady
            and passes(battle, enemy, Trial.PARTING_BLOW, enemy.card.stats.initiative, dice=1)
        ):
            _strike(battle, enemy, fighter, is_charging=False)


def force_door(battle: BattleState, fighter: Fighter, spot: Hex) -> Balk | None:
    if (number := battle.structure_at(spot)) is None:
        return Balk.NOTHING_THERE
    if length(spot - fighter.hex) > 1 or fighter.actions_left < 1:
        return Balk.NOT_ADJACENT if fighter.actions_left > 0 else Balk.NO_ACTION_LEFT
    if passes(battle, fighter, Trial.DOOR, FORCING_NEED - fighter.card.stats.strength, dice=1):
        hit_structure(battle, fighter, number, 1)
    return None


def _dice_of(fighter: Fighter, is_charging: bool) -> int:
    return fighter.card.stats.attacks + is_charging + (len(fighter.hand_weapons) > 1)


def _strike(battle: BattleState, attacker: Fighter, target: Fighter, is_charging: bool) -> None:
    """Every die uses its best weapon."""
    stats, weapon = attacker.card.stats, attacker.hand_weapons[0]
    hits = sum(roll(battle.dice, 6) >= max(2, stats.weapon_skill) for _ in range(_dice_of(attacker, is_charging)))
    battle.emit(HitRolled(attacker.id, target.id, weapon.name, True, (), stats.weapon_skill, hits))
    is_backstab = BACKSTAB in weapon.traits and not is_in_front(target.facing, attacker.hex - target.hex)
    strength = weapon.strength + (0 if PISTOL in weapon.traits else stats.strength) + is_backstab
    take_hits(battle, attacker, target, hits, weapon, strength)
