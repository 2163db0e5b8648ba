"""A game by email tells a player nothing of what is secret, whatever they send."""

from pathlib import Path

import pytest

from sim import Battle, load_orders, load_record, load_scenario, run_batch
from tests.kit import SAMPLES

HEAD = """
title = "Ambush"
[designs.picket]
mass = 14
thrust = 6
systems = ["2 x B battery F P S"]
[designs.q-ship]
mass = 40
thrust = 2
systems = ["3 x A battery F P S", "fighter group"]
[[sides]]
name = "Nipponese"
ships = [{name="Asama", design="picket", position=[80,0], course=9, speed=8}]
[[sides]]
name = "Tsarist"
"""
PICKET = '{name="Picket", design="picket", position=[0,0], course=3, speed=8}'
LOOKOUT = '{name="Lookout", design="picket", position=[0,5], course=3, speed=8}'
NEMESIS = '{name="Nemesis", design="q-ship", position=[60,30], course=6, speed=4, arrival_turn=9}'


def scenario_of(*ships):
    Path("ambush.toml").write_text(f"{HEAD}ships = [{', '.join(ships)}]\n")
    return "ambush.toml"


def told(jumppoint, ships, orders):
    Path("game.json").unlink(missing_ok=True)
    jumppoint("start", scenario_of(*ships), "game.json", "--seed", "1")
    head = jumppoint("report", "game.json", "--side", "Nipponese", "--template")[1].splitlines()[0]
    Path("orders.txt").write_text(f"{head}\nside Nipponese\n{orders}\n")
    answer = jumppoint("check", "game.json", "--orders", "orders.txt")
    jumppoint("turn", "game.json", "--orders", "orders.txt")
    return answer, jumppoint("report", "game.json", "--side", "Nipponese")


@pytest.mark.parametrize(
    "orders",
    [
        "turn 1\nAsama: fire at Nem",
        "turn 1\nAsama: intercept Nemesis",
        "turn 1\nAsama when Contact 4 is waiting: +1",
        "turn 1\nAsama when Nemesis is waiting: +1",
        "turn 1\nAsama: fire at Contact 4-F1",
        "turn 1\nAsama: +1\n\nNemesys +4",
        "always\nprize Nemesis: withdraw\nAsama when any enemy is waiting: +1",
        "group Nemesis: Asama\nturn 1\nNemesis: +1",
        "turn 1\nAsama: intercept Picket; fire at Picket or Contact 3",
    ],
)
def test_the_answer_is_the_same_without_a_reinforcement_and_with_the_ships_exchanged(jumppoint, orders):
    exchanged = PICKET.replace("Picket", "Lookout"), LOOKOUT.replace("Lookout", "Picket")
    assert told(jumppoint, [PICKET, NEMESIS, LOOKOUT], orders) == told(jumppoint, exchanged[::-1], orders)


def test_a_name_that_the_side_does_not_know_is_pointed_out(jumppoint):
    (status, receipt, _), _ = told(jumppoint, [PICKET], "turn 1\nAsama: +1; fire at Picket")
    assert (status, 'knows no ship called "Picket"' in " ".join(receipt.split())) == (0, True)


def orders_of_asama(record):
    is_known = [turn.snapshot.units[1].is_identified for turn in record.turns[:-1]]
    return list(zip(is_known, (turn.orders["Asama"] for turn in record.turns[1:]), strict=True))


WAITED = [(False, "+1")] * 3 + [(True, "+1; fire at Picket")]  # the gap is 80, 63, 45 and then 26


def test_a_standing_order_waits_until_she_is_identified(jumppoint):
    told(jumppoint, [PICKET], "always\nAsama: +1; fire at Picket")
    for _ in range(3):
        jumppoint("turn", "game.json")
    assert orders_of_asama(load_record("game.json")) == WAITED


def test_so_does_a_plan_but_not_one_that_names_a_contact(jumppoint):
    scenario = load_scenario(scenario_of(PICKET), {"fog_of_war": True})
    for name, expected in (("Picket", WAITED), ("contact 2", [(known, WAITED[-1][1]) for known, _ in WAITED])):
        Path("plan.txt").write_text(f"side Nipponese\nalways\nAsama: +1; fire at {name}\n")
        battle = Battle(scenario, seed=1, orders=[load_orders("plan.txt", scenario)], bots={"Tsarist": "drift"})
        battle.run(4)
        assert orders_of_asama(battle.record) == expected


@pytest.mark.compiled
def test_a_plan_that_waits_gives_the_same_battles_when_compiled(jumppoint):
    scenario = load_scenario("carrier-action", {"fog_of_war": True})
    lines = "all: fire at Corsair or Contact 10-F2 or nearest\nall: intercept Tempest\nall: auto"
    Path("plan.txt").write_text(f"side {scenario.sides[0]}\nalways\n{lines}\n")
    plans = [load_orders("plan.txt", scenario)]
    plain, compiled = (
        run_batch(scenario, battles=6, seed=0, orders=plans, jobs=1, engine=e) for e in ("plain", "compiled")
    )
    assert (plain.winners, plain.units) == (compiled.winners, compiled.units)


def test_a_ground_report_at_set_up_leaves_out_hidden_units(jumppoint):
    jumppoint("start", "twilight-4", "game.json")
    record = load_record("game.json")
    hidden = [
        unit.name for unit, state in zip(record.units, record.turns[0].snapshot.units, strict=True) if state.is_hidden
    ]
    theirs, its_own = (jumppoint("report", "game.json", "--side", side)[1] for side in record.scenario.sides)
    assert (len(hidden), [name for name in hidden if name in theirs or name not in its_own]) == (25, [])


def test_a_game_of_the_first_release_keeps_its_contacts_numbers():
    """That release numbered a side's ships in the order of their file."""
    record = load_record(SAMPLES / "post-record-1.json")
    assert [state.contact for state in record.turns[0].snapshot.units] == list(range(1, len(record.units) + 1))
