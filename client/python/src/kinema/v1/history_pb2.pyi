from kinema.v1 import frame_pb2 as _frame_pb2
from kinema.v1 import session_pb2 as _session_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ForkSessionRequest(_message.Message):
    __slots__ = ["name", "options", "request_id", "session", "step"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    name: str
    options: _session_pb2.SessionOptions
    request_id: str
    session: str
    step: int
    def __init__(self, session: _Optional[str] = ..., name: _Optional[str] = ..., step: _Optional[int] = ..., options: _Optional[_Union[_session_pb2.SessionOptions, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ForkSessionResponse(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ...) -> None: ...

class LoadSessionRequest(_message.Message):
    __slots__ = ["name", "options", "request_id", "sha256"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    name: str
    options: _session_pb2.SessionOptions
    request_id: str
    sha256: str
    def __init__(self, sha256: _Optional[str] = ..., name: _Optional[str] = ..., options: _Optional[_Union[_session_pb2.SessionOptions, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class LoadSessionResponse(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ...) -> None: ...

class ReadFramesRequest(_message.Message):
    __slots__ = ["frame", "from_step", "session", "step_interval", "to_step"]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    FROM_STEP_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    STEP_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    TO_STEP_FIELD_NUMBER: _ClassVar[int]
    frame: _frame_pb2.FrameOptions
    from_step: int
    session: str
    step_interval: int
    to_step: int
    def __init__(self, session: _Optional[str] = ..., from_step: _Optional[int] = ..., to_step: _Optional[int] = ..., step_interval: _Optional[int] = ..., frame: _Optional[_Union[_frame_pb2.FrameOptions, _Mapping]] = ...) -> None: ...

class ReadFramesResponse(_message.Message):
    __slots__ = ["frame", "session"]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    frame: _frame_pb2.Frame
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., frame: _Optional[_Union[_frame_pb2.Frame, _Mapping]] = ...) -> None: ...

class SaveSessionRequest(_message.Message):
    __slots__ = ["omit_history", "session"]
    OMIT_HISTORY_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    omit_history: bool
    session: str
    def __init__(self, session: _Optional[str] = ..., omit_history: bool = ...) -> None: ...

class SaveSessionResponse(_message.Message):
    __slots__ = ["data"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    def __init__(self, data: _Optional[bytes] = ...) -> None: ...

class SeekSessionRequest(_message.Message):
    __slots__ = ["discard_future", "expected_revision", "frame", "request_id", "session", "step"]
    DISCARD_FUTURE_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    discard_future: bool
    expected_revision: int
    frame: _frame_pb2.FrameOptions
    request_id: str
    session: str
    step: int
    def __init__(self, session: _Optional[str] = ..., step: _Optional[int] = ..., discard_future: bool = ..., frame: _Optional[_Union[_frame_pb2.FrameOptions, _Mapping]] = ..., expected_revision: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class SeekSessionResponse(_message.Message):
    __slots__ = ["already_done", "frame", "session"]
    ALREADY_DONE_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    already_done: bool
    frame: _frame_pb2.Frame
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., frame: _Optional[_Union[_frame_pb2.Frame, _Mapping]] = ..., already_done: bool = ...) -> None: ...
