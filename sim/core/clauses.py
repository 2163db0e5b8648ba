"""A clause of the order language is declared once. Reading, writing, wording and help all follow from that."""

import enum
import zlib

import attrs

from sim.core.orders import Fire, Goal, Helm, TaskKind

DECLARED: list["Clause"] = []
"""The grammar holds every game's clauses, so that one which belongs to another game can be named as such."""


class Takes(enum.Enum):
    NOTHING = enum.auto()
    NUMBER = enum.auto()
    MOVE = enum.auto()
    FRIEND = enum.auto()
    ENEMY = enum.auto()
    UNIT = enum.auto()
    QUARRY = enum.auto()  # a unit, or "nearest"
    RANGE = enum.auto()  # a number, and then perhaps a quarry
    PLACE = enum.auto()  # a point, a hex or a unit
    TARGETS = enum.auto()  # a list of them, or on the ground a hex
    WEAPONS = enum.auto()  # some weapons, and then their targets or a point
    SYSTEMS = enum.auto()
    DIRECTION = enum.auto()
    STATION = enum.auto()


class Part(enum.IntEnum):
    """An order is written in these parts, in this order. It has one goal and one fire order at most."""

    MOVE = enum.auto()
    GOAL = enum.auto()
    MANNER = enum.auto()  # of the move or the goal, with which it is given and taken back
    FLAG = enum.auto()
    TASK = enum.auto()
    FIRE = enum.auto()
    LAST = enum.auto()


@attrs.frozen
class Clause:
    keyword: str
    words: str = ""
    """This is what it means, with {} for its argument."""
    sets: Helm | Goal | Fire | TaskKind | str | None = None
    """It sets the field of an Order with this name or this type. With None, it is a task of its own, for `task_of`."""
    takes: Takes = Takes.NOTHING
    spelt: str = ""
    """This regular expression matches its keyword, if that has other spellings."""
    bare: str = ""
    """This one matches it where it stands without its argument, if it may."""
    anyone: str = ""  # in words, in place of an argument that is left out
    written: str = ""  # if that is not its keyword and then its argument, which is {}
    part: Part = attrs.field()
    manner: "Clause | None" = None  # that it gives as well
    is_a_goal: bool = attrs.field()
    is_listed: bool = True  # in help, which leaves out those that are only another way to say something
    most: int | None = None  # for its number

    @part.default
    def _usual_part(self) -> Part:
        parts = {Helm: Part.MOVE, Goal: Part.GOAL, Fire: Part.FIRE, str: Part.FLAG}
        return parts.get(type(self.sets), Part.TASK)

    @is_a_goal.default
    def _sets_a_goal(self) -> bool:
        return isinstance(self.sets, Goal) and self.part is Part.GOAL

    def __attrs_post_init__(self) -> None:
        DECLARED.append(self)

    @property
    def task(self) -> int:
        """It is the kind of the Task that the clause gives."""
        return self.sets if isinstance(self.sets, TaskKind) else len(TaskKind) + zlib.crc32(self.keyword.encode())

    def does(self, what: Helm | Goal | Fire | str) -> bool:
        return type(self.sets) is type(what) and self.sets == what


_RANGE = r" (range )?[0-9]{1,4}(\.[0-9]{1,4})?( ?(inches|hexes))?"

MOVE_TO = Clause(
    "move to", "match the position and velocity of {}", Goal.JOIN, Takes.PLACE, spelt=r"(move|walk)[ _-]to\b"
)
INTERCEPT = Clause(
    "intercept",
    "close on {}",
    Goal.INTERCEPT,
    Takes.QUARRY,
    spelt=r"(intercept|close on)\b",
    anyone="the nearest enemy",
)
CLOSE_TO = Clause(
    "close to",
    "close to a range of {range} from {}",
    Goal.CLOSE,
    Takes.RANGE,
    spelt=rf"close to{_RANGE} (of|from|on)\b",
    bare=f"close to{_RANGE}",
    anyone="the nearest enemy",
    written="close to {range} of {}",
)
KEEP = Clause(
    "keep",
    "keep a range of {range} from {}",
    Goal.KEEP,
    Takes.RANGE,
    spelt=rf"keep{_RANGE} (from|to)\b",
    bare=f"keep{_RANGE}",
    anyone="the nearest enemy",
    written="keep {range} from {}",
)
WITHDRAW = Clause("withdraw", "make for the way out and leave", "withdraw", is_a_goal=True)
JUMP = Clause("jump", "jump out at the end of the turn", "jump", spelt="(ftl )?jump")
FIRE_AT = Clause("fire at", "fire at {}", Fire.AT_TARGET, Takes.TARGETS, spelt=r"fire[ _-](at|on)\b")
PREFER = Clause("prefer", "fire at the best target, favouring {}", Fire.PREFER_TARGET, Takes.ENEMY)
FIRE_AT_WILL = Clause("fire at will", "fire at the best target", Fire.AT_WILL, bare="fire[ _-]at[ _-]will")
HOLD_FIRE = Clause("hold fire", "hold fire", Fire.HOLD, spelt="hold[ _-]?fire")
HEAT = Clause(
    "heat", "overburn by at most {}", "heat", Takes.NUMBER, spelt=r"(over)?heat( limit)?\b", part=Part.LAST, most=15
)
BREAK_OFF = Clause("break off", "offer to break off", "break_off", spelt="break[ _-]?off")
AUTO = Clause("auto", sets=Helm.AUTO, part=Part.LAST)
