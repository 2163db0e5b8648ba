"""This module holds the clauses that the naval games share."""

from sim.core.clauses import (
    AUTO,
    CLOSE_TO,
    FIRE_AT,
    FIRE_AT_WILL,
    HOLD_FIRE,
    INTERCEPT,
    JUMP,
    KEEP,
    MOVE_TO,
    PREFER,
    WITHDRAW,
    Clause,
    Part,
    Takes,
)
from sim.core.orders import Goal, TaskKind

ESCORT = Clause("escort", "escort {}", Goal.ESCORT, Takes.UNIT)
FOLLOW = Clause("follow", "keep her present station on {}", Goal.FOLLOW, Takes.UNIT)
STATION = Clause(
    "station",
    "keep station {station} of {}",
    Goal.STATION,
    Takes.STATION,
    spelt=r"station( (ahead|astern|port|starboard) ?[0-9]{1,4}(\.[0-9]{1,4})?){1,2}",
    written="follow {}; station {station}",
    is_a_goal=False,
)
TAKE_PRIZE = Clause(
    "take prize",
    "put a prize crew aboard {}",
    Goal.PRIZE,
    Takes.ENEMY,
    spelt=r"take( prize)?\b",
    bare="take( a)? prizes?",
    anyone="the nearest ship that has struck",
)
SPEED = Clause("speed", "at no more than speed {}", "top_speed", Takes.NUMBER, part=Part.MANNER)
THRUST = Clause("thrust", "on no more than thrust {}", "top_thrust", Takes.NUMBER, part=Part.MANNER)
FIRE_WEAPONS = Clause(
    "fire weapons",
    "fire {weapons} at {}",
    TaskKind.FIRE_WEAPONS,
    Takes.WEAPONS,
    spelt=r'fire (?!(at|on)\b)[^;,"]+? (at|on)\b',
    written="fire {weapons} at {}",
)
SCAN = Clause("scan", "scan {}", TaskKind.SCAN, Takes.ENEMY, bare="scan", anyone="the nearest contacts")
STRIKE = Clause("strike", "strike her colours", "strike", spelt="strike( (the |her )?colou?rs)?")
REFUSE_SURRENDER = Clause(
    "refuse surrender",
    "refuse the surrender of {}",
    TaskKind.REFUSE,
    Takes.ENEMY,
    spelt=r"refuse surrender( of| from)?\b",
    bare="refuse surrenders?",
    anyone="any ship",
    written="refuse surrender of {}",
)
LAUNCH = Clause(
    "launch", "launch {}", TaskKind.LAUNCH, Takes.FRIEND, bare="launch( all)?( fighters)?", anyone="whatever can"
)
UNDOCK = Clause("undock", "undock {}", TaskKind.UNDOCK, Takes.FRIEND, bare="undock( all)?", anyone="whatever can")
DOCK_WITH = Clause(
    "dock with", "dock with or land on {}", Goal.DOCK, Takes.FRIEND, spelt=r"(dock( with| at)?|land (on|aboard))\b"
)
BOARD = Clause("board", "board {}", Goal.BOARD, Takes.ENEMY)

RAM = Clause("ram", "ram {}", Goal.RAM, Takes.ENEMY)

NAVAL_CLAUSES = (
    *(MOVE_TO, INTERCEPT, ESCORT, FOLLOW, STATION, CLOSE_TO, KEEP, TAKE_PRIZE, WITHDRAW, SPEED, THRUST, JUMP),
    *(FIRE_AT, FIRE_WEAPONS, PREFER, FIRE_AT_WILL, HOLD_FIRE, SCAN, STRIKE, REFUSE_SURRENDER, AUTO),
)
