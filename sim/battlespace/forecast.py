"""This module covers BattleSpace's part in advising a side."""

import itertools
import math
from collections.abc import Iterator, Sequence

import attrs

from sim.battlespace.rules.fire import can_fire
from sim.battlespace.rules.heat import keep_to_capacity
from sim.battlespace.rules.launching import vet_tasks, why_cannot_do_task
from sim.battlespace.rules.marines import why_cannot_grapple
from sim.battlespace.rules.movement import movement_phase
from sim.battlespace.rules.parts import Kind, is_large
from sim.battlespace.rules.passage import minds_terrain
from sim.battlespace.rules.recovery import find_berth
from sim.battlespace.rules.targeting import expected_damage, shot_of, take_bearings
from sim.battlespace.rules.thrust import cost_of, is_over_thrust, reserved_thrust, sides_per_hex, why_cannot_fly
from sim.battlespace.rules.to_hit import OVER_THRUSTING
from sim.battlespace.rules.turn import settle_accounts, start_turn
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.capabilities import max_thrust
from sim.battlespace.state.ship import Ship
from sim.battlespace.state.sight import Contact
from sim.core.advice import ExpectedDamage, Move, Spot
from sim.core.dice import chance_of
from sim.core.orders import Goal, Helm, Order, Task, TaskKind
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.space.carrying import why_cannot_join
from sim.space.colours import is_fighting
from sim.space.forecast import ForecastRules, is_same_spot
from sim.space.hexmove import (
    MOST_SIDES,
    Plot,
    Track,
    centre_of,
    follow_orbit,
    follow_standard,
    follow_vector,
    hex_at,
    hexes_apart,
    lay_path,
    leaves_chart,
    pull_pose,
)
from sim.space.paths import Path
from sim.space.sides import is_hostile

TURNS = sorted(range(-MOST_SIDES, MOST_SIDES + 1), key=abs)


def rehearse(battle: BattleState) -> None:
    battle.result.turn += 1
    for ship in battle.ships:
        start_turn(ship, battle.result.turn)
    for ship in battle.ships:
        vet_tasks(battle, ship)
    movement_phase(battle)
    settle_accounts(battle)


def drawbacks(ship: Ship, thrust: int, leaves_map: bool) -> tuple[list[str], list[str]]:
    dangers = {"leaves the map": leaves_map, "risks losing control": thrust > ship.structure}
    costs = [f"spends more than safe thrust: {OVER_THRUSTING:+} to hit"] if is_over_thrust(ship, thrust) else []
    return [words for words, is_so in dangers.items() if is_so], costs


def shots(
    battle: BattleState, ship: Ship, contacts: Sequence[Contact], targets: Sequence[Ship]
) -> Iterator[ExpectedDamage]:
    """A large craft fires the arcs that its heat allows. For a smaller one, this is before heat."""
    if not can_fire(ship):
        return
    wanted = {each.id for each in targets if hexes_apart(ship.pose, each.pose) <= ship.reach}
    for number, bearing in enumerate(battle.bearings[: take_bearings(battle, ship) if wanted else 0]):
        if bearing.target not in wanted:
            continue
        for bay in ship.bays:
            need, damage = shot_of(ship, bay, bearing, NOBODY)
            bay.bearing, bay.value = number, expected_damage(need, damage, bay.weapons, bearing) if bay.weapons else 0.0
        if is_large(ship.kind):
            keep_to_capacity(battle, ship, battle.orders[ship.id].heat)
        firing = [bay for bay in ship.bays if bay.bearing != NOBODY and bay.value > 0]
        misses = math.prod(1 - chance_of(shot_of(ship, bay, bearing, NOBODY)[0]) for bay in firing)
        yield ExpectedDamage(
            bearing.target, bearing.hexes, sum(bay.value for bay in firing) / bearing.scale, 1 - misses
        )


def put(ship: Ship, move: Move) -> None:
    (ship.x, ship.y), ship.speed, pose = move.path[-1], move.speed, ship.pose
    (pose.q, pose.r), pose.facing, pose.speed = hex_at(ship.x, ship.y), move.course // 2, move.speed
    start_q, start_r = hex_at(*move.path[0])
    pose.dq, pose.dr = pose.q - start_q, pose.r - start_r


def plots(battle: BattleState, ship: Ship, order: Order, spot: Spot | None) -> Iterator[Move]:
    is_vector, reserved = battle.setting.is_vector, reserved_thrust(order)
    if why_cannot_fly(ship, Plot(), reserved, is_vector)[0]:
        reserved = 0
    legal = [plot for plot in _candidates(ship, is_vector) if not why_cannot_fly(ship, plot, reserved, is_vector)[0]]
    track = Track()
    if spot is not None:
        there = [plot for plot in legal if is_same_spot(_follow(ship, plot, is_vector, track)[-1], spot)]
        turns = [0] if ship.is_out_of_control or ship.is_shut_down else TURNS
        turned = (attrs.evolve(plot, then_turn=turn) for plot in there if not plot.then_accelerate for turn in turns)
        legal = there + [plot for plot in turned if not why_cannot_fly(ship, plot, reserved, is_vector)[0]]
    for plot in sorted(legal, key=lambda plot: cost_of(ship, plot, is_vector)):
        path = _follow(ship, plot, is_vector, track)
        thrust = cost_of(ship, plot, is_vector) + reserved
        if battle.field.has_obstacles:
            path = _through_gravity(battle, ship, track, thrust == reserved)
        dangers, costs = drawbacks(ship, thrust, leaves_chart(battle.field.map_size, track))
        yield Move(
            order=Order(helm=Helm.PLOTTED, **attrs.asdict(plot, recurse=False)),
            path=path,
            course=2 * track.end.facing + 1,
            speed=track.end.speed,
            dangers=tuple(dangers),
            costs=tuple(costs),
        )


def _candidates(ship: Ship, is_vector: bool) -> Iterator[Plot]:
    """Yield every plot that could lead to another hex, legal or not."""
    most = max(1, max_thrust(ship))
    if ship.is_out_of_control or ship.is_shut_down:
        yield Plot()
    elif is_vector:
        for turn, burn in itertools.product(TURNS, range(most + 1)):
            yield Plot(turn, burn)
            for then_turn, then_burn in itertools.product((-1, 1, -2, 2), range(1, most - burn if burn else 0)):
                yield Plot(turn, burn, 0, then_turn, then_burn)
    else:
        for turn, accelerate in itertools.product(TURNS, range(-min(most, ship.speed), most + 1)):
            if cost_of(ship, Plot(turn, accelerate), False) <= most:
                yield Plot(turn, accelerate)
                for after in range(2, ship.speed + accelerate + 1 if turn else 0):
                    yield Plot(turn, accelerate, after)


def _follow(ship: Ship, plot: Plot, is_vector: bool, track: Track) -> tuple[Spot, ...]:
    if is_vector:
        follow_vector(ship.pose, plot, track)
    else:
        follow_standard(ship.pose, plot, sides_per_hex(ship), track)
    return _spots(ship, track)


def _through_gravity(battle: BattleState, ship: Ship, track: Track, is_steady: bool) -> tuple[Spot, ...]:
    if is_steady:
        follow_orbit(battle.field, ship.pose, track)
    if minds_terrain(ship):
        lay_path(ship.pose, track, path := Path())
        pull_pose(battle.field, path, track.end, battle.setting.is_vector)
    return _spots(ship, track)


def _spots(ship: Ship, track: Track) -> tuple[Spot, ...]:
    return (ship.x, ship.y), *(centre_of(corner.q, corner.r) for corner in track.corners[: track.count])


def offers(battle: BattleState, ship: Ship, contacts: Sequence[Contact]) -> Iterator[Order]:
    next_turn = battle._replace(result=attrs.evolve(battle.result, turn=battle.result.turn + 1))
    for other in battle.ships:
        task_kind = TaskKind.UNDOCK if other.kind == Kind.DROPSHIP else TaskKind.LAUNCH
        is_aboard = other.carrier == ship.id or (other.id == ship.id and ship.status == Status.CARRIED)
        if is_aboard and not why_cannot_do_task(next_turn, ship, task_kind, other.id)[0]:
            yield Order(tasks=[Task(task_kind, unit=NOBODY if other.id == ship.id else other.id)], task_count=1)
    for other in battle.ships:
        if not why_cannot_grapple(battle, ship, other)[0]:
            yield Order(helm=Helm.GOAL, goal=Goal.BOARD, mark=other.id)
        if not why_cannot_join(other, ship)[0] and find_berth(battle, other, ship)[0]:
            yield Order(helm=Helm.GOAL, goal=Goal.DOCK, mark=other.id)
    for order in (Order(evade=True), Order(roll=True)):
        if ship.on_field and not why_cannot_fly(ship, Plot(), reserved_thrust(order), battle.setting.is_vector)[0]:
            yield order
    for other in battle.ships:
        if (
            is_fighting(ship)
            and ship.thrust > 0
            and is_fighting(other)
            and is_hostile(battle.sides, ship.side, other.side)
        ):
            yield Order(helm=Helm.GOAL, goal=Goal.INTERCEPT, mark=other.id)


FORECAST_RULES = ForecastRules(
    rehearse=rehearse,
    flown=lambda _, ship: drawbacks(ship, ship.thrust_spent, ship.status == Status.WITHDRAWN),
    shots=shots,
    put=put,
    plots=plots,
    offers=offers,
    minds_terrain=minds_terrain,
)
