"""This module answers requests. Every one but those for the page's own scripts starts with a link's secret."""

import asyncio
import contextlib
import functools
import json
import math
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from render.web.page import STATIC, page_for
from sim.core.entries import MAX_COORDINATE
from sim.core.problems import InputError
from sim.files.disk import decoded
from sim.files.records import Link, Role
from tools.server import answers, changes, limits
from tools.server.answers import Question
from tools.server.steward import Steward

HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]
JSON, TEXT = "application/json", "text/plain"
SEEN: dict[str, tuple[Question, str]] = {
    "view": (answers.view, JSON),
    "report": (answers.report, TEXT),
    "seat": (answers.seat, JSON),
    "record": (answers.shared_record, JSON),
}
REFEREES = ("play", "undo", "look", "correct", "invite", "replace", "remove")
KINDS = {"js": "text/javascript", "css": "text/css"}
LONGEST_WAIT = 3.0  # seconds that the last orders of a turn wait for it to be played, before they are answered

Handler = Callable[[Request, Link], Awaitable[Response]]


class Routes:
    def __init__(self, steward: Steward) -> None:
        self._steward, self._waiting = steward, Counter[str]()
        self._reads, self._works = limits.Ration(*limits.READS), limits.Ration(*limits.WORKS)
        self._static = {each.name: each.read_bytes() for each in STATIC.iterdir()}

    def app(self) -> Starlette:
        def route(path: str, handler: Handler, method: str = "GET", role: Role | None = None) -> Route:
            return Route("/{secret}" + path, functools.partial(self._admit, handler, role), methods=[method])

        routes = [
            Route("/static/{name}", self._file),
            route("", self._page),
            route("/", self._without_the_slash),
            route("/state", self._state),
            *(route(f"/{name}", functools.partial(self._seen, *SEEN[name])) for name in SEEN),
            route("/moves", self._moves, role=Role.PLAYER),
            route("/place", self._place, role=Role.PLAYER),
            route("/check", self._check, "POST", Role.PLAYER),
            route("/orders", self._orders, "POST", Role.PLAYER),
            *(route(f"/{name}", functools.partial(self._referee, name), "POST", Role.REFEREE) for name in REFEREES),
        ]
        app = Starlette(
            routes=routes, lifespan=self._watching, exception_handlers={InputError: _refused, 405: _not_found}
        )
        app.router.redirect_slashes = False
        return app

    @contextlib.asynccontextmanager
    async def _watching(self, app: Starlette) -> AsyncIterator[None]:
        watch = asyncio.create_task(self._steward.watch())
        yield
        watch.cancel()

    async def _admit(self, handler: Handler, role: Role | None, request: Request) -> Response:
        if (link := self._steward.find(request.path_params["secret"])) is None:
            raise HTTPException(404)
        self._reads.spend(link.digest)
        if role not in (None, link.role):
            raise HTTPException(403, f"that is for the link of a {role.word}" if role else "")
        try:
            return await handler(request, link)
        except ClientDisconnect:
            return Response(status_code=400)

    @contextlib.contextmanager
    def _working(self, link: Link) -> Iterator[None]:
        self._works.spend(link.digest)
        if self._waiting[link.digest] >= limits.MAX_WAITING:
            raise HTTPException(
                429, f"{limits.MAX_WAITING} of this link's requests are waiting already", {"Retry-After": "1"}
            )
        self._waiting[link.digest] += 1
        try:
            yield
        finally:
            self._waiting[link.digest] -= 1

    async def _file(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in self._static:
            raise HTTPException(404)
        return Response(self._static[name], media_type=KINDS[name.rpartition(".")[2]])

    async def _page(self, request: Request, link: Link) -> Response:
        bulletin = self._steward.bulletin
        return HTMLResponse(page_for(bulletin.title, bulletin.states[link]["whose"]))

    async def _without_the_slash(self, request: Request, link: Link) -> Response:
        return RedirectResponse(f"../{request.path_params['secret']}")

    async def _state(self, request: Request, link: Link) -> Response:
        await self._steward.catch_up()
        if (now := self._steward.find(request.path_params["secret"])) is None:
            raise HTTPException(404)
        return Response(self._steward.states[now], media_type=JSON)

    async def _seen(self, question: Question, kind: str, request: Request, link: Link) -> Response:
        await self._steward.catch_up()
        return Response(await self._steward.ask_once(link, question), media_type=kind)

    async def _ask(self, link: Link, question: Question) -> Response:
        with self._working(link):
            return Response(await self._steward.ask(link, question), media_type=JSON)

    async def _moves(self, request: Request, link: Link) -> Response:
        return await self._ask(link, functools.partial(answers.moves, request.query_params.get("unit", "")))

    async def _place(self, request: Request, link: Link) -> Response:
        return await self._ask(
            link, functools.partial(answers.place, _number(request, "x") or 0, _number(request, "y") or 0)
        )

    async def _check(self, request: Request, link: Link) -> Response:
        text = decoded(await limits.body_of(request), "orders")
        return await self._ask(link, functools.partial(answers.check, text, _turn(request)))

    async def _orders(self, request: Request, link: Link) -> Response:
        """Orders that name no turn are for the one that was next when they came, though they may wait for it."""
        await self._steward.catch_up()
        turn, text = _turn(request) or self._steward.bulletin.turn + 1, decoded(await limits.body_of(request), "orders")
        with self._working(link):
            change = functools.partial(changes.take_orders, link, text, turn, "whole" in request.query_params)
            receipt = await self._steward.change(change)
        if self._steward.bulletin.is_ready:
            await asyncio.wait([self._steward.keep_up()], timeout=LONGEST_WAIT)
        return PlainTextResponse(receipt)

    async def _referee(self, action: str, request: Request, link: Link) -> Response:
        try:
            given = json.loads(await limits.body_of(request) or "{}")
            fields = {key: str(value) for key, value in given.items()}
            turn = int(fields["turn"]) if "turn" in fields else None
        except (ValueError, AttributeError, RecursionError):
            raise HTTPException(400, "expected a JSON object") from None
        with self._working(link):
            new = await self._steward.change(functools.partial(changes.referee, action, fields, turn))
        return JSONResponse({"moved_to": self._steward.secret_of(new) if new and new.role == Role.REFEREE else None})


def _number(request: Request, name: str) -> float | None:
    if name not in request.query_params:
        return None
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(request.query_params[name])) and abs(number) <= MAX_COORDINATE:
            return number
    raise HTTPException(400, f"expected a number for {name}")


def _turn(request: Request) -> int | None:
    number = _number(request, "turn")
    return None if number is None else int(number)


async def _refused(request: Request, error: Exception) -> Response:
    return PlainTextResponse(f"{error}\n", 400)


async def _not_found(request: Request, error: Exception) -> Response:
    """A wrong method is answered as a wrong secret is, since the secret has not been looked at."""
    return PlainTextResponse("Not Found", 404)
