import gc
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support import FALLING, run, wait_until, with_package

import kinema


def socket_folder(address):
    return Path(address.strip().removeprefix("unix:")).parent


def test_a_private_server_ends_with_its_client():
    with kinema.Client() as client:
        session = client.create(FALLING)
        assert client.info.version == kinema.__version__
        assert socket_folder(client.address).stat().st_mode & 0o077 == 0
    assert not socket_folder(client.address).exists()
    with pytest.raises(kinema.Error, match="closed"):
        session.step()


def test_a_session_keeps_its_private_server_alive():
    client = kinema.Client()
    folder, session = socket_folder(client.address), client.create(FALLING)
    del client
    gc.collect()
    assert session.step().step == 1
    del session
    gc.collect()
    assert not folder.exists()


def test_a_private_server_ends_when_its_owner_is_killed():
    code = "import kinema; client = kinema.Client(); print(client.address, flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], env=with_package(), **pipes) as owner:
        folder = socket_folder(owner.stdout.readline())
        assert (folder / "grpc").exists()
        owner.kill()
    wait_until(lambda: not folder.exists())


def test_a_server_that_cannot_start_says_why(monkeypatch, tmp_path):
    with pytest.raises(kinema.UnavailableError, match="--threads"):
        kinema.Client(threads=-1)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(kinema.UnavailableError, match="no kinema-server on PATH"):
        kinema.Client()


def test_the_environment_names_the_server(start_server, monkeypatch):
    monkeypatch.setenv("KINEMA_SERVER", start_server().address)
    with kinema.Client() as client:
        client.create(FALLING, name="shared")
    assert "shared" in run("kinema", "list")
    with kinema.Client("") as private:
        assert private.sessions() == []


def test_an_address_where_nobody_listens_is_an_error():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(kinema.UnavailableError, match="no server answers"):
            kinema.Client(f"127.0.0.1:{unheard.getsockname()[1]}")


def test_a_timeout_ends_a_long_step(start_server):
    with kinema.Client(start_server().address, timeout=2) as client:
        session = client.create(FALLING)
        with pytest.raises(kinema.Error) as caught:
            session.advance(10**9)
        assert caught.value.code == "DEADLINE_EXCEEDED"


def test_tokens_give_their_access(start_server, monkeypatch):
    token = "a-token-for-this-test"
    address = start_server(f"--token={token}").address
    with pytest.raises(kinema.AccessError, match="KINEMA_TOKEN"), kinema.Client(address) as client:
        client.sessions()
    monkeypatch.setenv("KINEMA_TOKEN", token)
    with kinema.Client(address) as owner:
        name = owner.create(FALLING).name
        with kinema.Client(address, token=owner.create_token(session=name)) as guest:
            assert guest.session(name).frame().step == 0
            with pytest.raises(kinema.AccessError):
                guest.session(name).step()


def test_tls_takes_certificates_on_both_sides(start_server, tmp_path):
    for name in ("server", "client"):
        request = (
            f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} "
            f"-addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
        )
        run("openssl", *request.split(), cwd=tmp_path)
    server = start_server("--tls-cert=server.pem", "--tls-key=server.key", "--client-ca=client.pem")
    own = {"cert": tmp_path / "client.pem", "key": tmp_path / "client.key"}
    with kinema.Client(server.address, ca=tmp_path / "server.pem", **own) as client:
        assert client.info.tls
    with pytest.raises(kinema.UnavailableError, match="certificates"):
        kinema.Client(server.address, ca=tmp_path / "client.pem", **own)
    with pytest.raises(kinema.UnavailableError, match="tls=True"):
        kinema.Client(server.address)
