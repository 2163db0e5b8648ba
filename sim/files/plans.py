"""This module covers order files, and saved emails."""

import os
from pathlib import Path

from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.files.disk import MAX_TYPED_FILE, MEGABYTE, decoded, read_bytes
from sim.orders.mail.message import Message, from_email, from_text, is_email
from sim.orders.plan import Plan
from sim.orders.reader import read_message

MAX_EMAIL = 30 * MEGABYTE
"""The limit includes an email's pictures, and whatever else is attached."""
OUTLOOK_FILE = b"\xd0\xcf\x11\xe0"


def load_orders(path: str | os.PathLike[str], scenario: Scenario) -> Plan:
    """Read an order file, or a saved email, for a scenario. Raises InputError with every fault in it."""
    return read_message(load_message(Path(path)), scenario, os.fspath(path))


def load_message(path: Path) -> Message:
    content = read_bytes(path, MAX_EMAIL if path.suffix.lower() == ".eml" else MAX_TYPED_FILE)
    if content.startswith(OUTLOOK_FILE):
        raise refusal("this is a file of Outlook's or Word's own; save it as .eml, or as text in UTF-8", str(path))
    if b"\n" not in content:  # its lines end in CR alone
        content = content.replace(b"\r", b"\n")
    if is_email(content):
        return from_email(content, str(path))
    if len(content) > MAX_TYPED_FILE:
        raise refusal(f"the file is over the limit of {MAX_TYPED_FILE // MEGABYTE} MB", str(path))
    return from_text(decoded(content, str(path)))
