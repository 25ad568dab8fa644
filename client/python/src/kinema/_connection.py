"""The gRPC channel to one address."""

import threading
from collections.abc import Callable, Iterator
from typing import Any, Generic
from urllib.parse import quote

import grpc
from google.protobuf.message import Message

from kinema import v1
from kinema._credentials import Credentials
from kinema._errors import AccessError, Error, UnavailableError, detail_in, error_for
from kinema._retry import Patience, means_lost_server, new_request_id
from kinema._values import MessageT

_CONNECT_SECONDS = 10.0
_READY_SECONDS = 0.5
# Three times the usual lease.
_CLUSTER_RETRY_SECONDS = 30.0
_LONGEST_NAME_BYTES = 128
_CHANNEL_OPTIONS = [
    # A server that restarts is back in a moment, and gRPC would wait up to minutes.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # A connection that breaks in silence would otherwise leave a watch waiting for good.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.keepalive_timeout_ms", 60_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_receive_message_length", 2000 << 20),
    # Diagnostics and the names of missing files come in a trailer.
    ("grpc.max_metadata_size", 16 << 20),
    # A shared subchannel would bring along the back-off of an earlier failure.
    ("grpc.use_local_subchannel_pool", 1),
]


class Connection:
    """Makes calls, whose method is named after the type of their request."""

    def __init__(
        self,
        address: str,
        credentials: Credentials,
        timeout: float | None,
        retry_for: float | None,
        explain_loss: Callable[[], str] | None = None,
    ) -> None:
        self.address = address
        self.closed = threading.Event()
        self._credentials = credentials
        self._timeout = timeout
        self._retry_for = retry_for
        self._explain_loss = explain_loss
        self._was_lost = False
        self._channel = _open_channel(address, credentials)
        self._methods: dict[type[Message], Any] = {}

    def close(self) -> None:
        self.closed.set()
        self._channel.close()

    def greet(self) -> v1.GetServerResponse:
        """The first call, which also settles how long later ones go on trying."""
        patience = self.patience()
        while True:
            try:
                self._reconnect()
                server = self._ask_server(_CONNECT_SECONDS)
                break
            except Error as error:
                if error.code not in {"UNAVAILABLE", "DEADLINE_EXCEEDED"}:
                    raise
                if self._retry_for is None and self._is_connected():
                    # Only a proxy stays connected when the server behind it is lost.
                    self._retry_for = _CLUSTER_RETRY_SECONDS
                    patience = self.patience()
                if not patience.wait_to_retry(error):
                    raise self._nobody_there(error) from None
        if self._retry_for is None and (server.address or server.cluster):
            self._retry_for = _CLUSTER_RETRY_SECONDS
        return server

    def patience(self, stopped: threading.Event | None = None) -> Patience:
        return Patience(self._retry_for or 0, stopped or self.closed)

    def make_retriable(self, request: Any) -> None:
        if self._retry_for and "request_id" in request.DESCRIPTOR.fields_by_name:
            request.request_id = request.request_id or new_request_id()

    def call(self, request: Message, reply: type[MessageT]) -> MessageT:
        """Tries until the server answers or patience runs out."""
        self.make_retriable(request)
        patience = self.patience()
        while True:
            try:
                return self.call_once(request, reply)
            except Error as error:
                if not patience.wait_to_retry(error):
                    raise

    def call_once(self, request: Message, reply: type[MessageT]) -> MessageT:
        self._reconnect()
        return self._send(request, reply, timeout=self._timeout)

    def open_stream(self, request: Message, reply: type[MessageT]) -> "Stream[MessageT]":
        self._reconnect()
        try:
            method = self._method(self._channel.unary_stream, request, reply)
            return Stream(method(request, metadata=self._metadata(request)), self._explain)
        except (grpc.RpcError, ValueError) as failure:
            raise self._explain(failure) from None

    def _ask_server(self, seconds: float, **options: object) -> v1.GetServerResponse:
        request, timeout = v1.GetServerRequest(), min(self._timeout or seconds, seconds)
        return self._send(request, v1.GetServerResponse, timeout=timeout, **options)

    def _reconnect(self) -> None:
        """Unless a call is waiting, gRPC sees to a new connection only every five seconds."""
        if self._was_lost and self._is_connected():
            self._was_lost = False

    def _is_connected(self) -> bool:
        try:
            # Without a connection this waits out its deadline; a proxy answers at once.
            self._ask_server(_READY_SECONDS, wait_for_ready=True)
        except Error as error:
            return error.code != "DEADLINE_EXCEEDED"
        return True

    def _send(self, request: Message, reply: type[MessageT], **options: object) -> MessageT:
        try:
            method = self._method(self._channel.unary_unary, request, reply)
            response: MessageT = method(request, metadata=self._metadata(request), **options)
        except (grpc.RpcError, ValueError) as failure:
            raise self._explain(failure) from None
        return response

    def _method(self, make: Any, request: Message, reply: type[Message]) -> Any:
        kind = type(request)
        if kind not in self._methods:
            path = "/kinema.v1.KinemaService/" + kind.__name__.removesuffix("Request")
            self._methods[kind] = make(path, kind.SerializeToString, reply.FromString)
        return self._methods[kind]

    def _metadata(self, request: Message) -> list[tuple[str, str]]:
        metadata = []
        if self._credentials.token:
            metadata.append(("authorization", f"Bearer {self._credentials.token}"))
        # A cluster's proxy routes by it. Calls that start a session have only its `name`.
        if session := getattr(request, "session", "") or getattr(request, "name", ""):
            name = quote(session.encode()[:_LONGEST_NAME_BYTES], safe="")
            metadata.append(("kinema-session", name))
        return metadata

    def _explain(self, failure: Any) -> Exception:
        if self.closed.is_set():
            return Error("the client is closed", "CANCELLED")
        if isinstance(failure, ValueError):
            return failure
        code, message = failure.code().name, failure.details() or ""
        if means_lost_server(code, message):
            if self._explain_loss:
                return UnavailableError(self._explain_loss(), "UNAVAILABLE")
            self._was_lost = True
            return UnavailableError(f"lost the server at {self.address}: {message}", "UNAVAILABLE")
        if code == "UNAUTHENTICATED" and not self._credentials.token:
            return AccessError("the server needs a token; give token= or set KINEMA_TOKEN", code)
        if code == "RESOURCE_EXHAUSTED" and message.startswith("Received message larger than max"):
            message = f"the request is past the server's limit (--max-request): {message}"
        if code == "UNIMPLEMENTED":
            message = f"the server at {self.address} is not Kinema's, or is too old for this call"
        trailers = dict(failure.trailing_metadata() or ())
        return error_for(code, message, detail_in(trailers.get("grpc-status-details-bin", b"")))

    def _nobody_there(self, cause: Error) -> Error:
        if self._explain_loss:
            return cause
        hint = (
            " with TLS that these certificates suit"
            if self._credentials.tls
            else "; one that speaks TLS needs tls=True or ca="
        )
        error = UnavailableError(f"no server answers at {self.address}{hint}", "UNAVAILABLE")
        error.add_note(str(cause).removeprefix(f"lost the server at {self.address}: "))
        return error


class Stream(Iterator[MessageT], Generic[MessageT]):
    """The responses of one call."""

    def __init__(self, call: Any, explain: Callable[[Any], Exception]) -> None:
        self._call = call
        self._explain = explain
        self._cancelled = False

    def __next__(self) -> MessageT:
        try:
            message: MessageT = next(self._call)
        except (grpc.RpcError, ValueError) as failure:
            if self._cancelled:
                raise StopIteration from None
            raise self._explain(failure) from None
        return message

    def cancel(self) -> None:
        """Ends it without an error, from any thread."""
        self._cancelled = True
        self._call.cancel()


def _open_channel(address: str, credentials: Credentials) -> Any:
    options = list(_CHANNEL_OPTIONS)
    host = address.rpartition(":")[0]
    if address.startswith(("unix:", "127.")) or host in {"localhost", "[::1]", "0.0.0.0"}:
        # gRPC would send even a call to this machine through `http_proxy`.
        options.append(("grpc.enable_http_proxy", 0))
    if not credentials.tls:
        return grpc.insecure_channel(address, options)
    tls = grpc.ssl_channel_credentials(
        credentials.authority, credentials.key, credentials.certificate
    )
    return grpc.secure_channel(address, tls, options)
