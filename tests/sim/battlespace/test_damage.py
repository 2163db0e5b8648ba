from fractions import Fraction

import pytest

from sim.battlespace.events import Attacked, Check, Checked, Collided, CriticalHit, DriveHit, HitLanded
from sim.battlespace.rules.arcs import Aspect
from sim.battlespace.rules.locations import location
from sim.battlespace.rules.parts import Facing, Kind, System
from sim.battlespace.rules.ramming import closing_speed
from sim.space.events import Refusal
from tests.hexkit import TRAFALGAR, HexCase, craft, hexes, hull, two
from tests.kit import every_throw

ASTERN, AHEAD, ABEAM = 3, 9, 5  # the target's course; abeam, it shows its right side


def shot(dice, damage, target, *totals, course=ASTERN, capital=False, extra=(), more=(), **weapon):
    """One shot a turn. After the roll to hit, the dice are the location and then the checks."""
    weapons = TRAFALGAR.heading.data["weapons"] | {"gun": {"damage": [damage], "heat": 0, "capital": capital, **weapon}}
    bear = [craft("Target", target, (3, 0), course), *more, craft("Stay", at=(900, 0))]
    case = HexCase(
        hexes([craft("Gun", hull(nose=["gun"]), crew="elite")], bear, weapons=weapons), "Gun: fire at Target"
    )
    dice(*two(*totals), *extra)
    return case.step()


def checks(case, check=Check.CRITICAL):
    return [each.need for each in case.events(Checked) if each.check == check]


@pytest.mark.parametrize(
    ("damage", "capital", "kind", "lost"),
    [(4, False, "warship", 0), (5, False, "warship", 1), (14, False, "warship", 1), (15, False, "warship", 2),
     (3, True, "warship", 3), (3, True, "dropship", 30), (3, True, "small craft", 30), (4, False, "dropship", 4)],
)  # fmt: skip
def test_the_two_scales(dice, damage, capital, kind, lost):
    assert shot(dice, damage, hull(kind), 7, 7, capital=capital)["Target"]["damage"] == lost


def test_half_of_what_passes_the_armour_comes_off_structure(dice):
    frame = shot(dice, 17, hull("dropship", armour=10), 7, 7).state("Target").frames[0]
    assert (frame.armour[Facing.AFT], frame.armour[Facing.NOSE], frame.structure) == (0, 10, 50 - 3)


def test_one_nac_10_destroys_winter_wind(dice):
    assert shot(dice, 10, "Invader", 7, 7, course=AHEAD, capital=True)["Target"]["status"] == "destroyed"


@pytest.mark.parametrize(
    ("damage", "armour", "to_hit", "weapon", "needs"),
    [
        (10, 95, 7, {}, []),
        (11, 95, 7, {}, [8]),
        (10, 95, 12, {}, [8]),
        (97, 95, 7, {}, [8, 8]),
        (97, 95, 12, {"missile_critical": 10}, [8, 8, 8, 10]),
    ],
)
def test_a_critical_check_for_each_cause(dice, damage, armour, to_hit, weapon, needs):
    assert checks(shot(dice, damage, hull(armour=armour), to_hit, 7, capital=True, **weapon)) == needs


@pytest.mark.parametrize(
    ("kind", "aspect", "total", "cell"),
    [
        (Kind.WARSHIP, Aspect.NOSE, 12, (Facing.NOSE, System.JUMP_DRIVE)),
        (Kind.JUMPSHIP, Aspect.LEFT, 6, (Facing.FORE_LEFT, System.JUMP_DRIVE)),
        (Kind.WARSHIP, Aspect.RIGHT, 7, (Facing.AFT_RIGHT, System.BROADSIDE)),
        (Kind.WARSHIP, Aspect.AFT, 9, (Facing.AFT_LEFT, System.LEFT_THRUSTER)),
        (Kind.DROPSHIP, Aspect.LEFT, 5, (Facing.FORE_LEFT, System.LEFT_THRUSTER)),
        (Kind.SMALL_CRAFT, Aspect.AFT, 12, (Facing.AFT, System.FUEL)),
        (Kind.SQUADRON, Aspect.RIGHT, 5, (Facing.NOSE, System.CREW)),
        (Kind.SQUADRON, Aspect.AFT, 2, (Facing.AFT, System.WEAPON)),
    ],
)
def test_hit_locations(kind, aspect, total, cell):
    assert location(kind, aspect, total) == cell


def critical(dice, target, where, course, extra=(), more=()):
    """A natural 12 that does next to no damage, and its one check made."""
    return shot(dice, 5, target, 12, where, 8, course=course, extra=extra, more=more)


def again(dice, case, where, times):
    for _ in range(times):
        dice(*two(12, where, 8), then=[6])
        case.step()
    return case


@pytest.mark.parametrize(
    ("where", "hits", "need"), [(8, 1, [1]), (8, 2, [2]), (8, 3, [5]), (6, 2, [4]), (6, 3, []), (11, 2, [2])]
)
def test_sensors_fire_control_and_crew_spoil_its_aim(dice, where, hits, need):
    case = again(dice, critical(dice, hull(nose=["NL55"]), where, AHEAD), where, hits - 1)
    case.step(Gun="hold fire", Target="fire at Gun")
    assert [each.need - (4 + 1 - 2) for each in case.events(Attacked) if each.ship == 1] == need


@pytest.mark.parametrize(("where", "course"), [(11, AHEAD), (6, ASTERN)])
def test_the_sixth_crew_or_engine_hit_destroys_it(dice, where, course):
    case = again(dice, critical(dice, hull(thrust=8), where, course), where, 4)
    assert (case["Target"]["status"], case.battle.view("Ghost Bear").own[0].thrust) == (
        "active",
        3 if where == 6 else 8,
    )
    assert again(dice, case, where, 1)["Target"]["status"] == "destroyed"


@pytest.mark.parametrize(("total", "status"), [(9, "active"), (10, "destroyed")])
def test_fuel(dice, total, status):
    assert critical(dice, hull(), 2, ASTERN, two(total))["Target"]["status"] == status


@pytest.mark.parametrize(("where", "course", "needs"), [(3, AHEAD, [5]), (3, ASTERN, [5 + 1]), (2, AHEAD, [])])
def test_control_and_avionics_hits_call_for_a_roll(dice, where, course, needs):
    assert checks(critical(dice, hull(), where, course), Check.CONTROL) == needs


def test_a_thruster_hit_makes_turns_that_way_dearer_and_the_third_bars_them(dice):
    case = critical(dice, hull(), 5, AHEAD).step(Gun="hold fire", Target="S1; then +5")
    assert case.refusals == [Refusal.TOO_MUCH_THRUST]
    case = again(dice, critical(dice, hull(), 5, AHEAD), 5, 2).step(Gun="hold fire", Target="S1")
    assert case.step(Gun="hold fire", Target="P1").refusals == [Refusal.THRUSTER_LOST]


def test_a_weapon_hit_takes_a_whole_bay_from_that_place(dice):
    target = hull(nose=["NL55"], right_broadside=["NL55", "2 x NL55"], aft_right=["NL55"])
    assert critical(dice, target, 7, ABEAM, [6]).state("Target").volleys == (-1, -1, 0, -1)
    assert critical(dice, target, 10, ABEAM).state("Target").volleys == (-1, -1, -1, 0)


def test_door_collar_and_cargo_hits(dice):
    carrier = hull(structure=1, collars=1, fighter_bay={"room": 4, "doors": 1})
    aboard = [craft("Drop", "Avenger", aboard="Target"), craft("Wing", ["4 x Sabre SB-27"], aboard="Target")]
    assert critical(dice, carrier, 9, ABEAM, more=aboard).step(Gun="-", Wing="launch").refusals == [Refusal.NO_DOOR]
    assert critical(dice, carrier, 5, ABEAM, more=aboard).step(Drop="undock").refusals == [Refusal.COLLAR_LOST]
    assert [critical(dice, carrier, 11, ABEAM, [face], aboard)["Wing"]["fighters"] for face in (3, 4)] == [4, 2]


def test_one_k_f_hit_in_four_disables_winter_wind_and_the_fourth_always_does(dice):
    def loaded(*faces, sides):
        loaded.case = critical(dice, "Invader", 12, AHEAD, faces)

    assert every_throw(loaded, 2, 6, lambda: loaded.case.events(DriveHit)[0].disabled).probability(True) == Fraction(
        1, 4
    )
    case = critical(dice, "Invader", 12, AHEAD, two(7))
    for _ in range(3):
        dice(*two(12, 12, 8, 7))
        case.step()
    assert [hit.disabled for hit in case.events(DriveHit)] == [False, False, False, True]


def test_a_ship_with_no_jump_drive_takes_no_hit_on_it(dice):
    station = TRAFALGAR.heading.data["designs"]["Invader"] | {"drive_percent": 0}
    case = critical(dice, station, 12, AHEAD, two(7))
    assert (len(checks(case)), case.events(CriticalHit), case.events(DriveHit)) == (1, [], [])


@pytest.mark.parametrize(("damage", "needs"), [(1, []), (2, [8])])
def test_two_capital_points_on_a_fighter_make_a_critical_check(dice, damage, needs):
    assert checks(shot(dice, damage, ["Visigoth A"], 11, 7, capital=True)) == needs


@pytest.mark.parametrize(("damage", "needs"), [(4, []), (5, [10]), (9, [8])])
def test_a_visigoths_fatal_threshold(dice, damage, needs):
    assert checks(shot(dice, damage, ["Visigoth A"], 11, 7, capital=True), Check.FATAL) == needs


def test_a_hit_strikes_one_fighter_and_the_surplus_is_wasted(dice):
    case = shot(dice, 70, ["3 x Visigoth A"], 11, capital=True, extra=[6])
    assert (case["Target"]["fighters"], case["Target"]["damage"], case.events(HitLanded)[0].frame) == (2, 20, 2)


def test_wing_weapons_are_halved_by_one_hit_and_lost_to_the_second(dice):
    fighter = hull("fighter", left_wing=["2 x medium laser"], right_wing=["2 x medium laser"])
    case, fired = critical(dice, [fighter], 5, AHEAD), []
    for _ in range(2):
        dice(*two(12, 5, 8))
        before = len(case.events(Attacked))
        fired += [each.weapons for each in case.step(Target="fire at Gun").events(Attacked)[before:] if each.ship == 1]
    assert (fired, len(case.events(CriticalHit))) == ([2], 3)


@pytest.mark.parametrize(("degrees", "speed"), [(0, 10), (30, 10), (45, 7), (90, 7), (270, 7), (105, 3), (165, 1)])
def test_closing_speed(degrees, speed):
    assert closing_speed(5, 5, degrees // 15) == speed


def ramming(dice, *totals, tons=200, extra=()):
    ram = craft("Ram", hull("small craft", armour=500, tons=tons), speed=3)
    case = HexCase(hexes([ram], [craft("Target", hull("dropship", tons=100), (3, 0))]))
    dice(*two(*totals), *extra)
    return case.step(Ram="-; ram Target")


def test_ramming_takes_nerve_and_then_a_roll(dice):
    assert ramming(dice, 10).events(Collided) == []
    assert checks(ramming(dice, 11, 5), Check.RAM) == [6 + 2 - 2]
    for face, share in ((5, 1), (6, 2)):
        case = ramming(dice, 11, 6, extra=[face])
        assert (case["Target"]["damage"], case["Ram"]["damage"]) == (60 // share, 30 // share)
    assert ramming(dice, 11, 6, tons=670)["Target"]["status"] == "destroyed"  # 201, over twice its armour


def test_squadrons_do_not_ram():
    case = HexCase(hexes([craft("Ram", ["Sabre SB-27"], speed=3)], [craft("Target", at=(3, 0))]))
    assert case.step(Ram="-; ram Target").refusals == [Refusal.CANNOT_RAM]


def test_a_craft_out_of_control_may_collide(dice):
    ship = craft("Ship", hull("dropship", structure=5))
    case = HexCase(hexes([ship], [craft("Target", "Invader", (9, 0))])).step(Ship="+3; then +3")
    dice(*two(10), then=[6])
    assert len(case.step().events(Collided)) == 1
