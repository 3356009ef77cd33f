"""A real `dask scheduler`, and real `dask worker` processes, on loopback."""

import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager

from tests.support.server import ENVIRONMENT, free_port, running, wait_for

_LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self._stack, self.workers = folder, stack, []
        self.address = f"tcp://127.0.0.1:{(port := free_port())}"
        self.scheduler = self._start("Scheduler at", "scheduler", "--port", str(port))

    def add_worker(self, threads=1, **env):
        flags = [
            "--no-nanny",
            "--nthreads",
            str(threads),
            "--local-directory",
            self.folder / "work",
        ]
        self.workers.append(self._start("Registered to", "worker", self.address, *flags, **env))
        return self.workers[-1]

    def _start(self, ready, *arguments, **env):
        log = self.folder / f"{arguments[0]}-{len(self.workers)}.log"
        output = self._stack.enter_context(log.open("w"))
        how = {"env": ENVIRONMENT | env, "cwd": self.folder, "stdin": subprocess.DEVNULL}
        command = running(["dask", *arguments, *_LOCAL], stderr=output, **how)
        process = self._stack.enter_context(command)
        self._stack.callback(process.kill)
        wait_for(lambda: ready in log.read_text(), 60)
        return process

    def temporary_files(self):
        return list((self.folder / "work").rglob("rummy-referee-*"))


@contextmanager
def cluster_of(workers, folder):
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        cluster = Cluster(folder, stack)
        for _ in range(workers):
            cluster.add_worker()
        yield cluster


class FatalToSend:
    """A result that kills the worker which tries to send it."""

    def __init__(self, _):
        pass

    def __reduce__(self):
        os.kill(os.getpid(), signal.SIGKILL)
