"""The command, and battles with what it reads."""

import json
import tomllib

import pytest

from sim import Battle, InputError, load_scenario
from sim.ground.state.grid import hex_at
from sim.ground.state.terrain import Terrain
from tests.importkit import SHARED, blk, board, duel, needs_samples, save, skirmish
from tools.importing import import_files

GUNS = {"Nose": ["(B) Naval Laser 55", "Naval Laser 55"]}
HERON = 'design = "Heron II"'
GUARDED = blk(equipment=GUNS | {"Aft": ["(B) CLPlasmaCannon"]})


def test_json_is_all_that_standard_output_holds(tmp_path, capsys):
    wasp = blk("AeroSpaceFighter", {"Nose": ["CLPlasmaCannon"]}, Name="Wasp", Model=[], structural_integrity=None)
    import_files(save(tmp_path / "a.blk", wasp), json=True)
    out, errors = capsys.readouterr()
    armour = {"nose": 60, "left": 50, "right": 50, "aft": 40}
    figures = {"name": "Wasp", "kind": "fighter", "tonnage": 80, "safe_thrust": 3, "structure": 8, "armour": armour}
    assert json.loads(out) == [figures | {"unsupported": ["CLPlasmaCannon"]}]
    assert '"Wasp" has unsupported systems: CLPlasmaCannon' in errors


def test_files_merge_and_a_clash_of_names_is_renamed(tmp_path, capsys):
    texts = {"a.blk": blk(), "b.blk": blk(), "c.blk": blk(Name="HERON", crew=7), "d\nx = 1.board": board([""])}
    import_files(*(save(tmp_path / name, text) for name, text in texts.items()))
    out, errors = capsys.readouterr()
    data = tomllib.loads(out)
    assert {name: each["crew"] for name, each in data["designs"].items()} == {"Heron II": 100, "HERON II #2": 7}
    assert data.keys() == {"designs", "maps"}
    assert 'c.blk: the name "HERON II" is taken' in errors


def test_the_faults_of_every_file_are_told_and_nothing_is_printed(tmp_path, capsys):
    with pytest.raises(InputError, match=r"(?s)a\.blk:3: .*BattleArmor.*gone\.blk: cannot read it"):
        import_files(
            save(tmp_path / "a.blk", blk("BattleArmor")), save(tmp_path / "b.blk", blk()), tmp_path / "gone.blk"
        )
    assert capsys.readouterr().out == ""


def test_unsupported_systems_survive_the_import_and_bar_a_battle_until_ignored(jumppoint, tmp_path, capsys):
    import_files(save(tmp_path / "heron.blk", GUARDED))
    save(tmp_path / "fleet.toml", capsys.readouterr().out)
    save(tmp_path / "s.toml", duel(HERON, HERON, 'designs_from = "fleet.toml"'))
    status, _, errors = jumppoint("run", "s.toml")
    assert (status, errors.count("\n")) == (2, 1)
    assert errors.startswith('s.toml:5: "Heron II" has unsupported systems: CLPlasmaCannon; to fight without')
    ignoring = ("s.toml", "--set", "unsupported=ignore")
    assert "fights without its unsupported systems: CLPlasmaCannon" in jumppoint("check", *ignoring)[2]
    assert "unsupported, and left out: CLPlasmaCannon" in jumppoint("show", *ignoring)[1]
    assert jumppoint("run", *ignoring, "--turns", 1, "--record", "r.json")[0] == 0
    assert jumppoint("replay", "r.json", "--verify")[0] == 0


def test_a_design_that_is_not_fielded_bars_nothing(tmp_path):
    save(tmp_path / "heron.blk", GUARDED)
    text = duel('design = "Fox"', 'design = "Fox"', 'designs_from = ["heron.blk", "battlespace"]')
    assert load_scenario(save(tmp_path / "s.toml", text)).warnings == ()


def test_imported_craft_fight_and_the_record_needs_no_file(jumppoint, tmp_path):
    files = [
        save(tmp_path / "heron.blk", blk(equipment=GUNS, transporters=["asfbay:2:1"])),
        save(tmp_path / "Wasp.BLK", blk("Aero", {"Nose": ["Medium Laser"]}, Name="Wasp")),
        save(tmp_path / "hulk.blk", blk(kf_core=3)),
    ]
    wasps = '{ name = "Wasps", fighters = ["2 x Wasp.BLK"], aboard = "Ajax" }'
    save(tmp_path / "s.toml", duel(HERON, 'design = "hulk.blk"', 'designs_from = "heron.blk"', wasps))
    scenario = load_scenario("s.toml")
    assert [unit.design for unit in scenario.units] == ["Heron II", "2 x Wasp II", "Heron II #2"]
    assert [ship.designs[0].drive_integrity for ship in scenario.ships] == [6, 0, 0]  # 2 + 90,500 / 25,000
    status, out, _ = jumppoint("run", "s.toml", "--seed", 1, "--turns", 4, "--record", "r.json", "--json")
    assert (status, [unit["damage"] > 0 for unit in json.loads(out)["units"]]) == (0, [False, False, True])
    for file in files:
        file.unlink()
    assert jumppoint("replay", "r.json", "--verify")[0] == 0


def test_a_lent_design_that_another_hides_is_warned_of(tmp_path):
    save(tmp_path / "a.blk", blk())
    save(tmp_path / "b.blk", blk(crew=7))
    scenario = load_scenario(save(tmp_path / "s.toml", duel(HERON, HERON, 'designs_from = ["a.blk", "b.blk"]')))
    assert ['"Heron II" is not used' in each.message for each in scenario.warnings] == [True]


def test_boards_join_and_carry_a_battle(jumppoint, tmp_path):
    files = [
        save(tmp_path / "West.board", board(*[["", "woods:1", "", ""]] * 3)),
        save(tmp_path / "east.board", board(*[["swamp:1", "", "", ""]] * 3)),
    ]
    save(tmp_path / "s.toml", skirmish([["west", "east.board"]], 'maps_from = "West.board"'))
    scenario = load_scenario("s.toml")
    cells = scenario.stages[0].board.cells
    assert [cells[hex_at(column, 3)].terrain for column in (2, 5)] == [Terrain.LIGHT_WOODS, Terrain.ROUGH]
    assert list(map(str, scenario.warnings)) == ["east.board:2: swamp is not modelled; 3 hexes played as rough"]
    status, out, _ = jumppoint("run", "s.toml", "--seed", 1, "--turns", 3, "--record", "r.json", "--json")
    assert (status, any(unit["damage"] for unit in json.loads(out)["units"])) == (0, True)
    for file in files:
        file.unlink()
    assert jumppoint("replay", "r.json", "--verify")[0] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('based_on = "iridium-duel"\ndesigns_from = "a.blk"', 'cannot be used under full-thrust.*"battlespace"'),
        (duel(HERON, HERON, 'designs_from = "a.board"'), ":2: .* is a MegaMek map; name it in maps_from"),
        (duel('design = "gone.blk"', HERON), ':5: there is no file "gone.blk"'),
        (duel('design = "' + "x" * 999 + '.blk"', HERON), ":5: there is no file"),
        (duel('design = "cut.blk"', HERON), r"cut\.blk:\d+: the file is truncated"),
        ('based_on = "a.blk"', "a MegaMek spacecraft, not a scenario; name it in one's designs_from"),
        (duel('design = "a.blk", charges_from = 1', 'design = "a.blk"'), "this design has no drive to charge"),
    ],
    ids=range(7),
)
def test_files_named_amiss(text, message, tmp_path):
    for name, content in {"a.blk": blk(kf_core=3), "cut.blk": blk()[:-20], "a.board": board([""])}.items():
        save(tmp_path / name, content)
    with pytest.raises(InputError, match=message):
        load_scenario(save(tmp_path / "s.toml", text))


@needs_samples
def test_every_sample_spacecraft_takes_the_field(tmp_path):
    for path in sorted((SHARED / "samples" / "blk").glob("*.blk")):
        text = duel(f"design = '{path}'", 'design = "Fox"', 'designs_from = "battlespace"')
        battle = Battle(load_scenario(save(tmp_path / "s.toml", text), {"unsupported": "ignore"}), seed=1)
        assert battle.run(2) or battle.turn == 2
