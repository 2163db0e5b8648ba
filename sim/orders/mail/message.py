"""This module holds a saved email's sender, date and text. Any other file is all text."""

import contextlib
import datetime
import email.errors
import email.policy
import email.utils
import re
from collections.abc import Iterable, Iterator
from email.message import EmailMessage
from typing import Any, NamedTuple

from sim.core.problems import refusal
from sim.orders.mail.markup import plain_text

MAX_PARTS = 200
MAX_HEADER = 2000  # characters; no more of one is read
MAX_TEXT = 2_000_000
HEAD = 100_000  # bytes, within which the headers show what a file is
DAMAGED = "the email is cut short or damaged; save it again, or paste its text into a file"
CUT_SHORT = (email.errors.StartBoundaryNotFoundDefect, email.errors.CloseBoundaryNotFoundDefect)
BAD_BASE64 = (email.errors.InvalidBase64LengthDefect, email.errors.InvalidBase64PaddingDefect)

Numbered = list[tuple[int, str]]

_FIRST_HEADER = re.compile(rb"\s*(?=From [^\n]*\n[!-9;-~]+:|[!-9;-~]+:)")
_TRANSPORT_HEADER = re.compile(rb"(?im)^(mime-version|content-type|content-transfer-encoding|message-id|received):")
_LINE_END = re.compile(r"\r{0,3}\n|\r")
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w.-]{1,255}")


class Message(NamedTuple):
    body: Numbered
    attachments: tuple[Numbered, ...] = ()  # of text
    sender: str = ""
    date: datetime.datetime | None = None


class _Policy(email.policy.EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        return super().header_fetch_parse(name, value[:MAX_HEADER])


def is_email(content: bytes) -> bool:
    """Say whether it has the headers that a mail program saves, and not only those that a person would paste."""
    head = content[:HEAD].removeprefix(b"\xef\xbb\xbf").lstrip()
    return bool(_FIRST_HEADER.match(head) and _TRANSPORT_HEADER.search(re.split(rb"\r*\n\r*\n", head)[0]))


def from_text(text: str) -> Message:
    return Message(list(enumerate(_LINE_END.split(text), 1)))


def from_email(content: bytes, file: str) -> Message:
    """A line keeps the number that it has in the file, as far as its encoding lets that be told."""
    if max(len(re.findall(mark, content)) for mark in (rb"(?im)^content-type:", rb"(?m)^--\S*[^\s-]\s*$")) > MAX_PARTS:
        raise refusal(f"the email has too many parts; the limit is {MAX_PARTS}", file)
    source = content.removeprefix(b"\xef\xbb\xbf")
    try:
        mail: Any = email.message_from_bytes(source.lstrip(), policy=_Policy())
        main = mail.get_body(("plain", "html"))
        if main is not None and not main.get_payload().strip():
            main = mail.get_body(("html",))
        parts = [each for each in mail.walk() if each is main or _is_text(each)]
        if any(isinstance(defect, CUT_SHORT) for each in mail.walk() for defect in each.defects):
            raise refusal(DAMAGED, file)
        texts, last = list[tuple[bool, Numbered]](), 0
        for part in parts:
            lines = list(_lines_of(part, max(last + 1, _first_line(part, source)), file))
            texts.append((part is main or not part.get_filename(), lines))
            last = lines[-1][0]
            if sum(len(line) for _, each in texts for _, line in each) > MAX_TEXT:
                raise refusal(f"the email's text is over the limit of {MAX_TEXT // 1_000_000} MB", file)
        headers = {name.lower(): str(value)[:MAX_HEADER] for name, value in mail.raw_items()}
    except (RecursionError, IndexError, AttributeError, TypeError):  # as the email package meets a mangled header
        raise refusal(DAMAGED, file) from None
    body = [line for is_body, lines in texts if is_body for line in lines]
    attachments = tuple(lines for is_body, lines in texts if not is_body)
    return Message(body, attachments, address_in(headers.get("from", "")), _date_in(headers.get("date", "")))


def address_in(header: str) -> str:
    """Return the address, or else the name."""
    found = _ADDRESS.findall(header[:MAX_HEADER])
    return (found[-1] if found else " ".join(header[:MAX_HEADER].split())).casefold()


def _date_in(header: str) -> datetime.datetime | None:
    with contextlib.suppress(ValueError, OverflowError):
        date = email.utils.parsedate_to_datetime(header)
        return date.replace(tzinfo=date.tzinfo or datetime.UTC)
    return None


def _is_text(part: EmailMessage) -> bool:
    is_named_so = (part.get_filename() or "").lower().endswith(".txt")
    return not part.is_multipart() and (is_named_so or part.get_content_type() == "text/plain")


def _first_line(part: EmailMessage, source: bytes) -> int:
    payload = str(part.get_payload())
    start = source.find(payload.encode(errors="surrogateescape")) if payload.isascii() else -1
    if start < 0:
        start = source.find(bytes(part.get_payload(decode=True)))
    return source.count(b"\n", 0, max(0, start)) + 1


def _lines_of(part: EmailMessage, first: int, file: str) -> Iterator[tuple[int, str]]:
    encoding = str(part.get("content-transfer-encoding", "7bit")).strip().lower()
    is_printable = encoding == "quoted-printable"
    if is_printable or encoding == "base64":  # which the email package does not know with a space after it
        part.replace_header("content-transfer-encoding", encoding)
    if is_printable and (payload := str(part.get_payload())).isascii():  # a relay may pad a line after its soft break
        part.set_payload(re.sub(r"=[ \t]++(?=[\r\n])", "=", payload))
    charset, content = part.get_content_charset("utf-8"), bytes(part.get_payload(decode=True))
    if any(isinstance(defect, BAD_BASE64) for defect in part.defects):
        raise refusal(DAMAGED, file)
    try:
        text = content.decode("utf-8" if charset == "us-ascii" else charset).removeprefix("\ufeff")
    except (ValueError, LookupError):
        raise refusal("the email is not in the encoding that it states; paste its text into a file", file) from None
    is_html = part.get_content_type() == "text/html"
    lines = _LINE_END.split(plain_text(text) if is_html else text)
    starts = [first + offset for offset in range(len(lines))]
    if is_printable and not is_html:
        coded = ["", *_LINE_END.split(str(part.get_payload()))]
        whole = [first + offset for offset, above in enumerate(coded[:-1]) if not above.endswith("=")]
        starts = whole if len(whole) == len(lines) else starts
    numbered = zip(starts, lines, strict=True)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(numbered, str(part.get_param("delsp")).lower() == "yes")
    return numbered


def _unflowed(lines: Iterable[tuple[int, str]], deletes_space: bool) -> Iterator[tuple[int, str]]:
    """In flowed text, a line that ends in a space runs on into the next that is quoted as deeply."""
    start, depth, pieces = 0, 0, list[str]()
    for number, line in lines:
        words = line.lstrip(">")
        marks, words = len(line) - len(words), words.removeprefix(" ")
        if pieces and (marks != depth or words == "-- " or not pieces[-1].endswith(" ") or pieces == ["-- "]):
            yield start, ">" * depth + "".join(pieces)
            pieces = []
        if not pieces:
            start, depth = number, marks
        elif deletes_space:
            pieces[-1] = pieces[-1][:-1]
        pieces.append(words)
    yield start, ">" * depth + "".join(pieces)
