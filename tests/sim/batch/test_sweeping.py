import copy

import pytest

from sim import InputError, load_scenario
from sim.batch.parameters import find_value
from sim.batch.statistics import lead_interval
from sim.batch.sweep import Point, Sweep, values_from
from tests.kit import IRIDIUM

DUEL, TRAFALGAR, WOLF = map(load_scenario, ("iridium-duel", "trafalgar", "twilight-10-2"))


def turned(scenario, paths, value, adds=False):
    before = copy.deepcopy(scenario.heading.data)
    result = find_value(scenario, paths.split(" & ")).turned(value, adds)
    assert scenario.heading.data == before
    return result


def places(scenario):
    return {unit.name: scenario.place_of(n) for n, unit in enumerate(scenario.units) if scenario.is_placed(n)}


@pytest.mark.parametrize(
    ("path", "changed"),
    [
        ("TSARIST . speed", ["Bayan", "Variag", "Askold", "Buiny", "Bedovy"]),
        ("sides.Nipponese.ships.1.speed", ["Asama"]),
        ("Askold.speed", ["Askold"]),
        ("Nipponese.light cruiser.speed & Bayan.speed", ["Bayan", "Chitose", "Kasagi"]),
    ],
)
def test_a_path_changes_those_ships_and_nothing_else(path, changed):
    expected = {name: place._replace(speed=3) if name in changed else place for name, place in places(DUEL).items()}
    assert places(turned(DUEL, path, 3)) == places(turned(DUEL, path, -5, adds=True)) == expected


def test_a_count_lengthens_or_shortens_a_line():
    more = places(turned(DUEL, "Buiny.count", 4))
    assert [more[name][:2] for name in ("Bedovy", "Bedovy 2", "Bedovy 3")] == [(-4, -10), (-4, -30), (-4, -50)]
    assert list(places(turned(DUEL, "Tsarist.count & Asama.count", 2))) == [
        "Bayan",
        "Variag",
        "Asama",
        "Chitose",
        "Kasagi",
        "Kagero",
        "Sazanami",
        "Asama 2",
    ]
    assert len(turned(DUEL, "destroyer.count", -2, adds=True).units) == 10 - 2 * 2
    assert len(turned(IRIDIUM, "mine rows.count", 7).mines) == 2 * 7


def test_a_map_widens_with_the_fleet_at_its_edge():
    wider = turned(TRAFALGAR, "map.width & Serpent.position.x", 6, adds=True)
    assert (wider.field.map_size.columns, wider.field.map_size.rows, places(wider)["Haruna"].x) == (70, 40, 70)
    assert places(wider)["Winter Wind"] == places(TRAFALGAR)["Winter Wind"]


def test_options_designs_unwritten_keys_and_the_ground():
    assert turned(DUEL, "turn-limit", 2, adds=True).heading.turn_limit == 42
    assert [unit.hull for unit in turned(DUEL, "destroyer.mass", 16).units][2:5] == [11, 8, 8]
    assert [ship.state.damage for ship in turned(DUEL, "Askold.damage", 4).ships][:4] == [0, 0, 4, 0]
    assert [unit.side for unit in turned(WOLF, "St. Ives Compact.count", 3).units] == [0, 0, 0, 1, 1]
    assert turned(WOLF, "toughness", 1).units == load_scenario("twilight-10-2", {"toughness": 1}).units != WOLF.units


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("Tsarit.speed", 1, "did you mean Tsarist"),
        ("Tsarist.sped", 1, "did you mean speed"),
        ("Nipponese.count", 1, "could be sides.mine_rows.count or sides.ships.count"),
        ("title", 1, "names no number"),
        ("Tsarist..speed", 1, "cannot read"),
        ("Tsarist.speed", -1, "Tsarist.speed at -1: speed is -1"),
        ("Orel.count", 1.5, "expected a whole number"),
    ],
)
def test_a_bad_path_or_value(path, value, message):
    with pytest.raises(InputError, match=message):
        turned(IRIDIUM, path, value)


def test_nothing_is_added_to_a_word():
    with pytest.raises(InputError, match="its design is not a number"):
        find_value(IRIDIUM, ["Orel.design"]).turned(1, adds=True)


def test_the_values():
    assert values_from(0, 3, None) == [0, 1, 2, 3]
    assert values_from(0, 25, None) == [0, 3, 6, 9, 12, 15, 18, 21, 24, 25]
    assert values_from(-0.1, 0.2, 0.1) == [-0.1, 0, 0.1, 0.2]
    for bad in ((3, 3, None), (0, float("nan"), None), (0, float("inf"), 1), (0, 1, 0), (0, 1000, 1)):
        with pytest.raises(InputError):
            values_from(*bad)


@pytest.mark.parametrize(
    ("wins", "crossings", "even"),
    [
        ([200, 400, 800], [(12.5, (10, 20), "Red")], []),
        ([700, 500, 300], [(10, (0, 20), "Blue")], [10]),
        ([700, 490, 700], [], [10]),
        ([600, 700, 800], [], []),
    ],
)
def test_where_it_is_even(wins, crossings, even):
    points = [Point(10 * n, None, won / 500 - 1, lead_interval(won, 1000 - won, 1000)) for n, won in enumerate(wins)]
    sweep = Sweep(battles=1000, seed=0, engine="", side="Blue", rival="Red", points=points)
    assert [(round(each.value, 6), each.between, each.ahead_below) for each in sweep.crossings] == crossings
    assert sweep.even == even
