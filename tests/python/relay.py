"""Stands before a server as a proxy does, and notes, changes or loses what passes."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import grpc
from google.protobuf import any_pb2

from kinema import v1


class Call(NamedTuple):
    method: str
    request: object
    headers: dict


class Relay(grpc.GenericRpcHandler):
    """A function in `rules`, under a method's name, is given each reply and its call's context."""

    def __init__(self, upstream, *, cluster=False):
        self.calls = []
        self.rules = {"GetServer": _join_cluster} if cluster else {}
        self._channel = grpc.insecure_channel(upstream, [("grpc.enable_http_proxy", 0)])
        self._server = grpc.server(ThreadPoolExecutor(4), [self])
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop(None).wait()
        self._channel.close()

    def requests(self, method):
        return [call.request for call in self.calls if call.method == method]

    def lose_replies(self, method, *, at=(0,), code=grpc.StatusCode.UNAVAILABLE, message="gone"):
        """The server has done the work of those replies, counted from now on."""
        places = iter(range(1 << 30))

        def lose(_, context):
            if next(places) in at:
                context.abort(code, message)

        self.rules[method] = lose

    def ask_for_file(self, method, asset):
        detail = any_pb2.Any()
        detail.Pack(v1.ErrorDetail(missing_assets=[asset]))
        # Field 3 of a google.rpc.Status, of under 128 bytes.
        status = bytes([3 << 3 | 2, detail.ByteSize()]) + detail.SerializeToString()

        def ask(_, context):
            context.set_trailing_metadata([("grpc-status-details-bin", status)])
            context.abort(grpc.StatusCode.FAILED_PRECONDITION, "needs a file")

        self.rules[method] = ask

    def service(self, handler_call_details):
        path = handler_call_details.method
        method = path.rpartition("/")[2]
        request_type, reply_type = (getattr(v1, method + end) for end in ("Request", "Response"))

        def forward(request, context):
            self.calls.append(Call(method, request, dict(context.invocation_metadata())))
            # On the wire, a unary call is a stream of one reply.
            call = self._channel.unary_stream(path, None, reply_type.FromString)
            replies = call(request.SerializeToString())
            context.add_callback(replies.cancel)
            try:
                for reply in replies:
                    if rule := self.rules.get(method):
                        rule(reply, context)
                    yield reply.SerializeToString()
            except grpc.RpcError as error:
                context.set_trailing_metadata(error.trailing_metadata() or ())
                context.abort(error.code(), error.details())

        return grpc.unary_stream_rpc_method_handler(forward, request_type.FromString)


def _join_cluster(reply, _):
    reply.address = "127.0.0.1:1"
    reply.cluster.append(reply.address)
