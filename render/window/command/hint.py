"""This module asks the admiral for a hint, in another process and from what the side knows."""

import functools
from collections.abc import Callable, Iterator

from rich.text import Text

from render.text.coach.advice import reasoning
from render.text.page import line
from render.window.command.commander import Commander
from render.window.panels.rows import Chip, Row
from sim.battle.thinking import Thinker
from sim.coach.advice import Advice, advise_on
from sim.compiler.progress import compiling_or

EFFORT = 1.0


class Hint:
    def __init__(self, commander: Commander, thinker: Thinker) -> None:
        self._commander, self._thinker, seen = commander, thinker, commander.seen
        self._thought = thinker.begin(functools.partial(advise_on, seen.observation(), EFFORT, len(seen.turns)))
        self.advice: Advice | None = None

    def keep_up(self) -> bool:
        """Return whether the advice has just come."""
        if self.advice is not None or not self._thought.done():
            return False
        self.advice = self._thinker.result(self._thought)
        self.forecasts = self._commander.adviser.forecast(self.advice.orders)
        return True

    def take(self) -> None:
        if self.advice is not None:
            self._commander.replace(self.advice.orders)

    def rows(self, take: Callable[[], object], dismiss: Callable[[], object]) -> Iterator[Row]:
        if (advice := self.advice) is None:
            doing = compiling_or("The admiral is thinking.", self._commander.seen.scenario)
            yield Row(Text(f"{doing} You can go on giving orders."))
            return
        low, high = advice.interval
        tip = f"From {advice.play_outs:,} play-outs in which captains fight on. What your side cannot see is guessed."
        yield Row(line((f"The admiral gives you {advice.chance:.0%}", "bold"), f" ({low:.0%} to {high:.0%})"), tip=tip)
        yield from (Row(Text(reasoning(advice.scenario, each.kind, reasons))) for each, reasons in advice.squadrons)
        chips = [
            Chip("Take these orders (I)", take, True, "They replace yours for this turn. Change any, or undo with Z."),
            Chip("Dismiss", dismiss, tip="Keep your own orders"),
        ]
        yield Row(Text(), chips=chips)
