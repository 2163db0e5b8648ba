"""What the books leave to a player: where a Point starts, which hulk is the storehouse, and when to stop."""

import pytest

from render.text.report import battle_report
from render.text.scenario import briefing
from sim import Battle, load_scenario
from sim.battle.seen import as_seen
from sim.battle.verify import first_difference
from sim.core.problems import InputError
from sim.core.status import Status
from sim.ground.profiles.counters.events import StorehouseHidden
from sim.orders.reader import read_plan
from tests.counterkit import DAVION, Clash, counter


def set_up(name, side, line, seed=1):
    scenario = load_scenario(name)
    return Battle(scenario, seed=seed, orders=[read_plan(f"side {side}\nset-up\n{line}\n", scenario)]).record


def text_of(page):
    return "\n".join(line.plain for line in page)


@pytest.mark.parametrize(("name", "khan"), [("twilight-10-1", "Lincoln Osis"), ("twilight-10-7", "Malavai Fletcher")])
def test_a_khans_point_rides_unless_it_is_placed(name, khan):
    riding, placed = Battle(load_scenario(name), seed=1).record, set_up(name, "Clan", f"{khan}: at 2,2")
    unit = [each.name for each in riding.units].index(khan)
    state = placed.turns[0].snapshot.units[unit]
    assert riding.turns[0].snapshot.units[unit].status == Status.CARRIED
    assert (state.status, state.carrier, state.x, state.y) == (Status.ACTIVE, None, 2, 2)


def test_on_the_lootera_plains_the_elementals_must_ride():
    with pytest.raises(InputError, match="Emil Perez starts aboard Aldo Wirth"):
        set_up("twilight-6", "Clan", "Emil Perez: at 2,1")


def test_davions_first_building_is_the_storehouse_and_kurita_is_not_told():
    def storehouse(record):
        return next(event.place for event in record.turns[0].events if isinstance(event, StorehouseHidden))

    records = [set_up("galtor-2", DAVION, "building 1 at 14,10", seed) for seed in range(4)]
    assert {storehouse(each) for each in records} == {(14, 10)}
    assert storehouse(as_seen(records[0], 1)) is None
    assert "at 9,13, 12,10, 13,6, 13,14, 14,10, 16,9 and 16,12." in text_of(briefing(records[0].scenario))
    assert len({storehouse(set_up("galtor-2", DAVION, "building 2 at 14,10", seed)) for seed in range(4)}) > 1


@pytest.mark.parametrize(
    ("marked", "keys", "fault"),
    [(2, {}, "another hulk is the storehouse too"), (1, {"hidden": True}, "A cannot start hidden inside a hulk")],
)
def test_one_hulk_is_the_storehouse_and_no_one_starts_hidden_in_any(marked, keys, fault):
    buildings = [{"position": [5, 5 + n], "storehouse": n < marked} for n in range(2)]
    hulks = {"rule": "hulks", "placed_by": DAVION, "points": 20, "storehouse": 50, "buildings": buildings}
    with pytest.raises(InputError, match=fault):
        Clash([counter("A", 5, 5, "I1-RG-(3)", **keys)], rules=[hulks, {"rule": "hidden units"}])


def test_the_hussars_charge_ends_when_both_sides_break_off_in_one_turn():
    scenario = load_scenario("galtor-1")
    text = "side Davion\nturn 1\n break off\nturn 3\n break off\nside Kurita\nturn 2-3\n break off\n"
    battle = Battle(scenario, seed=1, orders=[read_plan(text, scenario)])
    battle.run()
    assert (battle.turn, battle.outcome.reason) == (3, "both sides agreed to break off")
    assert "The Davion side offers to break off." in text_of(battle_report(as_seen(battle.record.until(1), 1)))
    assert first_difference(battle.record) is None


def test_without_that_rule_the_order_is_refused():
    with pytest.raises(InputError, match="break off"):
        Clash([counter("A", 5, 5)], orders=("break off", "all: hold"))


@pytest.mark.parametrize(("waits", "row"), [(False, 20), (True, 18)])
def test_an_ending_may_wait_for_the_second_sides_phase(waits, row):
    """As the Vegans' does."""
    ending = {"when": [{"side": DAVION, "fate": "exited", "at_least": 1}], "at_end_of_turn": waits}
    clash = Clash(
        [counter("A", 5, 1), counter("B", 9, 9)],
        [counter("X", 20, 20)],
        rules=[{"rule": "exit", "side": DAVION, "edge": "north"}],
        endings=[ending],
    ).step(A="exit", X="move to 20,18")
    assert (clash.at("X")[1], clash.outcome.reason) == (row, "at least 1 Davion unit is exited")
