"""Buying a force, the methods of deployment, the objectives and victory."""

import tomllib

import pytest

from sim import InputError, load_scenario
from sim.battle.corrections import corrected
from sim.battle.positions import standing_after
from sim.battle.verify import first_difference
from sim.core.status import Status
from sim.files.rewrite import survivors
from sim.files.scenarios import SHIPPED, scenario_from_data
from sim.ground.events import Balk, Moved
from sim.ground.profiles.destiny import events
from sim.orders.reader import read_plan
from tests.destinykit import HIT, RIGHT_ARM, TORSO, Skirmish, gun, machine, mech, skirmish

pytestmark = pytest.mark.usefixtures("dice")
WEST, EAST = [8, 15], [23, 15]
TOKENS = [{"rule": "objectives", "hexes": [WEST, EAST]}]


def force(*pilots, points=1):
    return [machine(f"M{n}", design=mech(hardware_points=points), pilot=pilot) for n, pilot in enumerate(pilots)]


@pytest.mark.parametrize(
    ("units", "options", "fault"),
    [
        (force("regular", "regular", points=5), {}, None),
        (force(*["regular"] * 11), {}, "the South force costs 11 Hardware Points; the limit is 10"),
        (force(*["regular"] * 11), {"hardware_points": 11}, None),
        (force("veteran", "green"), {}, None),
        (force("veteran", "veteran", "green"), {}, "2 Veterans and 1 Green"),
        ([machine("A", position=[5, 5])], {}, "A cannot come on there; it enters by the south edge"),
        ([machine("A", design=mech(gun(at="tail")))], {}, 'unknown location "tail"'),
        ([machine("A", design=mech(gun(range="0/0")))], {}, "each of the four bands"),
        ([machine("A", design=mech(structure="1/0/3/4"))], {}, "at least 1 in every location"),
    ],
)
def test_a_force_is_bought_with_hardware_points(units, options, fault):
    if fault:
        with pytest.raises(InputError, match=fault):
            skirmish(units, [machine("B")], options=options)
    else:
        assert len(skirmish(units, [machine("B")], options=options).units) == len(units) + 1


def test_a_player_may_place_a_unit_only_on_its_own_edge():
    with pytest.raises(InputError, match="may only enter by the south edge"):
        read_plan("side Steiner\nset-up\nHammer: at 5,1", load_scenario("destiny-skirmish"))


def test_the_shipped_machines_span_the_weight_classes():
    names = ["LCT-1V Locust", "GRF-1N Griffin", "MAD-3R Marauder", "BLR-1G Battlemaster", "Adder", "Dire Wolf"]
    designs = tomllib.loads((SHIPPED / "designs" / "destiny.toml").read_text("utf-8"))["designs"]
    scenario = skirmish(
        [machine(name, design=each) for name, each in designs.items()], [machine("B")], options={"hardware_points": 99}
    )
    cards = {unit.name: card for unit, card in zip(scenario.units, scenario.cards, strict=True)}
    assert [(cards[name].size, cards[name].points) for name in names] == [
        (1, 1),
        (2, 2),
        (3, 3),
        (4, 4),
        (1, 3),
        (4, 6),
    ]


def arrivals(method, turns=4):
    """South's, by turn: each unit and the edge that it came by."""
    units = [machine(name, design=mech(movement=4 if name == "C" else 2)) for name in "ABCD"]
    fight = Skirmish(units, [machine("Z", 15, 2)], options={"deployment": method}, orders="all: hold fire")
    told = []
    for _ in range(turns):
        moves = [each for each in fight.step().last(Moved) if each.enters]
        edges = [{30: "s", 1: "n"}.get(y) or {30: "e", 1: "w"}[x] for x, y in (each.path[0] for each in moves)]
        told.append(" ".join("ABCD"[each.unit] + edge for each, edge in zip(moves, edges, strict=True)))
    return told


@pytest.mark.parametrize(
    ("method", "told"),
    [
        ("in force", ["As Bs Cs Ds", "", "", ""]),
        ("meeting", ["As", "Bs", "Cs", "Ds"]),
        ("outflank", ["As Bs", "Ce", "De", ""]),
        ("scout", ["Cs", "As Bs Ds", "", ""]),
    ],
)
def test_methods_of_deployment(method, told):
    assert arrivals(method) == told


def test_a_lost_force_comes_singly_by_the_edge_furthest_from_its_friends():
    assert arrivals("lost", 2) == ["Aw", "Be"]


@pytest.mark.parametrize(("face", "turn"), [(6, 2), (5, 3), (4, 4), (1, 7)])
def test_a_delayed_force_needs_one_less_each_turn(dice, face, turn):
    dice(then=(face,))
    assert arrivals("delayed", turn) == ["As Bs", *[""] * (turn - 2), "Cs Ds"]


def test_a_player_picks_who_comes_on_and_by_which_flank():
    fight = Skirmish(
        [machine(name) for name in "ABCD"],
        [machine("Z", 15, 2)],
        options={"deployment": "outflank"},
        orders="all: hold fire",
    )
    assert (fight.step().step(D="move to 2,9").at("D"), fight["C"]["status"]) == ((2, 9), "waiting")


@pytest.mark.parametrize("face", range(1, 7))
def test_the_dice_for_deployment_and_objectives(dice, face):
    dice(face, 7 - face, face, 7 - face)
    fight = Skirmish([machine("A")], [machine("B")], rules=TOKENS, options={"deployment": "roll for each side"})
    methods, prizes = (
        ["in force", "meeting", "outflank", "scout", "lost", "delayed"],
        ["capture"] * 2 + ["raid"] * 2 + ["loot"] * 2,
    )
    assert [each.prize.word for each in fight.last(events.ObjectivePlaced)] == [prizes[face - 1], prizes[6 - face]]
    assert [each.method.word for each in fight.last(events.MethodRolled)] == [methods[face - 1], methods[6 - face]]
    dice(face)
    fight = Skirmish([machine("A")], [machine("B")], options={"deployment": "roll"})
    assert [each.method.word for each in fight.last(events.MethodRolled)] == [methods[face - 1]] * 2


def playing(prize, own=None, its=None, at=(8, 17), **keys):
    return Skirmish(
        [machine("A", *at, own)], [machine("B", 8, 12, its)], rules=TOKENS, options={"objectives": prize}, **keys
    )


def test_capture_scores_at_the_end_of_each_activation_and_ten_wins_at_once():
    fight = playing("capture").step(A="move to 8,15; hold fire").step(8)
    assert (fight.points, fight.outcome) == ([9, 0], None)
    fight.step(B="move to 8,11")
    assert (fight.outcome.winner, fight.outcome.sides["South"].score, fight.at("B")) == ("South", 10, (8, 12))


def test_each_side_defends_the_raid_on_its_right():
    fight = playing("raid")
    assert ([each.defender for each in fight.last(events.ObjectivePlaced)], fight.points) == ([1, 0], [5, 5])
    assert playing("raid", at=(23, 17)).step(A="attack 23,15").balks == [Balk.STRUCTURE_SPARED]


@pytest.mark.parametrize(("faces", "damage", "points"), [((2, 3), 3, [6, 4]), ((2, 2), 3, [5, 5]), ((6, 6), 2, [5, 5])])
def test_a_raid_needs_10_to_hit_and_3_damage(dice, faces, damage, points):
    fight = playing("raid", mech(gun(damage)))
    dice(*faces)
    assert fight.step(A="attack 8,15").points == points


def test_a_raid_is_spent_after_five_points(dice):
    fight = Skirmish(
        [machine("A", 8, 17)],
        [machine("B", 8, 2)],
        rules=[{"rule": "objectives", "hexes": [WEST]}],
        options={"objectives": "raid"},
    )
    dice(then=(6,))
    assert (fight.step(6, A="attack 8,15").points, fight.balks[0]) == ([5, 0], Balk.NOTHING_THERE)


def test_loot_takes_a_whole_move_to_pick_up_and_scores_5_at_home():
    fight = playing("loot").step(A="move to 8,15; pick up; hold fire")
    assert fight.events(events.LootTaken) == []
    assert fight.step(A="move to 8,15; pick up; attack B").balks == [Balk.CARRYING_LOOT]
    assert [fight.step(A="move to 8,30").points[0] for _ in range(4)] == [0, 0, 5, 5]


@pytest.mark.parametrize(("where", "dropped"), [(RIGHT_ARM, [(8, 14)]), (TORSO, [])])
def test_an_arm_hit_drops_the_loot_towards_the_attacker(dice, where, dropped):
    fight = playing("loot", at=WEST).step(A="pick up")
    dice(*HIT, *where)
    assert [each.place for each in fight.step(B="attack A").last(events.LootDropped)] == dropped


def test_a_kill_scores_its_hardware_points_for_whoever_made_it(dice):
    forces = [machine("A", 5, 9, mech(gun(20)))], [machine("B", 5, 5, mech(hardware_points=3))], [machine("C", 1, 1)]
    fight = Skirmish(*forces)
    dice(*HIT, *TORSO)
    assert (fight.step(A="attack B").points, fight.outcome) == ([3, 0, 0], None)
    dice(*HIT, *TORSO)
    assert (fight.step(A="attack C").outcome.winner, fight.outcome.score) == ("South", 4)


@pytest.mark.parametrize("order", ["withdraw", "exit"])
def test_no_unit_may_leave(order):
    with pytest.raises(InputError, match="is no order under destiny"):
        playing("capture", at=(8, 30)).step(A=order)


def test_the_pick_of_who_comes_on_survives_in_the_record():
    fight = Skirmish(
        [machine("A"), machine("B")], [machine("Z")], options={"deployment": "meeting"}, orders="all: auto"
    )
    assert (fight.step(B="close to 3")["B"]["status"], first_difference(fight.battle.record)) == ("active", None)


def test_a_referees_corrections_keep_criticals_and_score_a_kill():
    record = playing("capture").suffer("A", engine_hits=1).battle.record
    record = corrected(corrected(record, 0, {"damage": "torso 4"}), 1, {"status": "destroyed"})
    state = record.turns[-1].snapshot.units[0]
    assert (state.damage, state.condition.engine_hits, standing_after(record, -1).score) == (4, 1, 1)


def test_a_veteran_can_be_carried_on_without_its_green():
    fight = Skirmish(force("veteran", "green"), [machine("B")]).set("M1", status=Status.DESTROYED)
    assert [card.pilot.word for card in scenario_from_data("next", survivors(fight.battle.record), "next").cards] == [
        "veteran",
        "regular",
    ]


def test_no_side_shares_an_edge_or_defends_two_raids():
    data = skirmish([machine("A")], [machine("B")]).heading.data
    sides = [side | {"deployment": data["sides"][0]["deployment"]} for side in data["sides"]]
    with pytest.raises(InputError, match="another side has the south edge"):
        scenario_from_data("case", data | {"sides": sides}, "case")
    rules = [{"rule": "objectives", "hexes": [WEST, [8, 20]]}]
    assert Skirmish([machine("A")], [machine("B")], rules=rules, options={"objectives": "raid"}).points == [5, 5]


@pytest.mark.parametrize(("prize", "points"), [("capture", 6), ("loot", 5), ("raid", 10)])
def test_the_captain_scores_each_objective(dice, prize, points):
    fight = Skirmish([machine("A", 8, 20)], [machine("B", 30, 1)], rules=TOKENS, options={"objectives": prize})
    dice(then=(5,))
    for _ in range(6):
        if fight.outcome is None:
            fight.step(A="auto")
    assert fight.points[0] == points
