"""When the battle ends, and the score."""

import enum

from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.core.victory import AT_THE_LIMIT
from sim.space.charging import is_charging, jump_away
from sim.space.craft import is_at_large
from sim.space.holding import find_holder


class Ending(enum.IntEnum):
    NOT_YET = 0
    OBJECTIVE_DESTROYED = 1
    OBJECTIVE_TAKEN = 2
    OBJECTIVE_GONE = 3
    VITAL_UNITS_LOST = 4
    FIELD_HELD = 5
    NONE_LEFT = 6
    TURN_LIMIT = 7


REASONS = {
    Ending.OBJECTIVE_DESTROYED: "{unit} was destroyed",
    Ending.OBJECTIVE_TAKEN: "{unit} was boarded",
    Ending.OBJECTIVE_GONE: "{unit} got away",
    Ending.VITAL_UNITS_LOST: "every {kind} of the {side} side was destroyed",
    Ending.FIELD_HELD: "the {side} side holds the field",
    Ending.NONE_LEFT: "neither side has an active unit",
    Ending.TURN_LIMIT: AT_THE_LIMIT,
}


@rule
def points_for(ship: Ship) -> int:
    """One line of the table, for its state now."""
    if ship.status == Status.DESTROYED:
        return ship.worth.destroyed
    if ship.status in (Status.STRUCK, Status.CAPTURED):
        return ship.worth.captured
    if ship.status in (Status.JUMPED, Status.WITHDRAWN):
        return ship.worth.escaped
    is_disabled = ship.on_field and ship.full_drive > 0 and not ship.has_jump_drive
    return ship.worth.disabled if is_disabled else 0


@rule
def score(battle: BattleState) -> float:
    total = 0
    for ship in battle.ships:
        total += points_for(ship)
    return total / 1


@rule
def last_vital_unit_lost(battle: BattleState, side: int) -> int:
    """One of a side's vital units, if it had some and all are destroyed; or NOBODY."""
    lost = NOBODY
    for ship in battle.ships:
        if ship.side == side and ship.worth.is_vital:
            if ship.status != Status.DESTROYED:
                return NOBODY
            lost = ship.id
    return lost


@rule
def wants_to_escape(battle: BattleState, ship: Ship) -> bool:
    """Say whether its side gains by its leaving, and no countdown will take it away."""
    gain = ship.worth.escaped if ship.side == battle.setting.scored_for else -ship.worth.escaped
    return gain > 0 and ship.charges_from == 0


@rule
def any_escape_to_make(battle: BattleState) -> bool:
    for ship in battle.ships:
        mover = ship if ship.carrier == NOBODY else battle.ships[ship.carrier]
        can_move = ship.frames[0].full_thrust > 0 if ship.status == Status.CARRIED else ship.thrust > 0
        if is_at_large(ship) and wants_to_escape(battle, ship) and (can_move or mover.speed > 0):
            return True
    return False


@rule
def fate_of(ship: Ship) -> Ending:
    if ship.status == Status.DESTROYED:
        return Ending.OBJECTIVE_DESTROYED
    if ship.status == Status.CAPTURED:
        return Ending.OBJECTIVE_TAKEN
    return Ending.OBJECTIVE_GONE if ship.status in (Status.JUMPED, Status.WITHDRAWN) else Ending.NOT_YET


@rule
def last_objective_settled(battle: BattleState, side: int) -> int:
    """Return one of a side's objectives, if it had some and all have met their fates; or NOBODY."""
    last = NOBODY
    for ship in battle.ships:
        if ship.side == side and ship.worth.is_objective:
            if fate_of(ship) == Ending.NOT_YET:
                return NOBODY
            last = ship.id
    return last


@rule
def find_ending(battle: BattleState) -> tuple[Ending, int]:
    """Return the unit concerned too; or the side, for holding the field. An escape is waited for, up to the limit."""
    is_at_limit = battle.result.turn >= battle.setting.turn_limit
    if not is_at_limit and any_escape_to_make(battle):
        return Ending.NOT_YET, NOBODY
    for side in range(2):
        last = last_objective_settled(battle, side)
        if last != NOBODY:
            return fate_of(battle.ships[last]), last
    for side in range(2):
        if last_vital_unit_lost(battle, side) != NOBODY:
            return Ending.VITAL_UNITS_LOST, last_vital_unit_lost(battle, side)
    is_decided, holder = find_holder(battle)
    if is_decided:
        return Ending.NONE_LEFT if holder == NOBODY else Ending.FIELD_HELD, holder
    return Ending.TURN_LIMIT if is_at_limit else Ending.NOT_YET, NOBODY


@rule
def let_charging_ships_go(battle: BattleState) -> None:
    """When the battle is over, nothing is left to stop them."""
    for ship in battle.ships:
        if is_charging(ship):
            jump_away(battle, ship)
