"""Where compiled rules are kept. Asking does not import Numba."""

import functools
import hashlib
import importlib.metadata
import sys
from pathlib import Path

import platformdirs


@functools.cache
def fingerprint() -> str:
    """Numba's cache does not notice an edit to a callee in another file, so the kernel's name carries this."""
    digest = hashlib.sha256(f"{__file__} {sys.version} {importlib.metadata.version('numba')}".encode())
    for path in _sources():
        if path.parent.name != "batch":  # where only the compiler's own package bears on what is compiled
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def edition() -> str:
    """The same on any machine that has the same code, so that a cluster's workers can be held to it."""
    return hashlib.sha256("".join(path.read_text("utf-8") for path in _sources()).encode()).hexdigest()[:16]


def _sources() -> list[Path]:
    return sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("jumppoint") / fingerprint()


def kernel_name(rules: str) -> str:
    return f"fight_{rules.replace('-', '_')}_{fingerprint()}"


def is_compiled(rules: str) -> bool:
    return any(cache_folder().rglob(f"*{kernel_name(rules)}*.nbc"))
