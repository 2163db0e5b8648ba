"""This module covers setting a side up on the map: where its units may start, and how they would stand."""

from collections.abc import Iterator, Mapping

import pygame

from render.window import paint
from render.window.lettering import SMALL, Look
from render.window.paint import Pair
from render.window.scene import Canvas
from sim.battle.seen import SeenRecord
from sim.core.scenario import Place, Scenario
from sim.ground.state.grid import centre_of, hex_at
from sim.space.field import Effect
from sim.space.scenario import NavalScenario

FAR = 10_000  # pixels beyond which a limit is not drawn


def deployable(seen: SeenRecord) -> list[int]:
    """Return the side's units that it may still start elsewhere."""
    scenario = seen.scenario
    own = (n for n, unit in enumerate(scenario.units) if unit.side == seen.side and len(seen.turns) == 1)
    placed = (unit for unit in own if scenario.is_placed(unit) and not scenario.battle_of(unit))
    return [
        n for n in placed if not scenario.is_off_board(n) and not scenario.why_cannot_deploy(n, scenario.place_of(n))
    ]


def dragged(seen: SeenRecord, was: Mapping[int, Place], by: Pair) -> dict[int, Place]:
    """Return these places, moved so far east and north. In inches, they keep to halves."""
    states, places = seen.turns[0].snapshot.units, {}
    for unit, place in was.items():
        (x, y), (east, north) = states[unit].spot, (round(2 * each) / 2 for each in by)
        x, y = seen.scenario.place_at(x + east, y + north)
        places[unit] = place._replace(x=x, y=y)
    return places


def allowed_hexes(scenario: Scenario, unit: int) -> list[Pair]:
    """Return the centres of those on the ground in which a unit may start."""
    (columns, rows), place = scenario.vocabulary.map_size or (0, 0), scenario.place_of(unit)
    spots = scenario.vocabulary.place_names or ((x, y) for x in range(1, columns + 1) for y in range(1, rows + 1))
    return [centre_of(hex_at(x, y)) for x, y in spots if not scenario.why_cannot_deploy(unit, place._replace(x=x, y=y))]


def draw_limits(canvas: Canvas, scenario: Scenario, unit: int, hexes: list[Pair]) -> None:
    surface, camera, lettering = canvas
    colour = paint.dimmed(paint.SAFE, 0.7)
    for centre in filter(surface.get_rect().collidepoint, camera.all_to_screen(hexes)):
        pygame.draw.circle(surface, colour, centre, max(2, 0.4 * camera.scale), 1)
    for corners in _naval_limits(scenario, unit) if isinstance(scenario, NavalScenario) else ():
        pixels = [(min(max(x, -FAR), FAR), min(max(y, -FAR), FAR)) for x, y in camera.all_to_screen(corners)]
        for start, end in zip(pixels, [*pixels[1:], pixels[0]], strict=True):
            paint.dashes(surface, colour, start, end, lettering.px(5), 2)
        seen = pygame.Rect(pixels[0], (0, 0)).unionall([(each, (0, 0)) for each in pixels]).clip(surface.get_rect())
        if seen and seen.size != surface.size:
            lettering.write(
                surface,
                "Deploy here",
                Look(SMALL, colour),
                midtop=(seen.centerx, min(seen.bottom, surface.height - lettering.px(90)) + 2),
            )


def _naval_limits(scenario: NavalScenario, unit: int) -> Iterator[list[Pair]]:
    entrance, zone = scenario.entrance_of(unit), scenario.zones[scenario.units[unit].side]
    if entrance and entrance.by_jump_point:
        for point in scenario.field.regions_with(Effect.JUMP_POINT):
            rim = (pygame.Vector2(point.radius, 0).rotate(angle) for angle in range(0, 360, 15))
            yield [(point.x + x, point.y + y) for x, y in rim]
    elif zone:
        (west, south), (east, north) = (
            scenario.spot_of(Place(x, y, 12, 0))[:2] for x, y in zip(zone.x, zone.y, strict=True)
        )
        yield [(west, north), (east, north), (east, south), (west, south)]
