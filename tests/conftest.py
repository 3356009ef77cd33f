import pytest
from hypothesis import settings

from tests.support.server import serving

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running


def pytest_make_parametrize_id(val, argname):
    """mutmut cannot run a test whose id has a backslash, as it has where a value needs escapes."""
    if isinstance(val, str | bytes) and "\\" in ascii(val):
        return argname
    return None
