import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from rummy_referee import __version__
from tests.support.samples import WORKED
from tests.support.server import serving, wait_for

HANDS = [{"wild_joker": wild, "groups": groups} for wild, groups, *_ in WORKED]
VALIDATE = "/v1/declarations/validate"


@pytest.mark.slow
def test_counts_are_exact_across_workers_and_outlive_them(tmp_path):
    with serving(tmp_path, "--workers", 2) as server, ThreadPoolExecutor(8) as callers:
        list(callers.map(lambda hand: server.call("validate", hand), HANDS * 40))
        for pid in wait_for(lambda: server.worker_pids()[1:] and server.worker_pids()):
            os.kill(pid, signal.SIGKILL)
        wait_for(lambda: len(server.worker_pids()) == 4)
        records = [{"op": "validate", "request": hand | {"rules": "pool-61"}} for hand in HANDS]
        records.append({"op": "penalty", "request": {"event": "drop", "turns_played": 0}})
        server.post("/v1/batch", {"records": records})
        server.get("/no/such/path")

        assert server.metric("declarations_total", valid="true", preset="points") == 40
        assert server.metric("declarations_total", valid="false", preset="points") == 160
        assert server.metric("declarations_total", valid="false", preset="pool-61") == 4
        assert server.metric("reasons_total", code="sequence_gap") == 41
        assert server.metric("penalties_total", applied="first_drop") == 1
        assert server.metric("deadwood_points_sum") == 41 * (67 + 19 + 9 + 40)
        assert server.metric("requests_total", route=VALIDATE, status="200") == 200
        assert server.metric("request_duration_seconds_count", route=VALIDATE) == 200
        assert server.metric("requests_total", route="unmatched", status="404") == 1
        assert server.metric("build_info", version=__version__) == 1
