"""One unit's order for one turn. A player, an order file and a bot all produce these."""

import enum
from typing import Annotated

import attrs

from sim.core.rule import NOBODY, rule

ANY_SPEED = -1
USUAL_HEAT = -1
MAX_TASKS = 16


class Helm(enum.IntEnum):
    UNSET = 0  # hold course and speed
    PLOTTED = 1
    GOAL = 2  # the helmsman plots the way: to the order's goal, or out if it is to withdraw
    AUTO = 3


class Goal(enum.IntEnum):
    NONE = 0
    HEX = 1
    JOIN = 2
    INTERCEPT = 3
    BOARD = 4
    DOCK = 5  # or land
    RAM = 6


class Fire(enum.IntEnum):
    UNSET = 0  # fire at the best target
    AT_WILL = 1
    AT_TARGET = 2
    PREFER_TARGET = 3
    HOLD = 4
    AUTO = 5


class Chore(enum.IntEnum):
    LAUNCH = 0
    SCRAMBLE = 1
    UNDOCK = 2
    RECOVER = 3
    FIRE_ARC = 4
    FIRE_BAY = 5


@attrs.define
class Task:
    """A clause that one order may have several of."""

    chore: Chore = Chore.LAUNCH
    number: int = 0  # of an arc or a bay
    unit: int = NOBODY  # or every one that it can apply to


@attrs.define(kw_only=True)
class Order:
    helm: Helm = Helm.UNSET
    turn: int = 0  # to starboard; port is negative
    accelerate: int = 0
    from_speed: int = ANY_SPEED  # the speed that the writer believed the unit had
    after: int = 0  # hexes flown before the turn
    then_turn: int = 0
    then_accelerate: int = 0
    goal: Goal = Goal.NONE
    mark: int = NOBODY  # the goal's unit
    column: int = 0  # or its hex
    row: int = 0
    withdraw: bool = False

    jump: bool = False
    evade: bool = False
    roll: bool = False

    fire: Fire = Fire.UNSET
    target: int = NOBODY
    sweep: bool = False

    heat: int = USUAL_HEAT
    break_off: bool = False
    tasks: Annotated[list[Task], MAX_TASKS] = attrs.Factory(list)
    task_count: int = 0


def room_for_tasks() -> list[Task]:
    """For an order that rules will write into, since they cannot make a list longer."""
    return [Task() for _ in range(MAX_TASKS)]


def as_given(order: Order) -> Order:
    """A copy with no spare room."""
    return attrs.evolve(order, tasks=[attrs.evolve(task) for task in order.tasks[: order.task_count]])


@rule
def add_task(order: Order, chore: Chore, unit: int, number: int) -> None:
    if order.task_count < MAX_TASKS:
        task = order.tasks[order.task_count]
        task.chore, task.unit, task.number = chore, unit, number
        order.task_count += 1


@rule
def clear_order(order: Order) -> None:
    order.helm, order.withdraw = Helm.UNSET, False
    order.turn, order.accelerate, order.from_speed = 0, 0, ANY_SPEED
    order.after, order.then_turn, order.then_accelerate = 0, 0, 0
    order.goal, order.mark, order.column, order.row = Goal.NONE, NOBODY, 0, 0
    order.jump, order.evade, order.roll = False, False, False
    order.fire, order.target, order.sweep = Fire.UNSET, NOBODY, False
    order.heat, order.break_off, order.task_count = USUAL_HEAT, False, 0


@rule
def merge_order(weaker: Order, order: Order) -> None:
    """Fill in the parts of an order that no stronger line has settled."""
    takes_helm, takes_fire = order.helm == Helm.UNSET, order.fire == Fire.UNSET
    if takes_helm:
        order.helm, order.withdraw = weaker.helm, weaker.withdraw
        order.turn, order.accelerate, order.from_speed = weaker.turn, weaker.accelerate, weaker.from_speed
        order.after, order.then_turn, order.then_accelerate = weaker.after, weaker.then_turn, weaker.then_accelerate
        order.goal, order.mark, order.column, order.row = weaker.goal, weaker.mark, weaker.column, weaker.row
    if takes_helm or weaker.helm == Helm.UNSET:  # written with a move, these fall with it; on their own, they stand
        order.jump |= weaker.jump
        order.evade |= weaker.evade
        order.roll |= weaker.roll
    if takes_fire:
        order.fire, order.target, order.sweep = weaker.fire, weaker.target, weaker.sweep
    if order.heat == USUAL_HEAT:
        order.heat = weaker.heat
    order.break_off |= weaker.break_off
    for number in range(weaker.task_count):
        task = weaker.tasks[number]
        if takes_fire or task.chore not in (Chore.FIRE_ARC, Chore.FIRE_BAY):
            add_task(order, task.chore, task.unit, task.number)
