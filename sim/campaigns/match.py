"""This module says what a series and linked battles share: one ground battle after another, and a result for each."""

from typing import Any

import attrs

from sim.core.victory import AT_THE_LIMIT, Outcome
from sim.ground.events import StageEnded
from sim.ground.game import GroundMatch


class CampaignMatch(GroundMatch):
    """Its `standing` is the whole campaign's."""

    results: tuple[Outcome, ...] = ()  # of the battles that are over

    def restore(self, snapshot: Any) -> None:
        super().restore(snapshot)
        self.results = snapshot.results

    def close_stage(self) -> bool:
        """Close the stage if its battle is over. Return whether it was."""
        if (result := super().outcome) is not None:
            self.results += (result,)
            self.battle.emit(StageEnded(self.stage_number))
        return result is not None

    @property
    def outcome(self) -> Outcome | None:
        if len(self.results) >= len(self.scenario.stages):
            return self.standing
        is_late = self.turn >= self.scenario.heading.turn_limit
        return attrs.evolve(self.standing, reason=AT_THE_LIMIT) if is_late else None
