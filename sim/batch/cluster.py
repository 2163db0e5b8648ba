"""This module covers workers on a dask.distributed cluster. The only module that imports dask."""

import contextlib
import functools
import hashlib
import pickle
import threading
import warnings
import zlib
from collections.abc import Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

import cloudpickle
import distributed

from sim.batch.chunks import Chunk, Fight, Job
from sim.batch.workers import Progress, WorkerLostError, Workers, fighter
from sim.compiler.cache import is_compiled
from sim.core.problems import refusal

SECONDS_TO_CONNECT = 10
SECONDS_BETWEEN_COUNTS = 5
JOBS_KEPT = 4

_compiling = threading.Lock()


class ClusterWorkers(Workers):
    """The scheduler itself hands a dead worker's chunks to the others."""

    seconds_per_chunk = 1.0

    def __init__(self, engine: str, address: str, progress: Progress) -> None:
        super().__init__(engine, 1, progress)
        self._address, self._is_warm, self._is_deserted = address, False, False
        try:
            distributed.comm.resolve_address(address)  # a client that fails over its address cannot be closed
            self._client = distributed.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, OverflowError, RuntimeError) as error:
            expected = "expected the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
            raise refusal(f"cannot reach a scheduler there ({error}); {expected}", address) from None

    def close(self) -> None:
        self._client.close()

    def _brief(self, job: Job) -> Fight:
        """Each chunk carries the whole job, since whatever was left with a worker would die with it."""
        parcel = zlib.compress(cloudpickle.dumps(job))
        fight = functools.partial(fight_parcel, edition(), parcel, self.engine)
        if not self._is_warm:
            with contextlib.suppress(WorkerLostError), self._talking():  # this is only so that the clock starts later
                if self.engine == "compiled" and not self._result(
                    self._submit(is_compiled, job.scenario.heading.rules)
                ):
                    self.progress("compiling", 0)
                warming = [
                    self._submit(fight, range(0), workers=[worker], allow_other_workers=True)
                    for worker in self._count_threads()
                ]
                for future in warming:
                    self._result(future)
            self._is_warm = True
        return fight

    def _submit(self, fight: Any, seeds: Any, **where: Any) -> Any:
        with self._talking():
            return self._client.submit(fight, seeds, pure=False, **where)

    def _result(self, future: Any) -> Any:
        with self._talking():
            while True:
                with contextlib.suppress(TimeoutError):
                    return future.result(timeout=SECONDS_BETWEEN_COUNTS)
                self._count_threads()

    def _count_threads(self) -> dict[str, int]:
        threads: dict[str, int] = self._client.nthreads()
        if not threads and not self._is_deserted:
            warnings.warn(f"the cluster has no workers; waiting for `dask worker {self._address}`", stacklevel=1)
        self.count, self._is_deserted = max(1, sum(threads.values())), not threads
        return threads

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except distributed.KilledWorker:
            raise WorkerLostError from None
        except ImportError as error:
            raise refusal(f"Jumppoint must be installed on every machine of it ({error})", self._address) from None
        except (OSError, CancelledError, RuntimeError) as error:
            raise refusal(f"the cluster failed: {' '.join(str(error).split())}", self._address) from None


def fight_parcel(wanted: str, parcel: bytes, engine: str, seeds: range) -> Chunk:
    """This runs on a worker. Under other code the same seed might give another battle."""
    if edition() != wanted:
        raise refusal("a worker of the cluster has another version of Jumppoint; install the same on every machine")
    if engine == "plain":  # threads must not share a Python bot
        return _unpack(parcel, engine)(seeds)
    with _compiling:
        fight = _unpack_once(parcel, engine)
    return fight(seeds)


def _unpack(parcel: bytes, engine: str) -> Fight:
    return fighter(pickle.loads(zlib.decompress(parcel)), engine)


_unpack_once = functools.lru_cache(maxsize=JOBS_KEPT)(_unpack)


@functools.cache
def edition() -> str:
    """Return a digest that is the same on any machine with the same code, so that workers can be held to it."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256("".join(path.read_text("utf-8") for path in sources).encode()).hexdigest()[:16]
