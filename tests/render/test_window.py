import pygame
import pytest

from render.window import paint
from render.window.panels import TOP
from render.window.poses import MOVING, Flights
from render.window.timeline import SECONDS_PER_TURN
from render.window.viewer import Viewer, open_display
from sim import load_record
from tests.kit import SAMPLES, Case, position, ship

RECORD = load_record(SAMPLES / "everything-record-1.json")


@pytest.fixture
def viewer():
    open_display()
    yield Viewer(RECORD)
    pygame.quit()


def press(viewer, key, seconds=0.0):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
    viewer.frame(seconds)


def pixel(viewer, x, y):
    across, down = viewer.camera.to_screen(x, y)
    return tuple(viewer.window.get_surface().get_at((int(across), int(down + TOP))))[:3]


def test_it_plays_to_the_end_whatever_the_frame_rate(viewer):
    for seconds in [0.37] * 200:
        viewer.frame(seconds)
    assert viewer.timeline.time == len(RECORD.turns) - 1


def test_pausing_and_stepping(viewer):
    viewer.frame(SECONDS_PER_TURN / 2)
    press(viewer, pygame.K_SPACE, 99)
    assert viewer.timeline.time == 0.5
    times = []
    for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_HOME, pygame.K_LEFT):
        press(viewer, key, 99)
        times.append(viewer.timeline.time)
    assert times == [1, 2, 1, 0, 0]
    press(viewer, pygame.K_UP)
    press(viewer, pygame.K_SPACE, SECONDS_PER_TURN)
    assert viewer.timeline.time == 2


def test_panning_and_zooming_take_the_camera_until_it_is_given_back(viewer):
    camera = viewer.camera
    before = camera.to_screen(100, 100)
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, buttons=(1, 0, 0), rel=(30, -20)))
    viewer.frame(1)
    assert camera.to_screen(100, 100) == pytest.approx((before[0] + 30, before[1] - 20))
    spot, scale = camera.to_field((0, -TOP)), camera.scale
    pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=2))
    viewer.frame(1)
    assert (camera.scale, *camera.to_field((0, -TOP))) == pytest.approx((scale * 1.44, *spot))
    press(viewer, pygame.K_f)
    assert camera.is_following


@pytest.mark.parametrize("key", [pygame.K_EQUALS, pygame.K_MINUS])
def test_it_draws_at_either_limit_of_zoom(viewer, key):
    viewer.timeline.go_to(3.7)
    scales = []
    for _ in range(70):
        press(viewer, key)
        scales.append(viewer.camera.scale)
    assert scales[0] != scales[-2] == scales[-1]


def test_ships_mines_and_the_corona_are_where_the_record_says(viewer):
    viewer.frame(0)
    assert (pixel(viewer, 135, 95), pixel(viewer, 195, 110)) == paint.SIDES
    red, _, blue = pixel(viewer, 118, 86)
    assert red > blue
    assert pixel(viewer, 122, 86) == paint.SPACE
    mines = [(mine.x, mine.y) for mine in RECORD.scenario.mines if 85 < mine.y < 115]
    assert sum(pixel(viewer, *mine)[0] > 120 for mine in mines) > len(mines) / 2


def test_a_ship_is_shown_along_its_legs():
    flights = Flights(Case(position([ship("Variag", 200, speed=10)])).step(Variag="P2").battle.record)
    poses = [flights.poses(1, share)[0] for share in (MOVING / 4, MOVING, 1)]
    assert [(pose.x, pose.y, pose.course) for pose in poses] == [
        pytest.approx(pose, abs=1e-3) for pose in [(202.165, 101.25, 2), (206.83, 106.83, 1), (206.83, 106.83, 1)]
    ]


def test_a_battle_on_hexes_shows_its_map_and_its_craft_as_they_launch():
    open_display()
    viewer = Viewer(load_record(SAMPLES / "raid-record-1.json"))
    for time in range(10 * viewer.timeline.turns + 1):
        viewer.timeline.go_to(time / 10)
        viewer.frame(1)
    viewer.timeline.go_to(0)
    viewer.frame(1)
    assert pixel(viewer, 40.5, 15 * 0.866) == paint.SIDES[1]  # Guard, in an odd row
    flights = Flights(viewer.record)
    assert [any(pose.ship == 1 for pose in flights.poses(turn, 1.0)) for turn in (0, 1)] == [False, True]
    pygame.quit()


def test_escape_closes_it(viewer):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE))
    viewer.run()
    assert not viewer.is_open
