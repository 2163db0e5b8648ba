"""This module holds the little that the event loop knows of a game: its links, and what to tell each of its state."""

import hashlib
from collections.abc import Callable
from typing import Any

import attrs

from render.chart.plot import chart_of, known_to_all
from render.text.report import looks, verdict
from sim.battle.post.hosting import awaited, has_looked, is_ready, pending_from
from sim.battle.seen import as_seen
from sim.files.records import Link, Record, Role

Stamp = tuple[int, ...]
"""A stamp tells one writing of the game's file from another."""


@attrs.frozen
class Bulletin:
    stamp: Stamp
    title: str
    links: tuple[Link, ...]
    states: dict[Link, dict[str, Any]]
    is_ready: bool  # for its turn to be played
    due: float | None
    turn: int
    is_finished: bool
    has_looked: bool


def whose(record: Record, link: Link) -> str:
    if link.side is None:
        return link.role.word.capitalize()
    return record.scenario.sides[link.side] + f" ({link.player})" * bool(link.player)


def bulletin_of(record: Record, stamp: Stamp) -> Bulletin:
    post, sides, late = record.post, record.scenario.sides, awaited(record)
    links, turn, due = post.links if post else (), len(record.turns) - 1, post.due if post else None
    common = {
        "game": post and post.game,
        "turn": turn,
        "finished": record.outcome is not None,
        "waiting_for": [name for side, name in enumerate(sides) if any(each.side == side for each in late)],
        "awaited": [whose(record, each) for each in late],
        "is_playing": is_ready(record),
        "due": due,
        "sides": list(sides),
        "notices": [each.plain.strip() for each in looks(record)],
        "result": verdict(record).plain if record.outcome else None,
    }
    edition = _editions(record)
    states = {
        link: common
        | {"role": link.role.word, "whose": whose(record, link), "edition": edition(link)}
        | ({"has_looked": has_looked(record)} if link.role == Role.REFEREE else {})
        | ({"has_sent": pending_from(record, link) is not None} if link.role == Role.PLAYER else {})
        for link in links
    }
    is_finished = record.outcome is not None
    return Bulletin(
        stamp, record.scenario.title, links, states, is_ready(record), due, turn, is_finished, has_looked(record)
    )


def _editions(record: Record) -> Callable[[Link], str]:
    """A link's changes when its view does, and for nothing that its holder may not know of, such as a correction."""
    post, lately = record.post, attrs.evolve(record, turns=record.turns[-1:])
    seen = [as_seen(lately, side) for side in range(len(record.scenario.sides))]
    public = known_to_all(list(map(chart_of, seen)))["units"]

    def edition(link: Link) -> str:
        is_open = link.role == Role.REFEREE and has_looked(record)
        shown = (
            public
            if link.side is None and not is_open
            else (lately if link.side is None else seen[link.side]).turns[0].snapshot.units
        )
        facts = len(record.turns), post and (len(post.undone), post.looks), shown
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    return edition
