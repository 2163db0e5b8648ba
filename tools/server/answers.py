"""This module works out what a link asks to see. It changes nothing, and runs in a process of its own."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from render.text.report import battle_report
from render.web import views
from sim.battle.post.hosting import has_looked, pending_from, with_orders
from sim.battle.post.links import hand_of
from sim.battle.seen import as_commanded
from sim.battle.wire import as_sent
from sim.core.problems import refusal
from sim.files.records import Link, Post, Record, Role, record_as_text
from sim.orders.writer import write_name
from tools.server.changes import check_in_time
from tools.server.shelf import opened

Question = Callable[[Record, Link], str | dict[str, Any]]


def answer(path: Path, link: Link, question: Question) -> bytes:
    found = question(opened(path)[0], link)
    return (found if isinstance(found, str) else json.dumps(found, separators=(",", ":"))).encode(errors="replace")


def view(record: Record, link: Link) -> dict[str, Any]:
    if link.side is not None:
        letter = pending_from(record, link)
        return views.players_view(record, link.side, letter.text if letter else None)
    return views.true_view(record) if _sees_all(record, link) else views.public_view(record)


def report(record: Record, link: Link) -> str:
    if link.side is not None:
        return as_letter(dispatch_for(record, link.side))
    is_open = _sees_all(record, link)
    page = battle_report(record) if is_open else views.public_report(record, views.public_view(record)["chart"])
    return "".join(f"{each.plain}\n" for each in page)


def seat(record: Record, link: Link) -> dict[str, Any]:
    """Return all that the window needs: the battle as the side has seen it, and the link's latest orders."""
    side, post = _side_of(link), record.post or Post("")
    last = next(
        (each for each in reversed((*post.letters, *post.pending)) if each.sender == hand_of(record, link)), None
    )
    orders = last.text if last else f"side {write_name(record.scenario.sides[side])}\n"
    return {"seen": as_sent(as_commanded(record, side)), "orders": orders}


def shared_record(record: Record, link: Link) -> str:
    if record.outcome is None:
        raise refusal("the record is given out when the battle is over")
    return record_as_text(attrs.evolve(record, post=record.post and attrs.evolve(record.post, links=())))


def check(text: str, turn: int | None, record: Record, link: Link) -> dict[str, Any]:
    check_in_time(record, link, turn)
    _, mailbag = with_orders(record, record.post or Post(""), link, text, False)
    page, plots = views.receipt_for(record, mailbag, _side_of(link))
    return {"receipt": views.lines(page), "plots": plots}


def moves(unit: str, record: Record, link: Link) -> dict[str, Any]:
    check_in_time(record, link, None)
    return views.moves_for(record, _side_of(link), unit)


def place(x: float, y: float, record: Record, link: Link) -> dict[str, Any]:
    return views.goal_at(record, _side_of(link), x, y)


def _side_of(link: Link) -> int:
    if link.side is None:
        raise refusal("this link commands no side")
    return link.side


def _sees_all(record: Record, link: Link) -> bool:
    return record.outcome is not None or (link.role == Role.REFEREE and has_looked(record))
