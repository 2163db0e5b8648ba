"""This module lets one process compile a rule set, while any other waits for it and can tell how far it has got."""

import contextlib
from collections.abc import Iterator

import attrs
import filelock

from sim.compiler.cache import cache_folder, cache_root, is_compiled, must_compile, rules_to_compile
from sim.core.scenario import Scenario

TRANSLATING = 70  # per cent of a compile, after which the whole is optimised
PROGRESS = "progress.txt"


@attrs.define
class _Count:
    done: int = 0
    total: int = 0  # or 0 while this process is not compiling


_count = _Count()


@contextlib.contextmanager
def sole_compiler(rules: str) -> Iterator[None]:
    """Wait until no other process is compiling these rules. They are then in the cache, unless it was stopped."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # a cache that cannot be written is not shared
            if not is_compiled(rules):
                stack.enter_context(_lock_of(rules))
        if not is_compiled(rules):
            _count.done, _count.total = 0, rules_to_compile(rules)
            stack.callback(_finish)
        yield


def is_being_compiled(rules: str) -> bool:
    try:
        with _lock_of(rules).acquire(blocking=False):
            return False
    except OSError as error:
        return isinstance(error, filelock.Timeout)


def note_rule() -> None:
    if _count.total:
        _count.done += 1
        with contextlib.suppress(OSError):
            (cache_root() / PROGRESS).write_text(str(TRANSLATING * min(_count.done, _count.total) // _count.total))


def compiling_in_words() -> str:
    """Say how far a compile has got, in steps of a tenth."""
    done = 0
    with contextlib.suppress(OSError, ValueError):
        done = int((cache_root() / PROGRESS).read_text()) // 10 * 10
    return f"Compiling the rules, only this once: {done}%" + ", and now optimising them" * (done >= TRANSLATING) + "."


def compiling_or(doing: str, scenario: Scenario) -> str:
    """Say what a search of this scenario is busy with."""
    return compiling_in_words() if must_compile(scenario) else doing


def _lock_of(rules: str) -> filelock.BaseFileLock:
    return filelock.FileLock(cache_folder(rules) / "lock")


def _finish() -> None:
    _count.total = 0
    with contextlib.suppress(OSError):
        (cache_root() / PROGRESS).unlink()
