"""This module covers formations.

When one is given a goal or left to the bot, its guide steers, and the rest keep station on it.
"""

from collections.abc import Sequence

from sim.core.conditions import Commanded
from sim.core.orders import NO_LIMIT, Draft, Goal, Helm
from sim.core.rule import NOBODY, rule
from sim.core.status import Status


@rule
def is_in_formation(unit: Commanded, draft: Draft) -> bool:
    """A ship goes its own way to leave, or to come alongside another; and one with no thrust drops out."""
    is_steered = draft.helm in (Helm.GOAL, Helm.AUTO) and not draft.withdraw
    is_alone = draft.goal in (Goal.BOARD, Goal.DOCK, Goal.RAM, Goal.PRIZE)
    return (
        draft.slot.formation != NOBODY
        and is_steered
        and not is_alone
        and unit.status == Status.ACTIVE
        and unit.thrust > 0
    )


@rule
def form_up(units: Sequence[Commanded], drafts: Sequence[Draft]) -> None:
    """The guide is the first listed that is still in it, and spends no more thrust than the weakest has."""
    for unit in units:
        draft = drafts[unit.id]
        if not is_in_formation(unit, draft):
            continue
        guide, thrust = unit.id, unit.thrust
        for other in units:
            if drafts[other.id].slot.formation == draft.slot.formation and is_in_formation(other, drafts[other.id]):
                guide = other.id if drafts[other.id].slot.place < drafts[guide].slot.place else guide
                thrust = min(thrust, other.thrust)
        if guide == unit.id:
            draft.is_guide = True
            draft.top_thrust = thrust if draft.top_thrust == NO_LIMIT else min(thrust, draft.top_thrust)
        else:
            draft.helm, draft.mark = Helm.GOAL, guide
            draft.goal = Goal.STATION if draft.slot.has_shape else Goal.FOLLOW
            draft.x, draft.y = draft.slot.x - drafts[guide].slot.x, draft.slot.y - drafts[guide].slot.y
            draft.top_speed, draft.top_thrust = NO_LIMIT, NO_LIMIT
