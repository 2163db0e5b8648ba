"""This module holds the six methods of deployment.

Each turn's roll is made as the one before ends, so that orders can be given.
"""

from collections.abc import Sequence

import attrs

from sim.core.dice import roll
from sim.core.entries import Entry
from sim.core.names import fold
from sim.core.orders import Helm, TaskKind, add_task, task_of
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.ground.profiles.destiny.events import DelayRolled, EdgeNominated, MethodRolled
from sim.ground.profiles.destiny.hardware import Hardware, check_force
from sim.ground.profiles.destiny.ledger import ledger_of, options_of
from sim.ground.profiles.destiny.terms import ROLL, Method, Skirmish
from sim.ground.rules.layout import open_to
from sim.ground.specials.special import Special
from sim.ground.state.battle import BattleState
from sim.ground.state.board import Board
from sim.ground.state.grid import Edge, length
from sim.ground.state.piece import Piece
from sim.ground.state.zones import EDGES, Zone, entrance_by

EVERYONE = 10_000
FIRST_TURN = {Method.MEETING: 1, Method.OUTFLANK: 2, Method.SCOUT: 1, Method.LOST: 1, Method.DELAYED: 2}
LATER_TURNS = {Method.MEETING: 1, Method.OUTFLANK: 1, Method.LOST: 1}
DELAY_NEED = 8  # less the turn


def read_camp(table: dict[str, Entry], cards: Sequence[Hardware], scale: Skirmish, others: Sequence[Edge]) -> Edge:
    """Read a side's own edge."""
    check_force(table, cards, scale)
    given = table["deployment"].members()
    if (
        given.keys() != {"enter", "edge"}
        or given["enter"].value is not True
        or not isinstance(given["edge"].value, str)
    ):
        table["deployment"].expect('the side\'s own edge, such as { enter = true, edge = "south" }')
        return Edge.NORTH
    edge = EDGES.get(fold(given["edge"].value), Edge.NORTH)  # reading its zone has refused any other
    if edge in others:
        given["edge"].refuse(f"another side has the {edge.word} edge; expected one for each side")
    return edge


def edge_of(battle: BattleState, side: int) -> Edge:
    edge: Edge = battle.stage.camps[side]
    return edge


@attrs.frozen(kw_only=True)
class Deployment(Special):
    def words(self, sides: tuple[str, ...]) -> str:
        return (
            "a die picks one of six methods. In Force: all come on in turn 1. Meeting: one a turn. Outflank: two, and "
            "then one a turn by a flank. Scout: the fastest, and then the rest. Lost: one a turn, by an edge that the "
            "enemy picks. Delayed: two, and the rest on a 6 in turn 2, a 5 in turn 3, and so on. Those with an order "
            "to move come first, and otherwise they come in the order of the roster."
        )

    def set_up(self, battle: BattleState) -> None:
        chosen, method = options_of(battle).deployment, Method.IN_FORCE
        for side in range(len(battle.sides)):
            if side == 0 or chosen != ROLL:
                method = chosen if isinstance(chosen, Method) else Method(roll(battle.dice, 6))
            battle.update_ledger(side, method=method)
            battle.emit(MethodRolled(side, method))
        self.end_turn(battle)

    def end_turn(self, battle: BattleState) -> None:
        turn = battle.turn + 1
        for side, tab in enumerate(ledger_of(battle).sides):
            waiting = [each for each in battle.forces[side] if each.status is Status.WAITING]
            due = _due(battle, side, waiting, turn) if waiting else []
            if due and tab.method == Method.LOST:
                battle.update_ledger(side, door=(door := _nominate(battle, side)))
                battle.emit(EdgeNominated(side, door))
            edges = _edges_for(battle, side, turn)
            for piece in waiting:
                piece.called_for = turn if piece in due else turn + 1
                if piece in due and all(battle.board.gap(piece.hex, edge) for edge in edges):
                    doors = open_to(piece.card, battle.board, _from_the_middle(battle.board, edges[0]), ())
                    battle.put(piece, next(doors, piece.hex))

    def begin_turn(self, battle: BattleState) -> None:
        """Those that are picked are marked `first`, so that the orders as recorded pick the same again."""
        for side, tab in enumerate(ledger_of(battle).sides):
            due = [each for each in battle.forces[side] if battle.is_due(each, battle.turn)]
            due.sort(key=lambda each: 0 if task_of(each.order, TaskKind.FIRST) else 1 + (each.order.helm != Helm.GOAL))
            quota = (FIRST_TURN if battle.turn == 1 else LATER_TURNS).get(tab.method, EVERYONE)
            for piece in due[quota:]:
                piece.called_for = battle.turn + 1
            for piece in due[:quota] if due[quota:] else ():
                if not task_of(piece.order, TaskKind.FIRST):
                    add_task(piece.order, TaskKind.FIRST, NOBODY, 0)

    def entrance_for(self, battle: BattleState, piece: Piece) -> Zone | None:
        return entrance_by(battle.board, _edges_for(battle, piece.side, piece.called_for))


def _due(battle: BattleState, side: int, waiting: list[Piece], turn: int) -> list[Piece]:
    """Return the pieces from among which the turn's arrivals are taken."""
    method = ledger_of(battle).sides[side].method
    if method == Method.SCOUT and turn == 1:
        return [each for each in waiting if each.card.movement == max(other.card.movement for other in waiting)]
    if method == Method.DELAYED and turn > 1:
        need = max(1, DELAY_NEED - turn)
        has_arrived = roll(battle.dice, 6) >= need
        battle.emit(DelayRolled(side, need, has_arrived))
        return waiting if has_arrived else []
    return waiting


def _edges_for(battle: BattleState, side: int, turn: int) -> list[Edge]:
    tab, own = ledger_of(battle).sides[side], edge_of(battle, side)
    flanks = [edge for edge in _round_from(own)[::-1] if edge not in battle.stage.camps]
    if tab.method == Method.OUTFLANK and turn > 1 and flanks:
        return flanks
    return [own if tab.door is None else tab.door]


def _nominate(battle: BattleState, side: int) -> Edge:
    """A side gives its enemy the edge that is furthest from its other units, or at first the one on its left."""
    friends = battle.on_field(side)

    def remoteness(edge: Edge) -> int:
        return min((length(_from_the_middle(battle.board, edge)[0] - each.hex) for each in friends), default=0)

    return max(_round_from(edge_of(battle, side)), key=remoteness)


def _round_from(edge: Edge) -> list[Edge]:
    return [Edge((edge + turn) % len(Edge)) for turn in range(1, len(Edge) + 1)]


def _from_the_middle(board: Board, edge: Edge) -> list[int]:
    spots = board.along(edge)
    return [spots[number] for number in sorted(range(len(spots)), key=lambda n: abs(2 * n - len(spots)))]
