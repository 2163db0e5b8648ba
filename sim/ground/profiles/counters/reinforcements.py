"""This module covers reinforcement tables, and a race to leave before one of their rows comes up."""

import re
from collections.abc import Iterable

import attrs

from sim.core.dice import roll_total
from sim.core.entries import Entry
from sim.core.events import UnitId
from sim.core.names import listed, straighten
from sim.ground.profiles.counters.counter import Counter
from sim.ground.profiles.counters.events import ReinforcementsRolled
from sim.ground.profiles.counters.types import MECH
from sim.ground.rules.victory import Objective
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.piece import Piece
from sim.ground.state.selection import Context

MAX_ROWS = 50


@attrs.frozen
class Row:
    rolls: range
    name: str
    units: tuple[UnitId, ...]


def _read_rolls(entry: Entry) -> range:
    found = re.fullmatch(r"([0-9]{1,2})(?:\s*-\s*([0-9]{1,2}))?", straighten(str(entry.value)[:20]).strip())
    if found is None or int(found[2] or found[1]) < int(found[1]):
        entry.expect('a total or a span of them, such as 7 or "8-9"')
        return range(0)
    return range(int(found[1]), int(found[2] or found[1]) + 1)


@attrs.frozen(kw_only=True)
class Reinforcements(Special):
    """Each turn's roll is made as the one before ends, so that those who come can be given orders."""

    side: int
    dice: int
    rows: tuple[Row, ...]
    after_artillery: int

    name = "reinforcements"
    keys = ("side", "dice", "rows", "after_artillery")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        side, rows = context.side(table["side"]), list[Row]()
        for entry in table["rows"].items(MAX_ROWS):
            row = entry.table(["roll", "formation", "name"])
            name, units = context.formation(row["formation"], side)
            rows.append(Row(_read_rolls(row["roll"]), row["name"].name() if row["name"] else name, units))
            if any(set(other.rolls) & set(rows[-1].rolls) for other in rows[:-1]):
                row["roll"].refuse("another row has this roll too; expected one row for each")
        bonus = table["after_artillery"].integer(0, 6, default=0)
        return {"side": side, "dice": table["dice"].integer(1, 3), "rows": tuple(rows), "after_artillery": bonus}

    def words(self, sides: tuple[str, ...]) -> str:
        bonus = f", plus {self.after_artillery} if the enemy's off-board artillery fired in the last turn"
        rows = (f"{'-'.join(map(str, sorted({row.rolls[0], row.rolls[-1]})))} brings {row.name}" for row in self.rows)
        return (
            f"each turn the {sides[self.side]} side rolls {self.dice}d6{bonus * bool(self.after_artillery)}. "
            f"Once only, {listed(rows)}."
        )

    def withholds(self, unit: int) -> bool:
        return any(unit in row.units for row in self.rows)

    def set_up(self, battle: BattleState) -> None:
        self.end_turn(battle)

    def end_turn(self, battle: BattleState) -> None:
        if not all(piece.called_for for row in self.rows for piece in battle.among(row.units)):
            self._roll(battle)

    def _roll(self, battle: BattleState) -> None:
        """A total beyond the dice's highest counts as that."""
        guns = (each for each in battle.cast if each.side != self.side and each.card.is_off_board)
        bonus = self.after_artillery * any(isinstance(each, Counter) and each.has_fired for each in guns)
        total = min(roll_total(battle.dice, self.dice, 6) + bonus, 6 * self.dice)
        row = next((row for row in self.rows if total in row.rolls), Row(range(0), "", ()))
        called = [piece for piece in battle.among(row.units) if not piece.called_for]
        for piece in called:
            piece.called_for = battle.turn + 1
        battle.emit(ReinforcementsRolled(self.side, total, row.name if called else ""))


@attrs.frozen(kw_only=True)
class Race(Special):
    """It remembers the points earned in time."""

    side: int
    formation: str
    rivals: tuple[UnitId, ...]
    for_a_mech: int
    for_another: int
    forfeit: int

    name = "race"
    has_public_memory = True
    keys = ("side", "before", "mech", "other", "forfeit")

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        formation, rivals = context.formation(table["before"])
        mech, other, forfeit = (table[key].integer(0, 10_000) for key in ("mech", "other", "forfeit"))
        fields = {"for_a_mech": mech, "for_another": other, "forfeit": forfeit}
        return {"side": context.side(table["side"]), "formation": formation, "rivals": rivals} | fields

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"the {sides[self.side]} side scores {self.for_a_mech} for each 'Mech lance and {self.for_another} for "
            f"each other unit that exits before {self.formation} arrives. If none does, its enemy scores "
            f"{self.forfeit}."
        )

    def after_movement(self, battle: BattleState) -> None:
        if not self._is_over(battle):
            exited = (each for each in battle.forces[self.side] if each.has_exited)
            battle.memory[self.number] = sum(self.prize_for_exit(battle, each) for each in exited)

    def prize_for_exit(self, battle: BattleState, piece: Piece) -> int:
        return (self.for_a_mech if piece.card.kind == MECH else self.for_another) * (piece.side == self.side)

    def points_for(self, battle: BattleState, side: int) -> int:
        earned = battle.memory[self.number]
        return earned if side == self.side else 0 if earned else self.forfeit

    def objectives(self, sides: int) -> Iterable[Objective]:
        words = f"a unit exits before {self.formation} arrives"
        yield Objective(self.side, words, lambda battle: battle.memory[self.number] > 0)

    def counsels_silence(self, battle: BattleState, piece: Piece) -> bool:
        """Its guns would hurry the enemy on, before the forfeit is safe."""
        is_gun = piece.side == self.side and piece.card.is_off_board
        return is_gun and not battle.memory[self.number] and not self._is_over(battle)

    def counsels_leaving(self, battle: BattleState, piece: Piece) -> bool:
        """The fastest runs, to save the forfeit."""
        if piece.side != self.side or battle.memory[self.number] or self._is_over(battle):
            return False
        return piece is max(battle.on_field(self.side), key=lambda each: (each.mobility.walk, -each.points))

    def _is_over(self, battle: BattleState) -> bool:
        return any(0 < battle.pieces[unit].called_for <= battle.turn for unit in self.rivals)
