import pytest

from .serving import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A server at which nobody runs out of time. No test may make it log a complaint."""
    with shared_server.closing:
        yield shared_server
    assert shared_server.log.read_text() == ""
