"""Jobs that die or cannot start, and audits that share a process with their host."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rummy_referee import audit_logs
from rummy_referee.logs.running.jobs import JobLost, Jobs, result_of

HEADER, ROW = "wild_joker,cards,outcome,points\n", ",,left,80\n"
DYING_IN_THE_NEXT_ANSWER = """
import os, signal
from multiprocessing.connection import Connection

def send_half(pipe, content):
    os.write(pipe.fileno(), len(content).to_bytes(4) + content[:2])
    os.kill(os.getpid(), signal.SIGKILL)

Connection.send_bytes = send_half
"""


@pytest.fixture
def jobs():
    with closing(Jobs(1)) as jobs:
        yield jobs


def test_a_job_that_is_killed_while_it_writes_its_result_is_lost_at_once(jobs):
    result_of(jobs.submit(pickle.dumps(exec), (DYING_IN_THE_NEXT_ANSWER, {})))
    future = jobs.submit(pickle.dumps(divmod), (7, 2))
    assert isinstance(future.exception(timeout=30), JobLost)
    assert "was killed" in future.exception().detail


def test_an_error_in_a_job_is_raised_here_and_the_job_goes_on_until_it_is_killed(jobs):
    with pytest.raises(ZeroDivisionError):
        result_of(jobs.submit(pickle.dumps(divmod), (1, 0)))
    os.kill(result_of(jobs.submit(pickle.dumps(os.getpid), ())), signal.SIGKILL)
    with pytest.raises(JobLost, match="was killed"):
        result_of(jobs.submit(pickle.dumps(divmod), (7, 2)))


@pytest.mark.slow
def test_a_script_with_no_main_guard_is_told_so(tmp_path):
    (tmp_path / "log.csv").write_text(HEADER + ROW * 60_000)
    script = "import rummy_referee\nrummy_referee.audit_logs('log.csv', jobs=2)"
    (tmp_path / "script.py").write_text(script)
    how = {"cwd": tmp_path, "capture_output": True, "text": True, "timeout": 60}
    last_line = subprocess.run([sys.executable, "script.py"], **how).stderr.splitlines()[-1]
    assert ('__name__ == "__main__"' in last_line, "memory" in last_line) == (True, False)


def test_two_audits_in_threads_leave_the_collector_as_it_was(tmp_path):
    """The first to start is the first to end, while the second is still under way."""
    (log := tmp_path / "log.csv").write_text(HEADER + ROW)
    first_began, second_began = threading.Event(), threading.Event()

    def wait_for_the_second(*_):
        first_began.set()
        second_began.wait(30)

    def outlast_the_first(*_):
        second_began.set()
        first.result(30)

    before = gc.get_threshold()
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(audit_logs, log, progress=wait_for_the_second)
        first_began.wait(30)
        audit_logs(log, progress=outlast_the_first)
    assert gc.get_threshold() == before
