from kinema.v1 import frame_pb2 as _frame_pb2
from kinema.v1 import session_pb2 as _session_pb2
from kinema.v1 import source_pb2 as _source_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class DriveSessionRequest(_message.Message):
    __slots__ = ["step"]
    STEP_FIELD_NUMBER: _ClassVar[int]
    step: StepSessionRequest
    def __init__(self, step: _Optional[_Union[StepSessionRequest, _Mapping]] = ...) -> None: ...

class DriveSessionResponse(_message.Message):
    __slots__ = ["error", "step"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    error: Error
    step: StepSessionResponse
    def __init__(self, step: _Optional[_Union[StepSessionResponse, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ["code", "detail", "message"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    code: int
    detail: _source_pb2.ErrorDetail
    message: str
    def __init__(self, code: _Optional[int] = ..., message: _Optional[str] = ..., detail: _Optional[_Union[_source_pb2.ErrorDetail, _Mapping]] = ...) -> None: ...

class Reset(_message.Message):
    __slots__ = ["seed"]
    SEED_FIELD_NUMBER: _ClassVar[int]
    seed: int
    def __init__(self, seed: _Optional[int] = ...) -> None: ...

class StepResult(_message.Message):
    __slots__ = ["error", "step"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    error: Error
    step: StepSessionResponse
    def __init__(self, step: _Optional[_Union[StepSessionResponse, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class StepSessionRequest(_message.Message):
    __slots__ = ["assets", "edits", "expected_revision", "frame", "request_id", "reset", "seconds", "session", "steps", "values"]
    class AssetsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ASSETS_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    assets: _containers.ScalarMap[str, str]
    edits: _containers.RepeatedCompositeFieldContainer[_source_pb2.Edit]
    expected_revision: int
    frame: _frame_pb2.FrameOptions
    request_id: str
    reset: Reset
    seconds: float
    session: str
    steps: int
    values: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, session: _Optional[str] = ..., steps: _Optional[int] = ..., seconds: _Optional[float] = ..., frame: _Optional[_Union[_frame_pb2.FrameOptions, _Mapping]] = ..., expected_revision: _Optional[int] = ..., request_id: _Optional[str] = ..., reset: _Optional[_Union[Reset, _Mapping]] = ..., edits: _Optional[_Iterable[_Union[_source_pb2.Edit, _Mapping]]] = ..., assets: _Optional[_Mapping[str, str]] = ..., values: _Optional[_Iterable[str]] = ...) -> None: ...

class StepSessionResponse(_message.Message):
    __slots__ = ["already_done", "frame", "session", "values", "warnings"]
    ALREADY_DONE_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    already_done: bool
    frame: _frame_pb2.Frame
    session: _session_pb2.Session
    values: _containers.RepeatedScalarFieldContainer[float]
    warnings: _containers.RepeatedCompositeFieldContainer[_source_pb2.Diagnostic]
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., frame: _Optional[_Union[_frame_pb2.Frame, _Mapping]] = ..., values: _Optional[_Iterable[float]] = ..., warnings: _Optional[_Iterable[_Union[_source_pb2.Diagnostic, _Mapping]]] = ..., already_done: bool = ...) -> None: ...

class StepSessionsRequest(_message.Message):
    __slots__ = ["steps"]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    steps: _containers.RepeatedCompositeFieldContainer[StepSessionRequest]
    def __init__(self, steps: _Optional[_Iterable[_Union[StepSessionRequest, _Mapping]]] = ...) -> None: ...

class StepSessionsResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[StepResult]
    def __init__(self, results: _Optional[_Iterable[_Union[StepResult, _Mapping]]] = ...) -> None: ...
