"""This module turns the results of compiled play into outcomes, judging each different one only once."""

import functools
import struct
from typing import Any

from numpy.typing import NDArray

from sim.core.scenario import MAX_SIDES, Scenario
from sim.core.state import Result
from sim.core.victory import Outcome
from sim.games import kernel_of

LAYOUT = struct.Struct(f"=qqdq{MAX_SIDES}d")  # of a Result, after its turn
TURN_BYTES = 8


class Judge:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._judge = scenario, kernel_of(scenario.heading.rules).judge
        self._outcome_of = functools.lru_cache(maxsize=4096)(self._judge_afresh)

    def outcomes(self, results: NDArray[Any]) -> list[Any]:
        """Return each result's Outcome, or None where the battle goes on."""
        rows: list[bytes] = results.view(f"V{results.itemsize}").tolist()
        return [self._outcome_of(row[TURN_BYTES:]) for row in rows]

    def _judge_afresh(self, row: bytes) -> Outcome | None:
        ending, side, score, achieved, *scores = LAYOUT.unpack(row)
        return self._judge(self._scenario, Result(0, ending, side, score, achieved, scores))
