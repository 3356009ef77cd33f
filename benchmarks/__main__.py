import os
import platform
import sys

import psutil

from benchmarks import (
    audit,
    bots,
    cluster,
    conduct,
    deals,
    fairness,
    games,
    hands,
    logs,
    moves,
    service,
    valuation,
)
from benchmarks.common import report

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (
        *(hands, deals, bots, valuation, service),
        *(logs, audit, moves, games, fairness, conduct, cluster),
    )
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}")
        psutil.cpu_times_percent()
        PARTS[name].measure()
        report("CPU that the host gave to other machines", psutil.cpu_times_percent().steal, "%")
