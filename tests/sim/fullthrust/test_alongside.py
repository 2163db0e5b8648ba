"""Boarding and docking, and the scenario that uses everything."""

from collections import Counter

import pytest

from sim import Battle, InputError, load_scenario
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from sim.fullthrust import events
from sim.space import events as space
from sim.space.events import Refusal
from sim.space.geometry import EAST, NORTH
from tests.kit import SAMPLES, Case, armed, fleet_book, in_open_space, ship
from tests.sim.fullthrust.story import story_of

HEAVY_CRUISER, BATTLESHIP = armed("C battery F", mass=32), armed("C battery F", mass=48)
STATION = fleet_book(thrust=0, ftl=False, docks=1)


def boarding(attacker=HEAVY_CRUISER, inches=6, course=4, speed=6, defender=HEAVY_CRUISER, **keys):
    """They end so far apart."""
    start = speed * -EAST[course], inches - speed * NORTH[course]
    first = [ship("A", *start, attacker, course, speed)]
    second = [ship("B", -6 * EAST[4], -6 * NORTH[4], defender, 4, 6, **keys), ship("Far", 30, 0)]
    return Case(in_open_space(first, second)).step(A="-; board B")


def rounds(case):
    return [(each.attackers, each.defenders) for each in case.events(events.BoardersFought)]


@pytest.mark.parametrize(
    ("inches", "course", "speed", "boards"),
    [(6, 3, 5, 1), (6, 5, 7, 1), (6.1, 4, 6, 0), (1, 2, 6, 0), (1, 6, 6, 0), (1, 4, 4, 0), (1, 4, 8, 0)],
)
def test_a_boarder_must_nearly_match(inches, course, speed, boards):
    case = boarding(inches=inches, course=course, speed=speed)
    assert (len(case.events(space.Boarded)), case.refusals()) == (boards, [Refusal.TOO_FAR_TO_BOARD] * (1 - boards))


def test_factors():
    assert rounds(boarding(defender=BATTLESHIP))[0] == (4, 6)
    assert rounds(boarding(defender=armed(mass=100) | {"merchant": True}))[0] == (4, 2)


def test_the_books_example(dice):
    """11 against 12 drops the attacker to 3; then 18 is more than twice 2."""
    dice(2, 5, 1, 3, 6, 6, 6, 6, 6, 1, 1)
    case = boarding(damage=8)
    assert (rounds(case), case["B"]["status"], case.state("A").troops_lost) == ([(4, 2), (3, 2)], "captured", 1)


def test_exactly_double_is_not_outright_and_a_tie_is_rolled_again(dice):
    dice(1, 1, 1, 1, 2, 2, 1, 1, 1, 1, 4, 4, 1, 1, 1, 6, 6)
    case = boarding(damage=8)
    assert (rounds(case), case["B"]["status"]) == ([(4, 2), (4, 2), (3, 2)], "active")
    assert case.state("A").troops_lost == 2  # beaten, it gets half back


def docking(x=3, speed=0, station=STATION, design=None, more=(), movement="cinematic", **keys):
    design = design or fleet_book("salvo rack", "class 1 beam")
    first = [ship("A", x - speed, 0, design, speed=speed, **keys), ship("Base", 0, 0, station), *more]
    enemy = ship("B", 20, 0, fleet_book("class 4 beam F"), course=9)
    return Case(in_open_space(first, [enemy], movement=movement))


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
@pytest.mark.parametrize(("x", "speed", "status"), [(3, 0, "carried"), (3.1, 0, "active"), (2, 1, "active")])
def test_docking_needs_3_inches_and_the_same_motion(movement, x, speed, status):
    case = docking(x, speed, movement=movement).step(A="-; dock with Base")
    assert (case["A"]["status"], case.refusals()) == (status, [Refusal.TOO_FAR_TO_DOCK] * (status == "active"))


def test_a_dock_takes_one_ship():
    case = docking(more=[ship("C", 0, 1, fleet_book())]).step(A="-; dock with Base", C="-; dock with Base")
    assert (case["C"]["status"], case.refusals()) == ("active", [Refusal.NO_DOCK])


def test_leaving_takes_a_turn_in_which_she_is_reloaded_and_safe():
    case = docking(loads=[0]).step(A="-; dock with Base").step(A="+4; undock", B="fire at A")
    assert (case["A"]["status"], case["A"]["position"], case["A"]["damage"]) == ("active", [0, 0], 0)
    assert case.state("A").loads == ()


def test_she_shares_the_stations_fate(dice):
    dice(then=(5,))
    case = docking(station=fleet_book(mass=10, hull=2, thrust=0)).step(A="-; dock with Base").step(B="fire at will")
    assert case["A"]["status"] == "destroyed"


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_the_captain_brings_a_cargo_in_and_it_scores(movement):
    case = docking(-40, 9, design=fleet_book(merchant=True), bound_for="base", movement=movement)
    while case["A"]["status"] == "active":
        case.step(A="auto; hold fire")
    assert case.battle.turn <= 12
    case.step(A="undock").step(A="-; dock with Base")
    while case.outcome is None:
        case.step()
    assert case.outcome.score == -case["A"]["points"]  # only once, and the score is the other side's


def test_a_cargo_needs_somewhere_to_go():
    with pytest.raises(InputError, match="did you mean Base"):
        docking(bound_for="Bass")


def test_in_carrier_action_the_captain_uses_everything():
    scenario, seen = load_scenario("carrier-action"), Counter()
    for seed in range(8):
        battle = Battle(scenario, seed=seed)
        battle.run()
        seen.update({type(event) for turn in battle.record.turns for event in turn.events})
    always = (space.Launched, events.FightersAttacked, events.DefenceFired, events.MissilesStruck, space.Docked)
    assert [seen[kind] for kind in always] == [8] * len(always)
    assert seen[space.Recovered] > 0


@pytest.mark.parametrize("sample", ["convoy-1.toml", "depot-1.toml"])
def test_survivors_carry_over_whole(sample):
    battle = Battle(load_scenario(SAMPLES / sample), seed=3)
    battle.run(6)
    before = dict(zip((unit.name for unit in battle.record.units), battle.record.turns[-1].snapshot.units, strict=True))
    again = scenario_from_data("again", survivors(battle.record), "again")
    assert {unit.name for unit in again.units} == {
        name for name, was in before.items() if was.status.word != "destroyed"
    }
    for unit, ship_again in zip(again.units, again.ships, strict=True):
        was, now = before[unit.name], ship_again.state
        assert (now.damage, now.lost, now.loads, now.armour_lost) == (was.damage, was.lost, was.loads, was.armour_lost)
        assert unit.fighters or now.drift == pytest.approx(was.drift, abs=1e-5)


def test_the_story_tells_of_a_ship_lost_in_dock(dice):
    dice(then=(5,))
    case = docking(station=fleet_book(mass=10, hull=2, thrust=0)).step(A="-; dock with Base").step(B="fire at will")
    assert story_of(case) == ["Base is destroyed by B.", "A is destroyed in dock."]


@pytest.mark.parametrize(
    ("order", "status", "refusals"),
    [
        ("undock A", "active", []),
        ("undock", "active", []),
        ("undock C", "carried", [Refusal.NOT_ABOARD]),
        ("undock C F1", "carried", [Refusal.WRONG_BERTH]),
    ],
)
def test_a_host_casts_off_only_what_is_docked_with_it(order, status, refusals):
    case = docking(more=[ship("C", 0, 9, fleet_book("fighter group"))]).step(A="-; dock with Base").step(Base=order)
    assert (case["A"]["status"], case.refusals()) == (status, refusals)
