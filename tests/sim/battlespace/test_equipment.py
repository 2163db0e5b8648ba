"""Strategic Operations' point defence, screens and bracketing, and the rarer weapons, armour and craft."""

import icepool
import pytest

from render.text.report import battle_report
from sim import InputError, load_record, save_record
from sim.battle.verify import first_difference
from sim.battlespace.events import Attacked, Check, Checked, Intercepted, ScreenLaid
from sim.core.events import InitiativeWon
from sim.space.events import LegFlown, Refusal
from sim.space.initiative import roll_initiative
from tests.hexkit import TRAFALGAR, HexCase, craft, hexes, hull, two
from tests.kit import every_throw, same_odds

WEAPONS = TRAFALGAR.heading.data["weapons"] | {
    "screen": {"damage": [15], "heat": 10, "type": "screen launcher"},
    "SCL": {"damage": [3, 3], "heat": 1, "sub_capital": True, "type": "energy"},
    "Piranha": {"damage": [3, 3], "heat": 1, "sub_capital": True, "type": "missile"},
    "VSP": {"damage": [10, 7], "heat": 1, "to_hit": -1, "easier_within": [4, 8]},
    "driver": {"damage": [60], "heat": 1, "capital": True, "straight_ahead": True},
    "Thunderbolt": {"damage": [20], "heat": 1, "type": "large missile"},
}
HOLD = "all: hold fire"


def facing(gun, target, at=(5, 0), others=(), **options):
    """Both are at rest, nose to nose, so that a regular crew needs 4 + 1 - 2 at short range."""
    theirs = [craft("Target", target, at, 9), *others]
    return hexes([craft("Gun", gun)], theirs, weapons=WEAPONS, options=options)


def fired(*arguments, order="Gun: fire at Target", **keywords):
    return HexCase(facing(*arguments, **keywords), order, HOLD).step()


def shots(*arguments, **keywords):
    return [(each.need, each.damage) for each in fired(*arguments, **keywords).events(Attacked)]


@pytest.fixture
def hits(dice):
    dice(then=(5,))


@pytest.mark.parametrize(
    ("missiles", "defence", "expected"),
    [
        ("2 x Killer Whale", "4 x AMS", [(3 + 2, 80)]),
        ("2 x LRM 20", "4 x AMS", [(3, 12)]),
        ("Barracuda", "7 x AMS", []),
        ("Barracuda", "AMS", [(3 - 2, 20)]),  # one weapon does nothing to a capital missile
        ("2 x LRM 20", "3 x small laser", [(3, 24 - 5)]),
        ("2 x PPC", "4 x AMS", [(3, 20)]),
    ],
)
def test_point_defence_bays(hits, missiles, defence, expected):
    assert shots(hull(nose=[missiles]), hull(nose=[defence])) == expected


def test_a_bay_guards_only_its_own_arc(hits):
    assert shots(hull(nose=["LRM 20"]), hull(aft=["4 x AMS"])) == [(3, 12)]


def test_an_ams_bay_meets_every_attack_and_small_guns_only_the_worst(hits):
    gun = hull(nose=["LRM 10", "LRM 20"])
    assert sorted(shots(gun, hull(nose=["AMS"]))) == [(3, 3), (3, 9)]
    assert sorted(shots(gun, hull(nose=["2 x machine gun"]))) == [(3, 6), (3, 10)]


def test_small_guns_that_attack_do_not_defend(hits):
    case = HexCase(facing(hull(nose=["LRM 20"]), hull(nose=["3 x small laser"])), "", "").step()
    assert (len(case.events(Attacked)), case.events(Intercepted)) == (2, [])


def test_defence_stops_at_the_heat_capacity_and_with_its_ammunition(hits):
    gun = hull(nose=["LRM 20", "LRM 20"])
    assert shots(gun, hull(nose=["2 x AMS"], heat_capacity=3)) == [(3, 6), (3, 9)]
    assert shots(gun, hull(nose=["2 x AMS (1)"])) == [(3, 6), (3, 12)]


@pytest.mark.parametrize(
    ("missile", "exact"), [("LRM 20", icepool.d6), ("Thunderbolt", (icepool.d6 >= 4).if_else(20, 0))]
)
def test_a_lone_system_on_a_small_craft_meets_one_attack(dice, missile, exact):
    scenario = facing(hull(nose=[missile, missile]), hull("small craft", nose=["AMS"]))

    def stopped():
        return sum(each.points for each in HexCase(scenario, "", HOLD).step().events(Intercepted))

    assert same_odds(every_throw(dice, 1, 6, stopped), exact)


@pytest.mark.parametrize(("weapon", "more"), [("NL55", 5), ("SCL", 3), ("Piranha", 0)])
def test_sub_capital_weapons_against_a_small_target(hits, weapon, more):
    assert shots(hull(nose=[weapon]), hull("small craft"))[0][0] == 3 + more


@pytest.mark.parametrize(("hexes_away", "need"), [(4, 3 - 3), (5, 3 - 2), (8, 3 + 2 - 2), (9, 3 + 2 - 1)])
def test_a_weapon_that_is_easier_from_close_by(hits, hexes_away, need):
    assert shots(hull(nose=["VSP"]), hull(), (hexes_away, 0))[0][0] == need


def test_a_mass_driver_fires_only_down_the_row_ahead(hits):
    assert [len(shots(hull(nose=["driver"]), hull(), at)) for at in ((5, 0), (5, 1))] == [1, 0]


@pytest.mark.parametrize(
    ("bay", "expected"),
    [("4 x NAC/10", (9 - 2, 240)), ("2 x NAC/10", (9 - 1, 160)), ("NAC/10", (9, 100)), ("4 x Killer Whale", (9, 160))],
)
def test_bracketing_takes_the_level_that_does_most(hits, bay, expected):
    # Of 36 throws, 10 make 9, 15 make 8, 21 make 7 and 26 make 6: 10 x 100%, 15 x 80%, 21 x 60% and 26 x 40%.
    target, gun = hull(armour=900), craft("Gun", hull(nose=[bay]))
    for bracketing, result in ((True, expected), (False, None)):
        theirs = [craft("Target", target, (30, 0), 9, 1)]
        scenario = hexes([gun], theirs, weapons=WEAPONS, options={"bracketing": bracketing})
        (attack,) = HexCase(scenario, "Gun: fire at Target", "Target: -; hold fire").step().events(Attacked)
        assert (attack.need, attack.damage) == result if bracketing else attack.need == 9
        assert sum(value for _, value in attack.modifiers) == attack.need


@pytest.mark.parametrize(
    ("armour", "weapon", "lost"),
    [("reflective", "large pulse laser", 4), ("reflective", "AC/10", 10), ("ferro-lamellor", "large pulse laser", 7)],
)
def test_special_armour(hits, armour, weapon, lost):
    assert fired(hull(nose=[weapon]), hull("small craft", armour=999, armour_type=armour))["Target"]["damage"] == lost


@pytest.mark.parametrize(("hexes_away", "need"), [(6, 3), (12, 3 + 2 + 1), (20, 3 + 4 + 2)])
def test_stealth_armour(hits, hexes_away, need):
    assert shots(hull(nose=["ER PPC"]), [hull("fighter", armour_type="stealth")], (hexes_away, 0))[0][0] == need


@pytest.mark.parametrize(("cockpit", "need"), [("standard", 6), ("small", 7)])
def test_a_small_cockpit_is_harder_to_control(hits, cockpit, need):
    scenario = hexes([craft("Gun", [hull("fighter", structure=4, cockpit=cockpit)])])
    assert [
        each.need for each in HexCase(scenario, "Gun: +5").step().events(Checked) if each.check == Check.CONTROL
    ] == [need]


@pytest.mark.parametrize(("tons", "winner"), [(75, 0), (70, 1)])
def test_a_command_console_in_a_heavy_fighter_adds_2_to_the_initiative(dice, monkeypatch, tons, winner):
    monkeypatch.setattr("sim.battlespace.rules.movement.roll_initiative", roll_initiative)
    dice(*two(6, 7))
    scenario = hexes([craft("Gun", [hull("fighter", cockpit="command console") | {"tons": tons}])])
    assert [each.side for each in HexCase(scenario).step().events(InitiativeWon)] == [winner]


SCREENER = hull(nose=["screen", "PPC"])


def test_a_screen_harms_everything_in_its_hex_with_no_roll(dice):
    dice()
    others = [craft("Boat", hull("small craft"), (5, 0), 9), craft("Wing", [hull("fighter")] * 3, (5, 0), 9)]
    case = fired(hull(nose=["screen"]), hull(), others=[*others, craft("Clear", at=(6, 0))])
    assert [case[name]["damage"] for name in ("Target", "Boat", "Wing", "Clear")] == [2, 15, 3 * 2, 0]


def test_gunners_do_not_screen_a_hex_with_a_friend_in_it():
    ours = [craft("Gun", hull(nose=["screen"])), craft("Friend", at=(5, 0))]
    assert HexCase(hexes(ours, [craft("Target", at=(5, 0))], weapons=WEAPONS), "").step().events(ScreenLaid) == []


@pytest.mark.parametrize(("where", "needs"), [("3,0", []), ("5,0", [3 + 2]), ("0,0", [3 + 2]), ("3,1", [3])])
def test_a_screen_blocks_a_line_or_hinders_at_its_ends(dice, tmp_path, where, needs):
    dice()
    case = HexCase(facing(SCREENER, hull()), HOLD, HOLD).step(Gun=f"hold fire; fire screens at {where}")
    case.step(Gun="hold fire; fire standard weapons at Target")
    assert [each.need for each in case.events(Attacked)] == needs
    save_record(case.battle.record, tmp_path / "r.json")
    record = load_record(tmp_path / "r.json")
    assert first_difference(record) is None
    assert f"lays 1 screen in hex {where}" in "\n".join(line.plain for line in battle_report(record, dice=True))


@pytest.mark.parametrize(("total", "left"), [(6, 1), (7, 0)])
def test_a_screen_clears_on_7(dice, total, left):
    dice(*two(total))
    case = fired(SCREENER, hull(), order="Gun: hold fire; fire screens at 3,0")
    assert len(case.battle.record.turns[-1].snapshot.screens) == left


def test_a_screen_reaches_6_hexes():
    assert fired(SCREENER, hull(), order="Gun: fire screens at 7,0").refusals == [Refusal.NO_LAUNCHER]


STATION = hull("jumpship", thrust=0, structure=1, station=True)


def test_a_station_moves_first_and_can_only_turn_with_its_stored_thrust():
    ours = [craft("Tender", hull("jumpship", thrust=0), (9, 9), speed=1), craft("Post", STATION, speed=1)]
    case = HexCase(hexes(ours), HOLD).step()
    assert [each.ship for each in case.events(LegFlown)][:2] == [1, 0]
    case = HexCase(hexes([craft("Post", STATION)]), HOLD).step(Post="S1").step(5).step(Post="+1").step(Post="S1")
    assert (case.refusals, case["Post"]["course"]) == ([Refusal.NO_STORED_THRUST, Refusal.STATION_ONLY_TURNS], 5)


@pytest.mark.parametrize(
    ("design", "words"),
    [(hull(nose=["AMS + PPC"]), "share a bay with no other"), (hull(station=True), "a station has kind")],
)
def test_faults(design, words):
    with pytest.raises(InputError, match=words):
        facing(design, hull())
