"""Spreading chunks of rows over processes, with results in the rows' order."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice

from rummy_referee.audit.findings import Finding, examine_all
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Row

Examined = tuple[list[Row], dict[int, Finding]]

_CHUNK_ROWS = 1000
_CHUNK_CHARACTERS = 1_000_000


def size_of(row: Row) -> int:
    content = row.content
    return sum(map(len, content.values())) if isinstance(content, dict) else len(content)


def examined(rows: Iterable[Row], reading: Reading, jobs: int) -> Iterator[Examined]:
    rest = _chunks(rows)
    first = list(islice(rest, 3))
    chunks = chain(first, rest)
    # Starting processes would cost a small log more than it saves.
    if jobs == 1 or len(first) < 3:
        for chunk in chunks:
            yield chunk, examine_all([row.content for row in chunk], reading)
    else:
        yield from _in_processes(chunks, reading, jobs)


def _in_processes(chunks: Iterable[list[Row]], reading: Reading, jobs: int) -> Iterator[Examined]:
    waiting: deque[tuple[list[Row], Future[dict[int, Finding]]]] = deque()
    # Spawned, since forking beside the progress bar's thread is unsafe.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, context, initializer=_leave_interrupts_to_the_reader) as pool:
        for chunk in chunks:
            contents = [row.content for row in chunk]
            waiting.append((chunk, pool.submit(examine_all, contents, reading)))
            # Only a few chunks are ever in hand, so memory does not grow with the log.
            if len(waiting) > 2 * jobs:
                oldest, findings = waiting.popleft()
                yield oldest, findings.result()
        for chunk, findings in waiting:
            yield chunk, findings.result()


def _leave_interrupts_to_the_reader() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    characters = 0
    for row in rows:
        chunk.append(row)
        characters += size_of(row)
        if len(chunk) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
