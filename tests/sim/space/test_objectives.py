"""Objectives, reinforcements and breaking off."""

import re

import icepool
import pytest
import tomli_w

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from render.text.report import battle_report
from render.text.report_json import battle_json
from render.text.scenario import briefing
from sim import Battle, InputError, load_scenario, run_batch
from sim.batch.parameters import find_value
from sim.battle.post.desk import open_mailbag
from sim.battle.post.turns import play_turn, start_game
from sim.battle.verify import first_difference
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from sim.space.events import ArrivalRolled, BrokeOff
from tests.kit import DESIGNS, SAMPLES, Case, armed, every_throw, same_odds, ship
from tests.twins import all_that_it_can_get

TABLE = {"edges": {"x": [0, 200], "y": [0, 200]}}
GATES = [
    {"kind": "jump point", "name": name, "position": [x, 100], "radius": 3} for name, x in (("Near", 20), ("Far", 60))
]
MORE = {
    "gunship": armed("20 x A battery F P S A", mass=200),
    "station": armed(thrust=0),
    "brawler": armed("20 x C battery F P S A"),
}
CRUISER = 138  # points


def data_of(red, objectives, blue=None, blues=(), field=TABLE, red_keys=(), **keys):
    sides = [
        {"name": "Red", "ships": red, "objectives": [{"name": "Task"} | each for each in objectives]} | dict(red_keys),
        {"name": "Blue", "ships": blue or [ship("Foe", 190, 190)]} | ({"objectives": list(blues)} if blues else {}),
    ]
    return {"designs": DESIGNS | MORE, "field": field, "sides": sides, "options": {"striking": False}} | keys


def scenario_of(*args, **keys):
    return scenario_from_data("case", data_of(*args, **keys), "case")


def case_of(*args, plan="all: hold fire", **keys):
    return Case(scenario_of(*args, **keys), plan)


def stands(case, number=0):
    return battle_json(case.battle.record)["objectives"][number]["status"]


def score(case):
    return case.battle.view("Red").score


@pytest.mark.parametrize(
    ("to", "status"), [("east edge", "achieved"), ("EAST", "achieved"), ("north", "failed"), (None, "achieved")]
)
def test_to_exit_counts_only_the_named_edge_and_costs_nothing(to, status):
    task = {"goal": "exit", "ships": "Ajax", "points": 70} | ({"to": to} if to else {})
    case = case_of([ship("Ajax", 195, speed=10), ship("Stay", 5)], [task]).step()
    assert (stands(case), score(case)) == (status, 70 if status == "achieved" else 0)


@pytest.mark.parametrize(
    ("to", "status"), [("Far", "failed"), ("near", "achieved"), ("jump point", "achieved"), ("east", "failed")]
)
def test_to_exit_counts_only_the_named_jump_point(to, status):
    fleet, field = [ship("Ajax", 15, design="jumper", speed=5), ship("Stay", 5)], TABLE | {"terrain": GATES}
    assert (
        stands(case_of(fleet, [{"goal": "exit", "ships": "Ajax", "to": to}], field=field).step(Ajax="-; jump"))
        == status
    )


def test_points_come_for_each_ship_and_once_for_enough():
    fleet = [ship(name, x, design="cruiser", speed=10) for name, x in (("A", 195), ("B", 185), ("C", 175))]
    case = case_of(fleet, [{"goal": "exit", "at_least": 2, "points": 1000, "points_each": 10, "times_price": 0.5}])
    assert [score(case.step()) for _ in range(3)] == [10 + CRUISER / 2, 1020 + CRUISER, 1030 + 1.5 * CRUISER]


@pytest.mark.parametrize(("by", "status"), [(1, "failed"), (2, "achieved")])
def test_a_last_turn_is_kept_to(by, status):
    case = case_of([ship("Ajax", 185, speed=10), ship("Stay", 5)], [{"goal": "exit", "ships": "Ajax", "by": by}])
    assert stands(case.step(3)) == status


def test_a_delivery_to_a_place_stands_when_she_has_gone_on():
    task = {"goal": "deliver", "position": [32, 100], "radius": 2, "points_each": 5}
    case = case_of([ship("Ajax", 10, speed=10), ship("Stay", 5)], [task])
    assert [score(case.step()) for _ in range(4)] == [0, 5, 5, 5]
    assert first_difference(case.battle.record) is None


def test_a_delivery_to_a_ship_is_made_by_docking():
    task = {"goal": "deliver", "ships": "Ajax", "to": "Base", "wins": True}
    case = case_of([ship("Ajax", 10), ship("Base", 12, design="station")], [task])
    assert case.step().outcome is None
    assert case.step(Ajax="dock with Base").outcome.winner == "Red"


def test_a_place_must_be_held_for_turns_running_with_no_enemy_in_it():
    task = {"goal": "hold", "position": [100, 100], "radius": 5, "turns": 3, "wins": True}
    case = case_of([ship("Ajax", 100)], [task], [ship("Foe", 70, speed=10)]).step(5)
    assert (case.outcome, case.battle.view("Red").objectives[0].progress) == (None, "held for 2 of 3 turns")
    assert (case.step().outcome.winner, case.outcome.reason) == ("Red", 'the Red side achieved "Task"')


def test_a_resumed_battle_remembers_its_progress():
    task = {"goal": "hold", "position": [100, 100], "radius": 5, "turns": 3, "wins": True}
    battle = Battle.resume(case_of([ship("Ajax", 100)], [task]).step(2).battle.record)
    battle.step({"Ajax": "-", "Foe": "-"})
    assert battle.outcome.winner == "Red"


def test_to_survive_is_judged_on_its_turn():
    task = [{"goal": "survive", "until": 3, "points": 9}]
    case = case_of([ship("Ajax", 100)], task)
    assert [score(case.step()) for _ in range(4)] == [0, 0, 9, 9]
    assert stands(case_of([ship("Ajax", 175, speed=10)], task).step(3)) == "failed"


@pytest.mark.parametrize(
    ("foe", "achieved"),
    [
        ({}, set()),
        ({"lost": ["drive", "drive"]}, {"disable"}),
        ({"status": "struck"}, {"disable", "destroy"}),
        ({"status": "captured"}, {"disable", "destroy", "capture"}),
    ],
)
def test_what_counts_as_destroyed_disabled_and_captured(foe, achieved):
    tasks = [{"name": goal, "goal": goal, "ships": "Foe"} for goal in ("destroy", "disable", "capture")]
    case = case_of([ship("Ajax", 100)], tasks, [ship("Foe", 110, **foe), ship("Other", 190)])
    assert {each.name for each in case.battle.view("Red").objectives if each.status == "achieved"} == achieved


def test_to_protect_wins_when_the_battle_ends_and_may_end_it_by_failing():
    guard = [{"name": "Guard", "goal": "protect", "ships": "Foe", "wins": True, "ends_battle": True}]
    fleets = [ship("Ajax", 100, design="gunship")], [], [ship("Foe", 105, design="cruiser"), ship("Other", 190)], guard
    assert case_of(*fleets, turn_limit=2).step(2).outcome.winner == "Blue"
    outcome = case_of(*fleets, plan="all: fire at will").step().outcome
    assert (outcome.winner, outcome.reason) == ("Red", 'the Blue side failed to achieve "Guard"')


def test_an_objective_that_wins_beats_the_score_and_the_table():
    levels = [{"name": "Great", "winner": "Red", "at_least": 900}, {"name": "Small", "winner": "Red", "at_least": 500}]
    levels += [{"name": "Even"}, {"name": "Rout", "winner": "Blue", "at_most": -1}]
    fleet = [ship("Ajax", 195, speed=10), ship("Lost", 180, 180, status="captured"), ship("Stay", 5)]
    outcome = (
        case_of(fleet, [{"goal": "exit", "ships": "Ajax", "wins": True}], victory={"levels": levels}).step().outcome
    )
    assert (outcome.winner, outcome.level, outcome.score < 0) == ("Red", "Small", True)


def test_the_battle_goes_on_without_an_enemy_while_an_objective_can_be_achieved():
    gone = [ship("Foe", 195, speed=10)]
    case = case_of([ship("Ajax", 165, speed=10)], [{"goal": "exit", "to": "east", "points": 1}], gone)
    assert case.step(3).outcome is None
    assert (case.step().outcome.winner, stands(case)) == ("Red", "achieved")
    too_late = case_of([ship("Ajax", 165, speed=10)], [{"goal": "exit", "by": 2}], gone)
    assert too_late.step(2).outcome.reason == "the Red side holds the field"


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
@pytest.mark.parametrize(
    "task",
    [
        *({"goal": "exit", "to": way} for way in ("north", "south", "east", "west", "Far")),
        {"goal": "deliver", "position": [120, 40], "radius": 3},
        {"goal": "deliver", "position": [60, 40], "radius": 10},
        {"goal": "hold", "position": [60, 40], "radius": 12, "turns": 5},
        {"goal": "deliver", "ships": "Ajax", "to": "Base"},
    ],
    ids=str,
)
def test_the_captain_runs_any_errand_from_the_data_alone(task, movement):
    field = TABLE | {"terrain": [*GATES, {"kind": "planet", "position": [60, 40], "radius": 5}]}
    fleet = [ship("Ajax", 8, design="jumper", speed=6), ship("Base", 70, 150, "station")]
    foe = [ship("Foe", 190, 190, "station")]
    scenario = scenario_of(
        fleet, [{"ships": "Ajax", "wins": True} | task], foe, field=field, options={"movement": movement}
    )
    assert Battle(scenario, seed=2).run().reason == 'the Red side achieved "Task"'


def test_an_escort_stays_by_her_ward_and_a_raider_goes_for_it():
    fleet = [ship("Ward", 10, design="jumper", speed=6), ship("Guard", 10, 140, "gunship", speed=6)]
    case = case_of(
        fleet, [{"goal": "exit", "to": "east", "ships": "Ward"}], [ship("Foe", 10, 10, "station")], plan="all: auto"
    )
    ward, guard = case.step(8).state("Ward"), case.state("Guard")
    assert ward.range_to(guard) < 20
    prey = [ship("Decoy", 100, 110, "cruiser"), ship("Foe", 100, 70, "cruiser")]
    hunter = [ship("Ajax", 100, 95, "brawler")]
    for tasks, is_south in (([], False), ([{"goal": "destroy", "ships": "Foe"}], True)):
        assert (case_of(hunter, tasks, prey, plan="all: auto").step(3).state("Ajax").y < 95) == is_south


def test_reinforcements_come_together_on_one_roll(dice):
    fleet = [ship("Ajax", 5), *(ship(name, 20, arrival_turn=2, arrival_roll=5) for name in "BC")]

    def arrived():
        case = case_of(fleet, []).step(2)
        assert case["B"]["status"] == case["C"]["status"]
        return case["B"]["on_field"]

    assert same_odds(every_throw(dice, 1, 6, arrived), icepool.d6 >= 5)
    dice(1, 1, 5)
    case = case_of(fleet, []).step(3)
    assert [each.is_coming for each in case.events(ArrivalRolled)] == [False, False, True]
    assert "B" in [each.name for each in case.battle.view("Red").own]


def test_reinforcements_come_the_turn_after_an_objective():
    task = {"goal": "deliver", "ships": "Ajax", "position": [30, 100], "radius": 1}
    case = case_of([ship("Ajax", 10, speed=10), ship("Late", 20, arrival_when="task")], [task])
    assert [case.step()["Late"]["on_field"] for _ in range(3)] == [False, False, True]


def test_a_ship_that_will_never_be_called_does_not_keep_her_side_in_the_fight():
    fleet = [ship("Ajax", 195, speed=10), ship("Late", 20, arrival_when="Task")]
    assert case_of(fleet, [{"goal": "destroy"}]).step().outcome.reason == "the Blue side holds the field"


@pytest.mark.parametrize(("percent", "has_ended"), [(50, True), (51, False)])
def test_a_fleet_breaks_off_at_its_stated_loss(percent, has_ended):
    fleet = [ship("Ajax", 5), ship("Lost", 180, 180, status="captured")]
    case = case_of(fleet, [], red_keys={"breaks_off_at": percent}).step()
    assert (len(case.events(BrokeOff)), case.outcome and case.outcome.winner) == (
        (1, "Blue") if has_ended else (0, None)
    )


def test_a_fleet_that_has_broken_off_withdraws_whatever_its_orders():
    fleet, wait = (
        [ship("Ajax", 15), ship("Lost", 180, 180, status="captured")],
        {"name": "Wait", "goal": "survive", "until": 9},
    )
    case = case_of(fleet, [], blues=[wait], red_keys={"breaks_off_at": 50}, plan="all: move to 100,100").step(8)
    assert case["Ajax"]["status"] == "withdrawn"
    assert first_difference(case.battle.record) is None


def replayed(name, written, seed):
    """Return a shipped battle's score after each turn, and that of its twin under the same orders."""
    battle = Battle(load_scenario(name), seed=seed)
    battle.run()
    twin, scores = Battle(written, seed=seed, bots=dict.fromkeys(written.sides, "drift")), []
    first = Battle(battle.record.scenario, seed=seed, bots=dict.fromkeys(written.sides, "drift"))
    for turn in battle.record.turns[1:]:
        scores.append([(each.step(turn.orders), each.view(written.sides[0]).score)[1] for each in (first, twin)])
    return scores


def test_iridiums_scoring_is_shorthand_for_objectives():
    data = load_scenario("iridium-duel").heading.data
    losses = {"name": "Losses", "goal": "destroy", "times_price": 1}
    flight = {"name": "Flight", "goal": "destroy", "fate": ["exited", "withdrawn"], "times_price": 0.5}
    sides = [side | {"objectives": [losses, flight]} for side in data["sides"]]
    written = scenario_from_data("twin", data | {"sides": sides, "victory": {"scoring": "objectives"}}, "twin")
    scores = replayed("iridium-duel", written, 3)
    assert all(old == new for old, new in scores)
    assert any(old for old, _ in scores)


def test_a_batch_counts_each_objective_and_the_shorthands_too():
    summary = run_batch(load_scenario("trafalgar"), battles=3, seed=0, engine="plain", jobs=1)
    wind = next(unit.status for unit in summary.units if unit.name == "Winter Wind")
    counts = {(each.name, each.side): each.achieved for each in summary.objectives}
    assert counts["Winter Wind boarded", "Serpent"] == wind.get("captured", 0)
    assert counts["Winter Wind escapes", "Ghost Bear"] == wind.get("jumped", 0)


@pytest.mark.parametrize(
    ("path", "read"),
    [
        ("Vigil.turns", lambda each: next(o.turns for o in each.objectives if o.name == "Vigil")),
        ("Tumbler.speed", lambda each: -2 * next(r.dy for r in each.field.regions if r.name == "Tumbler")),
        ("dust cloud.radius", lambda each: next(r.radius for r in each.field.regions if r.effect.word == "dust cloud")),
        ("Monks.breaks_off_at", lambda each: each.breaks_off_at[3]),
    ],
)
def test_a_sweep_reaches_the_figures_of_objectives_and_terrain(path, read):
    assert read(find_value(load_scenario(SAMPLES / "reef-1.toml"), [path]).turned(7, False)) == 7


def test_the_briefing_and_the_report_state_each_objective():
    task = {"goal": "exit", "to": "east", "at_least": 1, "by": 4, "points": 70, "ends_battle": True}
    case = case_of([ship("Ajax", 195, speed=10), ship("Stay", 5)], [task]).step()
    words = "Red, Task: Take at least 1 of the Red ships out by the east edge, by turn 4. "
    words += "It wins 70 points. It ends the battle."
    assert words in [each.plain.strip() for each in briefing(case.scenario)]
    assert "Red, Task: 1 of 2 out, with 1 needed. It is achieved." in [
        each.plain.strip() for each in battle_report(case.battle.record)
    ]


SECRETS = (
    [],
    [{"name": "Hush", "goal": "deliver", "position": [190, 190], "radius": 9, "points": 50, "secret": True}],
    [{"name": "Knife", "goal": "destroy", "ships": "Ajax", "wins": True, "secret": True}],
    [{"name": "Squat", "goal": "hold", "position": [190, 190], "radius": 9, "turns": 9, "secret": True}],
)


@pytest.mark.parametrize("has_fog", [False, True])
def test_nothing_that_a_side_gets_depends_on_anothers_secret_objective(has_fog, tmp_path):
    def all_that_red_gets(secrets):
        fleet, task = [ship("Ajax", 5), ship("Guard", 5, 120, "gunship")], {"goal": "survive", "until": 9}
        scenario = scenario_of(fleet, [task], blues=secrets, options={"fog_of_war": has_fog})
        record, _ = start_game(scenario, 3, (), {"Red": "captain", "Blue": "drift"})
        for _ in range(2):
            record = play_turn(record, open_mailbag(record, ()))
        assert all(each["name"] in as_letter(dispatch_for(record, 1)) for each in secrets)
        return dict(all_that_it_can_get(record, 0, [], tmp_path))

    first, *others = map(all_that_red_gets, SECRETS)
    assert [[what for what in first if first[what] != other[what]] for other in others] == [[], [], []]


def test_under_fog_a_side_knows_the_ships_that_its_briefing_names():
    scenario = scenario_of(
        [ship("Ajax", 5)], [{"goal": "destroy", "ships": "Foe", "secret": True}], options={"fog_of_war": True}
    )
    battle = Battle(scenario, seed=1)
    assert [battle.view(side).enemies[0].name for side in scenario.sides] == ["Foe", "Contact 1"]


def test_survivors_leave_the_objectives_behind():
    battle = Battle(load_scenario(SAMPLES / "reef-1.toml"), seed=1)
    battle.run(2)
    later = scenario_from_data("later", survivors(battle.record), "later")
    assert (later.objective_names, later.contenders) == ((), ("League", "Pirates", "Monks"))


FLEET = [ship("Ajax", 5), ship("Base", 9, design="station"), ship("Late", 20, arrival_turn=9)]
PLANET = {"terrain": [{"kind": "planet", "position": [60, 40], "radius": 5}]}


@pytest.mark.parametrize(
    ("task", "field", "message"),
    [
        ({"goal": "destroy", "ships": "Fo"}, TABLE, 'unknown ship "Fo"; did you mean Foe'),
        ({"goal": "destroy", "ships": "Ajax"}, TABLE, "never be met: Ajax is no enemy"),
        (
            {"goal": "destroy", "at_least": 2},
            TABLE,
            "never be met: it asks for at least 2 of the enemy ships, and there is 1",
        ),
        ({"goal": "destroy", "kind": "merchant"}, TABLE, "never be met: .* there are none"),
        ({"goal": "exit", "ships": "Foe"}, TABLE, "never be met: Foe is not this side's"),
        ({"goal": "exit"}, TABLE, "never be met: Base has no drive"),
        ({"goal": "exit", "ships": "Ajax", "to": "east"}, {}, "never be met: the field has no edges"),
        ({"goal": "exit", "ships": "Late", "by": 5}, TABLE, "never be met: Late does not arrive until turn 9"),
        ({"goal": "exit", "ships": "Ajax", "to": "Far"}, {"terrain": GATES}, "never be met: Ajax has no jump drive"),
        ({"goal": "exit", "ships": "Ajax", "to": "Farr"}, {"terrain": GATES}, 'unknown to "Farr"; did you mean Far'),
        (
            {"goal": "deliver", "ships": "Ajax", "to": "Late"},
            TABLE,
            "never be met: Late is not a ship of this side with docks",
        ),
        (
            {"goal": "hold", "position": [60, 40], "radius": 4},
            PLANET,
            "never be met: its place is wholly inside the planet",
        ),
        ({"goal": "hold", "position": [-9, 40], "radius": 4}, TABLE, "never be met: its place is off the table"),
        ({"goal": "hold", "position": [9, 40], "radius": 4, "turns": 61}, TABLE, "never be met: it takes 61 turns"),
        ({"goal": "survive", "until": 61}, TABLE, "never be met: the battle ends after turn 60"),
        ({"goal": "survive"}, TABLE, "until is missing"),
        ({"goal": "destroy", "turns": 2}, TABLE, "an objective to destroy has no turns"),
        ({"goal": "destroy", "by": 2, "points_each": 1}, TABLE, "remove by"),
        ({"goal": "conquer"}, TABLE, 'unknown goal "conquer"'),
    ],
)
def test_a_fault_is_named_with_its_line(task, field, message, tmp_path):
    text = tomli_w.dumps(data_of(FLEET, [task], field=field))
    (tmp_path / "case.toml").write_text(text)
    with pytest.raises(InputError) as error:
        load_scenario(tmp_path / "case.toml")
    [problem], lines = error.value.problems, text.splitlines()
    assert re.search(message, problem.message)
    assert "Task" in "".join(lines[max(0, problem.line - 6) : problem.line + 1])


@pytest.mark.parametrize(
    ("secret", "when", "message"), [(False, "Tusk", "did you mean Task"), (True, "Task", "is secret")]
)
def test_an_arrival_waits_on_an_objective_that_all_know(secret, when, message):
    with pytest.raises(InputError, match=message):
        scenario_of([ship("Ajax", 5), ship("Late", 9, arrival_when=when)], [{"goal": "destroy", "secret": secret}])
