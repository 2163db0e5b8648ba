"""What holds for every scenario, whatever its rules."""

import pickle
from collections import Counter

import pytest

from render.text.report import battle_report
from render.text.scenario import briefing
from sim import Battle, load_record, load_scenario, save_record
from sim.battle.verify import first_difference
from sim.core.events import Damaged
from sim.core.status import Status
from sim.files.scenarios import shipped_names
from sim.space.scenario import NavalScenario
from tests.kit import SAMPLES

OWN = ("everything", "convoy", "depot", "raid", "reef", "shoals", "ford")
LARGE, OPENING = 40, 3  # units above which only so many turns are fought again, to keep the suite quick


def fought(scenario, seed=1, turns=None):
    battle = Battle(scenario, seed=seed)
    battle.run(turns)
    return battle.record


@pytest.fixture(
    scope="module",
    params=[*shipped_names(), *(SAMPLES / f"{name}-1.toml" for name in OWN)],
    ids=lambda name: str(name)[-16:],
)
def record(request):
    return fought(load_scenario(request.param))


@pytest.fixture
def opening(record):
    is_large = not isinstance(record.scenario, NavalScenario) and len(record.units) > LARGE
    return record.until(min(OPENING, len(record.turns) - 1)) if is_large else record


def test_it_ends_and_says_why(record):
    assert record.outcome.reason
    assert record.outcome.level in record.scenario.levels
    assert len(record.turns) - 1 <= record.scenario.heading.turn_limit


def test_the_seed_decides_the_battle_and_play_leaves_the_scenario_alone(opening):
    turns = len(opening.turns) - 1
    assert fought(opening.scenario, turns=turns) == opening
    assert fought(opening.scenario, seed=2, turns=turns).turns != opening.turns


def test_its_orders_alone_give_the_same_battle(record):
    assert first_difference(record) is None


def test_it_goes_on_the_same_after_saving_and_loading_at_any_turn(opening, tmp_path):
    record = opening
    battle = Battle(record.scenario, seed=record.seed)
    stride = 1 if len(record.turns) * len(record.units) < 300 else len(record.turns) // 3  # to keep it quick
    while battle.turn < len(record.turns) - 1:
        if battle.turn % stride == 0:
            save_record(battle.record, tmp_path / "battle.json")
        record_so_far = load_record(tmp_path / "battle.json") if battle.turn % stride == 0 else battle.record
        battle = Battle.resume(record_so_far)
        battle.step()
    assert battle.record == record


def test_it_can_be_taken_up_from_an_earlier_turn(record):
    turn = max(2, len(record.turns) - 1 - OPENING)
    battle = Battle.resume(record, turn=turn)
    assert (battle.turn, battle.outcome) == (turn, None)
    battle.run()
    assert battle.record == record
    assert Battle.resume(record).outcome == record.outcome


def test_a_pickled_battle_goes_on_the_same(opening):
    last = len(opening.turns) - 1
    battle = pickle.loads(pickle.dumps(Battle.resume(opening, turn=max(1, last - OPENING))))
    battle.run(last)
    assert battle.record == opening


def test_a_fork_has_its_own_dice_and_leaves_the_battle_as_it_was(opening, tmp_path):
    battle = Battle.resume(opening, turn=1)
    forks = [battle.fork(seed) for seed in (1, 1, 2)]
    assert [fork.view(side) for fork in forks for side in opening.scenario.sides] == [
        battle.view(side) for side in opening.scenario.sides
    ] * 3
    for each in (*forks, battle):
        each.step()
    first, again, other, true = (each.record.turns[-1] for each in (*forks, battle))
    assert (first, true) == (again, opening.turns[2])
    assert len({each.snapshot.dice for each in (first, other, true)}) == 3
    save_record(forks[0].record, tmp_path / "fork.json")
    assert first_difference(load_record(tmp_path / "fork.json")) is None


def test_the_damage_in_the_events_is_the_damage_in_the_state(record):
    taken = Counter()
    for turn in record.turns[1:]:
        for event in turn.events:
            if isinstance(event, Damaged):
                taken[event.ship] += event.points
    first, last = record.turns[0].snapshot.units, record.turns[-1].snapshot.units
    assert [end.damage - start.damage for start, end in zip(first, last, strict=True)] == [
        taken[unit] for unit in range(len(first))
    ]


def test_every_die_of_the_rules_is_in_the_record(record):
    for before, turn in zip(record.turns, record.turns[1:], strict=False):
        assert sum(len(event.dice) for event in turn.events) == turn.snapshot.dice[3] - before.snapshot.dice[3]


def test_what_has_left_the_field_never_changes(record):
    for before, turn in zip(record.turns, record.turns[1:], strict=False):
        if getattr(before.snapshot, "stage", 0) != getattr(turn.snapshot, "stage", 0):
            continue  # a campaign's next battle may bring it back
        for was, now in zip(before.snapshot.units, turn.snapshot.units, strict=True):
            assert (
                was == now or was.on_field or was.status == Status.WAITING or getattr(was, "carrier", None) is not None
            )


def test_every_unit_is_in_the_briefing_and_the_reports(record):
    for page in (briefing(record.scenario), battle_report(record), battle_report(record, dice=True)):
        text = "\n".join(line.plain for line in page)
        assert [unit.name for unit in record.units if unit.name not in text] == []


def test_a_fork_of_a_view_looks_the_same_to_its_side_and_plays_on(opening):
    battle = Battle.resume(opening, turn=1)
    for side in opening.scenario.sides:
        view = battle.view(side)
        forks = [view.fork(seed) for seed in (1, 1, 2)]
        assert [fork.view(side) for fork in forks] == [view] * 3
        assert forks[0].step() == forks[1].step()
        assert forks[0].record.turns[1].snapshot.dice != forks[2].record.turns[1].snapshot.dice


def test_a_view_offers_moves_that_can_be_given(opening):
    view = Battle.resume(opening, turn=1).view(opening.scenario.sides[0])
    moves = {unit.name: view.moves(unit.name) for unit in view.own[:4]}
    fork = view.fork(1)
    fork.step({name: each[-1].order for name, each in moves.items() if each})
    assert fork.turn == 2
    assert all(len({(move.position, move.course, move.speed) for move in each}) == len(each) for each in moves.values())
    assert all(objective.words for objective in view.objectives)
