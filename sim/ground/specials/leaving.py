"""This module covers special rules on leaving the map. Without one, no unit can."""

from collections.abc import Iterable

import attrs

from sim.core.dice import roll
from sim.core.names import counted
from sim.core.scenario import MAX_TURNS
from sim.core.status import Status
from sim.ground.events import Balk, WithdrawalBegun, WithdrawalRolled
from sim.ground.loading.victory import MAX_LINES, read_tests
from sim.ground.profile import PHYSICAL, Blow
from sim.ground.rules.movement import may_retreat
from sim.ground.rules.victory import Requirements
from sim.ground.specials.special import Fields, Special, Table, WayOut
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge, is_in_front
from sim.ground.state.piece import Piece
from sim.ground.state.selection import WHO_KEYS, Context, Who
from sim.ground.state.zones import EDGES

POINT_BREAKS_AT = 3  # members lost or crippled


@attrs.frozen(kw_only=True)
class ForcedWithdrawal(Special):
    side: int
    edge: Edge
    only_returns_fire: bool

    name = "forced withdrawal"
    keys = ("side", "edge", "only_returns_fire")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {
            "side": context.side(table["side"]),
            "edge": table["edge"].choice(EDGES) or Edge.NORTH,
            "only_returns_fire": table["only_returns_fire"].flag(default=False),
        }

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"a crippled {sides[self.side]} unit must leave by the {self.edge.word} edge. It makes no physical attack, "
            "and fires only ahead, on an enemy that is nearer that edge"
            f"{', and only if it has itself been attacked in this turn or the last' * self.only_returns_fire}."
        )

    def ways_out(self) -> Iterable[WayOut]:
        return [WayOut(self.side, self.edge, is_exit=False)]

    def home_for(self, piece: Piece) -> Edge | None:
        return self.edge if piece.side == self.side else None

    def why_cannot_attack(self, battle: BattleState, piece: Piece, target: Piece, blow: Blow) -> Balk | None:
        if piece.side != self.side or not piece.is_withdrawing:
            return None
        is_in_the_way = battle.board.gap(target.hex, self.edge) < battle.board.gap(piece.hex, self.edge)
        is_provoked = not self.only_returns_fire or piece.attacked_on >= max(1, battle.turn - 1)
        is_allowed = is_in_the_way and is_provoked and is_in_front(piece.facing, target.hex - piece.hex)
        return None if is_allowed and blow not in PHYSICAL else Balk.WITHDRAWING

    def end_turn(self, battle: BattleState) -> None:
        for piece in battle.on_field(self.side):
            if not piece.is_withdrawing and _must_withdraw(battle, piece) and may_retreat(battle, piece):
                piece.is_withdrawing = True
                battle.reveal(piece)
                battle.emit(WithdrawalBegun(piece.id, self.edge))


def _must_withdraw(battle: BattleState, piece: Piece) -> bool:
    party = battle.party_of(piece)
    broken = sum(each.is_crippled or each.status == Status.DESTROYED for each in party)
    return broken >= min(POINT_BREAKS_AT, len(party))


@attrs.frozen(kw_only=True)
class Exit(Special):
    who: Who
    edge: Edge
    openers: tuple[Requirements, ...]  # any of which opens it; with none it is always open

    name = "exit"
    keys = (*WHO_KEYS, "edge", "opens")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        openers = tuple(read_tests(each.table(["when"])["when"], context) for each in table["opens"].items(MAX_LINES))
        return {"who": context.who(table), "edge": table["edge"].choice(EDGES) or Edge.NORTH, "openers": openers}

    def words(self, sides: tuple[str, ...]) -> str:
        once = f"once {'; or '.join(terms.words for terms in self.openers)}, " if self.openers else ""
        return f"{once}{self.who.each} may leave by the {self.edge.word} edge, and has then exited."

    def ways_out(self) -> Iterable[WayOut]:
        return [WayOut(self.who.side, self.edge, is_exit=True)]

    def exit_for(self, battle: BattleState, piece: Piece) -> Edge | None:
        is_open = not self.openers or any(terms.hold(battle) for terms in self.openers)
        return self.edge if piece.id in self.who.units and is_open else None


@attrs.frozen(kw_only=True)
class WithdrawalRoll(Special):
    """It remembers whether the roll has been made."""

    side: int
    edge: Edge
    first_turn: int

    name = "withdrawal roll"
    has_public_memory = True
    keys = ("side", "edge", "from_turn")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {
            "side": context.side(table["side"]),
            "edge": table["edge"].choice(EDGES) or Edge.NORTH,
            "first_turn": table["from_turn"].integer(1, MAX_TURNS),
        }

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"as turn {self.first_turn} begins the {sides[self.side]} side rolls a die, needing 1, and then one more "
            f"each turn. Once it succeeds, or after {counted(5, 'failure')}, its units may exit by the "
            f"{self.edge.word} edge."
        )

    def ways_out(self) -> Iterable[WayOut]:
        return [WayOut(self.side, self.edge, is_exit=True)]

    def begin_turn(self, battle: BattleState) -> None:
        need = battle.turn - self.first_turn + 1
        if need > 0 and not battle.memory[self.number]:
            is_allowed = need >= 6 or roll(battle.dice, 6) <= need
            battle.memory[self.number] = int(is_allowed)
            battle.emit(WithdrawalRolled(self.side, need, is_allowed))

    def exit_for(self, battle: BattleState, piece: Piece) -> Edge | None:
        return self.edge if piece.side == self.side and battle.memory[self.number] else None
