import gzip
import re
import shutil
import signal
import subprocess
import time
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import duckdb
import pytest

import rummy_referee
from rummy_referee import RefereeError, audit_logs, check_conduct, check_fairness
from rummy_referee.logs.running.scheduler import connected
from tests.support import cheating, game_logs, hosting, storing
from tests.support.calls import cli
from tests.support.cluster import FatalToSend, cluster_of
from tests.support.samples import ROOT
from tests.support.server import COMMAND, ENVIRONMENT, free_port, heed_signals, wait_for

HANDS = ROOT / "examples/logs/bot-hands.csv"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with cluster_of(1, tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker(threads=2)
        yield cluster


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """The same deals, with a dumper, some overcharges and a gap, in several shapes."""
    folder = tmp_path_factory.mktemp("logs")
    deals = list(cheating.platform("cluster", 600, accounts=8, cheat="a dumper", friends=0.6))
    tables = storing.as_tables(deals)
    for row in tables["players"][::40]:
        row["score"] += 5
    tables["moves"] = [row for row in tables["moves"] if (row["game_id"], row["seq"]) != ("d7", 1)]
    tables["moves"][50]["action"] = "DANCE"
    Random(0).shuffle(moves := tables.pop("moves"))
    storing.write_folder(folder / "files", tables | {f"moves-{n}": moves[n::5] for n in range(5)})
    storing.write_folder(folder / "parquet", tables | {"moves": moves})
    with closing(duckdb.connect()) as base:
        base.read_csv(text := folder / "parquet/moves.csv").write_parquet(f"{text}.parquet")
    text.unlink()
    inner = shutil.make_archive(folder / "inner", "zip", folder / "files")
    with zipfile.ZipFile(folder / "nested.zip", "w") as outer:
        outer.writestr("inner.zip.gz", gzip.compress(Path(inner).read_bytes()))
    (folder / "map.toml").write_text(storing.TABLES_MAP)
    (folder / "replays").write_text(storing.lines(map(storing.as_record, deals[:150] * 2)))
    return folder


def everything(check, paths, folder, **options):
    outputs = {"report": folder / "report.html"}
    outputs |= {"findings": folder / "findings.csv"} if check is audit_logs else {}
    result = check(paths, **outputs, **options)
    texts = [re.sub(r"[\d-]+ [\d:]+ UTC", "", path.read_text()) for path in outputs.values()]
    return result, result.notes, texts


@pytest.mark.parametrize(
    ("check", "name"),
    [(audit_logs, name) for name in ("files", "parquet", "nested.zip", "replays")]
    + [(check, name) for check in (check_fairness, check_conduct) for name in ("files", "replays")],
)
def test_a_cluster_gives_what_one_machine_does(cluster, logs, tmp_path, check, name):
    map = None if name == "replays" else logs / "map.toml"
    alone = everything(check, logs / name, tmp_path, map=map)
    assert everything(check, logs / name, tmp_path, map=map, scheduler=cluster.address) == alone
    assert alone[0].deals >= 150
    assert cluster.temporary_files() == []


def test_so_it_does_for_rows_that_stand_alone_with_progress(cluster, tmp_path):
    header, *rows = HANDS.read_text().splitlines()
    (tmp_path / "ids.csv").write_text("\n".join([f"{header},deal", *(f"{r},1" for r in rows)]))
    paths, shown = [HANDS, tmp_path / "ids.csv"], []
    spread = {"scheduler": cluster.address, "progress": lambda *step: shown.append(step)}
    alone = everything(audit_logs, paths, tmp_path)
    assert everything(audit_logs, paths, tmp_path, **spread) == alone
    assert "not checked as wholes" in alone[1][0]
    assert (shown[0][0], shown[-1]) == ("300 rows", ("600 rows checked by deal", 600, 600))


@pytest.mark.parametrize("name", ["parquet", "nested.zip"])
def test_so_it_does_with_a_query_and_a_table_that_is_passed_over(cluster, logs, tmp_path, name):
    query = '[tables.players]\nquery = "SELECT * FROM players WHERE chair < 3"\n'
    toml = query + storing.TABLES_MAP.replace('seq = "order"', 'seq = "order"\nnone = "deal"')
    (map := tmp_path / "map.toml").write_text(toml)
    alone = everything(audit_logs, logs / name, tmp_path, map=map)
    spread = everything(audit_logs, logs / name, tmp_path, map=map, scheduler=cluster.address)
    rows = alone[0].coverage.rows
    assert (spread, rows.set_aside > 0, rows.unchecked > 4000) == (alone, True, True)


def test_so_it_does_for_whole_games(cluster, tmp_path):
    platform = hosting.hosted("cluster", 300, faulty=0.3)
    tables = hosting.damaged_tables(platform, Random("cluster"))
    log, map = game_logs.write(tmp_path, tables, platform.map)
    alone = everything(audit_logs, log, tmp_path, map=map)
    assert everything(audit_logs, log, tmp_path, map=map, scheduler=cluster.address) == alone
    assert alone[0].kinds["not_allowed"] > 0
    assert cluster.temporary_files() == []


def test_a_bad_file_gets_the_same_message(cluster, tmp_path):
    (tmp_path / "log.csv").write_text("a,b\n1,2\n")
    (tmp_path / "dump").write_bytes(b"PGDMP")
    for name in ("log.csv", "dump"):
        alone = cli("audit", tmp_path / name)
        spread = cli("audit", tmp_path / name, "--scheduler", cluster.address)
        assert (spread.exit_code, spread.output) == (2, alone.output)


def test_a_worker_killed_in_mid_run_changes_nothing(logs, tmp_path):
    with cluster_of(3, tmp_path / "cluster") as cluster:
        victims = {"rows": cluster.workers[0], "deal": cluster.workers[1]}

        def kill_one(what, *_):
            victims[what.split()[-1]].kill()

        how = {"map": logs / "map.toml"}
        spread = how | {"scheduler": cluster.address, "progress": kill_one}
        alone = everything(audit_logs, logs / "files", tmp_path, **how)
        assert everything(audit_logs, logs / "files", tmp_path, **spread) == alone
        assert [worker.wait() for worker in victims.values()] == [-signal.SIGKILL] * 2


def test_ctrl_c_cancels_the_work_and_leaves_no_files(cluster, tmp_path):
    header, *rows = HANDS.read_text().splitlines(keepends=True)
    (log := tmp_path / "long.csv").write_text(header + "".join(rows) * 8000)
    (scratch := tmp_path / "tmp").mkdir()
    command = [*COMMAND, "audit", log, "--scheduler", cluster.address, "--report", scratch / "r"]
    how = {"env": ENVIRONMENT | {"TMPDIR": str(scratch)}, "stdout": -1, "stderr": -1, "text": True}

    def is_reading():
        held = cluster.temporary_files()
        return held and not time.sleep(2) and held == cluster.temporary_files()

    with subprocess.Popen(command, preexec_fn=heed_signals, **how) as process:
        wait_for(is_reading, 60)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate()
    assert (process.returncode, out, "Traceback" in errors) == (2, "", False)
    wait_for(lambda: not cluster.temporary_files(), 10)
    assert list(scratch.iterdir()) == []


def refused(address, log=HANDS):
    result = cli("audit", log, "--scheduler", address, stdin="")
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def test_what_cannot_be_run_gets_a_message_and_no_verdict(cluster, tmp_path):
    assert "cannot read standard input" in refused(cluster.address, "-")
    assert "cannot be reached" in refused(f"tcp://127.0.0.1:{free_port()}")
    older = tmp_path / "older/rummy_referee"
    older.mkdir(parents=True)
    (older / "__init__.py").touch()
    (older / "version.py").write_text('__version__ = "1.1.0"')
    with cluster_of(0, tmp_path / "cluster") as empty:
        assert "has no workers" in refused(empty.address)
        empty.add_worker(PYTHONPATH=str(older.parent))
        message = refused(empty.address)
    assert "has version 1.1.0" in message
    assert f"Install {rummy_referee.__version__}" in message


def test_the_last_worker_dying_with_a_result_half_sent_is_no_hang(tmp_path):
    with cluster_of(0, tmp_path / "cluster") as cluster:
        worker = cluster.add_worker(PYTHONPATH=str(ROOT))
        with (
            pytest.raises(RefereeError, match="has no workers"),
            connected(cluster.address, []) as scheduler,
        ):
            list(scheduler.each(FatalToSend, [1]))
        assert worker.wait() == -signal.SIGKILL


def test_tls_with_no_certificates_gets_one_line():
    command = [*COMMAND, "audit", HANDS, "--scheduler", f"tls://127.0.0.1:{free_port()}"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "TLS needs certificates" in result.stderr


def test_a_file_that_a_worker_cannot_see_is_named(cluster, tmp_path, monkeypatch):
    """Each process has a /proc/self of its own, and only this one has the file in its folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "resolve", lambda path, **_: path)
    shutil.copy(HANDS, "here.csv")
    with pytest.raises(RefereeError, match=r"cannot see /proc/self/cwd/here\.csv"):
        audit_logs("/proc/self/cwd/here.csv", scheduler=cluster.address)
