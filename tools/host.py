"""This is the `jumppoint host` command."""

import json as jsonlib
import re
import sys
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from sim.core.names import quote
from sim.core.problems import refusal
from tools import options
from tools.terminal import print_lines

if TYPE_CHECKING:
    from tools.server.serving import Links

USUAL_PORT = 4343
LOOPBACK = "127.0.0.1"
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
LONGEST_DEADLINE = 365  # days
_PART = r"([0-9]{1,7}(?:\.[0-9]{1,3})?) ?(?:(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:(?:ou)?rs?)?|(d)(?:ays?)?)"


def host(
    game: options.GameName,
    /,
    *,
    port: Annotated[int, Parameter(help="0 takes any that is free.")] = USUAL_PORT,
    listen: Annotated[str, Parameter(help="The address to listen on. 0.0.0.0 lets other machines in.")] = LOOPBACK,
    deadline: Annotated[str | None, Parameter(help="How long a turn waits for orders, such as 90s, 10m or 2d.")] = None,
    json: Annotated[bool, options.switch("Print the links as one line of JSON.")] = False,
) -> None:
    """Serve a game that `start` made, with a link for each player's browser or window."""
    seconds = None if deadline is None else seconds_in(deadline)
    from tools.server.serving import serve

    serve(game, listen, port, seconds, _print_as_json if json else _print_in_words)


def seconds_in(duration: str) -> float:
    text = " ".join(duration.lower().split())
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART},? ?)+", text) else []
    seconds = sum(float(number) * SECONDS["".join(units)] for number, *units in parts)
    if not 0 < seconds <= LONGEST_DEADLINE * SECONDS["d"]:
        wanted = f"expected a time with its unit, such as 90s, 10m, 1h30m or 2d, of at most {LONGEST_DEADLINE} days"
        raise refusal(f"cannot take {quote(duration)}; {wanted}", "--deadline")
    return seconds


def _print_as_json(links: "Links") -> None:
    print(jsonlib.dumps(links), flush=True)  # noqa: T201


def _print_in_words(links: "Links") -> None:
    for kind, each in links.items():
        print_lines(
            *([f"{kind.capitalize()}: {each}"] if isinstance(each, str) else (f"{n}: {to}" for n, to in each.items()))
        )
    print_lines(
        "Send each player their own link and no other. Ctrl+C stops; the same command goes on from where it was."
    )
    sys.stdout.flush()
