"""This module says what gunners take a target to have left.

Under fog of war they know its class at most, and what their side rolled.
"""

from sim.core.rule import rule
from sim.fullthrust.rules.weapons import SHROUD_SCREENS
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship
from sim.space.craft import is_identified_by

USUAL_HULL = (7, 14, 23)  # of an escort, a cruiser and a capital ship


@rule
def damage_reckoned(battle: BattleState, target: Ship) -> int:
    return target.damage_seen if battle.setting.has_fog else target.damage + target.armour_lost


@rule
def boxes_reckoned(battle: BattleState, side: int, target: Ship) -> int:
    """Return the hull and armour that the enemy believes to be left."""
    is_known = is_identified_by(target, side) or not battle.setting.has_fog
    whole = target.hull + target.armour if is_known else USUAL_HULL[target.size]
    return max(1, whole - damage_reckoned(battle, target))


@rule
def screens_reckoned(battle: BattleState, side: int, target: Ship) -> tuple[int, int]:
    """Return the level that energy weapons should meet, and that of the advanced screens. A shroud is plain to see."""
    screens, advanced = target.screens, target.advanced_screens
    if battle.setting.has_fog:
        is_known = is_identified_by(target, side)
        screens, advanced = (target.full_screens, target.full_advanced_screens) if is_known else (0, 0)
    return SHROUD_SCREENS if target.is_shrouded else screens, advanced
