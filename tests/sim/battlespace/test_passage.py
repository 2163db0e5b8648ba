"""Full Thrust's terrain, at a hex to the inch."""

import math

import pytest

from sim import InputError
from sim.battlespace.events import Attacked, Modifier
from sim.core.events import Damaged
from sim.space.events import Refusal
from tests.hexkit import HexCase, craft, hexes, hull

MOVEMENTS = ("standard", "vector")
GUNNED = hull(nose=["NL55"])


def among(kind, at, radius, first, second=None, movement="standard", plan="all: hold fire"):
    field = {"terrain": [{"kind": kind, "position": list(at), "radius": radius}]}
    return HexCase(hexes(first, second, field=field, options={"movement": movement}), plan)


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_speed_9_at_thrust_4_clears_a_rock_on_5_or_more(dice, movement):
    def survives(face):
        dice(face)
        return among("asteroid", (5, 0), 1, [craft("Ship", speed=9)], movement=movement).step()["Ship"]["on_field"]

    assert [survives(face) for face in range(1, 7)] == [False] * 4 + [True] * 2


def test_the_wreck_lies_where_she_hit_and_takes_what_she_carries():
    fleet = [
        craft("Ship", hull(collars=1), speed=30),
        craft("Boat", "Union-C", aboard="Ship"),
        craft("Other", at=(0, 9)),
    ]
    case = among("planet", (10, 0), 2, fleet).step()
    assert (case.at("Ship")[0], case["Boat"]["status"]) == ((8, 0), "destroyed")


def test_fighters_fly_round_it():
    assert among("planet", (10, 0), 2, [craft("Hawks", ["Sabre SB-27"], speed=30)]).step().at("Hawks") == (
        (30, 0),
        3,
        30,
    )


@pytest.mark.parametrize(("design", "lost"), [(hull(), 4), (hull("dropship", structure=50), 40)])
def test_an_asteroid_field_does_capital_damage_to_structure_at_half(dice, design, lost):
    dice(3, 4, then=(6,))
    case = among("asteroid field", (5, 0), 2, [craft("Ship", design, speed=12)]).step()
    assert case.state("Ship").frames[0].structure == 50 - lost


def test_a_rock_blocks_fire():
    case = among("asteroid", (5, 0), 1, [craft("Ship", GUNNED)], [craft("Foe", at=(10, 0))], plan="Ship: fire at Foe")
    assert (case.step().events(Attacked), case.refusals) == ([], [Refusal.BLOCKED])


def test_dust_needs_a_lock_and_is_one_harder(dice):
    def attacks(face):
        dice(face)
        case = among(
            "dust cloud", (10, 0), 2, [craft("Ship", GUNNED)], [craft("Foe", at=(10, 0))], plan="all: fire at will"
        )
        return [dict(each.modifiers)[Modifier.DUST] for each in case.step().events(Attacked)]

    assert [attacks(face) for face in (3, 4)] == [[], [1]]


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_gravity_speeds_a_ship_that_falls_towards_it(movement):
    case = among("planet", (14, 0), 6, [craft("Ship", speed=5)], movement=movement)
    assert case.step().at("Ship") == ((5, 0), 3, 7)


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_a_ship_stays_in_orbit(movement):
    case, spots = among("planet", (20, 20), 5, [craft("Ship", at=(10, 20), course=1, speed=5)], movement=movement), []
    for _ in range(24):
        state = case.step().state("Ship")
        spots.append((state.x - 20, state.y - 10 * math.sqrt(3)))
    assert all(abs(math.hypot(*spot) - 10) < 0.6 for spot in spots)
    assert {(x > 0, y > 0) for x, y in spots} == {(a, b) for a in (False, True) for b in (False, True)}


@pytest.mark.parametrize("movement", MOVEMENTS)
@pytest.mark.parametrize(("kind", "radius"), [("asteroid", 3), ("planet", 4), ("asteroid field", 5)])
def test_a_goal_gets_there_unharmed(movement, kind, radius):
    case = among(kind, (30, 0), radius, [craft("Ship", speed=7)], movement=movement, plan="Ship: move to 60,0").step(22)
    assert (case.events(Damaged), case.at("Ship")[0]) == ([], (60, 0))


def test_a_ship_cannot_start_inside_a_rock():
    with pytest.raises(InputError, match="Ship starts inside the asteroid"):
        among("asteroid", (1, 0), 1, [craft("Ship")])
