"""A real `rummy-referee serve` on a free loopback port."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from prometheus_client.parser import text_string_to_metric_families

from rummy_referee.contract import OPERATIONS

COMMAND = [sys.executable, "-m", "rummy_referee"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if "RUMMY_REFEREE" not in name}
ENVIRONMENT["PATH"] = os.pathsep.join(
    [str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"]
)


def children_of(pid):
    """Linux lists a child under the thread that started it, which need not be the main one."""
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # A thread may end meanwhile.
            children += map(int, listing.read_text().split())
    return children


def heed_signals():
    """A `preexec_fn`: under nohup or `&`, a child would start with these signals ignored."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, url):
        self.url = url
        self.port = urlsplit(url).port

    def request(self, method, path, body=None, headers=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, value, headers=None):
        body = value if isinstance(value, bytes) else json.dumps(value).encode()
        return self.request("POST", path, body, headers)

    def call(self, op, request):
        reply = self.post(OPERATIONS[op].route, request)
        assert reply.status == 200, reply.body
        return reply.json

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def is_up(self, path="/healthz"):
        try:
            return self.get(path).status == 200
        except OSError:
            return False

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.get("/metrics").body.decode())
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == f"rummy_referee_{name}" and labels.items() <= sample.labels.items()
        )


class Server(Client):
    def __init__(self, process, log_file):
        self.process, self.log_file = process, log_file
        wait_for(lambda: "\n" in log_file.read_text())
        assert log_file.read_text().startswith("{"), log_file.read_text()
        super().__init__(self.log()[0]["url"].replace("0.0.0.0", "127.0.0.1"))
        wait_for(self.is_up)

    def log(self):
        return [json.loads(line) for line in self.log_file.read_text().split("\n")[:-1]]

    def worker_pids(self):
        messages = [line["message"] for line in self.log()]
        return [int(message.split()[-1]) for message in messages if "Booting worker" in message]


@contextmanager
def running(command, **how):
    with subprocess.Popen(command, **how) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def serving(folder: Path, *flags, env=None, command=COMMAND, stdout=None):
    (folder / "tmp").mkdir(parents=True, exist_ok=True)
    ours = {"TMPDIR": str(folder / "tmp"), "RUMMY_REFEREE_PORT": "0", "RUMMY_REFEREE_WORKERS": "1"}
    how = {"env": ENVIRONMENT | ours | (env or {}), "stdout": stdout, "cwd": folder}
    with (
        (folder / "server.log").open("w") as log,
        running([*command, "serve", *map(str, flags)], stderr=log, **how) as process,
    ):
        yield Server(process, folder / "server.log")
