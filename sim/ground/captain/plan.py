"""This module makes a side's plan for a turn, from the victory table, the odds and the enemies that it knows of."""

import enum
import math
import statistics
from collections.abc import Sequence

import attrs

from sim.core.objectives import Fate
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.ground.captain.stakes import TYPICAL_RANGE, menace_of, stake_in, strength_of
from sim.ground.profile import Attack
from sim.ground.rules.movement import exit_for, home_for
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length
from sim.ground.state.piece import NEVER, Piece

FIGHTING_RANGE = 12  # beyond which an exchange of fire decides little
KEPT_RANGE, MUCH_BETTER = 6, 1.5  # and by how much the exchange of fire must be better there than close in
WORTH_AWAITING = 0.5  # as a share of its strength on the field
MENACE = 0.5  # the share of an enemy's value that comes of its fire, and not of what it scores
GAUNTLET = 0.1  # the share of a side that is lost in each turn of running past an equal enemy
POOR_ODDS, HOPELESS_ODDS = 0.9, 1 / 3
TURNS_HOLDING, TURNS_IN_LINE = 10, 20  # after which it stops waiting for the enemy, and for its own slow units


class Stance(enum.Enum):
    ATTACK = enum.auto()
    KEEP_RANGE = enum.auto()
    HOLD = enum.auto()  # and let the enemy come
    DELAY = enum.auto()  # by giving ground, until help comes
    BREAK_THROUGH = enum.auto()
    GET_OUT = enum.auto()


@attrs.frozen
class BattlePlan:
    turn: int
    stance: Stance
    line: int  # the nearest that half of the side can come to the enemy this turn, or 0 once that is in the fight
    is_outmatched: bool  # by an enemy that has come to fight
    usual_stake: float  # in an enemy
    usual_menace: float


def plan_of(battle: BattleState, side: int) -> BattlePlan:
    """It is made as the side's first unit acts, and stands for the turn."""
    plan: BattlePlan | None = battle.plans.get(side)
    if plan is None or plan.turn != battle.turn:
        own = [each for each in battle.forces[side] if each.is_in_play or battle.is_due(each, battle.turn)]
        enemies = battle.enemies_of(battle.forces[side][0])
        stakes = [max(0.0, stake_in(battle, each, side)) for each in enemies]
        odds = strength_of(own) / theirs if (theirs := strength_of(enemies)) else math.inf
        plan = battle.plans[side] = BattlePlan(
            battle.turn,
            _stance(battle, own, enemies, odds, sum(stakes), side),
            _line(battle, side),
            odds < POOR_ODDS and exit_for(battle, enemies[0]) is None,
            statistics.fmean(stakes or [0]) or 1,
            statistics.fmean([menace_of(each) for each in enemies] or [0]) or 1,
        )
    return plan


def merit_of(battle: BattleState, attack: Attack) -> float:
    """Return the share of what is left of the target that an attack should take, times what it scores and threatens."""
    side, target = attack.attacker.side, attack.target
    plan, left = plan_of(battle, side), max(1, target.hull_left)
    stake, menace = max(0.0, stake_in(battle, target, side)) / plan.usual_stake, menace_of(target) / plan.usual_menace
    return float(min(attack.expected, left) / left * ((1 - MENACE) * stake + MENACE * menace))


def _stance(
    battle: BattleState, own: Sequence[Piece], enemies: Sequence[Piece], odds: float, prize: float, side: int
) -> Stance:
    def cost_of(fate: Fate) -> float:
        return sum(stake_in(battle, each, side, fate) for each in own)

    is_better_far = bool(enemies) and (not prize or _outranges(own, enemies))
    fighting = Stance.KEEP_RANGE if is_better_far else Stance.ATTACK
    if any(exit_for(battle, each) is not None for each in own):
        is_the_mission = not (cost_of(Fate.EXITED) or battle.stage.victory.awards)  # since nothing puts a price on it
        if is_the_mission or not (enemies and odds):
            return Stance.BREAK_THROUGH
        lost_running = min(1.0, GAUNTLET * _turns_to_leave(battle, own) / odds)
        kills = math.floor(_share_lost(1 / odds) * len(enemies))
        for_fighting = kills * prize / len(enemies) - _share_lost(odds) * cost_of(Fate.DESTROYED)
        for_running = -lost_running * cost_of(Fate.DESTROYED) - (1 - lost_running) * cost_of(Fate.EXITED)
        return fighting if for_fighting > for_running else Stance.BREAK_THROUGH
    is_beaten = odds < HOPELESS_ODDS and any(home_for(battle, each) is not None for each in own)
    if is_beaten and cost_of(Fate.WITHDRAWN) < cost_of(Fate.DESTROYED):
        return Stance.GET_OUT
    if odds < 1 and battle.turn <= TURNS_HOLDING and _help_to_come(battle, side) > WORTH_AWAITING * strength_of(own):
        return Stance.DELAY
    return Stance.HOLD if enemies and _can_wait(battle, side, enemies, odds) else fighting


def _share_lost(odds: float) -> float:
    """Return the share of a side that is lost in a fight to the finish, by Lanchester's square law."""
    return 1 - math.sqrt(1 - odds**-2) if odds > 1 else 1.0


def _turns_to_leave(battle: BattleState, own: Sequence[Piece]) -> float:
    ways = ((each, exit_for(battle, each)) for each in own if not (each.card.is_flying or each.card.is_off_board))
    turns = [
        (1 + battle.board.gap(each.hex, edge)) / max(1, each.mobility.sprint) for each, edge in ways if edge is not None
    ]
    return statistics.fmean(turns or [0])


def _outranges(own: Sequence[Piece], enemies: Sequence[Piece]) -> bool:
    def fire_of(force: Sequence[Piece], distance: int) -> float:
        return sum(each.firepower(distance) for each in force if not each.card.is_flying)

    far, near = KEPT_RANGE, TYPICAL_RANGE
    return fire_of(own, far) * fire_of(enemies, near) > MUCH_BETTER * fire_of(own, near) * fire_of(enemies, far)


def _help_to_come(battle: BattleState, side: int) -> float:
    waiting = (each for each in battle.forces[side] if each.status is Status.WAITING and not each.card.is_off_board)
    return strength_of(each for each in waiting if each.called_for != NEVER and not battle.is_due(each, battle.turn))


def _can_wait(battle: BattleState, side: int, enemies: Sequence[Piece], odds: float) -> bool:
    """It waits out the clock, or an enemy who has to pass and is stronger or losing.

    For a while it also waits for one who has no more guns.
    """
    victory, has_to_pass = battle.stage.victory, exit_for(battle, enemies[0]) is not None
    wins_on_time = victory.last_turn and not victory.claims and victory.table.level(0, NOBODY).winner == side
    leader = victory.standing(battle).winner if has_to_pass else None
    is_losing = leader == battle.sides[enemies[0].side] and not victory.claims
    if wins_on_time or leader == battle.sides[side] or (has_to_pass and odds < 1 and not is_losing):
        return True
    if is_losing:
        return False
    known = {*enemies, *(each for each in battle.cast if each.card.is_off_board), *battle.on_field(side)}
    lead_in_guns = sum(1 if each.side == side else -1 for each in known if each.card.is_artillery)
    return battle.turn <= TURNS_HOLDING and (lead_in_guns >= 0 if has_to_pass else lead_in_guns == 0 and odds < 1)


def _line(battle: BattleState, side: int) -> int:
    gaps = []
    for piece in battle.on_field(side) if battle.turn <= TURNS_IN_LINE else ():
        is_apart = piece.card.is_flying or piece.card.is_artillery or piece.is_hidden or piece.is_withdrawing
        if piece.reach and not (is_apart or piece.is_lamed):
            near = next((each for each in battle.enemies_by_range(piece) if not each.card.is_flying), None)
            gap = length(near.hex - piece.set_out_from) if near else 0
            is_joined = gap - piece.mobility.walk <= min(piece.reach, FIGHTING_RANGE)
            gaps.append(0 if is_joined else max(0, gap - piece.mobility.sprint))
    return statistics.median_high(gaps or [0])
