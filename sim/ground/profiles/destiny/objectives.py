"""This module covers Capture, Raid and Loot, and the race to ten points."""

from collections.abc import Iterable
from typing import Any

import attrs

from sim.core.dice import roll
from sim.core.names import listed, plainly_keyed
from sim.core.scenario import MAX_TURNS
from sim.core.status import Status
from sim.ground.events import Balk
from sim.ground.profiles.destiny.deployment import edge_of
from sim.ground.profiles.destiny.events import LootDropped, LootTaken, ObjectivePlaced
from sim.ground.profiles.destiny.ledger import RAID_POINTS, Token, change_token, ledger_of, options_of, points_of, score
from sim.ground.profiles.destiny.terms import Prize
from sim.ground.rules.victory import Objective, for_each_side
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge, Hex, hex_in_words, length, place_of
from sim.ground.state.piece import Piece
from sim.ground.state.selection import Context
from sim.ground.state.zones import read_hex

WINNING_POINTS = 10
LOOT_POINTS = 5
RAID_DAMAGE = 3  # in one activation
RAIDING_RANGE = 3  # from which the captain likes to fire


@attrs.frozen(kw_only=True)
class Objectives(Special):
    spots: tuple[Hex, ...]

    name = "objectives"
    keys = ("hexes",)

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        spots = (read_hex(each, context.board) for each in table["hexes"].items(len(context.sides)))
        return {"spots": tuple(dict.fromkeys(spot for spot in spots if spot is not None))}

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"a die makes each token, at {listed(hex_in_words(spot) for spot in self.spots)}, one of "
            "three. Capture: a unit that ends its activation on it scores 1. Raid: the side that has it on its right "
            f"starts with {RAID_POINTS} points, and hands over one for each activation in which it takes {RAID_DAMAGE} "
            f'damage. Loot: a unit on it may spend its move to "pick up", and scores {LOOT_POINTS} at its own edge; '
            "meanwhile it cannot attack, and drops it if it is hit in an arm."
        )

    def set_up(self, battle: BattleState) -> None:
        for spot in self.spots:
            chosen = options_of(battle).objectives
            prize = chosen if isinstance(chosen, Prize) else Prize((roll(battle.dice, 6) + 1) // 2)
            defender = _defender_of(battle, spot) if prize == Prize.RAID else None
            battle.ledger = attrs.evolve(
                battle.ledger, tokens=(*battle.ledger.tokens, Token(place_of(spot), prize, defender))
            )
            battle.emit(ObjectivePlaced(place_of(spot), prize, defender))
            if defender is not None:
                score(battle, defender, RAID_POINTS, prize)

    def begin_turn(self, battle: BattleState) -> None:
        """A referee may have removed a unit that carried loot."""
        for piece in (each for each in battle.cast if each.status is Status.DESTROYED):
            drop_loot(battle, piece, None)

    def objectives(self, sides: int) -> Iterable[Objective]:
        return for_each_side(sides, "it scores by Capture, Raid or Loot", _has_gained)

    def targets_for(self, battle: BattleState, piece: Piece) -> Iterable[Hex]:
        return [each.hex for each in raids_for(battle, piece)]

    def goals_for(self, battle: BattleState, piece: Piece) -> Iterable[Hex]:
        home, board = battle.board.along(edge_of(battle, piece.side)), battle.board
        if is_carrying(battle, piece):
            return sorted(home, key=lambda spot: length(spot - piece.hex))[:1]
        tokens = [each for each in ledger_of(battle).tokens if not each.is_spent and each.carrier is None]
        stands = [
            min(
                (each for each in board.around(spot) if board.cells[each].terrain in piece.card.locomotion.extra),
                key=lambda each: length(each - home[len(home) // 2]),
                default=spot,
            )
            for spot in self.targets_for(battle, piece)
            if piece.firepower(RAIDING_RANGE) > 1
        ]
        return [*(each.hex for each in tokens if each.prize != Prize.RAID), *stands]


@attrs.frozen(kw_only=True)
class Race(Special):
    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"a unit that is destroyed scores its Hardware Points, and none may leave the map. The first side to "
            f"{WINNING_POINTS} points wins at once, and so does the last with a unit left."
        )

    def points_for(self, battle: BattleState, side: int) -> int:
        return points_of(battle, side)

    def objectives(self, sides: int) -> Iterable[Objective]:
        words = f"it reaches {WINNING_POINTS} points"
        return for_each_side(sides, words, lambda battle, side: points_of(battle, side) >= WINNING_POINTS)

    def carried_on(self, data: dict[str, Any]) -> dict[str, Any]:
        """A Veteran is no less so for the loss of the Green that it was traded for."""
        return data | {"options": plainly_keyed(data.get("options", {})) | {"free_veterans": True}}

    def victor(self, battle: BattleState) -> int | None:
        left = {each.side for each in battle.cast if each.status is Status.ACTIVE or battle.is_due(each, MAX_TURNS + 1)}
        return left.pop() if len(left) == 1 and self.ending(battle) is None else None

    def ending(self, battle: BattleState) -> str | None:
        has_won = any(points_of(battle, side) >= WINNING_POINTS for side in range(len(battle.sides)))
        return f"a side has {WINNING_POINTS} points" if has_won else None


def _has_gained(battle: BattleState, side: int) -> bool:
    """Say whether a side has scored by a token, beyond what it has left of a Raid that it defends."""
    ledger = ledger_of(battle)
    return ledger.sides[side].points > sum(
        RAID_POINTS - each.handed_over for each in ledger.tokens if each.defender == side
    )


def raids_for(battle: BattleState, piece: Piece) -> list[Token]:
    tokens = ledger_of(battle).tokens
    return [each for each in tokens if each.prize == Prize.RAID and not each.is_spent and each.defender != piece.side]


def is_carrying(battle: BattleState, piece: Piece) -> bool:
    return any(each.carrier == piece.id for each in ledger_of(battle).tokens)


def loot_under(battle: BattleState, piece: Piece) -> Token | None:
    loose = (each for each in ledger_of(battle).tokens if each.carrier is None and not each.is_spent)
    is_able = piece.status is Status.ACTIVE and not is_carrying(battle, piece)
    return next((each for each in loose if is_able and each.prize == Prize.LOOT and each.hex == piece.hex), None)


def pick_up(battle: BattleState, piece: Piece) -> None:
    if token := loot_under(battle, piece):
        change_token(battle, token, carrier=piece.id)
        battle.emit(LootTaken(piece.id))
    else:
        battle.balk(piece, Balk.NO_LOOT)


def drop_loot(battle: BattleState, piece: Piece, towards: Hex | None) -> None:
    """The attacker has it fall in the next hex that is nearest to itself. A wreck leaves it where it is."""
    for token in (each for each in ledger_of(battle).tokens if each.carrier == piece.id):
        board = battle.board
        beside = [spot for spot in board.around(piece.hex) if board.cells[spot].terrain in piece.card.locomotion.extra]
        spot = piece.hex if towards is None else min(beside, key=lambda spot: length(spot - towards), default=piece.hex)
        change_token(battle, token, carrier=None, place=place_of(spot))
        battle.emit(LootDropped(piece.id, place_of(spot)))


def credit_raid(battle: BattleState, piece: Piece, token: Token, damage: int) -> None:
    if damage >= RAID_DAMAGE and token.defender is not None:
        change_token(battle, token, handed_over=token.handed_over + 1, is_spent=token.handed_over + 1 == RAID_POINTS)
        score(battle, token.defender, -1, Prize.RAID)
        score(battle, piece.side, 1, Prize.RAID)


def score_activation(battle: BattleState, piece: Piece) -> None:
    for token in ledger_of(battle).tokens:
        if token.prize == Prize.CAPTURE and token.hex == piece.hex:
            score(battle, piece.side, 1, Prize.CAPTURE)
        elif token.carrier == piece.id and not battle.board.gap(piece.hex, edge_of(battle, piece.side)):
            change_token(battle, token, carrier=None, is_spent=True)
            score(battle, piece.side, LOOT_POINTS, Prize.LOOT)


def _defender_of(battle: BattleState, spot: Hex) -> int:
    """Of the sides with no Raid yet, return the one that has the hex furthest to its right, seen from its own edge."""

    def leftness(side: int) -> float:
        edge = edge_of(battle, side)
        right, left = (battle.board.gap(spot, Edge((edge + turn) % 4)) for turn in (-1, 1))
        return right / max(1, right + left)

    taken = [each.defender for each in ledger_of(battle).tokens]
    return min((side for side in range(len(battle.sides)) if side not in taken), key=leftness)
