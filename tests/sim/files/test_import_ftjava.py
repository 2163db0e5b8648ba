"""FTJava's XML."""

import pytest

from sim import InputError, load_scenario
from sim.files.importers import import_file
from sim.files.importers.ftjava import read_ftjava
from tests.importkit import SHARED, needs_samples, save

# Mass 50 + hull 30 + armour 6 + 8 + drives (10 x 3 + 5 x 2) + fire control 4 + K-3 20 + pulser 20 + shroud 9.
WREN = """<?xml version="1.0" standalone="yes" ?>
<Ship>
    <ClassName>Wren</ClassName>
    <Mass>50</Mass>
    <PointValue>187</PointValue>
    <MainDrive type="Advanced" initialThrust="4"/>
    <FTLDrive/>
    <Armor totalArmor="3,2"/>
    <Hull value="50" type="Average"/>
    <Electronics><FireControl xSSD="10" ySSD="10"/></Electronics>
    <Defenses><VapourShroud/></Defenses>
    <Holds/>
    <Weapons>
        <KineticGun rating="3" arcs="(F)"/>
        <Pulser arcs="(All arcs)" mode="L"/>
    </Weapons>
</Ship>
"""


def read(text):
    return read_ftjava(text, "x.xml")


def design(text):
    return next(iter(read(text).tables["designs"].values()))


def armed(*weapons):
    return WREN.replace("<Weapons>", "<Weapons>" + "".join(weapons)).replace(">50<", ">200<")


def game(*players):
    ships = ["".join(each).replace(WREN.split("\n")[0], "") for each in players]
    fleets = "".join(f'<Player name="P{number}">{each}</Player>' for number, each in enumerate(ships))
    return f'<GameEngine name="Club">{fleets}</GameEngine>'


def test_a_ship():
    imported = read(WREN)
    assert imported.summaries == (
        {"name": "Wren", "mass": 50, "thrust": 4, "hull": 15, "points": 187, "unsupported": []},
    )
    assert (imported.warnings, design(WREN)["armour"], design(WREN)["advanced_drive"]) == ((), [3, 2], True)
    assert set(design(WREN)["systems"]) == {
        "fire control",
        "vapour shroud",
        "class 3 K-gun F",
        "long pulser FP F FS AS A AP",
    }


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff\n  " + text.replace("\n", "\r\n"),
        lambda text: text.upper().replace("WREN", "Wren"),
        lambda text: text.replace('"(F)"', '" (f)) "').replace('"3,2"', '"3, 2"').replace(">50<", ">\n 50 <"),
        lambda text: text.replace("<Ship>", '<!DOCTYPE Ship SYSTEM "ship.dtd"><!-- ours --><Ship>'),
        lambda text: text.replace('type="Average"', 'type="Custom" totalHullBoxes="15" stealth="0"'),
    ],
)
def test_files_as_people_save_them(change, tmp_path):
    assert import_file(save(tmp_path / "x.XML", change(WREN))).tables == read(WREN).tables


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ('<BeamBattery rating="1"/>', {"class 1 beam FP F FS AS A AP"}),
        ('<Graser rating="2" arcs="(FS/F)"/>', {"class 2 high-intensity graser F FS"}),
        ('<SalvoMissileRack type="Extended Range Salvo"/>', {"ER salvo rack FP F FS"}),
        ('<SalvoMissileMagazine capacity="6"/>', {"magazine 3"}),
        (
            '<SalvoMissileMagazine><Salvo/><Salvo type="Extended Range Salvo"/></SalvoMissileMagazine>',
            {"magazine 1", "ER magazine 1"},
        ),
        ('<CargoHold type="Troop Transport" totalSize="4"/>', {"troop berths 12"}),
        ("<EnhancedSensors/><FighterBay/>", {"enhanced sensors", "hangar"}),
    ],
)
def test_systems(theirs, ours):
    table = design(armed(theirs))
    assert (set(table["systems"]) - set(design(WREN)["systems"]), table.get("unsupported")) == (ours, None)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (armed("<Stinger/>"), ["Stinger"]),
        (armed('<KineticGun rating="4" arcs="(FP/F)"/>'), ["class 4 KineticGun with arcs FP F"]),
        (armed('<PointDefense rating="2"/>'), ["class 2 PointDefense"]),
        (armed('<PointDefense charged="true"/>'), ["charged PointDefense"]),
        (WREN.replace('"Average"', '"Average" stealth="1" rows="2"'), ["stealth Hull", "a hull of 2 rows"]),
        (WREN.replace("<Holds/>", "<CrewQuality>Green</CrewQuality>"), ["Green crew"]),
    ],
)
def test_nothing_is_dropped_silently(text, names):
    assert read(text).summaries[0]["unsupported"] == names


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (">187<", ">190<", "comes to 187 points by the Fleet Book; the file says 190"),
        ('"Average"', '"Average" remainingHullBoxes="9"', "saved with damage"),
        ('mode="L"', 'mode="L" status="Damaged"', "saved with damage"),
    ],
)
def test_differences_are_told(old, new, words):
    assert words in read(WREN.replace(old, new)).warnings[0].message


def test_a_game_is_a_fleet_for_each_player_with_its_fighters_aboard(tmp_path):
    group = "<FighterGroup><Count>6</Count><Type>Heavy Interceptor</Type></FighterGroup>"
    path = save(tmp_path / "game.xml", game([armed("<FighterBay/>"), group, group], [WREN, WREN]))
    assert "no hangar is free" in " ".join(each.message for each in import_file(path).warnings)
    units = load_scenario(f"{path}#P0 vs {path}#p1").units
    assert [(unit.side, unit.design) for unit in units] == [
        *((0, "Wren"), (0, "heavy interceptor group"), (1, "Wren #2"), (1, "Wren #2"))
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WREN[:200], "x.xml:8: the XML ends too soon"),
        (WREN.replace("</Mass>", "</Mas>"), "x.xml:4: this is not valid XML"),
        (WREN.replace(">50<", ">fifty<"), 'x.xml:4: Mass of "Wren" is "fifty"'),
        (WREN.replace("(F)", "(Fore)"), "x.xml:14: arcs of the KineticGun"),
        (WREN.replace("<Hull", "<Hul"), "0 of <Hull>"),
        ("<html/>", "no FTJava file"),
        ("<GameEngine/>", "no ship in it"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><Ship/>', "entity"),
        ("<a>" * 100, "nested too deeply"),
        ("<a>" + "<b/>" * 300_000, "too many values"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


@needs_samples
def test_the_fleet_books_ships_are_whole_and_few_differ_in_price():
    files = [import_file(path) for path in (SHARED / "samples" / "ftjava").glob("FleetBook[12]/*.xml")]
    ships = [ship for each in files for ship in each.summaries]
    assert (len(ships) > 90, [ship["name"] for ship in ships if ship["unsupported"]]) == (True, [])
    assert sum("the file says" in warning.message for each in files for warning in each.warnings) < 0.05 * len(ships)
