"""This module says what the window asks of a game's scene."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

import attrs
import pygame

from render.text.sheet import Zone
from render.window.camera import Camera
from render.window.lettering import Lettering
from render.window.paint import Pair
from render.window.timeline import Moment
from sim.core.advice import Move

if TYPE_CHECKING:
    from render.window.effects import Effects


class Canvas(NamedTuple):
    surface: pygame.Surface
    camera: Camera
    lettering: Lettering


@attrs.frozen
class Focus:
    """The focus is the units that the user has picked, and what is planned for them."""

    unit: int | None = None  # if it is the only one
    zones: Sequence[Zone] = ()
    picked: frozenset[int] = frozenset()
    is_planning: bool = False  # so that forecasts take the place of the last turn's fire
    move: Move | None = None  # its zones are drawn from the end of this
    reach: Sequence[Pair] = ()  # spots that no writing should cover
    notes: Mapping[int, str] = attrs.Factory(dict)  # to go with units' names
    ghosts: Mapping[int, Move] = attrs.Factory(dict)  # the moves that are assumed of others
    arriving: frozenset[int] = frozenset()  # units to show that are not yet on the field
    has_names: bool = True
    is_playing: bool = False  # so that arcs are only outlined, and the fire stands out


class Scene(Hashable, Protocol):
    @property
    def effects(self) -> Sequence["Effects"]:
        """Return them by turn."""

    @property
    def symbols(self) -> Mapping[int, pygame.Rect]:
        """Return the box of each unit that was last drawn."""

    def action(self, moment: Moment, is_whole: bool) -> list[Pair]:
        """Return the points that the camera should keep in view: of the fighting, or of the whole of both sides."""

    def bounds(self, moment: Moment) -> pygame.FRect | None:
        """Return the part of the plane that the map covers, if there is nothing to see beyond it."""

    def draw(self, canvas: Canvas, moment: Moment, focus: Focus) -> None: ...

    def unit_at(self, pixel: Pair) -> int | None:
        """Find a unit by its symbol or its label, as last drawn."""
