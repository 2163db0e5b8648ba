"""This module holds a round: priority, the fighters' activations, and the end phase."""

import functools

import attrs

from sim.core.dice import roll, roll_2d6
from sim.core.orders import Fire, Goal, Helm, clear_goal
from sim.core.status import Status
from sim.ground.profiles.gangs.events import GroupActivated, PriorityTaken, RunRolled, StoodUp
from sim.ground.profiles.gangs.fighter import Fighter
from sim.ground.profiles.gangs.figures import CHAMPION, LEADER, RANKS
from sim.ground.profiles.gangs.harm import recover
from sim.ground.profiles.gangs.ledger import ledger_of, opponents_of, plays, present, rule_of
from sim.ground.profiles.gangs.melee import strike_at_retreat
from sim.ground.profiles.gangs.nerve import flee_the_field, rally, run_for_cover, take_bottle_test
from sim.ground.profiles.gangs.shooting import reload
from sim.ground.profiles.gangs.specials import SurpriseAttack
from sim.ground.profiles.gangs.terms import Tactic
from sim.ground.rules.attacks import take_attack
from sim.ground.rules.movement import take_move
from sim.ground.rules.turn import activations, begin_turn, end_phase
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length, place_of

FOLLOWERS = {LEADER: 2, CHAMPION: 1}
GROUP_RANGE = 3


def play_round(battle: BattleState) -> None:
    begin_turn(battle)
    first = _take_priority(battle)
    group = functools.partial(_followers_of, battle)
    for fighter in activations(battle, (first, 1 - first), lambda each: RANKS.index(each.card.kind), group):
        _activate(battle, fighter)
    for side in (first, 1 - first):
        take_bottle_test(battle, side)
        if ledger_of(battle).sides[side].has_bottled:
            flee_the_field(battle, side)
    for step, needs_it in ((recover, "is_down"), (rally, "is_broken")):
        for fighter in (*present(battle, first), *present(battle, 1 - first)):
            if getattr(fighter, needs_it) and fighter.status is Status.ACTIVE:
                step(battle, fighter)
    end_phase(battle)


def _is_surprise(battle: BattleState) -> bool:
    return battle.turn == 1 and rule_of(battle, SurpriseAttack) is not None


def _take_priority(battle: BattleState) -> int:
    """On a tie, priority changes hands."""
    side = ledger_of(battle).attacker
    if not _is_surprise(battle):
        first, second = roll_2d6(battle.dice), roll_2d6(battle.dice)
        side = 1 - ledger_of(battle).priority if first == second else int(second > first)
    battle.emit(PriorityTaken(side))
    if not _is_surprise(battle) and plays(battle, 1 - side, Tactic.QUICK_OFF_THE_MARK):
        side = 1 - side
    battle.ledger = attrs.evolve(battle.ledger, priority=side)
    return side


def _followers_of(battle: BattleState, fighter: Fighter, ready: list[Fighter]) -> list[Fighter]:
    """It brings along as many as it may, sparing those that could lead groups of their own."""
    most = FOLLOWERS.get(fighter.card.kind, 0) * fighter.is_steady
    most += most and _is_surprise(battle) and fighter.side == ledger_of(battle).attacker
    near = [each for each in ready if each.is_steady and length(each.hex - fighter.hex) <= GROUP_RANGE]
    followers = sorted(near, key=lambda each: each.card.kind in FOLLOWERS)[:most]
    if followers:
        battle.emit(GroupActivated(fighter.id, tuple(each.id for each in followers)))
    return followers


def _activate(battle: BattleState, fighter: Fighter) -> None:
    """A fighter that is pinned stands up, unless it is told both to hold and to hold its fire."""
    if fighter.is_broken:
        run_for_cover(battle, fighter)
        return
    battle.steer(battle, fighter)
    order = fighter.order
    if order.goal == Goal.CHARGE and opponents_of(battle, fighter):  # it has no need to, and fights where it is
        order.helm, order.fire, order.target = Helm.PLOTTED, Fire.PREFER_TARGET, order.mark
        clear_goal(order)
    if fighter.is_prone and not fighter.is_down and (order.helm, order.fire) != (Helm.PLOTTED, Fire.HOLD):
        fighter.is_prone, fighter.actions_spent = False, int(not plays(battle, fighter.side, Tactic.SECOND_WIND))
        battle.emit(StoodUp(fighter.id))
    is_there = order.goal == Goal.POINT and (order.x, order.y) == place_of(fighter.hex)
    if order.helm == Helm.GOAL and not is_there and fighter.status is Status.ACTIVE:
        strike_at_retreat(battle, fighter)
    if order.goal == Goal.CHARGE and can_charge(fighter):
        fighter.surge = roll(battle.dice, 3)
        battle.emit(RunRolled(fighter.id, fighter.mobility.walk, is_charge=True))
    if fighter.status in (Status.ACTIVE, Status.WAITING) and not fighter.is_broken:
        take_move(battle, fighter)
    if fighter.is_steady:
        reload(battle, fighter)
        take_attack(battle, fighter)


def can_charge(fighter: Fighter) -> bool:
    """It takes both actions."""
    return fighter.is_steady and not fighter.is_prone and not fighter.actions_spent
