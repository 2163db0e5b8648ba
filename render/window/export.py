"""This module covers pictures and films of a record, made with no display."""

import contextlib
import importlib.util
import io
import itertools
import math
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, cast

import attrs
import pygame
from PIL import Image, PngImagePlugin

from render.window.layout import SCOREBOARD
from render.window.lettering import Lettering, scale_for
from render.window.playback import Playback
from render.window.scene import Focus
from sim.core.names import listed
from sim.core.problems import refusal
from sim.files.records import Record
from sim.files.writing import Output, drafting

LEAST_SIZE, MOST_SIZE = (640, 360), (3840, 2160)
LAST_FRAME_SECONDS = 2
GIF_PIXELS = 200_000_000
"""Pillow holds all of a GIF's frames at once, so a long one has fewer to the turn."""
PALETTE_SAMPLES = 8
LONGEST_COMPLAINT = 300  # of ffmpeg's, in bytes
MAKER = "Made by Jumppoint"
"""This stands in the notes at the start of each picture and film, so that a later export knows that it
may replace it.
"""
MAKER_WITHIN = 1_000_000  # bytes


@attrs.frozen
class Format:
    size: tuple[int, int]
    frames_per_second: int = 1
    speed: float = 1.0  # as against the window


FORMATS = {".png": Format((1920, 1080)), ".gif": Format((960, 540), 10, 2.0), ".mp4": Format((1280, 720), 30)}


class Studio:
    def __init__(self, record: Record, side: int | None, size: tuple[int, int], is_whole: bool = False) -> None:
        """It frames the fighting, or else the whole of both sides."""
        self._is_whole = is_whole
        pygame.font.init()
        self._playback, self._lettering = Playback(record, side), Lettering(scale_for(size))
        self._surface = pygame.Surface(size, depth=32)
        top = self._lettering.px(SCOREBOARD)
        self._top = self._surface.subsurface(0, 0, size[0], top)
        self._field = self._surface.subsurface(0, top, size[0], size[1] - top)

    def shoot(self, time: float, seconds: float = math.inf) -> Image.Image:
        """The camera has so long to move from where the last picture had it."""
        self._playback.timeline.go_to(time)
        self._playback.follow(self._field.size, seconds, self._is_whole)
        self._playback.draw(self._top, self._field, self._lettering, Focus())
        return Image.frombytes("RGB", self._surface.size, pygame.image.tobytes(self._surface, "RGB"))

    def png(self, turn: int) -> bytes:
        file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
        notes.add_text("Software", MAKER)
        self.shoot(turn).save(file, "PNG", pnginfo=notes)
        return file.getvalue()

    def times(self, turns: range, form: Format, most: float = math.inf) -> list[float]:
        """Return the time of each frame, at the window's own pace. Past `most`, they are thinned out."""
        timeline = attrs.evolve(self._playback.timeline, time=max(0, turns[0] - 1), stop_at=turns[-1], speed=form.speed)
        times = [timeline.time]
        while timeline.is_playing:
            timeline.tick(1 / form.frames_per_second)
            times.append(timeline.time)
        count = int(min(most, len(times) - 1))
        return [times[frame * (len(times) - 1) // max(1, count)] for frame in range(count + 1)]

    def film(self, times: Sequence[float], seconds: float) -> Iterator[Image.Image]:
        return (self.shoot(time, seconds if number else math.inf) for number, time in enumerate(times))


def _is_an_export(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(MAKER_WITHIN)
    is_picture = head.startswith((b"\x89PNG", b"GIF8")) or head[4:8] == b"ftyp"
    return is_picture and MAKER.encode() in head


EXPORT = Output("a picture or a film", _is_an_export)


def export(record: Record, path: Path, turns: range, side: int | None, size: tuple[int, int] | None) -> None:
    """A picture shows the end of the last of these turns."""
    kind = path.suffix.lower()
    if kind not in FORMATS:
        raise refusal(f"cannot tell what to make; expected a name that ends in {listed(FORMATS, 'or')}", str(path))
    if kind == ".mp4" and importlib.util.find_spec("imageio_ffmpeg") is None:
        raise refusal("an MP4 needs the mp4 extra, which is `pip install imageio-ffmpeg`; or make a .gif", str(path))
    form = attrs.evolve(FORMATS[kind], size=size or FORMATS[kind].size)
    if not all(least <= length <= most for least, length, most in zip(LEAST_SIZE, form.size, MOST_SIZE, strict=True)):
        raise refusal(
            "the size is out of range; expected from {}x{} to {}x{}".format(*LEAST_SIZE, *MOST_SIZE), "--size"
        )
    if kind == ".mp4" and any(length % 2 for length in form.size):
        raise refusal("an MP4's width and height must be even; expected such as 1280x720", "--size")
    studio = Studio(record.until(turns[-1]), side, form.size)
    with drafting(path, EXPORT) as draft:
        if kind == ".png":
            draft.write_bytes(studio.png(turns[-1]))
        else:
            (_write_gif if kind == ".gif" else _write_mp4)(studio, draft, turns, form)


def _write_gif(studio: Studio, path: Path, turns: range, form: Format) -> None:
    """All the frames share one palette, which is much faster than one for each, and does not flicker."""
    (width, height), times = form.size, studio.times(turns, form, GIF_PIXELS // math.prod(form.size))
    samples = Image.new("RGB", (width, height * PALETTE_SAMPLES))
    for number in range(PALETTE_SAMPLES):
        time = math.floor(times[number * len(times) // PALETTE_SAMPLES]) + (0.65, 0.85)[number % 2]
        samples.paste(studio.shoot(time), (0, number * height))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    frames = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in studio.film(times, 1 / form.frames_per_second)
    )
    durations = [1000 // form.frames_per_second] * (len(times) - 1) + [1000 * LAST_FRAME_SECONDS]
    next(frames).save(
        path, "GIF", save_all=True, append_images=frames, duration=durations, loop=0, optimize=False, comment=MAKER
    )


def _write_mp4(studio: Studio, path: Path, turns: range, form: Format) -> None:
    """Run ffmpeg itself, since imageio's writer does not say when that fails."""
    import imageio_ffmpeg

    rate, times = form.frames_per_second, studio.times(turns, form)
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*form.size), "-r", str(rate), "-i", "-"]
    coding = ["-c:v", "libx264", "-crf", "15", "-pix_fmt", "yuv420p", "-movflags", "+faststart"]
    film = ["-metadata", f"comment={MAKER}", "-f", "mp4", "-y", f"file:{path}"]
    with tempfile.TemporaryFile() as complaints:
        try:
            command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", *source, *coding, *film]
            ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints)
        except (RuntimeError, OSError):
            raise refusal("cannot find or start ffmpeg; install imageio-ffmpeg again, or make a .gif") from None
        with contextlib.suppress(BrokenPipeError), ffmpeg:
            for frame in studio.film([*times, *itertools.repeat(times[-1], rate * LAST_FRAME_SECONDS)], 1 / rate):
                cast(IO[bytes], ffmpeg.stdin).write(frame.tobytes())
        complaints.seek(0)
        if (complaint := complaints.read(LONGEST_COMPLAINT).decode(errors="replace").strip()) or ffmpeg.wait():
            raise OSError(f"ffmpeg failed ({complaint or 'is the disk full, or the file past a limit of size?'})")
