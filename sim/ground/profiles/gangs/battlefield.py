"""This module generates a Zone Mortalis, a Sector Mechanicus or a hybrid, on nine tiles.

The tiles' own plans are ours.
"""

import functools
import itertools
from collections.abc import Iterator

import attrs

from sim.core.dice import Dice, roll, roll_total, seed_dice
from sim.ground.profiles.gangs.events import BattlefieldLaid
from sim.ground.profiles.gangs.terms import SEEDS, Field, FightOptions
from sim.ground.specials.special import Fields, Special, Table
from sim.ground.state.battle import BattleState
from sim.ground.state.board import Board
from sim.ground.state.grid import STEPS, Hex, bearing, hex_at, length, place_of, within
from sim.ground.state.scenario import Stage
from sim.ground.state.selection import Context
from sim.ground.state.terrain import Cell, Structure, Terrain, cell_of

CLEARING = 6  # inches round the centre
LEAST_SIDE = 30
MECHANICUS_ON = 4
PLATFORM = 3  # levels
LAYOUT_STREAM = 3000  # of dice, which no battle rolls
KINDS = len(Field) + 1  # by which a seed is multiplied, to make a layout with room for its field

Wall = tuple[float, float, float, float, bool]
"""A wall has two ends, in shares of a tile, and may have a door. None reaches the tile's edge, so no room is sealed."""
PLANS: tuple[tuple[Wall, ...], ...] = (
    ((0.15, 0.5, 0.85, 0.5, True),),
    ((0.25, 0.25, 0.85, 0.25, True), (0.25, 0.25, 0.25, 0.8, False)),
    ((0.2, 0.25, 0.8, 0.25, True), (0.2, 0.25, 0.2, 0.7, False), (0.8, 0.25, 0.8, 0.7, False)),
    ((0.15, 0.3, 0.6, 0.3, False), (0.4, 0.75, 0.85, 0.75, True)),
    ((0.15, 0.3, 0.85, 0.3, False), (0.5, 0.3, 0.5, 0.85, True)),
    ((0.3, 0.15, 0.3, 0.55, False), (0.7, 0.45, 0.7, 0.85, False)),
)


@attrs.frozen(kw_only=True)
class Battlefield(Special):
    name = "battlefield"
    precedence = -2

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        if min(context.board.columns, context.board.rows) < LEAST_SIDE or context.board.highest:
            table["rule"].refuse(
                f"a battlefield needs an open map of {LEAST_SIDE} hexes a side or more, such as map = [42, 36]"
            )
        return {}

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"a hex is an inch. Unless the players choose, it is a Sector Mechanicus on {MECHANICUS_ON} or more, with "
            f"machinery and platforms outside a clearing of {CLEARING} inches; or else a Zone Mortalis, of walled "
            "tiles round a blank one, each with scatter or a ductway, and each door open on an even roll and "
            "otherwise locked. Either has 2D3 pieces of scatter in the middle."
        )

    def set_up(self, battle: BattleState) -> None:
        terms = terms_of(battle.stage)
        field = terms.fields[len(terms.fields) > 1 and roll(battle.dice, 6) >= MECHANICUS_ON]
        battle.lay_out(layout_of(field, roll(battle.dice, SEEDS) if terms.seed is None else terms.seed))
        battle.emit(BattlefieldLaid(field))

    def battlefield(self, stage: Stage, layout: int) -> tuple[Board, tuple[Structure, ...]]:
        return generate(stage.bare_board.columns, stage.bare_board.rows, layout)


def terms_of(stage: Stage) -> FightOptions:
    assert isinstance(stage.scale, FightOptions)
    return stage.scale


def layout_of(field: Field, seed: int) -> int:
    return seed * KINDS + field


def field_of(layout: int) -> Field:
    """A map of the scenario's own is taken for a Sector Mechanicus."""
    return Field(layout % KINDS or Field.SECTOR_MECHANICUS)


def inches_from_middle(board: Board, field: Field, spot: Hex) -> int:
    """Measure from the clearing, or in a Zone Mortalis from the centre tile. It is 0 inside."""
    if field != Field.ZONE_MORTALIS:
        return max(0, length(spot - board.middle) - CLEARING)
    (x, y), (columns, rows) = place_of(spot), _tile(board.columns, board.rows, 1, 1)
    return length(spot - hex_at(min(max(x, columns[0]), columns[-1]), min(max(y, rows[0]), rows[-1])))


@functools.lru_cache(maxsize=4)
def generate(columns: int, rows: int, layout: int) -> tuple[Board, tuple[Structure, ...]]:
    cells = {hex_at(x, y): cell_of(Terrain.CLEAR, 0) for x in range(1, columns + 1) for y in range(1, rows + 1)}
    builder, field = _Builder(cells, hex_at((columns + 1) // 2, (rows + 1) // 2)), field_of(layout)
    seed_dice(builder.dice, abs(layout) // KINDS, LAYOUT_STREAM)
    builder.strew_the_middle()
    for across, down in (each for each in itertools.product(range(3), repeat=2) if each != (1, 1)):
        is_walled = field == Field.ZONE_MORTALIS or (field == Field.HYBRID and roll(builder.dice, 2) == 1)
        (builder.wall if is_walled else builder.pile)(*_tile(columns, rows, across, down))
    doors = tuple(builder.hang_doors())
    return Board(columns, rows, cells).with_structures(doors), doors


def _tile(columns: int, rows: int, across: int, down: int) -> tuple[range, range]:
    return range(1 + across * columns // 3, 1 + (across + 1) * columns // 3), range(
        1 + down * rows // 3, 1 + (down + 1) * rows // 3
    )


@attrs.define
class _Builder:
    cells: dict[Hex, Cell]
    middle: Hex
    dice: Dice = attrs.Factory(Dice)
    doorways: list[Hex] = attrs.Factory(list)

    def strew_the_middle(self) -> None:
        count, first = roll_total(self.dice, 2, 3), roll(self.dice, 18)
        ring = sorted((step for step in within(3) if length(step) == 3), key=bearing)
        for number in range(count):
            place = first + number * len(ring) // count
            for step in (ring[place % len(ring)], ring[(place + 1) % len(ring)]):
                self.cells[self.middle + step] = cell_of(Terrain.BARRICADE, 0)

    def wall(self, columns: range, rows: range) -> None:
        plan, turn, plain = PLANS[roll(self.dice, len(PLANS)) - 1], roll(self.dice, 4), list[Hex]()
        for *shares, has_door in plan:
            x0, y0, x1, y1 = (1 - share if turn > 2 else share for share in shares)
            xs, ys = ((y0, y1), (x0, x1)) if turn % 2 else ((x0, x1), (y0, y1))
            run = [hex_at(x, y) for x in _part(columns, *xs) for y in _part(rows, *ys)]
            self.cells.update(dict.fromkeys(run, cell_of(Terrain.WALL, 0)))
            self.doorways += [run[len(run) // 2]] * bool(has_door)
            plain.append(run[len(run) // 2 - 1 - bool(has_door)])
        if roll(self.dice, 3) == 3:
            self.cells[plain[-1]] = cell_of(Terrain.DUCTWAY, 0)
        else:
            self._strew(columns, rows)

    def pile(self, columns: range, rows: range) -> None:
        for cell, radius in ((cell_of(Terrain.CLEAR, PLATFORM), 2), (cell_of(Terrain.WALL, 0), 1)):
            centre = self._somewhere(columns[3:-3], rows[3:-3])
            spots = (centre + step for step in (0, *within(radius)))
            self.cells.update({spot: cell for spot in spots if length(spot - self.middle) > CLEARING})
        self._strew(columns, rows)

    def hang_doors(self) -> Iterator[Structure]:
        for spot in self.doorways:
            self.cells[spot] = cell_of(Terrain.OPEN_DOOR, 0)
            if roll(self.dice, 6) % 2:
                yield Structure(name="door", hex=spot, terrain=Terrain.LOCKED_DOOR)

    def _strew(self, columns: range, rows: range) -> None:
        for _ in range(roll(self.dice, 3)):
            spot = self._somewhere(columns[1:-1], rows[1:-1])
            for each in (spot, spot + STEPS[roll(self.dice, 6) - 1]):
                if self.cells[each].terrain is Terrain.CLEAR and length(each - self.middle) > CLEARING:
                    self.cells[each] = cell_of(Terrain.BARRICADE, self.cells[each].level)

    def _somewhere(self, columns: range, rows: range) -> Hex:
        return hex_at(columns[roll(self.dice, len(columns)) - 1], rows[roll(self.dice, len(rows)) - 1])


def _part(whole: range, start: float, end: float) -> range:
    first, last = sorted(round(share * (len(whole) - 1)) for share in (start, end))
    return whole[first : last + 1]
