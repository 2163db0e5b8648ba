"""Goals, formations, conditions and directed fire, as they are carried out."""

import math

import pytest

from sim import load_scenario, run_batch
from sim.battlespace.events import Attacked
from sim.fullthrust.events import BeamFired, RepairTried, TorpedoFired
from sim.fullthrust.rules.systems import Kind
from sim.orders.reader import read_plan
from sim.space.events import OrderRefused, Refusal
from tests.hexkit import HexCase, craft, hexes, hull
from tests.kit import Case, armed, position, ship

QUIET = "\nall: hold fire"
ANCHOR = ship("Anchor", 3000)  # or a ship that moved away from the enemy would end the battle


def gap(case, a, b):
    return math.dist(case[a]["position"], case[b]["position"])


def refusals(case):
    return [event.reason for event in case.events(OrderRefused)]


@pytest.mark.parametrize("course", [3, 7, 12])
@pytest.mark.parametrize(("design", "speed"), [("hulk", 0), ("hulk", 12), ("cruiser", 20), (armed(thrust=2), 6)])
def test_a_ship_goes_to_a_point_and_stops(course, design, speed):
    case = Case(
        position([ship("Variag", 300, design=design, course=course, speed=speed), ANCHOR]), "Variag: move to 340,125.5"
    ).step(24)
    assert (math.dist(case["Variag"]["position"], (340, 125.5)) <= 1, case["Variag"]["speed"]) == (True, 0)


def test_speed_and_thrust_limit_a_goal():
    case, speeds = (
        Case(position([ship("Variag", 300, design="cruiser")]), "Variag: move to 900,100; speed 5; thrust 2"),
        [],
    )
    for _ in range(5):
        speeds.append(case.step()["Variag"]["speed"])
    assert speeds == [2, 4, 5, 5, 5]


@pytest.mark.parametrize(
    ("order", "start", "end"), [("keep 20", 70, 20), ("keep 20 from Asama", 6, 20), ("close to 12", 70, 12)]
)
@pytest.mark.parametrize("speed", [0, 5])
def test_a_range_is_reached_and_held(order, start, end, speed):
    scenario = position([ship("Variag", 400 - start, design="cruiser")], [ship("Asama", 400, course=12, speed=speed)])
    case = Case(scenario, f"Variag: {order}{QUIET}").step(11)
    assert [gap(case.step(), "Variag", "Asama") for _ in range(4)] == pytest.approx([end] * 4, abs=2)


def test_closing_does_not_open_the_range():
    case = Case(position([ship("Variag", 395)], [ship("Asama", 400)]), f"Variag: close to 12{QUIET}").step(4)
    assert gap(case, "Variag", "Asama") == pytest.approx(5, abs=1)


def test_an_escort_comes_up_and_stays():
    fleet = [ship("Variag", 300, speed=6), ship("Buiny", 270, 130, design="cruiser", course=9)]
    case = Case(position([*fleet, ANCHOR]), "Buiny: escort Variag\nturn 10\nVariag: S1").step(10)
    assert max(gap(case.step(), "Variag", "Buiny") for _ in range(4)) <= 5.5


def test_an_interceptor_catches_a_ship_and_fires():
    scenario = position(
        [ship("Variag", 300, design="cruiser", course=9)], [ship("Near", 290), ship("Asama", 360, course=1, speed=6)]
    )
    case = Case(scenario, "Variag: intercept Asama; fire at Asama").step(14)
    assert case.events(BeamFired)[-1].target == case.number("Asama")


def test_a_prize_is_taken_and_with_none_the_order_is_reported():
    scenario = position([ship("Variag", 300)], [ship("Asama", 320, 115, speed=2, status="struck"), ship("Far", 5000)])
    case = Case(scenario, f"Variag: take prize{QUIET}")
    while case["Asama"]["status"] == "struck" and case.battle.turn < 10:
        case.step()
    assert (case["Asama"]["status"], refusals(case)) == ("captured", [])
    assert refusals(case.step()) == [Refusal.MARK_GONE]


def test_a_formation_keeps_its_shape_at_the_pace_of_its_slowest():
    fleet = [ship("A", 300, design="cruiser"), ship("B", 297, 104, design=armed(thrust=2)), ship("C", 295, 92)]
    case = Case(position([*fleet, ANCHOR]), f"formation Van: A, B, C\nVan: move to 330,160{QUIET}")
    for _ in range(14):
        case.step()
        (x, y), moves = case["A"]["position"], {case.battle.record.turns[-1].orders[name] for name in "ABC"}
        assert (*case["B"]["position"], *case["C"]["position"], len(moves)) == pytest.approx(
            (x - 3, y + 4, x - 5, y - 8, 1)
        )
    assert math.dist((x, y), (330, 160)) < 2


def test_a_formation_takes_its_shape_and_a_new_guide_when_the_first_drops_out():
    fleet = [ship(name, 300, y, design="cruiser", speed=4) for name, y in zip("ABC", (100, 110, 88), strict=True)]
    plan = "formation Van in line ahead, 3 apart: A, B, C\nVan: move to 900,100; speed 5\nturn 9+\nA: P1"
    case = Case(position([*fleet, ANCHOR]), plan).step(8)
    x, y = case["A"]["position"]
    assert (*case["B"]["position"], *case["C"]["position"]) == pytest.approx((x - 3, y, x - 6, y), abs=1.5)
    x, y = case.step(4)["B"]["position"]
    assert (y, *case["C"]["position"]) == pytest.approx((100, x - 3, y), abs=1.5)


@pytest.mark.parametrize("movement", ["standard", "vector"])
def test_goals_on_hexes(movement):
    def boat(name, at, **more):
        return craft(name, hull("dropship", thrust=6), at=at, **more)

    serpent = [
        boat("Guide", (0, 0)),
        boat("Wing", (0, 6)),
        boat("Rear", (-4, 2)),
        boat("Picket", (20, -30)),
        boat("Guard", (9, 9)),
    ]
    plan = """formation Van in line ahead, 2 apart: Guide, Rear
    Van: move to 30,0; speed 4
    Wing: follow Guide
    Picket: keep 15 from Far
    Guard: escort Wing"""
    case = HexCase(hexes(serpent, [craft("Far", at=(20, -60))], options={"movement": movement}), plan + QUIET)
    speeds = [case.step()["Guide"]["speed"] for _ in range(14)]
    assert (max(speeds), case.at("Guide")[0], case.at("Wing")[0]) == (4, (30, 0), (30, 6))
    guide, rear, picket, far, wing, guard = (
        case.state(name) for name in ("Guide", "Rear", "Picket", "Far", "Wing", "Guard")
    )
    assert (rear.x, rear.y) == pytest.approx(
        (guide.x - 2 * math.sin(guide.course * math.pi / 6), -2 * math.cos(guide.course * math.pi / 6))
    )
    assert 11 <= math.dist((picket.x, picket.y), (far.x, far.y)) <= 16
    assert math.dist((wing.x, wing.y), (guard.x, guard.y)) <= 3


@pytest.mark.parametrize(
    ("condition", "turns"),
    [
        ("turn = 2", [2]),
        ("speed >= 6", [3, 4]),  # 4, 5, 6, 7 as the turns begin
        ("range <= 31", [3, 4]),  # 40, 35, 29, 22
        ("range to Prize > 10 and turn < 4", [3]),  # 0, 5, 11, 18
        ("Wreck is destroyed", [2, 3, 4]),
        ("Wreck hull > 0%", [1]),
        ("Asama is not active", []),
        ("any enemy is captured", [1, 2, 3, 4]),
        ("active", [1, 2, 3, 4]),
    ],
)
def test_conditions_are_judged_as_the_turn_begins(condition, turns):
    enemies = [ship("Asama", 340), ship("Prize", 300, status="captured"), ship("Wreck", 10)]
    case = Case(
        position([ship("Variag", 300, speed=4)], enemies),
        f"Variag when {condition}: hold fire\nVariag: +1; fire at Asama",
    )
    case.step(4)
    assert [n for n, turn in enumerate(case.battle.record.turns) if "hold" in turn.orders.get("Variag", "")] == turns


def test_range_on_hexes_is_counted_in_hexes():
    scenario = hexes([craft("Ship")], [craft("Other", at=(0, 10))])  # 8.7 inches
    orders = [HexCase(scenario, f"Ship when range = {n}: +1").step().battle.record.turns[1].orders for n in (9, 10)]
    assert ["Ship" in each for each in orders] == [False, True]


GUNS = armed("2 x A battery F P S", "2 x B battery F", "pulse torpedo F", mass=50)  # with three fire controls
TARGETS = [ship("Big", 310), ship("Small", 308, 103, design="cruiser"), ship("Abeam", 300, 105), ship("Away", 900)]


@pytest.mark.parametrize(
    ("order", "volleys", "refused"),
    [
        ("fire at Away or Small or Big", {"Small": "AABBT"}, []),
        ("fire at Abeam or Big", {"Abeam": "AA", "Big": "BBT"}, []),
        ("fire at any cruiser", {"Small": "AABBT"}, []),
        ("fire at any escort or nearest; fire torpedoes at Big", {"Abeam": "AA", "Big": "T", "Small": "BB"}, []),
        ("fire torpedoes at Big; fire beams at Small", {"Big": "T", "Small": "AABB"}, []),
        ("fire 1 A battery at Abeam; fire B batteries at Small; hold fire", {"Abeam": "A", "Small": "BB"}, []),
        ("fire 1 A battery at Abeam; fire at Big", {"Abeam": "A", "Big": "ABBT"}, []),
        ("fire 3 beams at Abeam or Big; hold fire", {"Abeam": "AA", "Big": "B"}, []),
        (
            "fire A batteries at Big; fire B batteries at Big; fire torpedoes at Small; hold fire",
            {"Big": "AABB", "Small": "T"},
            [],
        ),
        (
            "fire 1 beam at Abeam; fire 1 beam at Big; fire B batteries at Small; fire torpedoes at Big",
            {"Abeam": "A", "Big": "A", "Small": "BB"},
            [Refusal.NO_FIRE_CONTROL],
        ),
        ("fire torpedoes at Abeam; hold fire", {}, [Refusal.NOTHING_BEARS]),
        ("fire torpedoes at Abeam or Away; hold fire", {}, []),
    ],
)
def test_fire_is_split_by_weapon_and_by_fire_control(dice, order, volleys, refused):
    case, fired = Case(position([ship("Variag", 300, design=GUNS)], TARGETS), f"Variag: {order}").step(), {}
    for shot in case.events(BeamFired | TorpedoFired):
        letter = shot.weapon.name[0] if isinstance(shot, BeamFired) else "T"
        name = case.scenario.units[shot.target].name
        fired[name] = "".join(sorted(fired.get(name, "") + letter))
    assert (fired, refusals(case)) == (volleys, refused)


@pytest.mark.parametrize(
    ("order", "targets"),
    [
        ("fire at Away or Boat or Ship", "Boat Boat Astern"),
        ("fire capital weapons at any warship; fire standard weapons at any dropship", "Ship Boat Astern"),
        ("fire nose at Away or nearest; hold fire", "Boat Boat"),
        ("fire 1 capital weapon at Boat; fire at Ship or any dropship", "Boat Ship Astern"),
    ],
)
def test_lists_of_targets_on_hexes(dice, order, targets):
    gun = craft("Gun", hull(nose=["NL35", "4 x large laser"], aft=["NL35"]))
    bear = [
        craft("Ship", at=(5, 0)),
        craft("Boat", hull("dropship"), at=(3, 0)),
        craft("Astern", at=(-6, 0)),
        craft("Away", at=(900, 0)),
    ]
    case = HexCase(hexes([gun], bear), f"Gun: {order}").step()
    attacks = sorted(case.events(Attacked), key=lambda attack: attack.bay)
    assert " ".join(case.scenario.units[attack.target].name for attack in attacks) == targets


@pytest.mark.parametrize(
    ("status", "order", "jobs"),
    [
        ("active", "-", [Kind.DRIVE, Kind.SCREEN, Kind.A_BATTERY]),
        ("active", "repair minesweeper then weapons then drive", [Kind.A_BATTERY, Kind.A_BATTERY, Kind.PULSE_TORPEDO]),
        ("active", "repair screens", [Kind.SCREEN] * 3),
        ("captured", "repair screens", [Kind.SCREEN] * 3),
        ("struck", "repair torpedoes", [Kind.DRIVE, Kind.SCREEN, Kind.A_BATTERY]),  # the referee's order
    ],
)
def test_repair_priorities(dice, status, order, jobs):
    lost = ["drive", "screen", "A battery F", "pulse torpedo F"]
    wreck = ship("Wreck", 300, design=armed(*lost[1:]), lost=lost, status=status)
    plans = f"all: {order}; hold fire"
    case = Case(position([wreck, ship("Far", 5000)], [ship("Guard", 320)]), plans, plans).step()
    assert [job.system for job in case.events(RepairTried)] == jobs


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("", "struck"),
        ("refuse surrender", "active"),
        ("Guard: refuse surrender of Variag", "active"),
        ("refuse surrender of Other", "struck"),
    ],
)
def test_striking_by_choice_and_refusing_it(answer, status):
    fleets = [ship("Variag", 300), ship("Other", 330)], [ship("Guard", 310)]
    case = Case(position(*fleets), f"Variag: strike{QUIET}", answer + QUIET).step()
    assert (case["Variag"]["status"], case.battle.record.turns[1].snapshot.units[0].lapsed_strikes) == (status, 0)


@pytest.mark.parametrize(
    ("striking", "status", "refused"), [(True, "struck", []), (False, "active", [Refusal.NO_STRIKING])]
)
def test_striking_on_hexes_needs_the_option(striking, status, refused):
    scenario = hexes([craft("Ship"), craft("Other")], [craft("Guard", at=(9, 0))], options={"striking": striking})
    case = HexCase(scenario, f"Ship: strike{QUIET}").step()
    assert (case["Ship"]["status"], case.refusals) == (status, refused)


@pytest.mark.parametrize("engine", ["plain", pytest.param("compiled", marks=pytest.mark.compiled)])
def test_a_batch_names_the_lines_that_never_took_effect(engine):
    duel = load_scenario("iridium-duel")
    text = "side Tsarist\nalways\nVariag, Askold: auto\nVariag: P1\nBuiny when speed > 99: -\nothers: auto\n"
    text += "turn 300\nBayan: -"
    summary = run_batch(duel, battles=4, seed=0, orders=[read_plan(text, duel, "plan.txt")], engine=engine, jobs=1)
    assert [(each.file, each.line, each.text) for each in summary.unused_orders] == [
        ("plan.txt", 4, "Variag: P1"),
        ("plan.txt", 5, "Buiny when speed > 99: -"),
        ("plan.txt", 8, "Bayan: -"),
    ]
