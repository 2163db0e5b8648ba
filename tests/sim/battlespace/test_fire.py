import icepool
import pytest

from sim.battlespace.events import Attacked, Check, Checked, FighterLost, Overburned
from sim.battlespace.rules.arcs import ARCS_COVERING, ASPECTS, Arc, Aspect, covers
from sim.battlespace.rules.clusters import roll_striking
from sim.core.dice import Dice, chance_of
from sim.space.events import Refusal
from tests.hexkit import HexCase, craft, hexes, hull, two
from tests.kit import every_throw, same_odds


def attacks(gun, target=None, at=(5, 0), order="fire at Target", plan="-", course=3, options=None, **more):
    """Gun heads east from 0,0. The target ends its move on `at`, and unless turned shows its stern."""
    target = craft("Target", target, (at[0] - 1, at[1]) if course == 3 else at, course, int(course == 3))
    scenario = hexes([craft("Gun", gun, **more)], [target], options=options or {})
    return HexCase(scenario, f"Gun: {order}", f"Target: {plan}; hold fire").step().events(Attacked)


def needs(*arguments, **keywords):
    return [attack.need for attack in attacks(*arguments, **keywords)]


@pytest.mark.parametrize(
    ("degrees", "arcs"),
    [
        (0, {Arc.NOSE, Arc.LEFT_WING, Arc.RIGHT_WING}),  # so no fore-side bay hits what is dead ahead
        (45, {Arc.NOSE, Arc.RIGHT_WING, Arc.FORE_RIGHT}),
        (60, {Arc.FORE_RIGHT, Arc.RIGHT_BROADSIDE}),
        (90, {Arc.FORE_RIGHT, Arc.RIGHT_BROADSIDE, Arc.AFT_RIGHT}),
        (120, {Arc.RIGHT_BROADSIDE, Arc.AFT_RIGHT}),
        (135, {Arc.AFT_RIGHT, Arc.RIGHT_WING_AFT, Arc.AFT}),
        (180, {Arc.RIGHT_WING_AFT, Arc.LEFT_WING_AFT, Arc.AFT}),
        (240, {Arc.LEFT_BROADSIDE, Arc.AFT_LEFT}),
        (300, {Arc.FORE_LEFT, Arc.LEFT_BROADSIDE}),
        (315, {Arc.NOSE, Arc.LEFT_WING, Arc.FORE_LEFT}),
    ],
)
def test_arcs(degrees, arcs):
    assert {arc for arc in Arc if covers(ARCS_COVERING[degrees // 15], arc)} == arcs


def test_the_side_struck():
    nose, right, aft, left = Aspect
    assert [ASPECTS[degrees // 15] for degrees in (30, 45, 150, 165, 195, 210, 315, 330)] == [
        *(nose, right, right, aft, aft, left, left, nose)
    ]


def test_rolling_over_swaps_the_sides():
    gun = hull(left_broadside=["NL55"])
    fired = [bool(attacks(gun, at=(0, row), order=order)) for order in ("-", "roll") for row in (4, -4)]
    assert fired == [True, False, False, True]


@pytest.mark.parametrize(
    ("weapon", "ranges", "edges"),
    [
        ("Clan ER large laser", "long", (6, 12, 20, 25)),
        ("NL55", "long", (12, 24, 40, 50)),
        ("NL55", "short", (6, 12, 20, 25)),
    ],
)
def test_range_brackets(weapon, ranges, edges):
    for bracket, edge in enumerate(edges):
        found = [
            needs(hull(nose=[weapon]), at=(hexes, 0), options={"capital_ranges": ranges}) for hexes in (edge, edge + 1)
        ]
        assert found == [[4 + 2 * bracket], [6 + 2 * bracket] if bracket < 3 else []]


@pytest.mark.parametrize(
    ("weapon", "keywords", "need"),
    [
        *(("NL55", {"crew": crew}, need) for crew, need in (("elite", 2), ("veteran", 3), ("green", 5))),
        ("NL55", {"course": 9}, 4 + 1 - 2),  # its nose, at rest
        ("NL55", {"course": 1}, 4 + 2 - 2),
        ("NL55", {"plan": "evade"}, 4 + 1),
        ("NL55", {"plan": "evade", "target": "Union-C"}, 4 + 2),
        ("PPC", {"plan": "evade", "target": ["Sabre SB-27"]}, 4 + 3),
        ("NL55", {"target": ["Sabre SB-27"]}, 4 + 5),
        ("NL55", {"target": "NL-42 Battle Taxi"}, 4 + 5),
        ("White Shark", {"target": "NL-42 Battle Taxi"}, 4),
        ("Barracuda", {}, 4 - 2),
        ("Barracuda + White Shark", {}, 4),
        ("large pulse laser", {}, 4 - 2),
        ("NL55", {"order": "evade"}, 4 + 2),
        ("White Shark", {"order": "evade"}, 4),
    ],
)
def test_modifiers(weapon, keywords, need):
    assert needs(hull(nose=[weapon]), **keywords) == [need]


def test_the_odds_of_a_hit(dice):
    scenario = hexes([craft("Gun", hull(nose=["NL55"]))], [craft("Target", at=(19, 0), course=1, speed=0)])
    hits = every_throw(dice, 2, 6, lambda: HexCase(scenario, "").step().events(Attacked)[0].striking == 1)
    assert same_odds(hits, 2 @ icepool.d6 >= 4 + 2 + 2 - 2)
    assert [chance_of(n) for n in range(14)] == pytest.approx(
        [(2 @ icepool.d6).probability(">=", n) for n in range(14)]
    )


def test_evading_fighters_do_not_fire():
    case = HexCase(hexes([craft("Gun", ["Sabre SB-27"])], [craft("Target", at=(3, 0))]), "Gun: evade; fire at Target")
    assert (case.step().events(Attacked), case.refusals) == ([], [Refusal.CANNOT_FIRE])


def test_a_squadrons_second_target_is_harder():
    gun = craft("Gun", [hull("fighter", nose=["PPC"], aft=["medium laser"])])
    bear = [craft("Ahead", at=(2, 0), speed=1), craft("Behind", at=(-2, 0), course=9, speed=1)]
    assert sorted(attack.need for attack in HexCase(hexes([gun], bear), "").step().events(Attacked)) == [4, 4 + 2]


def test_in_one_hex_the_faster_is_taken_to_be_just_short_of_it():
    scenario = hexes([craft("Gun", hull(nose=["NL55"]), speed=2)], [craft("Target", at=(2, 0), course=9)])
    assert [(each.hexes, each.need) for each in HexCase(scenario, "").step().events(Attacked)] == [(0, 4 + 1 - 2)]


@pytest.mark.parametrize(("at", "damage"), [((24, 0), 400 + 40), ((25, 0), 40)])
def test_a_bay_is_the_sum_of_what_reaches_rounded_up(dice, at, damage):
    dice(*two(11))
    assert attacks(hull(nose=["NAC/40 + NL35"]), at=at)[0].damage == damage


def test_ammunition_runs_out_and_a_launcher_goes_on_to_its_next_missile(dice):
    dice(then=[5])
    gun = craft("Gun", hull(nose=["Killer Whale (1) or Barracuda (2)"]))
    case = HexCase(hexes([gun], [craft("Target", hull(armour=999), (5, 0))]), "").step(4)
    assert [attack.damage for attack in case.events(Attacked)] == [40, 20, 20]


@pytest.mark.parametrize(
    ("capacity", "order", "bays"), [(255, "-", 3), (254, "-", 2), (100, "-", 2), (100, "heat 0", 1), (10, "heat 0", 0)]
)
def test_a_large_craft_pays_for_whole_arcs_and_may_always_fire_one(capacity, order, bays):
    gun = hull(nose=["NL55", "NL55"], fore_left=["NL55"], heat_capacity=capacity)
    assert len(attacks(gun, at=(5, 2), order=order)) == bays


def test_fire_by_bay_and_by_arc():
    gun = craft("Gun", hull(nose=["NL55", "NL55", "NL55"], aft=["NL55"]))
    bear = [craft("A", at=(5, 0)), craft("B", at=(45, 0)), craft("C", at=(-5, 0))]

    def targets(order):
        case = HexCase(hexes([gun], bear), f"Gun: {order}").step()
        return "".join(
            " ABC"[each.target] for each in sorted(case.events(Attacked), key=lambda each: each.bay)
        ), case.refusals

    assert targets("fire bay 2 at B") == ("ABAC", [])
    assert targets("fire nose at B; hold fire") == ("BBB", [])
    assert targets("fire aft at B") == ("AAAC", [Refusal.NOTHING_BEARS])


def test_an_objective_is_fired_on_only_by_name():
    bear = [craft("Prize", at=(5, 0), objective={"boarded": 25})]
    scenario = hexes([craft("Gun", hull(nose=["NL55"]))], bear)
    assert [len(HexCase(scenario, plan).step().events(Attacked)) for plan in ("", "Gun: fire at Prize")] == [0, 1]


def test_a_unit_destroyed_in_the_phase_still_fires(dice):
    dice(then=[5])
    gun = hull(armour=1, structure=1, nose=["NAC/10"])
    case = HexCase(hexes([craft("A", gun)], [craft("B", gun, (3, 0), course=9)]), "", "").step()
    assert (case["A"]["status"], case["B"]["status"]) == ("destroyed", "destroyed")


def test_identical_weapons_in_a_mixed_squadron_are_one_group():
    first = hull("fighter", nose=["2 x medium laser", "PPC"], left_wing=["medium laser"], right_wing=["medium laser"])
    fired = attacks([first, first, hull("fighter", nose=["medium laser"])])
    assert sorted(attack.weapons for attack in fired) == [2, 4, 5]  # PPCs, wing lasers, nose lasers


@pytest.mark.parametrize(
    ("weapons", "modifier", "row"),
    [(2, 0, [1] * 6 + [2] * 5), (6, 0, [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6]), (6, -2, [2, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5])],
)
def test_the_weapons_that_strike(dice, weapons, modifier, row):
    ours = every_throw(dice, 2, 6, lambda: roll_striking(Dice(), weapons, modifier))
    assert same_odds(ours, (2 @ icepool.d6).map(lambda total: row[total - 2]))


def test_a_group_that_the_table_lacks_is_split(dice):
    dice(then=[6])
    assert [roll_striking(Dice(), weapons, 0) for weapons in (1, 31, 39, 40, 75)] == [1, 31, 39, 40, 75]


def overburning(heat, order="heat 15", fighters=1):
    """With 12 sinks, and a weapon of this heat."""
    weapons = {"torch": {"damage": [5], "heat": heat}, "spark": {"damage": [5], "heat": 0}}
    fighter = hull("fighter", structure=5, heat_capacity=12, nose=["torch", "spark"])
    scenario = hexes(
        [craft("Lightning", [fighter] * fighters)], [craft("Target", hull(armour=999), (3, 0))], weapons=weapons
    )
    return HexCase(scenario).step(Lightning=order)


def test_the_lightning_example(dice):
    case = overburning(26)
    found = [case.state("Lightning").overburn]
    for _ in range(3):
        case.step(Lightning="hold fire; fire bay 2 at Target")
        found.append(case.state("Lightning").overburn)
    assert found == [14, 2, 0, 0]
    assert [attack.need - 2 for attack in case.events(Attacked) if attack.bay == 1] == [0, 3, 1, 0]


@pytest.mark.parametrize(
    ("overburns", "modifier", "shutdowns"),
    [((1,), 0, 0), ((2, 4), 1, 0), ((5, 7), 2, 0), ((8, 10), 2, 1), ((11, 13), 3, 2), ((14, 15), 3, 3)],
)
def test_the_overburn_table(dice, overburns, modifier, shutdowns):
    for overburn in overburns:
        shut = []
        for face in range(1, 7):
            dice(*[1] * 8, face)  # after two hits and their locations
            shut.append(overburning(12 + overburn).state("Lightning").is_shut_down)
        assert shut == [False] * (6 - shutdowns) + [True] * shutdowns
        dice()
        assert overburning(12 + overburn).step(Lightning="heat 15").events(Attacked)[-1].need == 2 + modifier


def test_no_fighter_overburns_by_more_than_15_or_than_its_order_allows(dice):
    tries = [(27, "heat 15"), (28, "heat 15"), (16, "heat 4"), (17, "heat 4"), (13, "-"), (14, "-")]
    assert [overburning(heat, order).state("Lightning").overburn for heat, order in tries] == [15, 0, 4, 0, 1, 0]


def test_a_six_at_14_destroys_a_fighter_and_shuts_down_the_rest_until_they_are_cool(dice):
    dice(then=[6])
    case = overburning(26, fighters=3)
    assert (len(case.events(FighterLost)), case.events(Overburned)[0].shut_down) == (1, True)
    fired = len(case.events(Attacked))
    case.step(2, Lightning="+1")
    assert (len(case.events(Attacked)), case.refusals) == (fired, [Refusal.NO_CONTROL] * 2)
    assert case.step(Lightning="+1")["Lightning"]["speed"] == 1


def test_overburn_makes_control_rolls_harder(dice):
    case = overburning(26).step(Lightning="+3; then +3; hold fire")
    assert [check.need for check in case.events(Checked) if check.check == Check.CONTROL] == [5 + 1 + 3]
