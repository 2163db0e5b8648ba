"""This module keeps the score, and follows each objective's progress."""

import math

from sim.core.objectives import Fate, bit_of
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.space.craft import Craft, Space, is_at_large, is_expected, is_ship_in_action
from sim.space.field import EVERY_EDGE, Field
from sim.space.geometry import is_within
from sim.space.objectives import ANY_POINT, MOST_COUNTED, Aim, Objective
from sim.space.sides import is_hostile
from sim.space.terrain import contains, edges_passed


@rule
def fates_of(craft: Craft) -> int:
    """Return a bit for each Fate that a craft has now."""
    status, besides = craft.status, bit_of(Fate.DELIVERED) if craft.has_delivered else 0
    if status == Status.DESTROYED:
        return besides | bit_of(Fate.DESTROYED)
    if status in (Status.STRUCK, Status.CAPTURED):
        return besides | bit_of(Fate.STRUCK if status == Status.STRUCK else Fate.CAPTURED)
    if status in (Status.JUMPED, Status.WITHDRAWN):
        return besides | bit_of(Fate.EXITED if status == Status.JUMPED else Fate.WITHDRAWN)
    return besides | bit_of(Fate.FUNCTIONAL) | (bit_of(Fate.DISABLED) if craft.is_disabled and craft.on_field else 0)


@rule
def has_left_by(field: Field, objective: Objective, craft: Craft) -> bool:
    if craft.status != Status.JUMPED:
        return objective.edges == EVERY_EDGE or objective.edges & edges_passed(field, craft.x, craft.y) != 0
    point = objective.jump_point
    return point == ANY_POINT or (point != NOBODY and contains(field.regions[point], craft.x, craft.y))


@rule
def counts_for(space: Space, number: int, craft: Craft) -> bool:
    objective = space.objectives[number]
    if objective.aim == Aim.DELIVER and objective.is_written:
        return craft.deliveries >> number & 1 == 1
    if craft.fates & objective.tally.fates == 0:
        return False
    if objective.aim == Aim.EXIT:
        return has_left_by(space.field, objective, craft)
    if objective.aim == Aim.HOLD:
        return is_ship_in_action(craft) and is_within(craft, objective, objective.radius)
    return objective.aim != Aim.CAPTURE or not is_hostile(space.sides, objective.side, craft.controller)


@rule
def count_for(space: Space, number: int) -> int:
    tally, count = space.objectives[number].tally, 0
    for place in range(tally.unit_count):
        count += 1 if counts_for(space, number, space.ships[tally.units[place]]) else 0
    return count


@rule
def is_achieved(space: Space, number: int) -> bool:
    """It is as of the last scoring."""
    return number < MOST_COUNTED and space.result.achieved >> number & 1 == 1


@rule
def keep_score(space: Space) -> None:
    result = space.result
    for craft in space.ships:
        craft.fates = fates_of(craft)
    for side in range(len(space.sides)):
        result.scores[side] = 0.0
    result.achieved = 0
    for number in range(len(space.objectives)):
        score_objective(space, number)
    ours, best = 0.0, -math.inf
    for side in range(len(space.sides)):
        if space.sides[side].is_scored_for:
            ours += result.scores[side]
        else:
            best = max(best, score_of_team(space, side))
    result.score = ours - best


@rule
def score_of_team(space: Space, side: int) -> float:
    total = 0.0
    for other in range(len(space.sides)):
        total += 0.0 if is_hostile(space.sides, side, other) else space.result.scores[other]
    return total


@rule
def score_objective(space: Space, number: int) -> None:
    objective, count = space.objectives[number], 0
    for place in range(objective.tally.unit_count):
        craft = space.ships[objective.tally.units[place]]
        if (craft.fates & objective.tally.fates != 0 or craft.deliveries != 0) and counts_for(space, number, craft):
            count, points = count + 1, objective.points_each + objective.times_price * craft.points
            if points < 0 and craft.side == objective.side:
                credit_the_enemy(space, craft, -points)
            else:
                space.result.scores[objective.side] += points
    is_done = count >= max(1, objective.at_least)
    if objective.aim == Aim.HOLD or objective.last_turn > 0:
        is_done = space.progress[number].marks >= max(1, objective.turns)
    if is_done and objective.aim != Aim.NONE and number < MOST_COUNTED:
        space.result.achieved |= 1 << number
        space.result.scores[objective.side] += objective.points


@rule
def credit_the_enemy(space: Space, craft: Craft, points: float) -> None:
    """What a side loses by its own craft goes to her captor, or is shared by the enemies that did her most harm.

    A carried craft's harm is her carrier's.
    """
    if is_hostile(space.sides, craft.side, craft.controller) and craft.status != Status.DESTROYED:
        space.result.scores[craft.controller] += points
        return
    harm, most, sharers = space.ships[craft.id if craft.carrier == NOBODY else craft.carrier].harm_by, -1, 0
    for side in range(len(space.sides)):
        if is_hostile(space.sides, craft.side, side) and harm[side] >= most:
            most, sharers = harm[side], sharers + 1 if harm[side] == most else 1
    for side in range(len(space.sides)):
        if is_hostile(space.sides, craft.side, side) and harm[side] == most:
            space.result.scores[side] += points / sharers


@rule
def review_objectives(space: Space) -> None:
    """As a turn ends, mark what has been delivered, held or done in time, and bring the score up to date."""
    keep_score(space)
    has_any, turn = False, space.result.turn
    for number in range(len(space.objectives)):
        objective, progress = space.objectives[number], space.progress[number]
        if not objective.is_written or 0 < objective.last_turn < turn:
            continue
        has_any = True
        if objective.aim == Aim.DELIVER:
            make_deliveries(space, number)
        has_enough = count_for(space, number) >= max(1, objective.at_least)
        if objective.aim == Aim.HOLD:
            if progress.marks < objective.turns:
                progress.marks = progress.marks + 1 if has_enough and not is_contested(space, objective) else 0
        elif has_enough and objective.last_turn > 0 and (objective.aim != Aim.SURVIVE or turn == objective.last_turn):
            progress.marks = 1
    if has_any:
        keep_score(space)


@rule
def make_deliveries(space: Space, number: int) -> None:
    objective = space.objectives[number]
    for place in range(objective.tally.unit_count):
        craft = space.ships[objective.tally.units[place]]
        is_there = craft.status == Status.CARRIED and craft.carrier == objective.port
        if objective.port == NOBODY:
            is_there = craft.status == Status.ACTIVE and is_within(craft, objective, objective.radius)
        craft.deliveries |= 1 << number if is_there else 0


@rule
def is_contested(space: Space, objective: Objective) -> bool:
    for craft in space.ships:
        is_enemy = is_hostile(space.sides, objective.side, craft.side) and is_ship_in_action(craft)
        if is_enemy and is_within(craft, objective, objective.radius):
            return True
    return False


@rule
def ends_the_battle(aim: Aim, ends_battle: bool, is_done: bool) -> bool:
    """One to protect does so when it fails, and any other when it is achieved."""
    return ends_battle and is_done != (aim == Aim.PROTECT)


@rule
def is_ended_by_an_objective(space: Space) -> bool:
    for number in range(len(space.objectives)):
        objective = space.objectives[number]
        if ends_the_battle(objective.aim, objective.ends_battle, is_achieved(space, number)):
            return True
    return False


@rule
def can_yet_count(space: Space, number: int, craft: Craft) -> bool:
    """A port that can move may come to its cargo, and a craft with no drive may drift over an edge."""
    objective = space.objectives[number]
    if not is_at_large(craft) or (craft.status == Status.WAITING and not is_expected(space, craft)):
        return False
    if objective.aim not in (Aim.DELIVER, Aim.EXIT):
        return True
    if counts_for(space, number, craft):
        return False
    if objective.port != NOBODY:
        port = space.ships[objective.port]
        return is_at_large(port) and (craft.can_move or port.can_move)
    return craft.can_move or craft.speed > 0


@rule
def is_worth_waiting_for(space: Space, number: int) -> bool:
    """Say whether a side can still gain by an objective that needs no enemy."""
    objective, able = space.objectives[number], 0
    if not objective.is_pursued or objective.aim not in (Aim.DELIVER, Aim.EXIT, Aim.HOLD, Aim.SURVIVE):
        return False
    is_given_up = space.sides[objective.side].has_broken_off and objective.aim != Aim.EXIT
    if is_given_up or 0 < objective.last_turn <= space.result.turn:
        return False
    for place in range(objective.tally.unit_count):
        able += 1 if can_yet_count(space, number, space.ships[objective.tally.units[place]]) else 0
    if objective.points_each > 0 or objective.times_price > 0:
        return able > 0
    done = count_for(space, number) if objective.aim in (Aim.DELIVER, Aim.EXIT) else 0
    return not is_achieved(space, number) and able > 0 and done + able >= objective.at_least


@rule
def any_worth_waiting_for(space: Space) -> bool:
    for number in range(len(space.objectives)):
        if is_worth_waiting_for(space, number):
            return True
    return False
