"""The fuzz targets on their seeds, and on each input that has ever broken one."""

import pytest

from tests.fuzz import targets

FINDINGS = {"cards": [], "json": [], "logs": [], "exports": []}


@pytest.mark.parametrize("reader", FINDINGS)
@pytest.mark.slow
def test_a_reader_takes_or_refuses_every_beginning_of_an_input(reader):
    for data in (*targets.seeds()[reader], *FINDINGS[reader]):
        for size in (*range(0, len(data), 37), len(data)):
            getattr(targets, reader)(data[:size])
