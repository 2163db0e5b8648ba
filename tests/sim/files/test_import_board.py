import re
from collections import Counter

import pytest

from sim import InputError, load_scenario
from sim.files.importers import import_file
from sim.files.importers.board import read_board_file
from sim.ground.state.grid import hex_at
from sim.ground.state.terrain import Terrain
from tests.importkit import SHARED, blk, board, needs_samples, save, skirmish

GLADE = board(["", (1, "woods:2;foliage_elev:2")], [(-2, "water:1"), "road:1:9;fluff:3"])


def sheet(text):
    imported = read_board_file(text, "x.board")
    return [row.split() for row in imported.tables["maps"]["x"]], [each.message for each in imported.warnings]


def test_a_board_is_read_row_by_row():
    assert sheet(GLADE) == ([[".", "h1"], ["s-2", "="]], [])


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        str.upper,
        lambda text: text.replace(" ", " \t").replace("\n", " # a note\n\n"),
        lambda text: text.replace("hex 0101", "description \"It's\noption exit_roads_to_pavement true\nhex 0101"),
        lambda text: text.removesuffix("end\n"),
        lambda text: text + "hex 9999",
    ],
)
def test_files_as_people_save_them(change, tmp_path):
    imported = import_file(save(tmp_path / "x.Board", change(GLADE)))
    assert (imported.tables, imported.warnings) == (read_board_file(GLADE, "x.board").tables, ())


@pytest.mark.parametrize(
    ("terrains", "word", "warnings"),
    [
        ("water:2", "d", []),
        ("rubble:3", "x", []),
        ("pavement:1;road:1", "=", []),
        ("building:3;bldg_elev:5;pavement:1", "v^5", []),
        ("building:1;bldg_elev:1;bldg_cf:15", "l", ["bldg_cf is not modelled; 1 hex played as light building"]),
        ("water:4", "d", ["water:4 is not modelled; 1 hex played as deep water"]),
        ("water:0", ".", ["water:0 is not modelled; 1 hex played as clear"]),
        ("jungle:2", "h", ["jungle is not modelled; 1 hex played as heavy woods"]),
        ("swamp:1", "r", ["swamp is not modelled; 1 hex played as rough"]),
        ("geyser:1;woods:1", "w", ["geyser is not modelled; 1 hex played as light woods"]),
        ("woods:1;road:1", "=", ["woods with road is not modelled; 1 hex played as road"]),
        ("bridge:1;bridge_elev:2", "=2", ["bridge is not modelled; 1 hex played as road"]),
        ((30, ""), ".20", ["a level beyond 20 is not modelled; 1 hex played as level 20"]),
    ],
)
def test_terrain(terrains, word, warnings):
    assert sheet(board([terrains])) == ([[word]], warnings)


def test_hexes_go_by_their_order_and_missing_ones_are_clear():
    rows, warnings = sheet('size 2 1\nhex 0201 0 "rough:1" ""\nend')
    assert rows == [["r", "."]]
    assert warnings[0].startswith('hex "0201" is laid at 0101')
    assert warnings[1] == "it has 1 of its 2 hexes; the rest are played as clear"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (blk(), ":2: this is no MegaMek board.*should end in .blk"),
        ("[maps]\n", ":1: this is no MegaMek board"),
        (GLADE.split("hex 0202")[0], ":4: the file is truncated: it has 3 of its 4 hexes"),
        (GLADE.split("fluff")[0], ":5: .* open quote, so the file may be truncated"),
        (GLADE.split(' "road')[0], ":5: cannot read this hex"),
        (GLADE.replace("size 2 2", "size 2 1"), ":4: .* is out of place"),
        (GLADE.replace("size 2 2", ""), ":2: .* is out of place"),
        (GLADE.replace("size 2 2", "size 400 400"), ":1: the map is too large"),
        (GLADE.replace("woods:2", "woods"), ':3: cannot read the terrain "woods"'),
        (GLADE.replace(" -2 ", " low "), ':4: the hex\'s level is "low"'),
    ],
    ids=range(10),
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=re.escape("x.board") + message):
        read_board_file(text, "x.board")


def test_buildings_stand_as_high_as_the_board_has_them(tmp_path):
    save(tmp_path / "town.board", board(["", "", (1, "building:4;bldg_elev:6"), "", ""]))
    (structure,) = load_scenario(save(tmp_path / "s.toml", skirmish(["town.board"]))).stages[0].structures
    assert (structure.hex, structure.terrain, structure.height) == (hex_at(3, 1), Terrain.HARDENED_BUILDING, 6)


@needs_samples
@pytest.mark.parametrize(
    ("name", "levels", "counts"),
    [
        ("battletech", (0, 3), {"woods": 28, "water": 10, "rough": 4}),
        ("citytech", (0, 3), {"road": 58, "woods": 21, "water": 7}),
        ("rolling_hills_1", (0, 3), {"woods": 54}),
        ("river_delta_2", (0, 0), {"water": 102, "woods": 60}),
        ("deep_canyon_2", (-2, 4), {"woods": 11, "rough": 4}),
    ],
)
def test_the_samples_have_the_published_counts(name, levels, counts, tmp_path):
    path = SHARED / "samples" / "boards" / f"{name}.board"
    scenario = load_scenario(save(tmp_path / "s.toml", skirmish([name], f"maps_from = '{path}'")))
    cells = scenario.stages[0].board.cells.values()
    found = Counter(cell.terrain.word.split()[-1] for cell in cells)
    assert {key: found[key] for key in counts} == counts
    assert (min(cell.level for cell in cells), max(cell.level for cell in cells)) == levels
    assert (len(cells), scenario.warnings) == (16 * 17, ())
