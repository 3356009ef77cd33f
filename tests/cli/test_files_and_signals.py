"""The command as a process: what it may overwrite, and how it stops."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.calls import cli
from tests.support.server import COMMAND, heed_signals, wait_for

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
def test_a_closed_standard_output_is_no_verdict(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, b"")


@pytest.mark.parametrize("arguments", [["audit", "-"], ["call", "penalty"]])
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
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [
        int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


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


def test_a_full_temporary_disk_is_said_to_be():
    def allow_only_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    how = {"capture_output": True, "text": True, "preexec_fn": allow_only_small_files}
    result = subprocess.run([*COMMAND, "audit", "-"], input=LOG * 999, **how)
    assert (result.returncode, "temporary disk" in result.stderr, result.stdout) == (2, True, "")
