"""A battle goes on while a cargo can be delivered."""

import pytest

from sim import Battle
from tests.kit import Case, armed, in_open_space, position, ship

FREIGHTER = {"mass": 40, "thrust": 2, "merchant": True}


def convoy(count=1, docks=4, freighter=FREIGHTER):
    port = ship("Port", 40, 0, {"mass": 60, "thrust": 0, "ftl": False, "docks": docks})
    return [port, *(ship(f"Mule {n}", 0, 2 * n, freighter, speed=4, bound_for="Port") for n in range(count))]


def fought(scenario):
    battle = Battle(scenario, seed=0)
    battle.run()
    return battle.outcome, [state.has_delivered for state in battle.record.turns[-1].snapshot.units[1:-1]]


@pytest.mark.parametrize(
    "raider",
    [
        ship("Raider", 0, -9, damage=49, status="captured"),
        ship("Raider", 0, -50, armed(thrust=0)),
        ship("Raider", 0, -50, course=6, speed=60),
    ],
    ids=["beaten", "helpless", "running"],
)
def test_the_cargo_is_delivered_before_the_battle_ends(raider):
    outcome, delivered = fought(in_open_space(convoy(2), [raider]))
    assert (delivered, "limit" in outcome.reason) == ([True, True], False)


def test_a_ship_that_has_delivered_makes_room_for_the_next():
    assert fought(in_open_space(convoy(3, docks=1), [ship("Raider", 0, -50, armed(thrust=0))]))[1] == [True] * 3


def test_a_cargo_that_can_never_move_keeps_nobody_waiting():
    fleet = convoy(freighter=FREIGHTER | {"thrust": 0})
    assert Case(in_open_space(fleet, [ship("Raider", 0, -9, status="captured")])).step().outcome is not None


def test_a_side_that_dawdles_still_holds_the_field_at_the_limit():
    case = Case(position(convoy(), [ship("Raider", 0, -9, status="captured")], field={}, turn_limit=3))
    assert (case.step(2).outcome, case.step().outcome.reason) == (None, "the Tsarist side holds the field")
