"""This module holds one unit's order for one turn. A player, an order file and a bot all produce these."""

import enum
from typing import Annotated

import attrs

from sim.core.contacts import UNSEEN
from sim.core.events import UnitId
from sim.core.rule import NOBODY, rule

ANY_SPEED = -1
NO_LIMIT = -1
USUAL_HEAT = -1
MAX_TASKS = 16


class Helm(enum.IntEnum):
    UNSET = 0  # hold course and speed
    PLOTTED = 1
    GOAL = 2  # the helmsman plots the way: to the order's goal, or out if it is to withdraw
    AUTO = 3


class Goal(enum.IntEnum):
    NONE = 0
    POINT = 1
    JOIN = 2
    INTERCEPT = 3
    BOARD = 4
    DOCK = 5  # or land
    RAM = 6
    ESCORT = 7
    CLOSE = 8  # to a range, and no need to open it again
    KEEP = 9  # a range
    PRIZE = 10
    FOLLOW = 11  # keeping the offset that it has
    STATION = 12
    EXIT = 13
    CHARGE = 14
    MOUNT = 15


class Fire(enum.IntEnum):
    UNSET = 0  # fire at the best target
    AT_WILL = 1
    AT_TARGET = 2
    PREFER_TARGET = 3
    HOLD = 4
    AUTO = 5


class TaskKind(enum.IntEnum):
    LAUNCH = 0
    SCRAMBLE = 1
    UNDOCK = 2
    RECOVER = 3
    FIRE_ARC = 4
    FIRE_BAY = 5
    FIRE_WEAPONS = 6
    FIRE_ALL = 7
    REPAIR = 8
    SCAN = 9
    REFUSE = 10  # a surrender
    FIRE_HEX = 11
    MELEE = 12
    SPRINT = 13
    FACE = 14
    CLIMB = 15
    DIVE = 16
    DISMOUNT = 17
    CHALLENGE = 18
    DECLINE = 19  # a challenge
    RESERVE = 20
    FIRST = 21
    PICK_UP = 22
    FIRE_POINT = 23
    AIM = 24  # needles, at a kind of system
    LAY_MINES = 25
    WAIVE_DEZGRA = 26
    SHROUD = 27
    JAM = 28
    DUMP_CORE = 29


@attrs.define
class Task:
    """A task is a clause that one order may have several of."""

    kind: int = attrs.field(default=TaskKind.LAUNCH, metadata={"stored_as": "chore"})  # a TaskKind, or a clause's own
    number: int = 0  # of an arc, a bay, a direction or a hex; or in the vocabulary, of a kind of weapon or system
    unit: UnitId = NOBODY  # or every one that it can apply to; or for fire, the nearest
    # For fire with no unit: the best target of this kind, by its place in the vocabulary.
    target_kind: int = attrs.field(default=NOBODY, metadata={"stored_as": "kind"})
    most: int = NO_LIMIT  # weapons
    is_fallback: bool = False  # it takes what the task before could not use
    x: float = 0.0  # of a point fired at
    y: float = 0.0


@attrs.define(kw_only=True)
class Order:
    helm: Helm = Helm.UNSET
    turn: int = 0  # to starboard; port is negative
    accelerate: int = 0  # under Full Thrust's vector movement, main drive before the turn
    from_speed: int = ANY_SPEED  # the speed that the writer believed the unit had
    after: int = 0  # hexes flown before the turn
    then_turn: int = 0
    then_accelerate: int = 0  # and after it
    push: int = 0  # by thrusters
    push_toward: int = 0  # in points from the bow
    pushes_first: bool = False  # before the turn
    goal: Goal = Goal.NONE
    mark: UnitId = NOBODY  # the goal's unit
    x: float = 0.0  # or its point or hex; or a station, to starboard and ahead
    y: float = 0.0
    distance: float = 0.0
    top_speed: int = NO_LIMIT  # for the helmsman or the bot
    top_thrust: int = NO_LIMIT
    withdraw: bool = False

    jump: bool = False
    evade: bool = False
    roll: bool = False

    fire: Fire = Fire.UNSET
    target: UnitId = NOBODY
    sweep: bool = False

    heat: int = USUAL_HEAT
    break_off: bool = False
    strike: bool = False
    tasks: Annotated[list[Task], MAX_TASKS] = attrs.Factory(list)
    task_count: int = 0


@attrs.define
class Slot:
    """A slot is a unit's place in a formation."""

    formation: int = NOBODY
    place: int = 0
    has_shape: bool = False
    x: float = 0.0  # to starboard of the first, and ahead of it
    y: float = 0.0


@attrs.define(kw_only=True)
class Draft(Order):
    """A draft is an order while a side's lines and its bot are still writing it."""

    covered: bool = False
    settled: bool = False
    named_by: int = NOBODY  # the hand whose lines name it this turn
    slot: Slot = attrs.Factory(Slot)
    is_guide: bool = False
    script: int = NOBODY  # the one whose style it is flown in


def room_for_tasks() -> list[Task]:
    """Make room in an order that rules will write into, since they cannot make a list longer."""
    return [Task() for _ in range(MAX_TASKS)]


def task_of(order: Order, task_kind: int) -> Task | None:
    """Return the first task of this kind, which is that of the strongest line."""
    return next((task for task in order.tasks[: order.task_count] if task.kind == task_kind), None)


def with_tasks(order: Order, *tasks: Task) -> Order:
    return attrs.evolve(order, tasks=list(tasks), task_count=len(tasks))


def as_given(order: Order) -> Order:
    """Return a copy with no spare room."""
    return attrs.evolve(order, tasks=[attrs.evolve(task) for task in order.tasks[: order.task_count]])


@rule
def is_for_fire(task: Task) -> bool:
    return task.kind in (
        TaskKind.FIRE_ARC,
        TaskKind.FIRE_BAY,
        TaskKind.FIRE_WEAPONS,
        TaskKind.FIRE_ALL,
        TaskKind.FIRE_HEX,
        TaskKind.FIRE_POINT,
        TaskKind.MELEE,
    )


@rule
def is_for_the_move(task: Task) -> bool:
    return task.kind in (TaskKind.SPRINT, TaskKind.FACE, TaskKind.CLIMB, TaskKind.DIVE)


@rule
def directs_fire(order: Order) -> bool:
    for number in range(order.task_count):
        if is_for_fire(order.tasks[number]):
            return True
    return False


@rule
def has_task(order: Order, task_kind: int, unit: int) -> bool:
    """Say whether the order has this task for this unit, or for every one."""
    for number in range(order.task_count):
        if order.tasks[number].kind == task_kind and order.tasks[number].unit in (NOBODY, unit):
            return True
    return False


@rule
def is_last_choice(order: Order, number: int) -> bool:
    return number + 1 == order.task_count or not order.tasks[number + 1].is_fallback


@rule
def is_only_choice(order: Order, number: int) -> bool:
    """A list of targets, or a kind, may well have none in reach. It is news only when the one ship named is not."""
    return is_last_choice(order, number) and not order.tasks[number].is_fallback and order.tasks[number].unit != NOBODY


@rule
def add_task(order: Order, task_kind: int, unit: int, number: int) -> None:
    if order.task_count < MAX_TASKS:
        task = order.tasks[order.task_count]
        task.kind, task.unit, task.number = task_kind, unit, number
        task.target_kind, task.most, task.is_fallback = NOBODY, NO_LIMIT, False
        task.x, task.y = 0.0, 0.0
        order.task_count += 1


@rule
def copy_task(order: Order, task: Task) -> None:
    if order.task_count < MAX_TASKS:
        add_task(order, task.kind, task.unit, task.number)
        copy = order.tasks[order.task_count - 1]
        copy.target_kind, copy.most, copy.is_fallback = task.target_kind, task.most, task.is_fallback
        copy.x, copy.y = task.x, task.y


@rule
def clear_goal(order: Order) -> None:
    order.goal, order.mark, order.x, order.y, order.distance = Goal.NONE, NOBODY, 0.0, 0.0, 0.0
    order.top_speed, order.top_thrust = NO_LIMIT, NO_LIMIT


@rule
def clear_order(order: Order) -> None:
    order.helm, order.withdraw = Helm.UNSET, False
    order.turn, order.accelerate, order.from_speed = 0, 0, ANY_SPEED
    order.after, order.then_turn, order.then_accelerate = 0, 0, 0
    order.push, order.push_toward, order.pushes_first = 0, 0, False
    clear_goal(order)
    order.jump, order.evade, order.roll = False, False, False
    order.fire, order.target, order.sweep = Fire.UNSET, NOBODY, False
    order.heat, order.break_off, order.strike, order.task_count = USUAL_HEAT, False, False, 0


@rule
def drop_the_unseen(order: Order) -> None:
    """Take out each clause that names UNSEEN, so that a weaker line or the default stands in for it."""
    if order.mark == UNSEEN:
        order.helm, order.jump = Helm.UNSET if order.helm == Helm.GOAL else order.helm, False
        clear_goal(order)
    if order.target == UNSEEN:
        order.fire, order.target = Fire.UNSET, NOBODY
    count, is_list_open, had_fire = order.task_count, False, directs_fire(order)
    order.task_count = 0
    for number in range(count):
        task = order.tasks[number]
        is_list_open &= task.is_fallback
        if task.unit != UNSEEN:
            task.is_fallback, is_list_open = is_list_open, True
            if number > order.task_count:
                copy_task(order, task)
            else:
                order.task_count += 1
    if had_fire and order.fire == Fire.AT_WILL and not (directs_fire(order) or order.sweep):
        order.fire = Fire.UNSET


@rule
def take_helm(other: Order, order: Order) -> None:
    order.helm, order.withdraw = other.helm, other.withdraw
    order.turn, order.accelerate, order.from_speed = other.turn, other.accelerate, other.from_speed
    order.after, order.then_turn, order.then_accelerate = other.after, other.then_turn, other.then_accelerate
    order.push, order.push_toward, order.pushes_first = other.push, other.push_toward, other.pushes_first
    order.goal, order.mark, order.distance = other.goal, other.mark, other.distance
    order.x, order.y, order.top_speed, order.top_thrust = other.x, other.y, other.top_speed, other.top_thrust


@rule
def merge_order(weaker: Order, order: Order) -> bool:
    """Fill in the parts of an order that no stronger line has settled. Return whether it had anything to add."""
    takes_helm, takes_fire = order.helm == Helm.UNSET, order.fire == Fire.UNSET
    adds = (takes_helm and weaker.helm != Helm.UNSET) or (takes_fire and weaker.fire != Fire.UNSET)
    if takes_helm:
        take_helm(weaker, order)
    takes_manner = takes_helm or weaker.helm == Helm.UNSET  # written with a move, it falls with it; alone, it stands
    if takes_manner:
        order.jump |= weaker.jump
        order.evade |= weaker.evade
        order.roll |= weaker.roll
        adds |= weaker.jump or weaker.evade or weaker.roll
    if takes_fire:
        order.fire, order.target, order.sweep = weaker.fire, weaker.target, weaker.sweep
    if order.heat == USUAL_HEAT:
        order.heat = weaker.heat
        adds |= weaker.heat != USUAL_HEAT
    order.break_off |= weaker.break_off
    order.strike |= weaker.strike
    for number in range(weaker.task_count):
        task = weaker.tasks[number]
        if (takes_fire or not is_for_fire(task)) and (takes_manner or not is_for_the_move(task)):
            copy_task(order, task)
            adds = True
    return adds or weaker.break_off or weaker.strike
