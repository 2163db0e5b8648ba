"""This module covers mines as they lie, go off and are swept."""

from render.window import paint
from render.window.effects import FLASH, explode
from render.window.scene import Canvas
from render.window.timeline import MOVING, Moment
from sim.files.records import Record
from sim.fullthrust.events import MineExploded, MineLaid, MineSwept, Sweep


def draw_mines(canvas: Canvas, record: Record, moment: Moment) -> None:
    surface, camera, lettering = canvas
    now, gone = record.turns[moment.turn], set(record.turns[max(0, moment.turn - 1)].snapshot.mines_gone)
    mines = record.scenario.mines + now.snapshot.mines_laid
    for event in now.events if mines else ():
        if isinstance(event, MineLaid) and moment.share < event.time * MOVING:
            gone.add(event.mine)
        if isinstance(event, MineExploded | MineSwept) and (age := (moment.share - event.time * MOVING) / FLASH) >= 0:
            at = camera.to_screen(mines[event.mine].x, mines[event.mine].y)
            if isinstance(event, MineExploded):
                gone.add(event.mine)
                explode(canvas, at, 18, age)
            elif event.result == Sweep.CLEARED:
                gone.add(event.mine)
                if age < 1:
                    paint.ring(surface, paint.dimmed(paint.SAFE, 1 - age), at, lettering.px(12) * (1 - age))
    arm, view = min(lettering.px(4), max(1.5, 0.4 * camera.scale)), surface.get_rect()
    for number, mine in enumerate(mines):
        x, y = at = camera.to_screen(mine.x, mine.y)
        if number not in gone and paint.is_near(at) and view.collidepoint(at):
            colour = paint.dimmed(paint.SIDES[mine.side], 0.7)
            paint.stroke(surface, colour, (x - arm, y), (x + arm, y))
            paint.stroke(surface, colour, (x, y - arm), (x, y + arm))
            paint.badge(surface, mine.side, at, 0.55 * arm, colour)
