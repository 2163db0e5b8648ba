"""The special rules for counters, and blinds."""

import icepool
import pytest

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from sim import Battle, load_scenario
from sim.battle.seen import as_seen
from sim.ground.events import Balk
from sim.ground.profiles.counters import events
from sim.orders.reader import read_plan
from tests.counterkit import DAVION, KURITA, NORTH_DOOR, Clash, battery, counter
from tests.groundkit import column
from tests.kit import every_throw, same_odds

pytestmark = pytest.mark.usefixtures("dice")
INFANTRY = "I2-RG-(6)"  # attack 3, defence 3
RELIEF = [counter("B", 30, 30), counter("R", formation="Relief", deployment=NORTH_DOOR)]
TABLE = {"rule": "reinforcements", "side": KURITA, "dice": 2, "rows": [{"roll": "11-12", "formation": "Relief"}]}
HULKS = {"rule": "hulks", "placed_by": KURITA, "points": 20, "storehouse": 50}
HULKS |= {"buildings": [{"position": [5, 3]}, {"position": [5, 6]}]}


def called(record):
    return [
        each.called for turn in record.turns for each in turn.events if isinstance(each, events.ReinforcementsRolled)
    ]


def test_the_side_with_the_initiative_moves_first():
    for side, hexes in ((DAVION, [(1, 2), (1, 3)]), (KURITA, [(1, 1), (1, 2)])):
        fight = Clash(
            [counter("A", 1, 1)],
            [counter("B", 1, 3)],
            column(*"..."),
            special_rules=[{"rule": "initiative", "side": side}],
        )
        assert [fight.step(A="move to 1,2", B="move to 1,2").at("A"), fight.at("B")] == hexes


@pytest.mark.parametrize(
    ("name", "count", "rows"),
    [
        ("galtor-1", 2, [[2], [3], [4], [5], [6], [7], [8, 9], [10], [11, 12]]),
        ("galtor-3", 1, [[5], [6]]),
        ("galtor-5", 2, [[4], [5, 6], [7, 8, 9], [10], [11, 12]]),
        ("galtor-7", 2, [[5, 6], [11], [12]]),
    ],
)
def test_each_printed_table_has_its_exact_odds(dice, name, count, rows):
    scenario = load_scenario(name)
    names = [row.name for rule in scenario.stages[0].specials for row in getattr(rule, "rows", ())]
    exact = (count @ icepool.d6).map(
        lambda total: next((n for n, row in zip(names, rows, strict=True) if total in row), "")
    )
    assert same_odds(every_throw(dice, count, 6, lambda: called(Battle(scenario, seed=1).record)[0]), exact)


def test_a_row_comes_once_and_may_move_and_fire_at_once(dice):
    dice(5, 6, then=(6,))
    rows = [*TABLE["rows"], {"roll": 2, "formation": "Never"}]
    enemies = [*RELIEF, counter("N", formation="Never", deployment=NORTH_DOOR)]
    fight = Clash([counter("A", 15, 6, "A2-RG-(99)")], enemies, rules=[TABLE | {"rows": rows}]).step(
        R="move to 15,3; attack A"
    )
    assert (called(fight.battle.record), fight.at("R"), len(fight.last(events.ColumnRolled))) == (
        ["Relief", ""],
        (15, 3),
        1,
    )


@pytest.mark.parametrize(("order", "bonus"), [("hold fire", 0), ("attack 5,5", 2)])
def test_artillery_adds_2_to_the_next_roll(dice, order, bonus):
    def arrives(a, b):
        dice(1, 1, *[1] * bool(bonus), a, b)
        return bool(
            called(
                Clash([battery(), counter("A", 5, 1)], RELIEF, rules=[TABLE | {"after_artillery": 2}])
                .step(Gun=order)
                .battle.record
            )[1]
        )

    assert same_odds(icepool.map(arrives, icepool.d6, icepool.d6), 2 @ icepool.d6 + bonus >= 11)


@pytest.mark.parametrize(
    ("roll", "orders", "score"),
    [(1, {"M": "exit"}, 10), (1, {"M": "exit", "V": "exit"}, 15), (1, {}, -100), (6, {"M": "exit"}, -100)],
)
def test_the_race_to_exit(dice, roll, orders, score):
    dice(roll, roll)
    race = {"rule": "race", "side": DAVION, "before": "Relief", "mech": 10, "other": 5, "forfeit": 100}
    rules = [TABLE, race, {"rule": "exit", "side": DAVION, "edge": "north"}]
    own, scoring = (
        [counter("M", 3, 1), counter("V", 5, 1, "V5-RG-(9)"), counter("A", 1, 9)],
        [{"fate": "destroyed", "points": 0}],
    )
    assert Clash(own, RELIEF, rules=rules, scoring=scoring).step(**orders).score == score


def test_an_exit_opens_only_when_its_terms_are_met(dice):
    rule = {"rule": "exit", "side": DAVION, "edge": "north", "opens": [{"when": [{"type": "V1", "fate": "destroyed"}]}]}
    fight = Clash([counter("A", 5, 1)], [counter("T", 5, 3, "V1-RG-(0)", damage=3), RELIEF[0]], rules=[rule])
    dice(6, 6)
    assert fight.step(A="exit; attack T").balks == [Balk.NO_WAY_OUT]
    assert fight.step(A="exit")["A"]["exited"]


@pytest.mark.parametrize(
    ("design", "order", "columns"),
    [
        ("H2-RG-(18)", "move to 5,3", [-6]),
        ("H2-GR-(18)", "move to 5,3", [-5]),
        ("H3-EL-(16)", "jump to 5,3", [-8]),
        ("H2-RG-(18)", "hold", []),
        ("*H2-RG-(24)", "move to 5,3", []),
    ],
)
def test_dense_mines_attack_one_side_whenever_it_moves(design, order, columns):
    fight = Clash([counter("A", 5, 1, design)], rules=[{"rule": "dense mines", "side": DAVION}]).step(
        A=order, Far="move to 30,28"
    )
    assert [sum(shift for _, shift in each.shifts) for each in fight.last(events.ColumnRolled)] == columns


@pytest.mark.parametrize(
    ("design", "column"), [(INFANTRY, 9 - 3 - 5), ("Ar1-RG-(16)", 9 - 6 - 5), ("V5-RG-(9)", 9 - 4)]
)
def test_a_hulk_adds_5_to_the_defence_of_infantry_and_artillery(design, column):
    assert Clash([counter("A", 5, 1)], [counter("B", 5, 3, design)], rules=[HULKS]).step(A="attack B").column == column


@pytest.mark.parametrize(("face", "first"), [(1, 50), (6, 20)])
def test_hulks_are_taken_for_points_and_the_last_ends_the_battle(dice, face, first):
    dice(face)
    fight = Clash([counter("A", 5, 1)], rules=[HULKS])
    told = [as_seen(fight.battle.record, side).turns[0].events[0] for side in (0, 1)]
    assert (told[0].dice, told[0].place, told[1].place) == ((), None, (5, 3) if first == 50 else (5, 6))
    assert (fight.step(A="move to 5,3").score, fight.outcome) == (first, None)
    assert (fight.step(A="move to 5,6").outcome.score, fight.outcome.reason) == (70, "every hulk is taken")


@pytest.mark.parametrize(("design", "score"), [("H2-RG-(18)", 50), ("*H2-RG-(24)", 0)])
def test_the_storehouse_scores_for_a_ground_unit_that_is_in_it(design, score):
    fight = Clash([counter("A", 5, 1, design)], rules=[{"rule": "storehouse", "position": [5, 2], "points": 50}])
    assert [fight.step(A=f"move to 5,{row}").score for row in (2, 1)] == [score, 0]


def test_shock_is_rolled_for_the_first_turn_only():
    fight = Clash([counter("A", 5, 1)], rules=[{"rule": "shock", "side": KURITA}])
    assert [[each.unit for each in fight.step().last(events.DisruptionRolled)] for _ in range(2)] == [[1], []]


def lurking(design):
    rules = [{"rule": "hidden units", "side": KURITA, "kind": "infantry"}]
    return Clash(
        [counter("A", 5, 1, design)],
        [counter("B", 5, 6, INFANTRY, hidden=True)],
        rules=rules,
        orders=("all: hold fire", "all: hold"),
    )


def test_hidden_infantry_ambushes_a_unit_that_stops_beside_it_unless_esr_finds_it():
    assert lurking("H2-RG-(18)").step(A="move to 5,5; hold fire").column == 3 - 7 + 4 + 2
    assert [lurking(f"H2-RG-(18){chit}").step().state("B").is_hidden for chit in ("", "ESR")] == [True, False]


def test_an_unarmed_unit_can_be_told_to_close():
    assert Clash([counter("A", 5, 1, "V1-RG-(0)")], [counter("B", 5, 9)]).step(A="close to 1").at("A") == (5, 5)


def test_a_row_of_mines_falls_on_hexes():
    plan = read_plan("side Davion\nset-up\n5 mines from 3,3 to 9,3", load_scenario("galtor-2"))
    assert [mine.x for mine in plan.set_up.mines] == [3, 4, 6, 8, 9]


@pytest.mark.parametrize("blinds", [False, True])
def test_a_side_is_not_shown_the_enemys_mines(blinds):
    record = Clash([counter("A", 5, 1)], mines=[(9, 9)], options={"blinds": blinds}).battle.record
    assert [len(as_seen(record, side).scenario.mines) for side in (0, 1)] == [0, 1]


def test_a_blind_hides_what_a_unit_is_until_it_is_seen():
    enemy = counter("Dragon", 1, 15, "A2-EL-(25)", damage=1)
    fight = Clash([counter("A", 1, 1)], [enemy], column(*"." * 15), options={"blinds": True}).step()
    (view,), letter = fight.battle.view(DAVION).enemies, as_letter(dispatch_for(fight.battle.record, 0))
    assert (view.name[:5], view.kind, view.damage, view.position) == ("Blind", "blind", 0, (1, 15))
    assert ("Dragon" in letter, "A2-EL" in letter, view.name in letter) == (False, False, True)
    fight.step(A=f"close to 12 of {view.name}")
    assert "3/4" in next(row for row in as_letter(dispatch_for(fight.battle.record, 0)).splitlines() if "A2-EL" in row)


@pytest.mark.parametrize(
    ("own", "its", "is_lifted"), [("", "", False), ("ESR", "", True), ("ESR", "ECM", False), ("ESR/AEP", "ECM", True)]
)
def test_esr_lifts_a_blind_behind_a_hill_unless_it_is_jammed(own, its, is_lifted):
    forces = [counter("A", 1, 1, f"L3-RG-(6){own}")], [counter("B", 1, 4, f"L3-RG-(6){its}")]
    assert (
        Clash(*forces, column(".", ".5", ".", "."), options={"blinds": True}).step().state("B").is_identified
        == is_lifted
    )
