import itertools

import pygame
import pytest

from render.chart.marks import Turning
from render.window import paint
from render.window.lettering import Lettering, Look
from render.window.naval.poses import Flights
from render.window.naval.silhouettes import HULLS, NAVIES, Paintwork, silhouette
from render.window.timeline import MOVING, SECONDS_PER_TURN, Moment
from sim import load_record
from sim.core.events import Destroyed
from sim.core.scenario import Unit
from tests.hexkit import HexCase, craft, hexes
from tests.kit import SAMPLES, Case, armed, position, ship
from tests.windowkit import User

EVERYTHING, RAID = (load_record(SAMPLES / f"{name}-record-1.json") for name in ("everything", "raid"))


def test_pausing_and_stepping():
    user = User(EVERYTHING)
    user.wait(SECONDS_PER_TURN / 4)
    user.press("space")
    user.wait(99)
    times = [user.timeline.time]
    for key in ("right", "right", "left", "home", "left"):
        user.press(key)
        user.wait(99)
        times.append(user.timeline.time)
    assert times == [0.25, 1, 2, 1, 0, 0]
    user.push("+")
    user.push("Play")
    user.wait(SECONDS_PER_TURN / 8)
    assert user.timeline.time == 0.25


def test_the_timeline_scrubs_both_ways_and_marks_kills():
    user = User(EVERYTHING)
    y = user.layout.scrubber.centery
    user.drag((user.scrubber.x_of(1), y), (user.scrubber.x_of(4.5), y))
    assert user.timeline.time == pytest.approx(4.5, abs=0.03)
    user.drag((user.scrubber.x_of(4), y), (user.scrubber.x_of(2) + 3, y - 200))
    assert (user.timeline.time, user.read().split("\n")[0]) == (2, "Turn 2")
    kills = [(n, e.ship) for n, turn in enumerate(EVERYTHING.turns) for e in turn.events if isinstance(e, Destroyed)]
    assert [(mark.turn, mark.unit) for mark in user.playback.marks if mark.kind == Turning.KILL] == kills != []
    user.point((user.scrubber.x_of(kills[-1][0] - 0.5), y))
    assert EVERYTHING.units[kills[-1][1]].name in user.scrubber.hint()


def test_panning_and_zooming_take_the_camera_until_it_is_given_back():
    user = User(EVERYTHING)
    user.press("space")
    camera, before = user.playback.camera, user.spot(100, 100)
    user.drag((300, 300), (330, 280))
    user.wait(1)
    assert user.spot(100, 100) == pytest.approx((before[0] + 30, before[1] - 20))
    under, scale = camera.to_field((330, 280 - user.map_view.area.top)), camera.scale
    user.post(pygame.MOUSEWHEEL, x=0, y=2)
    assert (camera.scale, *user.spot(*under)) == pytest.approx((scale * 1.44, 330, 280))
    user.press("f")
    user.wait(1)
    assert user.spot(100, 100) == pytest.approx(before)


@pytest.mark.parametrize("record", [EVERYTHING, RAID], ids=["inches", "hexes"])
@pytest.mark.parametrize("notches", [70, -70])
def test_it_draws_at_either_limit_of_zoom(record, notches):
    user = User(record)
    user.timeline.go_to(3.65)
    user.press("tab")
    user.point((300, 300))
    scales = []
    for _ in range(8):
        user.post(pygame.MOUSEWHEEL, x=0, y=notches // 7)
        scales.append(user.playback.camera.scale)
    assert scales[0] != scales[-2] == scales[-1]


@pytest.mark.parametrize("record", [EVERYTHING, RAID], ids=["inches", "hexes"])
def test_every_ships_sheet_and_log_at_every_turn_and_then_the_result(record):
    user = User(record)
    for number, time in enumerate(itertools.accumulate([0.13] * int(user.timeline.turns / 0.13))):
        user.timeline.go_to(time)
        user.map_view.selection = (number % len(record.units),)
        user.wait(0.1)
        assert user.read().startswith(record.units[user.map_view.picked].name)
    user.press("end")
    assert user.read().startswith(record.outcome.level)
    user.choose("Watch it again")
    assert (user.timeline.time, user.timeline.is_playing, user.overlay.showing) == (0, True, None)


def test_ships_mines_and_the_corona_are_where_the_record_says():
    user = User(EVERYTHING)
    assert user.ship(EVERYTHING.units[-1].name) == pytest.approx(
        user.spot(EVERYTHING.turns[0].snapshot.units[-1].x, EVERYTHING.turns[0].snapshot.units[-1].y), abs=1
    )
    inside, outside = user.colour_at(119, 83.3), user.colour_at(121, 83.3)
    assert inside[0] > inside[2] and inside[0] > outside[0] + 10  # noqa: PT018
    mines = [(mine.x, mine.y) for mine in EVERYTHING.scenario.mines if 85 < mine.y < 115]
    assert sum(user.colour_at(*mine)[0] > 120 for mine in mines) > len(mines) / 2


def test_a_ship_is_shown_along_its_legs():
    flights = Flights(Case(position([ship("Variag", 200, speed=10)])).step(Variag="P2").battle.record)
    poses = [flights.poses(Moment(1, share))[0] for share in (MOVING * 0.4, MOVING, 1)]
    assert [(pose.x, pose.y, pose.heading) for pose in poses] == [
        pytest.approx(pose, abs=1e-3) for pose in [(203.464, 102, 60), (206.83, 106.83, 30), (206.83, 106.83, 30)]
    ]


def test_a_click_shows_the_record_sheet_and_the_log_explains_a_shot(dice):
    fleet = [ship("Variag", 200, design=armed("A battery F"))]
    case = Case(position(fleet, [ship("Asama", 220, design=armed("screen"), damage=12)]), first="")
    dice(6, 4)
    user = User(case.step().battle.record)
    user.press("end")
    user.pick("Asama")
    assert "left=0, whole=12)\nGauge(label='Row 2', left=10, whole=12)" in user.read()
    user.press("l")
    assert (
        'A battery at Asama, 20.0" away, through screen 1, hitting on 5+, double on 6: 2 damage. [6 4]' in user.read()
    )
    user.pick("Variag")
    zones = [(zone.first, zone.last, zone.near, zone.far, 3 * zone.damage) for zone in user.map_view.sheet.zones]
    assert zones == [(-45, 45, 0, 12, 6), (-45, 45, 12, 24, 4), (-45, 45, 24, 36, 2)]


def test_ships_in_one_hex_can_each_be_picked_and_their_labels_do_not_touch():
    names = [f"Ship number {number}" for number in range(12)]
    scenario = hexes([craft(name, "Union-C") for name in names], [craft("Far", at=(12, 0))])
    user = User(HexCase(scenario).battle.record)
    labels = list(user.playback.scene._labeller.boxes.values())
    assert len(labels) == 13
    assert not any(a.inflate(0, -4).colliderect(b.inflate(0, -4)) for a, b in itertools.combinations(labels, 2))
    for number, name in enumerate(names):
        user.click(user.ship(name))
        assert user.map_view.picked == number


def test_every_class_and_each_navy_has_a_shape_of_its_own():
    pygame.font.init()
    kinds = {*NAVIES[0], *HULLS} - {"squadron"}  # which never meets a fighter group
    shapes = {
        pygame.image.tobytes(
            silhouette(Unit("", side, "", kind, 1, 1), 0, Paintwork(side, paint.INK, paint.INK), 16, 0), "RGBA"
        )
        for kind in kinds
        for side in range(4)
    }
    assert len(shapes) == 4 * len(kinds)


def test_accents_and_other_alphabets_have_letters_of_their_own():
    pygame.font.init()
    letters = [*"éñłŐЖЯΩ", "三", "笠", "\u0e01"]  # the last is in none of the fonts, and draws as a box
    images = {pygame.image.tobytes(Lettering(1).render(letter, Look()), "RGBA") for letter in letters}
    assert len(images) == len(letters)


def test_a_larger_window_shows_more_and_not_the_same_larger():
    user = User(EVERYTHING)
    user.press("end", "escape")
    small = user.controls.buttons["Help"].rect, len(user.sidebar.pane.boxes)
    user.resize((1920, 1080))
    assert user.controls.buttons["Help"].rect.height / small[0].height < 1.2
    assert len(user.sidebar.pane.boxes) > 1.25 * small[1]
    assert pygame.Rect(1700, 1000, 220, 80).contains(user.controls.buttons["Help"].rect)


def test_help_and_the_briefing_pause_it_and_escape_backs_out_a_step_at_a_time():
    user = User(EVERYTHING)
    user.press("tab", "h")
    assert ("Space: play and pause" in user.read(), user.timeline.is_playing) == (True, False)
    user.press("b")
    assert user.read().startswith(EVERYTHING.scenario.title)
    states = []
    for _ in range(3):
        user.press("escape")
        states.append((user.overlay.showing, user.map_view.picked is None, user.window.is_open))
    assert states == [(None, False, True), (None, True, True), (None, True, False)]


def test_a_watched_battle_can_be_saved_and_no_file_is_replaced(tmp_path):
    user = User(RAID)
    user.press("s", mod=pygame.KMOD_CTRL)
    user.press("end")
    user.choose("Save the battle")
    saved = [tmp_path / f"raid-1-{RAID.seed}{copy}.json" for copy in ("", "-2")]
    assert [load_record(path) for path in saved] == [RAID, RAID]
