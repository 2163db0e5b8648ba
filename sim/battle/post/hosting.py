"""This module covers a hosted game: orders that wait for the turn, who is awaited, and the referee's look."""

import attrs

from sim.battle.post.desk import mailbag_with
from sim.battle.post.links import hand_of
from sim.battle.post.mailbag import Mailbag
from sim.battle.post.turns import set_up_anew
from sim.files.records import Letter, Link, Post, Record, Role

FILE = "orders"


def with_orders(record: Record, post: Post, link: Link, text: str, is_whole: bool) -> tuple[Record, Mailbag]:
    """They take the place of any that came by this link for the turn. Raises InputError if they cannot be played."""
    letter = Letter(len(record.turns), FILE, text, hand_of(record, link), link.side, is_whole)
    others = attrs.evolve(post, pending=tuple(each for each in post.pending if each.sender != letter.sender))
    mailbag = mailbag_with(attrs.evolve(record, post=others), letter)
    set_up_anew(record, mailbag)
    return attrs.evolve(record, post=attrs.evolve(others, pending=(*others.pending, letter))), mailbag


def pending_from(record: Record, link: Link) -> Letter | None:
    letters = record.post.pending if record.post and link.role == Role.PLAYER else ()
    return next((each for each in letters if each.sender == hand_of(record, link)), None)


def awaited(record: Record) -> list[Link]:
    """A side with nothing left is not awaited, unless that would tell whether it has something hidden."""
    states, has_secrets = record.turns[-1].snapshot.units, record.scenario.has_secret_units
    afloat = {each.controller for each in states if each.on_field or not each.is_in_sight}
    links = record.post.links if record.post and record.outcome is None else ()
    players = (each for each in links if each.role == Role.PLAYER and (has_secrets or each.side in afloat))
    return [each for each in players if pending_from(record, each) is None]


def is_ready(record: Record) -> bool:
    return record.outcome is None and bool(record.post and record.post.pending) and not awaited(record)


def has_looked(record: Record) -> bool:
    """Say whether the referee may see the battle as it truly stands."""
    return record.outcome is not None or bool(record.post and len(record.turns) - 1 in record.post.looks)


def with_look(record: Record, post: Post) -> Post:
    return post if has_looked(record) else attrs.evolve(post, looks=(*post.looks, len(record.turns) - 1))
