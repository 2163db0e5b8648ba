import json
import re
import tomllib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import InputError
from sim.files.importers import import_file
from sim.files.importers.armoury import armoury
from sim.files.importers.blk import read_blk
from sim.files.scenarios import SHIPPED
from tests.importkit import SHARED, blk, needs_samples, save

STOCK = tomllib.loads((SHIPPED / "designs" / "battlespace.toml").read_text("utf-8"))
ARMED = blk(equipment={"Nose": ["(B) Naval Autocannon (NAC/10)", "Ammo NAC/10:30", "(B) ISERPPC"]})


def design(text):
    (only,) = read_blk(text, "x.blk").tables["designs"].values()
    return only


def warnings(text):
    return " | ".join(each.message for each in read_blk(text, "x.blk").warnings)


def nose(*items, kind="Warship", **changes):
    return design(blk(kind, {"Nose": items}, **changes))["weapons"]["nose"]


def test_a_warship():
    bays = ["asfbay:12.0:4:1::-1:0", "ASFBay:6:1", "smallcraftbay:2.0:1:2", "cargobay:900.5:3", "crewquarters:70.0:0"]
    text = blk(transporters=[*bays, "dockingcollar", "Docking Collar"], marines=20, battlearmor=5)
    imported = read_blk(text + "<lithium-fusion>\n1\n</lithium-fusion>\n", "x.blk")
    assert imported.tables["designs"]["Heron II"] == {
        "kind": "warship",
        "tons": 200_000,
        "thrust": 3,
        "structure": 40,
        "armour": {"nose": 30, "fore_left": 25, "fore_right": 25, "aft": 15, "aft_left": 20, "aft_right": 20},
        "heat_capacity": 400,
        "crew": 100,
        "marines": 48,  # 20 + 5 x 5.5, rounded up
        "collars": 2,
        "fighter_bay": {"room": 18, "doors": 5},
        "craft_bay": {"room": 2, "doors": 1},
        "other_doors": 3,
        "battery": True,
    }
    assert imported.notes == ("Idle: cargobay and crewquarters, since it is for cargo, people or upkeep.",)
    assert imported.warnings == ()


def test_older_files_and_merchants():
    text = blk("Jumpship", SafeThrust=None, structural_integrity=None, docking_collar=3, tonnage="152,000")
    text = text.replace("Left Front Side Equipment>\n<", "Front Left Side Equipment>\nISERLargeLaser\n<")
    found = design(text.replace("Left Front Side", "Front Left Side"))
    assert [found[key] for key in ("thrust", "structure", "collars", "tons")] == [0, 1, 3, 152_000]
    assert found["weapons"] == {"fore_left": ["ER large laser"]}
    old = blk(equipment={"Left Broadsides": ["NL55"]}).replace("Broadsides", "Broadside")
    assert (design(old)["weapons"], warnings(old)) == ({"left_broadside": ["NL55"]}, "")


@pytest.mark.parametrize(
    ("kind", "blocks", "percent"),
    [
        ("Warship", {"kf_core": 1}, None),
        ("Warship", {"kf_core": 3}, 0),
        ("Warship", {"kf_core": 4, "jump_range": 15}, 50),
    ],
)
def test_jump_drives(kind, blocks, percent):
    assert design(blk(kind, **blocks)).get("drive_percent") == percent


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.upper().replace("HERON", "Heron"),
        lambda text: text.replace("\n", " \t\n\n  "),
        lambda text: "\n\n".join(reversed(text.split("\n\n"))),
        lambda text: text + "<history>\n<p>\nIt's old.</p>\n<Name>\n</history>",
    ],
)
def test_files_as_people_save_them(change, tmp_path):
    imported = import_file(save(tmp_path / "x.BLK", change(ARMED)))
    assert (imported.tables["designs"], imported.warnings) == ({"Heron II": design(ARMED)}, ())


@pytest.mark.parametrize(
    ("technology", "spellings", "ours"),
    [
        ("IS Level 2", ["LRM 20", "ISLRM20", "IS LRM-20", "is lrm\u201320:OMNI"], "LRM 20 (0)"),
        ("Clan Level 2", ["LRM 20"], "LRM 20 (0)"),
        ("IS Level 2", ["CLLRM20", "Clan LRM-20"], "Clan LRM 20 (0)"),
        ("IS Level 2", ["ER Large Laser", "IS ER Large Laser"], "ER large laser"),
        ("Mixed (Clan Chassis)", ["ER Large Laser", "CLERLargeLaser"], "Clan ER large laser"),
        ("Clan Level 2", ["Medium Laser", "ISMediumLaser"], "medium laser"),
        ("IS Level 1", ["Autocannon/5", "AC/5", "ISAC5", "IS Auto Cannon/5"], "AC/5 (0)"),
        ("Clan Level 3", ["Naval PPC (Heavy)", "HeavyNPPC", "Heavy NPPC (Clan)"], "heavy naval PPC"),
    ],
)
def test_spellings(technology, spellings, ours):
    assert {nose(spelling, type=technology)[0] for spelling in spellings} == {ours}


def test_a_bay_opens_at_a_mark_a_change_of_class_or_seventy_points():
    assert nose("(B) NL55", "NL35", "(B) NL55", "ISERPPC", "PPC") == ["NL55 + NL35", "NL55", "ER PPC + PPC"]
    assert nose(*["Naval PPC (Heavy)"] * 5) == ["4 x heavy naval PPC", "heavy naval PPC"]
    assert nose("NL55", "(B) Death Ray", "NL55") == ["NL55", "NL55"]


@pytest.mark.parametrize(
    ("shape", "arcs"), [("Aerodyne", ("left_wing", "left_wing_aft")), ("Spheroid", ("fore_left", "aft_left"))]
)
def test_the_arcs_of_a_dropship(shape, arcs):
    found = design(blk("Dropship", {"Left Side": ["(B) PPC", "(R) PPC", "(R) PPC"]}, motion_type=shape))
    assert found["weapons"] == {arcs[0]: ["PPC"], arcs[1]: ["2 x PPC"]}


def test_ammunition_is_shared_out_as_volleys():
    assert nose("(B) AC/20", "AC/20", "IS Ammo AC/20:21", "(B) AC/20", "ISAC20 Ammo") == [
        "AC/20 (11) + AC/20 (10)",
        "AC/20 (5)",
    ]
    assert nose("AR10", "AR10", "Ammo AR10 Barracuda:1", "Ammo AR10 Killer Whale:5") == [
        "2 x Killer Whale (2) or Killer Whale (1) or Barracuda (1)"
    ]
    assert "1 shot left out" in warnings(blk("Aero", {"Nose": ["CLUltraAC20", "Clan Ultra AC/20 Ammo"]}))
    assert nose("AR10", "AR10", "Ammo AR10 Barracuda:10", "Ammo AR10 Killer Whale:4") == [
        "2 x Killer Whale (2) or 2 x Barracuda (5)"
    ]
    held = blk(equipment={"Nose": ["(B) Barracuda", "(B) Barracuda"], "Hull": ["Ammo Barracuda:12"]})
    assert design(held)["weapons"]["nose"] == ["Barracuda (6)"] * 2
    bins = ["Clan Ultra AC/10 Ammo:OMNI"] * 2 + ["IS Ammo MG - Half"]
    fighter = blk("Aero", {"Nose": ["CLUltraAC10", "ISMG"], "Aft": ["CLUltraAC10"], "Fuselage": bins})
    assert design(fighter)["weapons"] == {
        "nose": ["Clan Ultra AC/10 (5)", "machine gun (100)"],
        "aft": ["Clan Ultra AC/10 (5)"],
    }
    assert warnings(blk(equipment={"Nose": ["AR10"]})) == "AR10 has too little ammunition to fire"


def test_artemis_and_cluster_rounds_are_counted_into_the_weapon():
    items = ["ISArtemisIV", "LRM 15", "LRM 15", "IS Ammo LRM-15 Artemis-capable:16"]
    items += ["ISLBXAC10", "IS LB 10-X Cluster Ammo:20", "IS LB 10-X AC Ammo:10"]
    imported = read_blk(blk("Dropship", {"Nose": items}), "x.blk")
    bays = imported.tables["designs"]["Heron II"]["weapons"]["nose"]
    assert bays == ["LRM 15 Artemis (8) + LRM 15 (8)", "LB 10-X AC cluster (30)"]
    assert imported.tables["weapons"]["LRM 15 Artemis"] == {"damage": [9 + 3] * 3, "heat": 5, "type": "missile"}
    assert imported.tables["weapons"]["LB 10-X AC cluster"] == {"damage": [6, 6], "heat": 2, "to_hit": -1}
    assert "mixed ammunition" in imported.warnings[0].message


def test_what_is_not_played_is_named_and_what_is_idle_says_why():
    equipment = {
        "Nose": ["(B) Death Ray", "Death Ray Ammo:12", "(B) SRM 6", "IS Ammo SRM-6 Inferno:15", "ISNC3"],
        "Hull": ["CLECMSuite", "CLECMSuite", "ISMobileHPG", "ISCASE", "Cargo:SIZE:4.0", "PPC"],
        "Turret": ["Medium Laser"],
    }
    imported = read_blk(
        blk(equipment=equipment, transporters=["dropshuttlebay:2.0:1", "bay:9:1"], armor_type=2), "x.blk"
    )
    assert set(imported.summaries[0]["unsupported"]) == {
        *("Death Ray", "ISNC3", "PPC in <Hull Equipment>", "Medium Laser in <Turret Equipment>", "reactive armour")
    }
    idle = imported.tables["designs"]["Heron II"]["idle"]
    assert [each.split(", since ")[0] for each in idle] == ["dropshuttlebay", "CLECMSuite", "IS Ammo SRM-6 Inferno"]
    assert "Idle: bay, ISMobileHPG and Cargo, since it is for cargo, people or upkeep." in imported.notes


def weapon(*items, kind="Aero", **changes):
    imported = read_blk(blk(kind, {"Nose": items}, **changes), "x.blk")
    ((name, figures),) = imported.tables["weapons"].items()
    assert imported.summaries[0]["unsupported"] == []
    return name, figures["damage"], figures.get("to_hit", 0)


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (
            ["CLLRM20", "CLArtemisV", "Clan Ammo LRM-20 (Clan) Artemis V-capable"],
            ("Clan LRM 20 Artemis V", [16] * 3, -1),
        ),
        (["MRM 20", "ISApollo", "ISMRM20 Ammo"], ("MRM 20 Apollo", [12, 12], 0)),
        (["ISMML7", "IS Ammo MML-7 LRM", "IS Ammo MML-7 SRM"], ("MML 7 LRM/SRM", [8, 4, 4], 0)),
        (["ISMML9", "ISArtemisIV", "IS Ammo MML-9 SRM Artemis-capable"], ("MML 9 SRM Artemis", [14], 0)),
        (["CLATM12", "Clan Ammo ATM-12 HE", "Clan Ammo ATM-12 ER"], ("Clan ATM 12 ER/HE", [30, 10, 10, 10], 0)),
        (["ISTargeting Computer", "ISLargePulseLaser"], ("large pulse laser with computer", [9, 9], -3)),
        (["CLTargeting Computer", "CLLBXAC10", "Clan LB 10-X Cluster Ammo"], ("Clan LB 10-X AC cluster", [6, 6], -1)),
        (["ISTargeting Computer", "SRM 6", "IS Ammo SRM-6 Narc-capable"], ("SRM 6", [8], 0)),
        (["ISHeavyGaussRifle", "ISHeavyGauss Ammo"], ("heavy Gauss rifle with recoil", [25, 20, 10], 1)),
        (["CLImprovedMediumHeavyLaser", "CLImprovedHeavyMediumLaser"], ("Clan improved heavy medium laser", [10], 0)),
        (["Sub-Capital Laser (SCL/2)", "SCL2"], ("SCL/2", [2, 2], 0)),
    ],
)
def test_rounds_and_fire_control_in_the_figures(items, expected):
    assert weapon(*items) == expected


def test_one_shot_weapons_and_rotary_autocannon():
    assert nose("RL10", "ISSRM4IOS", "ISRotaryAC5", *["ISRotaryAC5 Ammo"] * 3, kind="Aero") == [
        *("rocket launcher 10 (1)", "SRM 4 (1)", "rotary AC/5 (10)")
    ]


def test_a_stand_in_is_warned_of():
    assert "not flown" in warnings(blk(equipment={"Nose": ["Tele-operated Missile (Kraken T)", "Ammo KrakenT:3"]}))


def test_armour_cockpits_and_stations():
    assert design(blk("Aero", armor=[9, 7, 5, 3]))["armour"] == {"nose": 9, "right": 7, "left": 5, "aft": 3}
    found = design(blk("Aero", {"Nose": ["ISGuardianECMSuite"]}, armor_type=22, cockpit_type=1))
    assert (found["armour_type"], found["cockpit"]) == ("stealth", "small")
    assert "no ECM suite" in warnings(blk("Aero", armor_type=22))
    patches = {"armor_type": 7, "Nose_armor_type": "IS Reflective", "Aft_armor_type": "Standard"}
    assert design(blk("Aero", **patches))["unsupported"] == ["patchwork of reflective and standard armour"]
    assert design(blk("Aero", **patches | {"Aft_armor_type": "Clan Reflective"}))["armour_type"] == "reflective"
    assert design(blk("SpaceStation"))["station"]
    assert design(blk(docking_collar=2, transporters=["dockingcollar"]))["collars"] == 3


def test_a_craft_is_read_only_if_it_can_be_fielded():
    arcs = ("Nose", "Aft", "Left Broadsides", "Right Broadsides")
    assert sum(map(len, design(blk(equipment=dict.fromkeys(arcs, ["(B) PPC"] * 40)))["weapons"].values())) == 160
    with pytest.raises(InputError, match="164 bays or groups of weapons; the limit is 160"):
        design(blk(equipment=dict.fromkeys(arcs, ["(B) PPC"] * 41)))


@pytest.mark.parametrize("saved", [[20, 20, 15], [20, 15, 20]])
def test_aft_armour_swapped_with_a_side_is_swapped_back(saved):
    text = blk(armor=[30, 25, 25, *saved])
    assert design(text)["armour"] == design(blk())["armour"]
    assert "left and right armour differ" in warnings(text)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.blk", blk("Tank"), ':3: <UnitType> is "Tank", which is no spacecraft'),
        ("x.blk", "size 16 17\nend\n", ":1: this is no MegaMek .blk file.*should end in .board"),
        ("x.blk", '\ntitle = "Duel"\n', ":2: this is no MegaMek .blk file.*starts with"),
        ("x.blk", b"PK\x03\x04\xff\xfe", ":1: this is not UTF-8 text"),
        ("x.blk", " \n", ": the file is empty"),
        ("x.mtf", ARMED, ": by its name, this is no file that can be imported"),
        ("x.blk", ARMED.split("</armor>")[0], ':34: the file is truncated.*"<armor>" still open'),
        ("x.blk", ARMED.split("<tonnage>")[0], ": the file is truncated or incomplete: it has no <tonnage>"),
        ("x.blk", ARMED.replace("<Model>\n", ""), ':11: "</Model>" closes no block'),
        ("x.blk", blk(armor=[1, 2, 2, 1]), ":34: <armor> has 4 lines; expected 6"),
        ("x.blk", blk(SafeThrust="3,5"), ':23: <SafeThrust> is "3,5"; expected a whole number'),
        ("x.blk", ARMED + "<crew>\n5\n</crew>", r":\d+: <crew> is given twice"),
        ("x.blk", ARMED.replace(":30", ":lots"), r':\d+: the number of shots is "lots"'),
        ("x.blk", blk(transporters=["asfbay"]), r":\d+: the size of this bay is missing"),
        ("x.blk", blk(Name="Her\x1b[2Jon"), r":7: <Name> is .*no control characters"),
        ("x.blk", blk(equipment={"Nose": ["PPC"] * 20_000}), r":\d+: the file is too long"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_refusals(name, text, message, tmp_path):
    with pytest.raises(InputError, match=re.escape(name) + message):
        import_file(save(tmp_path / name, text))


def test_a_file_cut_anywhere_says_so():
    whole = ARMED.rstrip()
    for length in range(len(whole)):
        with pytest.raises(InputError, match=r"truncated|cut short|no MegaMek"):
            read_blk(whole[:length], "x.blk")
    assert "truncated" in warnings(blk(crew=None))
    assert "<Aft Equipment>" in warnings(ARMED.replace("<Aft Equipment>\n</Aft Equipment>", ""))


@given(st.integers(0, ARMED.count("\n") - 1), st.text("<>/:()RB.,-0 9xAmoe", max_size=12))
def test_any_changed_line_is_read_or_refused(number, line):
    lines = ARMED.split("\n")
    try:
        found = read_blk("\n".join([*lines[:number], line, *lines[number + 1 :]]), "x.blk").summaries
    except InputError as error:
        found = error.problems
    assert found


def test_every_weapon_that_is_read_has_one_set_of_figures():
    own = tomllib.loads((SHIPPED / "importing" / "megamek.toml").read_text("utf-8"))
    assert not own["weapons"].keys() & STOCK["weapons"].keys()
    names = {gun.name for gun in armoury().guns.values()} - {"AR10"}
    assert names == armoury().weapons.keys()
    assert {name: armoury().weapons[name] for name in names & STOCK["weapons"].keys()}.items() <= STOCK[
        "weapons"
    ].items()
    assert {
        name for each in own["shots"].values() for name in each if not armoury().gun(name.removesuffix(" SRM"), False)
    } == set()


def figures():
    return json.loads((SHARED / "figures" / "craft.json").read_text("utf-8"))


@needs_samples
def test_the_samples_load_and_agree_with_the_published_figures():
    known, compared = figures()["craft"], 0
    for path in sorted((SHARED / "samples" / "blk").glob("*.blk")):
        imported = import_file(path)
        if craft := known.get(path.stem):
            keys = {"name": "name", "tonnage": "tonnage", "safe_thrust": "safe_thrust", "armour": "armor"}
            expected = {ours: craft[key] for ours, key in (keys | {"structure": "structural_integrity"}).items()}
            assert {key: imported.summaries[0][key] for key in expected} == expected
            assert imported.tables["designs"][craft["name"]]["heat_capacity"] == craft["heat_capacity"]
            compared += 1
    assert compared == 7


@needs_samples
@pytest.mark.parametrize(
    "name", ["Achilles", "Cameron", "Fox", "Invader", "NL-42 Battle Taxi", "Union-C", "Visigoth A"]
)
def test_a_sample_is_the_design_that_trafalgar_ships(name):
    (path,) = (SHARED / "samples" / "blk").glob(name.replace("Union-", "Union ") + "*")
    imported = import_file(path)
    (found,) = imported.tables["designs"].values()
    assert found == STOCK["designs"][name]
    assert imported.tables["weapons"].items() <= STOCK["weapons"].items()


@needs_samples
def test_every_weapon_and_round_in_the_published_figures():
    published, unplayed = figures(), Counter()
    for weapon in published["weapons"].values():
        if (gun := armoury().gun(weapon["blk_names"][0], is_clan_craft=False)) is None:
            unplayed[weapon["bay_class"]] += 1
        elif gun.name != "AR10":
            ours = armoury().figures(gun)
            assert ours["damage"] == [each for each in weapon["damage"].values() if each]
            assert (ours["heat"], ours.get("to_hit", 0)) == (weapon["heat_per_attack"], weapon["to_hit"])
            assert armoury().needs_ammunition(gun) == bool(weapon["ammo_type"])
    assert unplayed == {"NONE": 3}
    bays = [bay for craft in published["craft"].values() for bays in craft["arcs"].values() for bay in bays]
    rounds = {name for bay in bays for name in bay.get("ammo_shots", ())}
    rounds |= {name for craft in published["craft"].values() for name in craft["ammo_bins"]}
    assert {name for name in rounds if not armoury().bin(name).shots} == {"ISNarc Pods"}


@needs_samples
def test_nearly_all_stock_spacecraft_can_fight():
    files = list((SHARED / "samples" / "blk-corpus").rglob("*.blk"))
    assert sum(not import_file(path).summaries[0]["unsupported"] for path in files) >= 0.97 * len(files) > 0
