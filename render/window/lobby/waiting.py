"""This module holds the screen that shows while a battle is set up or fought. Admirals have a process of their own."""

import functools
from collections.abc import Callable
from concurrent.futures import Future

import pygame

from render.window import paint
from render.window.lettering import BOLD, HUGE, NORMAL, Lettering, Look
from render.window.screen import Host
from sim.battle.battle import Battle
from sim.compiler.progress import compiling_or
from sim.core.scenario import MAX_TURNS, Scenario
from sim.files.records import Record

DOTS, DOTS_A_SECOND = 5, 4


class WaitingScreen:
    """It hands the record on once the battle is over, or has reached its last turn."""

    is_typing = False

    def __init__(
        self,
        host: Host,
        scenario: Scenario,
        begin: Callable[[], Battle],
        last_turn: int | None,
        then: Callable[[Record], None],
        has_admiral: bool = True,
    ) -> None:
        self._start: Callable[[Callable[[], Battle]], Future[Battle]] = host.thinker.begin if has_admiral else _at_once
        self._host, self._title, self._then = host, scenario.title, then
        self._last_turn, self._time = MAX_TURNS if last_turn is None else last_turn, 0.0
        self._thought: Future[Battle] = self._start(begin)
        self._doing, self._searched = "The sides are setting up.", scenario if has_admiral else None

    def lay_out(self, size: tuple[int, int], lettering: Lettering) -> None:
        self._lettering = lettering

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_q):
            self._host.thinker.close()
            (self._host.leave if event.key == pygame.K_ESCAPE else self._host.close)()

    def keep_up(self) -> None:
        if not self._thought.done():
            return
        battle = self._host.thinker.result(self._thought)
        if battle.outcome is not None or battle.turn >= self._last_turn:
            self._then(battle.record)
        else:
            self._doing = f"Turn {battle.turn + 1} is being fought."
            self._thought = self._start(functools.partial(_after_a_turn, battle))

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        lettering, px, (x, y) = self._lettering, self._lettering.px, surface.get_rect().center
        self._time += seconds
        surface.fill(paint.SPACE)
        lettering.write(surface, self._title, Look(HUGE, face=BOLD), center=(x, y - px(50)))
        doing = self._doing if self._searched is None else compiling_or(self._doing, self._searched)
        lettering.write(surface, f"{doing} Esc gives up.", Look(NORMAL, paint.FAINT), center=(x, y))
        for dot in range(DOTS):
            colour = paint.SUN if dot == int(self._time * DOTS_A_SECOND) % DOTS else paint.RAISED
            pygame.draw.circle(surface, colour, (x + px(20) * (dot - DOTS // 2), y + px(40)), px(5))
        self.keep_up()


def _at_once(work: Callable[[], Battle]) -> Future[Battle]:
    done = Future[Battle]()
    done.set_result(work())
    return done


def _after_a_turn(battle: Battle) -> Battle:
    battle.step()
    return battle
