"""Vector movement, with the worked examples of Project Continuum 12.12."""

import math

import pytest

from sim import Battle, InputError, load_scenario
from sim.core.events import Damaged
from sim.core.status import Cause
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.writer import write_order
from sim.space.events import Refusal
from tests.kit import Case, in_open_space, position, ship

VECTORS = {"movement": "vector", "striking": False}


def adrift(speed, design="cruiser", **more):
    """Thrust 6, facing north."""
    first = ship("A", 0, 0, design, course=12, speed=speed, **more)
    return Case(in_open_space([first], [ship("Far", 0, 5000, course=6, speed=20)], movement="vector"))


@pytest.mark.parametrize(
    ("speed", "order", "end", "facing", "new_speed"),
    [
        (10, "TP3,MD6", (-6, 10), 9, 12),
        (6, "PS2", (2, 6), 12, 6),
        (6, "MD4", (0, 10), 12, 10),
        (10, "TP2,MD6", (-5.196, 13), 10, 14),
        (10, "MD6,TP2", (0, 16), 10, 16),
        (4, "MD2,TS3,MD3", (3, 6), 3, 7),
        (4, "PP2,TS3", (-2, 4), 3, 4),
        (4, "TS3,PP2", (0, 6), 3, 6),
        (3, "PR3", (0, 0), 12, 0),
        (5, "-", (0, 5), 12, 5),
    ],
)
def test_worked_examples(speed, order, end, facing, new_speed):
    moved = adrift(speed).step(A=order)["A"]
    assert moved["position"] == pytest.approx(end, abs=5e-4)
    assert (moved["facing"], moved["speed"]) == (facing, new_speed)


def test_the_new_course_is_the_line_flown_and_the_speed_is_rounded():
    case = adrift(10).step(A="TP3,MD6")
    assert case["A"]["heading"] == 329.0
    stretch = 1 + 12 / math.hypot(6, 10)
    assert case.step()["A"]["position"] == pytest.approx([-6 * stretch, 10 * stretch], abs=1e-3)


@pytest.mark.parametrize(
    ("order", "lost", "refusals"),
    [
        ("TS6,MD6,PP2", [], []),
        ("MD7", [], [Refusal.TOO_MUCH_THRUST]),
        ("MD4,TS1,MD3", [], [Refusal.TOO_MUCH_THRUST]),
        ("PP3", [], []),
        ("TS1,PP3", [], [Refusal.TOO_MUCH_THRUSTER]),
        ("MD3,TS5", ["drive"], []),
        ("MD4", ["drive"], [Refusal.TOO_MUCH_THRUST]),
        ("TS1,PS1", ["drive"], [Refusal.TOO_MUCH_THRUSTER]),
    ],
)
def test_the_two_budgets(order, lost, refusals):
    case = adrift(4, lost=lost).step(A=order)
    assert case.refusals() == refusals
    assert not refusals or (case["A"]["position"], case["A"]["facing"]) == ([0, 4], 12)


def test_only_the_straight_line_meets_mines():
    def mines_met(mine):
        scenario = position([ship("A", 300, 0, "cruiser", 12, 10)], mines=[mine], options=VECTORS)
        return len(Case(scenario).step(A="TP3,MD6").battle.record.turns[-1].snapshot.mines_gone)

    assert (mines_met((297, 5)), mines_met((300, 10))) == (1, 0)  # the second is where it would have drifted to


@pytest.mark.parametrize("text", ["TP3,MD6", "tp3 md6", "TP 3, MD 6", "TP3MD6", "TP3,MD2,MD4"])
def test_spellings(text):
    scenario = adrift(0).scenario
    assert write_order(read_order(text, 0, Names(scenario)), scenario) == "TP3,MD6"


@pytest.mark.parametrize(
    ("movement", "text", "words"),
    [
        ("vector", "P2 +4", "no move under vector movement"),
        ("vector", "TP1,TS1", "two rotations"),
        ("vector", "PP1,PR1", "two pushes"),
        ("vector", "TP3; MD6", "two moves"),
        ("cinematic", "TP3,MD6", "vector movement, which is not in use"),
    ],
)
def test_moves_that_are_refused(movement, text, words):
    with pytest.raises(InputError, match=words):
        Case(load_scenario("iridium-duel", {"movement": movement}), first=f"Bayan: {text}")


def test_the_helmsman_stops_at_a_point():
    case = Case(adrift(8).scenario, first="A: move to 40,-10").step(12)
    assert math.dist(case["A"]["position"], (40, -10)) <= 2
    assert case["A"]["speed"] == 0


def test_the_captain_keeps_out_of_the_sun_and_beats_drift():
    for seed in range(3):
        battle = Battle(load_scenario("age-of-iridium", {"movement": "vector"}), seed=seed)
        battle.run(8)
        burns = [e for turn in battle.record.turns[4:] for e in turn.events if isinstance(e, Damaged)]
        assert sum(each.points for each in burns if each.cause == Cause.CORONA) < 20
    duel = load_scenario("iridium-duel", {"movement": "vector"})
    assert {Battle(duel, seed=seed, bots={"Tsarist": "drift"}).run().winner for seed in range(10)} == {"Nipponese"}
