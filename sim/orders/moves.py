"""This module holds a move as players write it: P2 +4, +4,P2, 2P+4, 8P2+4: 12, or - for no change."""

import re

from sim.core.names import quote
from sim.core.orders import ANY_SPEED, Helm, Order

ACCEPTED = 'expected a turn, a change of speed or both, such as "P2 +4" or "S1 -3", or "-" for no change'

_NUMBER = "[0-9]{1,4}(?![0-9])"
_SIDE = "(?:port|starboard|p|s)"
_CHANGE = rf"[+-] ?{_NUMBER}"
_TURN = rf"(?:{_SIDE} ?{_NUMBER}|{_NUMBER} ?{_SIDE})"
_GAP = "[ ,]*"
_MOVE = re.compile(
    rf"""(?:(?P<old>{_NUMBER}){_GAP}(?=[ps+-]))??
    (?: (?P<turn>{_TURN})(?:{_GAP}(?P<change>{_CHANGE}))?
      | (?P<change_first>{_CHANGE})(?:{_GAP}(?P<turn_last>{_TURN}))?
      | -+ )
    (?:[ ]?:[ ]?(?P<new>{_NUMBER}))?""".replace(" ?", "[ ]?"),
    re.IGNORECASE | re.VERBOSE,
)


def parse_move(text: str) -> Order:
    """Read a move, or raise ValueError with what would be accepted."""
    found = _MOVE.fullmatch(text)
    if found is None:
        raise ValueError(f"cannot read the move {quote(text)}; {ACCEPTED}")
    turn = (found["turn"] or found["turn_last"] or "0").lower()
    points = int(re.sub("[^0-9]", "", turn)) * (-1 if "p" in turn else 1)
    accelerate = int((found["change"] or found["change_first"] or "0").replace(" ", ""))
    before = {int(found["old"])} if found["old"] else set()
    before |= {int(found["new"]) - accelerate} if found["new"] else set()
    if len(before) > 1 or min(before, default=0) < 0:
        raise ValueError(f"the speeds in {quote(text)} do not add up; expected old speed, move, new speed: 8P2+4: 12")
    return Order(helm=Helm.PLOTTED, turn=points, accelerate=accelerate, from_speed=min(before, default=ANY_SPEED))


def write_move(order: Order) -> str:
    turn = f"{'P' if order.turn < 0 else 'S'}{abs(order.turn)}" if order.turn else ""
    move = f"{turn} {f'{order.accelerate:+}' if order.accelerate else ''}".strip() or "-"
    return move if order.from_speed == ANY_SPEED else f"{order.from_speed} {move}"
