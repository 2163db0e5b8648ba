"""This module draws the clouds of BattleSpace's screen launchers."""

from render.window import paint
from render.window.paint import Colour
from render.window.scene import Canvas
from render.window.timeline import MOVING, RESULTS, Moment
from sim.battlespace.events import ScreenLaid
from sim.battlespace.state.scenario import TaskForceSnapshot
from sim.files.records import Record
from sim.space.hexmove import centre_of

CHAFF: Colour = (190, 195, 170)


def draw_screens(canvas: Canvas, record: Record, moment: Moment) -> None:
    turn = record.turns[moment.turn]
    shown = (turn if moment.share >= RESULTS else record.turns[max(0, moment.turn - 1)]).snapshot
    if not isinstance(shown, TaskForceSnapshot):
        return
    hexes = {(q, r) for q, r, _ in shown.screens}
    if MOVING <= moment.share < RESULTS:
        hexes |= {(each.q, each.r) for each in turn.events if isinstance(each, ScreenLaid)}
    radius = max(canvas.lettering.px(4), canvas.camera.scale / 2)
    for at in (canvas.camera.to_screen(*centre_of(*each)) for each in sorted(hexes)):
        paint.glow(canvas.surface, CHAFF, at, 2 * radius, 0.6)
        paint.dashed_ring(canvas.surface, paint.dimmed(CHAFF, 0.7), at, radius)
