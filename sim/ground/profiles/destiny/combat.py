"""This module covers attacks: an opposed roll for each weapon group, or for a blow."""

import math
from collections.abc import Callable

import attrs

from sim.core.dice import chance_of, roll, roll_2d6
from sim.core.orders import USUAL_HEAT as UNSAID
from sim.core.status import Status
from sim.ground.events import Balk, Gait
from sim.ground.profile import Attack, Blow
from sim.ground.profiles.destiny.damage import spend_edge, take_hit
from sim.ground.profiles.destiny.events import ObjectiveHit, RollOpposed
from sim.ground.profiles.destiny.hardware import ARMS, LEG_PAIR, MECH, Group
from sim.ground.profiles.destiny.ledger import Token, ledger_of, options_of
from sim.ground.profiles.destiny.machine import SPOILS_AIM_AT, USUAL_HEAT, GroupInRange, Machine
from sim.ground.profiles.destiny.objectives import credit_raid, is_carrying
from sim.ground.profiles.destiny.odds import MISSILES_HIT_ON, STATIC_ROLL, chance_to_win, mean_damage
from sim.ground.profiles.destiny.terms import Prize
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, is_in_front_half, length

INERT_TARGET = 2
RAID_NEED = 10
WORTH_EDGE = 4  # the damage of a group whose miss, at even odds or better, is rolled again
TONS_TO_A_PUNCH, TONS_TO_A_KICK = 30, 15

Modifiers = list[tuple[str, int]]


@attrs.define(kw_only=True)
class Volley(Attack):
    attacker: Machine
    target: Machine
    shots: list[GroupInRange]
    modifiers: Modifiers  # of them all
    odds: list[float]  # of each shot

    @property
    def chance(self) -> float:
        return 1 - math.prod(1 - each for each in self.odds)


def plan_attack(battle: BattleState, attacker: Machine, target: Machine, blow: Blow) -> Volley | Balk:
    if blow not in (Blow.WEAPONS, Blow.MELEE):
        return Balk.CANNOT_ATTACK
    aimed = _take_aim(battle, attacker, target.hex, target.card.height, blow)
    if isinstance(aimed, Balk):
        return aimed
    shots, modifiers = aimed
    modifiers += [
        ("speed", attacker.movement - target.movement),
        ("from behind", not is_in_front_half(target.facing, attacker.hex - target.hex)),
        ("it jumped", -(target.has_jumped if target.gait is Gait.READY else target.gait is Gait.JUMP)),
        ("it is helpless", INERT_TARGET * target.is_inert),
    ]
    lead, is_static = _total(modifiers) - target.piloting, options_of(battle).has_static_defence
    odds = [chance_to_win(lead + shot.modifier, is_static) for shot in shots]
    expected = sum(mean_damage(shot.group) * each for shot, each in zip(shots, odds, strict=True))
    return Volley(
        attacker=attacker, target=target, blow=blow, expected=expected, shots=shots, modifiers=modifiers, odds=odds
    )


def resolve(battle: BattleState, volley: Volley) -> None:
    attacker, target, is_static = volley.attacker, volley.target, options_of(battle).has_static_defence
    is_behind = not is_in_front_half(target.facing, attacker.hex - target.hex)
    attacker.heat_built += sum(shot.group.heat for shot in volley.shots)

    def defend() -> int:
        return (STATIC_ROLL if is_static else roll_2d6(battle.dice)) + target.piloting

    for shot, odds in zip(volley.shots, volley.odds, strict=True):
        if target.status is Status.ACTIVE and _hits(battle, attacker, target.id, shot, volley.modifiers, defend, odds):
            for points in _roll_damage(battle, shot.group):
                take_hit(battle, attacker, target, points, is_behind)


def expected_from_raid(battle: BattleState, attacker: Machine, token: Token) -> float:
    aimed = _take_aim(battle, attacker, token.hex, 1, Blow.WEAPONS)
    if isinstance(aimed, Balk):
        return 0.0
    return sum(mean_damage(each.group) * chance_of(RAID_NEED - _total(aimed[1]) - each.modifier) for each in aimed[0])


def raid(battle: BattleState, attacker: Machine, spot: Hex) -> Balk | None:
    """The token is a target one level high, which rolls no dice."""
    raids = (each for each in ledger_of(battle).tokens if each.prize == Prize.RAID and not each.is_spent)
    if (token := next((each for each in raids if each.hex == spot), None)) is None:
        return Balk.NOTHING_THERE
    aimed = (
        Balk.STRUCTURE_SPARED if token.defender == attacker.side else _take_aim(battle, attacker, spot, 1, Blow.WEAPONS)
    )
    if isinstance(aimed, Balk):
        return aimed
    (shots, modifiers), dealt = aimed, 0
    attacker.heat_built += sum(shot.group.heat for shot in shots)
    for shot in shots:
        odds = chance_of(RAID_NEED - _total(modifiers) - shot.modifier)
        if _hits(battle, attacker, None, shot, modifiers, lambda: RAID_NEED, odds):
            dealt += (points := sum(_roll_damage(battle, shot.group)))
            battle.emit(ObjectiveHit(attacker.id, token.place, points))
    credit_raid(battle, attacker, token, dealt)
    return None


def _take_aim(
    battle: BattleState, attacker: Machine, spot: Hex, height: int, blow: Blow
) -> tuple[list[GroupInRange], Modifiers] | Balk:
    distance = length(spot - attacker.hex)
    if attacker.is_inert or is_carrying(battle, attacker):
        return Balk.CANNOT_ATTACK if attacker.is_inert else Balk.CARRYING_LOOT
    if distance and not is_in_front_half(attacker.facing, spot - attacker.hex):
        return Balk.OUT_OF_ARC
    if blow == Blow.MELEE:
        if distance > 1:
            return Balk.NOT_ADJACENT
        shots, modifiers = _blow_of(attacker), [("piloting", attacker.piloting)]
    else:
        most_heat = USUAL_HEAT if attacker.order.heat == UNSAID else attacker.order.heat
        shots = attacker.volley(distance, most_heat, attacker.gait is Gait.JUMP)
        modifiers = [("gunnery", attacker.card.pilot.skill), ("heat", -(attacker.heat >= SPOILS_AIM_AT))]
    if not shots:
        return Balk.NO_PHYSICAL_ATTACK if blow == Blow.MELEE else Balk.OUT_OF_RANGE
    if (sight := battle.eyes.look(attacker.hex, attacker.card.height, spot, height)) is None:
        return Balk.OUT_OF_SIGHT
    return shots, [*modifiers, ("terrain", -sight.hindrance)]


def _blow_of(machine: Machine) -> list[GroupInRange]:
    """A 'Mech kicks if it has both legs, and otherwise punches. A vehicle rams."""
    tons = machine.card.tons
    if machine.card.kind != MECH:
        name, damage = "ram", -(-tons * machine.movement // TONS_TO_A_PUNCH)
    elif not any(map(machine.has_lost, LEG_PAIR)):
        name, damage = "kick", -(-tons // TONS_TO_A_KICK)
    else:
        name, damage = "punch", 0 if all(map(machine.has_lost, ARMS)) else -(-tons // TONS_TO_A_PUNCH)
    return [GroupInRange(0, Group(name, damage, 0, damage, 0, (), (), has_ammunition=False), 0)] if damage else []


def _hits(
    battle: BattleState,
    attacker: Machine,
    target: int | None,
    shot: GroupInRange,
    modifiers: Modifiers,
    defend: Callable[[], int],
    odds: float,
) -> bool:
    told = tuple((name, int(value)) for name, value in (*modifiers, ("range", shot.modifier)) if value)
    total = roll_2d6(battle.dice) + sum(value for _, value in told)
    against = defend()
    battle.emit(RollOpposed(attacker.id, target, shot.group.name, told, total, against))
    if total < against and shot.group.damage >= WORTH_EDGE and odds >= 0.5 and spend_edge(battle, attacker):
        total = roll_2d6(battle.dice) + sum(value for _, value in told)
        battle.emit(RollOpposed(attacker.id, target, shot.group.name, told, total, against))
    return total >= against


def _roll_damage(battle: BattleState, group: Group) -> list[int]:
    """Its base damage and each missile die that tells are separate hits."""
    hits = [group.damage]
    for _ in range(group.missile_dice):
        face = roll(battle.dice, 6)
        hits.append(min(face, group.most - sum(hits)) if face <= MISSILES_HIT_ON else 0)
    return [points for points in hits if points] or [0]


def _total(modifiers: Modifiers) -> int:
    return sum(value for _, value in modifiers)
