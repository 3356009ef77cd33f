"""Talking to a Dask scheduler, and saying plainly why its cluster cannot be used."""

import os
import pickle
import pkgutil
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from distributed import Client, Future, KilledWorker, Reschedule, get_worker, wait

from rummy_referee.files.scratch import temporary_folder
from rummy_referee.logs.formats.sources import Contents, Source, is_a_stream, sources_in
from rummy_referee.logs.running.runner import seldom_collecting
from rummy_referee.refusals import RefereeError, quote
from rummy_referee.version import __version__

_T = TypeVar("_T")
_SECONDS_TO_CONNECT = _SECONDS_FOR_A_WORKER = 10
_SECONDS_BETWEEN_LOOKS = 2
_VERSION = "rummy_referee.version:__version__"


class ClusterUnusable(RefereeError):
    code = "cluster_unusable"


class _Client(Client):  # type: ignore[misc]
    def __del__(self) -> None:
        """Dask would wait 20 s to close a client that never connected. We close any other."""


class Scheduler:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.threads = self._wait_for_a_worker()
        # This is a function of the standard library, since ours may be missing there, or different.
        versions = client.run(pkgutil.resolve_name, _VERSION, on_error="return")
        for worker, version in versions.items():
            _require_this_version(f"The worker at {worker}", version)
        try:
            version = client.run_on_scheduler(pkgutil.resolve_name, _VERSION)
        except ImportError as error:
            version = error
        _require_this_version("The scheduler", version)

    def each(self, work: Callable[[Any], _T], tasks: Iterable[Any]) -> Iterator[_T]:
        """The result of the work on each task, in their order."""
        return self.results(self.submit(work, list(tasks)))

    def submit(self, work: Callable[[Any], Any], tasks: list[Any]) -> list[Future]:
        """A task is a value, a future, or a list of futures."""
        sent = {"version": __version__, "work": pickle.dumps(work)}
        return list(self.client.map(_do, tasks, pure=False, **sent))

    def results(self, futures: list[Future]) -> Iterator[Any]:
        for future in futures:
            while not future.done():
                try:
                    wait(future, _SECONDS_BETWEEN_LOOKS)
                except TimeoutError:
                    self._wait_for_a_worker()
            yield self._fetched(future)

    def _fetched(self, future: Future) -> Any:
        """Its worker may die with the result half sent. A large one needs a longer try."""
        seconds = _SECONDS_FOR_A_WORKER
        while True:
            try:
                return future.result(seconds)
            except TimeoutError:
                self._wait_for_a_worker()
                seconds *= 2

    def sources_in(self, files: list[Source]) -> Iterator[Contents]:
        sizes = {file.path: file.size for file in files}
        for worker, path in self.client.run(_first_unseen, sizes).items():
            if path:
                raise ClusterUnusable(
                    f"The worker at {worker} cannot see {path}, or sees another file there. "
                    "Every worker must have the logs at the same path."
                )
        return self.each(_sources_in, files)

    def _wait_for_a_worker(self) -> int:
        """Dask itself would wait for ever."""
        deadline = time.monotonic() + _SECONDS_FOR_A_WORKER
        while not (threads := sum(self.client.nthreads().values())):
            if time.monotonic() > deadline:
                raise ClusterUnusable("The cluster has no workers. Start some with `dask worker`.")
            time.sleep(0.2)
        return int(threads)


@contextmanager
def connected(address: str, paths: list[str]) -> Iterator[Scheduler]:
    """Leaving it cancels whatever is still to be done."""
    if any(path == "-" or (is_a_stream(path) and Path(path).exists()) for path in paths):
        raise ClusterUnusable("Workers cannot read standard input or a pipe. Name a file.")
    try:
        client = _Client(address or "none", timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        why = f"The scheduler at {quote(address)} cannot be reached: {error}"
        if address.startswith("tls:"):
            why += ". TLS needs certificates, named in Dask's settings under distributed.comm.tls."
        raise ClusterUnusable(why) from None
    try:
        with client.as_current():
            yield Scheduler(client)
    except KilledWorker:
        why = "One task killed several workers, perhaps for want of memory. There is no verdict."
        raise ClusterUnusable(why) from None
    except (CancelledError, OSError) as error:
        why = f"The work on the cluster was lost, and there is no verdict: {error}"
        raise ClusterUnusable(why) from None
    finally:
        with suppress(OSError):
            client.close()


def _require_this_version(who: str, version: object) -> None:
    if version != __version__:
        has = f"version {version} of the referee" if isinstance(version, str) else "no referee"
        raise ClusterUnusable(f"{who} has {has}. Install {__version__} there, as here.")


# The rest runs on the workers.


def _do(task: Any, version: str, work: bytes) -> Any:
    """A worker may join in mid-run, so each task looks at it again."""
    if version != __version__:
        raise ClusterUnusable(f"A worker has version {__version__} of the referee, not {version}.")
    try:
        with seldom_collecting:
            return pickle.loads(work)(task)
    except (OSError, sqlite3.OperationalError) as error:
        raise ClusterUnusable(f"The worker at {get_worker().address} failed: {error}") from None


def _first_unseen(sizes: dict[Path, int]) -> Path | None:
    for path, size in sizes.items():
        if not os.access(path, os.R_OK) or path.stat().st_size != size:
            return path
    return None


def _sources_in(file: Source) -> Contents:
    with workers_folder() as scratch:
        contents = sources_in(file, scratch)
    return Contents(*pickle.loads(pickle.dumps(contents)))  # That leaves open archives behind.


def workers_folder() -> AbstractContextManager[Path]:
    """Dask clears out its own folder after a worker that was killed."""
    return temporary_folder(get_worker().local_directory)


def stop_if_cancelled() -> None:
    """Dask lets a task that has begun run to its end."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    if not task or task.state == "cancelled":
        raise Reschedule
