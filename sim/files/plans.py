"""Order files."""

import os
from pathlib import Path

from sim.core.scenario import Scenario
from sim.files.disk import read_text
from sim.orders.plan import Plan
from sim.orders.reader import read_plan


def load_orders(path: str | os.PathLike[str], scenario: Scenario) -> Plan:
    """Read an order file for a scenario. Raises InputError with every fault in it."""
    return read_plan(read_text(Path(path)), scenario, os.fspath(path))
