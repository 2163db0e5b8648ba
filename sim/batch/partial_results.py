"""This module keeps a batch's rows as they come in, so that an interrupted batch can go on.

Until rows.csv is whole, the rows are in rows.partial.csv and a bookmark is in rows.resume.json. The bookmark is written
after the rows that it counts, so however the program ends, the two agree as far as it goes. The last bookmark
then goes to the cache, under the digest of the rows, so that battles can be added to the finished batch.
"""

import contextlib
import csv
import functools
import hashlib
import itertools
import os
import shutil
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from sim.batch.checkpoint import FORMAT, CheckpointFile, StoppingRule, checkpoint_of
from sim.batch.chunks import Chunk, Job
from sim.batch.rows import BOOKMARK, HEADER, PARTIAL, ROWS, as_csv, cells
from sim.batch.tally import BatchTotals
from sim.compiler.cache import cache_root
from sim.core.names import counted
from sim.core.problems import InputError, refusal
from sim.files.kinds import HEAD
from sim.files.writing import OWN, Output, check_outputs, drafting, writing_to

SECONDS_BETWEEN_CHECKPOINTS = 1.0
LAST_BOOKMARKS_KEPT = 200
NO_LAST_BOOKMARK = (
    "battles cannot be added to it, since it has been edited, or was finished long ago or elsewhere; "
    "leave out --resume and give its first --seed, which fights the same battles again"
)


def kept_files(out: Path) -> tuple[Path, Path]:
    """Return the paths of the rows and of the bookmark."""
    stem = out.name.removesuffix(".csv")
    return out.parent / (stem + PARTIAL), out.parent / (stem + BOOKMARK)


def check_room(out: Path) -> None:
    """Refuse a name for which the CSV, or a file that is kept meanwhile, would replace something else."""
    rows, mark = kept_files(out)
    check_outputs(ROWS, out)
    check_outputs(Output("a batch's rows", functools.partial(_opens_with, as_csv([HEADER]).rstrip())), rows)
    check_outputs(Output("a batch's bookmark", functools.partial(_opens_with, FORMAT.encode())), mark)


def _opens_with(words: bytes, path: Path) -> bool:
    with path.open("rb") as file:
        return words in file.read(HEAD)


class EarlierRun:
    """This is what an earlier run of this job left, whether it was interrupted or finished."""

    def __init__(self, out: Path, job: Job) -> None:
        self._rows, mark = kept_files(out)
        if not os.path.lexists(mark) and not out.is_file():
            raise refusal(f"there is nothing to resume: an interrupted batch would have left {mark.name}", str(out))
        if not os.path.lexists(mark):
            self._rows, mark = out, _last_bookmark(_digest_of(_lines_of(out, None)))
            if not mark.is_file():
                raise refusal(NO_LAST_BOOKMARK, str(out))
        self.checkpoint = CheckpointFile(mark, job).load()
        for _ in self.lines():
            pass

    def lines(self) -> Iterator[bytes]:
        """Yield the header, and the rows that the bookmark counts. Any beyond are dropped, to be fought again."""
        digest = hashlib.sha256()
        for line in _lines_of(self._rows, 1 + self.checkpoint.battles):
            digest.update(line)
            yield line
        if digest.hexdigest() != self.checkpoint.rows_digest:
            message = "it has been edited, or saved with other separators; start again without --resume"
            raise refusal(message, str(self._rows))


def _lines_of(rows: Path, most: int | None) -> Iterator[bytes]:
    try:
        with rows.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            for row in itertools.islice(filter(any, csv.reader(file)), most):
                yield as_csv([row])
    except OSError as error:
        raise refusal(f"cannot read it: {error.strerror}", str(rows)) from None
    except csv.Error as error:
        raise refusal(f"it is damaged: {error}", str(rows)) from None


def _digest_of(lines: Iterator[bytes]) -> str:
    digest = hashlib.sha256()
    for line in lines:
        digest.update(line)
    return digest.hexdigest()


def _last_bookmark(rows_digest: str) -> Path:
    return cache_root() / "batches" / f"{rows_digest}.json"


class PartialResults:
    """Its `add` takes the place of the tally's. If the `with` ends well, the CSV is written."""

    def __init__(self, out: Path, tally: BatchTotals, goal: StoppingRule, earlier: EarlierRun | None) -> None:
        self._out, self._tally, self._goal, (self._rows, mark) = out, tally, goal, kept_files(out)
        self._mark, self._digest = CheckpointFile(mark, tally.job), hashlib.sha256()
        self._saved, self._due, self._is_in_step = tally.battles, 0.0, False
        if earlier is None:
            _set_aside(out)
        with drafting(self._rows, OWN) as draft, draft.open("wb") as file:
            for line in earlier.lines() if earlier else [as_csv([HEADER])]:
                file.write(line)
                self._digest.update(line)
        with writing_to(self._rows):
            self._file = self._rows.open("a+b")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, trouble: type[BaseException] | None, *_: object) -> None:
        try:
            if trouble is None:
                self._finish()
            else:
                self._leave()
        finally:
            with contextlib.suppress(OSError):
                self._file.close()

    def add(self, chunk: Chunk) -> None:
        self._is_in_step = False  # Ctrl-C may come between any two of these lines
        rows = as_csv(map(cells, chunk.rows))
        with writing_to(self._rows):
            self._file.write(rows)
        self._digest.update(rows)
        self._tally.add(chunk)
        self._is_in_step = True
        if time.monotonic() >= self._due:
            self._save()

    def _save(self) -> None:
        with writing_to(self._rows):
            self._file.flush()
            os.fsync(self._file.fileno())
        self._mark.save(checkpoint_of(self._tally, self._goal, self._digest.hexdigest()))
        self._saved, self._due = self._tally.battles, time.monotonic() + SECONDS_BETWEEN_CHECKPOINTS

    def _finish(self) -> None:
        with drafting(self._out, ROWS) as draft, draft.open("wb") as whole:
            self._file.seek(0)
            shutil.copyfileobj(self._file, whole)
        self._keep_last_bookmark()
        self._clear_away()

    def _keep_last_bookmark(self) -> None:
        path = _last_bookmark(self._digest.hexdigest())
        with contextlib.suppress(OSError, InputError):  # the batch is whole without it
            path.parent.mkdir(parents=True, exist_ok=True)
            CheckpointFile(path, self._tally.job).save(checkpoint_of(self._tally, self._goal, path.stem))
            for stale in sorted(path.parent.glob("*.json"), key=os.path.getmtime)[:-LAST_BOOKMARKS_KEPT]:
                stale.unlink()

    def _leave(self) -> None:
        if self._is_in_step:
            self._save()
        if self._saved:
            kept = counted(self._saved, "row")
            warnings.warn(f"{self._rows} keeps {kept}; add --resume to the same command to go on", stacklevel=1)
        else:
            self._clear_away()

    def _clear_away(self) -> None:
        """Remove the kept files, unless another batch has since been started on the same name."""
        with contextlib.suppress(OSError):
            is_ours = os.path.samestat(os.fstat(self._file.fileno()), self._rows.stat())
            self._file.close()
            for path in (self._mark.path, self._rows) if is_ours else ():
                path.unlink(missing_ok=True)


def _set_aside(out: Path) -> None:
    """What an earlier batch left is not this one's to destroy."""
    if any(map(os.path.lexists, kept_files(out))):
        names = (out.with_stem(f"{out.stem}-{number}") for number in itertools.count(2))
        name = next(each for each in names if not any(map(os.path.lexists, (each, *kept_files(each)))))
        for old, new in zip(kept_files(out), kept_files(name), strict=True):
            with writing_to(new), contextlib.suppress(FileNotFoundError):
                old.rename(new)
        warnings.warn(f"an interrupted batch was moved aside; to finish it, use --out {name} --resume", stacklevel=1)
