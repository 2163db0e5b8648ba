"""This module covers boarding, and the fight aboard, from Tactical Operations."""

from sim.battlespace.events import Check, MarinesFought
from sim.battlespace.rules.parts import Kind, System, is_large
from sim.battlespace.rules.recovery import roll_to_come_aboard
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll_2d6
from sim.core.events import emit
from sim.core.rule import rule
from sim.space.boarding import send_troops, take_by_storm, why_cannot_board
from sim.space.carrying import matches
from sim.space.events import OrderRefused, Refusal

# Attackers to defenders, for every column but the first and the last.
ODDS = ((1, 3), (1, 2), (2, 3), (1, 1), (3, 2), (2, 1), (3, 1))
# A row for each roll from 2 to 12: the attacker's loss and the defender's, each as a percentage of the enemy's points.
# E is wiped out; R, the attackers are thrown back; P, they gain a foothold.
RESULTS = """
    E/1R    E/1R    E/5R    E/10R   75/25R  70/25R  65/25R  60/25R  55/25R
    E/3R    E/3R    E/7R    E/15R   70/30R  65/30   60/30   55/30   50/30
    E/5R    E/5R    E/10R   65/20   65/35   60/35   55/35   50/35   45/35
    E/7R    E/7     E/15R   60/25   60/40   55/40   50/40   45/40   40/40
    E/10    E/10    E/20R   55/30   55/45   50/45   45/45   40/45   35/45
    E/15    E/15    E/25    50/35   50/50   45/50   40/50   35/50   30/50
    E/20    E/20    45/30   45/40   45/55   40/55   35/55   30/55   25/55
    E/25    E/25    40/35   40/45   40/60   35/60   30/60   25/EP   20/EP
    E/30    E/30    35/40   35/50   35/65   30/65P  25/EP   20/EP   15/EP
    E/35    30/35   30/45P  30/55P  30/70P  25/EP   20/EP   15/EP   10/EP
    30/40P  25/40P  25/50P  25/60P  25/75P  20/EP   15/EP   10/EP   5/EP
"""
COLUMNS = len(ODDS) + 2
WIPED_OUT = -1
_LOSSES = [
    [WIPED_OUT if part == "E" else int(part) for part in cell.rstrip("RP").split("/")] for cell in RESULTS.split()
]
ATTACKERS_LOSS = tuple(attackers for attackers, _ in _LOSSES)
DEFENDERS_LOSS = tuple(defenders for _, defenders in _LOSSES)
IS_REPULSE = tuple(cell.endswith("R") for cell in RESULTS.split())
IS_FOOTHOLD = tuple(cell.endswith("P") for cell in RESULTS.split())
CREW_HIT_STEPS = (0, 20, 35, 50, 65)  # a hit for a loss above each, in percent; a sixth would leave no prize to take


@rule
def why_cannot_grapple(battle: BattleState, craft: Ship, target: Ship) -> tuple[bool, Refusal]:
    barred, reason = why_cannot_board(battle, craft, target)
    if barred:
        return True, reason
    return craft.kind != Kind.SMALL_CRAFT or not is_large(target.kind), Refusal.CANNOT_BE_BOARDED


@rule
def board(battle: BattleState, craft: Ship, target: Ship, should_be_there: bool) -> None:
    """A small craft matches the target's hex and velocity, and makes the roll that it would to land."""
    barred, reason = why_cannot_grapple(battle, craft, target)
    if barred:
        emit(battle.log, OrderRefused(craft.id, reason))
    elif not matches(craft, target, 0.0):
        if should_be_there:
            emit(battle.log, OrderRefused(craft.id, Refusal.NOT_ALONGSIDE))
    elif roll_to_come_aboard(battle, craft, 0, target, Check.GRAPPLE)[0]:
        send_troops(battle, craft, target)


@rule
def column_of(attackers: int, defenders: int) -> int:
    """The odds are rounded in the defenders' favour."""
    column = 0
    for many, few in ODDS:
        column += 1 if attackers * few >= defenders * many else 0
    return column + (1 if attackers > 3 * defenders else 0)


@rule
def loss_of(percent: int, enemy: int, own: int, halves: int) -> int:
    """`halves` is 1 for half the loss, 2 for all of it and 4 for double."""
    return own if percent == WIPED_OUT else min(own, -(-enemy * percent * halves // 200))


@rule
def fight_aboard(battle: BattleState, ship: Ship) -> None:
    """Boarders fight once a turn. A scenario's objective is taken as soon as it is boarded."""
    if not ship.worth.is_objective and ship.defenders > 0:
        cell = (roll_2d6(battle.dice) - 2) * COLUMNS + column_of(ship.boarders, ship.defenders)
        ship.has_foothold |= IS_FOOTHOLD[cell]
        attackers_loss = loss_of(ATTACKERS_LOSS[cell], ship.defenders, ship.boarders, 4 if IS_REPULSE[cell] else 2)
        ship.defenders -= loss_of(DEFENDERS_LOSS[cell], ship.boarders, ship.defenders, 2 if ship.has_foothold else 1)
        ship.boarders -= attackers_loss
        emit(battle.log, MarinesFought(ship.id, ship.boarders, ship.defenders, IS_REPULSE[cell]))
        count_crew_losses(ship)
        if IS_REPULSE[cell]:
            battle.ships[ship.boarded_from].troops += ship.boarders
            ship.boarders = 0
        ship.has_foothold &= ship.boarders > 0
    if ship.boarders > 0 and (ship.worth.is_objective or ship.defenders == 0):
        take_by_storm(battle, ship)


@rule
def count_crew_losses(ship: Ship) -> None:
    """The marines fall first."""
    lost, hits = max(0, ship.crew - ship.defenders), 0
    for step in CREW_HIT_STEPS:
        hits += 1 if 100 * lost > step * ship.crew else 0
    ship.frames[0].hits[System.CREW] = max(hits, ship.frames[0].hits[System.CREW])
    ship.is_stale = True
