"""This module holds the table at which a battle is played: it takes each side's book, and plays the turn."""

import contextlib
import re
from collections.abc import Sequence
from typing import Protocol

import attrs

from render.window.command.commander import Seat, plans_under
from render.window.command.fixture import Fixture
from render.window.command.reading import Clerk
from render.window.command.saves import Autosave, pending_orders_of
from sim.battle.battle import Battle, deliberation, follow
from sim.battle.command import kept_command, without_admirals
from sim.battle.seen import as_commanded
from sim.battle.thinking import Thinker
from sim.compiler.progress import compiling_or
from sim.core.problems import InputError
from sim.files.disk import read_text
from sim.files.kinds import PLAYER
from sim.files.rewrite import deployed
from sim.orders.plan import Plan
from sim.orders.writer import write_name


class Table(Protocol):
    @property
    def sides(self) -> Sequence[int]:
        """Return those that are commanded at this window."""

    @property
    def fixture(self) -> Fixture:
        """Return the battle as far as it has gone."""

    @property
    def waiting(self) -> str:
        """Say what a turn that has been committed here still waits for."""

    @property
    def may_change(self) -> bool:
        """Say whether orders that have been committed can still be changed."""

    @property
    def notice(self) -> str:
        """Return anything else that the player should be told."""

    def seat(self, side: int) -> Seat: ...

    def keep(self, side: int, text: str) -> None:
        """Keep a book that has yet to be committed."""

    def commit(self, side: int, text: str) -> None: ...

    def keep_up(self) -> None:
        """Bring the fixture up to date, without waiting for anything."""


class LocalTable:
    may_change, notice = False, ""

    def __init__(self, fixture: Fixture, sides: Sequence[int], turn: int, thinker: Thinker) -> None:
        self.sides, self._given, self._thinker = sides, fixture, thinker
        record = Battle.resume(without_admirals(fixture.record, *sides), turn=turn).record
        commanders = tuple(PLAYER if side in sides else was for side, was in enumerate(record.commanders))
        self._record = attrs.evolve(record, commanders=commanders, is_repeatable=False)
        self._autosave = Autosave(
            fixture.source if fixture.players in ((), tuple(sides)) else None, fixture.record, turn
        )
        self._texts, self._committed = self._read_pending_orders(), set[int]()
        self._begin_thinking()

    @property
    def fixture(self) -> Fixture:
        return attrs.evolve(self._given, record=self._record, source=self._autosave.path)

    @property
    def waiting(self) -> str:
        if self._committed != set(self.sides):
            return ""
        doing = "The admiral is thinking."
        doing = doing if self._thought is None else compiling_or(doing, self._record.scenario)
        return f"{doing} The turn will play when it is done."

    def seat(self, side: int) -> Seat:
        return Seat(as_commanded(self._record, side), self._files_of([side]), self._texts.get(side, ""))

    def keep(self, side: int, text: str) -> None:
        self._texts[side] = text
        self._autosave.keep(self._record, self.sides, "".join(self._texts[each] for each in sorted(self._texts)))

    def commit(self, side: int, text: str) -> None:
        self._texts[side] = text
        self._committed.add(side)
        if self._committed == set(self.sides) and len(self._record.turns) == 1:
            self._set_up()
        self.keep_up()

    def keep_up(self) -> None:
        if self._committed != set(self.sides) or (self._thought and not self._thought.done()):
            return
        self._committed.clear()
        try:
            self._play()
        finally:
            self._begin_thinking()
        self.keep(self.sides[0], self._texts[self.sides[0]])  # the turn stands even if it cannot be saved
        if self._given.keep_in is not None:
            self._given.keep_in.keep(self._record)

    def _play(self) -> None:
        record = self._record
        others = [side for side in range(len(record.scenario.sides)) if side not in self.sides]
        battle = Battle.resume(record, orders=[*self._plans(), *self._files_of(others)])
        if self._thought:
            follow(battle, self._thinker.result(self._thought))
        battle.step()
        self._record = attrs.evolve(record, turns=battle.record.turns, outcome=battle.outcome)

    def _set_up(self) -> None:
        """The same dice are rolled again, and any admiral thinks afresh."""
        record = self._record
        try:
            scenario = deployed(record.scenario, self._plans())
        except InputError:
            self._committed.clear()
            raise
        if scenario is not record.scenario:
            again = Battle(scenario, seed=record.seed).record
            self._record = attrs.evolve(record, scenario=scenario, units=again.units, turns=again.turns)
            self._texts = {side: re.sub(r"(?m)^set-up\n(  .*\n)*", "", text) for side, text in self._texts.items()}
            self._begin_thinking()

    def _plans(self) -> list[Plan]:
        plans = []
        for side in self.sides:
            seat = self.seat(side)
            plans += plans_under(Clerk(seat.seen), seat.text.split("\n")[1:], seat.files)
        return [attrs.evolve(each.for_battle(self._record.scenario), text="") for each in plans]

    def _files_of(self, sides: Sequence[int]) -> list[Plan]:
        return [
            attrs.evolve(plan, sides=own, lines=tuple(line for line in plan.lines if line.side in own))
            for plan in kept_command(self._record)[0]
            if (own := tuple(side for side in plan.sides if side in sides))
        ]

    def _begin_thinking(self) -> None:
        """An admiral never sees the user's orders, so it thinks while they are being given."""
        work = deliberation(Battle.resume(self._record))
        self._thought = None if work is None else self._thinker.begin(work)

    def _read_pending_orders(self) -> dict[int, str]:
        """The battle is worth more than its last few clicks, so it goes on even if they cannot be read."""
        texts = []
        with contextlib.suppress(InputError):
            texts = (
                re.split(r"(?m)^(?=side )", read_text(pending_orders_of(path))) if (path := self._autosave.path) else []
            )
        headings = {f"side {write_name(self._record.scenario.sides[side])}": side for side in self.sides}
        return {headings[first]: text for text in texts if (first := text.partition("\n")[0]) in headings}
