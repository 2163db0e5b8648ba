"""This module takes an order apart into its rule set's clauses, so that it can be written or put in words."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from sim.core.clauses import Clause, Part, Takes
from sim.core.orders import Fire, Goal, Helm, Order, Task, TaskKind, directs_fire, is_for_fire
from sim.core.rule import NOBODY
from sim.core.vocabulary import Vocabulary

UNSAID = Order()


class Said(NamedTuple):
    clause: Clause
    unit: int = NOBODY
    tasks: tuple[Task, ...] = ()  # one, with its fallbacks


def clauses_in(order: Order, vocabulary: Vocabulary) -> list[Said]:
    """Return them in the order of writing. That leaves out a naval move, which has no keyword, and `auto`."""
    clauses = [clause for clause in vocabulary.clauses if clause.manner is None]
    said = sorted((Said(each) for each in clauses if _is_set(order, each)), key=_place_among_fields)
    if order.goal != Goal.NONE:
        goal = next(
            each
            for each in clauses
            if each.does(order.goal) or (order.goal == Goal.POINT and each.takes is Takes.PLACE)
        )
        said.insert(0, Said(goal, order.mark))
    said += (Said(_clause_for(tasks[0], clauses), tasks[0].unit, tasks) for tasks in _lists_of_tasks(order))
    said += [Said(each, order.target) for each in clauses if each.does(order.fire)][:1]
    return sorted(
        said, key=lambda each: Part.TASK if each.tasks and each.clause.part is Part.FIRE else each.clause.part
    )


def is_implied(said: Said, order: Order) -> bool:
    """Say whether it need not be written: a ship that sweeps or directs some of its fire uses the rest at will."""
    return said.clause.does(Fire.AT_WILL) and (order.sweep or directs_fire(order))


def _place_among_fields(said: Said) -> int:
    field = "then_turn" if said.clause.takes is Takes.MOVE else said.clause.sets
    return next((place for place, name in enumerate(attrs.fields_dict(Order)) if name == field), 0)


def _is_set(order: Order, clause: Clause) -> bool:
    if clause.takes is Takes.MOVE:
        return order.helm == Helm.PLOTTED and bool(order.then_turn or order.then_accelerate)
    if clause.does(Helm.PLOTTED):
        return order.helm == Helm.PLOTTED
    return isinstance(clause.sets, str) and getattr(order, clause.sets) != getattr(UNSAID, clause.sets)


def _clause_for(task: Task, clauses: list[Clause]) -> Clause:
    if task.kind in (TaskKind.FIRE_ALL, TaskKind.FIRE_HEX):
        return next(each for each in clauses if each.takes is Takes.TARGETS)
    kind = TaskKind.FIRE_WEAPONS if is_for_fire(task) and task.kind != TaskKind.MELEE else task.kind
    return next(each for each in clauses if not isinstance(each.sets, Helm | Goal | Fire | str) and each.task == kind)


def _lists_of_tasks(order: Order) -> Iterator[tuple[Task, ...]]:
    tasks = order.tasks[: order.task_count]
    starts = [place for place, task in enumerate(tasks) if not place or not task.is_fallback]
    return (tuple(tasks[start:end]) for start, end in zip(starts, [*starts[1:], len(tasks)], strict=False))
