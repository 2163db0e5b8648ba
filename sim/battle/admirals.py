"""This module asks a battle's admirals for their set-up and their scripts. Each is shown only what its side knows."""

from collections.abc import Sequence

from sim.battle.command import Commanders, own_command
from sim.bots.search import admirals_scripts
from sim.bots.set_up import admirals_set_up
from sim.core.renumbering import renumbered
from sim.core.scenario import Scenario
from sim.core.scripts import Script
from sim.core.state import Snapshot
from sim.files.rewrite import deployed
from sim.games import game_of
from sim.orders.plan import Plan


def as_set_up(scenario: Scenario, plans: Sequence[Plan], commanders: Commanders) -> Scenario:
    """An admiral sets up only a side with no order file, since a file's moves are written for the places it knows."""
    chosen = [
        admirals_set_up(scenario, side, own_command(side, ()), effort)
        for side, effort in commanders.admirals.items()
        if not any(side in plan.sides for plan in plans)
    ]
    return deployed(scenario, [*plans, *chosen])


def scripts_at(scenario: Scenario, snapshot: Snapshot, commanders: Commanders, seed: int) -> list[Script]:
    """Return the scripts for the turn after a snapshot, in the battle with this seed."""
    scripts = []
    for side, effort in commanders.admirals.items():
        lens = game_of(scenario).lens(scenario, snapshot, side)
        true = {"unit": {known: unit for unit, known in lens.numbering["unit"].items()}}
        found = admirals_scripts(lens.observe(snapshot), own_command(side, commanders.plans), effort, seed)
        scripts += [renumbered(script, true) for script in found]
    return scripts
