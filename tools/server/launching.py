"""This module hosts a game for as long as a window is open, in a process of its own."""

import contextlib
import multiprocessing
from multiprocessing.connection import Connection
from pathlib import Path

from sim.core.problems import InputError, refusal
from sim.core.processes import serve_the_parent
from tools.host import LOOPBACK, USUAL_PORT

SECONDS_TO_START = 60


class Launcher:
    def __init__(self) -> None:
        self._process: multiprocessing.process.BaseProcess | None = None

    def __call__(self, game: Path, is_open_to_others: bool) -> dict[str, str]:
        """Stop any game that is being hosted, and return this one's links, by whose they are."""
        self.close()
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_serve, args=(game, "0.0.0.0" if is_open_to_others else LOOPBACK, theirs)
        )
        self._process.start()
        theirs.close()
        with ours, contextlib.suppress(EOFError):
            if ours.poll(SECONDS_TO_START):
                links = ours.recv()
                if isinstance(links, str):
                    raise refusal(links)
                return {
                    **links["sides"],
                    **links.get("team_mates", {}),
                    "Spectator": links["spectator"],
                    "Referee": links["referee"],
                }
        raise refusal("the host did not start; `jumppoint host` may say why")

    def close(self) -> None:
        if self._process is not None:
            self._process.terminate()
            self._process.join()
        self._process = None


def _serve(game: Path, address: str, pipe: Connection) -> None:
    """It takes any port if the usual one is in use."""
    from tools.server.serving import serve

    serve_the_parent()
    for port in (USUAL_PORT, 0):
        try:
            serve(game, address, port, None, pipe.send)
        except KeyboardInterrupt:
            return
        except InputError as error:
            if not port:
                pipe.send(str(error))
