"""This module says what the players settle before a skirmish: the options."""

import attrs

from sim.core.entries import Entry
from sim.core.scenario import Option
from sim.core.status import Worded
from sim.ground.profile import Scale


class Method(Worded):
    """Each method of deployment has a face of the die."""

    IN_FORCE = 1
    MEETING = 2
    OUTFLANK = 3
    SCOUT = 4
    LOST = 5
    DELAYED = 6


class Prize(Worded):
    """Each kind of objective is numbered by half its face of the die."""

    CAPTURE = 1
    RAID = 2
    LOOT = 3


ROLL, ROLL_EACH = "roll", "roll for each side"


@attrs.frozen(kw_only=True)
class Skirmish(Scale):
    budget: int
    has_static_defence: bool
    has_rear_armour: bool
    has_free_veterans: bool
    deployment: Method | str
    objectives: Prize | str


def read_options(entry: Entry) -> Skirmish:
    table = entry.table(
        ["hardware_points", "static_defence", "rear_armour", "free_veterans", "deployment", "objectives"]
    )
    methods: dict[str, Method | str] = {ROLL: ROLL, ROLL_EACH: ROLL_EACH, **{each.word: each for each in Method}}
    prizes: dict[str, Prize | str] = {ROLL: ROLL, **{each.word: each for each in Prize}}
    method, prize = table["deployment"].choice(methods, ROLL) or ROLL, table["objectives"].choice(prizes, ROLL) or ROLL
    budget = table["hardware_points"].integer(1, 1000, default=10)
    is_static, has_rear = table["static_defence"].flag(default=False), table["rear_armour"].flag(default=False)
    is_free = table["free_veterans"].flag(default=False)
    settings = (
        Option("hardware_points", budget, "1 to 1,000", "what each side may spend"),
        Option("static_defence", is_static, "true or false", "whether a defender counts 7 in place of rolling"),
        Option("rear_armour", has_rear, "true or false", "whether a 'Mech's torso has thinner armour behind"),
        Option("free_veterans", is_free, "true or false", "whether a Veteran needs no Green to be traded for it"),
        Option("deployment", getattr(method, "word", method), ", ".join(methods), "how the forces come on"),
        Option("objectives", getattr(prize, "word", prize), ", ".join(prizes), "what the tokens are"),
    )
    return Skirmish(
        settings=settings,
        budget=budget,
        has_static_defence=is_static,
        has_rear_armour=has_rear,
        has_free_veterans=is_free,
        deployment=method,
        objectives=prize,
    )
