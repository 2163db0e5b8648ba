"""Ground scenario files and order files, as users write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render.text.report import battle_report
from sim import Battle, InputError, load_scenario
from sim.battle.verify import first_difference
from sim.files.scenarios import scenario_from_data
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.reader import read_plan
from sim.orders.writer import write_order
from tests.groundkit import IS, ground, unit
from tests.kit import SAMPLES

FORD = (SAMPLES / "ford-1.toml").read_text()
SCENARIO = load_scenario(SAMPLES / "ford-1.toml")


def edited(tmp_path, old, new):
    assert old in FORD
    (tmp_path / "ford.toml").write_text(FORD.replace(old, new, 1))
    return load_scenario(tmp_path / "ford.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "position = [10, 3]",
            "position = [13, 3]",
            "Ruk would be off the map at 13,3; expected a column from 1 to 12",
        ),
        ("position = [10, 3]", "position = [12, 1]", "Ruk cannot stand at 12,1: wall is impassable to it"),
        ("position = [9, 6]", "position = [6, 2]", "Asha cannot stand at 6,2: shallow water is impassable to it"),
        ("position = [10, 3]", "position = [11, 8]", "Ruk cannot stand at 11,8: console is impassable to it"),
        ("position = [9, 6]", "position = [10, 3]", "Asha is in the same hex as Ruk"),
        ('design = "Ryoken B"', 'design = "Ryokan B"', 'unknown design "Ryokan B"; did you mean Ryoken B?'),
        ('rule = "night"', 'rule = "knight"', 'unknown rule "knight"; did you mean night?'),
        ('rule = "night"', 'rule = "night", turns = 3', 'unknown key "turns"'),
        ('move = "12w"', 'move = "12x"', 'move is "12x"; expected inches'),
        ('skills = "4/3"', 'skills = "4/33"', "expected Piloting and Gunnery"),
        ('aboard = "Ruk"', 'aboard = "Asha"', "Tal cannot ride on Asha"),
        ('". . w . . s . . . r . ."', '". . q . . s . . . r . ."', 'cannot read the hex "q"'),
        ('". . w . . s . . . r . ."', '". . w . . s . . . r ."', "this row has 11 hexes; expected 12"),
        ('[["Ford"]]', '[["Fjord"]]', 'unknown mapsheet "Fjord"; did you mean Ford?'),
        ("scoring = [", 'endings = [{ when = [{ destroyed = "statue" }] }]\nscoring = [', "there is no statue for"),
        ('fate = "exited"', 'fate = "escaped"', 'unknown fate "escaped"'),
        ('skills = "4/3"', "hidden = true", 'only a deployed ground unit that a rule "hidden units" covers'),
    ],
)
def test_a_fault_is_refused_with_its_file_and_line(tmp_path, old, new, message):
    with pytest.raises(InputError) as error:
        edited(tmp_path, old, new)
    (problem,) = error.value.problems
    assert message in problem.message
    assert (problem.file, problem.line) == (str(tmp_path / "ford.toml"), FORD[: FORD.index(old)].count("\n") + 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('rule = "honour"', 'Rule = "Honor"'),
        ('kind = "vehicle", size', 'kind = "Vehicle", size'),
        ('move = "12w"', "move = '12\" W'"),
        ('skills = "4/3"', 'skills = "(4 / 3)"'),
        ('". . w . . s . . . r . ."', '"..W..S...R.."'),
        ('facing = "south-west"', 'facing = "SW"'),
        ("units = [", "ships = ["),
    ],
)
def test_other_spellings_mean_the_same(tmp_path, old, new):
    other = edited(tmp_path, old, new)
    assert (other.stages, other.cards) == (SCENARIO.stages, SCENARIO.cards)


def test_a_map_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="the limit is 500 hexes a side, and 40,000 in all"):
        edited(tmp_path, 'sheets = [["Ford"]]', "map = [201, 200]")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Move To 0507", "move to 5,7"),
        ("walk to (5, 7); sprint, facing NE", "sprint to 5,7; face north-east"),
        ("jump to hex 0507; face south west", "jump to 5,7; face south-west"),
        ("-", "hold"),
        ("stand; fire at Ruk; heat 2", "hold; attack Ruk; overheat 2"),
        ("attack Ruk or any battle armor or nearest", "attack Ruk or any battle armour or nearest"),
        ("fire at 1108", "attack 11,8"),
        ("kick Ruk", "melee Ruk"),
        ("charge Ruk; jump", "death from above Ruk"),
        ("WAIVE  dezgra points", "waive dezgra"),
        ("keep 8 from Ruk; refuse challenges; challenge Asha", "keep 8 from Ruk; refuse challenge; challenge Asha"),
        ("sprint to Ruk", "intercept Ruk; sprint"),
        ("exit; auto", "exit; auto"),
    ],
)
def test_an_order_is_read_and_written_back(text, written):
    order = read_order(text, 0, Names(SCENARIO))
    assert write_order(order, SCENARIO) == written
    assert read_order(written, 0, Names(SCENARIO)) == order


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Ortega: P2 +4", "a ground unit has no course or speed"),
        ("Ortega: move to 13,1", "13,1 is off the map"),
        ("Ortega: move to 512", 'cannot read the hex "512"'),
        ("Ortega: face east", "hexes have no side there"),
        ("Ortega: hold; move to 2,2", 'both "hold" and a move'),
        ("Ortega: exit; move to 2,2", "there are two goals"),
        ("Ortega: melee Ruk; attack Asha", "one attack a turn"),
        ("Ortega: launch", '"launch" is no order under alpha-strike'),
        ("Ruk: hold", "is an enemy unit"),
        ("formation Line: Ortega", "there are no formations"),
        ("set-up\nOrtega: at 2,2", "Ortega may only enter by the west edge"),
        ("set-up\nOrtega: at 1,2 facing south please", 'cannot read "at 1,2 facing south please"'),
        ("set-up\nbuilding 1 at 2,2", "the side has none to place"),
    ],
)
def test_a_bad_order_is_refused(line, message):
    with pytest.raises(InputError, match=message):
        read_plan(f"side Inner Sphere\nturn 1\n{line}", SCENARIO)


def test_a_ship_takes_no_ground_order():
    with pytest.raises(InputError, match='"charge" is no order under full-thrust'):
        read_plan("side Tsarist\nturn 1\nVariag: charge Asama", load_scenario("iridium-duel"))


def test_set_up_places_units_and_buildings_within_the_printed_limits():
    night = load_scenario("twilight-8")

    def set_up(lines):
        return Battle(night, seed=1, orders=[read_plan(f"side Inner Sphere\nset-up\n{lines}", night)]).record

    record = set_up("Raymond Jonser: at 3201 facing SW\nBrian O'Hara: at 32,4\nbuilding 2 at 20,4")
    state, building = record.turns[0].snapshot.units[0], record.scenario.stages[0].structures[1]
    assert ((state.x, state.y, state.facing), building.hex) == ((32, 1, 4), night.stages[0].board.find(20, 4))
    with pytest.raises(InputError, match="Raymond Jonser must start within 3 hexes of another unit of Orderly Ranks"):
        set_up("Raymond Jonser: at 32,1\nBrian O'Hara: at 32,5")
    with pytest.raises(InputError, match="a building may only stand in columns 17 to 32"):
        set_up("building 2 at 16,4")


def test_a_stronger_move_takes_the_pace_and_facing_of_a_weaker_with_it():
    plan = read_plan(
        "side Inner Sphere\nalways\nOrtega: sprint to 9,9; face south\nturn 1\nOrtega: move to 2,2", SCENARIO
    )
    battle = Battle(SCENARIO, seed=1, orders=[plan])
    battle.step()
    assert battle.record.turns[1].orders["Ortega"] == "move to 2,2"


def clauses(friends, enemies):
    hexes = st.builds("{},{}".format, st.integers(1, 12), st.integers(1, 9))
    friend, enemy = st.sampled_from(friends), st.sampled_from(enemies)
    moves = st.one_of(
        st.sampled_from(["", "hold", "exit", "withdraw", "close to 2", "keep 5", "exit; sprint", "intercept nearest"]),
        st.builds("{} to {}".format, st.sampled_from(["move", "jump", "sprint"]), hexes),
        st.builds("{} {}".format, st.sampled_from(["charge", "death from above", "intercept"]), enemy),
        st.builds("{} {}".format, st.sampled_from(["mount", "move to"]), friend),
    )
    attacks = st.one_of(
        st.sampled_from(["", "hold fire", "attack any mech or nearest", "attack 11,8", "attack 8,3"]),
        st.builds("{} {}".format, st.sampled_from(["attack", "prefer", "challenge"]), enemy),
    )
    extras = st.sets(
        st.sampled_from(["auto", "dismount", "face south", "overheat 2", "refuse challenge", "climb", "jump"])
    )
    return st.builds(
        lambda *parts: "; ".join(filter(None, (*parts[:2], *sorted(parts[2])))) or "auto", moves, attacks, extras
    )


SIDES = [[unit.name for unit in SCENARIO.units if unit.side == side] for side in (0, 1)]
ORDERS = st.fixed_dictionaries({}, optional={n: clauses(SIDES[s], SIDES[1 - s]) for s in (0, 1) for n in SIDES[s]})


@settings(max_examples=40)
@given(st.lists(ORDERS, min_size=4, max_size=6), st.integers(0, 99))
def test_any_orders_give_a_battle_that_verifies_and_keeps_units_apart(turns, seed):
    battle = Battle(SCENARIO, seed=seed)
    for orders in turns:
        own = {unit.name for side in SCENARIO.sides for unit in battle.view(side).own}
        if battle.outcome is None:
            battle.step({name: text for name, text in orders.items() if name in own})
        states = zip(SCENARIO.cards, battle.record.turns[-1].snapshot.units, strict=True)
        spots = [state.hex for card, state in states if state.on_field and not card.is_flying]
        assert len(spots) == len(set(spots))
    assert first_difference(battle.record) is None
    assert battle_report(battle.record, dice=True)


def test_a_game_by_email_with_a_correction_and_survivors(jumppoint, tmp_path):
    assert jumppoint("start", SAMPLES / "ford-1.toml", "game.json", "--seed", 1, "--bot", "Clan=captain")[0] == 0
    template = jumppoint("report", "game.json", "--side", "Inner Sphere", "--template")[1]
    (tmp_path / "orders.txt").write_text(template.replace("Ortega: ...", "Ortega: move to 2,5"))
    assert "It ends at 2,5" in jumppoint("check", "game.json", "--orders", "orders.txt")[1]
    assert "carries Tal, who must dismount" in jumppoint("correct", "game.json", "Ruk", "--set", "status=destroyed")[2]
    assert "same hex as Asha" in jumppoint("correct", "game.json", "Ruk", "--set", "position=9,6")[2]
    assert jumppoint("turn", "game.json", "--orders", "orders.txt")[0] == 0
    assert jumppoint("correct", "game.json", "Ortega", "--set", "status=destroyed")[0] == 0
    assert jumppoint("correct", "game.json", "Lindqvist", "--set", "criticals=weapon, movement")[0] == 0
    assert jumppoint("replay", "game.json", "--verify")[0] == jumppoint("new", "next", "--from", "game.json")[0] == 0
    after = load_scenario(tmp_path / "next.toml")
    assert (after.units[0].name, len(after.start_of(0).harm["criticals"])) == ("Lindqvist", 2)


def test_a_series_sets_each_unit_up_in_its_own_battle():
    trial = load_scenario("great-refusal")
    lines = "side Clan\nset-up\nLincoln Osis: at 3,3\nVladimir Ward: at 12,9 facing south-west"
    battle = Battle(trial, seed=1, orders=[read_plan(lines, trial)])
    battle.run()
    names = [each.name for each in trial.units]
    first, second = (next(t.snapshot for t in battle.record.turns if t.snapshot.stage == n) for n in (0, 1))
    osis, ward = first.units[names.index("Lincoln Osis")], second.units[names.index("Vladimir Ward")]
    assert ((osis.x, osis.y, osis.carrier), (ward.x, ward.y, ward.facing)) == ((3, 3, None), (12, 9, 4))
    assert [each.name for each in battle.record.scenario.units] == names


def test_a_place_in_a_series_is_judged_on_its_own_battles_map():
    def battle(rows, *names):
        return ground([unit(names[0], 1, 1)], [unit(names[1], 1, 2)], rows).heading.data

    battles = [battle([".", ".", "."], "A", "X"), battle([".", ".", "#"], "B", "Y")]
    series = scenario_from_data("trial", {"rules": "alpha-strike-series", "battles": battles}, "trial")
    assert read_plan(f"side {IS}\nset-up\nA: at 1,3", series).set_up.places.keys() == {0}
    with pytest.raises(InputError, match=r"B .*wall"):
        read_plan(f"side {IS}\nset-up\nB: at 1,3", series)


@pytest.mark.parametrize("line", ["{}: at 5,5", "mine at 5,5"])
def test_linked_battles_take_no_set_up(line):
    data = load_scenario("galtor-2").heading.data
    linked = scenario_from_data(
        "push", {"rules": "battleforce-linked", "victory": data["victory"], "battles": [data]}, "push"
    )
    miner = next(each for each in linked.units if each.side == linked.mines[0].side)
    with pytest.raises(InputError, match="take no set-up orders"):
        read_plan(f"side {linked.sides[miner.side]}\nset-up\n{line.format(miner.name)}", linked)
