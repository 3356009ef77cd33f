"""Programs that the system tests need. A missing one fails the test; nothing is skipped."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.support.server import ENVIRONMENT, Client, running, wait_for


def tool(name):
    found = shutil.which(name, path=ENVIRONMENT["PATH"])
    assert found, f"{name} is not installed; see docs/development.md"
    return found


def run(name, *arguments, **how):
    how = {"env": ENVIRONMENT, **how}
    result = subprocess.run([tool(name), *arguments], capture_output=True, text=True, **how)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@contextmanager
def nginx(folder, site, port, health="/healthz"):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off; {temporary}\n{site}\n}}"
    )
    with running([tool("nginx"), "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]):
        proxy = Client(f"http://127.0.0.1:{port}")
        wait_for(lambda: proxy.is_up(health))
        yield proxy
