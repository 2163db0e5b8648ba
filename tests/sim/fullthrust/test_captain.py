from collections import Counter

import pytest

from sim import Battle, load_orders, load_scenario, run_batch
from sim.core.events import Damaged
from sim.core.status import Cause
from sim.files.scenarios import SHIPPED
from sim.fullthrust.events import BeamFired, MineExploded, MineSwept
from sim.space.events import OrderRefused, Refusal
from tests.kit import IRIDIUM, Case, armed, position, ship

AUTO = "all: auto"
GUNSHIP = armed("3 x B battery F P S", mass=30)
WALL = [(x, y) for x in (261, 263) for y in range(51, 151, 2)]


@pytest.mark.parametrize("course", range(1, 13))
def test_it_brings_its_weapons_to_bear(course):
    variag = ship("Variag", 300, design=armed("B battery F"), course=course, speed=6)
    case = Case(position([variag], [ship("Asama", 350, course=12, speed=3)], options={"striking": False}), AUTO)
    assert len(case.step(16).events(BeamFired)) >= 5


def test_it_keeps_beyond_the_range_of_shorter_guns():
    variag = ship("Variag", 300, design=armed("A battery F P S"), speed=6)
    asama = ship("Asama", 370, design=armed("20 x C battery F P S A", thrust=0))
    case = Case(position([variag], [asama], options={"striking": False}), AUTO, "")
    case.battle.run(15)
    assert case["Variag"]["damage"] == 0 < case["Asama"]["damage"]


def test_it_concentrates_fire():
    tsarist = [ship(f"T{n}", 300, 100 + 2 * n, GUNSHIP, speed=4) for n in range(4)]
    nipponese = [ship(f"N{n}", 326, 100 + 2 * n) for n in range(4)]
    assert len({shot.target for shot in Case(position(tsarist, nipponese), AUTO).step().events(BeamFired)}) == 1


@pytest.mark.parametrize(("thrust", "speed"), [(2, 6), (4, 12), (6, 18)])
def test_it_does_not_follow_an_enemy_into_the_sun(thrust, speed):
    variag = ship("Variag", 175, design=armed("C battery F", thrust=thrust), course=9, speed=speed)
    case = Case(position([variag], [ship("Asama", 101, course=12, speed=1)]), AUTO).step(12)
    assert [hit for hit in case.events(Damaged) if hit.ship == 0 and hit.cause == Cause.CORONA] == []


def test_it_goes_round_a_minefield():
    scenario = position([ship("Variag", 220, design=GUNSHIP, speed=10)], [ship("Asama", 320)], WALL)
    case = Case(scenario, AUTO)
    case.battle.run(18)
    assert case.events(MineExploded) == []
    assert case.events(BeamFired)


def test_it_sweeps_its_way_through():
    variag = ship("Variag", 220, design=armed("minesweeper", "B battery F P S"), speed=10)
    case = Case(position([variag], [ship("Asama", 320)], WALL), AUTO).step(12)
    assert len(case.events(MineSwept)) >= 6
    assert case.events(BeamFired)


def test_it_boards_a_struck_ship_and_sends_it_home():
    asama = ship("Asama", 200, 120, "cruiser", course=12, speed=6, status="struck")
    case = Case(
        position([ship("Variag", 190, design=GUNSHIP, speed=6)], [asama, ship("Far", 900, design="cruiser")]), AUTO
    )
    case.step(20)
    assert (case["Asama"]["status"], case["Asama"]["on_field"]) == ("captured", False)


@pytest.mark.parametrize("start", [(200, 100, 3), (130, 200, 12), (300, -50, 9), (125, 100, 6)])
@pytest.mark.parametrize("thrust", [2, 6])
def test_a_cripple_gets_home_alive(dice, start, thrust):
    x, y, course = start
    variag = ship("Variag", x, y, armed("C battery F", mass=40, thrust=thrust), course, 8, damage=15)
    case = Case(position([variag, ship("Stay", 9000)]), "Variag: auto")
    case.battle.run(45)
    assert case["Variag"]["status"] == "jumped"


def test_a_ship_that_the_corona_would_finish_stays_out_of_it():
    case = Case(position([ship("Variag", 150, design="cruiser", course=9, speed=6, damage=10)]), "all: withdraw")
    assert case.step(15)["Variag"]["damage"] == 10


def test_withdrawing_with_no_jump_point_gets_away():
    scenario = position([ship("Variag", 0, design="cruiser", speed=4)], [ship("Asama", 20)], field={})
    case = Case(scenario, "all: withdraw")
    case.battle.run(15)
    assert case["Variag"]["status"] == "withdrawn"


def test_its_orders_are_possible_when_it_gives_them():
    for seed in range(3):
        battle = Battle(IRIDIUM, seed=seed)
        battle.run()
        reasons = {
            each.reason for turn in battle.record.turns for each in turn.events if isinstance(each, OrderRefused)
        }
        assert reasons <= {Refusal.NO_JUMP_DRIVE}  # lost after the order was given


def test_it_cannot_see_the_enemys_orders_or_arrivals():
    def orders(enemy_order, late_x):
        nipponese = [ship("Asama", 330, speed=8), ship("Late", late_x, arrival_turn=2)]
        case = Case(position([ship("Variag", 300, design=GUNSHIP, speed=8)], nipponese), AUTO, f"Asama: {enemy_order}")
        return case.step().battle.record.turns[1].orders["Variag"]

    assert orders("P2 +2", 305) == orders("S2 -2", 700)


def test_drift_gives_no_orders_and_never_fires():
    battle = Battle(load_scenario("iridium-duel"), seed=1, bots={"Tsarist": "drift", "Nipponese": "drift"})
    battle.run(4)
    assert {order for turn in battle.record.turns for order in turn.orders.values()} == {"hold fire"}


@pytest.mark.compiled
@pytest.mark.parametrize(("captain", "drifter"), [("Tsarist", "Nipponese"), ("Nipponese", "Tsarist")])
def test_it_beats_drift(captain, drifter):
    summary = run_batch(load_scenario("iridium-duel"), battles=1000, seed=0, bots={drifter: "drift"}, engine="compiled")
    assert summary.winners[captain] >= 950


@pytest.mark.compiled
def test_a_thousand_battles_of_age_of_iridium():
    summary = run_batch(IRIDIUM, battles=1000, seed=0, engine="compiled")
    fates = sum((Counter(unit.status) + Counter(unit.destroyed_by) for unit in summary.units), Counter())
    assert fates["corona"] < 0.01 * 1000 * len(IRIDIUM.units)  # even counting those with no drive
    assert summary.reasons.get("the turn limit was reached", 0) < 20
    assert min(summary.winners[side] for side in IRIDIUM.sides) >= 200
    assert all(fates[fate] for fate in ("struck", "captured", "recaptured", "jumped", "mine"))


@pytest.mark.compiled
@pytest.mark.parametrize("side", ["Tsarist", "Nipponese"])
def test_an_example_plan_does_at_least_as_well_as_none(side):
    scenario = load_scenario("age-of-iridium")
    plan = load_orders(SHIPPED / "orders" / f"iridium-{side.lower()}.txt", scenario)
    wins = [
        run_batch(scenario, battles=500, seed=0, engine="compiled", jobs=1, orders=each).winners[side]
        for each in ([], [plan])
    ]
    assert wins == sorted(wins)


def test_a_sweeper_within_range_fires_and_leaves_the_mines():
    variag = ship("Variag", 256, design=armed("minesweeper", "B battery F P S"), speed=4)
    case = Case(position([variag], [ship("Asama", 275)], WALL), AUTO).step()
    assert (case.events(MineSwept), 1 in {shot.target for shot in case.events(BeamFired)}) == ([], True)


def test_a_fleet_that_waits_behind_its_mines_gathers():
    battle = Battle(IRIDIUM, seed=0)

    def front():
        states = zip(IRIDIUM.units, battle.record.turns[-1].snapshot.units, strict=True)
        northings = [state.y for unit, state in states if unit.side == 1]
        return max(northings) - min(northings)

    before = front()
    battle.run(2)
    assert front() <= before - 4 * 6  # each wing comes in at no less than its first speed
