"""Streams of frames, which resume where a lost server broke them off."""

import copy
import threading
from collections.abc import Iterator
from typing import Any, Protocol, Self

from kinema import v1
from kinema._connection import Connection, Stream
from kinema._errors import AbortedError, Error, NotFoundError
from kinema._frames import Frame
from kinema._retry import new_id

_Message = v1.WatchSessionResponse | v1.ReadFramesResponse
# One to deal with and one on its way. gRPC would accept megabytes that go stale unread.
_WINDOW = 2


class Source(Protocol):
    """One kind of stream, which knows how far it has come."""

    def open(self) -> Stream[Any] | None:
        """A call for the rest, or None if nothing is left."""

    def note(self, message: Any) -> None:
        """That message has come."""

    def ask_for_more(self) -> None:
        """All that has come has been dealt with."""


class LatestFrames:
    def __init__(self, connection: Connection, request: v1.WatchSessionRequest) -> None:
        self._connection = connection
        self._request = request
        self._request.window = _WINDOW
        self._received = 0

    def open(self) -> Stream[v1.WatchSessionResponse]:
        self._request.watch_id = new_id()
        self._received = 0
        return self._connection.open_stream(self._request, v1.WatchSessionResponse)

    def note(self, message: v1.WatchSessionResponse) -> None:
        self._received += 1

    def ask_for_more(self) -> None:
        if not self._received:
            return
        count = v1.AcknowledgeWatchRequest(
            session=self._request.session, watch_id=self._request.watch_id, messages=self._received
        )
        try:
            self._connection.call_once(count, v1.AcknowledgeWatchResponse)
        except Error as error:
            # A deleted session shows in how the stream ends.
            if error.code != "NOT_FOUND":
                raise


class EveryFrame:
    def __init__(self, connection: Connection, request: v1.WatchSessionRequest) -> None:
        self._connection = connection
        self._request = request

    def open(self) -> Stream[v1.WatchSessionResponse]:
        return self._connection.open_stream(self._request, v1.WatchSessionResponse)

    def note(self, message: v1.WatchSessionResponse) -> None:
        if message.HasField("frame"):
            self._request.from_step = message.frame.step + 1
            self._request.seen_revision = message.session.revision

    def ask_for_more(self) -> None:
        """gRPC's flow control does that."""


class PastFrames:
    def __init__(self, connection: Connection, request: v1.ReadFramesRequest) -> None:
        self._connection = connection
        self._request = request
        self._finished = False

    def open(self) -> Stream[v1.ReadFramesResponse] | None:
        if self._finished:
            return None
        return self._connection.open_stream(self._request, v1.ReadFramesResponse)

    def note(self, message: v1.ReadFramesResponse) -> None:
        request = self._request
        if not request.HasField("to_step"):
            request.to_step = message.session.last_step
        request.from_step = message.frame.step + max(request.step_interval, 1)
        self._finished = request.from_step > request.to_step

    def ask_for_more(self) -> None:
        """gRPC's flow control does that."""


class FrameStream(Iterator[Frame]):
    """Frames as they come, from `Session.watch` or `Session.frames`.

    It holds a call open until it ends, is closed, leaves its `with` block or is collected.
    When the world stops by a fault, it raises `AbortedError` once, and can then be read on.
    """

    def __init__(self, connection: Connection, source: Source, *, await_first: bool) -> None:
        self._source = source
        self._closed = threading.Event()
        self._patience = connection.patience(self._closed)
        self._call: Stream[Any] | None = None
        self._resources: dict[int, v1.Resource] = {}
        self._born: int | None = None
        self._unread = self._receive() if await_first else None
        self._fault = self._unread.session.fault if self._unread else ""
        self._unreported_fault = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __next__(self) -> Frame:
        while not self._closed.is_set():
            if fault := self._unreported_fault:
                self._unreported_fault = ""
                raise AbortedError(fault, "ABORTED")
            message, self._unread = self._unread or self._receive(), None
            if message is None:
                break
            if message.session.fault != self._fault:
                self._fault = self._unreported_fault = message.session.fault
            if message.HasField("frame"):
                return self._frame_of(message.frame)
        self.close()
        raise StopIteration

    def close(self) -> None:
        """Ends the stream. Another thread may call this, to end a loop that waits."""
        self._closed.set()
        if (call := self._call) is not None:
            call.cancel()

    def _receive(self) -> _Message | None:
        while not self._closed.is_set():
            try:
                if self._call is None:
                    # A new call sends what it needs anew, perhaps under other ids.
                    self._resources = {}
                    self._call = self._source.open()
                    if self._call is None or self._closed.is_set():
                        return None
                self._source.ask_for_more()
                message: _Message | None = next(self._call, None)
            except Error as error:
                if self._call is not None:
                    self._call.cancel()
                    self._call = None
                if self._patience.wait_to_retry(error):
                    continue
                self.close()
                raise
            if message is not None:
                self._patience.renew()
                self._check_identity(message.session)
                self._source.note(message)
            return message
        return None

    def _check_identity(self, session: v1.Session) -> None:
        """A stream that resumes at a step must not go on in another session of the same name."""
        born = session.create_time.ToNanoseconds()
        if self._born not in {None, born} and not isinstance(self._source, LatestFrames):
            self.close()
            message = f'session "{session.name}" was deleted, and its name is another\'s'
            raise NotFoundError(message, "NOT_FOUND")
        self._born = born

    def _frame_of(self, frame: v1.Frame) -> Frame:
        if frame.resources or frame.released_resources:
            # Earlier frames keep the table that they were given.
            released = set(frame.released_resources)
            self._resources = {
                key: resource for key, resource in self._resources.items() if key not in released
            }
            for resource in frame.resources:
                # A view would keep its whole frame in memory.
                self._resources[resource.id] = copy.deepcopy(resource)
        return Frame(frame, self._resources)
