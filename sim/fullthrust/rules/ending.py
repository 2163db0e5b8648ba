"""This module says when the game ends."""

import enum

from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.core.victory import AT_THE_LIMIT, BY_AN_OBJECTIVE
from sim.fullthrust.rules.fighters.combat import ATTACK_RANGE
from sim.fullthrust.rules.fighters.traits import INTERCEPTOR, has_trait, move_of
from sim.fullthrust.rules.ordnance import MISSILE_RANGE
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import HANGARS
from sim.fullthrust.state.ship import Ship
from sim.space.colours import is_fighting
from sim.space.craft import is_expected, is_ship_in_action, velocity
from sim.space.events import BreakOffOffered
from sim.space.geometry import EDGE, at_most, distance, is_within
from sim.space.gravity import orbit_at
from sim.space.holding import find_holder, is_in_the_fight
from sim.space.scoring import any_worth_waiting_for, is_ended_by_an_objective
from sim.space.sides import is_hostile

PURSUIT_TURNS = 10
SORTIE_TURNS = 2  # ours: how long fighters are taken to fly to a target


class Ending(enum.IntEnum):
    NOT_YET = 0
    FIELD_HELD = 1
    NONE_LEFT = 2
    HELPLESS = 3
    AGREED = 4
    OUT_OF_REACH = 5
    TURN_LIMIT = 6
    OBJECTIVE = 7


REASONS = {
    Ending.FIELD_HELD: "the {side} side holds the field",
    Ending.NONE_LEFT: "neither side has an active ship",
    Ending.HELPLESS: "every ship has either no thrust or no weapons",
    Ending.AGREED: "both sides agreed to break off",
    Ending.OUT_OF_REACH: "the {side} side broke off and is out of reach",
    Ending.TURN_LIMIT: AT_THE_LIMIT,
    Ending.OBJECTIVE: BY_AN_OBJECTIVE,
}


@rule
def any_waiting(battle: BattleState) -> bool:
    for ship in battle.ships:
        if is_expected(battle, ship):
            return True
    return False


@rule
def threat_range(battle: BattleState, ship: Ship) -> float:
    """Return the range of a ship's longest working weapon, or of its fighters, out or aboard; 0 if it
    can harm no ship.
    """
    if ship.is_fighter_group:
        is_able = ship.group.endurance > 0 and not has_trait(ship.group.traits, INTERCEPTOR)
        return SORTIE_TURNS * move_of(ship.edition, ship.group.traits) + ATTACK_RANGE if is_able else 0.0
    reach = max(ship.reach, ship.armament.salvo_range, MISSILE_RANGE / 1 if ship.armament.missiles > 0 else 0.0)
    if ship.hangars[HANGARS].room == 0:
        return reach
    for group in battle.ships:
        is_its_own = group.group.home == ship.id and group.status in (Status.ACTIVE, Status.CARRIED)
        if is_its_own and not has_trait(group.group.traits, INTERCEPTOR):
            reach = max(reach, SORTIE_TURNS * move_of(ship.edition, group.group.traits) + ATTACK_RANGE)
    return reach


@rule
def any_missile_in_flight(battle: BattleState) -> bool:
    for missile in battle.missiles:
        if missile.turns_left > 0:
            return True
    return False


@rule
def all_helpless(battle: BattleState) -> bool:
    """Fighters need no thrust, and a docked ship can come out."""
    for ship in battle.ships:
        can_close = ship.thrust > 0 or ship.is_fighter_group
        if ship.status in (Status.ACTIVE, Status.CARRIED) and can_close and threat_range(battle, ship) > 0:
            return False
    return True


@rule
def all_out_of_range(battle: BattleState) -> bool:
    for ship in battle.ships:
        reach = threat_range(battle, ship) if is_fighting(ship) else 0.0
        if reach == 0:
            continue
        for target in battle.ships:
            if (
                is_hostile(battle.sides, ship.side, target.side)
                and is_ship_in_action(target)
                and is_within(ship, target, reach)
            ):
                return False
    return True


@rule
def offers_to_break_off(battle: BattleState, side: int) -> bool:
    for ship in battle.ships:
        if ship.ordered_by == side and battle.orders[ship.id].break_off:
            emit(battle.log, BreakOffOffered(side))
            return True
    return False


@rule
def outruns(battle: BattleState, runner: Ship, pursuer: Ship) -> bool:
    gap = distance(runner, pursuer)
    if gap <= EDGE or orbit_at(battle.field, runner.x, runner.y, runner.speed) != NOBODY:
        return False
    east, north = (runner.x - pursuer.x) / gap, (runner.y - pursuer.y) / gap
    runner_dx, runner_dy = velocity(runner)
    pursuer_dx, pursuer_dy = velocity(pursuer)
    away = runner_dx * east + runner_dy * north
    opening = away - (pursuer_dx * east + pursuer_dy * north)
    if away <= EDGE or opening <= EDGE:
        return False
    reach = max(threat_range(battle, runner), threat_range(battle, pursuer))
    for turns in range(1, PURSUIT_TURNS + 1):
        closed = pursuer.thrust * turns * (turns + 1) / 2
        if at_most(gap + turns * opening - closed, reach):
            return False
    return True


@rule
def is_out_of_reach(battle: BattleState, side: int) -> bool:
    for runner in battle.ships:
        if not is_hostile(battle.sides, side, runner.side) and is_ship_in_action(runner):
            for pursuer in battle.ships:
                if (
                    is_hostile(battle.sides, side, pursuer.side)
                    and is_ship_in_action(pursuer)
                    and not outruns(battle, runner, pursuer)
                ):
                    return False
    return True


@rule
def any_making_for_the_jump_point(battle: BattleState) -> bool:
    for ship in battle.ships:
        order = battle.orders[ship.id]
        if is_fighting(ship) and ship.has_jump_drive and ship.thrust > 0 and (order.withdraw or order.jump):
            return battle.field.has_jump_point
    return False


@rule
def find_runner(battle: BattleState) -> int:
    """Return the first side that is out of reach, if every team but one is; or NOBODY."""
    runner, chaser = NOBODY, NOBODY
    for side in range(len(battle.sides)):
        if not is_in_the_fight(battle, side):
            continue
        if is_out_of_reach(battle, side):
            runner = side if runner == NOBODY else runner
        elif chaser != NOBODY and is_hostile(battle.sides, chaser, side):
            return NOBODY
        else:
            chaser = side
    return runner


@rule
def find_ending(battle: BattleState) -> tuple[Ending, int]:
    """Test the objectives, the text's three conditions in its order, and the turn limit. Return the side concerned too.

    While an objective that needs no enemy can be achieved, only agreement or the limit ends the battle.
    """
    is_agreed = True
    for side in range(len(battle.sides)):
        is_agreed &= offers_to_break_off(battle, side) or (len(battle.sides) > 2 and not is_in_the_fight(battle, side))
    if is_ended_by_an_objective(battle):
        return Ending.OBJECTIVE, NOBODY
    is_at_limit = battle.result.turn >= battle.setting.turn_limit
    may_end = is_at_limit or not any_worth_waiting_for(battle)
    is_decided, holder = find_holder(battle)
    if is_decided and may_end:
        return Ending.NONE_LEFT if holder == NOBODY else Ending.FIELD_HELD, holder
    is_settled = may_end and not any_waiting(battle) and not any_missile_in_flight(battle)
    if is_settled and all_helpless(battle):
        return Ending.HELPLESS, NOBODY
    may_run = is_settled and battle.result.turn > 1 and not battle.field.has_edges
    runner = find_runner(battle) if may_run and not any_making_for_the_jump_point(battle) else NOBODY
    if (is_agreed or runner != NOBODY) and all_out_of_range(battle):
        return (Ending.AGREED, NOBODY) if is_agreed else (Ending.OUT_OF_REACH, runner)
    return Ending.TURN_LIMIT if is_at_limit else Ending.NOT_YET, NOBODY
