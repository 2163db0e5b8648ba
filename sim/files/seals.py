"""A seal is a checksum in a comment, by which a text that Jumppoint wrote shows whether anybody has edited it since."""

import re
import zlib

IN_ORDERS, IN_HTML = "# seal {}", "<!-- seal {} -->"


def sealed(text: str, comment: str = IN_ORDERS) -> str:
    """The text must end in a line break."""
    return text + comment.format(_checksum(text)) + "\n"


def is_sealed(text: str) -> bool:
    return len(_split(text, IN_ORDERS)) > 1


def is_edited(text: str, comment: str = IN_ORDERS) -> bool:
    """Each seal covers what lies between it and the one before. A text with none cannot tell."""
    *parts, rest = _split(text, comment)
    is_intact = all(_checksum(part) == seal for part, seal in zip(parts[::2], parts[1::2], strict=True))
    return bool(parts) and not (is_intact and not rest.strip())


def _split(text: str, comment: str) -> list[str]:
    return re.split(f"(?m)^{comment.format('([0-9a-f]{8})')}", text)


def _checksum(text: str) -> str:
    """Spacing and line ends do not count, since merely opening and saving a file may change them."""
    return f"{zlib.crc32(' '.join(text.split()).encode()):08x}"
