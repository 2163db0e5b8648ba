"""Every limit of docs/reference/limits.md, from just past its edge. A case writes its files and returns a command."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import tomli_w

from sim import load_scenario
from tests.importkit import blk, board
from tests.kit import SAMPLES

MEGABYTE = 1_000_000
LIMITS = {}
PICKET = {"mass": 20, "thrust": 4, "systems": ["C battery F"]}
SCOUT = {"mass": 10, "hull": {"points": 2}, "systems": [{"name": "drive", "thrust": 2}]}
WASP = {"kind": "dropship", "tons": 900, "thrust": 4, "structure": 5, "heat_capacity": 9}
WASP |= {"armour": dict.fromkeys(["nose", "left", "right", "aft"], 9)}
CAR = {"kind": "vehicle", "size": 1, "move": "12w", "armour": 2, "structure": 2, "damage": "1/1/0", "points": 12}


def limit(most, message):
    return lambda case: LIMITS.setdefault(case.__name__, (most, message, case)) and case


def write(name, text):
    Path(name).write_text(text, "utf-8", newline="")
    return name


def padded(name, text, size):
    """Past 20 MB the padding is a hole in the file, which takes no time to write."""
    write(name, text.ljust(size if size < 20 * MEGABYTE else 0))
    with Path(name).open("ab") as file:
        file.truncate(size)
    return name


def check(data, name="case.toml"):
    return ["check", write(name, tomli_w.dumps(data))]


def naval(ship=(), side=(), **keys):
    red = {"name": "Ajax", "design": "picket", "position": [0, 0], "course": 3, "speed": 0}
    blue = red | {"name": "Hector", "position": [30, 0]}
    red = {key: value for key, value in (red | dict(ship)).items() if value is not None}
    sides = [{"name": "Red", "ships": [red]} | dict(side), {"name": "Blue", "ships": [blue]}]
    return {"designs": {"picket": PICKET}, "sides": sides} | keys


def on_hexes(design=(), ship=(), **keys):
    designs = {"picket": WASP | dict(design)}
    return naval(ship, rules="battlespace", designs_from="battlespace", designs=designs, **keys)


def ground(unit=(), side=(), **keys):
    red = {key: value for key, value in ({"name": "Ajax", "design": "car"} | dict(unit)).items() if value is not None}
    sides = [{"name": "Red", "units": [red]} | dict(side), {"name": "Blue", "units": [{"name": "Z", "design": "car"}]}]
    return {"rules": "alpha-strike", "field": {"map": [8, 8]}, "designs": {"car": CAR}, "sides": sides} | keys


def counters(unit, side=(), **keys):
    data = ground({"design": None} | unit, side, rules="battleforce", **keys)
    data["sides"][1]["units"][0]["design"] = "M5-RG-(8)"
    return {key: value for key, value in data.items() if key != "designs"}


def sample(name):
    return tomllib.loads((SAMPLES / f"{name}-1.toml").read_text("utf-8"))


def named(count):
    return [f"S{number}" for number in range(count)]


def orders(*lines):
    return [*check(naval()), "--orders", write("orders.txt", "\n".join(["side Red", "turn 1", *lines]))]


def imported(name, content):
    return ["import", write(name, content if isinstance(content, str) else json.dumps(content))]


# Files


@limit(2 * MEGABYTE, "over the limit of 2 MB")
def scenario_file(n):
    return ["check", padded("case.toml", tomli_w.dumps(naval()), n)]


@limit(2 * MEGABYTE, "over the limit of 2 MB")
def order_file(n):
    return [*check(naval()), "--orders", padded("orders.txt", "side Red", n)]


@limit(10 * MEGABYTE, "over the limit of 10 MB")
def imported_file(n):
    return ["import", padded("ship.json", json.dumps(SCOUT), n)]


@limit(500 * MEGABYTE, "over the limit of 500 MB")
def record_file(n):
    return ["replay", padded("battle.json", (SAMPLES / "raid-record-1.json").read_text(), n)]


@limit(500 * MEGABYTE, "over the limit of 500 MB")
def resume_file(n):
    padded("rows.resume.json", "{}", n)
    return ["batch", "iridium-duel", "--out", "rows.csv", "--resume"]


@limit(12 * MEGABYTE, "the limit is 12 MB")
def files_drawn_on(n):
    own = check(naval(designs_from=["lender.toml"] * 19 + ["last.toml"]))
    text, share = tomli_w.dumps({"designs": {"picket": PICKET}}), 600_000
    write("lender.toml", text + "#" * (share - len(text)))
    write("last.toml", text + "#" * (n - 19 * share - Path("case.toml").stat().st_size - len(text)))
    return own


@limit(8, "more than 8 files")
def chain_of_bases(n):
    for number in range(n):
        check({"based_on": f"{number + 1}.toml"}, f"{number}.toml")
    return [check(naval(), f"{n}.toml")[0], "0.toml"]


@limit(20, "the limit is 20")
def lenders(n):
    return check(naval(designs_from=["stock"] * n))


@limit(500, "too many files are named; the limit is 500")
def files_named_in_place(n):
    for number in range(n):
        write(f"{number}.board", board(["", ""]))
    return check(
        ground(field={"sheets": [[f"{k}.board" for k in range(at, min(n, at + 25))] for at in range(0, n, 25)]})
    )


@limit(16, "the limit is 16 levels")
def nesting(n):
    return ["check", write("case.toml", "title = " + "[" * (n - 1) + "1" + "]" * (n - 1))]


@limit(250_000, "the limit is 250,000")
def values_in_json(n):
    return imported("ship.json", SCOUT | {"notes": [0] * (n - 4)})


@limit(5000, "the limit is 5,000")
def keys_in_a_table(n):
    return ["check", write("case.toml", "".join(f"key{number} = 1\n" for number in range(n)))]


@limit(250_000, "the limit is 250,000")
def values_in_toml(n):
    return ["check", write("case.toml", f"title = [{'0,' * (n - 1)}]")]


@limit(1_000_000, "the limit is 1,000,000")
def values_in_all(n):
    record = {"format": "jumppoint record", "version": 1, "name": "case", "scenario": {"title": [0] * (n - 1)}}
    return ["replay", write("battle.json", json.dumps(record))]


@limit(30 * MEGABYTE, "over the limit of 30 MB")
def email(n):
    return ["check", "iridium-duel", "--orders", padded("mail.eml", "MIME-Version: 1.0\n\n", n)]


@limit(200, "the limit is 200")
def parts_of_an_email(n):
    parts = "--boundary\nContent-Type: text/plain\n\nside Tsarist\n" * n
    text = f"Content-Type: multipart/mixed; boundary=boundary\n\n{parts}--boundary--\n"
    return ["check", "iridium-duel", "--orders", write("mail.eml", text)]


@limit(300, "too much prose; the limit is 300 lines")
def prose(n):
    return ["check", "iridium-duel", "--orders", write("mail.txt", "It was a dark night.\n" * n + "side Tsarist")]


@limit(5000, "the limit is 5,000")
def missiles(n):
    return check(naval(side={"missiles": [{"position": [0, 0], "course": 3, "turns_left": 1}] * n}))


@limit(99, "stopped reading after 100 problems")
def faults(n):
    return orders(*["dance"] * n)


# Any scenario


@limit(80, "1 to 80 characters")
def name_length(n):
    return check(naval({"name": "x" * n}))


@limit(10_000, "at most 10,000 characters")
def text_length(n):
    return check(naval(briefing="x" * n))


@limit(500, "from 1 to 500")
def turns(n):
    return check(naval(turn_limit=n))


@limit(1000, "the limit is 1,000")
def designs(n):
    return check(naval(designs=dict.fromkeys(["picket", *named(n - 1)], PICKET)))


@limit(50, "the limit is 50")
def levels_of_victory(n):
    levels = [{"name": f"L{k}", "winner": "Red", "at_least": n - k} for k in range(n - 1)]
    return check(naval(victory={"levels": [*levels, {"name": "Draw"}]}))


@limit(100, "the limit is 100")
def stand_ins(n):
    return check(naval(stand_ins=["ours"] * n))


# In space


@limit(500, "the limit is 500")
def ships(n):
    return check(naval({"name": None, "names": named(n - 1), "step": [0, 1]}))


@limit(5000, "the limit is 5,000")
def mines(n):
    rows = [{"position": [9, y], "step": [1, 0], "count": count} for y, count in enumerate([1, n - 1])]
    return check(naval(side={"mine_rows": rows}))


@limit(1000, "1,000")
def starting_speed(n):
    return check(naval({"speed": n}))


@limit(1_000_000, "within 1,000,000 of zero")
def coordinate(n):
    return check(naval({"position": [-n, 0]}))


@limit(16, "the limit is 16")
def bands(n):
    return check(naval(field={"corona": [{"up_to": -9 - k, "damage": 1} for k in range(n)]}))


@limit(200, "the limit is 200")
def regions(n):
    sun = {"kind": "sun", "position": [0, 900], "radius": 5, "corona": [{"radius": 9, "damage": 1}]}
    return check(
        naval(field={"terrain": [sun, *({"kind": "asteroid", "position": [k, 9], "radius": 1} for k in range(n - 2))]})
    )


@limit(32, "the limit is 32")
def objectives(n):
    data, tasks = naval(), [{"name": f"Task {k}", "goal": "destroy"} for k in range(n)]
    return check(data | {"sides": [side | {"objectives": tasks[k::2]} for k, side in enumerate(data["sides"])]})


@limit(8, "expected 2 to 8")
def sides(n):
    ship = naval()["sides"][0]["ships"][0]
    return check(naval(sides=[{"name": f"Side {k}", "ships": [ship | {"name": f"Ship {k}"}]} for k in range(n)]))


@limit(1000, "from 1 to 1,000")
def mass(n):
    return check(naval(designs={"picket": {"mass": n, "thrust": 2, "hull": 200, "systems": ["fire control"]}}))


@limit(100, "the limit is 100")
def systems(n):
    design = {"mass": 900, "thrust": 2, "hull": 200, "systems": ["fire control", f"{n - 3} x PDS"]}
    return check(naval(designs={"picket": design}))


@limit(10_000, "from 1 to 10,000")
def side_of_a_hex_map(n):
    return check(on_hexes(field={"map": [n, 9]}))


@limit(160, "161 bays or groups of weapons; the limit is 160")
def bays(n):
    return check(on_hexes({"weapons": {"nose": ["medium laser"] * 32, "aft": ["medium laser"] * (n - 32)}}))


@limit(10_000, "10,001 weapons; the limit is 10,000")
def weapons_of_a_craft(n):
    return check(on_hexes({"weapons": {"nose": [*["500 x medium laser"] * 20, f"{n - 10_000} x PPC"]}}))


@limit(200, "too many weapons; the limit is 200")
def house_weapons(n):
    return check(naval(weapons={f"gun {name}": {"mass": 1, "points": 1, "dice": 1} for name in named(n)}))


@limit(24, "25 different weapons, but the limit is 24")
def different_weapons(n):
    weapons = {f"gun {name}": {"mass": 0, "points": 1, "dice": 1, "arcs": 1} for name in named(n)}
    return check(naval(weapons=weapons, designs={"picket": PICKET | {"systems": list(weapons)}}))


@limit(500, "expected from 1 to 500 files")
def files_of_a_fleet(n):
    for name in named(n):
        write(f"{name}.blk", "")
    return ["check", ". vs ."]


@limit(10, "11 fighters; the limit is 10")
def fighters(n):
    return check(on_hexes(ship={"design": None, "fighters": [f"{n} x Sabre SB-27"]}))


# On the ground


@limit(2000, "the limit is 2,000")
def ground_units(n):
    data = ground(field={"map": [200, 200]})
    data["sides"][0]["units"] = [{"name": name, "design": "car"} for name in named(n - 1)]
    return check(data)


@limit(500, "from 1 to 500")
def side_of_a_ground_map(n):
    return check(ground(field={"map": [n, 9]}))


@limit(40_000, "40,000 in all")
def hexes(n):
    return check(ground(field={"map": [200, -(-n // 200)]}))


@limit(50, "the limit is 50")
def special_rules(n):
    return check(ground(special_rules=[{"rule": "prior damage", "unit": "Ajax", "points": "1d6"}] * n))


@limit(2000, "the limit is 2,000")
def structures(n):
    sites = [{"class": "light", "height": 1, "position": [1 + k % 50, 20 + k // 50]} for k in range(n)]
    rule = {"rule": "buildings", "placed_by": "Red", "buildings": sites}
    return check(ground(field={"map": [50, 90]}, special_rules=[rule]))


@limit(100, "the limit is 100")
def lines_of_scoring(n):
    return check(ground(scoring=[{"side": "Red", "fate": "destroyed", "points": 1}] * n))


@limit(200, "the limit is 200")
def roster_lines(n):
    return check(counters({"counters": ["M5-RG-(8)"] * n}, field={"map": [99, 99]}))


@limit(1000, "the limit is 1,000")
def minefields(n):
    fields = [[1 + k % 50, 20 + k // 50] for k in range(n)]
    return check(counters({"counters": "M5-RG-(8)"}, {"mines": fields}, field={"map": [50, 90]}))


@limit(50, "the limit is 50")
def battles_in_a_series(n):
    battles = [json.dumps(ground()).replace("Ajax", f"A{k}").replace('"Z"', f'"Z{k}"') for k in range(n)]
    return check({"rules": "alpha-strike-series", "battles": list(map(json.loads, battles))})


@limit(100, "the limit is 100")
def settlements(n):
    data = sample("landing")
    data["planet"]["surface"] = [" ".join("." * 30)] * 8
    towns = [{"name": f"T{k}", "kind": "city", "position": f"{'DEFGH'[k // 30]}{1 + k % 30:02}"} for k in range(n - 2)]
    return check(data | {"settlements": data["settlements"] + towns})


# Orders


@limit(1000, "the limit is 1,000")
def line_length(n):
    return orders("Ajax: -" + ";" * (n - 7))


@limit(10_000, "too many orders; the limit is 10,000")
def orders_in_a_file(n):
    return orders(*(",".join(["Ajax"] * min(100, n - at)) + ": -" for at in range(0, n, 100)))


@limit(30_000, "the limit is 30,000 lines")
def lines_of_orders(n):
    return orders(*["Ajax: ..."] * (n - 2))


@limit(500, "too many groups; the limit is 500")
def groups(n):
    return orders(*(f"group {name}: Ajax" for name in named(n)))


@limit(4, "too many conditions; the limit is 4")
def conditions(n):
    return orders(f"Ajax when {' and '.join(['turn > 1'] * n)}: -")


@limit(16, "in one order; the limit is 16")
def targets(n):
    return orders("Ajax: " + "; ".join(["fire beams at Hector"] * n))


# Other tools' files


@limit(500, "the limit is 500")
def ships_in_a_fleet(n):
    return imported("fleet.json", {"name": "Fleet", "ships": [SCOUT] * n})


@limit(1000, "too many ships; the limit is 1,000")
def ships_in_a_file(n):
    return imported("fleets.json", [{"ships": [SCOUT] * count} for count in (400, 400, n - 800)])


@limit(20_000, "the limit is 20,000 lines")
def lines_of_a_blk(n):
    lines = [line for line in blk(history=[]).splitlines() if line and line[0] != "#"]
    return imported("ship.blk", blk(history=["x"] * (n - len(lines))))


@limit(2000, "2,000")
def line_of_a_board(n):
    start = 'hex 0101 0 "" "'
    return imported("map.board", f'size 1 1\n{start}{"x" * (n - len(start) - 1)}"\nend\n')


# The command line


@limit(2**63 - 1, "from 0 to 9223372036854775807")
def seed(n):
    return ["run", "iridium-duel", "--turns", 0, "--seed", n]


@limit(1_000_000_000, "expected 1 to 1,000,000,000")
def battles(n):
    return ["batch", SAMPLES / "skirmish-1.toml", "--battles", n, "--precision", 0.5, "--engine", "plain", "--jobs", 1]


@limit(256, "expected 1 to 256")
def jobs(n):
    return ["batch", SAMPLES / "skirmish-1.toml", "--battles", 1, "--engine", "plain", "--jobs", n]


@limit(200, "2 to 200 values")
def values_of_a_sweep(n):
    how = ["--step", 1, "--battles", 1, "--engine", "plain", "--jobs", 1]
    return ["sweep", SAMPLES / "skirmish-1.toml", "Heron.speed", "--from", 1, "--to", n, *how]


@limit(32, "expected 1 to 32 values")
def paths_of_a_sweep(n):
    how = ["--battles", 1, "--engine", "plain", "--jobs", 1]
    return ["sweep", SAMPLES / "skirmish-1.toml", *["Heron.speed"] * n, "--from", 1, "--to", 2, *how]


@limit(500, "the limit is 500")
def note(n):
    return ["undo", write("game.json", (SAMPLES / "post-record-1.json").read_text()), "--note", "x" * n]


@limit(3840, "to 3840x2160")
def picture(n):
    return ["export", SAMPLES / "raid-record-1.json", "a.png", "--size", f"{n}x2160"]


@pytest.mark.parametrize("name", LIMITS)
def test_one_past_the_limit_is_refused_with_the_figure(jumppoint, name):
    most, message, case = LIMITS[name]
    status, out, errors = jumppoint(*case(most + 1))
    assert (status, out, message in errors) == (2, "", True), errors[:500]


def test_the_page_states_every_limit():
    page = (Path(__file__).parents[1] / "docs" / "reference" / "limits.md").read_text("utf-8")
    stated = {int(figure.replace(",", "")) for figure in re.findall(r"[0-9][0-9,]*", page)}
    stated |= {int(figure) * MEGABYTE for figure in re.findall(r"([0-9]+) MB", page)}
    assert {name for name, (most, _, _) in LIMITS.items() if most not in stated} == {"faults", "seed"}


def test_the_largest_shipped_series_is_far_below_what_a_scenario_may_draw_on(monkeypatch):
    monkeypatch.setattr("sim.files.shelf.MAX_DRAWN_ON", MEGABYTE)
    assert len(load_scenario("great-refusal").stages) == 8
