import os

import pytest
from support import PROGRAMS, Server

import kinema


@pytest.fixture(scope="session", autouse=True)
def _own_environment():
    """The tests reach only the servers that they start."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("KINEMA_")]:
            patch.delenv(name)
        patch.setenv("PATH", str(PROGRAMS), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def _shared_client():
    with kinema.Client(threads=2) as client:
        yield client


@pytest.fixture
def client(_shared_client):
    yield _shared_client
    for session in _shared_client.sessions():
        session.delete()


@pytest.fixture
def start_server(tmp_path):
    servers = []

    def start(*flags):
        servers.append(Server(tmp_path, *flags))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
