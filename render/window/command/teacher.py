"""This module follows a player through a scenario's lesson."""

from collections.abc import Collection, Iterator

from rich.text import Text

from render.window.command.commander import Commander
from render.window.lettering import NORMAL
from render.window.panels.rows import Chip, Row
from sim.core.lessons import Lesson, Prompt, Until
from sim.core.orders import Fire, Helm
from sim.core.status import Status


class Teacher:
    def __init__(self, lesson: Lesson) -> None:
        self._prompts, self.place, self._since = lesson.prompts, 0, 0

    @property
    def prompt(self) -> Prompt | None:
        return self._prompts[self.place] if self.place < len(self._prompts) else None

    def keep_up(self, commander: Commander, picked: Collection[int]) -> None:
        """A player who is ahead of the lesson skips to where the battle is."""
        turn, states = commander.clerk.turn, commander.seen.turns[-1].snapshot.units
        prizes = {
            each.status
            for n, each in enumerate(states)
            if commander.seen.units[n].side != each.controller == commander.side
        }
        orders = [commander.order_of(unit) for unit in commander.book.given]
        self._since = self._since or turn
        milestones = {Until.STRUCK: bool(prizes), Until.CAPTURED: Status.CAPTURED in prizes}
        done = milestones | {
            Until.PICKED: bool(picked),
            Until.PLOTTED: any(each.helm == Helm.PLOTTED for each in orders),
            Until.SENT: any(commander.order_of(unit).helm == Helm.GOAL for unit in picked),
            Until.AIMED: any(each.fire == Fire.AT_TARGET for each in orders),
            Until.COMMITTED: turn > self._since,
            Until.IN_RANGE: any(each.shots for each in commander.forecasts.values()),
        }
        reached = [number + 1 for number, each in enumerate(self._prompts) if milestones.get(each.until)]
        if max(reached, default=0) > self.place:
            self.place, self._since = max(reached), turn
        elif self.prompt and done.get(self.prompt.until):
            self.place, self._since = self.place + 1, turn

    def go_on(self) -> None:
        self.place, self._since = self.place + 1, 0

    def rows(self) -> Iterator[Row]:
        if self.prompt:
            yield Row(Text(f"Lesson {self.place + 1} of {len(self._prompts)}", "bold green"))
            yield Row(Text(self.prompt.say), size=NORMAL)
            is_reading = self.prompt.until == Until.READ
            yield Row(
                Text(),
                chips=[Chip("Next" if is_reading else "Skip this", self.go_on, is_reading, "Go to the next prompt")],
            )
