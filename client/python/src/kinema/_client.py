"""A connection to a server, and the calls that are not about one session."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self, Unpack

from kinema import v1
from kinema._batches import raise_failures, step_together
from kinema._connection import Connection
from kinema._credentials import Credentials, gather_credentials
from kinema._errors import Error, warn_of
from kinema._frames import Frame
from kinema._options import (
    FrameOptions,
    SessionOptions,
    frame_options,
    session_options,
    step_request,
)
from kinema._private_server import PrivateServer
from kinema._scene_files import Scene, SceneFiles
from kinema._session import Session
from kinema._uploads import call_with_files, upload
from kinema._values import FilePath


class Client:
    """A connection to a Kinema server. Calls block, and any thread may make them.

    Args:
        address: `HOST:PORT` or `unix:PATH`. Default `KINEMA_SERVER`. With neither, or with "",
            the client starts a private server, which ends when the client does.
        token: Default `KINEMA_TOKEN`, or the text of the file `KINEMA_TOKEN_FILE`.
        tls: Default `KINEMA_TLS`, or whether there is a `ca` or a `cert`.
        ca: The PEM file of the authority to trust. Default `KINEMA_CA`, or gRPC's usual ones.
        cert: The PEM file of a certificate to show. Default `KINEMA_CERT`.
        key: The PEM file of its key. Default `KINEMA_KEY`.
        timeout: The seconds that each call may take, other than streams. Default no limit.
        retry_for: The seconds to go on trying once a named server is lost. Nothing is done
            twice, and streams resume where they broke off. Default 30 in a cluster, or else 0.
        program: For a private server, the program. Default the `kinema-server` on `PATH`.
        threads: For a private server, its threads. Default one for each core.

    `info` is what the server said of itself on connecting.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        token: str | None = None,
        tls: bool | None = None,
        ca: FilePath | None = None,
        cert: FilePath | None = None,
        key: FilePath | None = None,
        timeout: float | None = None,
        retry_for: float | None = None,
        program: FilePath | None = None,
        threads: int | None = None,
    ) -> None:
        if address is None:
            address = os.environ.get("KINEMA_SERVER", "")
        self._server = None
        if address:
            credentials = gather_credentials(token, tls, ca, cert, key)
            self._connection = Connection(address, credentials, timeout, retry_for)
        else:
            # The connection holds the server, so a session keeps it alive without the client.
            server = self._server = PrivateServer(program, threads)
            self._connection = Connection(
                server.address, Credentials(), timeout, 0, server.explain_loss
            )
        self.address = self._connection.address
        try:
            self.info: v1.GetServerResponse = self._connection.greet()
        except BaseException:
            self.close()
            raise

    def __repr__(self) -> str:
        return f"<kinema.Client of {self.address}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the calls in progress, and a private server with its sessions."""
        self._connection.close()
        if self._server is not None:
            self._server.stop()

    def create(
        self,
        scene: Scene,
        *,
        name: str | None = None,
        overrides: Mapping[str, Any] | None = None,
        folder: FilePath | None = None,
        **options: Unpack[SessionOptions],
    ) -> Session:
        """Starts a session, paused at step 0, and uploads the files that it needs.

        Args:
            scene: The path of a scene or a model, a dictionary written as a scene file is, a
                `v1.Scene`, or a `v1.SceneText`.
            name: Default the file's, with a number added if that is taken.
            overrides: New values for fields of the scene, such as `{"ball.rigid.mass": 2}`.
            folder: Where the files that it names are. Default the scene file's folder, or the
                current one.
            options: `in_memory`, `expire_seconds`, `history_bytes` and `labels`, as in
                `v1.SessionOptions`.
        """
        files = SceneFiles()
        request = v1.CreateSessionRequest(
            name=name,
            source=files.open_scene(scene, overrides, folder),
            options=session_options(**options),
        )
        reply = call_with_files(
            self._connection, request, v1.CreateSessionResponse, request.source.assets, files
        )
        warn_of(reply.warnings)
        return Session(self._connection, reply.session, owned=True)

    def validate(
        self,
        scene: Scene,
        *,
        overrides: Mapping[str, Any] | None = None,
        folder: FilePath | None = None,
    ) -> v1.Scene:
        """Fails as `create` would, or returns the scene as the server read it."""
        files = SceneFiles()
        request = v1.ValidateSceneRequest(source=files.open_scene(scene, overrides, folder))
        reply = call_with_files(
            self._connection, request, v1.ValidateSceneResponse, request.source.assets, files
        )
        warn_of(reply.warnings)
        return reply.scene

    def load(
        self, path: FilePath, *, name: str | None = None, **options: Unpack[SessionOptions]
    ) -> Session:
        """Starts a session from a file that `Session.save` or `kinema save` wrote."""
        request = v1.LoadSessionRequest(name=name, options=session_options(**options))
        with Path(path).open("rb") as file:
            request.sha256 = upload(self._connection, os.fspath(path), file)
        reply = self._connection.call(request, v1.LoadSessionResponse)
        return Session(self._connection, reply.session, owned=True)

    def session(self, name: str) -> Session:
        """The session of that name."""
        reply = self._connection.call(v1.GetSessionRequest(session=name), v1.GetSessionResponse)
        return Session(self._connection, reply.session, owned=False)

    def sessions(self, *, labels: Mapping[str, str] | None = None) -> list[Session]:
        """The sessions that have all of these labels, in order of name."""
        request = v1.ListSessionsRequest(labels=labels)
        sessions = []
        while True:
            page = self._connection.call(request, v1.ListSessionsResponse)
            sessions += [Session(self._connection, info, owned=False) for info in page.sessions]
            if not page.next_page_token:
                return sessions
            request.page_token = page.next_page_token

    def step_all(
        self,
        sessions: Iterable[Session],
        steps: int | None = None,
        *,
        seconds: float | None = None,
        **options: Unpack[FrameOptions],
    ) -> list[Frame]:
        """Steps sessions in parallel, and returns the frame of each.

        If some fail, the others still step, and `BatchError.results` has their frames.
        """
        sessions = list(sessions)
        frame = frame_options(**options)
        requests = [step_request(session.name, steps, seconds, frame) for session in sessions]
        outcomes = step_together(self._connection, sessions, requests)
        frames = [None if isinstance(one, Error) else Frame(one.frame) for one in outcomes]
        raise_failures(sessions, outcomes, frames)
        return [frame for frame in frames if frame is not None]

    def create_token(
        self, *, session: str | None = None, control: bool = False, expire_seconds: float = 0
    ) -> str:
        """A token that views or controls one session or all, and allows no more than this one."""
        request = v1.CreateTokenRequest(
            access=v1.ACCESS_CONTROL if control else v1.ACCESS_VIEW,
            session=session,
            expire_seconds=expire_seconds,
        )
        return self._connection.call(request, v1.CreateTokenResponse).token
