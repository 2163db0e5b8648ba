"""This module says what the players settle before a fight: the options, and each gang's choices."""

import enum
from collections import Counter
from collections.abc import Sequence

import attrs

from sim.core.entries import Entry
from sim.core.scenario import Option
from sim.core.status import Worded
from sim.ground.profile import Scale
from sim.ground.profiles.gangs.figures import FighterCard

ROLL = "roll"
SEEDS = 1_000_000
HAND, MOST_SET_ASIDE, COPIES = 2, 10, 2  # of tactics cards
SIDE_KEYS = ("tactics", "set_aside", "underdog", "first_meeting", "diversity")


class Field(Worded):
    ZONE_MORTALIS = 1
    SECTOR_MECHANICUS = 2
    HYBRID = 3


class Tactic(Worded):
    """This deck is our own. Each is played at its first chance."""

    QUICK_OFF_THE_MARK = enum.auto()  # take a priority that is lost
    SECOND_WIND = enum.auto()  # stand up for no action
    DEAD_EYE = enum.auto()  # roll a missed shot again
    SPARE_CLIP = enum.auto()  # pass a failed ammo test
    LUCKY_PLATE = enum.auto()  # pass a failed save
    NOT_DEAD_YET = enum.auto()  # out of action becomes seriously injured
    STEADY_NERVES = enum.auto()  # pass a failed nerve test
    HOLD_THE_LINE = enum.auto()  # pass a failed bottle test


@attrs.frozen(kw_only=True)
class FightOptions(Scale):
    fields: tuple[Field, ...]  # that it may be
    attackers: tuple[int, ...]  # the sides that may be
    seed: int | None  # of the battlefield, unless it is rolled


@attrs.frozen(kw_only=True)
class Gang:
    wanted: tuple[Tactic, ...]  # if it attacks
    deck: tuple[Tactic, ...]
    underdog_takes_cards: bool  # or else experience
    is_first_meeting: bool
    diversity_takes_reputation: bool  # or else experience


def read_options(entry: Entry) -> FightOptions:
    table = entry.table(["battlefield", "map", "attacker"])
    fields = {ROLL: (Field.ZONE_MORTALIS, Field.SECTOR_MECHANICUS), **{each.word: (each,) for each in Field}}
    attackers = {"first": (0,), "second": (1,), ROLL: (0, 1)}
    field = table["battlefield"].choice({word: word for word in fields}, ROLL) or ROLL
    attacker = table["attacker"].choice({word: word for word in attackers}, ROLL) or ROLL
    is_rolled = not table["map"] or (isinstance(table["map"].value, str) and table["map"].choice({ROLL: True}))
    seed = None if is_rolled else table["map"].integer(0, SEEDS)
    settings = (
        Option("battlefield", field, ", ".join(fields), "its type"),
        Option("map", ROLL if seed is None else seed, f"roll, or 0 to {SEEDS:,}", "the seed from which it is laid out"),
        Option("attacker", attacker, ", ".join(attackers), "which of the gangs attacks"),
    )
    return FightOptions(settings=settings, fields=fields[field], attackers=attackers[attacker], seed=seed)


def read_gang(table: dict[str, Entry], cards: Sequence[FighterCard], scale: Scale, others: Sequence[Gang]) -> Gang:
    def tactics(entry: Entry, most: int) -> list[Tactic]:
        named = (attrs.evolve(each, key="tactics card") for each in entry.one_or_more(most))
        return list(filter(None, (each.choice({card.word: card for card in Tactic}) for each in named)))

    wanted, aside = tactics(table["tactics"], HAND), tactics(table["set_aside"], MOST_SET_ASIDE)
    if over := [card.word for card, count in Counter([*wanted, *aside]).items() if count > COPIES]:
        table["set_aside"].refuse(f"the deck has only {COPIES} of {over[0]}, to be chosen or set aside")
    if cards and all(card.is_recovering for card in cards):
        table["name"].refuse("every fighter of this gang is recovering; expected at least one who can fight")
    return Gang(
        wanted=tuple(wanted),
        deck=tuple((Counter(list(Tactic) * COPIES) - Counter(aside)).elements()),
        underdog_takes_cards=table["underdog"].choice({"cards": True, "experience": False}, True) is True,
        is_first_meeting=table["first_meeting"].flag(default=True),
        diversity_takes_reputation=table["diversity"].choice({"reputation": True, "experience": False}, True) is True,
    )
