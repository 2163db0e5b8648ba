"""A weapon that a scenario defines. test_new_gun.py runs the same cases with it as a row in a copy of the source."""

import icepool
import pytest

from render.text.report import battle_report
from render.text.styles import sheet_of
from sim import Battle, InputError, load_record, run_batch, save_record
from sim.battle.positions import adviser_for
from sim.battle.verify import first_difference
from sim.fullthrust.events import BeamFired, RepairTried
from sim.fullthrust.rules.armoury import ARMOURY
from sim.fullthrust.rules.editions import Edition
from tests.kit import Case, armed, every_throw, fleet_book, position, same_odds, ship

LANCER, SCREENED = armed("pulse lance F"), armed("3 x screen")
LANCE = {"mass": 4, "points": 14, "points_per_arc": 2, "dice": [3, 3, 2, 2, 2], "screens": False}
HOUSE = {} if "pulse lance" in ARMOURY[Edition.SECOND] else {"pulse lance": LANCE}
DIE = 2 / 3  # a 4 or a 5 is a point, and a 6 is two


def facing(inches, design=LANCER, weapons=HOUSE, **more):
    fleets = [ship("Variag", 0, 0, design, **more)], [ship("Asama", inches, 0, SCREENED, course=9)]
    return position(*fleets, field={}, options={"striking": False}, weapons=weapons)


def test_it_is_priced_by_its_row():
    with_it, without = (facing(9, design).units[0].points for design in (armed("pulse lance F P"), armed()))
    assert with_it - without == 12 + 2 * 2


@pytest.mark.parametrize("order", ["fire at will", "fire at Asama", "hold fire; fire pulse lances at Asama"])
@pytest.mark.parametrize(("inches", "count"), [(12, 3), (12.1, 2), (30, 2), (30.1, 0)])
def test_it_rolls_its_dice_whatever_the_screens(dice, order, inches, count):
    dice(then=(4,))
    assert Case(facing(inches), f"Variag: {order}").step()["Asama"]["damage"] == count


def test_the_forecast_and_the_window_show_its_whole_range():
    record = Battle(facing(29), seed=1).record
    (shot,) = adviser_for(record, 0, (), {"Tsarist": "drift"}).forecast({})[0].shots
    assert shot.damage == pytest.approx(2 * DIE)
    zones = [(zone.near, zone.far, zone.damage) for zone in sheet_of(record, 0, 0).zones]
    assert zones == [(0, 12, pytest.approx(3 * DIE)), (12, 30, pytest.approx(2 * DIE))]


def test_the_captain_turns_to_bring_it_to_bear_at_long_range():
    case = Case(facing(28, armed("4 x pulse lance P")), "all: auto").step()
    assert [shot.inches > 24 for shot in case.events(BeamFired)] == [True] * 4


@pytest.mark.parametrize(("order", "first"), [("-", "pulse lance"), ("repair C battery", "")])
def test_it_is_mended_by_its_rank_unless_an_order_says_otherwise(dice, order, first):
    design = armed("C battery F", "pulse lance F", mass=18)  # which has one party
    case = Case(facing(99, design, lost=["C battery F", "pulse lance F"]), f"Variag: {order}").step()
    assert [each.name for each in case.events(RepairTried)] == [first]


def test_an_order_to_mend_it_comes_before_better_guns(dice):
    lost = ["A battery F", "pulse lance F"]
    case = Case(facing(99, armed(*lost, mass=18), lost=lost), "Variag: repair pulse lance").step()
    assert [each.name for each in case.events(RepairTried)] == ["pulse lance"]


def test_the_report_and_the_record_name_it(tmp_path):
    save_record(Case(facing(29), "all: fire at will").step().battle.record, tmp_path / "battle.json")
    record = load_record(tmp_path / "battle.json")
    assert any("fires her pulse lance at Asama" in line.plain for line in battle_report(record, dice=True))
    assert first_difference(record) is None


@pytest.mark.compiled
def test_it_compiles_to_the_same_battles():
    plain, compiled = (run_batch(facing(40), battles=10, seed=0, engine=each, jobs=1) for each in ("plain", "compiled"))
    assert (plain.units, plain.units[1].mean_damage > 0) == (compiled.units, True)


def test_one_that_rolls_to_hit(dice):
    railgun = {"mass": 3, "points": 9, "to_hit": [3, 5], "band": 10, "damage": "d6+1", "one_shot": True}
    scenario = facing(20, armed("railgun F", "C battery F"), {"Railgun": railgun})
    odds = every_throw(dice, 2, 6, lambda: Case(scenario, "Variag: fire railguns at Asama").step(2)["Asama"]["damage"])
    assert same_odds(odds, (icepool.d6 >= 5).if_else(icepool.d6 + 1, 0))


def test_it_takes_the_place_of_a_stock_weapon_of_its_name(dice):
    dice(then=(4,))
    scenario = facing(9, armed("b battery F"), {"B Battery": LANCE})
    for order in ("fire at will", "hold fire; fire B batteries at Asama"):
        assert Case(scenario, f"Variag: {order}").step()["Asama"]["damage"] == 3


def test_under_the_fleet_book_it_rerolls_as_other_beams_do(dice):
    dice(6, 1, 5)
    fleets = [ship("Variag", 0, 0, fleet_book("lance FP F"))], [ship("Asama", 20, 0, fleet_book())]
    assert Case(position(*fleets, field={}, weapons={"lance": LANCE}), "").step()["Asama"]["damage"] == 3


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("screen", {}, "another system's"),
        ("lance", {"to_hit": [3]}, "and not both"),
        ("lance", {"dice": []}, "a figure for each range band"),
        ("lance", {"band": 30}, "the limit is 72"),
        ("lance", {"damage": "lots"}, "or dice such as"),
        ("lance", {"range": 9}, 'unknown key "range"'),
    ],
)
def test_faults_are_named(name, change, words):
    with pytest.raises(InputError, match=words):
        facing(9, armed(), {name: LANCE | change})
