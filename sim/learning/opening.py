"""This module opens an environment, and imports nothing of the rl extra until then."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from sim.core.scenario import Scenario
from sim.files.scenarios import load_scenario

if TYPE_CHECKING:
    from sim.learning.environment import FleetEnv


def parallel_env(
    scenario: Scenario | str | os.PathLike[str],
    *,
    bots: Mapping[str, str] | None = None,
    render_mode: str | None = "rgb_array",
) -> "FleetEnv":
    """Return a naval scenario as a PettingZoo ParallelEnv. An agent is a unit, and a side in `bots` has none."""
    try:
        import gymnasium  # noqa: F401
        import pettingzoo  # noqa: F401
    except ImportError:
        advice = 'in Jumppoint\'s folder, run pip install ".[rl]"'
        raise ImportError(f"parallel_env needs pettingzoo and gymnasium, which are jumppoint[rl]; {advice}") from None
    from sim.learning.environment import FleetEnv

    return FleetEnv(scenario if isinstance(scenario, Scenario) else load_scenario(scenario), bots or {}, render_mode)
