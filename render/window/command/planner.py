"""This module holds what the map shows and does for the units that are picked, under their present orders."""

import functools
import math
import time
from collections.abc import Callable, Sequence
from typing import Self

import attrs
import pygame

from render.window import paint
from render.window.camera import Camera
from render.window.command.commander import Commander
from render.window.command.deployment import allowed_hexes, deployable, dragged, draw_limits
from render.window.command.plotting import GRASP, Reach, draw_could_be, draw_plans, move_at, outline_of, spot_of
from render.window.paint import Pair
from render.window.scene import Canvas, Focus
from sim.core.advice import Move, Prospect, Spot
from sim.core.orders import Goal, Helm, Order
from sim.core.scenario import Place
from sim.core.status import Status

THINKING = 0.004  # seconds of each frame, for the dots' figures
MOST_FRAMED, MOST_OUTLINED = 6, 2  # targets
FURTHEST_FRAMED = 60  # inches or hexes, for an enemy that is not yet a target
TURNS = {pygame.K_COMMA: -1, pygame.K_PERIOD: 1}
PACES = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}


class Planner:
    ghosts: dict[int, Move]
    deployable: list[int]
    _could_be: Callable[[int], list[Spot]]
    _hexes: Callable[[int], list[Pair]]

    def __init__(self, commander: Commander, selection: Sequence[int], earlier: Self | None) -> None:
        """What does not depend on the orders is taken over from an earlier one."""
        self.commander, self._book, self._selection = commander, commander.book, selection
        self._units = [unit for unit in selection if unit in commander.forecasts]
        self.moves = commander.moves(self._units[0]) if len(selection) == len(self._units) == 1 else []
        self._prospects: list[Prospect] = []
        if earlier and earlier.commander is commander:
            self.ghosts, self.deployable = earlier.ghosts, earlier.deployable
            self._could_be, self._hexes = earlier._could_be, earlier._hexes
        else:
            self.ghosts, self.deployable = commander.adviser.assumed(), deployable(commander.seen)
            self._could_be = functools.cache(
                lambda n: outline_of(m.path[-1] for m in commander.adviser.moves(n, Order()))
            )
            self._hexes = functools.cache(functools.partial(allowed_hexes, commander.clerk.scenario))

    def is_for(self, commander: Commander, selection: Sequence[int]) -> bool:
        return (self.commander, self._selection) == (commander, selection) and self._book is commander.book

    def prospect(self, move: Move) -> Prospect:
        return self.commander.prospect(self._units[0], move)

    def move_at(self, camera: Camera, pixel: Pair, within: float) -> Move | None:
        return move_at(self.moves, camera, pixel, min(GRASP, within))

    def ghost_at(self, camera: Camera, pixel: Pair) -> int | None:
        gaps = {unit: math.dist(camera.to_screen(*move.path[-1]), pixel) for unit, move in self.ghosts.items()}
        return min((unit for unit in gaps if gaps[unit] <= GRASP), key=gaps.__getitem__, default=None)

    def starts(self) -> list[Pair]:
        """Return where the side's moves begin and end, since some units may have yet to arrive."""
        return [each.move.path[end] for each in self.commander.forecasts.values() if each.move for end in (0, -1)]

    def field_of_command(self) -> list[Pair]:
        """Return the unit, its dots, and its targets both where they are and where they are taken to go."""
        commander, states = self.commander, self.commander.seen.turns[-1].snapshot.units
        own = [spot for move in self.moves for spot in (move.path[0], move.path[-1])]
        targets = [shot.target for shot in commander.forecasts[self._units[0]].shots[:MOST_FRAMED]]
        foes = [n for n, state in enumerate(states) if state.on_field and commander.clerk.is_foe(n)]
        gaps = {foe: math.dist(states[foe].spot, own[0]) for foe in foes}
        targets = targets or sorted((foe for foe in foes if gaps[foe] < FURTHEST_FRAMED), key=gaps.__getitem__)[:1]
        return own + [states[n].spot for n in targets] + [self.ghosts[n].path[-1] for n in targets if n in self.ghosts]

    def focus(self, focus: Focus, pointed_at: Move | None) -> Focus:
        forecasts, states = self.commander.forecasts, self.commander.seen.turns[-1].snapshot.units
        forecast = forecasts[self._units[0]] if len(self._units) == 1 else None
        shots = self.prospect(pointed_at).shots if pointed_at else forecast.shots if forecast else ()
        return attrs.evolve(
            focus,
            is_planning=bool(self._units or self._book.given),
            move=pointed_at or (forecast.move if forecast else None),
            reach=[move.path[-1] for move in self.moves],
            notes={shot.target: f"{shot.damage:.1f}" for shot in shots},
            ghosts=self.ghosts if self._units or self._book.given else {},
            arriving=frozenset(unit for unit in forecasts if states[unit].status == Status.WAITING),
        )

    def draw(self, canvas: Canvas, pointed_at: Move | None, under_pointer: int | None) -> None:
        commander, until = self.commander, time.perf_counter() + THINKING
        while len(self._prospects) < len(self.moves) and time.perf_counter() < until:
            self._prospects.append(self.prospect(self.moves[len(self._prospects)]))
        if movable := [unit for unit in self._units or self.deployable if unit in self.deployable]:
            draw_limits(canvas, commander.clerk.scenario, movable[0], [] if self.moves else self._hexes(movable[0]))
        shots = commander.forecasts[self._units[0]].shots[:MOST_OUTLINED] if len(self._units) == 1 else ()
        for unit in {*(shot.target for shot in shots), under_pointer, *self._selection} - {None}:
            if (
                unit is not None
                and commander.clerk.is_foe(unit)
                and commander.seen.turns[-1].snapshot.units[unit].on_field
            ):
                draw_could_be(canvas, self._could_be(unit), commander.seen.units[unit].side)
        draw_plans(canvas, commander, self._units, self.ghosts)
        Reach(canvas, self.moves, self._prospects).draw(pointed_at)

    def places(self) -> dict[int, Place]:
        """Return where those that are picked start, if they may start elsewhere."""
        scenario = self.commander.clerk.scenario
        return {n: self._book.places.get(n) or scenario.place_of(n) for n in self._units if n in self.deployable}

    def draw_dragged(self, canvas: Canvas, by: Pair) -> None:
        scenario, places = self.commander.clerk.scenario, dragged(self.commander.seen, self.places(), by)
        for unit, place in places.items():
            colour = paint.DANGER if scenario.why_cannot_deploy(unit, place) else paint.SAFE
            at = canvas.camera.to_screen(*spot_of(scenario, place.x, place.y))
            paint.ring(canvas.surface, colour, at, canvas.lettering.px(9), 2)
        for unit in list(places)[:1]:
            draw_limits(canvas, scenario, unit, self._hexes(unit))

    def point_out(self, unit: int | None, spot: Spot) -> None:
        """Attack an enemy, take a ship that has struck, escort a friend, or go to a place."""
        commander, units = self.commander, [each for each in self._units if each != unit]
        scenario, states = commander.clerk.scenario, commander.seen.turns[-1].snapshot.units
        if not units:
            return
        if unit is not None and commander.clerk.is_foe(unit):
            commander.attack(units, unit, must_close=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        elif unit is not None and states[unit].status == Status.STRUCK:
            commander.give(dict.fromkeys(units, Order(helm=Helm.GOAL, goal=Goal.PRIZE, mark=unit)))
        elif unit is not None and unit not in self._units and "escort" in scenario.vocabulary.keywords:
            commander.give(dict.fromkeys(units, Order(helm=Helm.GOAL, goal=Goal.ESCORT, mark=unit)))
        else:
            x, y = scenario.place_at(*spot)
            commander.send(self._units, Order(helm=Helm.GOAL, goal=Goal.POINT, x=round(x), y=round(y)))

    def group(self, number: int, is_naming: bool) -> tuple[int, ...]:
        """Name those that are picked by a digit, or return those of that name, or else of that place in the list."""
        name, named = f"Group {number}", self.commander.book.groups
        if is_naming:
            self.commander.name_group(name, self._units)
            return tuple(self._units)
        group = next((each for each in named if each.name == name), named[number - 1] if number <= len(named) else None)
        return group.members if group else ()

    def press(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self.commander.leave_to_bot(self._units)
        elif (
            event.key == pygame.K_r and len(self._units) == 1 and (finishes := self.commander.finishes(self._units[0]))
        ):
            now = self.commander.forecasts[self._units[0]].move
            move = next((each for each in finishes if now and each.course > now.course), finishes[0])
            self.commander.give({self._units[0]: move.order}, stands=False)
        elif event.key in TURNS or event.key in PACES:
            vocabulary = self.commander.clerk.scenario.vocabulary
            turn = TURNS.get(event.key, 0) * (2 if vocabulary.is_on_hexes else 1)
            self.commander.deploy(
                {
                    unit: place._replace(
                        course=(place.course + turn - 1) % 12 + 1, speed=max(0, place.speed + PACES.get(event.key, 0))
                    )
                    for unit, place in self.places().items()
                }
            )
