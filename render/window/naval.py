"""The naval scene: ships, trails, mines and fire, drawn from a record."""

import math
from typing import cast

import pygame

from render.window import paint
from render.window.camera import Camera, Pair
from render.window.paint import Colour, Lettering
from render.window.poses import MOVING, RESULTS, Flights, Pose
from render.window.terrain import draw_terrain
from sim.battlespace.events import Attacked
from sim.core.status import Status
from sim.files.records import Record
from sim.fullthrust.events import BeamFired, MineExploded, MineSwept, Sweep, TorpedoFired
from sim.space.events import Destroyed, JumpedOut, PrizeTaken
from sim.space.scenario import NavalScenario

# Bow at (0, 1). The sides differ in shape as well as colour.
HULLS = (
    ((0.0, 1.0), (0.6, -0.8), (0.0, -0.4), (-0.6, -0.8)),
    ((0.0, 1.0), (0.45, -0.1), (0.3, -0.85), (-0.3, -0.85), (-0.45, -0.1)),
)
SIZES = {"warship": 13.0, "jumpship": 13.0, "dropship": 8.0, "small craft": 5.5, "squadron": 4.5}  # others by hull
UNDER_WAY = (Status.ACTIVE, Status.WAITING, Status.CARRIED)  # the last two, of a craft in the turn that it appears
FLASH = 0.15  # of a turn's showing
OFF_SCREEN = 12_000  # pixels; pygame is slow to draw far beyond its surface


class NavalScene:
    def __init__(self, record: Record, lettering: Lettering) -> None:
        self._record, self._lettering = record, lettering
        self._field = cast(NavalScenario, record.scenario).field
        self._flights = Flights(record)

    def action(self, turn: int, share: float) -> list[Pair]:
        """The points that the camera should keep in view."""
        poses = self._flights.poses(turn, share)
        return [(pose.x, pose.y) for pose in [pose for pose in poses if pose.status == Status.ACTIVE] or poses]

    def draw(self, surface: pygame.Surface, camera: Camera, turn: int, share: float) -> None:
        draw_terrain(surface, camera, self._lettering, self._field)
        self._draw_mines(surface, camera, turn, share)
        poses = self._flights.poses(turn, share)
        for pose in poses:
            trail = [camera.to_screen(*point) for point in self._flights.trail(pose.ship, turn, share)]
            for number in range(1, len(trail)):
                colour = paint.blend(paint.SPACE, self._colour(pose.ship), 0.15 + 0.3 * number / len(trail))
                _line(surface, colour, trail[number - 1], trail[number])
        if share > MOVING:
            self._draw_fire(surface, camera, turn, (share - MOVING) / (RESULTS - MOVING))
        near = surface.get_rect().inflate(200, 200)
        seen = [
            (pose, at) for pose in poses if _is_near(at := camera.to_screen(pose.x, pose.y)) and near.collidepoint(at)
        ]
        taken = [self._draw_ship(surface, camera, pose, at) for pose, at in seen]
        for (pose, _), box in sorted(zip(seen, taken[:], strict=True), key=lambda each: -each[1].width):
            self._draw_label(surface, pose, box, taken)

    def _colour(self, ship: int) -> Colour:
        return paint.SIDES[self._record.units[ship].side]

    def _draw_mines(self, surface: pygame.Surface, camera: Camera, turn: int, share: float) -> None:
        mines, gone = self._record.scenario.mines, set(self._record.turns[max(0, turn - 1)].snapshot.mines_gone)
        for event in self._record.turns[turn].events:
            if isinstance(event, MineExploded | MineSwept) and (age := share - event.time * MOVING) >= 0:
                if isinstance(event, MineSwept) and event.result == Sweep.MISSED:
                    continue
                gone.add(event.mine)
                colour = paint.BLAST if isinstance(event, MineExploded) else paint.FAINT
                _ring(surface, colour, camera.to_screen(mines[event.mine].x, mines[event.mine].y), 14, age / FLASH)
        for number, mine in enumerate(mines):
            if number not in gone and _is_near(at := camera.to_screen(mine.x, mine.y)):
                colour = paint.blend(paint.SIDES[mine.side], paint.SPACE, 0.35)
                pygame.draw.circle(surface, colour, at, min(4, max(1.5, 0.3 * camera.scale)))

    def _draw_fire(self, surface: pygame.Surface, camera: Camera, turn: int, progress: float) -> None:
        """Progress passes 1 as the results appear. Shots stay, faintly, so that a paused turn can be read."""
        states = self._record.turns[turn].snapshot.units

        def at(ship: int) -> Pair:
            return camera.to_screen(states[ship].x, states[ship].y)

        for event in self._record.turns[turn].events:
            match event:
                case BeamFired() | Attacked():
                    strength = (0.9 if event.damage else 0.35) * (1.0 if progress < 1 else 0.35)
                    _line(
                        surface,
                        paint.blend(paint.SPACE, self._colour(event.ship), strength),
                        at(event.ship),
                        at(event.target),
                    )
                case TorpedoFired() if progress < 1:
                    bolt = pygame.Vector2(at(event.ship)).lerp(at(event.target), progress)
                    if _is_near((bolt.x, bolt.y)):
                        pygame.draw.circle(surface, (150, 255, 170), bolt, 3)
                case Destroyed() | JumpedOut() | PrizeTaken() if progress >= 1:
                    colour = {Destroyed: paint.BLAST, JumpedOut: paint.JUMP, PrizeTaken: paint.INK}[type(event)]
                    for size in (10, 20, 30):
                        _ring(surface, colour, at(event.ship), size, (progress - 1) * 0.8)

    def _draw_ship(self, surface: pygame.Surface, camera: Camera, pose: Pose, at: Pair) -> pygame.Rect:
        unit = self._record.units[pose.ship]
        size = SIZES.get(unit.kind, 3.5 + 1.5 * math.sqrt(min(unit.hull, 100))) * min(1.5, max(0.7, camera.scale / 8))
        outline = [at + pygame.Vector2(x, -y).rotate(30 * pose.course) * size for x, y in HULLS[unit.side]]
        is_fighting = pose.status in UNDER_WAY
        pygame.draw.polygon(surface, self._colour(pose.ship) if is_fighting else paint.SPACE, outline)
        pygame.draw.aalines(
            surface, paint.INK if pose.status == Status.STRUCK else self._colour(pose.ship), True, outline
        )
        if pose.controller != unit.side:
            pygame.draw.circle(surface, paint.SIDES[pose.controller], at, 2.5)
        if pose.damage:
            left, top, width = at[0] - size, at[1] + size + 2, 2 * size
            pygame.draw.rect(surface, paint.GRID, (left, top, width, 2))
            pygame.draw.rect(surface, paint.BLAST, (left, top, width * min(1, max(0, 1 - pose.damage / unit.hull)), 2))
        return pygame.Rect(at[0] - size, at[1] - size, 2 * size, 2 * size)

    def _draw_label(self, surface: pygame.Surface, pose: Pose, ship: pygame.Rect, taken: list[pygame.Rect]) -> None:
        """Beside the ship, where there is room."""
        note = "" if pose.status in UNDER_WAY else f" ({pose.status.word})"
        colour = paint.blend(self._colour(pose.ship), paint.INK, 0.5)
        image = self._lettering.render(self._record.units[pose.ship].name + note, paint.SMALL, colour)
        for box in (
            image.get_rect(midleft=ship.move(3, 0).midright),
            image.get_rect(midright=ship.move(-3, 0).midleft),
        ):
            if box.collidelist(taken) < 0:
                taken.append(surface.blit(image, box))
                return


def _is_near(point: Pair) -> bool:
    return abs(point[0]) < OFF_SCREEN and abs(point[1]) < OFF_SCREEN


def _line(surface: pygame.Surface, colour: Colour, start: Pair, end: Pair) -> None:
    if _is_near(start) and _is_near(end):
        pygame.draw.aaline(surface, colour, start, end)


def _ring(surface: pygame.Surface, colour: Colour, centre: Pair, size: float, age: float) -> None:
    """It grows and fades as its age goes from 0 to 1."""
    if age < 1 and _is_near(centre):
        pygame.draw.aacircle(surface, paint.blend(colour, paint.SPACE, age * age), centre, 3 + size * age, 2)
