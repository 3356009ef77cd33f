"""The command as a process: what it may overwrite, and how it stops."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.calls import cli
from tests.support.server import COMMAND, children_of, heed_signals, wait_for

LOG = "wild_joker,cards,outcome,points\n,,left,79\n"


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    return tmp_path / "log.csv"


def test_no_name_for_an_input_may_be_an_output(log, tmp_path):
    (tmp_path / "link.csv").hardlink_to(log)
    (rules := tmp_path / "rules.toml").write_text("[club]")
    assert cli("audit", log, "--findings", tmp_path / "link.csv").exit_code == 2
    assert cli("audit", log, "--report", rules, "--rules-file", rules).exit_code == 2
    with log.open() as stdin:
        command = [*COMMAND, "audit", "-", "--findings", log]
        assert subprocess.run(command, stdin=stdin, capture_output=True).returncode == 2
    assert (log.read_text(), rules.read_text()) == (LOG, "[club]")


@pytest.mark.parametrize("content", ["", "a,b\n1,2\n"])
def test_a_run_that_cannot_start_keeps_the_last_findings(tmp_path, content):
    (last := tmp_path / "f.csv").write_text("last")
    assert cli("audit", "-", "--findings", last, stdin=content).exit_code == 2
    assert (last.read_text(), list(tmp_path.iterdir())) == ("last", [last])


def test_an_output_is_written_through_a_link_and_keeps_its_mode(log, tmp_path):
    (target := tmp_path / "f.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(target)
    cli("audit", log, "--findings", link)
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)
    assert "undercharged" in target.read_text()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flag", ["--report", "--findings"])
def test_the_verdict_is_printed_whatever_happens_to_a_file(log, flag):
    result = cli("audit", log, flag, "/dev/full")
    assert (result.exit_code, "1 of 1 record disagrees" in result.stdout) == (2, True)
    assert "/dev/full could not be written" in result.stderr


@pytest.mark.parametrize("arguments", [["vectors"], ["check", "AS", "--wild", "7"], ["--help"]])
@pytest.mark.slow
def test_a_closed_standard_output_is_no_verdict(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, b"")


@pytest.mark.parametrize("arguments", [["audit", "-"], ["call", "penalty"]])
@pytest.mark.slow
def test_a_closed_standard_input_is_said_to_be(arguments):
    result = subprocess.run(
        [*COMMAND, *arguments], capture_output=True, preexec_fn=lambda: os.close(0)
    )
    assert (result.returncode, result.stderr.count(b"\n"), b"closed" in result.stderr) == (
        2,
        1,
        True,
    )


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_call_stops_reading_at_its_limit():
    assert "over 2,097,152 bytes" in cli("call", "penalty", "/dev/zero").stderr


def test_a_ctrl_c_while_it_loads_prints_no_traceback(tmp_path):
    (tmp_path / "marshmallow.py").write_text("raise KeyboardInterrupt")
    result = subprocess.run([*COMMAND, "--help"], capture_output=True, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (2, b"")


def jobs_of(process):
    jobs = []
    for pid in children_of(process.pid):
        with suppress(OSError):  # A child may end meanwhile.
            if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
                jobs.append(pid)
    return jobs


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs /proc")
@pytest.mark.parametrize("stop", ["terminate", "ctrl-c", "two ctrl-cs", "hang up", "kill a job"])
def test_a_stopped_audit_leaves_no_job_file_or_traceback(log, tmp_path, stop):
    log.write_text(LOG + ",,left,80\n" * 2_000_000)
    command = [*COMMAND, "audit", log, "--jobs", "2", "--findings", tmp_path / "f.csv"]
    how = {"start_new_session": True, "env": os.environ | {"TMPDIR": str(tmp_path)}}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=heed_signals, **how
    ) as process:
        jobs = wait_for(lambda: jobs_of(process)[1:] and jobs_of(process))
        if stop == "terminate":
            process.terminate()
        elif stop == "hang up":
            os.killpg(process.pid, signal.SIGHUP)
        elif "ctrl-c" in stop:
            for _ in range(1 + stop.endswith("s")):
                os.killpg(process.pid, signal.SIGINT)
                time.sleep(0.1)
        else:
            os.kill(jobs[0], signal.SIGKILL)
        said = process.communicate(timeout=30)[1]
    assert (process.returncode, b"Traceback" in said) == (2, False)
    assert [pid for pid in jobs if Path(f"/proc/{pid}").exists()] == []
    assert list(tmp_path.iterdir()) == [log]


INTERRUPTING = """
import signal, time
from rummy_referee import __main__
from rummy_referee.logs.running.driver import Scan

def interrupt(*_):
    signal.raise_signal(signal.SIGINT)

class Finalised:
    __del__ = interrupt

def in_a_finaliser(*_):
    Finalised()
    for _ in range(3000):
        time.sleep(0.01)

def in_a_library(*_):
    try:
        interrupt()
    except KeyboardInterrupt:
        raise RuntimeError("Query interrupted") from None

Scan.read_into = %s
__main__.main()
"""


@pytest.mark.parametrize("place", ["in_a_finaliser", "in_a_library"])
@pytest.mark.slow
def test_a_ctrl_c_that_python_or_a_library_swallows_still_stops_it(log, place):
    command = [sys.executable, "-c", INTERRUPTING % place, "audit", log]
    result = subprocess.run(command, capture_output=True, preexec_fn=heed_signals, timeout=25)
    assert (result.returncode, result.stderr) == (2, b"Error: Interrupted.\n")


INTERRUPTED_AS_IT_EXITS = """
import os, signal
from rummy_referee import __main__

class Last:
    # Python has emptied the modules by then, so the defaults keep what is needed.
    def __del__(self, kill=os.kill, own_id=os.getpid(), interrupt=int(signal.SIGINT)):
        kill(own_id, interrupt)

last = Last()
__main__.main()
"""


def test_a_ctrl_c_after_all_is_said_leaves_the_exit_status():
    command = [sys.executable, "-c", INTERRUPTED_AS_IT_EXITS, "--version"]
    result = subprocess.run(command, capture_output=True, preexec_fn=heed_signals, timeout=25)
    assert (result.returncode, result.stderr) == (0, b"")


def with_files_of_at_most(size, *arguments, **how):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    command = [*COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=limit, **how)


def assert_says_the_disk_is_full(result):
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "temporary disk" in result.stderr


def test_a_full_temporary_disk_is_said_to_be():
    assert_says_the_disk_is_full(with_files_of_at_most(4096, "audit", "-", input=LOG * 999))


@pytest.mark.slow
@pytest.mark.parametrize("toml", ["", '[tables.log]\nquery = "SELECT * FROM log"'])
def test_so_is_one_that_findings_or_a_query_fill(log, tmp_path, toml):
    log.write_text(LOG + ",,left,79\n" * 40_000)
    (tmp_path / "map.toml").write_text(toml)
    flags = ["--findings", os.devnull, "--map", tmp_path / "map.toml"]
    assert_says_the_disk_is_full(with_files_of_at_most(65_536, "audit", log, *flags))
