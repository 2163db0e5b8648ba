"""This module converts from a hit to a wound, and from a wound to an injury."""

from sim.core.dice import roll
from sim.core.status import Cause, Status
from sim.ground.profiles.gangs.events import Injury, InjuryRolled, Trial, WoundRolled
from sim.ground.profiles.gangs.fighter import Fighter
from sim.ground.profiles.gangs.figures import CHAMPION, LEADER, NO_SAVE, Weapon
from sim.ground.profiles.gangs.ledger import near, passes, plays
from sim.ground.profiles.gangs.nerve import shake_friends
from sim.ground.profiles.gangs.odds import need_to_wound
from sim.ground.profiles.gangs.terms import Tactic
from sim.ground.state.battle import BattleState

INJURIES = (*[Injury.FLESH_WOUND] * 2, *[Injury.SERIOUS_INJURY] * 3, Injury.OUT_OF_ACTION)


def take_hits(
    battle: BattleState, attacker: Fighter, target: Fighter, hits: int, weapon: Weapon, strength: int
) -> None:
    """An injury die is rolled for the last wound, and for each point of damage beyond it."""
    was_down = target.is_down
    for _ in range(hits):
        if target.is_doomed or not _is_wounded(battle, target, weapon, strength):
            continue
        wounds = max(0, target.card.stats.wounds - target.damage)
        battle.wound(target, min(wounds, weapon.damage), Cause.INJURY)
        for _ in range(weapon.damage - max(0, wounds - 1)):
            if not target.is_doomed:
                _injure(battle, target, INJURIES[roll(battle.dice, 6) - 1], is_recovery=False)
    if target.is_doomed:
        take_out(battle, target, attacker)
    elif target.is_down and not was_down:
        shake_friends(battle, target)


def take_out(battle: BattleState, fighter: Fighter, by: Fighter | None) -> None:
    fighter.last_harm = Cause.INJURY
    battle.remove(fighter)
    if by is not None:
        by.experience += 1 + (fighter.card.kind in (LEADER, CHAMPION))
    shake_friends(battle, fighter)


def recover(battle: BattleState, fighter: Fighter) -> None:
    """A steady friend beside it adds a die, and the better counts. A flesh wound leaves it only pinned."""
    dice = 1 + any(each.is_steady for each in near(battle, fighter, fighter.side, 1))
    injury = min(INJURIES[roll(battle.dice, 6) - 1] for _ in range(dice))
    fighter.is_down = injury != Injury.FLESH_WOUND
    _injure(battle, fighter, injury, is_recovery=True)
    settle(battle, fighter)


def settle(battle: BattleState, fighter: Fighter) -> None:
    if fighter.is_doomed and fighter.status is Status.ACTIVE:
        take_out(battle, fighter, None)


def _is_wounded(battle: BattleState, target: Fighter, weapon: Weapon, strength: int) -> bool:
    need = need_to_wound(strength, target.toughness)
    is_wounded, save = roll(battle.dice, 6) >= need, target.card.save + weapon.piercing
    battle.emit(WoundRolled(target.id, need, is_wounded))
    if not is_wounded or (save < NO_SAVE and passes(battle, target, Trial.SAVE, save, dice=1)):
        return False
    return not plays(battle, target.side, Tactic.LUCKY_PLATE)


def _injure(battle: BattleState, fighter: Fighter, injury: Injury, is_recovery: bool) -> None:
    battle.emit(InjuryRolled(fighter.id, injury, is_recovery))
    if injury == Injury.FLESH_WOUND:
        battle.wound(fighter, 1, Cause.INJURY)
    elif injury == Injury.SERIOUS_INJURY or plays(battle, fighter.side, Tactic.NOT_DEAD_YET):
        fighter.is_down = fighter.is_prone = True
    else:
        battle.doom(fighter, Cause.INJURY)
