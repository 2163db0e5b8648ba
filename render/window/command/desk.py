"""This module holds the commander's desk: whose turn it is at the window, and its buttons and keys."""

import functools
from pathlib import Path

import pygame

from render.window.command.commander import Commander
from render.window.command.hint import Hint
from render.window.command.table import Table
from render.window.command.teacher import Teacher
from render.window.command.transcript import save_orders
from render.window.layout import Layout
from render.window.map_view import MapView
from render.window.panels.controls import Controls, is_save, with_control
from render.window.panels.rows import Action
from render.window.screen import Host
from render.window.sound import Cue
from sim.core.problems import InputError

ENTRY_TIP = (
    'Type any line of an order file, such as "all: +4" or "group Van: A, B". With units picked, the part after '
    'the colon is enough. A heading such as "turn 3-5" holds for the lines that you type after it.'
)


class Desk:
    """Orders can be given only at the end of the timeline, when the map has the commander too."""

    hint: Hint | None
    curtain: str | None  # the side whose player the window is being handed to
    _sent: str | None  # the book, once it has been committed

    def __init__(self, table: Table, map_view: MapView, host: Host) -> None:
        self.table, self._map_view, self._host = table, map_view, host
        self._started_as = scenario = table.fixture.record.scenario
        self.teacher = Teacher(scenario.heading.lesson) if scenario.heading.lesson and table.sides == (0,) else None
        self.has_news = False
        self._watched = dict.fromkeys(table.sides, len(table.fixture.record.turns))
        self._call(table.sides[0])

    def lay_out(self, layout: Layout, controls: Controls) -> None:
        self._controls, top = controls, layout.commands.top + layout.gap
        controls.add_entry(layout.row(layout.commands, top, [1])[0], "Type an order (O)", self._dictate, ENTRY_TIP)
        undo, hint, save, commit = layout.row(layout.commands, top + layout.button + layout.gap, [2, 2, 3.4, 4.4])
        controls.add_button("Undo", undo, self._undo, "Take back your last order (Z)")
        controls.add_button("Hint", hint, self.ask_hint, "Ask the admiral for orders, and for your chance (I)")
        controls.add_button("Save orders", save, self._save_orders, "Write all your orders as an order file (Ctrl+S)")
        controls.add_button("Commit", commit, self._commit, "Play the turn (Enter)", is_primary=True)

    def action_for(self, event: pygame.Event) -> Action | None:
        if event.type == pygame.KEYUP and event.key == pygame.K_o:  # on the way down, the letter would be typed
            return self._controls.start_typing
        if event.type != pygame.KEYDOWN:
            return None
        keys: dict[int, Action] = {
            **dict.fromkeys([pygame.K_RETURN, pygame.K_KP_ENTER], self._commit),
            pygame.K_z: self._undo,
            pygame.K_i: self.take_hint if self.hint and self.hint.advice else self.ask_hint,
        }
        return (
            self._save_orders
            if is_save(event)
            else None
            if with_control(event) and event.key != pygame.K_z
            else keys.get(event.key)
        )

    def set_buttons(self) -> None:
        is_open, turn = self._map_view.commander is not None, self.commander.clerk.turn
        self._controls.set_button("Undo", is_enabled=is_open and self.commander.can_undo)
        self._controls.set_button("Hint", is_enabled=is_open)
        is_sent = self._sent == self.commander.text
        text = "Over" if self.commander.seen.outcome else "Waiting" if is_sent else f"Commit turn {turn}"
        is_playing = self._map_view.playback.timeline.is_playing
        self._controls.set_button("Commit", text="Skip" if is_playing else text, is_enabled=is_playing or is_open)

    @property
    def takes_orders(self) -> bool:
        is_closed = self.curtain is not None or (self._sent is not None and not self.table.may_change)
        return not is_closed and self._map_view.playback.timeline.is_at_end and self.commander.seen.outcome is None

    def prompt(self) -> str:
        return " ".join(filter(None, (self.table.notice, self._advice())))

    def _advice(self) -> str:
        timeline, noun = self._map_view.playback.timeline, self.commander.clerk.scenario.vocabulary.noun
        if self._sent is not None and not timeline.is_playing:
            is_changed = self._sent != self.commander.text
            return "You have changed your orders. Enter sends them again." if is_changed else self.table.waiting
        if self.commander.heading:
            return f'Lines that you type go under "{self.commander.heading}". An empty line ends that.'
        if self.takes_orders and not self._map_view.ordered:
            deploying = f" Drag a {noun} to deploy it." * bool(self._map_view.deployable)
            return f"Click a {noun}, drag a box, or press Ctrl+A.{deploying} Enter commits the turn."
        if timeline.is_playing:
            return "Enter skips to the end of the turn."
        return "" if timeline.is_at_end else "This is the past. End returns to the present, and T plays on from here."

    def keep_up(self) -> None:
        """Show a turn as soon as it has been played, and a hint as soon as it comes."""
        try:
            self.table.keep_up()
            if self.hint:
                self.hint.keep_up()
        except InputError as error:
            self._sent, self.hint = None, None
            self._host.tell(str(error))
        record = self.table.fixture.record
        if record.turns is not self._turns and (len(record.turns) != len(self._turns) or self.table.may_change):
            self._call(self.table.sides[0])
        elif self.commander.seen is not self._map_view.playback.record:
            self._map_view.playback.show(self.commander.seen, None)
        if self.teacher and self.takes_orders:
            self.teacher.keep_up(self.commander, self._map_view.ordered)

    def lift_curtain(self) -> None:
        """Show the side any turn that it has yet to watch."""
        timeline, side, turns = self._map_view.playback.timeline, self.commander.side, len(self._turns)
        self.curtain, self.has_news = None, self._watched[side] < turns and self.commander.seen.turns[1:] != ()
        timeline.go_to(timeline.turns - self.has_news)
        self._watched[side] = turns
        if self.has_news:
            timeline.step()

    def ask_hint(self) -> None:
        if self.takes_orders and self.hint is None:
            self.hint = Hint(self.commander, self._host.thinker)

    def take_hint(self) -> None:
        if self.hint and self.takes_orders:
            self.hint.take()
            self.dismiss_hint()

    def dismiss_hint(self) -> None:
        self.hint = None

    def _call(self, side: int) -> None:
        """Seat a side. If several share the window, nothing is shown until its player has come."""
        record, playback = self.table.fixture.record, self._map_view.playback
        self._turns, self.commander = (
            record.turns,
            Commander(self.table.seat(side), functools.partial(self._keep, side)),
        )
        self.hint, self._sent = None, None
        playback.show(self.commander.seen, None)
        self._map_view.let_go()
        self.curtain = record.scenario.sides[side] if len(self.table.sides) > 1 and record.outcome is None else None
        if self.curtain is None:
            self.lift_curtain()
        else:
            playback.timeline.go_to(playback.timeline.turns - (self._watched[side] < len(record.turns)))
            playback.frame_afresh()

    def _keep(self, side: int, text: str) -> None:
        self._host.sound(Cue.ORDER)
        self.table.keep(side, text)

    def _commit(self) -> None:
        """While the last turn is still being shown, this only skips to its end."""
        timeline, sides, side = self._map_view.playback.timeline, self.table.sides, self.commander.side
        if timeline.is_playing:
            timeline.go_to(timeline.turns)
        elif self.takes_orders:
            self._sent = self.commander.text
            try:
                self.table.commit(side, self._sent)
            except InputError:
                self._sent = None
                raise
            finally:
                self.keep_up()
            if side != sides[-1]:
                self._call(sides[sides.index(side) + 1])

    def _undo(self) -> None:
        if self.takes_orders:
            self.commander.undo()

    def _dictate(self, text: str) -> None:
        if not text.strip():
            self.commander.heading = ""
        elif self.takes_orders:
            self.commander.dictate(text, self._map_view.ordered)
        else:
            self._host.tell("Orders can be given only at the end of the timeline, while the battle goes on.")
            return
        self._controls.let_go()

    def _save_orders(self) -> None:
        self._host.tell(f"Wrote {save_orders(self.commander, self._started_as, Path.cwd())}")
