import pytest

from tests.kit import Case, armed, position, ship

CRUISER_POINTS = 2 * 22 + 22 + 22 * 6 // 2 + 6
UNARMED = armed("PDAF")


def ending(tsarist, nipponese, *orders, turns=1, **keys):
    case = Case(position(tsarist, nipponese, **keys), *orders)
    return case.battle.run(turns)


@pytest.mark.parametrize(
    ("variag", "order", "share"),
    [
        ({"x": 10}, "-", 1),
        ({"x": 320, "status": "struck"}, "-", 1),
        ({"x": 320, "status": "captured"}, "-", 1),
        ({"x": 104, "status": "captured"}, "jump", 1),
        ({"x": 104}, "jump", 0.5),
        ({"x": 104, "status": "recaptured"}, "jump", 0.5),
        ({"x": 320, "status": "recaptured"}, "-", 0),
        ({"x": 320, "damage": 10}, "-", 0),
    ],
)
def test_what_a_ship_counts_for(variag, order, share):
    fleet = [ship("Variag", design="cruiser", speed=1, **variag), ship("Stay", 900)]
    orders = f"all: {order}; hold fire"
    assert ending(fleet, [ship("Asama", 300)], orders, orders, turn_limit=1).score == share * CRUISER_POINTS
    assert ending([ship("Asama", 300)], fleet, orders, orders, turn_limit=1).score == -share * CRUISER_POINTS


@pytest.mark.parametrize("variag", [{"x": 10}, {"x": 320, "status": "struck"}, {"x": 320, "status": "recaptured"}])
def test_holding_the_field(variag):
    beaten, holder = [ship("Variag", design="cruiser", **variag)], [ship("Asama", 300)]
    first, second = ending(beaten, holder), ending(holder, beaten)
    assert (first.level, first.reason) == ("Marginal Nipponese victory", "the Nipponese side holds the field")
    assert (second.level, second.reason) == ("Tactical Tsarist victory", "the Tsarist side holds the field")


def test_with_no_active_ship_on_either_side_there_is_no_shift():
    outcome = ending([ship("Variag", 10)], [ship("Asama", 10)])
    assert (outcome.winner, outcome.level, outcome.reason) == (None, "Draw", "neither side has an active ship")


@pytest.mark.parametrize(
    ("asama", "ends"),
    [
        ({"design": UNARMED}, True),
        ({"lost": ["drive", "drive"]}, True),
        ({"lost": ["3 x fire control"]}, True),
        ({"lost": ["drive"]}, False),
    ],
)
def test_it_ends_when_every_ship_has_no_thrust_or_no_weapons(dice, asama, ends):
    outcome = ending([ship("Variag", 300, design=UNARMED)], [ship("Asama", 305, **asama)])
    assert (outcome and outcome.reason) == ("every ship has either no thrust or no weapons" if ends else None)


@pytest.mark.parametrize(
    ("gap", "orders", "ends"),
    [
        (36.01, ("break off", "Asama: break off"), True),
        (36, ("break off", "break off"), False),
        (100, ("break off", ""), False),
        (100, ("", "break off"), False),
        (100, ("turn 1\nbreak off", "turn 2\nbreak off"), False),
    ],
)
def test_breaking_off_by_agreement(dice, gap, orders, ends):
    outcome = ending([ship("Variag", 300)], [ship("Asama", 300 + gap, design=armed("A battery F"))], *orders, turns=2)
    assert (outcome and outcome.reason) == ("both sides agreed to break off" if ends else None)


def running(gap_after_two_turns, speed=20, order="", turns=2, chase=0):
    """From a pursuer of thrust 4, whose weapons and hers reach 12"."""
    variag = ship("Variag", 300 + gap_after_two_turns - 2 * (speed - chase), design="jumper", speed=speed)
    return ending([variag], [ship("Asama", 300, speed=chase)], f"all: hold fire\nVariag: -;{order}", turns=turns)


def test_out_of_reach_within_ten_turns():
    # After ten turns the gap is its present size + 10 x 20 - 4 x 55, which must exceed 12.
    assert running(32) is None
    outcome = running(32.01)
    assert (outcome.reason, outcome.level) == ("the Tsarist side broke off and is out of reach", "Draw")


def test_the_pursuers_own_speed_counts():
    assert running(82, chase=5) is None
    assert running(82.01, chase=5) is not None


def test_never_on_the_first_turn_or_while_the_gap_is_not_opening():
    assert running(1000, turns=1) is None
    assert running(1000, chase=20) is None


def test_never_while_a_ship_makes_for_the_jump_point():
    assert running(1000, order="withdraw") is None


def test_a_ship_at_rest_is_not_the_one_running():
    """Or a runner with no thrust would be taken for a pursuer that can catch no one."""
    variag = ship("Variag", 320, speed=1, lost=["drive", "drive", "3 x damage control party"])
    assert ending([variag], [ship("Asama", 300)], turns=3) is None


def test_every_ship_of_the_side_must_be_running():
    assert ending([ship("Variag", 900, speed=50), ship("Stay", 900)], [ship("Asama", 300)], turns=3) is None


def test_a_battle_in_which_nothing_happens_ends_at_the_turn_limit():
    case = Case(position([ship("Variag", 300)], turn_limit=7))
    assert (case.battle.run().reason, case.battle.turn) == ("the turn limit was reached", 7)
