import functools
import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from sim import Battle, InputError, load_scenario
from sim.core.problems import Problems
from sim.files.located import read_toml
from sim.files.scenarios import scenario_from_data
from sim.space.field import Effect
from tests.kit import SAMPLES, Case

PICKET = (SAMPLES / "picket-1.toml").read_text()


@pytest.fixture
def load(tmp_path):
    def load_text(text, name="case.toml", **options):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return load_scenario(tmp_path / name, options)

    return load_text


@pytest.fixture
def faults(load):
    def faults_of(text, **options):
        with pytest.raises(InputError) as caught:
            load(text, **options)
        return [(problem.line, problem.message) for problem in caught.value.problems]

    return faults_of


def essence(scenario):
    return scenario.units, scenario.ships, scenario.mines, scenario.field, scenario.victory, scenario.options


def test_the_documented_example(load):
    picket, base = load(PICKET), load_scenario("Age of IRIDIUM")
    points = 2 * 22 + 22 + 22 * 6 // 2 + 9 + 9 + 15 + 3
    assert [(unit.name, unit.hull, unit.points) for unit in picket.units] == [
        ("Variag", 11, points),
        ("Asama", 11, points),
    ]
    assert (picket.title, len(picket.mines), picket.field, picket.victory) == (
        "Picket action",
        2,
        base.field,
        base.victory,
    )
    assert Case(picket)["Asama"]["damage"] == 2


def test_every_key():
    scenario = load_scenario(SAMPLES / "everything-1.toml")
    starts = {unit.name: each for unit, each in zip(scenario.units, scenario.ships, strict=True)}
    assert (starts["Bravo"].state.x, starts["Bravo"].state.y, starts["Late"].arrival_turn) == (145, 105, 3)
    assert (starts["Monitor"].state.lost, starts["Monitor"].state.lapsed_strikes) == (("drive",), 1)
    assert (len(scenario.mines), scenario.mines[-1].y, scenario.units[1].points) == (21, 127, 238)
    assert (
        scenario.field.regions_with(Effect.JUMP_POINT)[0].radius,
        len(scenario.field.regions_with(Effect.CORONA)),
        scenario.heading.turn_limit,
    ) == (12, 6, 20)
    assert scenario.levels == ("Blue wins", "Honours even", "Red wins")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PICKET,
        PICKET.replace("\n", "\r\n"),
        PICKET.replace("\n", "\n\n\t"),
        PICKET.replace("based_on", "Based-On").replace("mass", "MASS").replace("position", "Position"),
        PICKET.replace("jump point", "Jump–Point").replace('"picket"', '"PICKET"').replace('"active"', '" Active"'),
        PICKET.replace("F P S", "f,p,s").replace("speed = 13", "speed = 13.0"),
    ],
)
def test_a_file_as_people_save_it(load, text):
    assert essence(load(text)) == essence(load(PICKET))


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("thrust = 6", "thrust = 6\nthurst = 4", 7, 'unknown key "thurst"; did you mean thrust?'),
        ("thrust = 6", "thrust = 6\nThrust = 4", 7, "given twice"),
        ("thrust = 6", "thrust = 4.9", 6, "thrust is 4.9; expected a whole number from 0 to 8"),
        ("thrust = 6", 'thrust = "6"', 6, 'thrust is "6"'),
        ("thrust = 6", "thrust = true", 6, "thrust is true"),
        ("thrust = 6", 'thrust = 6\nftl = "false"', 7, "expected true or false"),
        ("mass = 22", "mass = 18", 7, "has room for 9"),
        ("mass = 22", "", 4, "mass is missing"),
        ('"PDAF"', '\n"PDAFF"', 8, '"PDAF"'),
        ("[105, 100]", "[105, nan]", 15, "[x, y]"),
        ("course = 3", "course = 13", 16, "0 to 12"),
        ("speed = 13", "speed = -1", 17, "0 to 1,000"),
        ("damage = 2", "damage = 11", 30, "0 to 10"),
        ("damage = 2", 'lost = ["screen"]', 30, 'no working "screen"'),
        ('"Asama"', '"VARIAG"', 25, "already a ship"),
        ('"Asama"', '"A\\u001b[2J"', 25, "control characters"),
        ('"active"', '"stuck"', 31, "did you mean struck?"),
        ('name = "Nipponese"', 'name = "Draw"', 21, "taken"),
        ("[161, 100]]", "\n[161]]", 23, "[x, y]"),
        ("age-of-iridium", "age-of-irdium", 2, "did you mean age-of-iridium?"),
        ("based_on", 'rules = "battlespice"\nbased_on', 2, "did you mean battlespace?"),
        ("age-of-iridium", "case.toml", 2, "circle"),
        ("age-of-iridium", "iridium-duel", 18, "no jump point"),
        ('"Picket action"', "“Picket action”", 1, "straight"),
        ("[105, 100]", "[" * 5000, 15, "nested too deeply"),
        ("mass = 22", "a." * 5000 + "b = 1", 5, "nested too deeply"),
        (
            "mines = [[161, 98], [161, 100]]",
            "mine_rows = [" + "{position=[0,0],step=[1,0],count=2501}," * 2 + "]",
            22,
            "5,000",
        ),
        ('name = "Asama"', f"step = [1, 0]\nnames = {list(map(str, range(500)))}", 24, "the limit is 500"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_gives_its_line_and_what_would_be_accepted(faults, old, new, line, message):
    [(found_line, found)] = faults(PICKET.replace(old, new))
    assert (found_line, message in found) == (line, True), found


def test_every_fault_is_reported_at_once(faults):
    text = PICKET.replace("thrust = 6", "thrust = 9").replace("speed = 13", "sped = 13").replace('"picket"', '"x"')
    assert [line for line, _ in faults(text)] == [6, 12, 14, 17, 26]


def test_renamed_sides_need_their_own_victory_table(faults):
    [(line, message)] = faults(PICKET.replace("Tsarist", "Blue"))
    assert (line, "[victory]" in message) == (9, True)


def test_levels_out_of_order(faults):
    table = '[victory]\nlevels = [{name = "A", at_least = 1}, {name = "B", at_least = 2}, {name = "C"}]'
    assert "highest first" in faults(PICKET + table)[0][1]


@pytest.mark.parametrize(
    ("content", "message"),
    [(PICKET.encode("utf-16"), "UTF-8"), (b"#" * 2_000_001, "limit of 2 MB"), (b"", "the file is empty")],
    ids=["utf-16", "huge", "empty"],
)
def test_files_of_the_wrong_kind(faults, content, message):
    assert message in faults(content)[0][1]


def test_a_files_designs_override_those_it_borrows_and_its_bases(load, tmp_path):
    (tmp_path / "navy.toml").write_text("[designs]\npicket = {mass = 6, thrust = 1}")
    load('designs_from = "navy.toml"\n' + PICKET, "base.toml")
    assert load('based_on = "base.toml"').units[0].hull == 11
    assert load('based_on = "base"\ndesigns_from = ["navy"]').units[0].hull == 3
    assert load('based_on = "base"\n[designs.Picket]\nmass = 8\nthrust = 2').units[0].hull == 4


def test_options(load, faults):
    scenario = load(PICKET, **{"Fire": "Alternating", "aft-fire": "off", "turn_limit": "9"})
    settings = {option.key: option.value for option in scenario.settings}
    assert settings == {
        "edition": "second",
        "movement": "cinematic",
        "unsupported": "refuse",
        "fire": "alternating",
        "aft_fire": False,
        "striking": True,
        "core_systems": False,
        "core_explosions": False,
        "fog_of_war": False,
        "turn_limit": 9,
    }
    assert "did you mean striking?" in faults(PICKET, strikng="no")[0][1]


KEYS = st.text("ab. =[]#'", max_size=3)
VALUES = st.recursive(
    st.just("HERE") | st.floats(0, 9) | st.text("a\"'\n[]{}=,#\\", max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


@given(st.dictionaries(KEYS, VALUES, max_size=4), st.booleans())
def test_every_value_is_placed_on_its_own_line(data, multiline):
    def marked(entry):
        inner = entry.value.values() if isinstance(entry.value, dict) else entry.value
        if isinstance(entry.value, dict | list):
            return [line for each in inner for line in marked(each)]
        return [entry.line] * (entry.value == "HERE")

    text = tomli_w.dumps(data, multiline_strings=multiline)
    lines = [number for number, line in enumerate(text.split("\n"), 1) for _ in range(line.count("HERE"))]
    assert sorted(marked(read_toml(text, "", Problems()))) == lines


def addresses(data, address=()):
    yield address
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from addresses(value, (*address, key))


@functools.cache
def whole(sample):
    """With its base merged in; and the address of every value, but for those of designs that it does not use."""
    own = (SAMPLES / f"{sample}-1.toml").read_text()
    text = tomli_w.dumps(load_scenario(SAMPLES / f"{sample}-1.toml").heading.data)
    found = [each for each in addresses(tomllib.loads(text)) if each]
    return text, [each for each in found if each[0] != "designs" or each[1:] == () or each[1] in own]


@pytest.mark.parametrize("sample", ["everything", "push", "landing", "lances", "ambush"])
@given(st.data(), st.sampled_from([0, -1, 2**70, 0.5, float("inf"), "", "x", True, [], [[]], {}, {"a": 1}]))
def test_any_one_wrong_value_is_refused_or_fights(sample, choices, value):
    text, places = whole(sample)
    data = inner = tomllib.loads(text)
    address = choices.draw(st.sampled_from(places))
    for key in address[:-1]:
        inner = inner[key]
    inner[address[-1]] = value
    try:
        scenario = scenario_from_data("case", data, "case.toml")
    except InputError as error:
        assert error.problems[0].file == "case.toml"  # noqa: PT017
    else:
        assert len(Battle(scenario, seed=1).step()) > 0
