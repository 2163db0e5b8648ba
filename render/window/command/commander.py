"""This module holds a side under the user's orders: what has been told to each ship, taking that back,
and committing the turn.
"""

import contextlib
from collections.abc import Mapping
from pathlib import Path

import attrs

from render.window.command.fixture import Fixture
from render.window.command.saves import Autosave, pending_orders_of
from sim.battle.battle import Battle
from sim.battle.command import kept_command, without_admirals
from sim.battle.positions import adviser_for
from sim.battle.seen import as_seen
from sim.core.advice import Forecast, Move, Spot, end_of
from sim.core.contacts import contact_name
from sim.core.knowledge import Knowledge
from sim.core.orders import USUAL_HEAT, Fire, Goal, Helm, Order, TaskKind, task_of
from sim.core.plans import Subject
from sim.core.problems import InputError
from sim.core.scenario import Scenario
from sim.files.disk import file_word, read_text, unused_path
from sim.files.kinds import PLAYER
from sim.files.writing import NEW, write_file
from sim.orders.clauses import read_order
from sim.orders.mail.sifting import as_kept
from sim.orders.names import Names, Strangers
from sim.orders.reader import read_sifted
from sim.orders.writer import write_clauses, write_name, write_order, write_turn

Drafts = Mapping[int, tuple[str, ...]]
"""Drafts hold each unit's clauses as an order file would have them. The bot decides whatever they leave open."""


class Commander:
    def __init__(self, fixture: Fixture, side: int, turn: int) -> None:
        self.side, self._fixture = side, fixture
        self.battle = Battle.resume(without_admirals(fixture.record, side), turn=turn)
        self.autosave = Autosave(fixture.source, fixture.record, turn)
        self._begin_turn()
        self._read_pending_orders()

    @property
    def is_over(self) -> bool:
        return self.record.outcome is not None

    @property
    def fixture(self) -> Fixture:
        return attrs.evolve(self._fixture, record=self.record, source=self.autosave.path)

    def order_of(self, unit: int) -> Order:
        """Return the unit's order as far as the user has written it."""
        return self._read("; ".join(self.drafts[unit])) if unit in self.drafts else Order()

    def moves(self, unit: int) -> list[Move]:
        """Return the cheapest way to each position."""
        found: dict[Spot, Move] = {}
        for move in self._adviser.moves(unit, self.order_of(unit)):
            found.setdefault(end_of(move), move)
        return list(found.values())

    def finishes(self, unit: int) -> list[Move]:
        """Return the ways to end where the user has plotted the unit to."""
        order, move = self.order_of(unit), self.forecasts[unit].move
        is_plotted = order.helm == Helm.PLOTTED or (order.goal == Goal.POINT and self._scenario.vocabulary.is_ground)
        return self._adviser.finishes(unit, order, move.path[-1]) if move and is_plotted else []

    def offers(self, unit: int) -> list[Order]:
        return self._adviser.offers(unit)

    def has_given(self, unit: int, order: Order) -> bool:
        return set(write_clauses(order, self._scenario)) <= set(self.drafts.get(unit, ()))

    def give(self, unit: int, order: Order) -> None:
        """A move or a goal takes the place of the last one, and so does a fire order."""
        kept = [clause for clause in self.drafts.get(unit, ()) if not _clashes(self._read(clause), order)]
        self._redraft(unit, tuple(dict.fromkeys([*kept, *write_clauses(order, self._scenario)])))

    def toggle(self, unit: int, order: Order) -> None:
        if self.has_given(unit, order):
            dropped = write_clauses(order, self._scenario)
            self._redraft(unit, tuple(clause for clause in self.drafts[unit] if clause not in dropped))
        else:
            self.give(unit, order)

    def dictate(self, unit: int, text: str) -> None:
        """Replace the unit's whole order, or raise OrderError."""
        self._redraft(unit, self._clauses(self._read(text)))

    def leave_to_bot(self, unit: int) -> None:
        self._redraft(unit, ())

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        if self._earlier:
            self._take(self._earlier.pop())
            self._save()

    def commit(self) -> None:
        orders = {self._scenario.units[unit].name: text for unit, text in self._texts().items()}
        self.battle.submit(self._scenario.sides[self.side], orders)
        self.battle.step()
        self._begin_turn()
        self._save()
        if self._fixture.keep_in is not None:
            self._fixture.keep_in.keep(self.record)

    def save_orders(self, folder: Path) -> Path:
        """Save every order that the side has had, which with the same seed fights the same battle again."""
        record, scenario, lines = self.seen, self._scenario, []
        for turn in range(1, len(record.turns)):
            then = self._as_named_after(turn - 1)
            given = record.turns[turn].orders.items()
            own = {self._names.find_any(name): write_order(self._read(text), then) for name, text in given}
            lines += ["", *write_turn(then, self.side, turn, own)]
        lines += ["", *self._pending_lines()] if self.drafts else []
        path = unused_path(folder, f"{file_word(scenario.name)}-{file_word(scenario.sides[self.side])}-orders", ".txt")
        write_file(path, NEW, self._as_file([*lines, "", f"turn {len(record.turns)}+", "  others: auto"]))
        return path

    def _as_named_after(self, turn: int) -> Scenario:
        """Return the scenario with each unit that was then still a contact named as one."""
        scenario, states = self._scenario, self.seen.turns[turn].snapshot.units
        units = list(scenario.units)
        for unit, state in enumerate(self.seen.turns[-1].snapshot.units):
            if state.contact and scenario.knowledge(states, unit, self.side) < Knowledge.IDENTIFIED:
                units[unit] = attrs.evolve(units[unit], name=contact_name(scenario.contact_word, state.contact))
        return attrs.evolve(scenario, units=tuple(units))

    def _begin_turn(self) -> None:
        commanders = [PLAYER if side == self.side else was for side, was in enumerate(self.battle.record.commanders)]
        self.record = attrs.evolve(self.battle.record, commanders=tuple(commanders), is_repeatable=False)
        self.seen = as_seen(self.record, self.side)
        self._scenario = self.seen.scenario  # orders are written in the names that the side knows
        self._names = Names(self._scenario, Strangers.NONE).with_contacts(self.seen.turns[-1].snapshot.units, self.side)
        self._adviser = adviser_for(self.record, self.side, *kept_command(self.record))
        self._earlier: list[Drafts] = []
        self._take({})

    def _take(self, drafts: Drafts) -> None:
        self.drafts = drafts
        orders = {unit: self._read(text) for unit, text in self._texts().items()}
        self.forecasts: dict[int, Forecast] = {} if self.is_over else self._adviser.forecast(orders)

    def _redraft(self, unit: int, clauses: tuple[str, ...]) -> None:
        drafts = {each: given for each, given in sorted({**self.drafts, unit: clauses}.items()) if given}
        if drafts != self.drafts:
            self._read("; ".join([*clauses, "auto"]))
            self._earlier.append(self.drafts)
            self._take(drafts)
            self._save()

    def _texts(self) -> dict[int, str]:
        return {unit: "; ".join([*clauses, "auto"]) for unit, clauses in self.drafts.items()}

    def _read(self, text: str) -> Order:
        return read_order(text, self.side, self._names)

    def _clauses(self, order: Order) -> tuple[str, ...]:
        return tuple(clause for clause in write_clauses(order, self._scenario) if clause != "auto")

    def _pending_lines(self) -> list[str]:
        return write_turn(self._scenario, self.side, len(self.record.turns), self._texts())

    def _as_file(self, lines: list[str]) -> str:
        return "\n".join([f"side {write_name(self._scenario.sides[self.side])}", *lines, ""])

    def _save(self) -> None:
        self.autosave.keep(self.record, self.side, self._as_file(self._pending_lines()))

    def _read_pending_orders(self) -> None:
        """The battle is worth more than its last few clicks, so it goes on even if they cannot be read."""
        with contextlib.suppress(InputError):
            path = self.autosave.path and pending_orders_of(self.autosave.path)
            lines = read_sifted(as_kept(read_text(path)), self._names, str(path)).lines if path else ()
            drafts = {
                line.unit: self._clauses(line.order)
                for line in lines
                if (line.subject, line.side, line.first_turn) == (Subject.UNIT, self.side, len(self.record.turns))
            }
            if drafts:
                self._take({unit: clauses for unit, clauses in drafts.items() if clauses and unit in self.forecasts})


def _clashes(given: Order, order: Order) -> bool:
    """A clause for some weapons, such as salvos, gives way only to another for the same ones."""

    def weapons(each: Order) -> set[int]:
        return {task.number for task in each.tasks if task.kind in (TaskKind.FIRE_WEAPONS, TaskKind.FIRE_POINT)}

    def claims(each: Order) -> tuple[bool, ...]:
        pitch = task_of(each, TaskKind.CLIMB) or task_of(each, TaskKind.DIVE)
        is_facing, fires = task_of(each, TaskKind.FACE) is not None, each.fire != Fire.UNSET and not weapons(each)
        return each.helm != Helm.UNSET, fires, each.heat != USUAL_HEAT, is_facing, pitch is not None

    is_for_the_same = bool(weapons(given) & weapons(order))
    return is_for_the_same or any(a and b for a, b in zip(claims(given), claims(order), strict=True))
