"""This module holds the special rules of a gang fight that act while it goes on."""

from collections.abc import Iterable

import attrs

from sim.core.dice import roll
from sim.core.names import counted
from sim.core.rule import NOBODY
from sim.core.scenario import MAX_TURNS
from sim.core.status import Status
from sim.ground.profiles.gangs.events import TideTurned
from sim.ground.profiles.gangs.figures import FEET
from sim.ground.profiles.gangs.ledger import crew_of, deal, gang_of, ledger_of, near, present
from sim.ground.profiles.gangs.terms import HAND
from sim.ground.specials.special import Fields, Special, Table, WayOut
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Edge
from sim.ground.state.piece import NEVER, Piece
from sim.ground.state.selection import Context
from sim.ground.state.zones import Zone, entrance_by

HELD_BACK = NEVER - 1  # in place of the turn for which a defender is called
STANDS_WITHIN = 8  # inches of an enemy, at which the captain has a defender fight rather than run


@attrs.frozen(kw_only=True)
class AfterRounds(Special):
    rounds: int

    keys = ("after_round",)

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {"rounds": table["after_round"].integer(1, MAX_TURNS)}


@attrs.frozen(kw_only=True)
class SurpriseAttack(Special):
    name = "surprise attack"

    def words(self, sides: tuple[str, ...]) -> str:
        return "in round 1 the attacker has priority, whatever any card says, and one more fighter in each group."


@attrs.frozen(kw_only=True)
class TurningTide(AfterRounds):
    name = "turning tide"

    def words(self, sides: tuple[str, ...]) -> str:
        return f"after round {self.rounds}, the defenders who were held back come on by an edge that a die picks."

    def end_turn(self, battle: BattleState) -> None:
        side = 1 - ledger_of(battle).attacker
        late = [each for each in crew_of(battle, side) if each.called_for == HELD_BACK]
        if late and battle.turn >= self.rounds:
            edge = battle.board.along(Edge(roll(battle.dice, len(Edge)) - 1))
            doors = [spot for spot in edge if battle.board.cells[spot].terrain in FEET.extra] or edge
            for number, piece in enumerate(late):
                piece.called_for = battle.turn + 1
                battle.put(piece, doors[(len(doors) // 2 + number) % len(doors)])
            battle.emit(TideTurned(side, tuple(each.id for each in late)))

    def entrance_for(self, battle: BattleState, piece: Piece) -> Zone | None:
        return entrance_by(battle.board, [nearest_edge(battle, piece)]) if piece.called_for else None


@attrs.frozen(kw_only=True)
class Escape(AfterRounds):
    name = "escape"

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f'a defender may "exit" by any edge. After round {self.rounds} so may an attacker, which then counts as a '
            "casualty for its gang's bottle tests."
        )

    def ways_out(self) -> Iterable[WayOut]:
        return [WayOut(NOBODY, edge, is_exit=True) for edge in Edge]

    def exit_for(self, battle: BattleState, piece: Piece) -> Edge | None:
        is_open = piece.side != ledger_of(battle).attacker or battle.turn > self.rounds
        return nearest_edge(battle, piece) if is_open else None

    def counsels_staying(self, battle: BattleState, piece: Piece) -> bool:
        """Attackers stay. So does a defender with an enemy on top of it, and a latecomer while others are in danger."""
        fighter = next(each for each in crew_of(battle, piece.side) if each is piece)
        if fighter.is_down or piece.status is Status.WAITING:
            return not fighter.is_down
        is_needed = piece.called_for > 0 and any(f.is_steady and not f.called_for for f in present(battle, piece.side))
        is_pressed = any(each.is_steady for each in near(battle, fighter, 1 - piece.side, STANDS_WITHIN))
        is_nearly_out = battle.board.gap(piece.hex, nearest_edge(battle, piece)) < piece.mobility.sprint
        return piece.side == ledger_of(battle).attacker or is_needed or (is_pressed and not is_nearly_out)


@attrs.frozen(kw_only=True)
class LateBottleTests(AfterRounds):
    name = "late bottle tests"

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"there are none in the first {counted(self.rounds, 'round')}. A gang that passes one draws a tactics card."
        )


@attrs.frozen(kw_only=True)
class TacticsCards(Special):
    name = "tactics cards"

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"the attacker chooses {HAND} and the defender draws {HAND}; an underdog draws one more for each point of "
            "its bonus, unless it takes experience. Each is played at its first chance."
        )

    def set_up(self, battle: BattleState) -> None:
        for side, tab in enumerate(ledger_of(battle).sides):
            gang = gang_of(battle, side)
            chosen = (
                (gang.wanted or tuple(dict.fromkeys(gang.deck))[:HAND])
                if side == ledger_of(battle).attacker
                else (None,) * HAND
            )
            for card in (*chosen, *[None] * tab.underdog_bonus * gang.underdog_takes_cards):
                deal(battle, side, card)


def nearest_edge(battle: BattleState, piece: Piece) -> Edge:
    return min(Edge, key=lambda edge: battle.board.gap(piece.hex, edge))


def is_still_to_come(piece: Piece) -> bool:
    return piece.status is Status.WAITING and piece.called_for != NEVER
