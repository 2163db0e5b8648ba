import pickle
import random

import attrs
import pytest

from sim import Battle, load_record, load_scenario, run_batch, save_record
from sim.battle.admirals import scripts_at
from sim.battle.command import appoint, own_command
from sim.battle.verify import first_difference
from sim.bots.compiled_world import CompiledWorld
from sim.bots.search import Search
from sim.bots.worlds import World
from sim.games import game_of
from sim.orders.reader import read_plan
from tests.kit import armed, position, ship
from tests.twins import twin_of

pytestmark = pytest.mark.compiled

DUEL = load_scenario("iridium-duel")
FOG = {"fog_of_war": True}
HASTY = "admiral:0.1"


def after(source, options, turns, seed=3):
    battle = Battle(load_scenario(source, options), seed=seed)
    battle.run(turns)
    return battle.record


def test_it_beats_the_captain_in_an_even_fight():
    wins = run_batch(DUEL, battles=40, seed=0, bots={"Tsarist": "admiral:0.3"}, jobs=1).winners["Tsarist"]
    assert wins >= 26  # which a coin would manage one time in 25


def test_a_seed_is_the_same_battle_alone_in_a_batch_and_with_any_jobs(tmp_path):
    bots = {"Nipponese": HASTY}
    for jobs, engine in ((1, "compiled"), (2, "plain")):
        run_batch(DUEL, battles=3, seed=5, bots=bots, jobs=jobs, engine=engine, out=tmp_path / f"{jobs}.csv")
    rows = (tmp_path / "1.csv").read_text()
    assert rows == (tmp_path / "2.csv").read_text()
    battle = Battle(DUEL, seed=6, bots=bots)
    outcome = battle.run()
    assert rows.splitlines()[2].split(",")[3:5] == [f"{outcome.score:g}", str(battle.turn)]


def test_its_battle_verifies_and_goes_on_alike_when_saved_or_pickled(tmp_path):
    battle = Battle(DUEL, seed=2, bots={"Tsarist": HASTY})
    battle.run(2)
    save_record(battle.record, tmp_path / "duel.json")
    copies = Battle.resume(load_record(tmp_path / "duel.json")), pickle.loads(pickle.dumps(battle))
    for each in (battle, *copies):
        each.run()
    assert [each.record.turns for each in copies] == [battle.record.turns] * 2
    assert (battle.record.bots, first_difference(battle.record)) == ((HASTY, "captain"), None)


@pytest.mark.parametrize(
    ("source", "options", "turns"),
    [
        ("iridium-duel", FOG, 1),
        ("age-of-iridium", FOG, 4),
        ("carrier-action", FOG, 4),
        ("trafalgar", FOG, 3),
        ("iridium-duel", {}, 2),
        ("bushwhack", {}, 1),
    ],
)
def test_its_scripts_do_not_depend_on_what_its_side_cannot_know(source, options, turns):
    record = after(source, options, turns)

    def scripts(record, side):
        scenario, snapshot = record.scenario, record.turns[-1].snapshot
        seen = game_of(scenario).observe(scenario, snapshot, side)
        return [attrs.asdict(each) for each in Search(seen, own_command(side, ()), 0).best(0.4).scripts()]

    for side in (0, 1):
        twin, _ = twin_of(record, side, random.Random(side))
        assert twin.turns[-1].snapshot != record.turns[-1].snapshot
        assert scripts(twin, side) == scripts(record, side)


def test_other_dice_leave_its_scripts_as_they_were():
    commanders, snapshot = appoint(DUEL, (), {"Tsarist": HASTY}), after("iridium-duel", {}, 2).turns[-1].snapshot
    ours, theirs = (scripts_at(DUEL, each, commanders, 3) for each in (snapshot, snapshot.with_fresh_dice(9)))
    assert list(map(attrs.asdict, ours)) == list(map(attrs.asdict, theirs))


@pytest.mark.parametrize(("source", "options"), [("carrier-action", FOG), ("age-of-iridium", {}), ("trafalgar", {})])
def test_every_tactic_plays_out_alike_on_both_engines(source, options):
    record = after(source, options, 4)
    seen = game_of(record.scenario).observe(record.scenario, record.turns[-1].snapshot, 1)
    search = Search(seen, own_command(1, ()), 0)
    plain, compiled = (kind(seen, own_command(1, ()), 7) for kind in (World, CompiledWorld))
    lots = random.Random(0)
    for seed in range(4):
        doctrine = search.captains
        for squadron in search.squadrons() * 2:
            doctrine = doctrine.adopting(squadron.units, lots.choice(search._match.tactics(1, squadron.units)))
        assert plain.play(doctrine, {}, range(seed, seed + 1)) == compiled.play(doctrine, {}, range(seed, seed + 1))


def test_it_answers_only_auto_and_leaves_a_plans_set_up_alone():
    plan = read_plan("side Tsarist\nalways\nBayan: S1; hold fire\nVariag: -; auto\nAskold, Buiny: auto", DUEL)
    battle = Battle(DUEL, seed=1, orders=[plan], bots={"Tsarist": HASTY})
    battle.run(2)
    assert battle.record.scenario == DUEL
    for turn in battle.record.turns[1:]:
        assert (turn.orders["Bayan"], turn.orders["Variag"][0], "Bedovy" in turn.orders) == (
            "S1; hold fire",
            "-",
            False,
        )


def test_it_sets_up_within_a_players_limits_and_alike_for_every_seed():
    first, second = (Battle(DUEL, seed=seed, bots={"Tsarist": "admiral"}).record.scenario for seed in (1, 2))
    places = [first.place_of(unit) for unit in range(len(DUEL.units))]
    assert first == second
    assert [DUEL.why_cannot_deploy(unit, place) for unit, place in enumerate(places)] == [None] * len(places)
    assert [place != DUEL.place_of(unit) for unit, place in enumerate(places)] == [True] * 5 + [False] * 5


def test_it_saves_a_ship_that_the_captain_would_throw_away():
    """The two have the same guns, but the enemy has more hull and three screens."""
    raider = ship("Variag", 118, design=armed("4 x A battery F P S", mass=60, thrust=6), course=12, speed=4)
    fort = ship("Asama", 150, design=armed("3 x screen", "4 x A battery F P S"), course=9, speed=4)
    scenario = position([raider], [fort], options={"striking": False})
    plan = [read_plan("side Tsarist\nalways\nall: auto", scenario)]
    captains, admirals = (
        run_batch(scenario, battles=6, seed=0, orders=plan, bots={"Tsarist": bot}, jobs=1).units[0].status
        for bot in ("captain", "admiral:0.2")
    )
    assert captains == {"destroyed": 6}
    assert admirals.get("destroyed", 0) <= 2
    assert admirals["jumped"] > 0


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("carrier-action", {"movement": "cinematic"}),
        ("age-of-iridium", FOG | {"movement": "vector"}),
        ("trafalgar", FOG | {"movement": "vector"}),
        ("twilight-2", {}),
        ("twilight-10-1", {}),
        ("great-refusal", {}),
        ("galtor-2", {"blinds": True}),
        ("conquest-of-huntress", {}),
        ("destiny-skirmish", {}),
    ],
)
def test_two_admirals_can_fight_under_every_rule_set(source, options):
    scenario = load_scenario(source, options)
    battle = Battle(scenario, seed=1, bots=dict.fromkeys(scenario.sides, "admiral:0.05"))
    battle.run(4 if game_of(scenario).kernel else 1)
    assert (battle.turn > 0, first_difference(battle.record)) == (True, None)
