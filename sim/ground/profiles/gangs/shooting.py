"""This module covers shooting."""

import attrs

from sim.core.dice import roll
from sim.core.status import Status
from sim.ground.events import Balk
from sim.ground.profile import Attack, Blow
from sim.ground.profiles.gangs.events import HitRolled, KnockedBack, Pinned, Trial
from sim.ground.profiles.gangs.fighter import ACTIONS, Fighter
from sim.ground.profiles.gangs.figures import FEET, KNOCKBACK, PLENTIFUL, UNWIELDY
from sim.ground.profiles.gangs.harm import take_hits
from sim.ground.profiles.gangs.ledger import opponents_of, passes, plays, present
from sim.ground.profiles.gangs.odds import FIREPOWER, chance_on_a_die, chance_to_hit, chance_to_wound, mean_hits
from sim.ground.profiles.gangs.terms import Tactic
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import STEPS, direction_of, length, place_of

PINNING = 0.2  # what the captain takes a hit to be worth, in damage, for laying its target prone


@attrs.define(kw_only=True)
class FighterShot(Attack):
    attacker: Fighter
    target: Fighter
    gun: int
    modifiers: tuple[tuple[str, int], ...]

    @property
    def need(self) -> int:
        return self.attacker.card.stats.ballistic_skill - sum(value for _, value in self.modifiers)

    @property
    def chance(self) -> float:
        return chance_to_hit(self.attacker.card.stats.ballistic_skill, sum(value for _, value in self.modifiers))


def plan_shot(battle: BattleState, attacker: Fighter, target: Fighter) -> FighterShot | Balk:
    """Shoot with the gun that promises most. One with both its actions left aims first."""
    distance, actions = length(target.hex - attacker.hex), attacker.actions_left
    guns = {number: gun for number, gun in attacker.guns.items() if distance <= gun.ranges[1]}
    if not guns:
        return Balk.OUT_OF_RANGE
    if not (guns := {n: gun for n, gun in guns.items() if actions >= (ACTIONS if UNWIELDY in gun.traits else 1)}):
        return Balk.NO_ACTION_LEFT
    if (sight := battle.sight(attacker, target)) is None:
        return Balk.OUT_OF_SIGHT
    if target.is_prone and sight.hindrance:
        return Balk.LYING_LOW
    shots, is_in_melee = [], bool(opponents_of(battle, target))
    for number, gun in guns.items():
        is_long = distance > gun.ranges[0]
        modifiers = {
            "accuracy": gun.accuracy[is_long],
            "aimed": int(actions == ACTIONS and UNWIELDY not in gun.traits),
            "cover": -sight.hindrance,
            "in melee": -is_in_melee,
            "prone": -(target.is_prone and is_long),
        }
        hit = chance_to_hit(attacker.card.stats.ballistic_skill, sum(modifiers.values()))
        unsaved = chance_to_wound(gun.strength, target.toughness) * (
            1 - chance_on_a_die(target.card.save + gun.piercing)
        )
        expected = hit * (mean_hits(gun.rapid_fire) * unsaved * gun.damage + PINNING * (not target.is_prone))
        told = tuple((name, value) for name, value in modifiers.items() if value)
        shots.append(
            FighterShot(
                attacker=attacker, target=target, blow=Blow.WEAPONS, expected=expected, gun=number, modifiers=told
            )
        )
    return max(shots, key=lambda shot: shot.expected)


def shoot(battle: BattleState, shot: FighterShot) -> None:
    shot = _with_priority(battle, shot)
    attacker, target, gun = shot.attacker, shot.target, shot.attacker.card.weapons[shot.gun]
    face = _roll_to_hit(battle, shot)
    if not face and Tactic.DEAD_EYE in battle.ledger.sides[attacker.side].hand:
        battle.emit(HitRolled(attacker.id, target.id, gun.name, False, shot.modifiers, shot.need, 0))
        face = plays(battle, attacker.side, Tactic.DEAD_EYE) * _roll_to_hit(battle, shot)
    firepower = [roll(battle.dice, 6) for _ in range(max(1, gun.rapid_fire))]
    hits = bool(face) * (sum(FIREPOWER[each - 1] for each in firepower) if gun.rapid_fire else 1)
    battle.emit(HitRolled(attacker.id, target.id, gun.name, False, shot.modifiers, shot.need, hits))
    for _ in range(firepower.count(1)):
        if shot.gun not in attacker.empty and not passes(battle, attacker, Trial.AMMO, gun.ammo, dice=1):
            attacker.empty += () if plays(battle, attacker.side, Tactic.SPARE_CLIP) else (shot.gun,)
    if hits:
        if not target.is_prone and not opponents_of(battle, target):
            target.is_prone = True
            battle.emit(Pinned(target.id))
        if KNOCKBACK in gun.traits and face >= target.card.stats.strength:
            _knock_back(battle, attacker, target)
        take_hits(battle, attacker, target, hits, gun, gun.strength)


def reload(battle: BattleState, fighter: Fighter) -> None:
    """A fighter reloads with an action that it would otherwise spend on aiming, or with its last if it
    has nothing loaded.
    """
    if fighter.empty and fighter.actions_left >= (ACTIONS if fighter.guns else 1) and not opponents_of(battle, fighter):
        gun = fighter.card.weapons[fighter.empty[0] % len(fighter.card.weapons)]
        fighter.actions_spent = fighter.actions_spent + 1
        if passes(battle, fighter, Trial.RELOAD, *((0, 0) if PLENTIFUL in gun.traits else (gun.ammo, 1))):
            fighter.empty = fighter.empty[1:]


def _with_priority(battle: BattleState, shot: FighterShot) -> FighterShot:
    """To pass over the nearest enemy that is not seriously injured, for one no easier to hit, takes a Cool test."""
    attacker, distance = shot.attacker, length(shot.target.hex - shot.attacker.hex)
    enemies = [each for each in present(battle, 1 - attacker.side) if not each.is_down]
    nearer = sorted(
        (each for each in enemies if length(each.hex - attacker.hex) < distance),
        key=lambda each: length(each.hex - attacker.hex),
    )
    nearest = next(
        (other for each in nearer if isinstance(other := plan_shot(battle, attacker, each), FighterShot)), None
    )
    if nearest is None or shot.need < nearest.need:
        return shot
    return shot if passes(battle, attacker, Trial.TARGET_PRIORITY, attacker.card.stats.cool) else nearest


def _roll_to_hit(battle: BattleState, shot: FighterShot) -> int:
    """Return the face that hit, or 0."""
    face, need = roll(battle.dice, 6), shot.need
    if need > 6 and face == 6:
        face, need = roll(battle.dice, 6), shot.attacker.card.stats.ballistic_skill
    return face if face >= max(2, need) else 0


def _knock_back(battle: BattleState, attacker: Fighter, target: Fighter) -> None:
    spot, cells = target.hex + STEPS[direction_of(target.hex - attacker.hex)], battle.board.cells
    is_free = all(each.hex != spot for each in battle.cast if each.status is Status.ACTIVE)
    if spot in cells and is_free and FEET.cost(cells[target.hex], cells[spot]) == 1:
        battle.emit(KnockedBack(target.id, place_of(spot)))
        battle.put(target, spot)
