"""This module holds the screen for a quick battle: a points total, terrain, and where each fleet comes from."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import attrs
from rich.text import Text

from render.text.names import force_in_words, side_name
from render.text.page import line
from render.text.sheet import section
from render.window.lobby.hall import Button, Hall
from render.window.lobby.posters import field_picture, set_up_of
from render.window.lobby.set_up import SetUpScreen
from render.window.panels.rows import GAP, Chip, Row
from render.window.screen import Host
from sim.battle.seeds import pick_seed
from sim.core.names import printable
from sim.files.pitting.quick import SIDES, TERRAINS, quick_battle

POINTS = (500, 1000, 1500, 2500, 4000)
SUFFIXES = (".json", ".xml", ".blk", ".toml")


@attrs.frozen
class Terms:
    files: tuple[tuple[str, ...], ...] = ((), ())  # by side
    points: int | None = 1000
    terrain: str = next(iter(TERRAINS))
    seed: int = attrs.Factory(lambda: pick_seed(None))

    def with_files(self, side: int, files: tuple[str, ...]) -> Self:
        changed = tuple(files if number == side else each for number, each in enumerate(self.files))
        return attrs.evolve(self, files=changed, points=self.points if any(changed) else self.points or POINTS[1])


class QuickScreen(Hall):
    title, motto = "Quick battle", "Two fleets, drawn to a points total."

    def __init__(self, host: Host, file: str | None = None) -> None:
        super().__init__(host)
        self._side = 0  # to which a dropped file goes
        self._take(Terms(((file,), ()), None) if file else Terms())

    def buttons(self) -> Sequence[Button]:
        return [
            Button("Back", self.back, "Esc"),
            Button(
                "Draw again", lambda: self._change(seed=pick_seed(None)), "Other fleets, on other terrain of this kind"
            ),
            Button("Next", self._go_on, "Choose the commanders and the options (Enter)", True),
        ]

    def drop(self, file: str, pointer: tuple[int, int]) -> None:
        self._add(self._side, file)

    def menu_rows(self) -> Iterator[Row]:
        terms = self._terms
        points = [Chip(f"{n:,}", functools.partial(self._change, points=n), n == terms.points) for n in POINTS]
        whole = Chip("As in the files", functools.partial(self._change, points=None), terms.points is None)
        tip = "For each side. BattleSpace's craft have no prices, so they always fight as they are in the files."
        yield Row(Text("Points"), chips=[*points, *[whole] * any(terms.files)], tip=tip)
        kinds = [
            Chip(each.capitalize(), functools.partial(self._change, terrain=each), each == terms.terrain)
            for each in TERRAINS
        ]
        yield Row(Text("Terrain"), chips=kinds, tip="It is the same on both sides of the field")
        for side, files in enumerate(terms.files):
            source = ", ".join(printable(Path(each).name) for each in files)
            usual = f"the same designs as {SIDES[1 - side]}" if any(terms.files) else "the stock ships"
            yield from (GAP, Row(line(side_name(self.scenario, side), f" draws on {source or usual}.")))
            chips = [
                Chip(
                    "Dropped files go here",
                    functools.partial(self._aim_drops, side),
                    side == self._side,
                    "Drop ships' files or a folder on the window",
                ),
                Chip(
                    "Add a file",
                    functools.partial(self._choose, side),
                    tip="From ftLibShip, FTJava or MegaMek, or your own designs",
                ),
            ]
            clear = Chip("Clear", functools.partial(self._refill, terms.with_files(side, ())))
            yield Row(Text(), chips=[*chips, *[clear] * bool(files)])

    def page_rows(self) -> Iterator[Row]:
        yield Row(self._picture)
        for side in range(len(SIDES)):
            units = [unit for unit in self.scenario.units if unit.side == side]
            yield from (
                GAP,
                Row(line(side_name(self.scenario, side), section(f"  {force_in_words(self.scenario, units)}"))),
            )
            counts = Counter(unit.kind if unit.fighters else unit.design for unit in units)
            yield Row(Text(", ".join(f"{count} x {design}" for design, count in counts.items())))

    def _take(self, terms: Terms) -> None:
        self.scenario, self._terms = quick_battle(terms.files, terms.points, terms.terrain, terms.seed), terms
        self._picture = field_picture(functools.partial(set_up_of, self.scenario), 0.45)

    def _refill(self, terms: Terms) -> None:
        self._take(terms)
        self.fill()

    def _change(self, **changes: Any) -> None:
        self._refill(attrs.evolve(self._terms, **changes))

    def _aim_drops(self, side: int) -> None:
        self._side = side
        self.fill()

    def _choose(self, side: int) -> None:
        self.controls.choose_file(f"Ships for {SIDES[side]}", SUFFIXES, functools.partial(self._add, side))

    def _add(self, side: int, file: str) -> None:
        self._refill(self._terms.with_files(side, (*self._terms.files[side], file)))

    def _go_on(self) -> None:
        self.host.show(SetUpScreen(self.host, self.scenario, lambda: self.host.show(self)))
