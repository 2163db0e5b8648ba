"""This module covers salvos, missiles and plasma bolts, in flight and as they strike, and vapour shrouds."""

import math
from collections.abc import Callable
from typing import cast

from render.window import paint
from render.window.effects import FLASH, explode
from render.window.paint import Colour, Pair
from render.window.scene import Canvas
from render.window.timeline import MOVING, RESULTS, Moment
from sim.core.events import Event
from sim.files.records import Record
from sim.fullthrust.events import BoltBurst, MissileFlown, MissilesStruck, SalvoLaunched, Shrouded
from sim.fullthrust.rules.bolts import BLAST_RADIUS
from sim.fullthrust.rules.ordnance import salvo_radius
from sim.fullthrust.rules.systems import BOLTS, is_among
from sim.fullthrust.state.scenario import FleetScenario

PLASMA: Colour = (225, 130, 255)
VAPOUR: Colour = (150, 200, 205)
SALVO = ((0, 0), (-1, 0.6), (1, 0.6), (-0.6, -0.9), (0.6, -0.9))  # how its missiles are drawn about its marker


def draw_ordnance(canvas: Canvas, record: Record, moment: Moment, where: Callable[[int], Pair]) -> None:
    surface, camera, lettering = canvas
    flown, striking = min(1.0, moment.share / MOVING), (moment.share - MOVING) / (RESULTS - MOVING)
    for event in record.turns[moment.turn].events:
        if isinstance(event, BoltBurst | Shrouded) or (isinstance(event, SalvoLaunched) and event.strength):
            _draw_plasma(canvas, event, moment, where)
            continue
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
        elif striking > 0 and not is_among(event.weapon, BOLTS):
            head = paint.between(start, where(event.target), min(1.0, 2 * striking) * (1 if event.hits else 0.6))
            paint.hairline(surface, paint.dimmed(paint.BLAST, 0.7 if event.hits else 0.3), (start, head))
            explode(canvas, head, 10 + 5 * event.hits, (moment.share - (MOVING + RESULTS) / 2) / FLASH)


def _draw_plasma(canvas: Canvas, event: Event, moment: Moment, where: Callable[[int], Pair]) -> None:
    surface, camera, lettering = canvas
    radius, flown = BLAST_RADIUS * camera.scale, min(1.0, moment.share / MOVING)
    match event:
        case Shrouded():
            paint.glow(surface, VAPOUR, where(event.ship), lettering.px(26), 0.55 * flown)
            paint.ring(surface, paint.dimmed(VAPOUR, 0.7 * flown), where(event.ship), lettering.px(15))
        case SalvoLaunched():
            start, marker = camera.to_screen(event.x, event.y), camera.to_screen(event.to_x, event.to_y)
            head = paint.between(start, marker, flown)
            paint.ring(surface, paint.dimmed(PLASMA, 0.45), marker, radius)
            paint.hairline(surface, paint.dimmed(PLASMA, 0.3), (start, head))
            paint.glow(
                surface, PLASMA, head, lettering.px(7 + 2 * event.strength), 1.0 if moment.share < RESULTS else 0.3
            )
        case BoltBurst() if event.strength and 0 < (age := (moment.share - MOVING) / (RESULTS - MOVING)) < 1:
            centre = camera.to_screen(event.x, event.y)
            paint.glow(surface, PLASMA, centre, min(1.4 * radius, lettering.px(300)), 1 - age)
            paint.ring(surface, paint.dimmed(paint.WHITE, 1 - age), centre, radius * math.sqrt(age))
