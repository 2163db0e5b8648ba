"""This module holds a game's name, which everybody knows, and each side's stamp, which only its players do."""

import hashlib
import hmac

from sim.files.records import Record
from sim.orders.plan import Plan

LENGTH = 8
LONG_SEED = 1 << 48
"""A player who tried every seed below this one could find the game's, and so foresee the dice and forge a stamp."""


def game_name(seed: int) -> str:
    """A drawn seed is too long to be found again from this."""
    return hashlib.sha256(f"jumppoint game {seed}".encode()).hexdigest()[:LENGTH]


def stamp_of(record: Record, side: int) -> str:
    return hmac.new(str(record.seed).encode(), f"jumppoint side {side}".encode(), "sha256").hexdigest()[:LENGTH]


def is_proven(record: Record, plan: Plan) -> bool:
    """Say whether the file has the stamp of the side that it orders."""
    return plan.stamp is not None and hmac.compare_digest(plan.stamp.code, stamp_of(record, plan.sides[0]))


def why_misstamped(record: Record, plan: Plan) -> str | None:
    """The answer tells a forger nothing that would help."""
    stamp, post, turn = plan.stamp, record.post, len(record.turns)
    if stamp is None or post is None:
        return None
    if stamp.code not in (post.game, *(stamp_of(record, side) for side in range(len(record.scenario.sides)))):
        return f"these orders are stamped for game {stamp.code}, but this is game {post.game}"
    if stamp.turn not in (None, turn):
        return f"these orders are stamped for turn {stamp.turn}, but the next is turn {turn}"
    if is_proven(record, plan) or (stamp.code == post.game and (stamp.turn or 1) <= post.named_until):
        return None
    return f"this stamp is not the {record.scenario.sides[plan.sides[0]]} side's; expected the one on its own template"
