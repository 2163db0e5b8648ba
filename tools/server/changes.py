"""This module holds what can be done to a hosted game. One process does these things, one at a time."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import attrs

from render.web.views import receipt_for
from sim.battle.command import find_side
from sim.battle.corrections import corrected
from sim.battle.post.desk import open_mailbag
from sim.battle.post.hosting import has_looked, is_ready, with_look, with_orders
from sim.battle.post.links import with_link_replaced, with_links, with_team_mate
from sim.battle.post.turns import play_turn, undo_turn
from sim.core.problems import refusal
from sim.files.records import Link, Record
from sim.orders.names import Names, Strangers
from sim.orders.syntax import OrderError
from tools.options import pairs
from tools.server.bulletin import Bulletin
from tools.server.shelf import Draft, bulletin, changing

T = TypeVar("T")
Fields = Mapping[str, str]


def apply(path: Path, deadline: float | None, change: Callable[[Draft], T]) -> tuple[T, Bulletin]:
    with changing(path, deadline) as draft:
        result = change(draft)
    return result, bulletin(path)


def check_in_time(record: Record, link: Link, turn: int | None) -> None:
    """The link may have been replaced, and the turn played, while the request waited."""
    if not any(each.digest == link.digest for each in (record.post.links if record.post else ())):
        raise refusal("this link has been replaced")
    if record.outcome is not None:
        raise refusal("the battle is over")
    if turn not in (None, len(record.turns)):
        raise refusal(f"that was for turn {turn}, but the next is now turn {len(record.turns)}")


def open_up(draft: Draft) -> None:
    """A deadline that passed while nobody could send orders starts again."""
    due = draft.post.due
    draft.post = attrs.evolve(with_links(draft.record, draft.post), due=due if due and due > time.time() else None)


def keep_up(draft: Draft) -> None:
    """Play the turn if it is ready or due."""
    is_due = draft.post.due is not None and time.time() >= draft.post.due
    if draft.record.outcome is None and (is_ready(draft.record) or is_due):
        draft.record = play_turn(draft.record, open_mailbag(draft.record, ()))


def take_orders(link: Link, text: str, turn: int | None, is_whole: bool, draft: Draft) -> str:
    """Return the receipt."""
    check_in_time(draft.record, link, turn)
    record, mailbag = with_orders(draft.record, draft.post, link, text, is_whole)
    page, _ = receipt_for(draft.record, mailbag, link.side or 0)
    draft.record = record
    return "\n".join([f"These orders are taken for turn {mailbag.turn}.", *(each.plain for each in page), ""])


def referee(action: str, fields: Fields, turn: int | None, draft: Draft) -> Link | None:
    """Return any link that has been made in place of another. `turn` is the number played, as the referee saw it."""
    record, post, note = draft.record, draft.post, fields.get("note", "")
    if action in ("play", "undo", "correct", "look") and turn not in (None, len(record.turns) - 1):
        raise refusal("the game has moved on since; look again")
    match action:
        case "play":
            draft.record = play_turn(record, open_mailbag(record, ()))
        case "undo":
            draft.record = undo_turn(record, post, note)
        case "look":
            draft.post = with_look(record, post)
        case "correct":
            draft.record = _corrected(record, fields.get("unit", ""), fields.get("changes", ""), note)
        case "invite":
            side = find_side(record.scenario, fields.get("side", ""))
            draft.post = with_team_mate(record, post, side, fields.get("name", ""))
        case _:
            old = next((each for each in post.links if each.digest == fields.get("link")), None)
            if old is None:
                raise refusal("there is no such link")
            draft.post = with_link_replaced(record, post, old, is_removed=action == "remove")
    return next((each for each in draft.post.links if each not in post.links), None)


def _corrected(record: Record, name: str, changes: str, note: str) -> Record:
    if record.scenario.has_secret_units and not has_looked(record):
        raise refusal("a correction could tell you a secret, so look at the true state first")
    try:
        unit = Names(record.scenario, Strangers.NONE).with_contacts(record.turns[-1].snapshot.units).find_any(name)
    except OrderError as error:
        raise refusal(error.args[0]) from None
    return corrected(record, unit, pairs("the changes", "damage=3", filter(str.strip, changes.split(";"))), note)
