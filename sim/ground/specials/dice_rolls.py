"""This module covers special rules that modify the rolls for initiative and to hit."""

import attrs

from sim.core.names import counted
from sim.core.scenario import MAX_TURNS
from sim.core.status import Status
from sim.ground.events import Surprised
from sim.ground.profile import PHYSICAL, Blow
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.piece import Piece
from sim.ground.state.selection import WHO_KEYS, Context, Who

MAX_MODIFIER = 4
"""Two such modifiers, one for each side, still leave either able to win."""


def _read_modifier(table: Table) -> Fields:
    return {
        "modifier": table["modifier"].integer(-MAX_MODIFIER, MAX_MODIFIER),
        "turns": table["turns"].integer(1, MAX_TURNS, default=MAX_TURNS),
    }


def _lasting(turns: int) -> str:
    return "" if turns == MAX_TURNS else f" for the first {counted(turns, 'turn')}"


@attrs.frozen(kw_only=True)
class Initiative(Special):
    side: int
    modifier: int
    turns: int

    name = "initiative"
    keys = ("side", "modifier", "turns")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        return {"side": context.side(table["side"])} | _read_modifier(table)

    def words(self, sides: tuple[str, ...]) -> str:
        return f"the {sides[self.side]} side has {self.modifier:+} to its initiative{_lasting(self.turns)}."

    def initiative(self, battle: BattleState, side: int) -> int:
        return self.modifier if side == self.side and battle.turn <= self.turns else 0


@attrs.frozen(kw_only=True)
class Surprise(Special):
    """It remembers the turn of the first sighting."""

    side: int
    sight_of: Who
    modifier: int
    turns: int

    name = "surprise"
    has_public_memory = True
    keys = ("side", "sight_of", "modifier", "turns")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        sight_of = context.who(table["sight_of"].table(WHO_KEYS))
        return {"side": context.side(table["side"]), "sight_of": sight_of} | _read_modifier(table)

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"the {sides[self.side]} side has {self.modifier:+} to its initiative for the "
            f"{counted(self.turns, 'turn')} after the one in which it first sees any {self.sight_of.words}."
        )

    def initiative(self, battle: BattleState, side: int) -> int:
        sighted = battle.memory[self.number]
        return self.modifier if side == self.side and 0 < sighted < battle.turn <= sighted + self.turns else 0

    def after_movement(self, battle: BattleState) -> None:
        for unit in () if battle.memory[self.number] else sorted(self.sight_of.units):
            piece = battle.pieces[unit]
            is_abroad = piece.side != self.side and not piece.is_hidden
            is_there = piece.status == Status.ACTIVE or piece.attacked_on == battle.turn  # though it may have died
            if is_abroad and is_there and any(battle.sight(each, piece) for each in battle.on_field(self.side)):
                battle.memory[self.number] = battle.turn
                battle.emit(Surprised(unit))
                return

    def end_turn(self, battle: BattleState) -> None:
        self.after_movement(battle)  # one may have given itself away by firing


@attrs.frozen(kw_only=True)
class ToHit(Special):
    who: Who
    modifier: int
    turns: int
    is_physical: bool

    name = "to hit"
    keys = (*WHO_KEYS, "modifier", "turns", "attacks")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        is_physical = bool(table["attacks"].choice({"all": False, "physical": True}, default=False))
        return {"who": context.who(table), "is_physical": is_physical} | _read_modifier(table)

    def words(self, sides: tuple[str, ...]) -> str:
        attack = "physical attack" if self.is_physical else "attack"
        return (
            f"{self.who.each} has {self.modifier:+} to the number that it needs in any {attack}{_lasting(self.turns)}."
        )

    def to_hit(self, battle: BattleState, piece: Piece, target: Piece | None, blow: Blow) -> int:
        applies = piece.id in self.who.units and battle.turn <= self.turns
        return self.modifier if applies and (blow in PHYSICAL or not self.is_physical) else 0
