"""This module holds a host's limits on bodies, connections and rates. Past any, the answer is a quick refusal."""

import asyncio
import time
from collections import Counter
from collections.abc import Hashable
from typing import Any, ClassVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_BODY = 256_000  # bytes
MAX_HEAD = 16_000
MAX_CONNECTIONS, MAX_FROM_ONE_ADDRESS = 500, 200
SECONDS_TO_ASK = 10  # for a request's head, and again for its body
MAX_WAITING = 8  # of one link's requests, for the game to be read or changed
READS, WORKS = (4000, 2000), (120, 20)  # for each link: so many at once, and so many more a second
BUSY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 5\r\nContent-Length: 0\r\n\r\n"


class Ration:
    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._spent: dict[Hashable, tuple[float, float]] = {}

    def spend(self, key: Hashable) -> None:
        now = time.monotonic()
        spent, then = self._spent.get(key, (0.0, now))
        spent = max(0.0, spent - (now - then) * self._per_second)
        if spent + 1 > self._burst:
            raise HTTPException(
                429, f"too many requests; the limit is {self._per_second} a second", {"Retry-After": "1"}
            )
        self._spent[key] = spent + 1, now


async def body_of(request: Request) -> bytes:
    too_large = HTTPException(413, f"that is over the limit of {MAX_BODY // 1000} kB")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(SECONDS_TO_ASK):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY:
                    raise too_large
    except TimeoutError:
        raise HTTPException(408, f"that took over {SECONDS_TO_ASK} seconds to send", {"Connection": "close"}) from None
    return bytes(body)


class Doorman(H11Protocol):
    """It counts connections by address, and closes one that dawdles over asking, for which uvicorn has no limit."""

    _open: ClassVar[Counter[str]] = Counter()

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._address = self.client[0] if self.client else ""
        self._open[self._address] += 1
        self._watch = self.loop.call_later(SECONDS_TO_ASK, self._look_in, None)
        if self._open[self._address] > MAX_FROM_ONE_ADDRESS or len(self.connections) > MAX_CONNECTIONS:
            transport.write(BUSY)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        self._open[self._address] -= 1
        if not self._open[self._address]:
            del self._open[self._address]
        super().connection_lost(exc)

    def _look_in(self, last: object) -> None:
        is_idle = self.cycle is None or self.cycle.response_complete
        if is_idle and self.cycle is last:
            self.transport.close()
        else:
            self._watch = self.loop.call_later(SECONDS_TO_ASK, self._look_in, self.cycle if is_idle else None)
