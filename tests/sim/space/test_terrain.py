"""Rocks, rubble, dust, gravity and edges, with figures from the rules that docs/rules/terrain.md gives."""

import math

import icepool
import pytest

from sim import Battle, InputError, load_scenario, run_batch
from sim.battle.positions import adviser_for
from sim.core.events import Damaged, Destroyed
from sim.core.orders import Helm, Order
from sim.core.status import Cause
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from sim.fullthrust.events import BeamFired, SalvoLaunched
from sim.orders.reader import read_plan
from sim.space.events import LegFlown, LockTried, Refusal, RockMet
from tests.kit import Case, armed, every_throw, fleet_book, position, same_odds, ship

FIRE, MOVEMENTS = "all: fire at will", ("cinematic", "vector")
GUNS = armed("2 x A battery F P S A")


def piece(kind, x, y, radius, **more):
    return {"kind": kind, "position": [x, y], "radius": radius, **more}


def among(terrain, first, second=None, field=(), **options):
    return position(first, second, field={"terrain": terrain} | dict(field), options={"striking": False} | options)


def flown(terrain, order="-", turns=1, options=(), **variag):
    scenario = among(terrain, [ship("Variag", variag.pop("x", 0), variag.pop("y", 0), **variag)], **dict(options))
    return Case(scenario).step(turns, Variag=order)


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_speed_9_at_thrust_4_clears_a_rock_on_5_or_more(dice, movement):
    def survives():
        return flown([piece("asteroid", 5, 0, 1)], speed=9, options={"movement": movement})["Variag"]["on_field"]

    assert same_odds(every_throw(dice, 1, 6, survives), icepool.d6 >= 5)


@pytest.mark.parametrize("speed", [11, 100, 1000])
def test_no_speed_skips_a_rock_and_the_wreck_lies_where_she_hit(speed):
    case = flown([piece("asteroid", 7.3, 0, 0.1)], speed=speed)
    assert [each.cause for each in case.events(Destroyed)] == [Cause.ASTEROID]
    assert case["Variag"]["position"] == pytest.approx([7.2, 0])
    assert case.events(LegFlown)[0].to_x == pytest.approx(7.2)


@pytest.mark.parametrize(("y", "is_met"), [(2, True), (2.01, False)])
def test_a_path_that_only_touches_the_rim_is_at_risk(y, is_met):
    assert bool(flown([piece("asteroid", 6, y, 2)], speed=12).events(RockMet)) == is_met


def test_the_second_leg_of_a_turn_is_swept_too():
    x, y = 10 * math.sin(math.radians(120)) + 5 * math.sin(math.radians(150)), -5 - 5 * math.cos(math.radians(30))
    assert not flown([piece("asteroid", x, y, 0.5)], "S2", speed=20)["Variag"]["on_field"]


def test_a_slow_ship_needs_no_roll_and_each_rock_needs_its_own(dice):
    rocks = [piece("asteroid", 4, 0, 0.5), piece("asteroid", 2, 0, 0.5)]
    assert flown(rocks, speed=5).events(RockMet) == []
    dice(6, 1)
    case = flown(rocks, speed=6)
    assert [each.is_clear for each in case.events(RockMet)] == [True, False]
    assert case["Variag"]["position"] == pytest.approx([3.5, 0])


def test_a_drifting_rock_moves_first_and_threatens_a_ship_on_its_path():
    crossing = piece("asteroid", 0, 5, 1, course=6, speed=10)
    assert not flown([crossing], speed=20)["Variag"]["on_field"]
    assert flown([crossing | {"position": [10, 5]}], speed=20)["Variag"]["on_field"]
    later = [piece("asteroid", 30, 20, 1, course=6, speed=10)]
    assert [flown(later, turns=n, speed=20)["Variag"]["on_field"] for n in (1, 2)] == [True, False]


@pytest.mark.parametrize(("kind", "cause"), [("planet", Cause.PLANET), ("sun", Cause.CORONA)])
def test_a_planet_or_a_sun_destroys_at_any_speed(kind, cause):
    assert [each.cause for each in flown([piece(kind, 3.5, 0, 3)], speed=1).events(Destroyed)] == [cause]


def test_a_sun_may_lie_anywhere_with_the_worst_ring_of_its_corona_counting():
    sun = piece("sun", 500, 20, 5, gravity=False, corona=[{"radius": 25, "damage": 1}, {"radius": 20, "damage": 4}])
    assert [flown([sun], x=500, y=y)["Variag"]["damage"] for y in (0, -1, -5, -5.1)] == [4, 1, 1, 0]


@pytest.mark.parametrize(("speed", "count"), [(5, 0), (6, 1), (11, 1), (12, 2)])
def test_asteroid_fields_roll_a_die_for_each_full_six_and_armour_does_not_count(dice, speed, count):
    belt, design = [piece("asteroid field", x, 0, 2) for x in (3, 4)], fleet_book(armour=10)
    scenario = among(belt, [ship("Variag", 0, 0, design, speed=speed)], [ship("Far", 5000, design=design)])
    odds = every_throw(dice, count, 6, lambda: Case(scenario).step()["Variag"]["damage"])
    assert same_odds(odds, count @ icepool.d6)


@pytest.mark.parametrize(("speed", "faces"), [(12, [0]), (13, [0, 0, 0, 1, 1, 2])])
def test_dust_does_a_beam_die_above_speed_12_whatever_the_screens(dice, speed, faces):
    def damage():
        return flown([piece("dust cloud", 6, 0, 2)], speed=speed, design=armed("3 x screen"))["Variag"]["damage"]

    assert same_odds(every_throw(dice, 1, 6, damage), icepool.Die(faces))


def duel(terrain, plan=FIRE, target=None, **options):
    return Case(among(terrain, [ship("Variag", 0, 0, GUNS)], [target or ship("Asama", 20, 0)], **options), plan)


@pytest.mark.parametrize("kind", ["asteroid", "planet", "sun"])
@pytest.mark.parametrize(("y", "shots"), [(2, 0), (2.01, 2)])
def test_a_body_that_touches_the_line_blocks_fire(kind, y, shots):
    assert len(duel([piece(kind, 10, y, 2)]).step().events(BeamFired)) == shots


@pytest.mark.parametrize("plan", ["Variag: fire at Asama", "Variag: fire A batteries at Asama"])
def test_an_order_to_fire_through_a_rock_is_refused_with_the_reason(plan):
    assert duel([piece("asteroid", 10, 0, 2)], plan).step().refusals() == [Refusal.BLOCKED]


def test_a_ship_that_stops_over_a_rock_has_no_cover_from_it():
    case = duel([piece("asteroid", 24, 0, 2)], target=ship("Asama", 20, 0, speed=4)).step()
    assert len(case.events(BeamFired)) == 2


def test_a_rock_blocks_passive_and_active_sensors():
    def known(terrain, x):
        scenario = among(terrain, [ship("Variag", 0, 0)], [ship("Asama", x, 0)], fog_of_war=True)
        return Case(scenario, "all: scan").step().battle.view("Tsarist").enemies[0].name

    rock = [piece("asteroid", 10, 0, 1)]
    assert [known([], 20), known([], 50), known(rock, 20), known(rock, 50)] == ["Asama", "Asama", *["Contact 2"] * 2]


def test_no_salvo_is_laid_through_a_rock():
    def salvos(y):
        first, second = ship("Variag", 0, 0, fleet_book("salvo rack FP F FS")), ship("Asama", 20, 0, fleet_book())
        scenario = among([piece("asteroid", 10, y, 1)], [first], [second])
        return len(Case(scenario, "all: fire salvos at Asama").step().events(SalvoLaunched))

    assert [salvos(0), salvos(5)] == [0, 1]


@pytest.mark.parametrize("x", [0, 20])
@pytest.mark.parametrize("plan", [FIRE, "Variag: fire at Asama", "Variag: fire A batteries at Asama"])
def test_fire_into_or_out_of_dust_needs_one_lock_on_4(dice, x, plan):
    def shots():
        case = duel([piece("dust cloud", x, 0, 3)], plan).step()
        assert len(case.events(LockTried)) == 1
        assert case.refusals() == []
        return len(case.events(BeamFired))

    assert same_odds(every_throw(dice, 1, 6, shots), 2 * (icepool.d6 >= 4))


@pytest.mark.parametrize(
    ("design", "gun", "screens"),
    [
        (armed(), GUNS, 1),
        (armed("2 x screen"), GUNS, 3),
        (armed("3 x screen"), GUNS, 3),
        (fleet_book("2 x screen"), fleet_book("class 2 beam FP F FS"), 2),
    ],
)
def test_dust_adds_a_level_of_screens_up_to_the_editions_most(dice, design, gun, screens):
    dice(4)
    scenario = among([piece("dust cloud", 20, 0, 3)], [ship("Variag", 0, 0, gun)], [ship("Asama", 20, 0, design)])
    assert Case(scenario, FIRE).step().events(BeamFired)[0].screens == screens


PLANET = piece("planet", 0, 0, 6)  # whose rings end at 8, 10 and 12


@pytest.mark.parametrize(
    ("x", "y", "course", "expected"),
    [
        (-17.1, 0, 3, (3, 5)),
        (-17, 0, 3, (3, 6)),
        (-15, 0, 3, (3, 7)),
        (-12.5, 0, 3, (3, 9)),
        (7, 0, 3, (3, 1)),
        (11, 0, 3, (3, 4)),
        (-2, 11, 3, (4, 5)),
        (-2, -11, 3, (2, 5)),
        (-2, 9.5, 3, (5, 6)),
    ],
)
def test_gravity_is_that_of_the_innermost_ring_touched(x, y, course, expected):
    variag = flown([PLANET], x=x, y=y, course=course, speed=5)["Variag"]
    assert (variag["course"], variag["speed"]) == expected


def test_a_swing_never_points_a_ship_at_the_planet():
    case = flown([PLANET], x=-4, y=6.5, speed=5)
    assert case["Variag"]["course"] == 4
    assert case.step(Variag="-")["Variag"]["on_field"]


def test_under_vectors_gravity_pulls_towards_the_body():
    state = flown([PLANET], x=-1, y=7, speed=3, options={"movement": "vector"}).state("Variag")
    assert state.vector == pytest.approx((3, -4))


def test_a_ship_at_rest_or_by_a_planet_without_gravity_is_not_pulled():
    assert flown([PLANET], x=-7, turns=3)["Variag"]["position"] == [-7, 0]
    assert flown([PLANET | {"gravity": False}], x=-13, speed=5)["Variag"]["speed"] == 5


@pytest.mark.parametrize("movement", MOVEMENTS)
@pytest.mark.parametrize(("course", "east"), [(3, 12), (9, -12)])
def test_an_orbit_goes_round_a_clock_point_a_turn(movement, course, east):
    case = flown([PLANET], y=12, course=course, speed=6, turns=3, options={"movement": movement})
    assert case["Variag"]["position"] == pytest.approx([east, 0], abs=1e-6)
    assert (case["Variag"]["course"], case["Variag"]["speed"]) == (6, 6)
    assert case.step(9, Variag="-")["Variag"]["position"] == pytest.approx([0, 12], abs=1e-6)


def test_thrust_leaves_an_orbit_along_the_tangent():
    assert flown([PLANET], "+4", y=12, speed=6)["Variag"]["position"] == [10, 12]


TABLE = {"edges": {"x": [0, 72], "y": [0, 48]}}


@pytest.mark.parametrize(("speed", "status"), [(10, "active"), (11, "withdrawn")])
def test_a_ship_that_ends_off_the_table_has_left(speed, status):
    case = Case(among([], [ship("Variag", 62, 9, speed=speed)], [ship("Asama", 5, 40)], TABLE)).step()
    assert case["Variag"]["status"] == status


def test_a_struck_ship_that_is_steered_off_the_table_is_lost_to_her_side():
    fleets = [ship("Variag", 70, 9, speed=5, status="struck"), ship("Other", 5, 5)], [ship("Asama", 60, 20)]
    assert Case(among([], *fleets, TABLE)).step()["Variag"]["status"] == "captured"


def test_a_ship_may_leave_by_any_of_several_jump_points():
    gates = [piece("jump point", x, 0, 2) for x in (5, 50)]
    ends = [flown(gates, "-; jump", x=x, speed=5, design="jumper")["Variag"]["status"] for x in (0, 20, 45)]
    assert ends == ["jumped", "active", "jumped"]


def forecast(scenario, order=None):
    return adviser_for(Battle(scenario, seed=1).record, 0, [], {}).forecast({0: order or Order(helm=Helm.PLOTTED)})[0]


@pytest.mark.parametrize(
    ("terrain", "danger"),
    [
        (piece("asteroid", 4, 0, 1), "hits an asteroid 3 times in 6"),
        (piece("asteroid", 4, 8, 1, name="Grit", course=6, speed=8), "hits Grit 3 times in 6"),
        (piece("planet", 6, 0, 1), "is destroyed by the planet"),
        (piece("asteroid field", 4, 0, 1), "takes 1d6 from an asteroid field"),
    ],
)
def test_a_forecast_shows_a_risky_path_whole(terrain, danger):
    move = forecast(among([terrain], [ship("Variag", 0, 0, speed=8)])).move
    assert (move.dangers, move.path[-1]) == ((danger,), (8, 0))


def test_a_forecast_shows_a_blocked_shot_where_the_rock_will_be():
    rock = piece("asteroid", 10, 8, 1, course=6, speed=8)
    seen = forecast(among([rock], [ship("Variag", 0, 0, GUNS)], [ship("Asama", 20, 0), ship("Tokiwa", 0, 20)]))
    assert ([shot.target for shot in seen.shots], seen.blocked) == ([2], (1,))


def test_a_views_moves_lead_where_they_say_through_gravity_and_orbit():
    scenario = among([PLANET], [ship("Variag", 0, 12, speed=6)])
    for move in Battle(scenario, seed=1).view("Tsarist").moves("Variag"):
        variag = Case(scenario).step(Variag=move.order)["Variag"]
        assert variag["position"] == pytest.approx(list(move.position), abs=1e-5)
        assert (variag["course"], variag["speed"]) == (move.course, move.speed)


@pytest.mark.parametrize("movement", MOVEMENTS)
@pytest.mark.parametrize(
    "body", [piece("asteroid", 40, 0, 3), piece("planet", 40, 0, 8), piece("asteroid field", 40, 0, 8)]
)
@pytest.mark.parametrize("goal", ["move to 90,0; speed 14", "escort Ward", "withdraw"])
def test_a_goal_gets_there_unharmed(movement, body, goal):
    fleet = [ship("Variag", 0, 0, "jumper", speed=12), ship("Ward", 90, 0)]
    case = Case(among([body, piece("jump point", 90, 0, 5)], fleet, movement=movement), f"Variag: {goal}")
    case.step(18)
    assert case.events(Damaged) == []
    assert math.dist(case["Variag"]["position"], (90, 0)) <= 6
    assert (case["Variag"]["status"] == "jumped") == (goal == "withdraw")


def test_to_move_to_a_planet_stops_short_of_it():
    case = flown([PLANET], "move to 0,0", x=-40, speed=8, turns=12)
    assert case["Variag"]["on_field"]
    assert 6 < math.hypot(*case["Variag"]["position"]) < 16


def test_two_captains_find_each_other_round_a_planet():
    fleets = [ship("Variag", -20, 0, GUNS)], [ship("Asama", 20, 0, GUNS, course=9)]
    case = Case(among([PLANET], *fleets), "all: auto", "all: auto")
    case.battle.run(12)
    assert len(case.events(BeamFired)) > 8
    assert {each.cause for each in case.events(Damaged)} == {Cause.FIRE}


def test_survivors_find_the_terrain_where_it_has_drifted_and_start_clear_of_it():
    case = flown([piece("asteroid", 4, 10, 2, course=6, speed=5)], turns=2, speed=2)
    later = scenario_from_data("later", survivors(case.battle.record), "later")
    assert (later.field.regions[0].x, later.field.regions[0].y) == (4, 0)
    assert later.place_of(0)[:2] == (7, 0)


@pytest.mark.parametrize(
    ("terrain", "field", "message"),
    [
        ([piece("asteroid", 1, 0, 2, name="Grit")], {}, 'Variag starts inside "Grit"'),
        ([], {"edges": {"x": [5, 9000], "y": [0, 200]}}, "Variag starts off the table"),
        ([], {"edges": {"x": [72, 0], "y": [0, 48]}}, r"expected \[least, most\]"),
        ([piece("astroid", 9, 0, 2)], {}, "did you mean asteroid"),
        ([piece("planet", 9, 0, 2, speed=2, course=3)], {}, '"planet" has no speed'),
        ([piece("asteroid", 9, 0, 2, speed=2)], {}, "course is missing"),
        ([piece("asteroid", 9, 0, 0)], {}, "radius is 0"),
        ([piece("planet", x, 0, 2, name="Twin") for x in (9, 19)], {}, 'already terrain called "Twin"'),
    ],
)
def test_a_fault_in_the_field_is_named(terrain, field, message):
    with pytest.raises(InputError, match=message):
        among(terrain, [ship("Variag", 0, 0)], field=field)


def test_a_player_cannot_set_up_inside_a_rock():
    with pytest.raises(InputError, match="clear of rocks"):
        read_plan("side Tsarist\nsetup\nVariag: at 9,0", among([piece("asteroid", 9, 0, 2)], [ship("Variag", 0, 0)]))


@pytest.mark.compiled
def test_the_captain_loses_under_one_ship_in_100_to_the_terrain_of_convoy_run():
    units = run_batch(load_scenario("convoy-run"), battles=300, seed=0, engine="compiled", jobs=1).units
    lost = sum(count for unit in units for cause, count in unit.destroyed_by.items() if cause != "fire")
    assert lost < 0.01 * 300 * len(units)
