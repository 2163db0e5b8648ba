"""This module holds a vector move as players write it: TP3,MD6, in the order in which its parts are carried out."""

import re

from sim.core.names import quote
from sim.core.orders import Helm, Order

ACCEPTED = 'expected main drive, a rotation and a push, such as "TP3,MD6" or "MD2,PS1", or "-" to drift'
PUSHES = {"PS": 3, "PR": 6, "PP": 9}  # in points from the bow
MOST = 9999


def parse_burn(text: str) -> Order:
    """Read a burn, or raise ValueError with what would be accepted."""
    order, seen = Order(helm=Helm.PLOTTED), set[str]()
    for written, digits, way in re.findall("([A-Z]{2}) ?([0-9]+)(?: ?/ ?([0-9]+))?", text.upper()):
        if way and not (len(way) < 3 and 1 <= int(way) < 12):
            raise ValueError(
                f'{quote(text)}: an advanced drive thrusts toward 1 to 11 o\'clock, as in "AD4/2"; ahead is MD'
            )
        code = "PUSH" if way else written
        if code[0] in seen - {"M"}:
            raise ValueError(f"{quote(text)} has two {'rotations' if code[0] == 'T' else 'pushes'}; a turn allows one")
        if len(digits) > len(str(MOST)) or (code[0] == "T" and int(digits) >= 12):
            raise ValueError(f"cannot read the move {quote(text)}; a rotation is at most 11 points, and a burn {MOST}")
        points = int(digits)
        if code[0] == "T":
            order.turn = points if code == "TS" else -points
        elif code[0] == "P":
            order.push, order.pushes_first = points, "T" not in seen
            order.push_toward = (int(way) if way else PUSHES[code]) * (points > 0)
        elif order.turn:
            order.then_accelerate += points
        else:
            order.accelerate += points
        seen.add(code[0])
    order.pushes_first &= bool(order.turn and order.push)
    return order


def burn_parts(order: Order) -> list[tuple[str, int]]:
    """Return each part's code and its points."""
    push = [(next((code for code, toward in PUSHES.items() if toward == order.push_toward), "AD"), order.push)]
    turn = [("TP" if order.turn < 0 else "TS", abs(order.turn)), ("MD", order.then_accelerate)]
    parts = [("MD", order.accelerate), *(push + turn if order.pushes_first else turn + push)]
    return [part for part in parts if part[1]]


def write_burn(order: Order) -> str:
    return (
        ",".join(f"{code}{points}" + f"/{order.push_toward}" * (code == "AD") for code, points in burn_parts(order))
        or "-"
    )
