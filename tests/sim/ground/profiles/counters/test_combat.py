"""The results table, its shifts, artillery, aircraft, mines, drops and salvage."""

import icepool
import pytest

from sim.core.dice import Dice
from sim.ground.events import Balk, StructureHit
from sim.ground.profiles.counters import events
from sim.ground.profiles.counters.combat import scatter
from sim.ground.profiles.counters.results import expected_steps
from sim.ground.state.grid import hex_at, place_of
from tests.counterkit import Clash, battery, counter
from tests.groundkit import column
from tests.kit import every_throw, same_odds

pytestmark = pytest.mark.usefixtures("dice")
TWO_DICE = 2 @ icepool.d6
AIR = "*H2-RG-(24)"  # attack 12


def shot(own=None, its=None, distance=3, terrain=".", rules=(), **keys):
    rows = column(*"." * distance, terrain, *"." * 3)
    first, second = counter("A", 1, 1, **own or {}), counter("B", 1, 1 + distance, **its or {})
    return Clash([first], [second], rows, rules, **keys).step(A="attack B")


@pytest.mark.parametrize(
    ("case", "shift"),
    [
        ({}, 0),
        ({"distance": 1}, 1),
        ({"distance": 4}, -1),
        ({"distance": 6}, -2),
        ({"terrain": "w"}, -1),
        ({"terrain": "h"}, -2),
        ({"terrain": "b"}, -2),
        ({"terrain": "s"}, -1),
        ({"own": {"design": "H2-EL-(18)"}}, 2),
        ({"its": {"design": "H2-GR-(18)"}}, 1),
        ({"own": {"design": "H2-RG-(18)+2Fp"}}, 2),
        ({"its": {"design": "H2-RG-(18)+2Arm"}}, -2),
        ({"its": {"design": "H2-RG-(18)ECM"}}, -1),
        ({"its": {"design": "H2-RG-(18)ECM"}, "distance": 1}, 1),
        ({"its": {"design": "H2-RG-(18)ECM"}, "own": {"design": "H2-RG-(18)AEP"}}, 0),
        ({"own": {"damage": 2}}, -4),  # half of 9, rounded up
        ({"own": {"design": "H2-RG-(18)Extra 'Mech", "damage": 1}}, -1),  # four fifths
        ({"own": {"design": "I2-RG-(6)"}, "distance": 1}, -6 + 4),
        ({"its": {"design": AIR}}, -2 - 2),
        ({"rules": [{"rule": "night"}]}, -2),
        ({"rules": [{"rule": "night"}], "distance": 1}, 1),
    ],
)
def test_the_column_is_attack_less_defence_with_its_shifts(case, shift):
    assert shot(**case).column == 9 - 7 + shift


@pytest.mark.parametrize("case", [{"distance": 7}, {"distance": 4, "its": {"design": AIR}}])
def test_range(case):
    assert shot(**case).column == Balk.OUT_OF_RANGE


@pytest.mark.parametrize(("own", "column"), [("H2-RG-(18)", 2), ("V8-GR-(2)", -6), ("Union-EL-(99)", 14)])
def test_steps_lost_have_the_odds_of_the_table(dice, own, column):
    exact = TWO_DICE.map(lambda roll: sum(2 * roll + column >= least for least in (17, 22, 27, 32)))
    assert same_odds(every_throw(dice, 2, 6, lambda: shot({"design": own}, distance=2)["B"]["damage"]), exact)
    assert expected_steps(column) == pytest.approx(float(exact.mean()))


@pytest.mark.parametrize(
    ("grade", "rules", "need"), [("RG", [], 7), ("EL", [], 5), ("GR", [], 8), ("RG", [{"rule": "night"}], 8)]
)
def test_the_disruption_roll(dice, grade, rules, need):
    for total in (need - 1, need):
        dice(4, 4, total // 2, total - total // 2)
        fight = shot(its={"design": f"H2-{grade}-(18)"}, distance=1, rules=rules)
        assert [each.is_disrupted for each in fight.last(events.DisruptionRolled)] == [total < need]


def test_a_disrupted_unit_moves_half_and_fires_worse_and_then_recovers(dice):
    dice(3, 3)  # 14 on column 2: no loss, and a failed roll
    fight = Clash([counter("A", 5, 1)], [counter("B", 5, 4)]).step(A="attack B", B="move to 5,20; attack A")
    assert (fight.at("B"), fight.column, fight["B"]["disrupted"]) == ((5, 6), 2 - 1 - 2, False)


def test_a_loss_counts_at_once(dice):
    dice(6, 6)
    fight = Clash([counter("A", 5, 1)], [counter("B", 5, 4, damage=2)]).step(A="attack B", B="attack A")
    assert (len(fight.last(events.ColumnRolled)), fight["B"]["status"], fight.score) == (1, "destroyed", 18 + 3)


@pytest.mark.parametrize(
    ("between", "is_night", "is_seen"),
    [("w", False, True), ("h", False, False), ("w", True, False), ("l", False, True), ("l", True, False)],
)
def test_woods_and_light_buildings_hide_more_by_night(between, is_night, is_seen):
    rows, rules = column(".", ".", between, ".", "."), [{"rule": "night"}] * is_night
    fight = Clash([counter("A", 1, 1)], [counter("B", 1, 5)], rows, rules).step(A="attack B")
    assert fight.balks == [Balk.OUT_OF_SIGHT] * (not is_seen)


def test_an_air_lance_strikes_along_its_track_with_bombs_first():
    fight = Clash([counter("A", 5, 1, "*L1-RG-(6)B20")], [counter("B", 6, 5)])
    columns = [fight.step(A=f"move to 5,{row}; attack B").column for row in (9, 1, 9, 20)]
    assert columns == [15 - 7, 5 - 7, 3 - 7, Balk.OUT_OF_RANGE]


def test_scatter_has_the_odds_of_the_text(dice):
    """Directions go clockwise from north. In these coordinates a diagonal gains a row in every two columns."""
    battle = type("Battle", (), {"dice": Dice()})
    landings = {
        1: lambda n: (21, 20 - n),
        2: lambda n: (21 + n, 20 - (n + 1) // 2),
        3: lambda n: (21 + n, 20 + n // 2),
        4: lambda n: (21, 20 + n),
        5: lambda n: (21 - n, 20 + n // 2),
        6: lambda n: (21 - n, 20 - (n + 1) // 2),
    }
    exact = icepool.map(lambda stray, way, far: landings[way](far) if stray == 6 else (21, 20), *[icepool.d6] * 3)
    assert same_odds(every_throw(dice, 3, 6, lambda: place_of(scatter(battle, hex_at(21, 20)))), exact)


def test_off_board_artillery_has_a_strength_of_15_and_hits_whoever_is_there(dice):
    own = [battery(design="Ar2-VT-(30)"), counter("A", 5, 2), counter("Air", 5, 2, AIR)]
    assert Clash(own, [counter("B", 5, 5)]).step(Gun="attack B").column == 15 - 7 + 1 - 4
    dice(6, 1, 3)
    fight = Clash(own, [counter("B", 5, 5)]).step(Gun="attack 5,5")
    assert [each.target for each in fight.last(events.ColumnRolled)] == [fight.number("A")]


def test_artillery_attacks_a_building_but_no_aircraft_and_cannot_be_attacked(dice):
    dice(1, 6, 6)
    fight = Clash([battery(), counter("A", 1, 1)], [counter("B", 1, 4, AIR)], column(*"...b"))
    assert [each.points for each in fight.step(Gun="attack 1,4").last(StructureHit)] == [3]  # 24 + 15 - 8
    assert fight.step(Gun="attack B", B="attack Gun").balks == [Balk.OUT_OF_RANGE, Balk.TARGET_GONE]


@pytest.mark.parametrize(
    ("spotter", "distance", "rules", "is_spotted"),
    [
        ("", 5, [], False),
        ("ESR", 5, [], True),
        ("ESR", 6, [], False),
        ("ESR", 2, [{"rule": "night"}], True),
        ("ESR", 3, [{"rule": "night"}], False),
        ("+2ESR", 3, [{"rule": "night"}], True),
        ("ESR", 5, [{"rule": "shock", "side": "Davion"}], False),
    ],
)
def test_artillery_needs_an_undisrupted_spotter_that_sees_or_senses(spotter, distance, rules, is_spotted):
    own = [battery(), counter("A", 1, 1, f"L3-RG-(6){spotter}")]
    fight = Clash(own, [counter("B", 1, 1 + distance)], column(".", ".5", *"." * 6), rules).step(Gun="attack B")
    assert fight.balks == [Balk.NO_SPOTTER] * (not is_spotted)


def test_artillery_on_the_board_has_its_own_strength_and_range():
    own = [counter("Gun", 1, 1, "Ar1-RG-(16)"), counter("A", 3, 20)]
    assert [Clash(own, [counter("B", 1, row)]).step(Gun="attack B").column for row in (21, 22)] == [
        8 - 7 - 4,
        Balk.OUT_OF_RANGE,
    ]


def test_mines_stop_and_attack_only_an_enemy_on_the_ground():
    def walk(**orders):
        own, mines = [counter("A", 1, 1), counter("Air", 1, 1, AIR)], [(1, 3), (1, 3), (1, 8)]
        return Clash(own, [counter("B", 1, 10)], column(*"." * 10), mines=mines).step(**orders)

    assert (walk(A="move to 1,5").at("A"), walk(A="move to 1,5").column) == ((1, 3), 2 * 10 - 7)
    assert walk(Air="move to 1,3; hold fire", B="move to 1,7; hold fire").last(events.ColumnRolled) == []


def dropping(*enemies, rules=()):
    return Clash(
        [counter("A", deployment={"drop": True})], list(enemies), rules=rules, orders=("all: hold", "all: hold fire")
    )


def test_a_drop_waits_for_its_order_and_strays_like_a_shell(dice):
    fight = dropping(counter("B", 30, 30)).step(2)
    assert fight["A"]["status"] == "waiting"
    dice(6, 4, 2)
    assert fight.step(A="move to 9,9").at("A") == (9, 11)


def test_a_dropping_unit_is_fired_on_unless_the_enemy_is_shocked_and_cannot_answer():
    for rules, rolls in (([], 1), ([{"rule": "shock", "side": "Kurita"}], 0)):
        fight = dropping(counter("B", 9, 12), rules=rules).step(
            A="move to 9,9; attack B", B="fire at will" if rules else "hold fire"
        )
        assert (len(fight.last(events.ColumnRolled)), fight.balks) == (rolls, [Balk.CANNOT_ATTACK])


@pytest.mark.parametrize(("wreck", "points"), [("M4-GR-(10)", 10 + 10), ("V5-GR-(9)", 9)])
def test_a_destroyed_mech_lance_is_salvaged_once_for_10(dice, wreck, points):
    dice(6, 6)
    fight = Clash([counter("A", 5, 1)], [counter("B", 5, 3, wreck, damage=3), counter("C", 30, 30)]).step(A="attack B")
    assert fight.step(A="move to 5,3").step(A="move to 5,1").step(A="move to 5,3").score == points
