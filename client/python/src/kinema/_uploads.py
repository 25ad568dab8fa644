"""Sending the files that the server asks for."""

import hashlib
import io
from collections import Counter
from collections.abc import MutableMapping

from google.protobuf.message import Message

from kinema import v1
from kinema._connection import Connection
from kinema._errors import Error, drop_made_up_lines
from kinema._scene_files import SceneFiles
from kinema._values import MessageT

_CHUNK_BYTES = 2 << 20
# A server that is short of room forgets files, and asks for them again.
_MOST_ATTEMPTS = 3


def upload(connection: Connection, name: str, file: io.BytesIO | io.BufferedReader) -> str:
    """Sends what the server lacks of a file, and returns its SHA-256."""
    sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    # The first chunk has no data, and so asks how much the server has.
    chunk = v1.UploadAssetRequest(sha256=sha256, size=file.seek(0, io.SEEK_END))
    setbacks = 0
    while setbacks < _MOST_ATTEMPTS:
        try:
            reply = connection.call(chunk, v1.UploadAssetResponse)
        except Error as error:
            # OUT_OF_RANGE says that the server has dropped the chunks before.
            if error.code != "OUT_OF_RANGE":
                error.args = (f'uploading "{name}": {error}',)
                raise
            reply = v1.UploadAssetResponse()
        if reply.complete:
            return sha256
        if chunk.data and reply.received <= chunk.offset:
            setbacks += 1
        if reply.received >= chunk.size:
            break
        chunk.offset = file.seek(reply.received)
        chunk.data = file.read(_CHUNK_BYTES)
        if not chunk.data:
            raise Error(f'"{name}" shrank while it was being sent', "DATA_LOSS")
    raise _forgotten(name)


def call_with_files(
    connection: Connection,
    request: Message,
    reply: type[MessageT],
    hashes: MutableMapping[str, str],
    files: SceneFiles,
) -> MessageT:
    """Repeats the request, which holds `hashes`, until it lacks no file."""
    attempts: Counter[str] = Counter()
    while True:
        try:
            return connection.call(request, reply)
        except Error as error:
            if error.code != "FAILED_PRECONDITION" or not error.detail.missing_assets:
                drop_made_up_lines(error)
                raise
            missing = error.detail.missing_assets
        for asset in missing:
            attempts[asset.name] += 1
            if attempts[asset.name] > _MOST_ATTEMPTS:
                raise _forgotten(asset.name)
            data = files.read(asset)
            hashes[asset.name] = (
                "" if data is None else upload(connection, asset.name, io.BytesIO(data))
            )


def _forgotten(name: str) -> Error:
    return Error(
        f'the server keeps asking for "{name}"; it may have no room for the files',
        "RESOURCE_EXHAUSTED",
    )
