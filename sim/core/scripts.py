"""A script is a stock bot's answer to `auto`: part of an order, and the style in which the captain settles the rest."""

import enum
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from sim.core.conditions import Commanded, nearest_enemy
from sim.core.events import UnitId
from sim.core.orders import (
    NO_LIMIT,
    USUAL_HEAT,
    Draft,
    Fire,
    Goal,
    Helm,
    Order,
    Task,
    TaskKind,
    copy_task,
    is_for_fire,
    take_helm,
    with_tasks,
)
from sim.core.rule import NOBODY, rule
from sim.core.scenario import MAX_TURNS
from sim.core.status import Status, Worded


class StockBot(Worded):
    CAPTAIN = enum.auto()
    DRIFT = enum.auto()
    CADET = enum.auto()


@attrs.define(kw_only=True)
class Style:
    """A naval captain fights by these figures. Each game's captain reads those that it has a use for."""

    speed: int = NO_LIMIT  # to cruise at, in place of the one that it picked
    least_speed: int = 2  # while there is an enemy to fight
    stand_off: float = NO_LIMIT  # from its quarry, in place of the range that suits its guns
    caution: float = 0.0  # what a point of damage taken weighs against one dealt
    cohesion: float = 2.0  # the speed that a ship gives up for each inch that it is ahead of its fleet
    beaten_at: float = 0.5  # the share of the enemy's strength at which the fleet leaves
    crippled_at: float = 0.3  # the share of its hull at which a ship does
    haste: int = 0  # turns by which troops set out early
    quarry: UnitId = NOBODY


@rule
def copy_style(style: Style, into: Style) -> None:
    into.speed, into.least_speed, into.stand_off = style.speed, style.least_speed, style.stand_off
    into.caution, into.cohesion, into.haste, into.quarry = style.caution, style.cohesion, style.haste, style.quarry
    into.beaten_at, into.crippled_at = style.beaten_at, style.crippled_at


def automatic(**parts: Any) -> Order:
    """Return an order that leaves to the captain whichever of its helm and its fire is not given."""
    return attrs.evolve(Order(helm=Helm.AUTO, fire=Fire.AUTO), **parts)


@attrs.frozen(kw_only=True, eq=False)
class Script:
    side: int = NOBODY
    unit: UnitId = NOBODY  # or all that the side controls
    last_turn: int = MAX_TURNS  # of its order; its style lasts
    every: int = 1  # a script for all the units gives its order to one in so many, in rotation
    order: Order = attrs.Factory(automatic)
    style: Style = attrs.Factory(Style)


DRIFTING = Script(order=Order(fire=Fire.HOLD))
AT_THE_NEAREST = with_tasks(automatic(fire=Fire.AT_WILL), Task(TaskKind.FIRE_ALL))


def scripts_of(bots: Iterable[StockBot], cadet: Sequence[Script]) -> list[Script]:
    """Return the scripts of each side's bot, under a rule set whose cadet has these."""
    habits = {StockBot.CAPTAIN: [Script()], StockBot.DRIFT: [DRIFTING], StockBot.CADET: cadet}
    return [attrs.evolve(script, side=side) for side, bot in enumerate(bots) for script in habits[bot]]


@rule
def follow_scripts(
    scripts: Sequence[Script], side: int, turn: int, units: Sequence[Commanded], drafts: Sequence[Draft]
) -> None:
    """Answer `auto` in a side's drafts from scripts that are in order of precedence. The first gives the style."""
    for draft in drafts:
        draft.script = NOBODY
    for number in range(len(scripts)):
        script, place = scripts[number], turn
        if script.side != side:
            continue
        first, end = (0, len(units)) if script.unit == NOBODY else (script.unit, script.unit + 1)
        for unit in range(first, end):
            if units[unit].present and units[unit].controller == side:
                draft, place = drafts[unit], place + (1 if units[unit].side == side else 0)
                draft.script = number if draft.script == NOBODY else draft.script
                if turn <= script.last_turn and place % script.every == 0:
                    answer_helm(script.order, units, units[unit], draft)
                    answer_fire(script.order, units, draft)


@rule
def answer_helm(order: Order, units: Sequence[Commanded], unit: Commanded, draft: Draft) -> None:
    """A ship that its player has given a limit or a formation is steered by the captain, who minds those."""
    is_bound = draft.top_speed != NO_LIMIT or draft.top_thrust != NO_LIMIT or draft.slot.formation != NOBODY
    mark = order.mark
    if draft.helm != Helm.AUTO or (is_bound and order.helm in (Helm.PLOTTED, Helm.GOAL)):
        return
    if mark == NOBODY and order.goal in (Goal.INTERCEPT, Goal.CLOSE, Goal.KEEP, Goal.PRIZE):
        mark = nearest_enemy(units, unit, Status.STRUCK if order.goal == Goal.PRIZE else Status.ACTIVE)
    if order.goal not in (Goal.NONE, Goal.POINT, Goal.EXIT) and not is_in_action(units, mark, order.goal == Goal.PRIZE):
        return
    if order.helm != Helm.AUTO:
        take_helm(order, draft)
        draft.mark = mark
    draft.evade |= order.evade
    draft.break_off |= order.break_off
    for number in range(order.task_count):
        if not is_for_fire(order.tasks[number]):
            copy_task(draft, order.tasks[number])


@rule
def answer_fire(order: Order, units: Sequence[Commanded], draft: Draft) -> None:
    if draft.fire != Fire.AUTO or (order.target != NOBODY and not is_in_action(units, order.target, False)):
        return
    draft.fire, draft.target, draft.sweep = order.fire, order.target, order.sweep
    draft.heat = order.heat if draft.heat == USUAL_HEAT else draft.heat
    for number in range(order.task_count):
        if is_for_fire(order.tasks[number]):
            copy_task(draft, order.tasks[number])


@rule
def is_in_action(units: Sequence[Commanded], unit: int, has_struck: bool) -> bool:
    status = Status.STRUCK if has_struck else Status.ACTIVE
    return unit != NOBODY and units[unit].present and units[unit].status == status
