"""This module says what a scenario is, under any rules."""

import abc
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import attrs

from sim.core.events import SideId
from sim.core.knowledge import Knowledge
from sim.core.lessons import Lesson
from sim.core.problems import Problem
from sim.core.vocabulary import Vocabulary

if TYPE_CHECKING:
    from sim.core.state import UnitState

MAX_TURNS = 500
MAX_BATTLES = 50  # in a campaign
DEFAULT_TURN_LIMIT = 60
MAX_UNITS = 500
MAX_SIDES = 8
HEADING_KEYS = (
    *("title", "rules", "based_on", "designs_from", "campaign", "summary", "briefing", "credit", "stand_ins"),
    *("turn_limit", "lesson"),
)
COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
"""These are the six ways that a unit can face on a ground map."""
DIRECTIONS = {word: number for number, word in enumerate(COMPASS)} | {
    word: number
    for number, way in enumerate(COMPASS)
    for word in (way.replace("-", ""), "".join(part[0] for part in way.split("-")))
}
ROWS_TO_A_COLUMN = 1000


def hex_number(column: int, row: int) -> int:
    """Return a hex of a ground map as a task holds it."""
    return column * ROWS_TO_A_COLUMN + row


def hex_in(number: int) -> tuple[int, int]:
    return divmod(number, ROWS_TO_A_COLUMN)


@attrs.frozen
class Unit:
    """This is what never changes about a unit."""

    name: str
    side: SideId
    design: str
    kind: str
    points: int
    hull: int  # all the damage that it could take
    fighters: int = 0


class Place(NamedTuple):
    """A place is a unit's position and motion, as files and orders give them."""

    x: float
    y: float
    course: int
    speed: int


@attrs.frozen
class Mine:
    side: SideId
    x: float
    y: float


@attrs.frozen
class Option:
    key: str
    value: bool | int | str
    accepts: str
    meaning: str

    @property
    def words(self) -> list[str]:
        """Return the words that it accepts, if any."""
        return [each for each in re.split(", or |, | or ", self.accepts) if not re.search("[0-9]|number", each)]


@attrs.frozen(kw_only=True)
class Heading:
    """A heading holds the parts of a scenario that no rule set reads for itself."""

    name: str
    title: str
    rules: str
    briefing: str
    credit: str
    stand_ins: tuple[str, ...]
    turn_limit: int
    summary: str = ""  # for a list of scenarios
    lesson: Lesson | None = None
    data: dict[str, Any] = attrs.field(repr=False, hash=False)
    """This is the scenario written whole, as a file would hold it."""


@attrs.frozen(kw_only=True)
class Scenario(abc.ABC):
    """A scenario has been validated, and playing never changes it."""

    heading: Heading
    sides: tuple[str, ...]
    units: tuple[Unit, ...]
    has_fog: bool
    mines: tuple[Mine, ...]
    levels: tuple[str, ...]  # of victory, in the table's order
    settings: tuple[Option, ...]
    vocabulary: Vocabulary
    warnings: tuple[Problem, ...] = attrs.field(eq=False)

    contact_word: ClassVar[str] = "Contact"
    has_points_of_arrival: ClassVar[bool] = False
    """A unit that comes late then has a place from the start, which may be off the map, and not only a zone."""

    @property
    def name(self) -> str:
        return self.heading.name

    @property
    def title(self) -> str:
        return self.heading.title

    @property
    def has_secret_units(self) -> bool:
        """Its rules may keep a unit from a side, whether or not they are doing so."""
        return self.has_fog

    @property
    def teams(self) -> tuple[int, ...]:
        """Return each side's team, by its place among the contenders."""
        return tuple(range(len(self.sides)))

    @property
    def contenders(self) -> tuple[str, ...]:
        """Return the names of those that can win: of each team, or of its side if it has only one."""
        return self.sides

    @property
    def objective_names(self) -> tuple[tuple[int, str], ...]:
        """Return the side and the name of each objective that a batch counts."""
        return ()

    @property
    def has_written_objectives(self) -> bool:
        return False

    @property
    def has_secret_objectives(self) -> bool:
        return False

    @property
    def has_obstacles(self) -> bool:
        """Say whether there are rocks, clouds or planets in space."""
        return False

    def contender_of(self, side: int) -> str:
        return self.contenders[self.teams[side]]

    def are_allies(self, side: int, other: int) -> bool:
        return self.teams[side] == self.teams[other]

    def leader_of(self, contender: str) -> int:
        """Return a team's first side, whose colour stands for it."""
        return self.teams.index(self.contenders.index(contender))

    @property
    def scored_for(self) -> int:
        """Return the side that a positive score favours."""
        return 0

    def knowledge(self, states: Sequence["UnitState"], unit: int, side: int) -> Knowledge:
        """Return how much a side knows of a unit. This is the one rule from which every observation follows."""
        return Knowledge.WHOLE

    @property
    def mine_stock(self) -> tuple[int, ...]:
        """Return how many mines each side may lay at set-up."""
        return tuple(sum(mine.side == side for mine in self.mines) for side in range(len(self.sides)))

    @property
    def most_mines(self) -> int:
        """The count includes the mines that may be laid in the battle."""
        return len(self.mines)

    def is_off_board(self, unit: int) -> bool:
        """Say whether the unit fights without ever coming onto the map."""
        return False

    def is_listed(self, unit: int) -> bool:
        """Say whether the file names the unit, or it only comes with another's design."""
        return True

    def battle_of(self, unit: int) -> int:
        """Return the first battle in which the unit fights, from 0. Only a campaign has more than one."""
        return 0

    @abc.abstractmethod
    def is_placed(self, unit: int) -> bool:
        """Say whether the unit has a place of its own, and does not start aboard another."""

    @abc.abstractmethod
    def place_of(self, unit: int) -> Place:
        """Return where the unit starts."""

    @abc.abstractmethod
    def place_at(self, x: float, y: float) -> tuple[float, float]:
        """Return a point of the plane as users give it."""

    @abc.abstractmethod
    def station_on(self, place: Place, ahead: float, starboard: float) -> Place: ...

    @abc.abstractmethod
    def why_cannot_deploy(self, unit: int, place: Place) -> str | None:
        """Say why the unit's player may not start it there."""

    def spot_of_mine(self, mine: Mine) -> tuple[float, float]:
        """Return where a mine is on the plane."""
        return mine.x, mine.y

    @abc.abstractmethod
    def why_cannot_lay(self, mine: Mine) -> str | None:
        """Say why the mine's player may not lay it."""

    def why_cannot_build(self, side: int, number: int, place: Place) -> str | None:
        """Say why a player may not put that one of the side's buildings there."""
        return "the side has no buildings to place"

    def with_buildings(self, data: dict[str, Any], sites: Mapping[tuple[int, int], Place]) -> dict[str, Any]:
        """Return the scenario's data, with the buildings of these sides and numbers moved."""
        return data

    def place_table(self, place: Place) -> dict[str, Any]:
        """Return the keys that give a unit this place in a file."""
        position = [int(each) if each == int(each) else round(each, 6) for each in place[:2]]
        return {"position": position, "course": place.course, "speed": place.speed}

    @abc.abstractmethod
    def carried_on(self, data: dict[str, Any], snapshot: Any) -> dict[str, Any]:
        """Fit its data, which now lists the survivors, for their next battle. They have been through set-up."""
