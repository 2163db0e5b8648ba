"""This module holds a naval battle as a PettingZoo parallel environment, which steps on the compiled rules."""

import random
from collections.abc import Mapping
from typing import Any, ClassVar

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from sim.battle.admirals import as_set_up, scripts_at
from sim.battle.battle import Battle, follow
from sim.battle.command import appoint, find_side
from sim.battle.seeds import DRAWN_SEEDS, pick_seed
from sim.bots.doctrine import ORDERS_KEPT
from sim.compiler.episode import Episode
from sim.compiler.judging import Judge
from sim.compiler.kernel import Wanted
from sim.compiler.packing import WORD, pack_rows
from sim.core.names import quote
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.core.scripts import Script
from sim.files.records import Record
from sim.learning.actions import ACTIONS, HOLD
from sim.space.scenario import NavalScenario
from sim.space.senses import FIGURES

FRAME = (960, 540)
ByAgent = dict[str, Any]


class FleetEnv(ParallelEnv):  # type: ignore[misc]
    """Every agent stays until the battle ends, so that a ship which is lost still shares her side's reward."""

    metadata: ClassVar[ByAgent] = {"name": "jumppoint_v0", "render_modes": ["rgb_array"], "render_fps": 2}

    def __init__(self, scenario: Scenario, bots: Mapping[str, str], render_mode: str | None) -> None:
        if not isinstance(scenario, NavalScenario):
            raise refusal(f"{scenario.heading.rules} is not compiled; expected a Full Thrust or BattleSpace scenario")
        if render_mode not in (None, "rgb_array"):
            raise refusal(f"unknown render mode {quote(str(render_mode))}; expected rgb_array")
        self._commanders, taken = appoint(scenario, (), bots), {find_side(scenario, side) for side in bots}
        if self._commanders.python_bots:
            raise refusal('a bot written in Python cannot be compiled; expected a stock bot, such as "captain"')
        self._units = {unit.name: number for number, unit in enumerate(scenario.units) if unit.side not in taken}
        if not self._units:
            raise refusal("every side has a bot, so there are no agents")
        self._victory, self._judge = scenario.victory, Judge(scenario)
        self._scenario, self.render_mode = as_set_up(scenario, (), self._commanders), render_mode
        self.possible_agents, self.agents = list(self._units), list[str]()
        self.observation_spaces = {agent: _observation_space() for agent in self._units}
        self.action_spaces: ByAgent = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._units}
        self._scripts = [
            [Script(side=scenario.units[unit].side, unit=unit, order=order) for order in ACTIONS]
            for unit in self._units.values()
        ]
        self._packed = np.array([pack_rows(Script, row).view(WORD).reshape(len(row), -1) for row in self._scripts])
        self._places, self._seeds = np.arange(len(self._units)), random.Random()
        self._admirals_room = ORDERS_KEPT * len(scenario.units) if self._commanders.admirals else 0
        blanks = (Script(),) * (len(self._units) + self._admirals_room)
        self._episode = Episode(self._scenario, attrs.evolve(self._commanders.command, scripts=blanks), ACTIONS)
        self._seed, self._history = 0, list[tuple[list[int], list[Script]]]()
        self._battle: Battle | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: ByAgent | None = None) -> tuple[ByAgent, ByAgent]:
        """The dice are those of the Battle with this seed. With none, one follows from the last that was given."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self._seed = self._seeds.randrange(DRAWN_SEEDS) if seed is None else pick_seed(int(seed))
        self.agents, self._history, self._battle = list(self._units), [], None
        return self._observations(self._episode.begin(self._seed)), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, int]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """An agent with no action holds its course, and so does one whose move the rules refuse."""
        agents, chosen = self.agents, self._chosen(actions)
        scripts, admirals = self._packed[self._places, chosen].ravel(), list[Script]()
        if self._admirals_room:
            admirals = scripts_at(self._scenario, self.record.turns[-1].snapshot, self._commanders, self._seed)
            padded = admirals + [Script()] * (self._admirals_room - len(admirals))
            scripts = np.concatenate([scripts, pack_rows(Script, padded).view(WORD)])
        self._history.append((chosen, admirals))
        played = self._episode.step(scripts)
        rewards = dict.fromkeys(agents, 0.0)
        if outcome := self._judge.outcomes(played.results)[0]:
            by_side = [self._victory.reward(outcome, self._scenario.contenders[team]) for team in self._scenario.teams]
            rewards = {agent: by_side[self._scenario.units[unit].side] for agent, unit in self._units.items()}
            self.agents = []
        infos = {agent: {"outcome": outcome} if outcome else {} for agent in agents}
        ended = dict.fromkeys(agents, outcome is not None)
        return self._observations(played), rewards, ended, dict.fromkeys(agents, False), infos

    @property
    def record(self) -> Record:
        """The episode so far is fought again in plain Python, since compiled rules keep no events."""
        if self._battle is None:
            stock = {
                side: bot.stock.word for side, bot in zip(self._scenario.sides, self._commanders.bots, strict=True)
            }
            self._battle = Battle(self._scenario, seed=self._seed, bots=stock)
        for chosen, admirals in self._history[self._battle.turn :]:
            follow(self._battle, [*(row[action] for row, action in zip(self._scripts, chosen, strict=True)), *admirals])
            self._battle.step()
        return attrs.evolve(self._battle.record, is_repeatable=False)

    def render(self) -> NDArray[np.uint8] | None:
        """Return a picture of the true battle, as its last turn ends."""
        if self.render_mode is None:
            return None
        from render.window.export import Studio

        return np.array(Studio(self.record, None, FRAME, is_whole=True).shoot(len(self._history)))

    def _chosen(self, actions: Mapping[str, int]) -> list[int]:
        if not self.agents:
            raise refusal("no battle is under way; call reset first")
        if strangers := actions.keys() - self._units.keys():
            raise refusal(f"{quote(str(min(strangers)))} is no agent")
        chosen = [int(actions.get(agent, HOLD)) for agent in self._units]
        if min(chosen) < 0 or max(chosen) >= len(ACTIONS):
            raise refusal(f"an action is out of range; expected 0 to {len(ACTIONS) - 1}")
        return chosen

    def _observations(self, played: Wanted) -> ByAgent:
        senses, masks = played.senses, played.masks
        masks[:, HOLD] = 1
        return {agent: {"observation": senses[n], "action_mask": masks[n]} for agent, n in self._units.items()}


def _observation_space() -> spaces.Dict:
    senses = spaces.Box(-np.inf, np.inf, (FIGURES,), np.float32)
    return spaces.Dict(observation=senses, action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8))
