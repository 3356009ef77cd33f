"""The processes that work for this one.

Each has a pipe of its own, which closes if it dies. The standard library's pools share one pipe,
and wait for ever on a result that a dead process had half written.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

from rummy_referee.logs.running.runner import OBJECTS_BETWEEN_COLLECTIONS
from rummy_referee.refusals import RefereeError

_KILLED = "A job was killed, perhaps for want of memory. There is no verdict."
_NOT_STARTED = (
    "A job could not start. A Python script that gives jobs must be a file, and make the call "
    'under `if __name__ == "__main__":`, since each job imports it.'
)


class JobLost(RefereeError):
    code = "job_lost"


class Jobs:
    """Each job is fed by a thread, which starts it when there is work for it."""

    def __init__(self, most: int) -> None:
        if sys.platform != "win32":
            _start_the_tracker()
        self._threads = ThreadPoolExecutor(most, initializer=_hold_interrupts)
        self._by_thread: dict[int, _Job] = {}
        self._lock, self._is_closed = threading.Lock(), False

    def submit(self, work: bytes, task: tuple[Any, ...]) -> Future[bytes]:
        """`work` is a pickled function. Give the future to `result_of`."""
        return self._threads.submit(self._ask, pickle.dumps((work, task)))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for job in self._by_thread.values():
            job.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for job in self._by_thread.values():
            job.close()

    def _ask(self, question: bytes) -> bytes:
        thread = threading.get_ident()
        with self._lock:
            if self._is_closed:
                raise JobLost(_KILLED)
            if thread not in self._by_thread:
                self._by_thread[thread] = _Job()
        return self._by_thread[thread].ask(question)


def result_of(future: Future[bytes]) -> Any:
    result, error = pickle.loads(future.result())
    if error:
        raise error
    return result


class _Job:
    def __init__(self) -> None:
        # Spawned, since forking beside other threads is unsafe.
        context = multiprocessing.get_context("spawn")
        self._pipe, its_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(its_end,))
        with its_end:
            self.process.start()
        self._has_started = False

    def ask(self, question: bytes) -> bytes:
        try:
            if not self._has_started:
                self._has_started = self._pipe.recv()
            self._pipe.send_bytes(question)
            return self._pipe.recv_bytes()
        except (EOFError, OSError):
            self.process.join()
            was_killed = self._has_started or (self.process.exitcode or 0) < 0
            raise JobLost(_KILLED if was_killed else _NOT_STARTED) from None

    def close(self) -> None:
        self.process.join()
        self._pipe.close()


def _start_the_tracker() -> None:
    """Starting it lets interrupts through in that thread, so no job's thread may be the one."""
    with ThreadPoolExecutor(1, initializer=_hold_interrupts) as thread:
        thread.submit(resource_tracker.ensure_running).result()


def _hold_interrupts() -> None:
    """They are for the main thread. A job inherits this, and so is not stopped while it starts."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP, signal.SIGTERM})


# The rest runs in the jobs.


def _serve(pipe: Connection) -> None:
    """A job leaves Ctrl-C to the process that reads, and ends when that one does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError, MemoryError):
        pipe.send(True)
        while True:
            pipe.send_bytes(_answer_to(pipe.recv_bytes()))


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(2)


# The work is unpickled once in each job, so that what its rules cache serves every task.
_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _answer_to(question: bytes) -> bytes:
    try:
        work, task = pickle.loads(question)
        return pickle.dumps((_unpickled(work)(*task), None))
    except Exception as error:
        error.add_note(f"In a job:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
