"""This module reads users' files, and names new ones."""

import itertools
import os
import re
from pathlib import Path

from sim.core.problems import refusal

MEGABYTE = 1_000_000
MAX_TYPED_FILE = 2 * MEGABYTE
"""This limit is for scenarios and orders."""
MAX_VALUES = 250_000
TOO_MANY_VALUES = f"the file holds too many values; the limit is {MAX_VALUES:,}"
MAX_FILE_WORD = 40
_SPACES = str.maketrans("\u00a0\u2007\u202f\u3000", "    ")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # which for a pipe is 0
            content = b"" if size > limit else file.read((size or limit) + 1)
    except OSError as error:
        raise refusal(f"cannot read it: {error.strerror}", str(path)) from None
    if max(size, len(content)) > limit:
        raise refusal(f"the file is over the limit of {limit // MEGABYTE} MB", str(path))
    return content


def read_text(path: Path, limit: int = MAX_TYPED_FILE) -> str:
    return decoded(read_bytes(path, limit), str(path))


def decoded(content: bytes, file: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise refusal("this is not UTF-8 text; save the file with the encoding UTF-8", file, line) from None


def as_typed(text: str) -> str:
    """Drop the spaces, line ends and fence of a copy from a web page or a forum, which TOML and JSON forbid."""
    text = text.translate(_SPACES).replace("\r\n", "\n").replace("\r", "\n")
    is_fenced = text.lstrip().startswith("```")
    return re.sub(r"(?m)^```[a-z]* *$", "", text) if is_fenced else text


def file_word(text: str) -> str:
    """Return users' text as part of a file's name. It may come out empty."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:MAX_FILE_WORD]


def unused_path(folder: Path, stem: str, suffix: str, *others: str) -> Path:
    """No file has the name with any of the other suffixes either."""
    names = (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1))
    free = (name for name in names if not any(os.path.lexists(folder / (name + each)) for each in (suffix, *others)))
    return folder / (next(free) + suffix)
