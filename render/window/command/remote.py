"""This module holds the table of a game that is hosted elsewhere. A thread asks, so that no frame waits."""

import contextlib
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from render.window.command.client import Client, UnansweredError
from render.window.command.commander import Commander, Seat, to_the_bot
from render.window.command.fixture import Fixture
from render.window.command.saves import saves_folder
from render.window.scenes import scene_of
from sim.battle.wire import SOURCE, as_received
from sim.core.names import listed, printable
from sim.core.problems import InputError, refusal
from sim.files.disk import file_word, read_text
from sim.files.writing import OWN, make_folder, write_file

EVERY = 1.0  # seconds
MOST_AWAITED, LONGEST_WORDS = 64, 400


class News(NamedTuple):
    edition: str
    seat: Seat
    drafts: Path  # where this link's uncommitted orders are kept
    waiting: str
    notice: str


class RemoteTable:
    may_change = True

    def __init__(self, link: str) -> None:
        self._client, self._thread = Client(link), ThreadPoolExecutor(1)
        self._news, self._asked_at, self._trouble = self._ask(None), time.monotonic(), ""
        self._asking: Future[News] | None = None
        self._sending: Future[None] | None = None
        self.sides = (self._news.seat.seen.side,)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    @property
    def fixture(self) -> Fixture:
        return Fixture(self._news.seat.seen)

    @property
    def waiting(self) -> str:
        return "Your orders are on their way." if self._sending else f"Your orders are in. {self._news.waiting}"

    @property
    def notice(self) -> str:
        return self._trouble or self._news.notice

    def seat(self, side: int) -> Seat:
        """Orders that were given here in this turn come before those that the host last had."""
        seat = self._news.seat
        with contextlib.suppress(InputError):
            turn, _, text = read_text(self._news.drafts).partition("\n")
            return seat._replace(text=text) if turn == f"# turn {len(seat.seen.turns)}" else seat
        return seat

    def keep(self, side: int, text: str) -> None:
        make_folder(self._news.drafts.parent)
        write_file(self._news.drafts, OWN, f"# turn {len(self._news.seat.seen.turns)}\n{text}")

    def commit(self, side: int, text: str) -> None:
        turn = len(self._news.seat.seen.turns)
        whole = text + "\n".join([*to_the_bot(text.split("\n"), turn), ""])
        self._sending, self._asked_at = self._thread.submit(self._client.post, f"orders?turn={turn}&whole", whole), 0.0

    def keep_up(self) -> None:
        if self._sending and self._sending.done():
            sending, self._sending = self._sending, None
            sending.result()
        if self._asking and self._asking.done():
            asking, self._asking, self._asked_at = self._asking, None, time.monotonic()
            try:
                self._news, self._trouble = asking.result(), ""
            except InputError as error:
                self._trouble = f"{error}" + ". The window will keep trying." * isinstance(error, UnansweredError)
        elif self._asking is None and time.monotonic() - self._asked_at >= EVERY:
            self._asking = self._thread.submit(self._ask, self._news)

    def _ask(self, last: News | None) -> News:
        state = self._client.get("state")
        if state.get("role") != "player":
            raise refusal("that link commands no side; open it in a browser")
        edition, awaited, notices = (state.get(key) for key in ("edition", "awaited", "notices"))
        if not (isinstance(edition, str) and isinstance(awaited, list) and isinstance(notices, list)):
            raise refusal("it is not a game of Jumppoint", SOURCE)
        seat = last.seat if last and last.edition == edition else self._seat()
        if last and seat.seen.side != last.seat.seen.side:
            raise refusal("it is for another side", SOURCE)
        name = file_word(f"{state.get('game')} {state.get('whose')}"[:100]) or "game"
        waiting = f"Waiting for {listed(map(str, awaited[:MOST_AWAITED]))}." if awaited else "The turn is being played."
        words = (printable(each[:LONGEST_WORDS]) for each in (waiting, " ".join(map(str, notices))))
        return News(edition, seat, saves_folder().parent / "joined" / f"{name}.txt", *words)

    def _seat(self) -> Seat:
        """It is tried out here, so that no fault in it can stop the window."""
        answer = self._client.get("seat")
        seat = Seat(as_received(answer.get("seen")), (), str(answer.get("orders", "")))
        try:
            Commander(seat, lambda text: None)
            scene_of(seat.seen)
        except Exception:
            raise refusal("it is not a battle that can be played", SOURCE) from None
        return seat
