"""Fleets in any kind of file, or in folders, pitted against each other."""

import json

import pytest

from sim import Battle, InputError, load_record, load_scenario
from sim.battle.verify import first_difference
from tests.importkit import blk, save
from tests.sim.files.test_import_ftjava import WREN
from tests.sim.files.test_importers_ftlibship import PICKET

GUNS = {"Nose": ["ISERLargeLaser", "ISERLargeLaser"]}


@pytest.fixture
def force(tmp_path):
    """A WarShip with a collar, 8 fighter bays and a craft bay; two DropShips, a small craft and 15 fighters."""
    (folder := tmp_path / "Task Force").mkdir()
    bays = ["dockingcollar", "asfbay:8:2", "smallcraftbay:1:1"]
    save(folder / "heron.blk", blk(equipment={"Nose": ["NL55"]}, transporters=bays))
    for number in range(2):
        save(folder / f"drop{number}.BLK", blk("Dropship", GUNS, Name="Duck"))
    save(folder / "boat.blk", blk("SmallCraft", GUNS, Name="Grebe"))
    for number in range(15):
        save(folder / f"tern{number}.blk", blk("Aero", GUNS, Name="Tern"))
    save(folder / "notes.txt", "Our fleet")
    return folder


def test_a_folder_is_a_task_force_with_all_aboard_that_there_is_room_for(force):
    scenario = load_scenario(f"{force} vs {force / 'heron.blk'}")
    units = [
        (unit.kind, unit.fighters, ship.carrier) for unit, ship in zip(scenario.units, scenario.ships, strict=True)
    ]
    assert units == [
        *(("warship", 0, None), ("dropship", 0, 0), ("dropship", 0, None), ("small craft", 0, 0)),
        *(("squadron", 4, 0), ("squadron", 4, 0), ("squadron", 3, None), ("squadron", 4, None), ("warship", 0, None)),
    ]
    assert (scenario.heading.rules, scenario.sides) == ("battlespace", ("Task Force", "heron"))


def test_they_fight_from_the_command_line_and_the_record_needs_no_file(jumppoint, force, tmp_path):
    status, out, _ = jumppoint(
        "run", force.name, "vs", force / "heron.blk", "--json", "--seed", 1, "--record", "r.json"
    )
    assert (status, json.loads(out)["outcome"]["winner"]) == (0, "Task Force")
    (force / "heron.blk").unlink()
    assert first_difference(load_record(tmp_path / "r.json")) is None


def test_ftjava_against_ftlibship(tmp_path):
    wren, picket = save(tmp_path / "wren.xml", WREN), save(tmp_path / "picket.json", json.dumps(PICKET))
    scenario = load_scenario(f"{wren} vs {picket}")
    assert ([unit.points for unit in scenario.units], bool(Battle(scenario, seed=1).run())) == ([187, 126], True)


def test_a_file_of_our_own_brings_its_weapons(tmp_path):
    text = "[weapons.lance]\nmass = 1\npoints = 7\ndice = [{}]\n"
    text += '[designs.Pike]\nmass = 8\nthrust = 2\nsystems = ["lance F"]'
    one, other = (save(tmp_path / f"{dice}.toml", text.format(dice)) for dice in (1, 2))
    assert len(load_scenario(f"{one} vs {one}").units) == 2
    with pytest.raises(InputError, match='different weapons called "lance"'):
        load_scenario(f"{one} vs {other}")


def test_two_games_are_refused(force, tmp_path):
    with pytest.raises(InputError, match=r"two different games.*is for BattleSpace, and .* for Full Thrust"):
        load_scenario(f"{force} vs {save(tmp_path / 'wren.xml', WREN)}")
    save(force / "wren.xml", WREN)
    with pytest.raises(InputError, match="the folder mixes two different games"):
        load_scenario(f"{force} vs {force}")


@pytest.mark.parametrize(("other", "words"), [("", "has 0 ships' files"), ("gone/", "cannot read the folder")])
def test_a_folder_with_no_ships_is_refused(force, other, words):
    with pytest.raises(InputError, match=words):
        load_scenario(f"{force} vs {force.parent}/{other}")


def test_importing_a_folder_gives_the_share_that_can_fight(jumppoint, force):
    (force / "more").mkdir()
    save(force / "more" / "odd.blk", blk(equipment={"Nose": ["Death Ray"]}))
    status, out, told = jumppoint("import", force, "--json")
    assert (status, len(json.loads(out)), "19 of 20 have nothing unsupported (95.0%)" in told) == (0, 20, True)
