"""This module asks a host for things. Whatever comes back may be anything, and is bounded in size and in time."""

import http.client
import json
import re
import time
import urllib.parse
from typing import Any

from sim.core.names import printable
from sim.core.problems import InputError, refusal
from sim.files.disk import MEGABYTE

MAX_ANSWER = 100 * MEGABYTE
SECONDS_TO_ANSWER = 60
LONGEST_REFUSAL = 2000
CHUNK = 1 << 16
FORM = "expected a whole link, such as http://192.168.1.5:4343/ and 32 letters"


class UnansweredError(InputError):
    """The host may answer if it is asked again."""


class Client:
    """It follows no redirection, which could take the secret elsewhere."""

    def __init__(self, link: str) -> None:
        try:
            self._parts = parts = urllib.parse.urlsplit(link.strip(" \t\r\n<>\"'"))
            is_a_link = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_a_link = False
        if not is_a_link or not re.fullmatch(r"(/[\w.~-]+)+/?", parts.path, re.ASCII):
            raise refusal(f"that is not a link; {FORM}")

    def get(self, what: str) -> dict[str, Any]:
        body = self._ask("GET", what, None)
        try:
            return dict(json.loads(body))
        except (ValueError, TypeError, RecursionError):
            raise refusal("whatever is at that link is not a game of Jumppoint") from None

    def post(self, what: str, text: str) -> None:
        self._ask("POST", what, text.encode())

    def _ask(self, method: str, what: str, body: bytes | None) -> bytes:
        parts, until, content = self._parts, time.monotonic() + SECONDS_TO_ANSWER, bytearray()
        connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        try:
            connection = connect(parts.hostname or "", parts.port, timeout=SECONDS_TO_ANSWER)
            try:
                connection.request(method, f"{parts.path.rstrip('/')}/{what}", body)
                answer = connection.getresponse()
                while chunk := answer.read1(CHUNK):
                    content += chunk
                    if len(content) > MAX_ANSWER or time.monotonic() > until:
                        raise refusal(
                            f"the host's answer is over the limit of {MAX_ANSWER // MEGABYTE} MB, or too slow"
                        )
            finally:
                connection.close()
        except (OSError, http.client.HTTPException, UnicodeError) as error:
            cause = printable(str(getattr(error, "strerror", None) or type(error).__name__))
            raise UnansweredError(refusal(f"the host does not answer: {cause}").problems) from None
        if answer.status == http.client.NOT_FOUND:
            raise refusal("the host does not know this link; ask the referee for a new one")
        if answer.status != http.client.OK:
            words = printable(content[:LONGEST_REFUSAL].decode(errors="replace").strip())
            raise refusal(words or f"the host answers with status {answer.status}")
        return bytes(content)
