"""This module says what a unit is worth to the captain: for what it scores, and for the harm that it does."""

import math
from collections.abc import Iterable

from sim.core.objectives import Fate
from sim.ground.specials.blinds import is_under_blind
from sim.ground.state.battle import BattleState
from sim.ground.state.piece import Piece

TYPICAL_RANGE = 3  # at which one unit's fire is compared with another's


def stake_in(battle: BattleState, piece: Piece, side: int, fate: Fate = Fate.DESTROYED) -> float:
    """Return what the piece's enemy gains if it meets this fate, as far as a side can tell."""
    victory = battle.stage.victory
    if fate is Fate.EXITED and (prize := sum(rule.prize_for_exit(battle, piece) for rule in battle.stage.specials)):
        return -prize
    if victory.awards and (piece.side == side or not is_under_blind(battle, piece)):
        return victory.award_against(piece, fate)
    return 0 if fate is Fate.EXITED else piece.points


def menace_of(piece: Piece) -> float:
    return piece.firepower(min(TYPICAL_RANGE, piece.reach)) if piece.reach else 0.0


def strength_of(pieces: Iterable[Piece]) -> float:
    """By Lanchester's square law, two forces of equal strength destroy each other."""
    return sum(math.sqrt(menace_of(each) * each.hull_left) for each in pieces if not each.is_withdrawing)
