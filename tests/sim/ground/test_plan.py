"""The captain's plan for a whole side, in positions where one stance is plainly right."""

import re

import pytest

from sim import Battle, load_scenario, run_batch
from sim.battle.verify import first_difference
from sim.ground.profile import Blow
from sim.ground.profiles.strike.events import AttackRolled
from sim.ground.state.grid import hex_at, length
from tests.counterkit import DAVION, KURITA, Clash, counter
from tests.groundkit import CLAN, IS, SQUAD, Fight, card, column, unit
from tools.benchmark.plans import PLANS, ground_scenarios, plans_for

AUTO = "all: auto", "all: hold fire"
NORTH = [{"rule": "exit", "side": IS, "edge": "north"}]
STRONG, WEAK = card(damage="6/6/6"), card(damage="1/1/0", armour=4, structure=4)


def apart(fight, first, second):
    return length(hex_at(*fight.at(first)) - hex_at(*fight.at(second)))


def levels(scored_for, other):
    rows = [{"name": "Win", "winner": scored_for, "at_least": 10}, {"name": "Loss", "winner": other}]
    return {"scored_for": scored_for, "levels": rows}


@pytest.mark.usefixtures("dice")
class TestTargets:
    def test_of_two_at_one_price_it_fires_on_the_one_that_hurts(self):
        enemies = [unit("Mild", 4, 4, card(damage="1/1/0")), unit("Fierce", 6, 4, STRONG)]
        assert Fight([unit("A", 5, 2)], enemies).step(A="hold; auto").attacks == [("A", "Fierce")]

    def test_of_two_alike_it_fires_on_the_one_that_scores(self):
        enemies = [unit("Plain", 4, 4), unit("Prize", 6, 4, card("vehicle", move="8t"))]
        for kind, name in (("mech", "Plain"), ("vehicle", "Prize")):
            scoring = [{"side": CLAN, "kind": kind, "fate": "destroyed", "points": 20}]
            fight = Fight([unit("A", 5, 2)], enemies, scoring=scoring, victory=levels(IS, CLAN))
            assert fight.step(A="hold; auto").attacks == [("A", name)]


@pytest.mark.usefixtures("dice")
class TestStances:
    def test_a_fast_unit_does_not_run_ahead_of_the_slow(self):
        own = [unit("Fast", 1, 1, card(move="20")), unit("Slow", 2, 1), unit("Slower", 3, 1)]
        fight = Fight(own, [unit("B", 2, 50, WEAK)], [". . ."] * 50, orders=AUTO).step(3)
        assert fight.at("Slow")[1] > 12
        assert apart(fight, "Fast", "B") >= apart(fight, "Slow", "B") - 2

    @pytest.mark.parametrize(("its", "is_waiting"), [(STRONG, True), (WEAK, False)])
    def test_it_lets_a_stronger_enemy_come_and_waits_in_cover(self, its, is_waiting):
        rows = column(".", "w", *"." * 48)
        fight = Fight([unit("A", 1, 1)], [unit("B", 1, 50, its)], rows, orders=AUTO).step(2)
        assert (fight.at("A") == (1, 2)) == is_waiting

    @pytest.mark.parametrize(("scored_for", "other", "is_waiting"), [(CLAN, IS, True), (IS, CLAN, False)])
    def test_it_waits_out_a_clock_that_is_on_its_side(self, scored_for, other, is_waiting):
        keys = {"last_turn": 15, "victory": levels(scored_for, other)}
        fight = Fight([unit("A", 1, 1)], [unit("B", 1, 50, WEAK)], column(*"." * 50), orders=AUTO, **keys).step(2)
        assert (fight.at("A") == (1, 1)) == is_waiting

    @pytest.mark.parametrize(
        ("its", "for_a_kill", "for_an_exit", "leaves"),
        [(WEAK, 30, 5, False), (WEAK, 5, 30, True), (STRONG, 30, 5, True)],
    )
    def test_it_passes_up_an_exit_only_for_a_fight_that_it_can_win_and_that_pays_more(
        self, its, for_a_kill, for_an_exit, leaves
    ):
        scoring = [
            {"side": CLAN, "fate": "destroyed", "points": for_a_kill},
            {"side": IS, "fate": "exited", "points": for_an_exit},
        ]
        keys = {"scoring": scoring, "victory": levels(IS, CLAN)}
        fight = Fight([unit("A", 5, 2)], [unit("B", 5, 9, its)], None, NORTH, orders=AUTO, **keys).step()
        assert fight.state("A").has_exited == leaves

    @pytest.mark.parametrize(("for_withdrawing", "leaves"), [(-5, True), (-20, False)])
    def test_a_beaten_side_gets_out_if_that_saves_points(self, for_withdrawing, leaves):
        rules = [{"rule": "forced withdrawal", "side": IS, "edge": "north"}]
        scoring = [
            {"side": IS, "fate": "destroyed", "points": -20},
            {"side": IS, "fate": "withdrawn", "points": for_withdrawing},
        ]
        keys = {"scoring": scoring, "victory": levels(IS, CLAN)}
        fight = Fight([unit("A", 5, 2, WEAK)], [unit("B", 5, 9, STRONG)], None, rules, orders=AUTO, **keys).step()
        assert fight.state("A").on_field != leaves
        assert ("withdraw" in (order := fight.battle.record.turns[-1].orders["A"])) == leaves
        assert not order.startswith(("hold;", "-")) or not leaves

    @pytest.mark.parametrize(("help_turn", "gives_ground"), [(5, True), (None, False)])
    def test_the_weaker_side_gives_ground_while_help_is_coming(self, help_turn, gives_ground):
        relief = {"name": "Relief", "design": STRONG, "arrival_turn": 5, "deployment": {"enter": True, "edge": "north"}}
        own = [unit("A", 1, 10, card(damage="3/0/0")), *([relief] if help_turn else [])]
        fight = Fight(own, [unit("B", 1, 20, STRONG)], column(*"." * 30), orders=AUTO).step()
        assert (fight.at("A") == (1, 6)) == gives_ground

    @pytest.mark.parametrize(("its", "keeps_off"), [(card(damage="3/1/0"), True), (card(damage="1/1/1"), False)])
    def test_it_keeps_the_range_against_an_enemy_that_is_strong_only_close_in(self, its, keeps_off):
        own = [unit("A", 1, 10, card(damage="6/6/0"))]
        fight = Fight(own, [unit("B", 1, 14, its)], column(*"." * 30), orders=AUTO).step()
        assert (apart(fight, "A", "B") >= 6) == keeps_off


@pytest.mark.usefixtures("dice")
class TestVocabulary:
    """The Clan moves second, under the captain."""

    ORDERS = "all: hold; hold fire", "all: auto"

    @pytest.mark.parametrize(("damage", "blow"), [("1/0/0", Blow.CHARGE), ("6/0/0", Blow.WEAPONS)])
    def test_it_charges_when_that_does_more_than_its_guns(self, damage, blow):
        """The charge does 1 for its size and 2 for its speed, and costs it 2."""
        runner = unit("B", 1, 6, card(size=1, move="24", damage=damage))
        fight = Fight([unit("A", 1, 1, WEAK)], [runner], column(*"." * 9), orders=self.ORDERS).step()
        assert ([each.blow for each in fight.last(AttackRolled)], fight.balks) == ([blow], [])
        assert first_difference(fight.battle.record) is None

    def test_it_gets_behind_an_enemy_that_has_moved(self):
        orders = "all: hold; face south; hold fire", "all: auto"
        fight = Fight([unit("A", 10, 10)], [unit("B", 10, 12, card(move="12"))], orders=orders).step()
        assert [each.is_from_behind for each in fight.last(AttackRolled)] == [True]

    @pytest.mark.parametrize(("move", "least", "most"), [("4", 1, 3), ("12", 5, 12)])
    def test_moving_first_it_stays_where_a_fast_enemy_cannot_get_behind_it(self, move, least, most):
        enemy = unit("B", 10, 15, card(move=move, damage="1/1/1"))
        fight = Fight([unit("A", 10, 9, card(damage="5/5/0"))], [enemy], orders=AUTO).step()
        assert least <= apart(fight, "A", "B") <= most

    @pytest.mark.parametrize(("row", "rides"), [(30, True), (10, False)])
    def test_a_squad_rides_to_a_distant_fight(self, row, rides):
        own = [unit("Omni", 1, row, card(move="12", specials="OMNI")), unit("Squad", 2, row, SQUAD)]
        fight = Fight([unit("A", 1, 1, WEAK)], own, orders=self.ORDERS).step()
        assert (fight["Squad"]["status"] == "carried") == rides

    @pytest.mark.parametrize(("its", "opponent"), [(STRONG, "Near"), (WEAK, "Heavy")])
    def test_it_refuses_a_much_stronger_challenger(self, its, opponent):
        challengers = [unit("Heavy", 5, 2, its | {"size": 4}), unit("Near", 5, 9, WEAK)]
        orders = "Heavy: hold; attack B\nNear: hold; hold fire", "all: auto"
        fight = Fight(
            challengers, [unit("B", 5, 12)], None, [{"rule": "honour", "side": CLAN, "level": 1}], orders=orders
        )
        assert fight.step().state(opponent).repute.duel == fight.number("B")

    def test_too_few_guards_all_go_to_one_console(self):
        rules = [{"rule": "consoles", "side": CLAN, "hexes": {"A": [5, 10], "B": [25, 10]}}]
        guards = [unit("Near", 5, 12), unit("Next", 8, 12), unit("Other", 19, 12, card(move="30"))]
        fight = Fight([unit("A", 15, 1)], guards, None, rules, orders=self.ORDERS).step(2)
        assert [length(hex_at(*fight.at(name)) - hex_at(5, 10)) for name in ("Near", "Next", "Other")] == [1, 1, 1]


def test_the_unarmed_flee_into_cover():
    rows = column(*"." * 8, "b", *"." * 11)
    fight = Clash([counter("Truck", 1, 11, "V1-RG-(0)")], [counter("B", 1, 20)], rows, orders=AUTO).step()
    assert fight.at("Truck") == (1, 9)


def test_a_side_that_stays_to_fight_sends_its_fastest_to_save_the_forfeit():
    rules = [
        {"rule": "exit", "side": DAVION, "edge": "north"},
        {"rule": "race", "side": DAVION, "before": "Late", "mech": 1, "other": 1, "forfeit": 100},
    ]
    own = [counter("Slow", 5, 2, "A1-EL-(23)"), counter("Fast", 6, 2, "V7-GR-(4)")]
    enemies = [counter("B", 5, 20, "L1-GR-(8)"), counter("Late", 30, 30, "V8-GR-(2)", formation="Late")]
    fight = Clash(own, enemies, rules=rules, orders=AUTO).step()
    assert [fight.state(name).has_exited for name in ("Slow", "Fast")] == [False, True]


def test_a_drop_lands_together_and_out_of_range_on_the_side_away_from_the_strongest():
    own = [counter(name, deployment={"drop": True}) for name in "ABC"]
    enemies = [counter("Ship", 12, 15, "Union-RG-(39)"), counter("Picket", 16, 15)]
    fight = Clash(own, enemies, orders=AUTO, seed=3)
    orders = fight.step().battle.record.turns[-1].orders
    landed = [hex_at(*map(int, re.search(r"move to (\d+), ?(\d+)", orders[name]).groups())) for name in "ABC"]
    assert min(length(spot - hex_at(16, 15)) for spot in landed) > 6
    assert min(length(spot - hex_at(12, 15)) for spot in landed) > 10
    assert length(landed[1] - landed[0]) <= 7  # the first may have strayed by 6


def test_a_batch_counts_each_objective():
    scenario = load_scenario("twilight-9")
    battles = [Battle(scenario, seed=seed) for seed in range(6)]
    for each in battles:
        each.run()
    winston = [unit.name for unit in scenario.units].index("Ariana Winston")
    fallen = sum(each.record.turns[-1].snapshot.units[winston].word == "destroyed" for each in battles)
    counts = {
        (each.side, each.name): each.achieved for each in run_batch(scenario, battles=6, seed=0, jobs=1).objectives
    }
    assert counts[CLAN, "Ariana Winston is destroyed"] == fallen > 0
    assert counts[IS, "Ariana Winston is functional or crippled"] == 6 - fallen


def test_special_rules_have_objectives_too():
    assert (1, "Every hulk is taken") in load_scenario("galtor-2").objective_names
    rules = [{"rule": "storehouse", "position": [5, 5], "points": 50}]
    fight = Clash([counter("A", 5, 5)], rules=rules, last_turn=1)
    summary = run_batch(fight.scenario, battles=2, seed=0, jobs=1)
    assert [(each.side, each.achieved) for each in summary.objectives] == [(DAVION, 2), (KURITA, 0)]


@pytest.mark.parametrize(
    ("name", "words"), [("destiny-skirmish", "It reaches 10 points"), ("bushwhack", "It takes an enemy out")]
)
def test_a_skirmish_tells_of_its_objectives(name, words):
    summary = run_batch(load_scenario(name), battles=4, seed=0, jobs=1)
    assert sum(each.achieved for each in summary.objectives if each.name == words) >= 4 - summary.winners["draw"] > 0


def test_every_simple_plan_reads_in_every_ground_scenario():
    for scenario in ground_scenarios():
        read = plans_for(scenario, 1)
        lacking = ["run for the exit"] if scenario.heading.rules == "destiny" else []
        assert [name for name in PLANS if name not in read] == lacking
