import pytest

from sim.battlespace.events import Attacked, Check, Checked, MarinesFought
from sim.battlespace.rules.marines import column_of
from sim.space.events import Launched, LeftAboard, Recovered, Refusal
from tests.hexkit import TRAFALGAR, HexCase, craft, hexes, hull, two

SABRES = ["6 x Sabre SB-27"]


def carrier(*aboard, bear=None, speed=2, **keys):
    """With one door for fighters, one for small craft, and one collar."""
    design = hull(collars=1, fighter_bay={"room": 8, "doors": 1}, craft_bay={"room": 1, "doors": 1})
    return HexCase(hexes([craft("Ship", design, speed=speed), *aboard], bear, **keys))


def on_board(name, design):
    return craft(name, design, aboard="Ship")


def test_turns_to_launch_safely():
    case = HexCase(TRAFALGAR, "all: launch; hold fire", "all: launch; hold fire").step(6)
    turns = {
        TRAFALGAR.units[event.carrier].design: number
        for number, turn in enumerate(case.battle.record.turns)
        for event in turn.events
        if isinstance(event, Launched)
    }
    assert turns == {"Congress": 5, "Whirlwind": 3, "Lola III": 3, "Cameron": 2, "Kyushu": 2, "Essex": 2, "Fox": 1}
    assert case.events(Checked) == []


def test_a_squadron_keeps_station_and_can_fight_until_it_is_complete():
    case = carrier(on_board("Wing", SABRES), bear=[craft("Bear", at=(6, 0))]).step(
        Ship="launch Wing; hold fire", Wing="fire at Bear"
    )
    assert (case.at("Wing"), sum(each.weapons for each in case.events(Attacked))) == (case.at("Ship"), 2 * 3)
    assert case.step(2, Ship="P1 +1").at("Wing") == case.at("Ship")
    assert [(each.count, each.still_aboard) for each in case.events(Launched)] == [(2, 4), (2, 2), (2, 0)]
    assert case.step(Ship="-2").at("Wing") != case.at("Ship")


def test_a_squadron_can_evade_and_roll_while_it_keeps_station():
    case = carrier(on_board("Wing", SABRES), bear=[craft("Bear", hull(nose=["PPC"]), (8, 0), course=9)])
    rolled = []
    for _ in range(2):  # as it launches, and then while the rest do
        case.step(Ship="launch; hold fire", Wing="evade; roll", Bear="fire at Wing")
        rolled.append(case.state("Wing").is_rolled)
    assert [attack.need for attack in case.events(Attacked)] == [4 + 1 + 3] * 2  # its nose, evading
    assert (rolled, case.at("Wing"), case.events(LeftAboard)) == ([True, False], case.at("Ship"), [])


def test_ordered_away_sooner_it_leaves_the_rest_aboard():
    case = carrier(on_board("Wing", SABRES)).step(Ship="launch", Wing="+3").step(2, Ship="launch")
    assert ([each.count for each in case.events(LeftAboard)], len(case.events(Launched))) == ([4], 1)
    assert (case["Wing"]["position"], case["Wing"]["fighters"]) == ((2 + 3 * 5, 0), 6)


def test_past_the_safe_rate_each_craft_rolls_and_the_door_is_at_risk(dice):
    dice(*two(9, 9, 7, 3, 9, 3, 9, 3, 9, 2))
    case = carrier(on_board("Wing", SABRES)).step(Ship="scramble")
    rolls = [(each.check, each.need) for each in case.events(Checked)]
    assert (rolls.count((Check.LAUNCH, 5 + 4)), rolls.count((Check.DOOR_HOLDS, 3))) == (6, 4)
    assert (case["Wing"]["damage"], case.state("Ship").hangars[0].doors) == (2, 0)


def test_undocking_takes_a_turn_in_which_it_neither_fires_launches_nor_is_fired_on():
    aboard = [on_board("Drop", "Achilles"), craft("Boat", "NL-42 Battle Taxi", aboard="Drop")]
    case = carrier(*aboard, bear=[craft("Bear", "Fox", (8, 0), course=9)])
    case.step(Drop="undock; launch Boat; fire at will", Bear="fire at Drop")
    assert {each.ship for each in case.events(Attacked)} == {3}
    assert {each.target for each in case.events(Attacked)} == {0}
    assert case.refusals == [Refusal.CARRIER_DOCKED, Refusal.TARGET_GONE]
    assert (case["Drop"]["status"], case.at("Drop"), case["Boat"]["status"]) == ("active", case.at("Ship"), "carried")
    assert case.step(Drop="launch Boat")["Boat"]["status"] == "active"


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ({"Ship": "launch Free"}, Refusal.NOT_ABOARD),
        ({"Ship": "launch Drop"}, Refusal.WRONG_BERTH),
        ({"Ship": "undock Wing"}, Refusal.WRONG_BERTH),
        ({"Ship": "launch Wing; launch Pair"}, Refusal.DOORS_BUSY),
        ({"Other": "dock with Ship"}, Refusal.NO_ROOM),
        ({"Ship": "dock with Other"}, Refusal.NO_ROOM),
        ({"Free": "+1; land on Ship"}, Refusal.NOT_ALONGSIDE),
        ({"Ship": "recover Free", "Free": "S1 after 2"}, Refusal.NOT_ALONGSIDE),
        ({"Free": "land on Wing"}, Refusal.CARRIER_OUT_OF_ACTION),
    ],
)
def test_an_impossible_order_is_reported_and_loses_no_craft(orders, reason):
    aboard = [on_board("Drop", "Avenger"), on_board("Wing", SABRES), on_board("Pair", ["2 x Sabre SB-27"])]
    case = carrier(*aboard, craft("Free", "NL-42 Battle Taxi", speed=2), craft("Other", "Avenger", speed=2)).step(
        **orders
    )
    assert case.refusals == [reason]
    assert {(case[unit.name]["status"], case[unit.name]["damage"]) for unit in case.scenario.units} <= {
        ("active", 0),
        ("carried", 0),
    }


@pytest.mark.parametrize(
    ("order", "total", "status", "damage"), [("-", 5, "carried", 0), ("-", 3, "active", 4), ("roll", 9, "active", 2)]
)
def test_the_roll_to_land(dice, order, total, status, damage):
    dice(*two(total))
    boat = carrier(craft("Boat", "NL-42 Battle Taxi", speed=2)).step(Ship=f"{order}; recover Boat")["Boat"]
    assert (boat["status"], boat["damage"]) == (status, damage)


def test_slots_and_craft_are_busy_for_five_turns(dice):
    dice(then=[6])
    case = carrier(craft("Wing", ["4 x Sabre SB-27"], speed=2))
    landed = []
    while case["Wing"]["status"] == "active":
        landed.append(sum(each.count for each in case.step(Ship="recover Wing", Wing="-").events(Recovered)))
    assert landed == [2, 2, 2, 2, 2, 4]
    assert case.step(5, Ship="launch Wing").refusals == [Refusal.NOT_READY] * 5
    assert case.step(Ship="launch Wing")["Wing"]["status"] == "active"


def test_launching_and_recovering_both_happen(dice):
    dice(then=[6])
    case = carrier(on_board("Wing", SABRES), craft("Boat", "NL-42 Battle Taxi", speed=2)).step(
        Ship="launch; recover Boat"
    )
    assert (case["Wing"]["status"], case["Boat"]["status"]) == ("active", "carried")


@pytest.mark.parametrize("movement", ["standard", "vector"])
@pytest.mark.parametrize("speed", [0, 3])
def test_the_helmsman_brings_a_dropship_in_to_dock(dice, movement, speed):
    dice(then=[6])
    case = carrier(craft("Drop", "Union-C", (12, 9), course=11, speed=4), speed=speed, options={"movement": movement})
    assert case.step(14, Drop="dock with Ship")["Drop"]["status"] == "carried"
    assert case.at("Drop") == case.at("Ship")


def test_carried_craft_share_their_carriers_fate_and_score_for_it(dice):
    dice(then=[5])
    design = hull(armour=1, structure=1, collars=1, fighter_bay={"room": 6, "doors": 1})
    serpent = [craft("Ship", design), on_board("Drop", "Achilles"), craft("Boat", "NL-42 Battle Taxi", aboard="Drop")]
    bear = [craft("Bear", hull(nose=["NAC/10"]), (3, 0), course=9)]
    case = HexCase(
        hexes([*serpent, on_board("Wing", SABRES)], bear, turn_limit=1),
        "Ship: launch\nWing: hold fire",
        "Bear: fire at Ship",
    )
    case.step()
    assert [case[name]["status"] for name in ("Drop", "Boat", "Wing")] == ["destroyed", "destroyed", "active"]
    assert (case["Wing"]["fighters"], case.outcome.score) == (2, -(10 + 3 + 1))


def boarding(dice, *totals, troops=55, target="Invader", order="-; board Target", **more):
    boat = craft("Boat", "NL-42 Battle Taxi", troops=troops)
    case = HexCase(hexes([boat], [craft("Target", target, **more), craft("Stay", at=(900, 0))]))
    dice(*two(*totals))
    return case.step(Boat=order)


def test_boarding_needs_troops_the_hex_the_velocity_and_the_roll(dice):
    assert boarding(dice, 12, troops=0).refusals == [Refusal.NO_TROOPS]
    assert boarding(dice, 12, at=(1, 0)).refusals == [Refusal.NOT_ALONGSIDE]
    assert boarding(dice, 12, order="then +1; board Target").refusals == [Refusal.NOT_ALONGSIDE]
    assert boarding(dice, 12, target=SABRES).refusals == [Refusal.CANNOT_BE_BOARDED]
    assert [len(boarding(dice, total, course=9).events(MarinesFought)) for total in (4, 5)] == [0, 1]


@pytest.mark.parametrize(
    ("attackers", "column"),
    [(3, 0), (4, 1), (5, 1), (6, 2), (8, 3), (11, 3), (12, 4), (18, 5), (24, 6), (36, 7), (37, 8)],
)
def test_odds_round_in_the_defenders_favour(attackers, column):
    assert column_of(attackers, 12) == column


def test_ten_kage_against_an_invaders_crew(dice):
    """55 against 18 is over 3:1. A 7 is 30/50: 30% of 18, and half of 50% of 55, each rounded up."""
    case = boarding(dice, 5, 7)
    assert [(each.boarders, each.defenders) for each in case.events(MarinesFought)] == [(55 - 6, 18 - 14)]
    dice(*two(9))
    assert (case.step()["Target"]["status"], case["Target"]["controller"]) == ("captured", "Serpent")


def test_boarders_thrown_back_lose_double_and_go_back_to_their_craft(dice):
    case = boarding(dice, 5, 2)  # 55/25 R
    assert (case.state("Boat").troops, case.state("Target").boarders, case.state("Target").defenders) == (
        55 - 20,
        0,
        18 - 7,
    )
