"""What must hold of the gun in docs/architecture.md. test_new_gun.py runs these on a copy of the source that has it."""

import pytest

from render.text.report import battle_report
from render.text.styles import sheet_of
from sim import Battle, load_record, run_batch, save_record
from sim.battle.positions import adviser_for
from sim.battle.verify import first_difference
from sim.core.orders import TaskKind
from sim.fullthrust.events import BeamFired, RepairTried
from sim.fullthrust.rules.system_names import SYSTEM_SETS, WEAPON_SETS, with_newer_kinds
from sim.fullthrust.rules.systems import Kind
from sim.orders.reader import read_plan
from tests.kit import Case, armed, in_open_space, ship

LANCER, SCREENED = armed("pulse lance F"), armed("3 x screen")
DIE = 2 / 3  # a 4 or a 5 is a point, and a 6 is two


def facing(inches, design=LANCER, **more):
    return in_open_space([ship("Variag", 0, 0, design, **more)], [ship("Asama", inches, 0, SCREENED, course=9)])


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


@pytest.mark.parametrize(("order", "first"), [("-", Kind.PULSE_LANCE), ("repair A battery", Kind.A_BATTERY)])
def test_it_is_mended_by_its_rank_unless_an_order_says_otherwise(dice, order, first):
    design = armed("A battery F", "pulse lance F", mass=18)  # which has one party
    case = Case(facing(99, design, lost=["A battery F", "pulse lance F"]), f"Variag: {order}").step()
    assert [each.system for each in case.events(RepairTried)] == [first]


def test_orders_name_it_and_older_words_keep_their_places():
    (task,) = read_plan("side Tsarist\nalways\nVariag: repair pulse lance", facing(9)).lines[0].order.tasks
    assert (task.kind, task.number) == (TaskKind.REPAIR, len(SYSTEM_SETS) - 1)
    assert list(WEAPON_SETS)[-1] == "pulse lances"
    assert with_newer_kinds(SYSTEM_SETS["weapons"] - SYSTEM_SETS["pulse lance"]) == SYSTEM_SETS["weapons"]


def test_the_report_and_the_record_name_it(tmp_path):
    save_record(Case(facing(29), "all: fire at will").step().battle.record, tmp_path / "battle.json")
    record = load_record(tmp_path / "battle.json")
    assert any("fires her pulse lance at Asama" in line.plain for line in battle_report(record, dice=True))
    assert first_difference(record) is None


def test_it_compiles_to_the_same_battles():
    plain, compiled = (run_batch(facing(40), battles=10, seed=0, engine=each, jobs=1) for each in ("plain", "compiled"))
    assert (plain.units, plain.units[1].mean_damage > 0) == (compiled.units, True)
