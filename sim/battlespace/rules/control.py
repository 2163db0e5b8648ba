"""This module covers control rolls, and the other checks made on two dice."""

from sim.battlespace.events import Check, Checked, ControlLost
from sim.battlespace.rules.parts import Kind
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll_2d6
from sim.core.events import emit
from sim.core.rule import rule

TUMBLING_MARGIN = 6
OVERBURN_MODIFIERS = (0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3)


@rule
def overburn_modifier(ship: Ship) -> int:
    """Overburn adds this to control rolls and to hit."""
    return OVERBURN_MODIFIERS[min(ship.overburn, len(OVERBURN_MODIFIERS) - 1)] if ship.kind == Kind.SQUADRON else 0


@rule
def margin_of_failure(battle: BattleState, ship: Ship, check: Check, need: int) -> int:
    """The margin is 0 if the roll is made."""
    margin = max(0, need - roll_2d6(battle.dice))
    emit(battle.log, Checked(ship.id, check, need, margin == 0))
    return margin


@rule
def passes(battle: BattleState, ship: Ship, check: Check, need: int) -> bool:
    return margin_of_failure(battle, ship, check, need) == 0


@rule
def control_need(ship: Ship) -> int:
    return ship.piloting + ship.control_modifier + overburn_modifier(ship) + (1 if ship.is_over_thrusting else 0)


@rule
def call_for_control_roll(ship: Ship, extra: int) -> None:
    """It is made at the end of the turn."""
    ship.control_rolls += 1
    ship.control_extra += extra


@rule
def make_control_rolls(battle: BattleState, ship: Ship) -> None:
    """Roll once for each cause, with the extras of them all. A unit already out of control tries to regain it."""
    if ship.is_out_of_control:
        if passes(battle, ship, Check.REGAIN_CONTROL, control_need(ship)):
            ship.is_out_of_control, ship.is_tumbling = False, False
        return
    for _ in range(ship.control_rolls):
        margin = margin_of_failure(battle, ship, Check.CONTROL, control_need(ship) + ship.control_extra)
        if margin > 0:
            ship.is_out_of_control, ship.is_tumbling = True, margin >= TUMBLING_MARGIN
            emit(battle.log, ControlLost(ship.id, ship.is_tumbling))
            return
