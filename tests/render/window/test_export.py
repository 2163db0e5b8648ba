import sys

import imageio_ffmpeg
import pytest
from PIL import Image, ImageChops

from sim import load_record
from sim.battlespace.events import Attacked
from tests.kit import SAMPLES

RAID = SAMPLES / "raid-record-1.json"


def test_a_picture_of_a_turn_needs_no_display(jumppoint, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none at all")
    for name, options in {
        "a": ["--turn", 2],
        "b": ["--turn", 2],
        "c": [],
        "d": ["--turn", 2, "--side", "RAIDERS"],
    }.items():
        assert jumppoint("export", RAID, f"{name}.PNG", *options) == (0, f"Wrote {name}.PNG\n", "")
    first, *others = (Image.open(f"{name}.PNG") for name in "abcd")
    assert (first.format, first.size) == ("PNG", (1920, 1080))
    assert [ImageChops.difference(first, other).getbbox() is None for other in others] == [True, False, False]


def seconds_of(*turns):
    """The moving and the results take 2.22 seconds, and each target 0.8, up to 12 in all."""
    targets = (
        {event.target for event in load_record(RAID).turns[n].events if isinstance(event, Attacked)} for n in turns
    )
    return sum(2.22 + max(0.78, min(12, 0.8 * len(each))) for each in targets)


def test_a_gif_lasts_as_long_as_its_turns(jumppoint):
    assert jumppoint("export", RAID, "raid.gif", "--turn", 2, "--to", 3, "--size", "640 X 360")[0] == 0
    film, milliseconds = Image.open("raid.gif"), 0
    for frame in range(film.n_frames):
        film.seek(frame)
        milliseconds += film.info["duration"]
    assert (film.size, milliseconds) == ((640, 360), pytest.approx(500 * seconds_of(2, 3) + 2000, abs=100))


def test_an_mp4(jumppoint):
    assert jumppoint("export", RAID, "raid.mp4", "--turn", 1, "--size", "640x360")[0] == 0
    assert imageio_ffmpeg.count_frames_and_secs("raid.mp4")[0] == pytest.approx(30 * (seconds_of(1) + 2) + 1, abs=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([RAID, "a.mp4"], "pip install imageio-ffmpeg"),
        ([RAID, "a.jpg"], "expected a name that ends in .png, .gif or .mp4"),
        ([RAID, "a.png", "--turn", "99"], "the record has no turn 99; expected 0 to"),
        ([RAID, "a.gif", "--turn", "3", "--to", "2"], "--to: it is before --turn"),
        ([RAID, "a.png", "--side", "Riders"], "did you mean Raiders?"),
        ([RAID, "a.png", "--size", "big"], "expected something like 1280x720"),
        ([RAID, "a.png", "--size", "90000x90000"], "expected from 640x360 to 3840x2160"),
        ([RAID, "nowhere/a.png"], "cannot write it"),
        ([SAMPLES / "raid-1.toml", "a.png"], "this is not a whole record"),
    ],
)
def test_refusals_write_nothing(jumppoint, tmp_path, monkeypatch, arguments, message):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    status, _, errors = jumppoint("export", *arguments)
    assert (status, message in errors, list(tmp_path.iterdir())) == (2, True, [])
