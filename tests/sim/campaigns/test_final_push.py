"""The Final Push, against the book."""

import pytest

from sim import Battle, load_record, load_scenario, save_record
from sim.core.status import Status
from sim.ground.profiles.counters.events import Bought, SetAside


@pytest.fixture(scope="module")
def record():
    battle = Battle(load_scenario("galtor-final-push"), seed=3)
    battle.run()
    return battle.record


def opening(record, stage):
    return next(turn for turn in record.turns if turn.snapshot.stage == stage)


def test_the_second_battle_has_only_the_survivors_of_the_first_with_six_set_aside(record):
    turn, amphigeans = opening(record, 1), [n for n in record.scenario.stages[0].starts if record.units[n].side == 1]
    before, now = record.turns[turn.snapshot.turn - 1].snapshot.units, turn.snapshot.units
    aside = {event.unit for event in turn.events if isinstance(event, SetAside)}
    fielded = {n for n, state in enumerate(now) if state.on_field and state.controller == 1}
    assert (len(aside), fielded | aside) == (6, {n for n in amphigeans if before[n].status != Status.DESTROYED})
    assert [now[n].damage for n in amphigeans] == [before[n].damage for n in amphigeans]
    assert max(now[n].x for n in fielded) <= 24


def test_those_that_exit_join_the_third_and_score_nothing(record):
    turn = opening(record, 2)
    before = record.turns[turn.snapshot.turn - 1].snapshot.units
    joined = {n for n, state in enumerate(turn.snapshot.units) if state.on_field and state.controller == 1}
    exited = {n for n, state in enumerate(before) if state.has_exited}
    assert exited == {n for n in joined if not record.units[n].name.startswith("Kismet")} != set()
    assert record.scenario.stages[1].victory.awards == ()


def test_the_score_is_every_loss_and_salvage_and_the_storehouse_less_what_was_spent(record):
    events, last = [event for turn in record.turns for event in turn.events], record.turns[-1].snapshot.units
    signs = [1 - 2 * unit.side for unit in record.units]
    score = sum(-signs[n] * record.units[n].points for n, state in enumerate(last) if state.status == Status.DESTROYED)
    score += sum(10 * signs[event.unit] for event in events if type(event).__name__ == "Salvaged")
    score += sum(
        50 * signs[n]
        for n, s in enumerate(last)
        if s.on_field and (s.x, s.y) == (19, 17) and "Air" not in record.units[n].name
    )
    score -= sum(signs[event.unit] * record.units[event.unit].points for event in events if isinstance(event, Bought))
    assert record.outcome.score == score


def test_it_can_be_saved_between_battles_and_resumed(record, tmp_path):
    save_record(record.until(opening(record, 2).snapshot.turn - 1), tmp_path / "push.json")
    battle = Battle.resume(load_record(tmp_path / "push.json"))
    assert battle.run() == record.outcome
