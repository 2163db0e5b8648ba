"""This module draws a scenario for the player who is choosing one: its picture, its size and what it is about."""

import functools
from collections.abc import Callable

import pygame
from rich.text import Text

from render.window import paint
from render.window.lettering import BOLD, LARGE, SMALL, TEXT, Lettering, Look
from render.window.panels.rows import Picture, Spot
from render.window.playback import Playback
from render.window.scene import Canvas, Focus
from sim.battle.battle import Battle
from sim.battle.seen import as_seen
from sim.core.scenario import Scenario
from sim.core.status import Status
from sim.files.kinds import PLAYER
from sim.files.records import Record

THUMB = (168, 94)  # at a scale of 1
DRAWN_LARGER = 2  # times, and shrunk, so that it has the look of a map from afar


def size_in_words(scenario: Scenario) -> str:
    noun, sides = scenario.vocabulary.noun, range(len(scenario.sides))
    counts = [sum(unit.side == side for unit in scenario.units) for side in sides]
    forces = " against ".join(map(str, counts)) + f" {noun}s"
    return f"{forces}, {sum(unit.points for unit in scenario.units):,} points in all"


def picture_of(record: Record, size: tuple[int, int], lettering: Lettering) -> pygame.Surface:
    """Draw the field as it now is. If a side has secrets, it is drawn as the first player's side knows it."""
    if record.scenario.has_secret_units and record.outcome is None:
        if record.post:  # whose host may be either player
            image = pygame.Surface(size, depth=32)
            image.fill(paint.SPACE)
            return image
        record = as_seen(record, next((n for n, each in enumerate(record.commanders) if each == PLAYER), 0))
    playback, image = Playback(record), pygame.Surface(size, depth=32)
    playback.timeline.go_to(playback.timeline.turns)
    moment, states = playback.timeline.moment, record.turns[-1].snapshot.units
    is_due = (
        n for n, each in enumerate(states) if each.status == Status.WAITING and record.scenario.has_points_of_arrival
    )
    focus = Focus(is_planning=True, arriving=frozenset(is_due), has_names=False)
    playback.camera.size = size
    if points := playback.scene.action(moment, True) + [states[unit].spot for unit in focus.arriving]:
        playback.camera = playback.camera.framing(points, playback.scene.bounds(moment))
    playback.scene.draw(Canvas(image, playback.camera, lettering), moment, focus)
    return image


def field_picture(record: Callable[[], Record], shape: float) -> Picture:
    """Its height is that share of its width."""
    cached = functools.cache(lambda size, lettering: picture_of(record(), size, lettering))

    def draw(image: pygame.Surface, box: pygame.Rect, lettering: Lettering) -> tuple[int, list[Spot]]:
        picture: pygame.Surface = cached((box.width, round(shape * box.width)), lettering)
        image.blit(picture, box)
        return picture.height, []

    return Picture(draw)


class Poster:
    """Nothing is loaded until it is drawn."""

    def __init__(self, title: str, load: Callable[[], Record], note: Callable[[Record], str] | None = None) -> None:
        self.title, self._load, self._note = title, load, note
        self._thumbs: dict[float, pygame.Surface] = {}

    @functools.cached_property
    def record(self) -> Record:
        return self._load()

    @property
    def picture(self) -> Picture:
        return Picture(functools.partial(self._draw, self.record), self.title)

    def _draw(
        self, record: Record, image: pygame.Surface, box: pygame.Rect, lettering: Lettering
    ) -> tuple[int, list[Spot]]:
        px, scenario = lettering.px, record.scenario
        if lettering.scale not in self._thumbs:
            size = px(THUMB[0]), px(THUMB[1])
            large = picture_of(record, (DRAWN_LARGER * size[0], DRAWN_LARGER * size[1]), lettering)
            self._thumbs[lettering.scale] = pygame.transform.smoothscale(large, size)
        image.blit(self._thumbs[lettering.scale], (box.left + px(4), box.top + px(4)))
        left, room = box.left + px(THUMB[0] + 16), box.width - px(THUMB[0] + 24)
        look = Look(LARGE, face=BOLD)
        lettering.write(image, lettering.shortened(self.title, look, room), look, topleft=(left, box.top + px(6)))
        lettering.write(image, size_in_words(scenario), Look(SMALL, paint.FAINT), topleft=(left, box.top + px(31)))
        about = self._note(record) if self._note else scenario.heading.summary or scenario.heading.briefing
        lines = lettering.wrap(Text(about), room - px(12), TEXT)
        if len(lines) > 2:
            x, word, last = lines[1][-1]
            lines[1][-1] = x, word.rstrip(" ,.;") + "\u2026", last
        lettering.write_lines(image, lines[:2], left, box.top + px(54), lettering.height(TEXT))
        return px(THUMB[1] + 8), []


def set_up_of(scenario: Scenario) -> Record:
    return Battle(scenario, seed=0).record
