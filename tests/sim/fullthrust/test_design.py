import tomllib

import pytest

from sim import InputError
from sim.files.scenarios import SHIPPED
from sim.fullthrust.loading.fittings import Outfitter
from sim.fullthrust.rules.armoury import ARMOURY
from sim.fullthrust.rules.designs.second import SecondEditionDesign as Design
from sim.fullthrust.rules.hull import rows_lost
from sim.fullthrust.rules.systems import Kind
from tests.kit import IRIDIUM, armed, position, ship

OUTFITTER = Outfitter(Design, ARMOURY[Design.edition].values())

STOCK = tomllib.loads((SHIPPED / "designs" / "stock.toml").read_text())["designs"]
PRINTED = {  # hull, points
    "courier": (1, 15),
    "scout": (2, 28),
    "corvette": (3, 43),
    "frigate": (5, 65),
    "destroyer": (7, 92),
    "light-cruiser": (11, 190),
    "escort-cruiser": (13, 195),
    "heavy-cruiser": (16, 238),
    "battlecruiser": (20, 381),
    "battleship": (24, 447),
    "battledreadnought": (30, 431),
    "superdreadnought": (40, 580),
    "light-carrier": (35, 499),
    "fleet-carrier": (49, 687),
    "bulk-tanker": (25, 502),
    "heavy-freighter": (15, 306),
    "survey-cruiser": (12, 333),
}


def design(mass, thrust=4, systems=(), merchant=False, ftl=True):
    fittings = tuple(fitting for text in systems for fitting in OUTFITTER.parse(text))
    return Design(name="", mass=mass, thrust=thrust, fittings=fittings, is_merchant=merchant, has_ftl=ftl)


@pytest.mark.parametrize("name", PRINTED)
def test_the_stock_ships_cost_their_printed_points(name):
    stock = design(**STOCK[name])
    assert (stock.hull, stock.points, stock.faults()) == (*PRINTED[name], [])


def test_four_arc_batteries():
    assert [design(40, 0, [f"{size} battery F P S A"]).points - design(40, 0, []).points for size in "ABC"] == [
        16,
        11,
        6,
    ]


@pytest.mark.parametrize(
    ("mass", "rows"), [(6, [1, 2]), (22, [3, 4, 4]), (28, [4, 5, 5]), (32, [5, 5, 6]), (40, [5, 5, 5, 5])]
)
def test_spare_boxes_go_in_the_lower_rows(mass, rows):
    hull = design(mass)
    row_of_each_box = [rows_lost(hull.edition, hull.hull, hull.rows, damage) for damage in range(hull.hull)]
    assert [row_of_each_box.count(row) for row in range(hull.rows)] == rows


@pytest.mark.parametrize(
    ("mass", "rows", "fire_controls", "parties"),
    [(4, 2, 1, 0), (6, 2, 1, 1), (18, 2, 1, 1), (19, 3, 2, 2), (36, 3, 2, 2), (37, 4, 3, 3), (100, 4, 3, 3),
     (101, 5, 3, 3), (150, 5, 4, 3), (151, 6, 4, 3)],
)  # fmt: skip
def test_what_comes_with_the_hull(mass, rows, fire_controls, parties):
    hull = design(mass)
    assert (hull.rows, hull.free_fire_controls, hull.free_parties) == (rows, fire_controls, parties)


def test_a_superships_drive_costs_double():
    assert design(120, 2).points == 2 * 120 + 120 + 2 * 120 * 2


@pytest.mark.parametrize(("ftl", "room"), [(True, 10), (False, 15)])
def test_room_for_systems(ftl, room):
    assert design(20, systems=[f"{room} x PDAF"], ftl=ftl).faults() == []
    assert "has room for" in design(20, systems=[f"{room + 1} x PDAF"], ftl=ftl).faults()[0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (armed("4 x screen"), "the most is 3"),
        (armed("4 x damage control party"), "at most 3"),
        (armed("fighter group", mass=36), "only a ship of more than mass 36"),
        (armed(thrust=9), "from 0 to 8"),
        (armed("pulse torpedo F P"), "fore arc only"),
        (armed("B battery F F"), "each once"),
        (armed("screen 2"), '"2 x screen"'),
        (armed("drive"), "leave it out"),
    ],
)
def test_illegal_designs_are_refused(table, message):
    with pytest.raises(InputError, match=message):
        position([ship("Variag", 200, design=table)])


@pytest.mark.parametrize("text", ["b-battery fps", "B Battery (S, P, F)", " B_BATTERY  F/P/S", "1x B battery F P S"])
def test_systems_as_people_type_them(text):
    assert list(map(str, OUTFITTER.parse(text))) == ["B battery F P S"]


def test_the_fleets_of_age_of_iridium():
    def designs(side):
        return [each.design for each, unit in zip(IRIDIUM.ships, IRIDIUM.units, strict=True) if unit.side == side]

    tsarist, nipponese = designs(0), designs(1)
    assert [each.kind for each in nipponese] == ["capital"] * 5 + ["cruiser"] * 8 + ["escort"] * 8
    assert not any(each.count(Kind.SCREEN) for each in nipponese)
    assert sum(each.count(Kind.PULSE_TORPEDO) > 0 for each in nipponese) == 21 - 4  # all but half the destroyers
    assert all(each.count(Kind.SCREEN) == (each.kind == "capital") for each in tsarist)
    assert any(each.count(Kind.MINESWEEPER) for each in tsarist)
    assert sum(each.points for each in tsarist) == pytest.approx(sum(each.points for each in nipponese), rel=0.01)
    assert all(each.by_jump_point and each.state.speed == 10 for each in IRIDIUM.ships[: len(tsarist)])
    assert {(mine.x, mine.y) for mine in IRIDIUM.mines} == {(x, y) for x in (161, 163) for y in range(51, 151, 2)}
    assert IRIDIUM.warnings == ()
