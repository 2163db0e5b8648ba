"""This module says where a unit stands in the battle, and what can harm it."""

import enum


class Worded(enum.IntEnum):
    """This is an enum that files, JSON and reports spell in lower case."""

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


class Status(Worded):
    WAITING = 0
    CARRIED = 1
    ACTIVE = 2
    STRUCK = 3
    CAPTURED = 4
    RECAPTURED = 5
    JUMPED = 6
    WITHDRAWN = 7
    DESTROYED = 8


class Cause(Worded):
    FIRE = 0
    MINE = 1
    CORONA = 2
    HEAT = 3  # of the set-up bands
    FRICTION = 4
    JUMP = 5
    CARRIER = 6  # lost with it
    COLLISION = 7
    ACCIDENT = 8  # in launching, landing or a violent manoeuvre
    OVERBURN = 9
    PHYSICAL_ATTACK = 10
    CRITICAL_HIT = 11
    EARLIER_FIGHTING = 12
    AMMUNITION = 13
    PILOT_KILLED = 14
    INJURY = 15
    STRANDED = 16  # fighters that could not get home
    ASTEROID = 17
    ASTEROID_FIELD = 18
    DUST = 19
    PLANET = 20
    POWER_CORE = 21
