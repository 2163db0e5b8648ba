"""This module says where a side may deploy or enter."""

from collections.abc import Sequence

import attrs

from sim.core.entries import Entry
from sim.core.names import listed
from sim.core.scenario import COMPASS, DIRECTIONS
from sim.ground.state.board import MAX_HEXES, MAX_SIDE, Board
from sim.ground.state.grid import Edge, Hex, hex_in_words, place_of
from sim.ground.state.piece import Card
from sim.ground.state.terrain import Terrain

EDGES = {edge.word: edge for edge in Edge}
ZONE_KEYS = (
    *("enter", "drop", "edge", "within", "half", "columns", "rows", "hexes", "terrain", "facing", "together"),
    *("mine_rows", "mine_columns"),
)
NO_MANS_LAND = 6  # hexes between a half and the middle of the map


@attrs.frozen
class Zone:
    hexes: frozenset[Hex] = attrs.field(repr=False)
    words: str
    is_entrance: bool = False
    facing: int | None = None
    together: int = 0  # each unit starts so near another of its formation
    is_drop: bool = False  # an entrance from above
    minable: frozenset[Hex] = attrs.field(default=frozenset(), repr=False)
    mine_words: str = ""
    half: Edge | None = None


def read_hex(entry: Entry, board: Board) -> Hex | None:
    """Return None, and note a fault, unless the hex is on the map."""
    known = len(entry.problems.faults)
    column, row = entry.point()
    if (spot := board.find(column, row)) is None and not entry.problems.faults[known:]:
        entry.refuse(f"{column:g},{row:g} is not a hex of the map; {_on_the_map(board)}")
    return spot


def why_cannot_stand(board: Board, card: Card, column: float, row: float) -> str | None:
    """Say why a unit cannot stand there, in words that follow its name."""
    if column % 1 or row % 1:
        return f"cannot stand at {column:g},{row:g}; a hex has whole numbers"
    if (spot := board.find(column, row)) is None:
        return f"would be off the map at {column:g},{row:g}; {_on_the_map(board)}"
    if not card.is_flying and (terrain := board.cells[spot].terrain) not in card.locomotion.extra:
        return f"cannot stand at {column:g},{row:g}: {terrain.word} is impassable to it"
    return None


def read_zone(entry: Entry, board: Board) -> Zone:
    """Every limit given applies."""
    table, hexes, words = entry.table(ZONE_KEYS), set(board.cells), []
    is_entrance, is_drop = table["enter"].flag(default=False), table["drop"].flag(default=False)
    if table["edge"]:
        edges = [edge for each in table["edge"].one_or_more(len(Edge)) if (edge := each.choice(EDGES)) is not None]
        depth = table["within"].integer(1, 1 if is_entrance else MAX_SIDE, default=1)
        hexes = {spot for spot in hexes if any(board.gap(spot, edge) < depth for edge in edges)}
        where = "any edge" if len(set(edges)) == len(Edge) else f"the {listed((e.word for e in edges), 'or')} edge"
        words.append(f"by {where}" if is_entrance else f"within {depth} hexes of {where}")
    elif table["within"]:
        table["within"].refuse('within needs an edge to measure from, such as edge = "south"')
    if (half := table["half"].choice(EDGES) if table["half"] else None) is not None:
        depth = (board.rows, board.columns)[half % 2] // 2 - NO_MANS_LAND
        hexes = {spot for spot in hexes if board.gap(spot, half) < depth}
        words.append(f"within {depth} hexes of the {half.word} edge")
    hexes &= _rectangle(table["columns"], table["rows"], board, words)
    if table["terrain"] and (terrain := table["terrain"].choice({each.word: each for each in Terrain})):
        hexes = {spot for spot in hexes if board.cells[spot].terrain == terrain}
        words.append(f"in {terrain.word}")
    if table["hexes"]:
        named = [spot for each in table["hexes"].items(MAX_HEXES) if (spot := read_hex(each, board)) is not None]
        hexes &= set(named)
        words.append("at " + listed((hex_in_words(spot) for spot in named), "or"))
    if is_entrance:
        hexes = {spot for spot in hexes if any(board.gap(spot, edge) == 0 for edge in Edge)}
    if not hexes:
        entry.refuse("no hex of the map meets all these limits" + " and is on its edge" * is_entrance)
        entry.problems.raise_any()
    facing = table["facing"].choice(DIRECTIONS) if table["facing"] else None
    together = table["together"].integer(1, MAX_SIDE, default=0)
    said = ", ".join(words) or ("by any edge" if is_entrance else "anywhere on the map")
    mine_words: list[str] = []
    minable = frozenset(_rectangle(table["mine_columns"], table["mine_rows"], board, mine_words))
    where_mined = ", ".join(mine_words) or "on the map"
    return Zone(frozenset(hexes), said, is_entrance or is_drop, facing, together, is_drop, minable, where_mined, half)


def _rectangle(columns: Entry, rows: Entry, board: Board, words: list[str]) -> set[Hex]:
    hexes = set(board.cells)
    for axis, (entry, name, most) in enumerate(((columns, "columns", board.columns), (rows, "rows", board.rows))):
        ends = [each.integer(1, most) for each in entry.items(2)]
        if len(ends) == 2:
            hexes = {spot for spot in hexes if min(ends) <= place_of(spot)[axis] <= max(ends)}
            words.append(f"in {name} {min(ends)} to {max(ends)}")
        elif entry:
            entry.expect("[first, last]")
    return hexes


def entrance_by(board: Board, edges: Sequence[Edge]) -> Zone:
    hexes = frozenset(spot for edge in edges for spot in board.along(edge))
    return Zone(hexes, f"by the {listed((edge.word for edge in edges), 'or')} edge", is_entrance=True)


def zone_in_words(zone: Zone) -> str:
    facing = "" if zone.facing is None else f", facing {COMPASS[zone.facing]}"
    together = f", each within {zone.together} hexes of another of its formation" if zone.together else ""
    return f"{'drops' if zone.is_drop else 'enters' if zone.is_entrance else 'starts'} {zone.words}{facing}{together}"


def _on_the_map(board: Board) -> str:
    return f"expected a column from 1 to {board.columns} and a row from 1 to {board.rows}"
