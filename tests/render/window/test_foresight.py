"""What a player is told before a turn, and after it."""

import contextlib
import time

import icepool
import pygame
import pytest

from render.chart.fire import dealt_and_taken
from render.window import paint
from render.window.export import Studio
from render.window.ground.mechs import chassis_of, mech_parts
from render.window.lettering import Lettering
from render.window.timeline import MOVING, RESULTS
from sim import Battle, load_scenario
from sim.core.lessons import Until
from sim.ground.state.grid import centre_of, hex_at
from tests.groundkit import ground, unit
from tests.kit import armed, in_open_space, ship
from tests.windowkit import User

DUEL = load_scenario("iridium-duel")
BEAM = icepool.Die([0, 0, 0, 1, 1, 2])


def commanding(scenario=DUEL, side=0, turns=0, bots=None):
    battle = Battle(scenario, seed=3, bots=bots)
    battle.run(turns)
    return User(battle.record, side)


def passing():
    """Asama comes on at 10, and so is taken to end at (24, 0)."""
    ours, theirs = armed("B battery F"), armed("A battery F")
    fleets = [ship("Variag", 0, 0, ours, speed=10)], [ship("Asama", 34, 0, theirs, course=9, speed=10)]
    return commanding(in_open_space(*fleets), bots={"Nipponese": "drift"})


def written(monkeypatch):
    words, render = [], Lettering._render
    monkeypatch.setattr(Lettering, "_render", lambda self, text, look: words.append(text) or render(self, text, look))
    return words


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_pick_has_the_ship_her_dots_and_her_targets_in_view_and_the_camera_is_still(turns):
    user = commanding(turns=turns)
    for _ in user.commander.forecasts:
        user.press("tab")
        shots, states = (
            user.commander.forecasts[user.map_view.picked].shots,
            user.playback.record.turns[-1].snapshot.units,
        )
        spots = [spot for move in user.map_view.moves for spot in move.path] + [
            states[shot.target].spot for shot in shots
        ]
        pixels = [user.spot(*spot) for spot in spots]
        assert all(map(user.map_view.area.collidepoint, pixels))
        user.click(pixels[1])
        user.wait(1)
        assert [user.spot(*spot) for spot in spots] == pixels


def test_a_ghost_is_where_the_enemy_is_assumed_and_every_figure_follows_the_dot():
    user = passing()
    user.pick("Variag")
    assert user.map_view.planner.ghosts[1].path[-1] == pytest.approx((24, 0))
    for x, inches, dice, theirs in ((11, 13, 1, 2), (13, 11, 2, 3)):
        user.point(user.spot(x, 0))
        dealt, taken = (f"{float(count * BEAM.mean()):.1f}" for count in (dice, theirs))
        chance = float((dice @ BEAM).probability(">", 0))
        assert f'Asama Asama 50/50 {inches}" {chance:.0%} {dealt}' in user.read()
        assert f"Deals {dealt} to Asama\nTakes {taken} if fired on by Asama" in user.tip().plain
    user.right_click(user.spot(24, 0))
    assert user.commander.drafts[0][0] == "fire at Asama"


def test_each_dot_has_bars_for_what_is_dealt_and_taken():
    user = passing()
    user.pick("Variag")
    user.point((5, 5))
    for _ in user.map_view.moves:
        user.wait(0)
    surface = user.window.window.get_surface()

    def heights(x):
        across, down = map(round, user.spot(x, 0))
        box = [(across + dx, down + dy) for dx in range(-8, 9) for dy in range(-20, 3)]
        return [
            len({y for x, y in box if surface.get_at((x, y))[:3] == colour}) for colour in (paint.BLAST, paint.DANGER)
        ]

    (far_dealt, far_taken), (near_dealt, near_taken) = heights(11), heights(13)
    assert (near_dealt / far_dealt, near_taken / far_taken) == pytest.approx((2, 1.5), abs=0.35)


def test_on_the_ground_a_dot_says_what_would_be_taken_there_and_the_map_fills_the_view():
    rows = [" ".join(["."] * 30)] * 40
    user = commanding(ground([unit("A", 1, 1)], [unit("B", 1, 8)], rows))
    user.press("tab")
    user.point(user.spot(*centre_of(hex_at(1, 4))))
    assert "Takes 1.2 if fired on by B" in user.tip().plain  # 2 damage, at 4 + 2 for range + 1 for its move
    surface, area = user.window.window.get_surface(), user.map_view.area
    pixels = [
        surface.get_at((x, y))[:3] for x in range(area.left, area.right, 20) for y in range(area.top, area.bottom, 20)
    ]
    assert pixels.count(paint.SPACE) < 0.2 * len(pixels)


def test_every_button_and_choice_has_a_tip():
    user = commanding(turns=2)
    user.press("tab")
    for box in [each.rect for each in user.controls.buttons.values()]:
        user.point(box.center)
        assert user.tip()
    assert all(row.tip for row in user.sidebar.pane.rows if row.action)


def test_fire_plays_target_by_target_and_gives_nothing_away(dice):
    dice(then=(6,))
    guns = armed("A battery F")
    theirs = [ship("Asama", 9, 0, damage=49), ship("Kasagi", 9, 20), ship("Far", 99, 0)]
    user = commanding(
        in_open_space([ship("Variag", 0, 0, guns), ship("Bayan", 0, 20, guns)], theirs, striking=False),
        bots={"Nipponese": "drift"},
    )
    user.say("Variag: -; fire at Asama", "Bayan: -; fire at Kasagi")
    user.press("return")
    user.wait(3 * MOVING + 0.5)
    assert user.read() == "Turn 1\nKasagi takes 6 from Bayan."
    user.point((user.scrubber.x_of(0.9), user.layout.scrubber.centery))
    assert (user.scrubber.hint(), user.timeline.moment.share < RESULTS) == ("", True)
    user.wait(0.8)
    assert (
        "Asama takes 1 from Variag, and is destroyed." in user.read()
        or "Asama takes 6 from Variag, and is destroyed." in user.read()
    )
    user.press("return")
    user.wait(99)
    assert (user.timeline.turns, user.read(user.summary.pane).split("\n")[1]) == (1, "Asama is destroyed.")
    user.press("escape")
    assert (user.summary.pane, user.window.is_open) == (None, True)
    dealt, taken, kills = dealt_and_taken(user.fixture.record)
    assert (+dealt, +taken, +kills) == ({0: 1, 1: 6}, {2: 1, 3: 6}, {0: 1})


@pytest.mark.parametrize("name", ["twilight-4", "iridium-duel"])
def test_no_result_is_shown_before_there_is_one(name, monkeypatch):
    words, record = written(monkeypatch), Battle(load_scenario(name), seed=1).record
    User(record)
    Studio(record, None, (1280, 720)).shoot(0)
    assert [each for each in words if "Score so far" in each]
    assert not [each for each in words if "ictory" in each or each == "Draw"]


def test_the_result_has_what_each_unit_dealt_and_took():
    battle = Battle(DUEL, seed=3)
    battle.run()
    user, (dealt, taken, _) = User(battle.record), dealt_and_taken(battle.record)
    user.press("end")
    assert sum(dealt.values()) == pytest.approx(sum(taken.values()), abs=3)
    assert f"Bayan heavy-cruiser {dealt[0]} {min(16, battle.record.turns[-1].snapshot.units[0].damage)}" in user.read()


def test_the_diagram_crosses_off_what_is_lost():
    user = commanding(
        in_open_space([ship("Variag", 0, 0, armed("A battery F", "screen"), lost=["screen"])], [ship("Far", 99, 0)])
    )
    user.press("tab")
    user.push("Sheet")
    tips = [each.tip for each in user.sidebar.pane.spots]
    assert ("A battery F" in tips, "screen (out of action)" in tips) == (True, True)


def test_mechs_are_told_apart_by_chassis_and_by_weight():
    names = {chassis_of(each.design) for each in load_scenario("twilight-6").units if each.kind == "mech"}
    assert [chassis_of(each) for each in ("AWS-9M Awesome", "Mad Cat Prime", "Mad Cat A")] == [
        "Awesome",
        *["Mad Cat"] * 2,
    ]
    assert len({str(mech_parts(name, 3)) for name in names}) > 0.75 * len(names)
    widths = [max(x for part in mech_parts("Awesome", weight) for x, _ in part) for weight in range(1, 5)]
    assert widths == sorted(set(widths))


def test_two_players_hand_the_window_over_and_see_nothing_of_each_other(monkeypatch):
    words = written(monkeypatch)
    user = commanding(load_scenario("iridium-duel", {"fog_of_war": True}), (0, 1))
    assert (user.desk.curtain, "Bayan" in words) == ("Tsarist", False)
    user.press("return")
    user.say("all: P1")
    user.press("return")
    assert (user.desk.curtain, user.timeline.turns, "Asama" in words) == ("Nipponese", 0, False)
    user.click((100, 100))
    assert (user.commander.drafts, "Bayan" in user.read(), user.commander.can_undo) == ({}, False, False)
    user.say("all: S1")
    user.press("q")

    user = User()
    user.press("return", "return", "return")
    assert (user.commander.side, user.commander.drafts[0]) == (0, ("P1",))
    user.press("return", "return", "return")
    given = user.fixture.record.turns[1].orders
    assert (given["Bayan"][:2], given["Asama"][:2], user.desk.curtain) == ("P1", "S1", "Tsarist")
    for _ in range(2):  # each watches the turn from their own side
        user.press("return")
        assert user.timeline.is_playing
        user.wait(99)
        assert user.summary.pane
        user.press("return")


def test_taking_another_side_keeps_the_orders_or_says_that_it_drops_them():
    user = commanding()
    user.say("Bayan: P1")
    user.press("t")
    assert "your orders are dropped" in user.read()
    user.choose("The Nipponese side as well")
    user.press("return")
    assert (user.desk.table.sides, user.commander.drafts) == ((0, 1), {0: ("P1",)})
    assert user.fixture.source.stem == "iridium-duel-tsarist-nipponese"

    user = commanding()
    user.say("Bayan: P1")
    user.press("t")
    user.choose("The Nipponese side instead")
    user.commit()
    assert (user.fixture.source.stem, user.fixture.players) == ("iridium-duel-nipponese", (1,))


@pytest.mark.parametrize("seed", range(4))
def test_the_first_battle_is_won_by_doing_as_it_says(seed, monkeypatch):
    monkeypatch.setattr("render.window.window.pick_seed", lambda _: seed)
    user, taught = User(), []
    user.push("Learn to play")
    user.wait(0)

    def plot():
        planner = user.map_view.planner
        best = max(planner.moves, key=lambda move: sum(shot.damage for shot in planner.prospect(move).shots))
        user.click(user.spot(*best.path[-1]))

    def send():
        user.press("a", mod=pygame.KMOD_CTRL)
        user.right_click(user.ship("Magpie"))

    steps = {
        Until.PICKED: lambda: user.click(user.ship("Vigilant")),
        Until.READ: lambda: user.choose("Next", user.advice.pane),
        Until.PLOTTED: plot,
        Until.AIMED: lambda: user.choose("Magpie"),
        Until.SENT: send,
        Until.CAPTURED: lambda: (send(), user.commit()),
    }
    while user.playback.record.outcome is None and len(taught) < 25:
        user.wait(0)
        taught.append(user.desk.teacher.prompt.until)
        steps.get(taught[-1], user.commit)()
    assert (user.playback.record.outcome.winner, user.timeline.turns <= 10) == ("Patrol", True)
    assert list(dict.fromkeys(taught))[:7] == [
        each.until for each in user.playback.record.scenario.heading.lesson.prompts[:7]
    ]


def until(user, is_done):
    for _ in range(20_000):
        if is_done():
            return
        user.wait(0.02)
        time.sleep(0.02)
    raise AssertionError("it never came")


@pytest.mark.compiled
def test_a_hint_can_be_taken_and_edited_and_the_coach_reviews_the_battle(monkeypatch):
    monkeypatch.setattr("render.window.command.hint.EFFORT", 0.1)
    user = commanding(load_scenario("iridium-duel", {"turn_limit": 2}), turns=1)
    with contextlib.closing(user.window.thinker):
        user.press("i")
        until(user, lambda: user.desk.hint.advice)
        advice = user.desk.hint.advice
        assert f"The admiral gives you {advice.chance:.0%}" in user.read(user.advice.pane)
        user.press("i")
        assert {unit: each.order for unit, each in user.commander.forecasts.items()} == advice.orders
        user.say("Bayan: hold fire")
        user.commit()
        assert user.fixture.record.turns[2].orders["Bayan"].endswith("hold fire")
        user.choose("Review Tsarist")
        until(user, lambda: "Tsarist: " in user.read())
        assert "Review Nipponese" in user.read()
