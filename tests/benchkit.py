"""A battle whose odds are known, and a batch cut short."""

import pytest

from sim import run_batch
from tests.kit import armed, position, ship

ONE_SHOT = {"turns": 1, "bots": {"Tsarist": "captain", "Nipponese": "drift"}}


def shooting(screens=1, **keys):
    """One beam die a turn, at a ship with one box left. It hits on 4+, or through a screen on 5+."""
    gun = ship("Variag", 500, design=armed("C battery F", mass=20, thrust=0))
    target = ship("Asama", 505, design=armed("C battery F", *["screen"] * screens, mass=20, thrust=1), damage=9)
    return position([gun], [target], victory={}, **keys)


def interrupted(scenario, out, after, **rest):
    """As by Ctrl-C. Returns the number of battles that were done."""
    done = []

    def progress(stage, battles):
        if battles >= after:
            done.append(battles)
            raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="--resume"), pytest.raises(KeyboardInterrupt):
        run_batch(scenario, out=out, progress=progress, **{"jobs": 1} | rest)
    return done[0]
