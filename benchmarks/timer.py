"""Times calls for `hands.py`, on whichever release is on the path: a job in, its times out."""

import json
import sys
import time

import rummy_referee

for line in sys.stdin:
    op, asked = json.loads(line)
    function, times = getattr(rummy_referee, op), []
    for request in asked:
        started = time.perf_counter()
        function(**request)
        times.append((time.perf_counter() - started) * 1e6)
    print(json.dumps(times), flush=True)
