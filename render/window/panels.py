"""The bars above and below the map."""

import pygame

from render.text.report import verdict
from render.window import paint
from render.window.paint import Lettering
from render.window.timeline import Timeline
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.files.records import Record

TOP, BOTTOM = 34, 28
KEYS = (
    "Space: pause    Right, Left: step    Up, Down: speed    Drag, WASD: pan    Wheel, + -: zoom    "
    "F: follow    Esc: quit"
)


def draw_panels(
    screen: pygame.Surface, lettering: Lettering, record: Record, timeline: Timeline, shown: Snapshot
) -> None:
    width, height = screen.get_size()
    screen.fill(paint.PANEL, (0, 0, width, TOP))
    screen.fill(paint.PANEL, (0, height - BOTTOM, width, BOTTOM))
    screen.fill(paint.FAINT, (0, height - BOTTOM, width * timeline.time / max(1, timeline.turns), 2))
    turn = f"turn {timeline.turn} of {timeline.turns}" if timeline.turn else "set-up"
    pace = f"{timeline.speed:g}x" if timeline.is_playing else "paused"
    title = f"{record.scenario.title[:40]}, seed {record.seed}: {turn} ({pace})"
    lettering.write(screen, title, paint.NORMAL, paint.INK, midleft=(10, TOP / 2))
    right = width - 10
    for side in reversed(range(len(record.scenario.sides))):
        states = [state for unit, state in zip(record.units, shown.units, strict=True) if unit.side == side]
        active = sum(state.status == Status.ACTIVE for state in states)
        image = lettering.render(
            f"{record.scenario.sides[side][:20]} {active}/{len(states)}", paint.NORMAL, paint.SIDES[side]
        )
        right = screen.blit(image, image.get_rect(midright=(right, TOP / 2))).left - 20
    lettering.write(screen, KEYS, paint.SMALL, paint.FAINT, midleft=(10, height - BOTTOM / 2 + 1))
    if timeline.is_at_end:
        image = lettering.render(verdict(record).plain, paint.NORMAL, paint.INK)
        box = image.get_rect(midtop=(width / 2, TOP + 36))
        pygame.draw.rect(screen, paint.PANEL, box.inflate(28, 20), border_radius=6)
        screen.blit(image, box)
