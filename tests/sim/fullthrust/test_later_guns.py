"""The guns, screens, sensors and core systems of More Thrust and Project Continuum."""

import icepool
import pytest

from sim.fullthrust.events import BeamFired, BurntOut, CoreTested, LeftAHulk, Scanned, SystemTested, TorpedoFired
from sim.fullthrust.rules.armoury import ARMOURY
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.rows import MEAN_SCALE
from sim.fullthrust.rules.systems import Kind
from tests.kit import Case, armed, every_throw, fleet_book, in_open_space, same_odds, ship
from tests.sim.fullthrust.test_aliens import damage, duel

d6, d3 = icepool.d6, icepool.d(3)
PLAIN = icepool.Die([0, 0, 0, 1, 1, 2])
REROLLED = icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=9)


@pytest.mark.parametrize(
    ("system", "points"),
    [
        *(("class 1 graser FP F FS", 3), ("class 2 graser all", 18), ("class 4 plasma cannon F FS", 60)),
        *(("class 1 heavy graser FP F FS", 9), ("class 2 high-intensity graser F FS", 48), ("class 2 phaser F", 14)),
        *(("gatling battery all", 16), ("meson projector F", 8), ("class 3 EMP projector F FS", 15)),
        *(("short K-1", 6), ("short K-3 F", 12), ("long K-3 F", 40), ("long pulse torpedo F", 24)),
        *(("class 2 needle beam F FS", 18), ("fusion flare F FS", 12), ("ADS all", 9), ("grapeshot", 4)),
        *(("advanced screen", 60), ("advanced fire control", 5), ("advanced ADFC", 10), ("superior sensors", 16)),
        *(("enhanced sensors", 8), ("ECM", 3), ("area ECM", 6), ("boat bay 4", 0)),
    ],
)
def test_prices(system, points):
    ours, bare = duel(fleet_book(system), 9).units
    assert ours.points - bare.points == points


@pytest.mark.parametrize(
    ("name", "band", "exact"),
    [
        ("class 2 graser", 0, 2 @ (REROLLED @ d3)),
        ("class 1 heavy graser", 0, PLAIN @ d6),
        ("class 1 high-intensity graser", 0, REROLLED @ d6),
        ("class 3 K-gun", 1, (d6 >= 3).if_else((d6 <= 3).if_else(6, 3), 0)),
        ("gatling battery", 0, 6 @ REROLLED),
        ("fusion flare", 2, (d6 >= 3).if_else(3 @ REROLLED, 0)),
        ("MKP", 0, 4 * PLAIN),
    ],
)
def test_the_captain_and_the_forecast_expect_the_true_mean(name, band, exact):
    gun = ARMOURY[Edition.FLEET_BOOK][name].gun
    assert gun.weights[band] * gun.means[0] / MEAN_SCALE == pytest.approx(float(exact.mean()), rel=0.005)


@pytest.mark.parametrize(
    ("gun", "ranges"),
    [
        ("class 2 graser F", {12: 2, 24: 1, 24.1: 0}),
        ("class 2 heavy graser F", {18: 2, 36: 1, 36.1: 0}),
        ("gatling battery F", {12: 6, 12.1: 0}),
        ("particle array F", {24: 2, 24.1: 0}),
        ("meson projector F", {48: 1, 48.1: 0}),
    ],
)
def test_dice_by_range(dice, gun, ranges):
    dice()
    cases = {inches: Case(duel(fleet_book(gun), inches), "").step() for inches in ranges}
    assert {inches: sum(len(each.dice) for each in case.events(BeamFired)) for inches, case in cases.items()} == ranges


def test_a_heavy_graser_does_a_die_a_hit_and_half_of_it_pierces(dice):
    scenario = duel(fleet_book("class 1 heavy graser F"), 18)
    assert same_odds(every_throw(dice, 3, 6, lambda: damage(scenario)), PLAIN @ d6)
    dice(4, 5)
    assert damage(duel(fleet_book("class 1 heavy graser F"), 18, fleet_book(armour=9))) == 2


@pytest.mark.parametrize(("screens", "points"), [(0, 3), (1, 2), (2, 1)])
def test_a_plasma_cannon_does_its_face_less_2_and_the_screens(dice, screens, points):
    dice(5)
    assert damage(duel(fleet_book("class 1 plasma cannon F"), 9, fleet_book(*["screen"] * screens))) == points


@pytest.mark.parametrize(("speed", "points"), [(5, 0), (6, 1), (13, 2), (40, 4)])
def test_a_gravitic_gun_goes_by_its_targets_speed(dice, speed, points):
    dice(4)
    theirs = ship("Asama", 9, -speed, fleet_book(), course=12, speed=speed)
    assert damage(in_open_space([ship("Variag", 0, 0, fleet_book("class 1 gravitic gun"))], [theirs])) == points


def test_an_emp_projector_tests_a_system_and_does_no_damage(dice):
    dice(4, 4, 5)
    case = Case(duel(fleet_book("class 2 EMP projector F"), 9, fleet_book("2 x screen")), "").step()
    assert (case["Asama"]["damage"], [(each.system, each.lost) for each in case.events(SystemTested)]) == (
        0,
        [(Kind.DRIVE, True)],
    )


@pytest.mark.parametrize(("screen", "points"), [("screen", 5), ("advanced screen", 4), ("2 x advanced screen", 3)])
def test_advanced_screens_blunt_a_torpedo(dice, screen, points):
    dice(6, 5)
    assert damage(duel(fleet_book("pulse torpedo F"), 9, fleet_book(screen))) == points


@pytest.mark.parametrize(("control", "targets"), [([], 1), (["advanced fire control"], 3)])
def test_an_advanced_fire_control_takes_two_targets(dice, control, targets):
    dice()
    theirs = [ship(f"T{n}", 9, n, fleet_book()) for n in range(4)]
    scenario = in_open_space([ship("Variag", 0, 0, fleet_book(*control, "4 x K-2 F"))], theirs)
    case = Case(scenario, "Variag: " + "; ".join(f"fire 1 K-gun at T{n}" for n in range(4))).step()
    assert len({shot.target for shot in case.events(TorpedoFired)}) == targets


def test_the_aa_battery_reaches_54_and_burns_out_on_two_ones(dice):
    dice(then=(2,))
    cases = [Case(duel(armed("AA battery F"), inches, armed()), "").step() for inches in (18, 36, 54, 54.1)]
    assert [sum(len(each.dice) for each in case.events(BeamFired)) for case in cases] == [4, 3, 2, 0]
    dice(1, 1)
    assert len(Case(duel(armed("AA battery F"), 54, armed()), "").step().events(BurntOut)) == 1


@pytest.mark.parametrize(("sensors", "need"), [("enhanced sensors", 6), ("superior sensors", 4)])
def test_better_sensors_read_an_enemys_damage(dice, sensors, need):
    scenario = duel(armed(sensors), 50, armed(), {"fog_of_war": True})
    read = every_throw(dice, 1, 6, lambda: Case(scenario, "Variag: scan Contact 2").step().events(Scanned)[0].is_read)
    assert same_odds(read, d6 >= need)


@pytest.mark.parametrize(("levels", "inches", "is_known"), [(0, 54, True), (1, 54, False), (1, 48, True)])
def test_each_level_of_ecm_takes_6_off_the_range_of_a_scan(levels, inches, is_known):
    case = Case(
        duel(fleet_book(), inches, fleet_book(*["ECM"] * levels), {"fog_of_war": True}), "Variag: scan Contact 2"
    ).step()
    assert (case.battle.view("Tsarist").enemies[0].name == "Asama") == is_known


def with_cores(lost, **options):
    return duel(fleet_book("class 1 beam"), 2, options={"core_systems": True} | options, lost=[lost])


def test_a_damaged_power_core_explodes_on_5_unless_it_is_dumped(dice):
    dice(then=(5,))
    scenario = duel(fleet_book(mass=19, hull=9), 9, options={"core_systems": True}, lost=["power core"])
    case = Case(scenario, "Variag: hold fire").step()
    assert (case.events(CoreTested)[0].explodes, case["Variag"]["status"]) == (True, "destroyed")
    case = Case(scenario, "Variag: dump core").step()
    assert (case.events(CoreTested), len(case.events(LeftAHulk)), case["Variag"]["status"]) == ([], 1, "active")


def test_core_systems_are_safe_at_the_first_threshold(dice):
    dice(6, 6, then=(6,))
    scenario = duel(fleet_book("K-6 F"), 3, fleet_book(mass=40, hull=24), {"core_systems": True})
    tested = {each.system: each.lost for each in Case(scenario, "").step().events(SystemTested)}
    assert tested[Kind.FIRE_CONTROL]
    assert not any(tested.get(kind) for kind in (Kind.BRIDGE, Kind.LIFE_SUPPORT, Kind.POWER_CORE))


def test_with_no_bridge_a_ship_holds_her_course_and_fires_nothing(dice):
    dice()
    case = Case(with_cores("bridge"), "Variag: +2; fire at will").step()
    assert (case["Variag"]["speed"], case.events(BeamFired)) == (0, [])
