"""This module says when the battle ends."""

import enum
from collections import defaultdict
from collections.abc import Sequence

from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.objectives import Fate, Quota, is_met, tally_of
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.core.victory import AT_THE_LIMIT, BY_AN_OBJECTIVE
from sim.space.charging import is_charging, jump_away
from sim.space.craft import is_at_large
from sim.space.holding import find_holder
from sim.space.objectives import GONE
from sim.space.scoring import any_worth_waiting_for, is_ended_by_an_objective


class Ending(enum.IntEnum):
    NOT_YET = 0
    OBJECTIVE_DESTROYED = 1
    OBJECTIVE_TAKEN = 2
    OBJECTIVE_GONE = 3
    VITAL_UNITS_LOST = 4
    FIELD_HELD = 5
    NONE_LEFT = 6
    TURN_LIMIT = 7
    OBJECTIVE = 8


REASONS = {
    Ending.OBJECTIVE_DESTROYED: "{unit} was destroyed",
    Ending.OBJECTIVE_TAKEN: "{unit} was boarded",
    Ending.OBJECTIVE_GONE: "{unit} got away",
    Ending.VITAL_UNITS_LOST: "every {kind} of the {side} side was destroyed",
    Ending.FIELD_HELD: "the {side} side holds the field",
    Ending.NONE_LEFT: "neither side has an active unit",
    Ending.TURN_LIMIT: AT_THE_LIMIT,
    Ending.OBJECTIVE: BY_AN_OBJECTIVE,
}


def endings_of(ships: Sequence[Ship]) -> list[Quota]:
    """The battle ends when all of a side's objectives have met their fates, or all its vital units are destroyed."""
    objectives, vital = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for ship in ships:
        if ship.worth.is_objective or ship.worth.is_vital:
            (objectives if ship.worth.is_objective else vital)[ship.side].append(ship.id)
    return [
        *(Quota(tally_of(units, Fate.DESTROYED, Fate.CAPTURED, *GONE)) for units in objectives.values()),
        *(Quota(tally_of(units, Fate.DESTROYED)) for units in vital.values()),
    ]


@rule
def wants_to_escape(battle: BattleState, ship: Ship) -> bool:
    """Say whether its side gains by its leaving, and no countdown will take it away."""
    gain = ship.worth.escaped if battle.sides[ship.side].is_scored_for else -ship.worth.escaped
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
def ending_by(ship: Ship) -> Ending:
    if not ship.worth.is_objective:
        return Ending.VITAL_UNITS_LOST
    if ship.status == Status.DESTROYED:
        return Ending.OBJECTIVE_DESTROYED
    return Ending.OBJECTIVE_TAKEN if ship.status == Status.CAPTURED else Ending.OBJECTIVE_GONE


@rule
def find_ending(battle: BattleState) -> tuple[Ending, int]:
    """Return the unit concerned too; or the side, for holding the field. An escape is waited for, up to the limit."""
    is_at_limit = battle.result.turn >= battle.setting.turn_limit
    if is_ended_by_an_objective(battle):
        return Ending.OBJECTIVE, NOBODY
    if not is_at_limit and any_escape_to_make(battle):
        return Ending.NOT_YET, NOBODY
    for quota in battle.endings:
        if is_met(quota, battle.ships):
            last = quota.tally.units[quota.tally.unit_count - 1]
            return ending_by(battle.ships[last]), last
    is_decided, holder = find_holder(battle)
    if is_decided and (is_at_limit or not any_worth_waiting_for(battle)):
        return Ending.NONE_LEFT if holder == NOBODY else Ending.FIELD_HELD, holder
    return Ending.TURN_LIMIT if is_at_limit else Ending.NOT_YET, NOBODY


@rule
def let_charging_ships_go(battle: BattleState) -> None:
    """When the battle is over, nothing is left to stop them."""
    for ship in battle.ships:
        if is_charging(ship):
            jump_away(battle, ship)
