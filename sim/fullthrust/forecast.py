"""This module covers Full Thrust's part in advising a side."""

import itertools
from collections.abc import Iterator, Sequence

import attrs

from sim.core.advice import ExpectedDamage, Move, Spot
from sim.core.names import counted
from sim.core.orders import Fire, Goal, Helm, Order, Task, TaskKind, with_tasks
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.fullthrust.rules.arcs import arcs_toward
from sim.fullthrust.rules.boarding import BOARDING_RANGE, factors_of
from sim.fullthrust.rules.cinematic import ABOUT_FACE, why_cannot_move
from sim.fullthrust.rules.defence import DEFENCE_RANGE
from sim.fullthrust.rules.directed_fire import why_cannot_fire
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fighters.traits import move_of
from sim.fullthrust.rules.mines import MINE_RADIUS
from sim.fullthrust.rules.movement import take_the_helm
from sim.fullthrust.rules.ordnance import MISSILE_RANGE, can_lay_salvo
from sim.fullthrust.rules.passage import feel_gravity
from sim.fullthrust.rules.ramming import RAMMING_RANGE
from sim.fullthrust.rules.system_names import BOLTS_SET, MISSILES_SET, SALVOS_SET, SCATTERGUNS_SET
from sim.fullthrust.rules.systems import BOLTS, SALVOS, Kind, is_among
from sim.fullthrust.rules.turn import movement_phase
from sim.fullthrust.rules.vector import ASTERN, TO_PORT, TO_STARBOARD, shift_of, thruster_points, why_cannot_burn
from sim.fullthrust.rules.volleys import chance_at_will, damage_at_will
from sim.fullthrust.rules.weapons import screens_through_dust
from sim.fullthrust.state.battle import BattleState, Bearing
from sim.fullthrust.state.ship import Ship, is_repairable
from sim.fullthrust.state.sight import Contact
from sim.space.colours import is_fighting
from sim.space.craft import is_ship_in_action
from sim.space.forecast import ForecastRules, is_same_spot
from sim.space.geometry import EAST, NEVER, NORTH, distance, is_within
from sim.space.obstacles import is_hidden_from, is_through_dust
from sim.space.paths import Path, first_contact
from sim.space.sides import is_hostile
from sim.space.sight import is_active

FLIGHT_STEP = 6
NEAREST_OFFERED = 4


def rehearse(battle: BattleState) -> None:
    """No mine goes off in a rehearsal, so that each path is seen whole."""
    battle.result.turn += 1
    movement_phase(battle._replace(mines=(), mine_patches=()))


def mine_dangers(battle: BattleState, ship: Ship, path: Path) -> list[str]:
    mines = [
        mine
        for mine in battle.mines
        if mine.live and is_hostile(battle.sides, ship.side, mine.side) and is_ship_in_action(ship)
    ]
    count = sum(first_contact(path, mine.x, mine.y, MINE_RADIUS) != NEVER for mine in mines)
    return [f'passes within {MINE_RADIUS:g}" of {counted(count, "mine")}'] if count else []


def shots(
    battle: BattleState, ship: Ship, contacts: Sequence[Contact], targets: Sequence[Ship]
) -> Iterator[ExpectedDamage]:
    for target in (each for each in targets if is_within(ship, each, ship.reach)):
        is_enemy = is_hostile(battle.sides, ship.side, target.side) and is_ship_in_action(target)
        if is_enemy and not why_cannot_fire(ship)[0] and not is_hidden_from(battle, ship, target):
            seen, inches = contacts[target.id], distance(ship, target)
            is_dusty = is_through_dust(battle.field, battle.result.turn, ship, target)
            bearing = Bearing(
                arc=arcs_toward(ship.edition, ship.course, target.x - ship.x, target.y - ship.y)[0],
                inches=inches,
                speed=target.speed,
                screens=screens_through_dust(ship.edition, seen.screens) if is_dusty else seen.screens,
                advanced_screens=0 if seen.is_veiled else target.advanced_screens,
            )
            yield ExpectedDamage(target.id, inches, damage_at_will(ship, bearing), chance_at_will(ship, bearing))


def put(ship: Ship, move: Move) -> None:
    (ship.x, ship.y), ship.course, ship.speed = move.path[-1], move.course, move.speed


def plots(battle: BattleState, ship: Ship, order: Order, spot: Spot | None) -> Iterator[Move]:
    if ship.is_fighter_group:
        yield from _flights(ship)
        return
    unrecorded = battle._replace(log=None)
    for each in _burns(ship, spot) if ship.is_on_vector else _turns(ship):
        trial = attrs.evolve(ship, path=Path())
        take_the_helm(unrecorded, trial, each)
        path = trial.path
        trial.course = path.legs[path.count - 1].course
        feel_gravity(unrecorded, trial)
        yield Move(
            order=each,
            path=(*((leg.x, leg.y) for leg in path.legs[: path.count]), (path.x, path.y)),
            course=trial.course,
            speed=trial.speed,
            dangers=tuple(mine_dangers(battle, ship, path)),
        )


def _turns(ship: Ship) -> list[Order]:
    tries = [
        Order(helm=Helm.PLOTTED, turn=turn, accelerate=accelerate)
        for turn in range(-ABOUT_FACE, ABOUT_FACE + 1)
        for accelerate in range(-ship.thrust, ship.thrust + 1)
        if not why_cannot_move(ship, ship.thrust, turn, accelerate)[0]
    ]
    return sorted(tries, key=lambda each: abs(each.turn) + abs(each.accelerate))


def _burns(ship: Ship, spot: Spot | None) -> list[Order]:
    """Return each rotation with one burn or one push.

    For a given spot, add a burn on either side of it, with any push.
    """
    drives, thrusters = range(ship.thrust + 1), range(1, thruster_points(ship.thrust) + 1)
    pushes = [(0, 0, False), *itertools.product(thrusters, (TO_STARBOARD, ASTERN, TO_PORT), (False, True))]
    if ship.has_advanced_drive:
        pushes = [(0, 0, False), *itertools.product(drives[1:], range(1, 12), (False,))]
    tries = []
    for turn, before, after in itertools.product(range(1 - ABOUT_FACE, ABOUT_FACE + 1), drives, drives):
        if before + after > ship.thrust or (after and not turn) or (spot is None and before and turn):
            continue
        for push, toward, is_first in pushes if spot or not (turn or before) else pushes[:1]:
            order = Order(helm=Helm.PLOTTED, turn=turn, accelerate=before, then_accelerate=after)
            order.push, order.push_toward, order.pushes_first = push, toward, is_first and turn != 0
            east, north = shift_of(ship.course, order)
            is_there = spot is None or is_same_spot((ship.x + ship.dx + east, ship.y + ship.dy + north), spot)
            if is_there and not why_cannot_burn(ship, ship.thrust, order)[0]:
                tries.append(order)
    return sorted(
        tries, key=lambda each: (each.accelerate + each.then_accelerate + each.push, abs(each.turn), each.push)
    )


def _flights(group: Ship) -> Iterator[Move]:
    """A group can go anywhere within its move. These are rings of whole inches to pick from."""
    move = move_of(group.edition, group.group.traits)
    for run, course in itertools.product(range(FLIGHT_STEP, int(move) + 1, FLIGHT_STEP), range(1, 13)):
        x, y = round(group.x + (run - 1) * EAST[course]), round(group.y + (run - 1) * NORTH[course])
        order = Order(helm=Helm.GOAL, goal=Goal.POINT, x=x, y=y)
        yield Move(order=order, path=((group.x, group.y), (x, y)), course=course, speed=0)


def offers(battle: BattleState, ship: Ship, contacts: Sequence[Contact]) -> Iterator[Order]:
    enemies = [each for each in contacts if each.status == Status.ACTIVE and each.is_hostile]
    enemies.sort(key=lambda each: distance(ship, each))
    friends = [each for each in contacts if is_active(each, ship.side) and each.id != ship.id]
    if ship.status == Status.CARRIED:
        yield _order_of(TaskKind.LAUNCH if ship.is_fighter_group else TaskKind.UNDOCK, unit=ship.id)
    if ship.is_fighter_group:
        yield from (_goal(Goal.DOCK, each) for each in friends if each.hangars)
        yield from (_goal(Goal.ESCORT, each) for each in friends)
        yield from (_goal(Goal.INTERCEPT, each) for each in enemies)
        return
    if is_fighting(ship):
        yield from _fittings(battle, ship)
        yield from _attacks(ship, [each for each in enemies if not each.is_fighter_group][:NEAREST_OFFERED])
        yield from (_goal(Goal.DOCK, each) for each in friends if each.docks)
    yield Order(break_off=True)


def _fittings(battle: BattleState, ship: Ship) -> Iterator[Order]:
    armament = ship.armament
    if ship.can_sweep:
        yield Order(fire=Fire.AT_WILL, sweep=True)
    if ship.has_shroud:
        yield _order_of(TaskKind.SHROUD)
    if ship.has_area_ecm or (ship.has_ecm and ship.edition == Edition.SECOND):
        yield _order_of(TaskKind.JAM)
    if any(each.kind == Kind.POWER_CORE and is_repairable(each) for each in ship.systems):
        yield _order_of(TaskKind.DUMP_CORE)
    if armament.mines:
        yield _order_of(TaskKind.LAY_MINES)
    if any(
        each.carrier == ship.id and each.is_fighter_group and each.status == Status.CARRIED for each in battle.ships
    ):
        yield _order_of(TaskKind.LAUNCH)


def _attacks(ship: Ship, enemies: Sequence[Contact]) -> Iterator[Order]:
    armament = ship.armament
    for enemy in enemies:
        x, y = enemy.x + enemy.dx, enemy.y + enemy.dy
        for kinds, word in ((SALVOS, SALVOS_SET), (BOLTS, BOLTS_SET)):
            if any(is_among(each.kind, kinds) and can_lay_salvo(ship, each, x, y, 0.0) for each in ship.systems):
                yield _order_of(TaskKind.FIRE_WEAPONS, word, enemy.id)
        if armament.scatterguns and is_within(ship, enemy, ship.speed + enemy.speed + DEFENCE_RANGE):
            yield _order_of(TaskKind.FIRE_WEAPONS, SCATTERGUNS_SET, enemy.id)
        if armament.missiles and is_within(ship, enemy, MISSILE_RANGE):
            yield _order_of(TaskKind.FIRE_WEAPONS, MISSILES_SET, enemy.id)
        if (
            factors_of(ship)
            and not ship.is_merchant
            and is_within(ship, enemy, ship.speed + enemy.speed + BOARDING_RANGE)
        ):
            yield _goal(Goal.BOARD, enemy)
        if ship.thrust and is_within(ship, enemy, ship.speed + enemy.speed + RAMMING_RANGE):
            yield _goal(Goal.RAM, enemy)


def _order_of(task_kind: TaskKind, number: int = 0, unit: int = NOBODY) -> Order:
    return with_tasks(Order(), Task(task_kind, number, unit))


def _goal(goal: Goal, mark: Contact) -> Order:
    return Order(helm=Helm.GOAL, goal=goal, mark=mark.id)


FORECAST_RULES = ForecastRules(
    rehearse=rehearse,
    flown=lambda battle, ship: (mine_dangers(battle, ship, ship.path), []),
    shots=shots,
    put=put,
    plots=plots,
    offers=offers,
    minds_terrain=lambda ship: not ship.is_fighter_group,
)
