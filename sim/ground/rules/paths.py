"""This module covers path-finding: what each step costs, where a unit can end its move, and the way to
somewhere further off.
"""

import heapq
from collections.abc import Callable, Container, Iterable, Mapping

import attrs

from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, length, lines_along, within
from sim.ground.state.terrain import BUILDINGS, DEPTHS, Cell, Terrain

FAR = 1 << 30

Ways = tuple[tuple[int, int], ...]
"""Ways give the step from a hex to each neighbour that can be entered, with its cost."""
Exits = Mapping[Hex, Ways]
Spread = tuple[Mapping[Hex, int], Mapping[Hex, Hex]]


@attrs.frozen
class Locomotion:
    """A locomotion is a way of getting over the ground. A hex costs 1, and these are added."""

    name: str
    extra: Mapping[Terrain, int] = attrs.field(eq=False, repr=False)  # terrain that is not here is closed
    climb: tuple[int, ...] = attrs.field(eq=False, repr=False)  # by levels up or down; a steeper step is closed
    skims_water: bool = False
    gains_on_roads: bool = False
    jumps_freely: bool = False  # from water, and over anything

    def cost(self, here: Cell, there: Cell) -> int | None:
        rise = abs(there.level - here.level if self.skims_water else there.floor - here.floor)
        if there.terrain not in self.extra or rise >= len(self.climb):
            return None
        return 1 + self.extra[there.terrain] + self.climb[rise]

    def can_land(self, cell: Cell) -> bool:
        return cell.terrain in self.extra and cell.terrain not in (*BUILDINGS, Terrain.HULK)


class Steps(dict[Hex, Ways]):
    """Exits are worked out when first asked for. Hexes that are alike share theirs, so a big map stays small."""

    def __init__(self, board: Board, locomotion: Locomotion, leap: int) -> None:
        self._board, self._locomotion, self._leap = board, locomotion, leap
        self._kinds: dict[Ways, Ways] = {}
        self._last: tuple[object, Spread] = None, ({}, {})

    def __missing__(self, spot: Hex) -> Ways:
        cells = self._board.cells
        costs = ((other, self._cost(cells[spot], cells[other])) for other in self._board.around(spot))
        ways = tuple((other - spot, cost) for other, cost in costs if cost is not None)
        self[spot] = self._kinds.setdefault(ways, ways)
        return self[spot]

    def __reduce__(self) -> tuple[type["Steps"], tuple[Board, Locomotion, int]]:
        return Steps, (self._board, self._locomotion, self._leap)

    def spread(self, origins: dict[Hex, int], budget: int, closed: set[Hex]) -> Spread:
        """It keeps its last answer, since a move is worked out both by whoever chooses it and by the rules."""
        question, answer = self._last
        if question != (origins, budget, closed):
            answer = spread(self, origins, budget, None, closed)
            self._last = (origins, budget, closed), answer
        return answer

    def _cost(self, here: Cell, there: Cell) -> int | None:
        walk = self._locomotion.cost(here, there)
        is_clear = self._locomotion.jumps_freely or (
            here.terrain not in DEPTHS and there.top - here.level <= self._leap
        )
        if self._leap and is_clear:
            return 1 if self._locomotion.can_land(there) else walk or 2
        return walk


def steps_on(board: Board, locomotion: Locomotion, leap: int = 0) -> Steps:
    """With a leap, they are only a guide to where jumps of that length could take a unit."""
    if (locomotion, leap) not in board.steps:
        board.steps[locomotion, leap] = Steps(board, locomotion, leap)
    steps: Steps = board.steps[locomotion, leap]
    return steps


def spread(
    steps: Exits, origins: Mapping[Hex, int], budget: int, is_open: Callable[[Hex], bool] | None, closed: Container[Hex]
) -> tuple[dict[Hex, int], dict[Hex, Hex]]:
    """Return the least cost of each hex within a budget, and the hex from which it is entered."""
    costs, came_from = {spot: cost for spot, cost in origins.items() if cost <= budget}, dict[Hex, Hex]()
    rings: list[list[Hex]] = [[] for _ in range(budget + 1)]
    for spot, cost in costs.items():
        rings[cost].append(spot)
    for spent, ring in enumerate(rings[:-1]):
        for spot in ring:
            if costs[spot] == spent:
                for step, cost in steps[spot]:
                    other, total = spot + step, spent + cost
                    is_better = total <= budget and total < costs.get(other, FAR) and other not in closed
                    if is_better and (is_open is None or is_open(other)):
                        costs[other], came_from[other] = total, spot
                        rings[total].append(other)
    return costs, came_from


def landings(board: Board, locomotion: Locomotion, start: Hex, jump: int) -> list[Hex]:
    """A jump goes straight, and clears whatever is no more levels above its start than it is hexes long at most."""
    cells, here = board.cells, board.cells[start]
    if here.terrain in DEPTHS and not locomotion.jumps_freely:
        return []
    spots = [
        start + step for step in within(jump) if start + step in cells and locomotion.can_land(cells[start + step])
    ]
    ceiling = here.level + jump
    if board.highest <= ceiling or locomotion.jumps_freely:
        return spots

    def is_clear(line: Iterable[int]) -> bool:
        return all(cells[start + step].top <= ceiling for step in line if start + step in cells)

    return [spot for spot in spots if cells[spot].level <= ceiling and any(map(is_clear, lines_along(spot - start)))]


def find_way(steps: Exits, start: Hex, distance: Callable[[Hex], int]) -> dict[Hex, int]:
    """Return what is left to go from each hex on or beside the cheapest way to where the distance is 0,
    or else is least.
    """
    costs, came_from = {start: 0}, dict[Hex, Hex]()
    frontier, nearest = [(0, distance(start), 0, start)], (FAR, start)
    while frontier and nearest[0]:
        _, left, spent, spot = heapq.heappop(frontier)
        if left < nearest[0]:
            nearest = left, spot
        for step, cost in steps[spot] if spent == costs[spot] else ():
            if spent + cost < costs.get(other := spot + step, FAR):
                costs[other], came_from[other], left = spent + cost, spot, distance(other)
                heapq.heappush(frontier, (spent + cost + left, left, spent + cost, other))
    way = {spot: costs[nearest[1]] - costs[spot] for spot in traced(came_from, nearest[1])}
    beside: dict[Hex, int] = {}
    for spot, left in way.items():
        for step, cost in steps[spot]:
            beside[spot + step] = min(beside.get(spot + step, FAR), left + cost)
    return beside | way


def traced(came_from: Mapping[Hex, Hex], end: Hex) -> list[Hex]:
    path = [end]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return path[::-1]


def range_to(goal: Hex, near_enough: int = 0) -> Callable[[Hex], int]:
    return lambda spot: gap - near_enough if (gap := length(goal - spot)) > near_enough else 0
