"""One world on a server."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from types import TracebackType
from typing import Self, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from kinema import v1
from kinema._answers import Answer, answer_of
from kinema._changes import Change, Changes, edits_of
from kinema._connection import Connection
from kinema._errors import Error, NotFoundError, UnavailableError, warn_of
from kinema._frames import Frame
from kinema._options import (
    FrameOptions,
    SessionOptions,
    frame_options,
    session_options,
    step_request,
)
from kinema._retry import Patience, new_id
from kinema._scene_files import SceneFiles
from kinema._streams import EveryFrame, FrameStream, LatestFrames, PastFrames
from kinema._uploads import call_with_files
from kinema._values import FilePath


class Session:
    """One world on a server, from `Client.create`, `load`, `session` or `sessions`.

    Leaving its `with` block deletes a session that was created, loaded or forked, but not one
    that was only looked up. `info` is what the server last said of it.

    Calls that give frames take these options: `nodes` (the names to include; default all), and
    `vertices`, `surfaces`, `events` and `hash`, as in `v1.FrameOptions`. With
    `expected_revision`, a call raises `AbortedError` if another driver has got there first.
    """

    def __init__(self, connection: Connection, info: v1.Session, *, owned: bool) -> None:
        self._connection = connection
        self._owned = owned
        self.name = info.name
        self._remember(info)

    def __repr__(self) -> str:
        return f"<kinema.Session {self.name!r} at step {self.info.step}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if not self._owned:
            return
        # After an exception, a failure to tidy up must neither hide nor delay it.
        with contextlib.suppress(NotFoundError if error is None else Error):
            hurried = isinstance(error, UnavailableError | KeyboardInterrupt)
            self._delete(Patience(0, self._connection.closed) if hurried else None)

    def refresh(self) -> v1.Session:
        """Brings `info` up to date and returns it, without waiting for a step."""
        self._get(v1.GetSessionRequest())
        return self.info

    def frame(self, **options: Unpack[FrameOptions]) -> Frame:
        """The present frame."""
        return Frame(self._get(v1.GetSessionRequest(frame=frame_options(**options))).frame)

    def properties(self, *addresses: str) -> dict[str, NDArray[np.float64]]:
        """The numbers of these properties, of all those of these nodes, or of all there are."""
        request = v1.GetSessionRequest(properties=addresses, all_properties=not addresses)
        return {one.target: np.array(one.value[:]) for one in self._get(request).properties}

    def scene(self) -> v1.Scene:
        """The scene, with the nodes that edits have added and removed."""
        return self._get(v1.GetSessionRequest(scene=True)).scene

    def step(
        self,
        steps: int | None = None,
        *,
        seconds: float | None = None,
        edits: Changes = (),
        expected_revision: int | None = None,
        **options: Unpack[FrameOptions],
    ) -> Frame:
        """Applies the edits, takes some steps, by default one, and returns the frame reached."""
        request = step_request(self.name, steps, seconds, frame_options(**options))
        reply = self._step(request, edits, expected_revision)
        warn_of(reply.warnings)
        return Frame(reply.frame)

    def advance(
        self,
        steps: int | None = None,
        *,
        seconds: float | None = None,
        edits: Changes = (),
        expected_revision: int | None = None,
    ) -> None:
        """Does as `step` does, without the cost of a frame."""
        request = step_request(self.name, steps, seconds, None)
        warn_of(self._step(request, edits, expected_revision).warnings)

    def reset(self, *, seed: int | None = None, expected_revision: int | None = None) -> None:
        """Starts again from the scene that it was created with, and forgets the history."""
        request = v1.StepSessionRequest(session=self.name, reset=v1.Reset(seed=seed))
        self._step(request, (), expected_revision)

    def play(self, speed: float = 1) -> None:
        """Advances by the clock until paused. A playing session refuses `step`."""
        request = v1.PlaySessionRequest(session=self.name, speed=speed)
        self._remember(self._connection.call(request, v1.PlaySessionResponse).session)

    def pause(self) -> None:
        """Stops playing, and aborts the steps and seeks that other callers have under way."""
        request = v1.PauseSessionRequest(session=self.name)
        self._remember(self._connection.call(request, v1.PauseSessionResponse).session)

    def edit(
        self, *edits: Change, folder: FilePath | None = None, expected_revision: int | None = None
    ) -> None:
        """Applies all of the edits or none.

        Each is a dictionary of values by address, or comes from `kinema.edits`. The files that
        added nodes name are found from `folder`: by default that of the nodes' own file, or
        the current one.
        """
        request = v1.EditSessionRequest(
            session=self.name, edits=edits_of(edits), expected_revision=expected_revision
        )
        files = SceneFiles()
        files.allow_edits(request.edits, folder)
        reply = call_with_files(
            self._connection, request, v1.EditSessionResponse, request.assets, files
        )
        self._remember(reply.session)
        warn_of(reply.warnings)

    @overload
    def query(self, queries: v1.Query, /) -> Answer: ...
    @overload
    def query(self, queries: Iterable[v1.Query], /) -> list[Answer]: ...
    def query(self, queries: v1.Query | Iterable[v1.Query], /) -> Answer | list[Answer]:
        """Answers a question from `kinema.queries`, or many of them, all at one step."""
        if isinstance(queries, v1.Query):
            return self.query([queries])[0]
        request = v1.QuerySessionRequest(session=self.name, queries=list(queries))
        reply = self._connection.call(request, v1.QuerySessionResponse)
        self._remember(reply.session)
        return [answer_of(result, reply.session.step) for result in reply.results]

    def watch(
        self,
        *,
        every: int | None = None,
        start: int | None = None,
        max_rate: float | None = None,
        **options: Unpack[FrameOptions],
    ) -> FrameStream:
        """Follows the session from its present frame until it is deleted.

        By default each frame is the newest, at most `max_rate` a second, and the world never
        waits. With `every`, each step that is a multiple of it comes, from the step `start` if
        that is given, and the world waits for the reader.
        """
        request = v1.WatchSessionRequest(session=self.name, frame=frame_options(**options))
        if every is None:
            if start is not None:
                raise ValueError("start needs every")
            request.max_rate = max_rate or 0
            source = LatestFrames(self._connection, request)
            return FrameStream(self._connection, source, await_first=True)
        if max_rate is not None:
            raise ValueError("give every or max_rate, not both")
        request.delivery = v1.DELIVERY_EVERY
        request.step_interval = _interval(every)
        if start is not None:
            request.from_step = start
        # The first frame fixes where it starts, before the caller can step past.
        return FrameStream(
            self._connection, EveryFrame(self._connection, request), await_first=start is None
        )

    def frames(
        self,
        first: int | None = None,
        last: int | None = None,
        *,
        every: int = 1,
        **options: Unpack[FrameOptions],
    ) -> FrameStream:
        """Reads the past from one step to another, both included, and leaves the session be."""
        request = v1.ReadFramesRequest(
            session=self.name,
            from_step=first,
            to_step=last,
            step_interval=_interval(every),
            frame=frame_options(**options),
        )
        source = PastFrames(self._connection, request)
        return FrameStream(self._connection, source, await_first=True)

    def seek(
        self, step: int, *, discard_future: bool = False, expected_revision: int | None = None
    ) -> None:
        """Goes to a step of its history. Stepping on makes the recorded edits again."""
        request = v1.SeekSessionRequest(
            session=self.name,
            step=step,
            discard_future=discard_future,
            expected_revision=expected_revision,
        )
        self._remember(self._connection.call(request, v1.SeekSessionResponse).session)

    def fork(
        self, *, step: int | None = None, name: str | None = None, **options: Unpack[SessionOptions]
    ) -> "Session":
        """A new, paused session from a step of this one, by default the present."""
        request = v1.ForkSessionRequest(
            session=self.name, name=name, step=step, options=session_options(**options)
        )
        reply = self._connection.call(request, v1.ForkSessionResponse)
        return Session(self._connection, reply.session, owned=True)

    def save(self, path: FilePath, *, history: bool = True) -> None:
        """Writes a file for `Client.load`. It replaces an older one only once it is whole."""
        request = v1.SaveSessionRequest(session=self.name, omit_history=not history)
        partial = Path(path).with_name(f".kinema-{new_id()}")
        patience = self._connection.patience()
        try:
            while True:
                try:
                    self._download(request, partial)
                    break
                except Error as error:
                    if not patience.wait_to_retry(error):
                        raise
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def delete(self) -> None:
        """Ends the session, its watchers and its calls in progress."""
        self._delete(None)

    def _delete(self, patience: Patience | None) -> None:
        request = v1.DeleteSessionRequest(session=self.name)
        patience = patience or self._connection.patience()
        retried = False
        while True:
            try:
                if not (retried and self._is_replaced()):
                    self._connection.call_once(request, v1.DeleteSessionResponse)
                break
            except Error as error:
                # The attempt whose answer was lost may have done it.
                if retried and isinstance(error, NotFoundError):
                    break
                if not patience.wait_to_retry(error):
                    raise
                retried = True
        # The name may now be given to another session.
        self._owned = False

    def _is_replaced(self) -> bool:
        request = v1.GetSessionRequest(session=self.name)
        present = self._connection.call_once(request, v1.GetSessionResponse).session
        return present.create_time != self.info.create_time

    def _download(self, request: v1.SaveSessionRequest, path: Path) -> None:
        with path.open("wb") as file:
            pieces = self._connection.open_stream(request, v1.SaveSessionResponse)
            try:
                file.writelines(piece.data for piece in pieces)
            finally:
                pieces.cancel()

    def _get(self, request: v1.GetSessionRequest) -> v1.GetSessionResponse:
        request.session = self.name
        reply = self._connection.call(request, v1.GetSessionResponse)
        self._remember(reply.session)
        return reply

    def _step(
        self, request: v1.StepSessionRequest, edits: Changes, expected_revision: int | None
    ) -> v1.StepSessionResponse:
        request.edits.extend(edits_of(edits))
        if expected_revision is not None:
            request.expected_revision = expected_revision
        files = SceneFiles()
        files.allow_edits(request.edits, None)
        reply = call_with_files(
            self._connection, request, v1.StepSessionResponse, request.assets, files
        )
        self._remember(reply.session)
        return reply

    def _remember(self, info: v1.Session) -> None:
        # A view would keep the whole reply in memory, frame and all.
        own = v1.Session()
        own.CopyFrom(info)
        self.info: v1.Session = own


def _interval(every: int) -> int:
    if every < 1:
        raise ValueError(f"every is a number of steps, at least 1, not {every}")
    return every
