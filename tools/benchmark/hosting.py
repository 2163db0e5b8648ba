"""This module times a hosted game on 127.0.0.1, under players and spectators that each poll as a page does, but faster.

Memory is read from /proc, and so needs Linux.
"""

import asyncio
import contextlib
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
from collections.abc import Awaitable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

PLAYERS, SPECTATORS = 8, 50
POLL, IDLE = 0.25, 10.0  # seconds
BUSY_TURNS, SETTLED = 10, 20
JUMPPOINT = [sys.executable, "-c", "import sys; from tools.main import main; sys.exit(main())"]
STAND_OFF = ("always\nall: move to 140,100; hold fire", "always\nall: move to 175,100; hold fire")
"""Under these orders the battle goes on for as long as is wanted."""


class Hosted(NamedTuple):
    idle: float  # seconds, at the 95th percentile
    busy: float
    host: tuple[float, float]  # MB once it has settled, and at the end
    helpers: tuple[float, float]  # of the processes that hold the record
    record: float  # MB at the end


class Caller:
    """It keeps one connection open."""

    def __init__(self, link: str) -> None:
        self._link, self._streams = urllib.parse.urlsplit(link), list[Any]()

    async def ask(self, what: str, body: str | None = None) -> bytes:
        if not self._streams or self._streams[0].at_eof():
            self._streams = [*await asyncio.open_connection(self._link.hostname, self._link.port)]
        (reader, writer), content = self._streams, (body or "").encode()
        head = f"{'GET' if body is None else 'POST'} {self._link.path}/{what} HTTP/1.1\r\nHost: benchmark\r\n"
        writer.write(f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content)
        answer = await reader.readuntil(b"\r\n\r\n")
        found: bytes = await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", answer)[0]))
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{what} was refused: {found!r}")
        return found


def hosted(scenario: str, turns: int) -> Hosted:
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game.json")
        subprocess.run(
            [*JUMPPOINT, "start", scenario, game, "--set", "turn_limit=500"], check=True, capture_output=True
        )
        command: list[Any] = [*JUMPPOINT, "host", game, "--port", "0", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
            try:
                return asyncio.run(
                    _load(json.loads(host.stdout.readline() if host.stdout else ""), host.pid, game, turns)
                )
            finally:
                host.terminate()


async def _load(links: dict[str, Any], process: int, game: Path, turns: int) -> Hosted:
    referee, sides = Caller(links["referee"]), list(links["sides"])
    for number in range(len(sides), PLAYERS):
        await referee.ask("invite", json.dumps({"side": sides[number % 2], "name": f"Player {number}"}))
    origin, listed = links["referee"].rpartition("/")[0], json.loads(await referee.ask("state"))["links"]
    players = [f"{origin}/{each['secret']}" for each in listed if each["whose"].startswith(tuple(sides))]
    everyone = [*players, *[links["spectator"]] * SPECTATORS]

    async def play_by_orders() -> None:
        for _ in range(BUSY_TURNS):
            await asyncio.gather(*(Caller(link).ask("orders", STAND_OFF[n % 2]) for n, link in enumerate(players)))

    async def play_on(until: int) -> None:
        while json.loads(await referee.ask("state"))["turn"] < until:
            await referee.ask("play", "{}")

    await _while_polling(everyone, asyncio.sleep(IDLE / 2), True)
    idle, busy = [await _while_polling(everyone, work, True) for work in (asyncio.sleep(IDLE), play_by_orders())]
    sizes = []
    for until in (SETTLED, turns):
        await _while_polling(everyone, play_on(until), False)
        children = [
            int(each)
            for task in Path(f"/proc/{process}/task").iterdir()
            for each in (task / "children").read_text().split()
        ]
        sizes.append((_megabytes(process), sum(map(_megabytes, children))))
    (early, early_helpers), (late, late_helpers) = sizes
    return Hosted(idle, busy, (early, late), (early_helpers, late_helpers), game.stat().st_size / 1e6)


async def _while_polling(links: Sequence[str], work: Awaitable[None], looks: bool) -> float:
    """Return the 95th percentile of `state`. If they look, each also fetches its view whenever there is news."""
    waits: list[float] = []

    async def poll(link: str, delay: float) -> None:
        caller, edition = Caller(link), None
        await asyncio.sleep(delay)
        while True:
            began = time.perf_counter()
            state = await caller.ask("state")
            waits.append(time.perf_counter() - began)
            if looks and edition != (edition := json.loads(state)["edition"]):
                await caller.ask("view")
            await asyncio.sleep(POLL)

    pollers = asyncio.gather(*(poll(link, POLL * number / len(links)) for number, link in enumerate(links)))
    await work
    pollers.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await pollers
    return statistics.quantiles(waits, n=20)[-1]


def _megabytes(process: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1000
