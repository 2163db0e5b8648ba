"""This module runs a hosted game from the event loop: it passes work to the other processes, and watches the clock."""

import asyncio
import contextlib
import functools
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sim.battle.post.links import digest_of, find_link, new_secret
from sim.battle.thinking import Thinker
from sim.core.problems import InputError
from sim.files.records import Link, Role
from tools.server import changes, shelf
from tools.server.answers import Question, answer
from tools.server.bulletin import Bulletin
from tools.server.shelf import Draft, stamp_of
from tools.terminal import tell

T = TypeVar("T")
TICK = 0.2  # seconds between looks at the file and the clock
RETRY = 5.0  # after a turn could not be played or saved


class Steward:
    def __init__(self, path: Path, deadline: float | None) -> None:
        self._path, self._deadline = path, deadline
        self._writer, self._reader = Thinker(), Thinker()
        self._secrets: dict[str, str] = {}  # by digest, since a finished game's file no longer has them
        self._answers: dict[tuple[Link, Question], asyncio.Future[bytes]] = {}
        self._playing: asyncio.Task[None] | None = None
        self._changes = 0  # that the writer has yet to finish
        self._post(changes.apply(path, deadline, changes.open_up)[1])

    def close(self) -> None:
        self._writer.close()
        self._reader.close()

    def secret_of(self, link: Link) -> str:
        """A finished game has forgotten its secrets, so if it is hosted again each link has another for the while."""
        return link.secret or self._secrets.setdefault(link.digest, new_secret())

    def find(self, secret: str) -> Link | None:
        return self._by_digest.get(found.digest) if (found := find_link(self._keys, secret)) else None

    async def change(self, change: Callable[[Draft], T]) -> T:
        work = functools.partial(changes.apply, self._path, self._deadline, change)
        self._changes += 1
        try:
            result, bulletin = await _within(self._writer, work)
        finally:
            self._changes -= 1
        self._post(bulletin)
        return result

    async def ask(self, link: Link, question: Question) -> bytes:
        return await _within(self._reader, functools.partial(answer, self._path, link, question))

    async def ask_once(self, link: Link, question: Question) -> bytes:
        """However many ask, it is worked out once for each writing of the game."""
        if (link, question) not in self._answers:
            self._answers[link, question] = asyncio.ensure_future(self.ask(link, question))
        try:
            return await asyncio.shield(self._answers[link, question])
        except InputError:
            self._answers.pop((link, question), None)
            raise

    async def catch_up(self) -> None:
        """Take in whatever another command has done to the file, unless a change under way here will do so."""
        if not self._is_busy and self._has_changed():
            await asyncio.shield(self.keep_up())

    def keep_up(self) -> asyncio.Task[None]:
        if self._playing is None or self._playing.done():
            self._playing = asyncio.create_task(self._keep_up())
        return self._playing

    async def watch(self) -> None:
        for each in (self._writer, self._reader):  # so that the first player does not wait for them to start
            each.begin(functools.partial(shelf.bulletin, self._path))
        while True:
            due = self.bulletin.due
            if self.bulletin.is_ready or (due is not None and time.time() >= due) or self._has_changed():
                await self.keep_up()
            await asyncio.sleep(TICK)

    @property
    def _is_busy(self) -> bool:
        return self._changes > 0 or (self._playing is not None and not self._playing.done())

    def _has_changed(self) -> bool:
        with contextlib.suppress(InputError):
            return stamp_of(self._path) != self.bulletin.stamp
        return False

    async def _keep_up(self) -> None:
        try:
            await self.change(changes.keep_up)
        except InputError as error:
            tell(f"The game cannot go on, and will be tried again: {error}")
            await asyncio.sleep(RETRY)

    def _post(self, bulletin: Bulletin) -> None:
        self.bulletin, self._answers = bulletin, {}
        self._secrets = {each.digest: self.secret_of(each) for each in bulletin.links}
        spares = {digest_of(self._secrets[each.digest]): each for each in bulletin.links}
        self._by_digest = spares | {each.digest: each for each in bulletin.links}
        self._keys = [Link(link.role, digest) for digest, link in self._by_digest.items()]
        listed = [
            {
                "whose": state["whose"],
                "secret": self.secret_of(each),
                "digest": each.digest,
                "is_team_mate": bool(each.player),
            }
            for each, state in bulletin.states.items()
        ]
        self.states = {
            link: json.dumps(state | ({"links": listed} if link.role == Role.REFEREE else {})).encode()
            for link, state in bulletin.states.items()
        }


async def _within(process: Thinker, work: Callable[[], T]) -> T:
    thought = process.begin(work)
    await asyncio.wait([waiting := asyncio.wrap_future(thought)])
    waiting.exception()
    return process.result(thought)
