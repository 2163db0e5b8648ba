"""This package covers Jumppoint's public API.

Everything that is not named here is internal, and may change in any release.
"""

from sim.batch.runner import run_batch
from sim.battle.battle import Battle
from sim.battle.command import Bot
from sim.battle.view import View
from sim.core.problems import InputError
from sim.core.victory import Outcome
from sim.files.plans import load_orders
from sim.files.records import load_record, save_record
from sim.files.scenarios import load_scenario
from sim.learning.opening import parallel_env

__all__ = [
    "Battle",
    "Bot",
    "InputError",
    "Outcome",
    "View",
    "load_orders",
    "load_record",
    "load_scenario",
    "parallel_env",
    "run_batch",
    "save_record",
]
