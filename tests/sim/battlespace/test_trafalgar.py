from collections import Counter
from fractions import Fraction

import pytest

from render.text.scenario import scenario_json
from sim import Battle, InputError, load_orders, load_scenario, run_batch
from sim.battlespace.events import Attacked
from sim.core.rule import NOBODY
from sim.files.scenarios import SHIPPED
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.reader import read_plan
from sim.orders.writer import write_order
from sim.space.events import ColoursTested, OrderRefused
from tests.hexkit import TRAFALGAR, HexCase, craft, hexes, hull, two

SCORING = {key: TRAFALGAR.heading.data[key] for key in ("scoring", "victory", "turn_limit")}
WINTER_WIND = next(ship for ship in TRAFALGAR.heading.data["sides"][1]["ships"] if ship["name"] == "Winter Wind")
DRIFT = {"Serpent": "drift", "Ghost Bear": "drift"}


def test_the_order_of_battle():
    counts = Counter()
    for unit in scenario_json(TRAFALGAR)["units"]:
        counts[unit["side"], unit["kind"]] += unit.get("fighters", 1)
    assert counts == {
        **{("Serpent", kind): n for kind, n in (("warship", 6), ("dropship", 3), ("small craft", 2), ("squadron", 68))},
        **{("Ghost Bear", kind): n for kind, n in (("warship", 3), ("jumpship", 1), ("dropship", 5), ("squadron", 30))},
    }
    assert TRAFALGAR.warnings == ()


def test_the_deployment():
    case = HexCase(TRAFALGAR)
    free = [unit for unit in TRAFALGAR.units if case[unit.name]["status"] != "carried"]
    assert {unit.kind for unit in free} == {"warship", "jumpship"}
    case.step()
    for unit in free:
        (column, _), course, speed = case.at(unit.name)
        assert (column, course, speed) == (61, 9, 3) if unit.side == 0 else (column < 3, speed) == (True, 0)


def test_drive_integrity():
    designs = {ship.designs[0].name: ship.designs[0].drive_integrity for ship in TRAFALGAR.ships}
    assert [designs[name] for name in ("Invader", "Cameron", "Fox", "Whirlwind", "Avenger")] == [4, 18, 7, 12, 0]


def with_winter_wind(*serpent, more=()):
    wind = {key: WINTER_WIND[key] for key in ("charges_from", "objective")}
    return hexes(
        [*serpent, craft("Flag", at=(900, 0))], [craft("Wind", "Invader", (3, 0), 9, **wind), *more], **SCORING
    )


def test_left_alone_she_jumps_on_turns_11_to_16(dice):
    scenario, odds, still_here = with_winter_wind(), {}, Fraction(1)
    for failures in range(6):
        turns = []
        for face in range(1, 7):
            dice(*[1] * failures, face)
            case = HexCase(scenario)
            case.battle.run()
            turns.append(case.battle.turn)
        odds[11 + failures] = still_here * Fraction(turns.count(11 + failures), 6)
        still_here -= odds[11 + failures]
    fractions = [(1, 6), (5, 18), (5, 18), (5, 27), (25, 324), (5, 324)]
    assert odds == {11 + n: Fraction(*fraction) for n, fraction in enumerate(fractions)}
    assert (case["Wind"]["status"], case.outcome.score, case.outcome.level) == ("jumped", -25, "Marginal Clan victory")


def test_boarding_comes_before_that_turns_jump_and_ends_the_battle(dice):
    taxi = craft("Taxi", "NL-42 Battle Taxi", (3, 0), troops=55)
    case = HexCase(with_winter_wind(taxi, more=[craft("Drop", "Union-C", aboard="Wind")]))
    dice(then=[6])
    case.step(10).step(Taxi="board Wind")
    assert (case["Wind"]["status"], case["Drop"]["status"], case.outcome.score) == ("captured", "captured", 25)


def test_her_destruction_overrides_boarding(dice):
    taxi, gun = craft("Taxi", "NL-42 Battle Taxi", (3, 0), troops=55), craft("Gun", hull(nose=["NAC/10"]))
    case = HexCase(with_winter_wind(taxi, gun, more=[craft("Drop", "Union-C", aboard="Wind")]))
    dice(then=[5])
    case.step(Taxi="board Wind; hold fire", Gun="fire at Wind")
    assert (case["Wind"]["status"], case.outcome.score) == ("destroyed", 0 + 3)


def test_disabled_she_cannot_jump_and_play_goes_on_to_turn_30(dice):
    case = HexCase(with_winter_wind(craft("Gun", hull(nose=["medium laser"]))))
    dice(*two(12, 12, 8, 5), then=[6])
    case.step(Gun="fire at Wind").battle.run()
    assert (case.battle.turn, case["Wind"]["status"], case.outcome.score) == (30, "active", 5)


def test_with_the_attackers_warships_all_destroyed_it_ends_and_she_escapes(dice):
    dice(then=[5])
    serpent = [craft("Flag", hull(armour=1, structure=1)), craft("Drop", "Avenger", (900, 0))]
    bear = [
        craft("Wind", "Invader", (50, 0), charges_from=10, objective=WINTER_WIND["objective"]),
        craft("Gun", "Fox", (4, 0), 9),
    ]
    case = HexCase(hexes(serpent, bear, **SCORING), second="").step()
    assert (case.outcome.reason, case.outcome.score) == ("every warship of the Serpent side was destroyed", -5 - 25)


def test_with_no_attacker_left_on_the_map_she_escapes():
    battle = Battle(TRAFALGAR, seed=1, orders=[read_plan("side Serpent\nalways\nall: -3", TRAFALGAR)], bots=DRIFT)
    assert (battle.run().score, battle.turn) == (-25, 1)


def test_the_points():
    points = {
        (unit.side, unit.kind): ship.worth.destroyed
        for unit, ship in zip(TRAFALGAR.units, TRAFALGAR.ships, strict=True)
    }
    assert [points[1, kind] for kind in ("warship", "dropship", "squadron", "jumpship")] == [10, 3, 2, 0]
    assert [points[0, kind] for kind in ("warship", "dropship", "squadron", "small craft")] == [-5, -2, -1, -1]


@pytest.mark.parametrize(
    ("scores", "level"),
    [
        ((55, 76), "Decisive Inner Sphere victory"),
        ((32, 54), "Substantial Inner Sphere victory"),
        ((9, 31), "Marginal Inner Sphere victory"),
        ((-8, 8), "Draw"),
        ((-31, -9), "Marginal Clan victory"),
        ((-54, -32), "Substantial Clan victory"),
        ((-75, -55), "Decisive Clan victory"),
    ],
)
def test_the_victory_levels(scores, level):
    assert {TRAFALGAR.victory.level(score, NOBODY).name for score in scores} == {level}


def test_a_file_alone_brings_a_corona_a_jump_point_and_striking(dice, tmp_path):
    (tmp_path / "sun.toml").write_text("""
        based_on = "trafalgar"
        options.striking = true
        field.corona = [{ up_to = 10, damage = 78 }, { up_to = 20, damage = 1 }]
        field.jump_point = { position = [15, 30], radius = 3 }
        [[sides]]
        name = "Serpent"
        ships = [
          { name = "Burns", design = "Lola III", position = [10, 0], course = 3, speed = 0 },
          { name = "Leaves", design = "Fox", position = [30, 30], course = 9, speed = 3 },
          { name = "Comes", design = "Fox", position = [15, 30], course = 3, speed = 13, arrival = "jump point" },
        ]
        [[sides]]
        name = "Ghost Bear"
        ships = [{ name = "Bear", design = "Fox", position = [25, 0], course = 3, speed = 0 }]
    """)
    dice(then=[6])
    case = HexCase(load_scenario(tmp_path / "sun.toml"), "Leaves: withdraw\nall: hold fire").step()
    assert (case["Burns"]["damage"], case["Comes"]["damage"]) == (48 + 15, 3)  # over a quarter of 50 structure
    assert (case["Burns"]["status"], [test.need for test in case.events(ColoursTested)]) == ("struck", [6])
    case.battle.run(6)
    assert case["Leaves"]["status"] == "jumped"


def test_a_warning_that_left_and_right_armour_differ():
    fox = TRAFALGAR.heading.data["designs"]["Fox"]
    swapped = fox | {"armour": fox["armour"] | {"aft": 54, "aft_right": 64}}
    assert "left and right" in hexes([craft("Ship", swapped)]).warnings[0].message


@pytest.mark.parametrize(
    ("ships", "message"),
    [
        ([craft("A", "Essex"), craft("B", "Avenger", aboard="A")], "no bay or collar"),
        (
            [
                craft("A", "Essex"),
                craft("B", ["10 x Sabre SB-27"], aboard="A"),
                craft("C", ["Sabre SB-27"], aboard="A"),
            ],
            "no bay",
        ),
        ([craft("B", "Avenger", aboard="A"), craft("A", "Fox")], "listed above"),
        ([craft("A", "Fox"), craft("B", "Avenger", aboard="A", speed=1) | {"speed": 1}], "carrier's speed"),
        ([craft("A", ["11 x Sabre SB-27"])], "11 fighters; the limit is 10"),
        ([craft("A", ["Fox"])], "no fighter"),
        ([craft("A", course=12)], "1, 3, 5, 7, 9 or 11"),
        ([craft("A", at=(0.5, 0))], "whole numbers"),
        ([craft("A", hull(nose=["NAC/11"]))], "did you mean NAC/10"),
        ([craft("A", hull(nose=["NAC/10 + PPC"]))], "all capital or all standard"),
        ([craft("A", "Avenger", charges_from=3)], "drive to charge"),
    ],
)
def test_a_bad_roster_is_refused(ships, message):
    with pytest.raises(InputError, match=message):
        hexes(ships)


@pytest.mark.parametrize(
    "text",
    [
        "S1 +2 after 3; then P1 -4; evade; roll",
        "move to 10,-2; launch; undock Bisan; scramble Ni Flight; recover San Flight",
        "move to Ursus; fire left broadside at Fire Fang; fire bay 12 at Paw Star; hold fire; heat 0",
        "-; board Winter Wind; jump",
        "dock with Antrim; fire at Fire Fang",
        "intercept Paw Star; prefer Paw Star; heat 15",
        "ram Ursus",
    ],
)
def test_orders_read_back_as_written(text):
    assert write_order(read_order(text, 0, Names(TRAFALGAR)), TRAFALGAR) == text


@pytest.mark.parametrize(
    ("scenario", "line", "message"),
    [
        ("trafalgar", "Haruna: sweep", "no order under battlespace"),
        ("trafalgar", "break off", "no order under battlespace"),
        ("iridium-duel", "Variag: evade", "no order under full-thrust"),
        ("trafalgar", "Haruna: heat 16", "0 to 15"),
        ("trafalgar", "Haruna: +1 after 2", "there is no turn"),
        ("trafalgar", "Haruna: ram Ursus; withdraw", "two goals"),
        ("trafalgar", "Haruna: fire noze at Ursus", "did you mean nose"),
        ("trafalgar", "Haruna: launch Paw Star", "enemy"),
        ("trafalgar", "Haruna: board Antrim", "own ship"),
        ("trafalgar", "Haruna: intercept", "needs a name"),
    ],
)
def test_bad_orders_are_refused(scenario, line, message):
    scenario = load_scenario(scenario)
    with pytest.raises(InputError, match=message):
        read_plan(f"side {scenario.sides[0]}\nalways\n{line}", scenario)


@pytest.mark.compiled
@pytest.mark.parametrize(("bot", "least"), [("drift", 190), ("captain", 20)])
def test_the_example_orders_board_her(bot, least):
    plan = load_orders(SHIPPED / "orders" / "trafalgar-boarding.txt", TRAFALGAR)
    summary = run_batch(TRAFALGAR, battles=200, seed=0, orders=[plan], bots={"Ghost Bear": bot}, engine="compiled")
    assert summary.reasons["Winter Wind was boarded"] >= least


@pytest.mark.compiled
def test_the_example_orders_do_at_least_as_well_as_none():
    plan = load_orders(SHIPPED / "orders" / "trafalgar-boarding.txt", TRAFALGAR)
    batches = [
        run_batch(TRAFALGAR, battles=1000, seed=0, orders=each, engine="compiled", jobs=1) for each in ([], [plan])
    ]
    assert batches[0].winners["Serpent"] <= batches[1].winners["Serpent"]


@pytest.mark.parametrize("movement", ["standard", "vector"])
def test_the_captains_warships_closing_on_a_group_at_the_edge_stay_on_the_map(movement):
    serpent = [craft(name, name, (30, 20 + n), 9, 6) for n, name in enumerate(["Cameron", "Essex", "Fox"])]
    bear = [craft(f"B{n}", hull(armour=99_999, structure=99_999), (0, 20 + n)) for n in range(3)]
    case = HexCase(hexes(serpent, bear, field={"map": [64, 40]}, options={"movement": movement}), "all: auto").step(15)
    assert [case[ship["name"]]["status"] for ship in serpent] == ["active"] * 3


def test_the_captain_brings_a_broadside_to_bear():
    ship = craft("Ship", hull(nose=["NL35"], right_broadside=["2 x NAC/30"], left_broadside=["2 x NAC/30"]), speed=3)
    case = HexCase(hexes([ship], [craft("Bear", hull(armour=99_999), (30, 0))]), "all: auto").step(12)
    assert sum(attack.bay > 0 for attack in case.events(Attacked)) >= 7


def test_the_captain_launches_safely_and_leaves_no_fighter_aboard():
    battle = Battle(TRAFALGAR, seed=1)
    battle.run(6)
    kinds = Counter(type(event).__name__ for turn in battle.record.turns for event in turn.events)
    assert kinds["LeftAboard"] == kinds[OrderRefused.__name__] == 0 < kinds["Launched"]


@pytest.mark.compiled
@pytest.mark.parametrize("movement", ["standard", "vector"])
def test_a_thousand_battles(movement):
    scenario = load_scenario("trafalgar", {"movement": movement})
    summary = run_batch(scenario, battles=1000, seed=0, engine="compiled")
    wind = next(unit.status for unit in summary.units if unit.name == "Winter Wind")
    assert min(wind["captured"], wind["jumped"]) > 50 > wind.get("destroyed", 0)
    withdrawn = sum(unit.status.get("withdrawn", 0) for unit in summary.units)
    assert withdrawn < 0.01 * 1000 * len(scenario.units)  # even counting those that could not thrust
    against_drift = run_batch(scenario, battles=1000, seed=0, bots={"Ghost Bear": "drift"}, engine="compiled")
    assert against_drift.reasons["Winter Wind was boarded"] >= 900
