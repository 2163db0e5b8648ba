"""This package covers two fleets pitted against each other, as a scenario that no one has to write."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from sim.core.entries import Entry, place_data
from sim.core.names import fold, quote
from sim.core.problems import Problems, refusal
from sim.core.roster import RESERVED_SIDES
from sim.files.disk import file_word
from sim.files.importers.imported import Table
from sim.files.pitting.fleets import FLEET_FILE, Fleet, open_fleet
from sim.files.pitting.ranks import GAP, in_ranks, unused
from sim.files.pitting.task_forces import HEXES_APART, as_task_force
from sim.games import BATTLESPACE

VERSUS = ("vs", "vs.", "versus")
TURN_LIMIT = 40


def fleets_in(source: str) -> tuple[str, str] | None:
    """Read the two fleets in "A.json vs B.json". Each is a file or a folder."""
    words = re.finditer(rf" +(?:{'|'.join(map(re.escape, VERSUS))}) +", source[:2000], re.IGNORECASE)
    pairs = ((source[: each.start()], source[each.end() :]) for each in words)
    return next((pair for pair in pairs if all(map(_is_a_fleet, pair))), None)


def _is_a_fleet(source: str) -> bool:
    return bool(FLEET_FILE.fullmatch(source)) or source.endswith(("/", os.sep)) or os.path.isdir(source)  # noqa: PTH112


def pit(first: str, second: str, problems: Problems) -> tuple[Path, Entry]:
    """Return a name for the scenario, and its data."""
    taken: dict[str, Table] = {}
    fleets = [open_fleet(source, taken, problems) for source in (first, second)]
    check_same_game(fleets, (first, second))
    data = meeting_of(fleets)
    path = Path("-vs-".join(file_word(side["name"]) for side in data["sides"]) + ".toml")
    return path, place_data(data, f"{first} vs {second}", problems)


def check_same_game(fleets: Sequence[Fleet], sources: Sequence[str]) -> None:
    if fleets[0].rules != fleets[1].rules:
        games = f"{quote(sources[0])} is for {fleets[0].game}, and {quote(sources[1])} for {fleets[1].game}"
        raise refusal(f"these are of two different games, which cannot fight each other: {games}")


def meeting_of(fleets: Sequence[Fleet]) -> Table:
    """Return the data of a scenario in which two fleets meet."""
    is_on_hexes, names = fleets[0].rules == BATTLESPACE, set(RESERVED_SIDES)
    sides = [unused(fleet.name, names) for fleet in fleets]
    names.clear()
    line_up = as_task_force if is_on_hexes else in_ranks
    apart = f"{HEXES_APART} hexes" if is_on_hexes else f'{GAP}"'
    return {
        "title": f"{sides[0]} against {sides[1]}",
        **({"rules": BATTLESPACE} if is_on_hexes else {}),
        "briefing": f"Two fleets meet head on in empty space, {apart} apart.",
        "turn_limit": TURN_LIMIT,
        "options": {"striking": False},
        **({"weapons": weapons} if (weapons := _weapons_of(fleets)) else {}),
        "designs": fleets[0].designs | fleets[1].designs,
        "sides": [{"name": sides[side], "ships": line_up(fleets[side], side, names)} for side in range(2)],
    }


def _weapons_of(fleets: Sequence[Fleet]) -> Table:
    weapons: dict[str, tuple[str, object]] = {}
    for name, figures in (each for fleet in fleets for each in fleet.weapons.items()):
        if weapons.setdefault(fold(name), (name, figures))[1] != figures:
            raise refusal(f"the two fleets have different weapons called {quote(name)}; rename one")
    return dict(weapons.values())
