"""This module draws the places and the edges that the objectives name, each in its side's colour."""

from collections import Counter

import pygame

from render.window import paint
from render.window.lettering import SMALL, Look
from render.window.paint import Pair
from render.window.scene import Canvas
from sim.core.rule import NOBODY
from sim.space.field import EAST_EDGE, EDGE_WORDS, NORTH_EDGE, SOUTH_EDGE, WEST_EDGE, Edges
from sim.space.objectives import Aim, Objective
from sim.space.scenario import NavalScenario

APART = 4  # pixels between the marks of objectives that share a place


def _has_place(objective: Objective) -> bool:
    return objective.aim in (Aim.DELIVER, Aim.HOLD) and objective.port == NOBODY


def landmarks(scenario: NavalScenario) -> list[Pair]:
    """Return the points that a view of the whole field takes in."""
    field, edges = scenario.field, scenario.field.edges
    is_bare_map = field.map_size.columns and not field.has_obstacles
    corners = [(edges.west, edges.south), (edges.east, edges.north)] * (field.has_edges and not is_bare_map)
    return corners + [(each.x, each.y) for each in scenario.objectives if _has_place(each)]


def draw_objectives(canvas: Canvas, scenario: NavalScenario) -> list[pygame.Rect]:
    """Return where it has written."""
    written, drawn = [], Counter[object]()
    for objective in (each for each in scenario.objectives if each.is_written):
        place = objective.x, objective.y, objective.radius, objective.edges
        if _has_place(objective):
            written += _draw_place(canvas, objective, drawn[place], drawn[place, objective.name] > 0)
        elif objective.aim == Aim.EXIT and objective.edges in EDGE_WORDS:
            written += _draw_exit(canvas, scenario.field.edges, objective, drawn[place])
        drawn.update([place, (place, objective.name)] * (_has_place(objective) or objective.aim == Aim.EXIT))
    return written


def _draw_place(canvas: Canvas, objective: Objective, before: int, is_named: bool) -> list[pygame.Rect]:
    surface, camera, lettering = canvas
    (x, y), radius = camera.to_screen(objective.x, objective.y), max(4, objective.radius * camera.scale)
    colour = paint.SIDES[objective.side]
    paint.dashed_ring(surface, paint.dimmed(colour, 0.8), (x, y), radius + APART * before)
    if is_named or not paint.is_near((x, y - radius)):
        return []
    return [
        lettering.write(
            surface, objective.name, Look(SMALL, colour), midbottom=(x, y - radius - lettering.px(16 * before + 8))
        )
    ]


def _draw_exit(canvas: Canvas, edges: Edges, objective: Objective, before: int) -> list[pygame.Rect]:
    surface, camera, lettering = canvas
    (left, top), (right, bottom) = camera.to_screen(edges.west, edges.north), camera.to_screen(edges.east, edges.south)
    table = pygame.FRect(left, top, right - left, bottom - top).inflate(2 * APART * before, 2 * APART * before)
    table, colour = table.clip(surface.get_rect().inflate(40, 40)), paint.SIDES[objective.side]
    start, end, anchor = {
        WEST_EDGE: (table.topleft, table.bottomleft, "midleft"),
        EAST_EDGE: (table.topright, table.bottomright, "midright"),
        SOUTH_EDGE: (table.bottomleft, table.bottomright, "midbottom"),
        NORTH_EDGE: (table.topleft, table.topright, "midtop"),
    }[objective.edges]
    if not table or not surface.get_rect().collidepoint(paint.between(start, end, 0.5)):
        return []
    paint.stroke(surface, paint.dimmed(colour, 0.7), start, end, 3)
    x, y = getattr(table.inflate(-14, -14), anchor)
    return [
        lettering.write(surface, objective.name, Look(SMALL, colour), **{anchor: (x, y + lettering.px(16 * before))})
    ]
