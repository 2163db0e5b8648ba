import pytest

from sim import Battle, InputError, load_scenario, run_batch
from sim.bots.table import parse_bot


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Admiral", "admiral"),
        (" ADMIRAL : 4 ", "admiral:4"),
        ("admiral:1", "admiral"),
        ("admiral:.25", "admiral:0.25"),
        ("admiral:4.0", "admiral:4"),
        ("Cadet", "cadet"),
    ],
)
def test_a_name_is_read_as_people_type_it(text, name):
    assert parse_bot(text).name == name


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("admirel", "did you mean admiral"),
        ("captain:4", "only the admiral"),
        ("admiral:", "cannot read the effort"),
        ("admiral:1,5", "cannot read the effort"),
        ("admiral:nan", "cannot read the effort"),
        ("admiral:-1", "cannot read the effort"),
        ("admiral:0", "expected 0.05 to 100"),
        ("admiral:101", "expected 0.05 to 100"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse_bot(text)


@pytest.mark.compiled
@pytest.mark.parametrize("name", ["iridium-duel", "age-of-iridium", "carrier-action", "trafalgar"])
def test_the_cadet_wins_some_battles_against_the_captain_but_far_from_half(name):
    scenario = load_scenario(name)
    wins = sum(
        run_batch(scenario, battles=300, seed=0, bots={side: "cadet"}, engine="compiled").winners[side]
        for side in scenario.sides
    )
    assert 0.04 < wins / 600 < 0.4


@pytest.mark.parametrize("name", ["twilight-10-3", "galtor-2", "destiny-skirmish", "bushwhack"])
def test_the_cadet_fights_otherwise_than_the_captain_on_the_ground(name):
    scenario = load_scenario(name)
    cadets, captains = (
        Battle(scenario, seed=1, bots=dict.fromkeys(scenario.sides, bot)) for bot in ("cadet", "captain")
    )
    cadets.run(5)
    captains.run(5)
    assert cadets.record.turns != captains.record.turns
