"""This module rolls an attack."""

from typing import cast

from sim.core.dice import roll, roll_2d6
from sim.core.status import Cause
from sim.ground.events import Balk
from sim.ground.profile import PHYSICAL, Blow
from sim.ground.profiles.strike.air import engage
from sim.ground.profiles.strike.damage import take_hit
from sim.ground.profiles.strike.element import BAND_AT, SHUTDOWN, Element
from sim.ground.profiles.strike.events import (
    AmmunitionChanged,
    AttackRolled,
    BeaconFired,
    RiderRolled,
    StructureAttacked,
)
from sim.ground.profiles.strike.kinds import TROOPS
from sim.ground.profiles.strike.shots import HOPELESS, ElementAttack, bearing_fire, blow_damage, plan_attack, sheltered
from sim.ground.profiles.strike.to_hit import IMMOBILE, Modifiers, attacker_modifiers
from sim.ground.rules.attacks import hit_structure
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, is_behind, length, place_of

RIDER_STRUCK_ON = 5
FLAK_MARGIN = 2


def resolve(battle: BattleState, shot: ElementAttack) -> None:
    attacker, target = shot.attacker, shot.target
    if attacker.card.is_flying and target.card.is_flying:
        again = plan_attack(battle, attacker, target, shot.blow) if engage(battle, attacker, target) else None
        if not isinstance(again, ElementAttack):
            return
        shot = again
    overheat = max(0, min(attacker.order.heat, shot.overheat, SHUTDOWN - attacker.heat))
    total = roll_2d6(battle.dice)
    is_hit, damage = total >= shot.need, _damage_of(battle, shot, total, overheat)
    terms = _told(shot.terms)
    battle.emit(
        AttackRolled(
            attacker.id, target.id, shot.blow, shot.distance, terms, is_hit, damage, overheat, shot.is_from_behind
        )
    )
    is_swarm = shot.blow == Blow.MELEE and attacker.card.kind in TROOPS
    criticals = (total == 12 and damage > 0) + (is_hit and (is_swarm or shot.blow == Blow.DEATH_FROM_ABOVE))
    if is_hit or damage:
        _land(battle, shot, damage, criticals)
    if shot.blow == Blow.BOMB:
        attacker.bombs_dropped += 1
    elif shot.blow in PHYSICAL:
        take_hit(battle, attacker, shot.recoil_if(is_hit), Cause.COLLISION)
    else:
        attacker.heat_taken_on = overheat
        target.outside_heat += int(attacker.special_damage("HT", shot.band)) if is_hit else 0
        _fire_beacon(battle, shot)
        _spend_ammunition(battle, attacker)


def demolish(battle: BattleState, attacker: Element, spot: Hex) -> Balk | None:
    """It is an immobile target. Beside it, a unit strikes it if that does more than its weapons would."""
    if (number := battle.structure_at(spot)) is None:
        return Balk.NOTHING_THERE
    structure = battle.stage.structures[number]
    step = structure.hex - attacker.hex
    if attacker.is_helpless or attacker.card.is_flying or not step:
        return Balk.CANNOT_ATTACK
    if length(step) > attacker.reach:
        return Balk.OUT_OF_RANGE
    sight = battle.eyes.look(attacker.hex, attacker.card.height, structure.hex, max(1, structure.height))
    if sight is None:
        return Balk.OUT_OF_SIGHT
    band = BAND_AT[length(step)]
    fire = bearing_fire(attacker, step, band)
    blow, (damage, terms) = Blow.WEAPONS, (0.0, Modifiers()) if isinstance(fire, Balk) else fire
    if length(step) == 1 and blow_damage(attacker) > damage and not is_behind(attacker.facing, step):
        blow, damage, terms = Blow.MELEE, blow_damage(attacker), []
    elif isinstance(fire, Balk):
        return fire
    woods = min(1, sight.hindrance - battle.board.cells[structure.hex].is_foliage)
    terms = [
        *attacker_modifiers(battle, attacker, None, blow, band),
        *terms,
        ("immobile target", IMMOBILE),
        ("woods", woods),
    ]
    if (need := sum(modifier for _, modifier in terms)) >= HOPELESS:
        return Balk.CANNOT_HIT
    is_hit = roll_2d6(battle.dice) >= need
    points = _rolled(battle, damage) if is_hit else 0
    battle.emit(StructureAttacked(attacker.id, place_of(structure.hex), blow, _told(terms), is_hit))
    if points:
        hit_structure(battle, attacker, number, points)
    if blow == Blow.WEAPONS:
        _spend_ammunition(battle, attacker)
    return None


def _told(terms: Modifiers) -> tuple[tuple[str, int], ...]:
    return terms[0], *(term for term in terms[1:] if term[1])


def _rolled(battle: BattleState, damage: float) -> int:
    return int(damage) + (damage % 1 > 0 and roll(battle.dice, 6) >= 4)


def _damage_of(battle: BattleState, shot: ElementAttack, total: int, overheat: int) -> int:
    attacker, damage = shot.attacker, shot.damage + overheat
    if total < shot.need:
        is_near_miss = shot.target.card.is_flying and total >= shot.need - FLAK_MARGIN
        flak = attacker.special_damage("FLK", shot.band)
        return _rolled(battle, flak) if is_near_miss else 0
    if shot.fault and total < shot.need + shot.fault.modifier:
        damage -= shot.fault.share_of(damage)
    return _rolled(battle, damage)


def _land(battle: BattleState, shot: ElementAttack, damage: int, criticals: int) -> None:
    target, cause = shot.target, Cause.PHYSICAL_ATTACK if shot.blow in PHYSICAL else Cause.FIRE
    building = battle.structure_at(target.hex) if (share := sheltered(battle, target, damage)) else None
    if building is not None:
        hit_structure(battle, target, building, share)
        damage -= share
    for rider in battle.riders_on(target):
        if damage and not rider.is_doomed:
            is_struck = roll(battle.dice, 6) >= RIDER_STRUCK_ON
            battle.emit(RiderRolled(rider.id, is_struck))
            target = cast(Element, rider) if is_struck else target
    take_hit(battle, target, damage, cause, criticals)


def _fire_beacon(battle: BattleState, shot: ElementAttack) -> None:
    """A Narc launcher makes an attack of its own, at the same target and the same odds."""
    attacker, target = shot.attacker, shot.target
    is_worth_it = not (target.has_beacon or target.is_doomed or target.card.is_flying or target.card.kind in TROOPS)
    if "SNARC" in attacker.card.specials and shot.blow == Blow.WEAPONS and shot.band < 2 and is_worth_it:
        target.has_beacon = roll_2d6(battle.dice) >= shot.need
        battle.emit(BeaconFired(attacker.id, target.id, target.has_beacon))


def _spend_ammunition(battle: BattleState, attacker: Element) -> None:
    attacker.has_fired = True
    if attacker.ammunition:
        attacker.ammunition -= 1
        if not attacker.ammunition:
            battle.emit(AmmunitionChanged(attacker.id, 0))
