"""This module listens for a game's players."""

import contextlib
import signal
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from sim.core.problems import refusal
from sim.files.records import Role
from tools.server import limits
from tools.server.routes import HEADERS, Routes
from tools.server.steward import Steward

EVERYWHERE = ("0.0.0.0", "::")
Links = dict[str, dict[str, str] | str]


def serve(game: Path, address: str, port: int, deadline: float | None, announce: Callable[[Links], None]) -> None:
    """Serve until interrupted. Nothing is logged of any request, since each has a secret in it."""
    with contextlib.closing(Steward(game, deadline)) as steward, _listening(address, port) as listener:
        name = socket.gethostname() if address in EVERYWHERE else f"[{address}]" if ":" in address else address
        announce(_links(steward, f"http://{name}:{listener.getsockname()[1]}"))
        settings = uvicorn.Config(
            Routes(steward).app(),
            http=limits.Doorman,
            ws="none",
            headers=HEADERS,
            access_log=False,
            log_config=None,
            log_level="error",
            server_header=False,
            proxy_headers=False,
            h11_max_incomplete_event_size=limits.MAX_HEAD,
            timeout_graceful_shutdown=1,
        )
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the other processes are stopped in order
        uvicorn.Server(settings).run([listener])


def _listening(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET, backlog=512
        )
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise refusal(f"cannot listen there: {cause.partition(' (while')[0]}; try another --port or --listen") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _links(steward: Steward, origin: str) -> Links:
    found: dict[str, dict[str, str]] = {}
    for link, state in steward.bulletin.states.items():
        kind = "team_mates" if link.player else "sides" if link.role == Role.PLAYER else link.role.word
        found.setdefault(kind, {})[state["whose"]] = f"{origin}/{steward.secret_of(link)}"
    alone = {kind: found.pop(kind).popitem()[1] for kind in ("referee", "spectator")}
    return {"referee": alone["referee"], "sides": found.pop("sides", {}), "spectator": alone["spectator"], **found}
