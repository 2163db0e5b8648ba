"""This module covers salvos and missiles: in flight, where they look for a target, and as they strike."""

from collections.abc import Callable
from typing import cast

from render.window import paint
from render.window.effects import FLASH, explode
from render.window.paint import Pair
from render.window.scene import Canvas
from render.window.timeline import MOVING, RESULTS, Moment
from sim.files.records import Record
from sim.fullthrust.events import MissileFlown, MissilesStruck, SalvoLaunched
from sim.fullthrust.rules.ordnance import salvo_radius
from sim.fullthrust.state.scenario import FleetScenario

SALVO = ((0, 0), (-1, 0.6), (1, 0.6), (-0.6, -0.9), (0.6, -0.9))  # how its missiles are drawn about its marker


def draw_ordnance(canvas: Canvas, record: Record, moment: Moment, where: Callable[[int], Pair]) -> None:
    surface, camera, lettering = canvas
    flown, striking = min(1.0, moment.share / MOVING), (moment.share - MOVING) / (RESULTS - MOVING)
    for event in record.turns[moment.turn].events:
        if not isinstance(event, SalvoLaunched | MissileFlown | MissilesStruck):
            continue
        colour, start = paint.SIDES[record.units[event.ship].side], camera.to_screen(event.x, event.y)
        if isinstance(event, SalvoLaunched):
            marker = camera.to_screen(event.to_x, event.to_y)
            radius = salvo_radius(cast(FleetScenario, record.scenario).options.vector_movement)
            paint.ring(surface, paint.dimmed(colour, 0.45), marker, radius * camera.scale)
            x, y = paint.between(start, marker, flown)
            paint.hairline(surface, paint.dimmed(colour, 0.3), (start, (x, y)))
            for dx, dy in SALVO:
                paint.ring(surface, colour, (x + lettering.px(3) * dx, y + lettering.px(3) * dy), lettering.px(1.2), 0)
        elif isinstance(event, MissileFlown):
            via, end = camera.to_screen(event.via_x, event.via_y), camera.to_screen(event.to_x, event.to_y)
            track = [start, paint.between(start, via, min(1.0, 2 * flown))]
            track += [paint.between(via, end, 2 * flown - 1)] if flown > 0.5 else []
            paint.hairline(surface, paint.dimmed(colour, 0.5), track)
            paint.glow(surface, colour, track[-1], lettering.px(7))
            paint.ring(surface, colour, track[-1], lettering.px(2), 0)
        elif striking > 0:
            head = paint.between(start, where(event.target), min(1.0, 2 * striking) * (1 if event.hits else 0.6))
            paint.hairline(surface, paint.dimmed(paint.BLAST, 0.7 if event.hits else 0.3), (start, head))
            explode(canvas, head, 10 + 5 * event.hits, (moment.share - (MOVING + RESULTS) / 2) / FLASH)
