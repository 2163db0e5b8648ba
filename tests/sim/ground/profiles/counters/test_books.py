"""The Galtor battles and the Huntress engagements, against their books."""

import functools

import pytest

from sim import Battle, InputError, load_scenario
from sim.battle.command import appoint
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.ground.loading.terrain_tables import layout_for
from sim.ground.profiles.counters.events import HulkTaken
from sim.ground.state.grid import place_of
from sim.ground.state.terrain import Terrain
from sim.orders.reader import read_plan

load = functools.cache(load_scenario)


def after(name, destroyed=(), exited=(), **options):
    """The battle after turn 1, if these units have met those fates."""
    scenario = load_scenario(name, options) if options else load(name)
    match = game_of(scenario).start(scenario, appoint(scenario, (), {}).command, 1, False)
    match.battle.turn = 1
    for names, status in ((destroyed, Status.DESTROYED), (exited, Status.WITHDRAWN)):
        for piece in (p for p in match.battle.pieces if scenario.units[p.id].name in names):
            piece.status, piece.has_exited = status, status == Status.WITHDRAWN
    return match


def first_of(name, side, count):
    return [unit.name for unit in load(name).units if unit.side == side][:count]


@pytest.mark.parametrize(
    ("number", "counters", "prices", "losses", "elite"),
    [
        (1, 71, 995, 1, 15),
        (2, 52, 675, 11, 13),
        (3, 37, 461, 1, 8),
        (4, 36, 528, 0, 6),
        (5, 81, 1162, 9, 29),
        (6, 54, 764, 10, 17),
        (7, 70, 1114, 10, 29),
        (8, 42, 723, 0, 21),
    ],
)
def test_the_rosters_add_up_to_the_books(number, counters, prices, losses, elite):
    scenario = load(f"galtor-{number}")
    units = [n for n, unit in enumerate(scenario.units) if not unit.name.startswith(("Chaldrean", "Saxton"))]
    printed = [scenario.cards[n].printed for n in units]
    assert (len(printed), sum(each.price for each in printed)) == (counters, prices)
    assert sum(scenario.start_of(n).harm.get("damage", 0) for n in units) == losses
    assert (sum(each.grade == "EL" for each in printed), scenario.warnings) == (elite, ())


def test_initiative_and_mine_points():
    stages = [load(f"galtor-{number}").stages[0] for number in range(1, 9)]
    assert "".join("DK"[stage.specials[0].first_to_move()] for stage in stages) == "DKKDDKDD"
    assert [10 * len(stage.mines) for stage in stages] == [0, 50, 100, 0, 100, 0, 0, 0]


def test_set_up_keeps_to_the_printed_limits():
    def places(name, side):
        scenario = load(name)
        return [
            s.hex for n, s in scenario.stages[0].starts.items() if scenario.units[n].side == side and not s.arrival_turn
        ]

    assert {place_of(spot)[1] for spot in places("galtor-1", 0)} <= {39, 40}
    assert {load("galtor-3").stages[0].board.cells[spot].terrain for spot in places("galtor-3", 1)} == {
        Terrain.SHALLOW_WATER
    }
    assert sum(place_of(spot)[0] >= 16 for spot in places("galtor-3", 0)) == 5
    assert places("galtor-4", 0) == places("galtor-6", 1) == []
    with pytest.raises(InputError, match="a mine may only be laid"):
        read_plan("side Davion\nset-up\nmine at 1,5", load("galtor-2"))


@pytest.mark.parametrize(
    ("margin", "level"),
    [(19, "Draw"), (20, "Minor"), (49, "Minor"), (50, "Major"), (99, "Major"), (100, "Decisive"), (151, "Decisive")],
)
def test_the_standard_table_at_its_edges(margin, level):
    tables = [load(f"galtor-{n}").stages[0].victory.table for n in (1, 2, 3, 4, 5, 7, 8)] + [
        load("galtor-final-push").table
    ]
    for table in tables:
        for sign, winner in ((1, 0), (-1, 1)):
            found = table.level(sign * margin, NOBODY)
            assert (found.name.split()[0], found.winner) == (level, NOBODY if level == "Draw" else winner)


def test_the_final_push_table_at_its_edges():
    rows = {"Decisive Kurita": (178, 150), "Major Kurita": (149, 125), "Minor Kurita": (124, 100), "Draw": (99, 25)}
    rows |= {"Minor Davion": (24, 0), "Major Davion": (-1, -10), "Decisive Davion": (-11, -51)}
    table = load("galtor-6").stages[0].victory.table
    assert {
        name: {table.level(each, NOBODY).name.removesuffix(" victory") for each in ends} for name, ends in rows.items()
    } == {name: {name} for name in rows}


@pytest.mark.parametrize(("scoring", "score"), [("table", 26 - 20), ("fourfold", 26 - 4 * 20)])
def test_both_ways_of_scoring_the_first_push(scoring, score):
    assert (
        after("galtor-6", ["MacNeill H5", "Pollux M5"], scoring=scoring).standing.score == score
    )  # 20 + 6, and 8 + 10 + 2


@pytest.mark.parametrize(
    ("name", "fates", "score"),
    [
        ("galtor-1", {}, -100),
        ("galtor-2", {"destroyed": ["Guard I2", "Guard Ar1"]}, 0),
        ("galtor-2", {"destroyed": ["22nd Air H2", "Shazli H1"]}, (21 + 6) - (24 + 10)),
        ("galtor-3", {"destroyed": ["Supply V1"]}, -3 - 10),
        ("galtor-3", {"destroyed": ["Marion Davies Leopard"]}, -30 - 25),
        ("galtor-3", {"destroyed": ["Dobson A1"]}, -33 - 50),
        ("galtor-3", {"exited": ["Galedon A1"]}, 0),
        ("galtor-5", {"exited": ["Bragg H3"]}, 16 + 10 + 2),
        ("galtor-7", {"exited": ["Pollux M2"]}, -17 - 6),
    ],
)
def test_each_scenarios_own_points(name, fates, score):
    match = after(name, **fates)
    match.battle.memory[:] = [0] * len(match.battle.memory)
    assert match.standing.score == score


@pytest.mark.parametrize(
    ("name", "side", "most"), [("galtor-2", 1, 12), ("galtor-5", 0, 15), ("galtor-7", 0, 20), ("galtor-7", 1, 20)]
)
def test_it_ends_when_losses_exceed_the_printed_figure(name, side, most):
    assert [after(name, first_of(name, side, count)).outcome is None for count in (most, most + 1)] == [True, False]


@pytest.mark.parametrize(("trucks", "ship", "may_leave"), [(5, 0, False), (6, 0, True), (2, 1, False), (3, 1, True)])
def test_kurita_may_leave_the_city_once_the_supplies_are_wrecked(trucks, ship, may_leave):
    battle = after("galtor-3", first_of("galtor-3", 0, trucks) + ["Marion Davies Leopard"] * ship).battle
    assert any(rule.exit_for(battle, battle.forces[1][0]) is not None for rule in battle.stage.specials) == may_leave


def test_the_captain_pursues_the_objectives():
    records = {}
    for name, turns in (("galtor-1", 12), ("galtor-2", 4), ("galtor-5", 12)):
        battle = Battle(load(name), seed=1)
        battle.run(turns)
        records[name] = battle.record
    assert any(isinstance(event, HulkTaken) for turn in records.pop("galtor-2").turns for event in turn.events)
    for record in records.values():
        assert {state.y for state in record.turns[-1].snapshot.units if state.has_exited} == {1}


@pytest.mark.parametrize(("units", "layout"), [(5, (1, 1)), (6, (2, 1)), (20, (2, 2)), (21, (3, 2)), (221, (8, 6))])
def test_a_mapsheet_for_every_five_units(units, layout):
    assert layout_for(units) == layout


@pytest.mark.parametrize(
    ("number", "terrain", "formations"),
    [
        (1, "hill", (9, 4)),
        (2, "hill", (4, 2)),
        (3, "wooded", (7, 1)),
        (4, "hill", (3, 1)),
        (5, "wooded", (3, 1)),
        (6, "flatlands", (17, 7)),
        (7, "badlands", (10, 3)),
    ],
)
def test_an_engagement_has_its_terrain_and_the_conquests_forces(number, terrain, formations):
    scenario, conquest = load(f"huntress-{number}"), load("conquest-of-huntress")
    stage, found = scenario.stages[0], {}
    for unit, start in stage.starts.items():
        found.setdefault((scenario.units[unit].side, start.formation), []).append(scenario.cards[unit])
    assert tuple(sum(side == each for each, _ in found) for side in (0, 1)) == formations
    known = {
        (unit.side, unit.name): list(card.counters) for unit, card in zip(conquest.units, conquest.cards, strict=True)
    }
    assert all(found[key] == known[key] for key in found.keys() & known.keys())
    assert len(found.keys() - known.keys()) == {1: 1, 2: 1, 7: 3}.get(number, 0)
    across, deep = layout_for(len(scenario.units))
    assert (list(scenario.heading.data["terrain_tables"]), stage.board.columns, stage.board.rows) == (
        [terrain],
        16 * across,
        17 * deep,
    )


def test_the_map_option_rolls_other_sheets_and_a_record_keeps_them():
    other = load_scenario("huntress-4", {"map": 2})
    assert other.stages[0].board != load("huntress-4").stages[0].board
    assert scenario_from_data("again", other.heading.data, "again").stages[0].board == other.stages[0].board
