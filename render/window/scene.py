"""This module says what the window asks of a game's scene."""

import enum
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

import attrs
import pygame

from render.text.sheet import Zone
from render.window.camera import Camera
from render.window.lettering import Lettering
from render.window.paint import Pair
from render.window.timeline import Moment
from sim.core.advice import Move


class Canvas(NamedTuple):
    surface: pygame.Surface
    camera: Camera
    lettering: Lettering


class Turning(enum.Enum):
    """This is a kind of turning point."""

    KILL = enum.auto()
    STRIKE = enum.auto()  # or capture
    JUMP = enum.auto()  # or other escape
    ROUT = enum.auto()  # it must withdraw


class Mark(NamedTuple):
    turn: int
    kind: Turning
    unit: int


@attrs.frozen
class Focus:
    """The focus is the unit that the user has picked, and what is planned for it."""

    unit: int | None = None
    zones: Sequence[Zone] = ()
    move: Move | None = None  # its zones are drawn from the end of this
    reach: Sequence[Pair] = ()  # spots that no writing should cover
    notes: Mapping[int, str] = attrs.Factory(dict)  # to follow units' names
    arriving: frozenset[int] = frozenset()  # units to show that are not yet on the field


class Scene(Hashable, Protocol):
    @property
    def marks(self) -> Sequence[Mark]: ...

    def action(self, moment: Moment, is_whole: bool) -> list[Pair]:
        """Return the points that the camera should keep in view: of the fighting, or of the whole of both sides."""

    def draw(self, canvas: Canvas, moment: Moment, focus: Focus) -> None: ...

    def where(self, unit: int) -> Pair | None:
        """Return the pixel at which the unit was last drawn."""

    def unit_at(self, pixel: Pair) -> int | None:
        """Find a unit by its symbol or its label, as last drawn."""
