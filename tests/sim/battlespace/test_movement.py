import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.battlespace.events import Attacked, Check, Checked
from sim.core.events import InitiativeWon
from sim.space.events import LegFlown, Refusal
from tests.hexkit import HexCase, craft, hexes, hull, two


def moved(order, design=None, speed=0, movement="standard", **more):
    scenario = hexes([craft("Ship", design, (10, 10), speed=speed, **more)], options={"movement": movement})
    return HexCase(scenario).step(Ship=order)


@pytest.mark.parametrize(
    ("speed", "order", "end"),
    [
        (0, "+3", ((13, 10), 3, 3)),  # it moves at once
        (3, "-", ((13, 10), 3, 3)),
        (3, "then -3", ((13, 10), 3, 0)),
        (0, "then +2", ((10, 10), 3, 2)),
        (3, "P1", ((12, 12), 1, 3)),  # a hex ahead, and then two to the north-east
        (3, "P1 after 3", ((13, 10), 1, 3)),
        (3, "then S1", ((13, 10), 5, 3)),
        (2, "P2", ((11, 11), 11, 2)),  # a hexside in each hex
        (0, "S3", ((10, 10), 9, 0)),
    ],
)
def test_standard_moves(speed, order, end):
    case = moved(order, speed=speed)
    assert (case.at("Ship"), case.refusals) == (end, [])


@pytest.mark.parametrize(
    ("speed", "cost"),
    [(0, 1), (2, 1), (3, 2), (5, 2), (6, 3), (7, 3), (8, 4), (9, 4), (10, 5), (11, 6), (12, 7), (14, 9)],
)
def test_the_cost_of_a_hexside(dice, speed, cost):
    dice(then=[6])
    refusals = [moved(f"P1; then +{n}", hull(thrust=6), speed).refusals for n in (9 - cost, 10 - cost)]
    assert refusals == [[], [Refusal.TOO_MUCH_THRUST]]


@pytest.mark.parametrize(("order", "is_over"), [("P1", False), ("P1 +1", True)])
def test_the_camerons_example_of_over_thrust(order, is_over):
    scenario = hexes([craft("Ship", "Cameron", speed=3)], [craft("Target", at=(6, 9))])
    case = HexCase(scenario).step(Ship=f"{order}; fire nose at Target; hold fire")
    assert case.events(Attacked)[0].need == 4 + 2 - 2 + 2 * is_over  # its side, at rest


@pytest.mark.parametrize(
    ("kind", "speed", "legal", "illegal", "reason"),
    [
        ("warship", 2, "P2", "P3", Refusal.CANNOT_TURN_THERE),
        ("warship", 2, "P1 after 2", "P1 after 2; then P1", Refusal.CANNOT_TURN_THERE),
        ("warship", 2, "P1 after 2", "P1 after 3", Refusal.CANNOT_TURN_THERE),
        ("dropship", 1, "P2", "P3", Refusal.CANNOT_TURN_THERE),
        ("warship", 2, "-2", "-3", Refusal.NEGATIVE_SPEED),
        ("warship", 2, "-1; then -1", "-1; then -2", Refusal.NEGATIVE_SPEED),
        ("warship", 2, "+6", "+7", Refusal.TOO_MUCH_THRUST),
        ("warship", 2, "+4; evade", "+5; evade", Refusal.TOO_MUCH_THRUST),
        ("warship", 2, "+5; roll", "+6; roll", Refusal.TOO_MUCH_THRUST),
    ],
)
def test_an_impossible_move_is_reported_and_the_craft_holds_on(kind, speed, legal, illegal, reason):
    assert moved(legal, hull(kind), speed).refusals == []
    case = moved(illegal, hull(kind), speed)
    assert (case.refusals, case.at("Ship")) == ([reason], ((10 + speed, 10), 3, speed))


def test_a_fighter_turns_as_far_as_it_likes_in_one_hex():
    assert moved("P3", ["Sabre SB-27"], 1).at("Ship") == ((11, 10), 9, 1)


def test_thrust_and_evading_both_happen():
    scenario = hexes([craft("Ship")], [craft("Gun", hull(nose=["NL55"]), (9, 0), course=9)])
    case = HexCase(scenario, "Ship: +2; evade", "").step()
    assert (case["Ship"]["speed"], case.events(Attacked)[0].need) == (2, 4 + 1 + 1)


def test_a_jumpship_stores_a_fifth_of_a_point_a_turn():
    case = HexCase(hexes([craft("Ship", "Invader")])).step(4).step(Ship="S1").step(Ship="+1")
    assert (case.at("Ship"), case.refusals) == (((0, 0), 5, 0), [Refusal.NO_STORED_THRUST])  # none stored in turning
    case.step(9).step(Ship="+2").step(Ship="S1 +1").step(Ship="S2").step(Ship="+1").step(Ship="+1")
    assert case.refusals[1:] == [Refusal.NO_STORED_THRUST, *[Refusal.TURN_OR_THRUST] * 2, Refusal.NO_STORED_THRUST]
    assert case["Ship"]["speed"] == 1


def test_under_vector_movement_velocity_is_independent_of_facing():
    case = moved("S2", speed=3, movement="vector")
    assert case.at("Ship") == ((13, 10), 7, 3)
    assert case.step(Ship="+1").at("Ship") == ((15, 9), 7, 3)  # two east and one south-east
    assert case.step(Ship="-1").refusals == [Refusal.NO_REVERSE_THRUST]


def test_a_flip_costs_two_and_counts_as_a_roll():
    case = moved("S3 +4", speed=9, movement="vector")
    assert (case.at("Ship"), case.state("Ship").is_rolled) == (((15, 10), 9, 5), True)
    assert moved("S3 +5", speed=9, movement="vector").refusals == [Refusal.TOO_MUCH_THRUST]


def test_classes_move_in_order_and_the_loser_of_the_initiative_first():
    serpent = [craft("Fighters", ["Sabre SB-27"]), *(craft(f"S{n}") for n in range(4)), craft("Jump", "Invader")]
    bear = [craft("Drop", "Union-C", (900, 0)), craft("B0", at=(900, 0)), craft("B1", at=(900, 0))]
    orders = set()
    for seed in range(8):
        case = HexCase(hexes(serpent, bear), seed=seed).step()
        names = " ".join(case.scenario.units[leg.ship].name for leg in case.events(LegFlown))
        orders.add((case.events(InitiativeWon)[0].side, names))
    assert orders == {(1, "Jump S0 S1 B0 S2 S3 B1 Drop Fighters"), (0, "Jump B0 S0 S1 S2 S3 B1 Drop Fighters")}


def test_a_unit_that_leaves_the_map_is_withdrawn_with_all_that_it_carries():
    ships = [craft("Ship", "Fox", (61, 0), speed=2), craft("Drop", "Avenger", aboard="Ship"), craft("Stay")]
    case = HexCase(hexes(ships, [craft("Bear")], field={"map": [64, 40]})).step()
    assert case["Ship"]["status"] == "active"
    assert [case.step()[name]["status"] for name in ("Ship", "Drop")] == ["withdrawn"] * 2


@pytest.mark.parametrize(("total", "is_out"), [(6, False), (5, True)])
def test_thrust_above_structure_calls_for_a_control_roll(dice, total, is_out):
    dice(*two(total))
    case = moved("+3; then +3", hull(structure=5))
    assert [(check.check, check.need) for check in case.events(Checked)] == [(Check.CONTROL, 5 + 1)]
    assert case.state("Ship").is_out_of_control == is_out


def test_out_of_control_it_drifts_until_it_makes_a_plain_roll(dice):
    case = moved("+3; then +3", hull(structure=5))
    dice(*two(5))
    assert case.step(Ship="-6").at("Ship") == ((19, 10), 3, 6)
    assert (case.refusals, case.state("Ship").is_out_of_control) == ([Refusal.NO_CONTROL], False)


@pytest.mark.parametrize(("excess", "tumbles"), [(100, False), (101, True)])
def test_failing_by_six_it_tumbles(dice, excess, tumbles):
    gun = hull(nose=["heavy naval PPC"], heat_capacity=225 - excess)
    case = HexCase(hexes([craft("Ship", gun, speed=2, crew="green")], [craft("Target", at=(9, 0))]), "").step()
    assert case.state("Ship").is_tumbling == tumbles  # a 2, against 6 and one for each 100 of heat begun
    dice(5, 6)
    assert case.step(Ship="hold fire").at("Ship") == (((3, -1), 9, 2) if tumbles else ((4, 0), 3, 2))


@pytest.mark.parametrize(("total", "structure"), [(8, 3), (7, 2)])
def test_thrust_above_structure_in_one_hex_strains_it(dice, total, structure):
    dice(*two(total), then=[6])
    assert moved("+5", hull(structure=3)).state("Ship").frames[0].structure == structure  # 5, over-thrust and 2 excess


def test_high_g(dice):
    dice(*two(2), then=[6])
    case = moved("+13", [hull("fighter", thrust=13)])
    assert [(check.check, check.need, check.passed) for check in case.events(Checked)] == [(Check.HIGH_G, 3, False)]


@settings(max_examples=40)
@given(
    st.sampled_from(["Cameron", "Fox", "Union-C", "NL-42 Battle Taxi", ["Sabre SB-27"]]),
    st.sampled_from(["standard", "vector"]),
    st.tuples(st.integers(0, 63), st.integers(0, 39)),
    st.sampled_from([1, 3, 5, 7, 9, 11]),
)
def test_the_helmsman_reaches_any_hex_and_stops_there_on_the_map(design, movement, goal, course):
    ship = craft("Ship", design, (32, 20), course, 3)
    case = HexCase(hexes([ship], [craft("Bear")], field={"map": [64, 40]}, options={"movement": movement}))
    case.step(25, Ship="move to {},{}; hold fire".format(*goal))
    assert (tuple(case["Ship"]["position"]), case["Ship"]["speed"], case.refusals) == (goal, 0, [])
    assert case.events(Checked) == []


def test_withdrawing_leaves_by_the_home_edge():
    case = HexCase(
        hexes([craft("Ship", at=(20, 5))], [craft("Bear", at=(40, 5))], field={"map": [64, 40]}), "all: withdraw"
    )
    case.battle.run(10)
    assert (case["Ship"]["status"], case["Ship"]["position"][0] < 0) == ("withdrawn", True)


@pytest.mark.parametrize(("movement", "goal"), [("standard", (38, 18)), ("standard", (36, 37)), ("vector", (4, 30))])
def test_with_the_feeblest_drive_the_helmsman_gets_within_a_hex_or_two(movement, goal):
    case = HexCase(hexes([craft("Ship", hull(thrust=1), (32, 20), speed=3)], options={"movement": movement}))
    case.step(40, Ship="move to {},{}".format(*goal))
    assert case["Ship"]["position"] == pytest.approx(goal, abs=2 if movement == "vector" else 0)
