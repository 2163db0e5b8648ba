"""This module says what a bot is given: a side's observation in users' terms, and the means to look ahead from it."""

from typing import TYPE_CHECKING

import attrs

from sim.battle.positions import known_standing, silent_command
from sim.battle.seeds import pick_seed
from sim.core.game import Match
from sim.core.names import quote
from sim.core.observation import Observation
from sim.core.orders import Order
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.core.view import MoveView, ObjectiveView, Position, TerrainView, UnitView
from sim.games import game_of
from sim.orders.names import Names, Strangers
from sim.orders.syntax import OrderError
from sim.orders.writer import write_order

if TYPE_CHECKING:
    from sim.battle.battle import Battle


@attrs.frozen(kw_only=True)
class View:
    """This is all that a side may know as it writes its orders for `turn`."""

    side: str
    turn: int
    own: tuple[UnitView, ...]
    """These are the units that it may order, prizes included."""
    enemies: tuple[UnitView, ...]
    allies: tuple[UnitView, ...] = ()
    enemy_mines: tuple[Position, ...]
    _observation: Observation[Scenario, Snapshot] = attrs.field(eq=False, repr=False)

    @property
    def terrain(self) -> tuple[TerrainView, ...]:
        return _match_of(self._observation).terrain()

    @property
    def objectives(self) -> tuple[ObjectiveView, ...]:
        return _match_of(self._observation).objectives(self._observation.side)

    @property
    def score(self) -> float | None:
        """It is the score so far, as an Outcome gives it, or None under fog of war."""
        standing = known_standing(self._observation)
        return None if standing is None else standing.score

    def moves(self, name: str) -> list[MoveView]:
        """Return a unit's legal moves, cheapest first."""
        side, scenario, snapshot = attrs.astuple(self._observation, recurse=False)
        try:
            unit = Names(scenario, Strangers.NONE).find(name, (each.name for each in self.own))
        except OrderError as error:
            raise refusal(error.args[0]) from None
        if scenario.units[unit].name not in (each.name for each in self.own):
            raise refusal(f"{quote(name)} is not on the field, or not this side's to order")
        moves = game_of(scenario).advise(scenario, silent_command(scenario), snapshot, side).moves(unit, Order())
        return [
            MoveView(
                write_order(each.order, scenario),
                scenario.place_at(*each.path[-1]),
                each.course,
                each.speed,
                each.dangers,
            )
            for each in moves
        ]

    def fork(self, seed: int) -> "Battle":
        """Return a battle that agrees with all that the side knows, with the rest drawn from a seed."""
        from sim.battle.battle import battle_at

        game = game_of(self._observation.scenario)
        return battle_at(*game.sample(self._observation, pick_seed(seed)), seed)


def view_of(observation: Observation[Scenario, Snapshot]) -> View:
    side, scenario, snapshot = observation.side, observation.scenario, observation.snapshot
    units, name = _match_of(observation).units_seen(side).values(), scenario.sides[side]
    friends = [each for other, each in enumerate(scenario.sides) if scenario.are_allies(side, other)]
    mines = snapshot.live_mines(scenario.mines)
    return View(
        side=name,
        turn=snapshot.turn + 1,
        own=tuple(unit for unit in units if unit.controller == name),
        enemies=tuple(unit for unit in units if unit.controller not in friends),
        allies=tuple(unit for unit in units if unit.controller in friends and unit.controller != name),
        enemy_mines=tuple((mine.x, mine.y) for mine in mines if not scenario.are_allies(side, mine.side)),
        observation=observation,
    )


def _match_of(observation: Observation[Scenario, Snapshot]) -> Match:
    scenario = observation.scenario
    return game_of(scenario).resume(scenario, silent_command(scenario), observation.snapshot)
