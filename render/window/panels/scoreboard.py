"""This module holds the bar above the map: the turn, the running score, and what each side has left."""

import pygame

from render.text.names import level_in_words
from render.text.page import figure
from render.text.report import score_in_words, seed_in_words
from render.window import paint
from render.window.lettering import BOLD, LARGE, NORMAL, SMALL, Lettering, Look
from render.window.timeline import Moment
from sim.battle.seen import SeenRecord, is_out_of_sight
from sim.core.status import Status
from sim.core.victory import Outcome
from sim.files.records import Record

IN_ACTION = (Status.ACTIVE, Status.CARRIED, Status.WAITING)
NOTE = Look(SMALL, paint.FAINT)


def draw_scoreboard(
    surface: pygame.Surface, lettering: Lettering, record: Record, moment: Moment, standing: Outcome | None
) -> None:
    surface.fill(paint.PANEL)
    scenario, (width, height), px = record.scenario, surface.size, lettering.px
    upper, lower, room = 0.32 * height, 0.74 * height, width // 3 - px(20)

    def write(text: str, look: Look, most: int = room, **place: tuple[float, float]) -> pygame.Rect:
        return lettering.write(surface, lettering.shortened(text, look, most), look, **place)

    whose = (
        f", as the {scenario.sides[record.side]} side sees it"
        if isinstance(record, SeenRecord)
        else seed_in_words(record)
    )
    write(scenario.title, Look(LARGE, face=BOLD), midleft=(px(10), upper))
    write(f"{f'Turn {moment.turn}' if moment.turn else 'Set-up'}{whose}", NOTE, midleft=(px(10), lower))

    is_final = record.outcome is not None and moment.shown == len(record.turns) - 1
    if record.outcome and is_final:
        winner = record.outcome.winner
        colour = paint.SIDES[scenario.leader_of(winner)] if winner in scenario.contenders else paint.INK
        write(level_in_words(record.outcome), Look(NORMAL, colour, BOLD), center=(width / 2, upper))
        write(f"Final score {score_in_words(record, record.outcome)}", NOTE, center=(width / 2, lower))
    elif standing is None:
        write("Fog of war: the score is not known", NOTE, center=(width / 2, height / 2))
    else:
        write(f"Score so far: {score_in_words(record, standing)}", Look(NORMAL), center=(width / 2, upper))
        is_one_figure = score_in_words(record, standing) == figure(standing.score)
        favoured = f"A positive score favours {scenario.contender_of(scenario.scored_for)}"
        write(favoured * is_one_figure, NOTE, center=(width / 2, lower))

    abreast = -(-len(scenario.sides) // 2)
    for side in range(len(scenario.sides)):
        right, y = width - px(26) - (abreast - 1 - side // 2) * room // abreast, (upper, lower)[side % 2]
        look, count = Look(SMALL, paint.SIDES[side]), _strength(record, moment, side, abreast)
        most = room // abreast - px(22) * (abreast > 1) - lettering.width(count, look)
        box = write(lettering.shortened(scenario.sides[side][:24], look, most) + count, look, midright=(right, y))
        paint.badge(surface, side, (box.right + px(11), y), px(4))


def _strength(record: Record, moment: Moment, side: int, abreast: int) -> str:
    states = record.turns[moment.shown].snapshot.units
    known = [
        state
        for number, (unit, state) in enumerate(zip(record.units, states, strict=True))
        if unit.side == side and not is_out_of_sight(record, number, state) and state.takes_part
    ]
    in_action = sum(state.status in IN_ACTION for state in known)
    return f" {in_action}" if abreast > 2 else f": {in_action} of {len(known)}" + " in action" * (abreast == 1)
