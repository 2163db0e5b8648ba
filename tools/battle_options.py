"""This module holds the terms on which a scenario is fought, in the words of a command line."""

import functools
import shlex
from collections.abc import Callable

import attrs
from cyclopts import Parameter

from render.text.bench.words import Opener
from sim import Battle
from sim.batch.chunks import Job, job_for
from sim.battle.command import appoint
from sim.battle.seeds import pick_seed
from sim.core.names import printable
from sim.core.scenario import Scenario
from sim.files.records import Record
from tools import options
from tools.opening import open_orders


@Parameter(name="*")
@attrs.frozen(kw_only=True)
class BattleOptions:
    """Each field is an option of every command that takes these."""

    orders: options.Orders = ()
    bot: options.Bots = ()
    turns: options.Turns = None
    settings: options.Settings = ()

    @property
    def bots(self) -> dict[str, str]:
        return options.chosen_bots(self.bot)

    def beginning(self, scenario: Scenario, seed: int | None) -> tuple[Callable[[], Battle], bool]:
        """Return the work of setting a battle up, and whether it has an admiral, who makes that slow."""
        plans = open_orders(self.orders, scenario)
        has_admiral = bool(appoint(scenario, plans, self.bots).admirals)
        return functools.partial(Battle, scenario, seed=pick_seed(seed), orders=plans, bots=self.bots), has_admiral

    def fight(self, begin: Callable[[], Battle]) -> Record:
        battle = begin()
        battle.run(self.turns)
        return battle.record

    def job(self, scenario: Scenario) -> Job:
        return job_for(scenario, open_orders(self.orders, scenario), self.bots, self.turns)

    def opener(self, name: str) -> Opener:
        """Return a function from a seed to the command that shows its battle."""
        rest = [
            word
            for flag, values in (("--orders", self.orders), ("--bot", self.bot), ("--set", self.settings))
            for value in values
            for word in (flag, str(value))
        ]
        rest += [] if self.turns is None else ["--turns", str(self.turns)]
        return lambda seed: printable(shlex.join(["jumppoint", "watch", name, "--seed", str(seed), *rest]))


USUAL_OPTIONS = BattleOptions()
