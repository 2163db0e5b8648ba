"""This module covers the links of a hosted game. Whoever has one's secret has its place at the table."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable

import attrs

from sim.bots.table import is_bot
from sim.core.names import MAX_NAME, fold, printable
from sim.core.problems import refusal
from sim.files.records import Link, Post, Record, Role

SECRET_BYTES = 24
MAX_LINKS = 64


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def find_link(links: Iterable[Link], secret: str) -> Link | None:
    """It takes as long whichever is found, and however nearly."""
    digest = digest_of(secret)
    return next(iter([each for each in links if hmac.compare_digest(each.digest.encode(), digest.encode())]), None)


def hand_of(record: Record, link: Link) -> str:
    """Return who its letters are from."""
    return f"{link.player or record.scenario.sides[link.side or 0]} (by link)"


def with_links(record: Record, post: Post) -> Post:
    """Give a game that has none a link for the referee, for spectators and for each side that is not a bot's."""
    sides = (side for side, commander in enumerate(record.commanders) if not is_bot(commander))
    links = (_link(Role.REFEREE), _link(Role.SPECTATOR), *(_link(Role.PLAYER, side) for side in sides))
    return post if post.links else attrs.evolve(post, links=links)


def with_team_mate(record: Record, post: Post, side: int, name: str) -> Post:
    name, sides = printable(" ".join(name.split())), record.scenario.sides
    if not any(each.side == side for each in post.links):
        raise refusal(f"a bot commands the {sides[side]} side")
    if (
        not fold(name)
        or len(name) > MAX_NAME
        or fold(name) in map(fold, (*sides, *(each.player for each in post.links)))
    ):
        raise refusal(f"a team-mate needs a name of 1 to {MAX_NAME} characters, which no side or other player has")
    if len(post.links) >= MAX_LINKS:
        raise refusal(f"too many links; the limit is {MAX_LINKS}")
    return attrs.evolve(post, links=(*post.links, _link(Role.PLAYER, side, name)))


def with_link_replaced(record: Record, post: Post, old: Link, is_removed: bool = False) -> Post:
    """Orders that came by it for the next turn go with it, since they may not have been the player's."""
    if is_removed and not old.player:
        raise refusal("only a team-mate's link can be removed")
    new = () if is_removed else (_link(old.role, old.side, old.player),)
    links = tuple(link for each in post.links for link in (new if each == old else (each,)))
    kept = tuple(each for each in post.pending if old.role != Role.PLAYER or each.sender != hand_of(record, old))
    return attrs.evolve(post, links=links, pending=kept)


def without_secrets(post: Post) -> Post:
    """The links still work, by their digests, but the file no longer gives them away."""
    return attrs.evolve(post, links=tuple(attrs.evolve(each, secret="") for each in post.links))


def _link(role: Role, side: int | None = None, player: str = "") -> Link:
    secret = new_secret()
    return Link(role, digest_of(secret), secret, side, player)
