"""Whatever befalls a file, its reader gives a result or an InputError; and what we write, we read back."""

import contextlib
import functools
import json
import re
import shutil
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render.text.report import battle_report
from render.text.report_json import battle_json
from render.text.scenario import briefing
from sim import Battle, InputError, load_orders, load_record, load_scenario, run_batch, save_record
from sim.batch.parameters import find_value
from sim.batch.sweep import values_from
from sim.battle.corrections import corrected
from sim.core.entries import place_data
from sim.core.problems import Problems
from sim.files.importers import import_file
from sim.files.importers.imported import as_toml
from sim.files.scenarios import scenario_from_data
from sim.files.starter import write_starter
from sim.ground.loading.maps import LETTERS, read_board, write_hex
from sim.ground.state.terrain import BUILDINGS, cell_of
from tests.importkit import blk, board, save
from tests.kit import SAMPLES

quick = settings(max_examples=settings().max_examples // 5)

SCRAPS = [*"\n\r\t \"'#,.:;=[]{}<>()-+*/\\09x\0\u00a0\u2013\u0663\u00b2\U0001f680", "", "-1", "1e999", "9" * 30, "null"]
SKIRMISH = load_scenario(SAMPLES / "skirmish-1.toml")
FLEET = {
    "name": "Red",
    "ships": [
        {
            "name": "Pike",
            "mass": 30,
            "hull": {"points": 9, "rows": 4},
            "armour": [[1, 0]],
            "systems": [{"name": "drive", "thrust": 4}, {"name": "fireControl"}, {"name": "screen"}],
            "weapons": [{"name": "beam", "class": 2, "leftArc": "FP", "numArcs": 3}, {"name": "pds"}],
        }
    ],
}
FOREIGN = {
    "fleet.json": json.dumps(FLEET, indent=1),
    "ship.blk": blk(equipment={"Nose": ["(B) Naval Autocannon (NAC/10)", "Ammo NAC/10:20", "Naval Laser 35"]}),
    "map.board": board(["woods:1", (2, "road:1:9")], ["building:2;bldg_elev:3;bldg_cf:40", "water:2;ice:1"]),
}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@st.composite
def mangled(draw, text):
    """A few of its words and marks are lost, doubled, replaced or moved, or it is cut short."""
    parts = re.findall(r"\w+|\W", text)
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        at = chance.randrange(len(parts))
        parts[at] = chance.choice([*chance.sample(SCRAPS, 3), parts[at] * 2, chance.choice(parts)])
    return "".join(parts[: chance.randrange(len(parts))] if chance.random() < 0.05 else parts)


@contextlib.contextmanager
def read_or_refused():
    try:
        yield
    except InputError as error:
        assert str(error).strip()  # noqa: PT017


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("readers")


@functools.cache
def opening(name):
    return Battle(load_scenario(SAMPLES / f"{name}-1.toml"), seed=1).record


@pytest.mark.parametrize("name", ["convoy", "depot", "raid", "ford", "push"])
@quick
@given(st.data())
def test_a_mangled_scenario_with_its_designs_maps_and_rosters(folder, name, data):
    path = save(folder / "case.toml", data.draw(mangled(sample(f"{name}-1.toml"))))
    with read_or_refused():
        scenario = load_scenario(path)
        assert briefing(scenario)
        assert Battle(scenario, seed=1).turn == 0


@pytest.mark.parametrize("name", ["everything", "depot", "raid"])
@quick
@given(st.data())
def test_a_mangled_order_file(folder, name, data):
    scenario, path = opening(name).scenario, save(folder / "a.txt", data.draw(mangled(sample(f"{name}-orders-1.txt"))))
    with read_or_refused():
        assert Battle(scenario, seed=1, orders=[load_orders(path, scenario)]).turn == 0


@pytest.mark.parametrize("name", FOREIGN)
@quick
@given(st.data())
def test_a_mangled_file_of_another_tool_is_refused_or_written_as_it_was_read(folder, name, data):
    with read_or_refused():
        imported = import_file(save(folder / name, data.draw(mangled(FOREIGN[name]))))
        assert tomllib.loads(as_toml([imported])) == imported.tables


@quick
@given(st.data())
def test_a_mangled_record(folder, data):
    path = save(folder / "battle.json", data.draw(mangled(sample("autosave-1.json"))))
    with read_or_refused():
        record = load_record(path)
        assert battle_report(record, dice=True)
        assert json.dumps(battle_json(record))
        Battle.resume(record).run(len(record.turns))


@settings(max_examples=settings().max_examples // 25)
@given(st.integers(0, 2**63 - 1), st.integers(0, 3))
def test_a_record_reads_back_as_it_was_saved(folder, seed, turns):
    battle = Battle(SKIRMISH, seed=seed)
    battle.run(turns)
    save_record(battle.record, folder / "saved.json")
    assert load_record(folder / "saved.json") == battle.record


@pytest.mark.parametrize("name", ["resume.json", "partial.csv"])
@quick
@given(st.data())
def test_a_mangled_batch_is_refused_or_loses_no_row(folder, name, data):
    for each in ("resume.json", "partial.csv"):
        shutil.copy(SAMPLES / f"skirmish-1.{each}", folder / f"rows.{each}")
    save(folder / f"rows.{name}", data.draw(mangled(sample(f"skirmish-1.{name}"))))
    plan, rows = load_orders(SAMPLES / "skirmish-orders-1.txt", SKIRMISH), sample("skirmish-1.partial.csv")
    with read_or_refused():
        run_batch(SKIRMISH, orders=[plan], battles=rows.count("\n") - 1, out=folder / "rows.csv", resume=True, jobs=1)
        assert (folder / "rows.csv").read_text() == rows


@quick
@given(st.text("ab é\"'\\#:;,=[].\U0001f680", min_size=1, max_size=9), st.floats(-999, 999), st.integers(0, 30))
def test_a_scenario_that_new_writes_reads_back_with_its_templates(tmp_path_factory, name, x, speed):
    data = json.loads(json.dumps(SKIRMISH.heading.data))
    data["sides"][0]["ships"][0] |= {"name": f"A{name}", "position": [x, 0], "speed": speed}
    scenario = scenario_from_data("case", data, "case")
    path, *templates = write_starter(data, scenario, tmp_path_factory.mktemp("new") / "skirmish")
    again = load_scenario(path)
    assert again.heading.data == data
    assert [load_orders(each, again).lines[0].unit for each in templates] == [0, 1]


HEXES = st.tuples(st.sampled_from(list(LETTERS.values())), st.integers(-9, 20), st.integers(1, 20))


@quick
@given(st.lists(HEXES, min_size=1, max_size=6))
def test_a_map_reads_back_as_it_is_written(drawn):
    hexes = [(terrain, level, height * (terrain in BUILDINGS)) for terrain, level, height in drawn]
    field, maps = {"sheets": ["Yard"]}, {"Yard": [" ".join(write_hex(*each) for each in hexes)]}
    read, _ = read_board(place_data(field, "", Problems()), place_data(maps, "", Problems()))
    assert list(read.cells.values()) == [cell_of(*each) for each in hexes]


WORDS = st.lists(st.sampled_from([*SCRAPS, "true", "vector", "none", "drive", "nose", "struck", "3"]), max_size=4)


@quick
@given(st.sampled_from(["skirmish", "raid", "ford"]), WORDS.map("".join), st.data())
def test_any_value_for_an_option(name, value, data):
    key = data.draw(st.sampled_from([option.key for option in opening(name).scenario.settings]))
    with read_or_refused():
        assert briefing(load_scenario(SAMPLES / f"{name}-1.toml", {key: value}))


@given(
    st.sampled_from(["skirmish", "raid", "ford"]),
    st.sampled_from(["position", "course", "speed", "status", "damage", "lost", "heat", "criticals", "facing"]),
    WORDS.map("".join),
)
def test_any_value_for_a_correction(name, key, value):
    record = opening(name)
    unit = next(number for number, state in enumerate(record.turns[0].snapshot.units) if state.on_field)
    with read_or_refused():
        assert battle_report(corrected(record, unit, {key: value}))


STEPS = ["Blue", "Heron", "picket", "ships", "sides", "count", "speed", "position", "x", "systems", "1", "0", "mass"]


@given(st.lists(st.sampled_from([*STEPS, "", "turn_limit", "name", "\u00b2"]), min_size=1, max_size=3), st.data())
def test_any_path_and_range_for_a_sweep(steps, data):
    figures = st.sampled_from([0, 1, 3, 0.5, -2, 1e6, 1e-320, float("inf"), float("nan")])
    low, high, step = data.draw(st.tuples(figures, figures, st.none() | figures))
    with read_or_refused():
        values = values_from(low, high, step)
        assert 2 <= len(values) <= 200
        assert values == sorted(values)
    with read_or_refused():
        assert find_value(SKIRMISH, [".".join(steps)]).turned(data.draw(st.sampled_from([0, 2, 0.5, -1])), False).units
