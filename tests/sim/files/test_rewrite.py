"""Survivors, and damage that a unit brings to a battle."""

import attrs
import pytest

from sim import Battle, InputError, load_scenario
from sim.battle.corrections import corrected
from sim.battlespace.rules.parts import Place, System
from sim.core.status import Status
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from tests.hexkit import HexCase, craft, hexes, hull
from tests.kit import SAMPLES, Case, position, ship


def carried_on(record):
    scenario = scenario_from_data("second", survivors(record), "second")
    states = Battle(scenario, seed=1).record.turns[0].snapshot.units
    return scenario, {unit.name: state for unit, state in zip(scenario.units, states, strict=True)}


def essentials(state):
    """What a second battle must keep."""
    if not state.is_on_hexes:
        return state.damage, sorted(state.lost), state.lapsed_strikes
    frames = [
        (each.armour, each.structure, each.wing_hits, [h for h in each.hits if h[0]])
        for each in state.frames
        if each.place != Place.LOST
    ]
    return (
        frames,
        [(each.room, each.doors) for each in state.hangars],
        state.other_doors,
        state.is_drive_wrecked,
        state.troops,
    )


@pytest.mark.parametrize(("source", "turns"), [("age-of-iridium", 5), ("trafalgar", 8), (SAMPLES / "raid-1.toml", 5)])
@pytest.mark.parametrize("seed", range(4))
def test_survivors_carry_over_whole(source, turns, seed):
    battle = Battle(load_scenario(source), seed=seed)
    battle.run(turns)
    scenario, states = carried_on(battle.record)
    last = battle.record.turns[-1].snapshot
    for unit, state in zip(battle.record.units, last.units, strict=True):
        assert (unit.name in states) == (state.status != Status.DESTROYED)
        if state.on_field or state.status == Status.CARRIED:
            again = states[unit.name]
            assert (essentials(again), again.status, again.controller) == (
                essentials(state),
                state.status,
                state.controller,
            )
            assert again.place == pytest.approx(state.place, abs=1e-6)
            if state.is_on_hexes and state.fighters == len(state.frames):
                assert (again.volleys, again.damage) == (state.volleys, state.damage)
    assert len(scenario.mines) == len(battle.record.scenario.mines) - len(last.mines_gone)
    assert any(state.damage for state in states.values())


def test_those_who_left_come_back_and_a_prize_taken_away_does_not():
    tsarist = [ship("Gone", 100, design="jumper", speed=1), ship("Stay", 130), ship("Late", 300, arrival_turn=5)]
    nipponese = [ship("Prize", 100, design="jumper", speed=1, status="captured"), ship("Far", 900)]
    scenario, states = carried_on(Case(position(tsarist, nipponese), "all: jump").step(2).battle.record)
    assert list(states) == ["Gone", "Stay", "Late", "Far"]
    assert (scenario.ships[0].by_jump_point, states["Gone"].damage, scenario.ships[2].arrival_turn) == (True, 1, 3)


def test_a_side_with_no_survivors_is_written_for_editing(jumppoint, tmp_path):
    jumppoint(
        "run", "iridium-duel", "--seed", 1, "--bot", "Nipponese=drift", "--set", "striking=no", "--record", "a.json"
    )
    status, out, errors = jumppoint("new", "b", "--from", "a.json")
    assert (status, out, 'side "Nipponese" has no ships' in errors) == (0, "Wrote b.toml\n", True)


def test_damage_and_losses_on_hexes_take_effect():
    gun = craft(
        "Gun",
        hull(nose=["NL35", "NAC/10 (20)"]),
        damage={"Fore Left": 30, "structure": 7},
        lost=["2 x engine", "bay 1"],
        shots={"bay 2": [3]},
    )
    case = HexCase(hexes([gun]))
    state, view = case.state("Gun"), case.battle.view("Serpent").own[0]
    assert (state.frames[0].armour[1], state.frames[0].structure, state.volleys, view.thrust, view.damage) == (
        70,
        43,
        (0, 3),
        2,
        37,
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"damage": 5}, "a table by place, such as { nose = 5 }"),
        ({"damage": {"nose": 101}}, "from 0 to 100"),
        ({"damage": {"structure": 50}}, "from 0 to 49"),
        ({"lost": ["engin"]}, "did you mean engine?"),
        ({"lost": ["bay 2"]}, 'unknown system "bay 2"'),
        ({"lost": ["fighter door"]}, "no fighter door left"),
        ({"shots": {"bay 1": [21]}}, "from 0 to 20"),
    ],
)
def test_damage_that_a_unit_cannot_have_is_refused(keys, message):
    with pytest.raises(InputError) as caught:
        hexes([craft("Gun", hull(nose=["NAC/10 (20)"]), **keys)])
    assert message in str(caught.value)


def test_a_correction_on_hexes_changes_only_what_it_names():
    record = HexCase(hexes([craft("Ship", speed=2, damage={"aft": 5}, lost=["sensors"])])).step().battle.record
    was = record.turns[1].snapshot.units[0]
    moved = corrected(record, 0, {"position": "(4, 6)", "course": "9"}).turns[1].snapshot.units[0]
    assert (moved.place, moved.drift, moved.frames) == ((4, 6, 9, 2), (-2, 0), was.frames)
    hurt = corrected(record, 0, {"damage": "nose 12, structure: 3", "lost": "2 x engine"}).turns[1].snapshot.units[0]
    frame = attrs.evolve(was.frames[0], armour=(88, *[100] * 5), structure=47, hits=((System.ENGINE, 2),))
    assert hurt == attrs.evolve(was, frames=(frame,), damage=15)


def test_craft_aboard_a_carrier_that_the_referee_destroys_do_not_survive():
    serpent = [craft("Haruna", "Kyushu"), craft("Dojo", "Avenger", aboard="Haruna"), craft("Other")]
    record = corrected(HexCase(hexes(serpent)).battle.record, 0, {"status": "destroyed"})
    assert list(carried_on(record)[1]) == ["Other", "Far"]


def test_stored_survivors_still_open():
    state = Battle(load_scenario(SAMPLES / "survivors-1.toml"), seed=1).record.turns[0].snapshot.units[0]
    assert (state.damage, state.frames[0].hits, state.volleys[:2]) == (12 + 2, ((System.ENGINE, 2),), (0, 3))
