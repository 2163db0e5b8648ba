"""When the game ends, and the score."""

import enum

from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.core.victory import AT_THE_LIMIT
from sim.fullthrust.battle import Battle
from sim.fullthrust.ship import Ship
from sim.space.colours import is_fighting
from sim.space.craft import velocity
from sim.space.events import BreakOffOffered
from sim.space.geometry import EDGE, at_most, distance, is_within
from sim.space.holding import find_holder

PURSUIT_TURNS = 10


class Ending(enum.IntEnum):
    NOT_YET = 0
    FIELD_HELD = 1
    NONE_LEFT = 2
    HELPLESS = 3
    AGREED = 4
    OUT_OF_REACH = 5
    TURN_LIMIT = 6


REASONS = {
    Ending.FIELD_HELD: "the {side} side holds the field",
    Ending.NONE_LEFT: "neither side has an active ship",
    Ending.HELPLESS: "every ship has either no thrust or no weapons",
    Ending.AGREED: "both sides agreed to break off",
    Ending.OUT_OF_REACH: "the {side} side broke off and is out of reach",
    Ending.TURN_LIMIT: AT_THE_LIMIT,
}


@rule
def points_forfeit(ship: Ship) -> float:
    if ship.status in (Status.DESTROYED, Status.STRUCK, Status.CAPTURED):
        return ship.points / 1
    return ship.points / 2 if ship.status in (Status.JUMPED, Status.WITHDRAWN) else 0.0


@rule
def score(battle: Battle) -> float:
    total = 0.0
    for ship in battle.ships:
        total += -points_forfeit(ship) if ship.side == battle.setting.scored_for else points_forfeit(ship)
    return total


@rule
def any_waiting(battle: Battle) -> bool:
    for ship in battle.ships:
        if ship.status == Status.WAITING:
            return True
    return False


@rule
def all_helpless(battle: Battle) -> bool:
    for ship in battle.ships:
        if is_fighting(ship) and ship.thrust > 0 and ship.reach > 0:
            return False
    return True


@rule
def all_out_of_range(battle: Battle) -> bool:
    for ship in battle.ships:
        if is_fighting(ship) and ship.reach > 0:
            for target in battle.ships:
                if target.side != ship.side and is_fighting(target) and is_within(ship, target, ship.reach):
                    return False
    return True


@rule
def offers_to_break_off(battle: Battle, side: int) -> bool:
    for ship in battle.ships:
        if ship.ordered_by == side and battle.orders[ship.id].break_off:
            emit(battle.log, BreakOffOffered(side))
            return True
    return False


@rule
def outruns(runner: Ship, pursuer: Ship) -> bool:
    gap = distance(runner, pursuer)
    if gap <= EDGE:
        return False
    east, north = (runner.x - pursuer.x) / gap, (runner.y - pursuer.y) / gap
    runner_dx, runner_dy = velocity(runner)
    pursuer_dx, pursuer_dy = velocity(pursuer)
    away = runner_dx * east + runner_dy * north
    opening = away - (pursuer_dx * east + pursuer_dy * north)
    if away <= EDGE or opening <= EDGE:
        return False
    for turns in range(1, PURSUIT_TURNS + 1):
        closed = pursuer.thrust * turns * (turns + 1) / 2
        if at_most(gap + turns * opening - closed, max(runner.reach, pursuer.reach)):
            return False
    return True


@rule
def is_out_of_reach(battle: Battle, side: int) -> bool:
    for runner in battle.ships:
        if runner.side == side and is_fighting(runner):
            for pursuer in battle.ships:
                if pursuer.side != side and is_fighting(pursuer) and not outruns(runner, pursuer):
                    return False
    return True


@rule
def any_making_for_the_jump_point(battle: Battle) -> bool:
    for ship in battle.ships:
        order = battle.orders[ship.id]
        if is_fighting(ship) and ship.has_jump_drive and ship.thrust > 0 and (order.withdraw or order.jump):
            return battle.field.jump_point.exists
    return False


@rule
def find_ending(battle: Battle) -> tuple[Ending, int]:
    """The text's three conditions in its order, and then the turn limit; with the side concerned."""
    first_offers, second_offers = offers_to_break_off(battle, 0), offers_to_break_off(battle, 1)
    is_decided, holder = find_holder(battle)
    if is_decided:
        return Ending.NONE_LEFT if holder == NOBODY else Ending.FIELD_HELD, holder
    all_present = not any_waiting(battle)
    if all_present and all_helpless(battle):
        return Ending.HELPLESS, NOBODY
    if all_out_of_range(battle):
        if first_offers and second_offers:
            return Ending.AGREED, NOBODY
        if all_present and battle.result.turn > 1 and not any_making_for_the_jump_point(battle):
            for side in range(2):
                if is_out_of_reach(battle, side):
                    return Ending.OUT_OF_REACH, side
    return Ending.TURN_LIMIT if battle.result.turn >= battle.setting.turn_limit else Ending.NOT_YET, NOBODY
