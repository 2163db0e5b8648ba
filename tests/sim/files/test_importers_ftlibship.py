"""ftLibShip's JSON, and two fleets pitted against each other."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import Battle, InputError, load_record, load_scenario
from sim.battle.verify import first_difference
from sim.files.importers import import_file
from sim.files.importers.ftlibship import read_ftlibship
from sim.files.importers.imported import as_toml

REAL = Path(__file__).parents[4] / "shared" / "samples" / "ftlibship"
needs_samples = pytest.mark.skipif(not REAL.is_dir(), reason="other people's files are not part of the project")

# Mass 40 + hull 24 + armour 4 + drives (8 + 4) x 2 + fire control 4 + PDS 3 + beam 6 + launcher 9 + magazine 12.
PICKET = {
    "name": "Picket",
    "mass": 40,
    "points": 126,
    "hull": {"points": 12, "rows": 4, "stealth": "0", "streamlining": "none"},
    "armour": [[2, 0]],
    "systems": [
        *({"name": "drive", "thrust": 4, "advanced": False}, {"name": "ftl"}, {"name": "fireControl"}),
        {"name": "magazine", "capacity": 2, "id": "m"},
    ],
    "weapons": [{"name": "pds"}, {"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3}],
    "ordnance": [{"name": "salvoLauncher", "leftArc": "FP", "numArcs": 3, "magazine": "m"}],
    "extras": {},
    "fighters": [],
}
ROOMY = PICKET | {"mass": 100, "points": None}


def read(data):
    return read_ftlibship(json.dumps(data), "fleet.json")


def with_more(key, *items, ship=ROOMY):
    return ship | {key: [*ship[key], *items]}


def design(data):
    return next(iter(read(data).tables["designs"].values()))


def test_a_ship():
    imported = read(PICKET)
    assert imported.summaries == (
        {"name": "Picket", "mass": 40, "thrust": 4, "hull": 12, "points": 126, "unsupported": []},
    )
    assert imported.warnings == ()
    assert design(PICKET)["systems"] == [
        "fire control",
        "class 2 beam FP F AP",
        "PDS",
        "salvo launcher FP F FS",
        "magazine 2",
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"armour": [2]},
        {"armour": [["2", "0"]]},
        {"armour": None, "armor": 2},
        {"mass": "40", "extras": []},
        {"hull": {"points": 12, "stealth": 0}},
        {"weapons": [{"Name": "PDS"}, {"name": "Beam", "class": "2", "left_arc": "ap", "NumArcs": 3}]},
        {"name": " ", "class": "Picket", "layout": {"blocks": []}, "flawed": False, "gunboatSquadrons": []},
    ],
)
def test_other_spellings_and_older_files(change):
    assert read(PICKET | change).tables == read(PICKET).tables


def test_fleets_and_twins():
    fleets = [{"name": "One", "ships": [PICKET, PICKET]}, {"name": "Two", "ships": [ROOMY]}]
    assert read(fleets).fleets == {"One": ["Picket", "Picket"], "Two": ["Picket #2"]}
    assert len(read(fleets).summaries) == 3


def test_fighters_count_in_the_points_and_a_hangar_may_be_empty():
    bare = with_more("systems", {"name": "hangar"}, {"name": "hangar"})
    carrier = bare | {"fighters": [{"type": "attack", "mods": ["longRange"]}]}
    assert read(carrier).summaries[0]["points"] - read(bare).summaries[0]["points"] == 18 + 6 + 6
    assert {"long-range attack fighter group", "hangar"} <= set(design(carrier)["systems"])
    assert read(carrier | {"points": read(bare).summaries[0]["points"]}).warnings == ()  # as before version 5


def test_a_merchant():
    bays = [{"name": "bay", "type": "cargo", "capacity": 9}, {"name": "bay", "type": "passenger", "capacity": 10}]
    table = design(with_more("systems", *bays) | {"civilian": True})
    assert (table["merchant"], table["systems"][-2:]) == (True, ["cargo hold 9", "passenger berths 10"])


def test_points_that_differ_are_told():
    assert "126 points by the Fleet Book; the file says 130" in str(read(PICKET | {"points": 130}).warnings[0])


@pytest.mark.parametrize(
    ("ship", "names"),
    [
        (with_more("weapons", {"name": "spinalNova"}, {"name": "spinalNova"}), ["spinalNova"]),
        (with_more("weapons", {"name": "transporter", "class": 2}), ["class 2 transporter"]),
        (with_more("weapons", {"name": "needle", "numArcs": 3}), ["needle with arcs FP F FS"]),
        (with_more("ordnance", {"name": "missile", "modifier": "er"}), ["er missile"]),
        (with_more("systems", {"name": "screen", "area": True}), ["area screen"]),
        (with_more("systems", {"name": "ftl", "advanced": True}), ["advanced ftl"]),
        (with_more("systems", {"name": "screen", "level": 2}, {"name": "screen"}), ["a third screen"]),
        (with_more("systems", {"name": "decoy", "type": "cruiser"}), ["cruiser decoy"]),
        (with_more("fighters", {"type": "standard"}), ["fighters with no hangar"]),
        (with_more("fighters", {"type": "graser", "mods": ["ftl"]}), ["ftl fighters", "graser fighters"]),
        (ROOMY | {"armour": [[2, 1], [1, 0]]}, ["regenerative armour"]),
        (ROOMY | {"orientation": "beta", "flawed": True}, ["beta orientation", "flawed"]),
        (ROOMY | {"hull": {"points": 12, "stealth": "1"}}, ["stealth hull"]),
        (PICKET | {"armour": [[9, 0]]}, ["too heavy by 4"]),
    ],
)
def test_nothing_is_dropped_silently(ship, names):
    assert read(ship).summaries[0]["unsupported"] == design(ship)["unsupported"] == names


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"name": "kgun", "class": 1, "numArcs": 1}, "class 1 K-gun FP F FS AS A AP"),
        ({"name": "kgun", "class": 3, "modifier": "long", "leftArc": "FS"}, "long class 3 K-gun FS"),
        ({"name": "mkp", "arc": "AP"}, "MKP AP"),
        ({"name": "pulser", "range": "short", "numArcs": 3}, "close pulser FP F FS"),
        ({"name": "pulser", "range": "undefined", "numArcs": 1}, "pulser F"),
        ({"name": "pbl", "class": 2, "numArcs": 3}, "class 2 plasma bolt launcher FP F FS"),
        ({"name": "beam", "class": 2, "leftArc": "FP", "numArcs": 4}, "class 2 beam FP F FS"),
        ({"name": "graser", "heavy": True, "highIntensity": True, "numArcs": 1}, "class 1 high-intensity graser F"),
        ({"name": "torpedoPulse", "modifier": "short"}, "short pulse torpedo F"),
        ({"name": "fusion", "mode": "torpedo"}, "fusion torpedo F"),
        ({"name": "needle", "class": 2}, "class 2 needle beam F"),
        ({"name": "sensors", "advanced": True}, "superior sensors"),
        ({"name": "ecm", "area": True}, "area ECM"),
        ({"name": "screen", "advanced": True}, "advanced screen"),
        ({"name": "bay", "type": "boat", "capacity": 4}, "boat bay 4"),
    ],
)
def test_systems_of_the_later_books(theirs, ours):
    table = design(with_more("weapons", theirs))
    assert (set(table["systems"]) - set(design(ROOMY)["systems"]), table.get("unsupported")) == ({ours}, None)


def test_a_price_that_is_known_to_differ_is_explained():
    ship = with_more("systems", {"name": "screen", "level": 2}) | {"mass": 70, "points": 1}
    assert "10% of the mass for two screens" in read(ship).warnings[0].message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (json.dumps(PICKET)[:90], "cut short"),
        ("{name: 1}", "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"type": "object"}', "no ftLibShip file"),
        ('{"format": "jumppoint record"}', "a battle's record"),
        ('{"name": "Empty", "ships": []}', "no ship in it"),
        (json.dumps(PICKET | {"mass": None}), 'mass of "Picket" is missing'),
        (json.dumps(PICKET | {"weapons": [{"name": "beam", "class": 2, "leftArc": "Q"}]}), "unknown leftArc"),
        (json.dumps([PICKET] * 1001), "the limit is 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(text, words):
    with pytest.raises(InputError, match=words):
        read_ftlibship(text, "fleet.json")


WORDS = st.sampled_from(
    ["name", "beam", "class", "capacity", "points", "bay", "type", "ratio", "mods", "level", "F", "9"]
)
VALUES = st.recursive(
    WORDS | st.integers(-1, 9) | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from([*PICKET, "civilian", "orientation"]), VALUES)
def test_whatever_is_in_a_ship_it_is_refused_or_can_fight(tmp_path_factory, key, value):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps(ROOMY | {key: value}))
    try:
        import_file(path)
    except InputError:
        return
    assert len(load_scenario(f"{path} vs {path}", {"unsupported": "ignore"}).units) == 2


def test_a_scenario_names_the_file_or_the_toml_made_from_it(tmp_path):
    (tmp_path / "picket.json").write_text("\ufeff" + json.dumps(PICKET), "utf-8")
    (tmp_path / "picket.toml").write_text(as_toml([import_file(tmp_path / "picket.json")]))
    sides = "".join(
        f'[[sides]]\nname = "{name}"\n'
        f'ships = [{{name = "{name}1", design = "{design}", position = [{x}, 0], course = 3, speed = 0}}]\n'
        for name, design, x in (("A", "picket", 0), ("B", "picket.json", 20))
    )
    for lender in ("picket.json", "picket.toml"):
        (tmp_path / "s.toml").write_text(f'based_on = "iridium-duel"\ndesigns_from = "{lender}"\n{sides}')
        assert [unit.points for unit in load_scenario(tmp_path / "s.toml").units] == [126, 126]


def test_two_fleets_fight_with_no_scenario(jumppoint, tmp_path):
    fleets = [{"name": "The Reds (RED)", "ships": [PICKET, PICKET]}, {"name": "Blues", "ships": [ROOMY]}]
    (tmp_path / "all.json").write_text(json.dumps(fleets))
    (tmp_path / "odd.json").write_text(json.dumps(with_more("weapons", {"name": "spinalWave"})))
    status, out, _ = jumppoint("run", "all.json#reds", "vs", "all.json#Blues", "--json", "--record", "r.json")
    units = [(unit["side"], unit["name"]) for unit in json.loads(out)["units"]]
    assert (status, units) == (0, [("RED", "Picket"), ("RED", "Picket 2"), ("Blues", "Picket 3")])
    assert "several fleets" in jumppoint("run", "all.json vs odd.json")[2]
    assert "unsupported systems: spinalWave" in jumppoint("batch", "all.json#red", "vs", "odd.json")[2]
    status, _, told = jumppoint(
        "batch", "all.json#red", "vs", "odd.json", "--battles", 2, "--set", "unsupported=ignore"
    )
    assert (status, "fights without" in told) == (0, True)
    (tmp_path / "all.json").unlink()
    assert first_difference(load_record(tmp_path / "r.json")) is None


def test_a_station_is_pitted_at_rest(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([PICKET, ROOMY | {"name": "Fort", "systems": []}]))
    scenario = load_scenario(f"{tmp_path / 'a.json'} vs {tmp_path / 'a.json'}")
    assert [ship.state.speed for ship in scenario.ships] == [6, 0, 6, 0]


@needs_samples
@pytest.mark.parametrize("file", ["nac-fleet.json", "fse-fleet.json", "alien-fleets.json"])
def test_the_real_fleets_cost_what_they_say(file):
    fleets = json.loads((REAL / file).read_text())
    ships = [ship for fleet in (fleets if isinstance(fleets, list) else [fleets]) for ship in fleet["ships"]]
    stated = [(each["name"], each["mass"], each["hull"]["points"], each["points"], []) for each in ships]
    keys = ("name", "mass", "hull", "points", "unsupported")
    assert [tuple(each[key] for key in keys) for each in import_file(REAL / file).summaries] == stated


@needs_samples
@pytest.mark.parametrize("enemy", ["fse-fleet.json", "kravak-ship.json", "alien-fleets.json#phalon"])
def test_the_real_fleets_fight(enemy):
    assert Battle(load_scenario(f"{REAL / 'nac-fleet.json'} vs {REAL / enemy}"), seed=1).run()
