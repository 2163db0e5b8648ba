"""This module says what gunners take a target to be.

Under fog of war they know its class at most, and their side's hits.
"""

from sim.battlespace.rules.parts import Kind
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.rule import row, rule
from sim.space.craft import is_identified_by

USUAL_TOUGHNESS = (200, 2500, 400, 100, 1000)  # by kind
LEAST_LEFT = 4
"""Hits spread over the facings, so a target that still flies is taken to have one part in this many left."""


@rule
def is_made_out(battle: BattleState, side: int, target: Ship) -> bool:
    return is_identified_by(target, side) or not battle.setting.has_fog


@rule
def toughness_reckoned(battle: BattleState, side: int, target: Ship) -> int:
    if not battle.setting.has_fog:
        return target.toughness
    whole = row(USUAL_TOUGHNESS, target.kind)
    if is_identified_by(target, side):
        whole = target.full_toughness * target.flying // target.frame_count
    return whole if target.kind == Kind.SQUADRON else max(whole // LEAST_LEFT, whole - target.damage_seen)


@rule
def troops_reckoned(battle: BattleState, target: Ship) -> int:
    """Under fog of war any small craft may have some."""
    return int(target.kind == Kind.SMALL_CRAFT) if battle.setting.has_fog else target.troops
