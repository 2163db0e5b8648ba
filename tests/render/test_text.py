import pytest

from render.text.battlespace.sentences import CHECKS
from render.text.ground.refusals import BALKS
from render.text.naval.refusals import REFUSALS
from render.text.naval.sentences import CAUSES
from render.text.orders import read_back
from render.text.report import battle_report, standing_in_words
from render.text.scenario import briefing
from sim import Battle, Outcome, load_orders, load_scenario
from sim.battlespace.events import Check
from sim.core.status import Cause
from sim.ground.events import Balk
from sim.space.events import Refusal
from tests.kit import CRUISER_SYSTEMS, IRIDIUM, SAMPLES, Case, armed, position, ship


def text_of(page):
    return "".join(line.plain + "\n" for line in page)


def test_the_fates_say_what_a_group_is_and_who_carries_it():
    page = battle_report(Battle(load_scenario("carrier-action"), seed=1).record)
    assert ["Blue", "interceptor", "group", "18", "6/6", "carried", "by", "Resolute"] in [
        row.plain.split() for row in page
    ]


@pytest.mark.parametrize(
    ("winner", "level", "words"),
    [
        ("Kurita", "Decisive Victory", "Kurita leads"),
        ("Clan", "Marginal Clan victory", "Marginal Clan victory"),
        ("both", "Victory", "Victory for both sides"),
        (None, "Draw", "Draw"),
    ],
)
def test_a_standing_says_whose_it_is(winner, level, words):
    assert standing_in_words(Outcome(winner, level, 0.0, "")) == words


def test_guns_off_the_board_are_not_waiting_and_no_wreck_salvages():
    battle = Battle(load_scenario("galtor-1"), seed=3)
    battle.run()
    text = " ".join(text_of(battle_report(battle.record)).split())
    assert "Long Tom Ar2 Ar2-VT-(30) 36 4/4 off the board" in text
    assert text.index("O'Neill V4-2 salvages") < text.index("O'Neill V4-2 is destroyed")


@pytest.fixture
def skirmish(dice):
    dice(6, 5, 1, 6, *[1] * (CRUISER_SYSTEMS - 1), 6)
    scenario = position([ship("Variag", 300, design=armed("A battery F"))], [ship("Asama", 310, design="cruiser")])
    return Case(scenario, "Variag: +9").step().battle.record


def test_a_turn_as_a_story(skirmish):
    text = text_of(battle_report(skirmish))
    assert "Variag cannot move as ordered, for want of thrust" in text
    assert "Asama takes 3 from Variag: 8 of 11 left. Her drive is hit. She strikes her colours." in text
    assert text.endswith("Tactical Tsarist victory after 1 turn: the Tsarist side holds the field. Score -138.\n")


def test_a_turn_with_every_die(skirmish):
    text = text_of(battle_report(skirmish, dice=True))
    assert "Variag (+9) moves to (300, 100), course 3, speed 0." in text
    assert 'Variag fires her A battery at Asama, 10.0" away, hitting on 4+, double on 6: 3 damage. [6 5 1]' in text
    assert "Asama strikes her colours. [6]" in text


def test_every_refusal_cause_and_check_has_words():
    on_the_ground = {Cause.PHYSICAL_ATTACK, Cause.CRITICAL_HIT, Cause.EARLIER_FIGHTING}
    on_the_ground |= {Cause.AMMUNITION, Cause.PILOT_KILLED, Cause.INJURY}
    assert (set(CAUSES), set(CHECKS), set(BALKS)) == (set(Cause) - on_the_ground, set(Check), set(Balk))
    assert set(REFUSALS) == set(Refusal)


def test_the_briefing_follows_the_data_and_says_what_is_ours():
    text = text_of(briefing(IRIDIUM))
    for phrase in (
        "16 at x <= 40",
        "-1,200 or less",
        "Tsarist side 2 levels",
        "Every design is our own",
        "later editions",
    ):
        assert phrase in text
    assert "Corona:" not in text_of(briefing(load_scenario("iridium-duel")))


def test_orders_read_back():
    scenario = load_scenario(SAMPLES / "picket-1.toml")
    assert text_of(read_back(load_orders(SAMPLES / "picket-orders-1.txt", scenario), scenario)).splitlines()[2:] == [
        "  Tsarist, turn 1:",
        "    Variag: turn 1 point to starboard and slow down by 3.",
        "  Tsarist, turns 2 to 3:",
        "    Variag: turn 1 point to port and speed up by 2, fire at Asama.",
        "  Tsarist, every turn:",
        "    Variag, when less than 50% of its hull is intact: make for the way out and leave.",
        "    Every prize: make for the way out and leave.",
        "    Every ship with no other order: the bot steers, the bot fires.",
    ]
