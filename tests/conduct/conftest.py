import pytest

from rummy_referee import check_conduct
from tests.support import storing


@pytest.fixture
def conduct(tmp_path):
    def run(deals, **options):
        (tmp_path / "log").write_text(storing.lines(deals))
        return check_conduct(tmp_path / "log", **options)

    return run
