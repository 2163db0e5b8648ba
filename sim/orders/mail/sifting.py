"""This module chooses the lines of an email that count, and says what becomes of the rest.

Its writer's own lines are the least deeply quoted that hold orders. What they answer counts too if they are written
below it or between its lines, and is an earlier mail if it is quoted beneath them.
"""

import datetime
import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import attrs

from sim.core.names import MAX_NAME, counted, fold, listed, printable, quote
from sim.core.problems import Problem, refusal
from sim.orders.groups import DEFINITION, name_in
from sim.orders.mail.message import Message
from sim.orders.mail.prose import Judge, Sort, heading_in
from sim.orders.mail.quoting import MailLine, Part, lay_out
from sim.orders.mail.wrapping import unwrapped
from sim.orders.names import Names
from sim.orders.overruling import parts_of
from sim.orders.syntax import MAX_LINE, head_of

MAX_PROSE = 300  # lines that are weighed one by one
MOST_NAMED = 12
QUOTED = "> "
STRAY = "this looks like an order, but is in the signature or a quoted report, and so is not read; move it"
ORDERS = (Sort.ORDER, Sort.BLANK)


class Said(NamedTuple):
    number: int
    text: str
    is_quoted: bool = False  # so that the writer's own lines beat it


@attrs.frozen
class Sifted:
    lines: Sequence[Said]
    sender: str = ""
    date: datetime.datetime | None = None
    earlier_stamp: str = ""  # from a mail that was set aside: it shows the side, though not the turn
    notes: Sequence[Problem] = ()
    strays: Sequence[Problem] = ()  # orders in a signature or a quoted report
    faults: Sequence[Problem] = ()

    @property
    def sides(self) -> set[str]:
        """These are the folded names that its `side` lines give."""
        found = (heading_in(each.text) for each in self.lines)
        return {fold(str(each.children[0]).rstrip(": ")) for each in found if each and each.data == "side"}

    @property
    def player(self) -> str:
        """The writer's own line beats one that is quoted."""
        found = (heading_in(each.text) for each in sorted(self.lines, key=lambda each: not each.is_quoted))
        names = [str(each.children[0]) for each in found if each and each.data == "player"]
        return printable(names[-1].strip('" '))[:MAX_NAME] if names and ":" not in names[-1] else ""


def as_kept(text: str, sender: str = "") -> Sifted:
    """Take lines that were sifted before, and stored."""
    lines = enumerate(text.split("\n"), 1)
    return Sifted([Said(n, line.removeprefix(QUOTED), line.startswith(QUOTED)) for n, line in lines if line], sender)


def sift(message: Message, names: Names, file: str, groups: Collection[str] = (), turn: int = 0) -> Sifted:
    """`groups` are the folded names of those already known. `turn` is a game's next, by which a quote may be stale."""
    body, pasted_sender = lay_out(message.body, file)
    attachments = [lay_out(each, file)[0] for each in message.attachments]
    defined = (DEFINITION.fullmatch(line.text[:MAX_LINE]) for line in itertools.chain(body, *attachments))
    judge = Judge(names, {*groups, *(fold(name_in(each)) for each in defined if each)})
    attached = [line for each in attachments if any(judge.is_sound(one.text) for one in each) for line in each]
    for line in body:
        line.depth *= 2
    for line in attached:  # it gives way to what is written in the body, but not to what is quoted there
        line.depth, line.mail = 2 * line.depth + 1, -1
    sieve = _Sieve(judge, file, unwrapped([*attached, *body], judge), turn)
    lines = sieve.chosen()
    sender = printable(message.sender or pasted_sender)
    return Sifted(lines, sender, message.date, sieve.earlier_stamp, sorted(sieve.notes), sieve.strays, sieve.faults)


class _Sieve:
    def __init__(self, judge: Judge, file: str, lines: list[MailLine], turn: int) -> None:
        self._judge, self._file, self._turn, self._weighed = judge, file, turn, 0
        self.notes, self.strays, self.faults = list[Problem](), list[Problem](), list[Problem]()
        self.earlier_stamp = ""
        self._lines = [line for line in lines if line.part is Part.TEXT]
        self._sorts = {line: judge.sort(line.text) for line in self._lines}
        deepest = max((line.depth for line in self._lines), default=0)
        self._own = min((line.depth for line in self._of(self._lines, *ORDERS)), default=deepest)
        self._note_the_unread([line for line in lines if line.part is not Part.TEXT])

    def chosen(self) -> list[Said]:
        own = [line for line in self._lines if not self._is_quoted(line)]
        answered = self._answered(own)
        earlier = [line for line in self._lines if self._is_quoted(line) and line not in answered]
        self._note_earlier_mail(earlier)
        lines = self._without_prose([line for line in self._lines if line in answered or not self._is_quoted(line)])
        lines = self._with_headings(lines, sorted(filter(self._is_quoted, self._lines), key=lambda line: line.depth))
        if self._of([line for line in lines if not self._is_quoted(line)], Sort.STAMP):
            lines = [line for line in lines if not (self._is_quoted(line) and self._sorts[line] is Sort.STAMP)]
        beaten = self._beaten_where_unmarked(lines)
        return [Said(line.number, line.text, self._is_quoted(line) or line in beaten) for line in lines]

    def _is_quoted(self, line: MailLine) -> bool:
        return line.depth > self._own

    def _of(self, lines: Sequence[MailLine], *sorts: Sort) -> list[MailLine]:
        return [line for line in lines if self._sorts[line] in sorts]

    def _answered(self, own: list[MailLine]) -> set[MailLine]:
        """Return the quoted lines that the writer's own are below or between, unless those are of an earlier turn."""
        telling = [line for line in self._lines if self._is_quoted(line) and self._sorts[line] is not Sort.OTHER]
        depth = min((line.depth for line in telling), default=0)
        end = self._lines.index((self._of(own, *ORDERS) or self._lines)[-1]) if telling else 0
        above = [line for line in self._lines[:end] if line.depth == depth]
        below = [line for line in self._lines[end:] if above and (line.depth, line.mail) == (depth, above[-1].mail)]
        if self._of(above, Sort.SIDE) and self._of(below, Sort.SIDE):
            below = []
        is_stale = (
            0
            < max(map(self._last_turn_in, self._of(above + below, Sort.STAMP) or above + below), default=0)
            < self._turn
        )
        return set() if is_stale and self._of(own, Sort.TURNS) else {*above, *below}

    def _last_turn_in(self, line: MailLine) -> int:
        heading = heading_in(line.text) if self._sorts[line] in (Sort.STAMP, Sort.TURNS) else None
        last = str(heading.children[-1]) if heading and heading.children else "0"
        return int(last) if last.isdigit() else self._turn

    def _with_headings(self, lines: list[MailLine], quoted: list[MailLine]) -> list[MailLine]:
        """Orders written above a quote are for its side and its turn, unless they say otherwise."""
        first = next(
            (place for place, line in enumerate(lines) if self._sorts[line] in (*ORDERS, Sort.OTHER)), len(lines)
        )
        opening, turns = (
            lines[:first],
            sorted(self._of(quoted, Sort.TURNS), key=lambda line: not self._last_turn_in(line)),
        )
        side = [] if self._of(opening, Sort.SIDE) else self._of(quoted, Sort.SIDE)[:1]
        turn = [] if self._of(opening, Sort.TURNS) else turns[:1]
        stamp = [] if self._of(lines, Sort.STAMP) else self._of(quoted, Sort.STAMP)[:1]
        if stamp and not turn and (heading := heading_in(stamp.pop().text)):
            self.earlier_stamp = heading.children[0].lower()
        return [*stamp, *side, *opening, *turn, *lines[first:]]

    def _without_prose(self, lines: list[MailLine]) -> list[MailLine]:
        """A line that cannot be read stays, to be refused, if it could be meant or if it lies among orders."""
        orders, players = self._of(lines, *ORDERS), self._of(lines, Sort.PLAYER)
        for line in players[1:] if orders else ():
            if line.number > orders[-1].number and line.depth == players[0].depth:
                self._sorts[line], line.is_prose = Sort.OTHER, True
        kept = []
        for _, group in itertools.groupby(lines, lambda line: line.depth):
            run = list(group)
            kept += [line for line, is_prose in zip(run, self._prose_in(run), strict=True) if not is_prose]
        return kept

    def _prose_in(self, run: list[MailLine]) -> Iterator[bool]:
        """These lines are quoted alike, with no other between them."""
        above: MailLine | None = None
        for is_other, group in itertools.groupby(enumerate(run), lambda each: self._sorts[each[1]] is Sort.OTHER):
            places, lines = zip(*group, strict=True)
            below = run[places[-1] + 1] if places[-1] + 1 < len(run) else None
            is_walled_in = bool(above and below and not any(line.follows_a_gap for line in (*lines, below)))
            for line in lines:
                is_prose = is_other and (line.is_prose or not (is_walled_in or self._is_doubtful(line, above, below)))
                if is_prose and not (self._is_quoted(line) and line.is_prose):
                    self._note(line, f"set aside, as prose: {quote(line.text)}")
                yield is_prose
            above = lines[-1]

    def _is_doubtful(self, line: MailLine, above: MailLine | None, below: MailLine | None) -> bool:
        is_above_a_heading = below is not None and self._sorts[below] not in ORDERS
        if self._is_quoted(line) and above is None and not (below and not is_above_a_heading):
            return False  # it is from the referee's letter, or a scrap of a report
        self._weighed += 1
        if self._weighed > MAX_PROSE:
            raise refusal(f"too much prose; the limit is {MAX_PROSE} lines that are no orders", self._file, line.number)
        is_a_scrap = bool(above and below and len(line.text.split()) < 3 and line.text[-1].isalnum())
        is_under_a_heading = above is not None and self._sorts[above] is Sort.TURNS and not self._is_quoted(line)
        adjoins_orders = above is not None and self._sorts[above] in ORDERS and not line.follows_a_gap
        return (
            is_a_scrap
            or (is_under_a_heading and below is None)
            or (adjoins_orders and self._judge.has_the_shape_of_an_order(line.text))
            or self._judge.could_be_meant(line.text)
            or (not is_above_a_heading and below is not None and self._judge.could_be_a_turn(line.text))
        )

    def _beaten_where_unmarked(self, lines: list[MailLine]) -> set[MailLine]:
        """Where an earlier mail has no quote marks, a reply within it shows only as a second order for a ship."""
        beaten, given, turns = set(), dict[tuple[str, str, str], MailLine](), ""
        for line in lines:
            turns = fold(line.text) if self._sorts[line] is Sort.TURNS else turns
            head = head_of(line.text)
            is_unmarked = self._sorts[line] is Sort.ORDER and line.depth // 2 > line.marks
            if order := is_unmarked and self._judge.order_in(line.text[len(head) :]):
                keys = [(turns, fold(head), part) for part, is_stated in parts_of(order).items() if is_stated]
                beaten |= {given[key] for key in keys if key in given}
                given |= dict.fromkeys(keys, line)
        return beaten

    def _note(self, line: MailLine, message: str) -> None:
        self.notes.append(Problem(self._file, line.number, message))

    def _note_earlier_mail(self, lines: list[MailLine]) -> None:
        if lines:
            heads = (re.split(" when | if |:", line.text)[0][:MAX_NAME] for line in self._of(lines, Sort.ORDER))
            names = list(dict.fromkeys(map(printable, heads)))
            names[MOST_NAMED:] = ["more"] * bool(names[MOST_NAMED:])
            orders = f", with its orders for {listed(names)}" if names else ""
            self._note(lines[0], f"set aside, as an earlier mail: {counted(len(lines), 'quoted line')}{orders}")

    def _note_the_unread(self, lines: list[MailLine]) -> None:
        for (part, is_quoted), group in itertools.groupby(lines, lambda line: (line.part, self._is_quoted(line))):
            run = list(group)
            if part is Part.REPORT:
                self._note(run[0], f"set aside, as the referee's report: {counted(len(run), 'line')}")
            elif not is_quoted:
                self._note(run[0], f"set aside, as a signature: {quote(' / '.join(line.text for line in run))}")
            is_stray = (
                self._judge.is_sound if part is Part.REPORT else lambda text: self._judge.sort(text) is Sort.ORDER
            )
            if stray := next((line for line in run if not is_quoted and is_stray(line.text)), None):
                (self.faults if part is Part.BELOW_A_DASH else self.strays).append(
                    Problem(self._file, stray.number, STRAY)
                )
