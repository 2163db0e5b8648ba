"""This module holds the commander's buttons and keys."""

from pathlib import Path

import pygame

from render.window.command.commander import Commander
from render.window.layout import Layout
from render.window.map_view import MapView
from render.window.panels.controls import Action, Controls, is_save
from render.window.screen import Host
from sim.battle.battle import deliberation, follow
from sim.compiler.cache import COMPILING, must_compile
from sim.core.problems import InputError, refusal


class Desk:
    """Orders can be given only at the end of the timeline, when the chart has the commander too."""

    _is_committed: bool

    def __init__(self, commander: Commander, map_view: MapView, host: Host) -> None:
        self.commander, self._map_view, self._tell, self._thinker = commander, map_view, host.tell, host.thinker
        self._noun = commander.record.scenario.vocabulary.noun
        self._set_thinking()

    def lay_out(self, layout: Layout, controls: Controls) -> None:
        self._controls, top = controls, layout.commands.top + layout.gap
        controls.add_entry(layout.row(layout.commands, top, [1])[0], "Or type the order (O)", self._dictate)
        undo, save, commit = layout.row(layout.commands, top + layout.button + layout.gap, [2, 3, 4])
        controls.add_button("Undo", undo, self._undo)
        controls.add_button("Save orders", save, self._save_orders)
        controls.add_button("Commit", commit, self._commit, is_primary=True)

    def action_for(self, event: pygame.Event) -> Action | None:
        if event.type == pygame.KEYUP and event.key == pygame.K_o:  # on the way down, the letter would be typed
            return self._controls.start_typing if self._map_view.ordered is not None else None
        if event.type != pygame.KEYDOWN:
            return None
        keys: dict[int, Action] = {
            **dict.fromkeys([pygame.K_RETURN, pygame.K_KP_ENTER], self._commit),
            **dict.fromkeys([pygame.K_DELETE, pygame.K_BACKSPACE], self._leave_to_bot),
            pygame.K_z: self._undo,
            pygame.K_r: self._turn_about,
        }
        return self._save_orders if is_save(event) else keys.get(event.key)

    def set_buttons(self) -> None:
        is_open = self._map_view.commander is not None
        self._controls.set_button("Undo", is_enabled=is_open and self.commander.can_undo)
        text = "Over" if self.commander.is_over else f"Commit turn {len(self.commander.record.turns)}"
        self._controls.set_button("Commit", text="Waiting" if self._is_committed else text, is_enabled=is_open)

    def prompt(self) -> str:
        timeline = self._map_view.playback.timeline
        if self._is_committed:
            return (
                f"{COMPILING if self._is_compiling else 'The admiral is thinking.'} The turn will play when it is done."
            )
        if self._map_view.commander and self._map_view.ordered is None:
            return f"Click a {self._noun}, or press Tab, to give it orders. Enter commits the turn."
        is_past = not timeline.is_playing and not timeline.is_at_end
        return "This is the past. End returns to the present, and T plays on from here." if is_past else ""

    def _commit(self) -> None:
        """While the last turn is still being shown, this only skips to its end."""
        playback = self._map_view.playback
        if self._map_view.commander is None:
            if playback.timeline.is_playing:
                playback.timeline.go_to(playback.timeline.turns)
            return
        self._is_committed = True
        self.keep_up()

    def keep_up(self) -> None:
        """Play a turn that has been committed, as soon as any admiral has finished thinking."""
        if not self._is_committed or (self._thought and not self._thought.done()):
            return
        try:
            if self._thought:
                follow(self.commander.battle, self._thinker.result(self._thought))
            self._play()
        except InputError as error:
            self._tell(str(error))
        self._set_thinking()

    def _set_thinking(self) -> None:
        """An admiral never sees the user's orders, so it thinks while they are being given."""
        work = deliberation(self.commander.battle)
        self._thought, self._is_committed = None if work is None else self._thinker.begin(work), False
        self._is_compiling = work is not None and must_compile(self.commander.record.scenario)

    def _play(self) -> None:
        playback = self._map_view.playback
        try:
            self.commander.commit()
        finally:  # the turn stands even if it could not be saved
            playback.show(self.commander.record, self.commander.side)
            playback.timeline.step()
            self._map_view.picked = None

    def _undo(self) -> None:
        if self._map_view.commander:
            self.commander.undo()

    def _leave_to_bot(self) -> None:
        if self._map_view.ordered is not None:
            self.commander.leave_to_bot(self._map_view.ordered)

    def _turn_about(self) -> None:
        unit = self._map_view.ordered
        if unit is not None and (finishes := self.commander.finishes(unit)):
            now = self.commander.forecasts[unit].move
            self.commander.give(
                unit, next((each for each in finishes if now and each.course > now.course), finishes[0]).order
            )

    def _dictate(self, text: str) -> None:
        if self._map_view.ordered is None:
            raise refusal(f"Pick one of your {self._noun}s first.")
        self.commander.dictate(self._map_view.ordered, text.strip() or "auto")
        self._controls.let_go()

    def _save_orders(self) -> None:
        self._tell(f"Wrote {self.commander.save_orders(Path.cwd())}")
