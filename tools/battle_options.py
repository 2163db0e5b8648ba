"""This module holds the terms on which a scenario is fought, in the words of a command line."""

import shlex

import attrs
from cyclopts import Parameter

from render.text.bench.words import Opener
from sim import Battle
from sim.batch.chunks import Job, job_for
from sim.core.names import printable
from sim.core.scenario import Scenario
from sim.files.records import Record
from tools import options
from tools.opening import open_orders, open_scenario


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

    def fight(self, name: str, seed: int | None) -> Record:
        scenario = open_scenario(name, self.settings)
        battle = Battle(scenario, seed=seed, orders=open_orders(self.orders, scenario), bots=self.bots)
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
