"""This module covers ships that come on a roll or a condition, and fleets that leave at a stated loss."""

from collections.abc import Sequence

from sim.core.conditions import Commanded
from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import Draft, Helm, clear_goal
from sim.core.rule import rule
from sim.core.status import Status
from sim.space.craft import Craft, Space, awaits_a_call, is_expected
from sim.space.events import ArrivalRolled, BrokeOff


@rule
def call_reinforcements(space: Space) -> None:
    """Those of the coming turn are called as this one ends, so that their side can give them orders."""
    for craft in space.ships:
        if not awaits_a_call(craft) or not is_expected(space, craft) or craft.arrival_turn > space.result.turn + 1:
            continue
        leader = leader_of(space, craft)
        if leader != craft.id:
            craft.is_called = space.ships[leader].is_called
        elif craft.arrival_roll > 0:
            craft.is_called = roll(space.dice, 6) >= craft.arrival_roll
            emit(space.log, ArrivalRolled(craft.id, craft.arrival_roll, craft.is_called))
        else:
            craft.is_called = True


@rule
def leader_of(space: Space, craft: Craft) -> int:
    """A side's ships that wait on the same terms come together, on the roll of the first."""
    for other in space.ships:
        has_terms = other.arrival_roll == craft.arrival_roll and other.arrival_when == craft.arrival_when
        is_waiting = other.status == Status.WAITING and other.arrival_turn == craft.arrival_turn
        if has_terms and is_waiting and other.side == craft.side:
            return other.id
    return craft.id


@rule
def count_losses(space: Space) -> None:
    """A side breaks off once so much of its points has been destroyed or taken. A recapture does not rally it."""
    for number, side in enumerate(space.sides):
        if side.breaks_off_at == 0 or side.has_broken_off:
            continue
        lost, whole = 0, 0
        for craft in space.ships:
            if craft.side == number:
                whole += craft.points
                lost += craft.points if craft.status in (Status.DESTROYED, Status.STRUCK, Status.CAPTURED) else 0
        if lost > 0 and 100 * lost >= side.breaks_off_at * whole:
            side.has_broken_off = True
            emit(space.log, BrokeOff(number))


@rule
def order_the_retreat(space: Space, side: int, units: Sequence[Commanded], drafts: Sequence[Draft]) -> None:
    """Each ship of a side that has broken off withdraws, unless her order already says so."""
    for number in range(len(units) if space.sides[side].has_broken_off else 0):
        unit, draft = units[number], drafts[number]
        is_under_way = unit.present and unit.controller == side and unit.status != Status.CARRIED
        if is_under_way and not draft.withdraw and not space.ships[number].is_fighter_group:
            clear_goal(draft)
            draft.helm, draft.withdraw, draft.turn, draft.accelerate = Helm.GOAL, True, 0, 0
            draft.after, draft.then_turn, draft.then_accelerate, draft.push = 0, 0, 0, 0
