"""This module covers the phases from which a profile makes its turn."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sim.core.dice import roll_2d6
from sim.core.orders import Goal, TaskKind, task_of
from sim.core.status import Cause, Status
from sim.ground.events import Balk, Gait, InitiativeRolled, StructureFell
from sim.ground.rules.attacks import take_attack
from sim.ground.rules.movement import take_move
from sim.ground.rules.riding import let_riders_off, mount_up
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import place_of
from sim.ground.state.piece import Piece


def set_up(battle: BattleState) -> None:
    for special in sorted(battle.stage.specials, key=lambda each: each.precedence):
        special.set_up(battle)
    for piece in battle.cast:
        battle.profile.settle(battle, piece)


def begin_turn(battle: BattleState) -> None:
    battle.turn += 1
    battle.lit.clear()
    for piece in battle.cast:
        piece.begin_turn()
    for special in battle.stage.specials:
        special.begin_turn(battle)


def roll_initiative(battle: BattleState) -> list[int]:
    """Return the sides, from the loser to the winner. Ties are rolled again."""
    sides = range(len(battle.sides))
    modifiers = tuple(sum(special.initiative(battle, side) for special in battle.stage.specials) for side in sides)
    totals: tuple[int, ...] = ()
    while len(set(totals)) < len(sides):
        totals = tuple(roll_2d6(battle.dice) + modifier for modifier in modifiers)
    ranking = sorted(sides, key=totals.__getitem__)
    battle.emit(InitiativeRolled(ranking[-1], totals, modifiers))
    return ranking


def order_of_play(battle: BattleState, seats: Sequence[int] = ()) -> list[int]:
    """Play starts with the side that has or wins the initiative, and goes on round the table."""
    first = next((side for rule in battle.stage.specials if (side := rule.first_to_move()) is not None), None)
    seats = list(seats or range(len(battle.sides)))
    place = seats.index(roll_initiative(battle)[-1] if first is None else first)
    return seats[place:] + seats[:place]


def movement_phase(battle: BattleState, sides: Sequence[int]) -> None:
    mount_up(battle)
    for piece in alternately(battle, [_in_order_of_moving(battle, side) for side in sides]):
        if piece.status in (Status.ACTIVE, Status.WAITING) and piece.gait == Gait.READY:
            if task_of(piece.order, TaskKind.DISMOUNT):
                battle.balk(piece, Balk.NOT_RIDING)
            take_move(battle, piece)
            if piece.status == Status.ACTIVE:
                let_riders_off(battle, piece)
    for special in battle.stage.specials:
        special.after_movement(battle)


def alternately(battle: BattleState, queues: list[list[Piece]]) -> Iterator[Piece]:
    """A side with twice as many left to move moves two in an exchange, and so on. A charge waits for its target."""
    waited: set[int] = set()
    while any(queues):
        fewest = min(len(queue) for queue in queues if queue)
        for queue in queues:
            for _ in range(len(queue) // fewest):
                while _is_waiting_to_charge(battle, queue[0]) and queue[0].id not in waited:
                    waited.add(queue[0].id)
                    queue.append(queue.pop(0))
                yield queue.pop(0)


def activations(
    battle: BattleState,
    sides: Sequence[int],
    rank: Callable[[Any], Any],
    group: Callable[[Any, Any], Any] | None = None,
) -> Iterator[Any]:
    """The sides take turns, a piece at a time, or with the group that it leads from among those yet to act.

    Those told to go `first` do so, and the rest go by rank.
    """
    queues = [
        sorted(
            (
                piece
                for piece in battle.forces[side]
                if piece.status is Status.ACTIVE or battle.is_due(piece, battle.turn)
            ),
            key=lambda piece: (not task_of(piece.order, TaskKind.FIRST), rank(piece)),
        )
        for side in sides
    ]
    while any(queues):
        for queue in queues:
            queue[:] = [piece for piece in queue if piece.status in (Status.ACTIVE, Status.WAITING)]
            party = [queue[0], *(group(queue[0], queue[1:]) if group else ())] if queue else []
            queue[:] = [piece for piece in queue if piece not in party]
            yield from (piece for piece in party if piece.status in (Status.ACTIVE, Status.WAITING))


def combat_phase(battle: BattleState, sides: Sequence[int]) -> None:
    for side in sides:
        for piece in battle.on_field(side):
            take_attack(battle, piece)


def end_phase(battle: BattleState) -> None:
    for structure in battle.clear_away_structures():
        battle.emit(StructureFell(place_of(structure.hex)))
        for piece in battle.cast:
            if piece.hex == structure.hex and piece.status == Status.ACTIVE and not piece.card.is_flying:
                battle.wound(piece, structure.height, Cause.ACCIDENT)
    for piece in list(battle.in_play()):
        battle.profile.settle(battle, piece)
    for special in battle.stage.specials:
        special.end_turn(battle)


def _in_order_of_moving(battle: BattleState, side: int) -> list[Piece]:
    """Those with least to gain by waiting go first: the hidden, the withdrawing and the slow."""
    pieces = [p for p in battle.forces[side] if p.status is Status.ACTIVE or battle.is_due(p, battle.turn)]
    return sorted(pieces, key=lambda p: (not p.is_hidden, not p.is_withdrawing, max(p.mobility.walk, p.mobility.jump)))


def _is_waiting_to_charge(battle: BattleState, piece: Piece) -> bool:
    return piece.order.goal == Goal.CHARGE and battle.pieces[piece.order.mark].gait == Gait.READY
