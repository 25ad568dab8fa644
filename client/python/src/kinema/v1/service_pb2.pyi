from google.protobuf import timestamp_pb2 as _timestamp_pb2
from kinema.v1 import frame_pb2 as _frame_pb2
from kinema.v1 import history_pb2 as _history_pb2
from kinema.v1 import query_pb2 as _query_pb2
from kinema.v1 import scene_pb2 as _scene_pb2
from kinema.v1 import session_pb2 as _session_pb2
from kinema.v1 import source_pb2 as _source_pb2
from kinema.v1 import step_pb2 as _step_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

ACCESS_CONTROL: Access
ACCESS_UNSPECIFIED: Access
ACCESS_VIEW: Access
DELIVERY_EVERY: Delivery
DELIVERY_LATEST: Delivery
DELIVERY_UNSPECIFIED: Delivery
DESCRIPTOR: _descriptor.FileDescriptor

class AcknowledgeWatchRequest(_message.Message):
    __slots__ = ["messages", "session", "watch_id"]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    WATCH_ID_FIELD_NUMBER: _ClassVar[int]
    messages: int
    session: str
    watch_id: str
    def __init__(self, session: _Optional[str] = ..., watch_id: _Optional[str] = ..., messages: _Optional[int] = ...) -> None: ...

class AcknowledgeWatchResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class CreateSessionRequest(_message.Message):
    __slots__ = ["name", "options", "request_id", "source"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    name: str
    options: _session_pb2.SessionOptions
    request_id: str
    source: _source_pb2.SceneSource
    def __init__(self, name: _Optional[str] = ..., source: _Optional[_Union[_source_pb2.SceneSource, _Mapping]] = ..., options: _Optional[_Union[_session_pb2.SessionOptions, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class CreateSessionResponse(_message.Message):
    __slots__ = ["session", "warnings"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    warnings: _containers.RepeatedCompositeFieldContainer[_source_pb2.Diagnostic]
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., warnings: _Optional[_Iterable[_Union[_source_pb2.Diagnostic, _Mapping]]] = ...) -> None: ...

class CreateTokenRequest(_message.Message):
    __slots__ = ["access", "expire_seconds", "session"]
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    access: Access
    expire_seconds: float
    session: str
    def __init__(self, access: _Optional[_Union[Access, str]] = ..., session: _Optional[str] = ..., expire_seconds: _Optional[float] = ...) -> None: ...

class CreateTokenResponse(_message.Message):
    __slots__ = ["expire_time", "token"]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    expire_time: _timestamp_pb2.Timestamp
    token: str
    def __init__(self, token: _Optional[str] = ..., expire_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class DeleteSessionRequest(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: str
    def __init__(self, session: _Optional[str] = ...) -> None: ...

class DeleteSessionResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class EditSessionRequest(_message.Message):
    __slots__ = ["assets", "edits", "expected_revision", "frame", "request_id", "session"]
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
    SESSION_FIELD_NUMBER: _ClassVar[int]
    assets: _containers.ScalarMap[str, str]
    edits: _containers.RepeatedCompositeFieldContainer[_source_pb2.Edit]
    expected_revision: int
    frame: _frame_pb2.FrameOptions
    request_id: str
    session: str
    def __init__(self, session: _Optional[str] = ..., edits: _Optional[_Iterable[_Union[_source_pb2.Edit, _Mapping]]] = ..., assets: _Optional[_Mapping[str, str]] = ..., frame: _Optional[_Union[_frame_pb2.FrameOptions, _Mapping]] = ..., expected_revision: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class EditSessionResponse(_message.Message):
    __slots__ = ["already_done", "frame", "session", "warnings"]
    ALREADY_DONE_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    already_done: bool
    frame: _frame_pb2.Frame
    session: _session_pb2.Session
    warnings: _containers.RepeatedCompositeFieldContainer[_source_pb2.Diagnostic]
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., frame: _Optional[_Union[_frame_pb2.Frame, _Mapping]] = ..., warnings: _Optional[_Iterable[_Union[_source_pb2.Diagnostic, _Mapping]]] = ..., already_done: bool = ...) -> None: ...

class GetServerRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class GetServerResponse(_message.Message):
    __slots__ = ["access", "address", "cluster", "durable", "guarded", "tls", "version", "web_address"]
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    DURABLE_FIELD_NUMBER: _ClassVar[int]
    GUARDED_FIELD_NUMBER: _ClassVar[int]
    TLS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WEB_ADDRESS_FIELD_NUMBER: _ClassVar[int]
    access: Access
    address: str
    cluster: _containers.RepeatedScalarFieldContainer[str]
    durable: bool
    guarded: bool
    tls: bool
    version: str
    web_address: str
    def __init__(self, web_address: _Optional[str] = ..., version: _Optional[str] = ..., durable: bool = ..., tls: bool = ..., guarded: bool = ..., access: _Optional[_Union[Access, str]] = ..., address: _Optional[str] = ..., cluster: _Optional[_Iterable[str]] = ...) -> None: ...

class GetSessionRequest(_message.Message):
    __slots__ = ["all_properties", "frame", "properties", "scene", "session"]
    ALL_PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    all_properties: bool
    frame: _frame_pb2.FrameOptions
    properties: _containers.RepeatedScalarFieldContainer[str]
    scene: bool
    session: str
    def __init__(self, session: _Optional[str] = ..., frame: _Optional[_Union[_frame_pb2.FrameOptions, _Mapping]] = ..., all_properties: bool = ..., properties: _Optional[_Iterable[str]] = ..., scene: bool = ...) -> None: ...

class GetSessionResponse(_message.Message):
    __slots__ = ["frame", "properties", "scene", "session"]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    frame: _frame_pb2.Frame
    properties: _containers.RepeatedCompositeFieldContainer[Property]
    scene: _scene_pb2.Scene
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., frame: _Optional[_Union[_frame_pb2.Frame, _Mapping]] = ..., properties: _Optional[_Iterable[_Union[Property, _Mapping]]] = ..., scene: _Optional[_Union[_scene_pb2.Scene, _Mapping]] = ...) -> None: ...

class ListSessionsRequest(_message.Message):
    __slots__ = ["labels", "page_size", "page_token"]
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    LABELS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    labels: _containers.ScalarMap[str, str]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class ListSessionsResponse(_message.Message):
    __slots__ = ["next_page_token", "sessions"]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    sessions: _containers.RepeatedCompositeFieldContainer[_session_pb2.Session]
    def __init__(self, sessions: _Optional[_Iterable[_Union[_session_pb2.Session, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PauseSessionRequest(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: str
    def __init__(self, session: _Optional[str] = ...) -> None: ...

class PauseSessionResponse(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ...) -> None: ...

class PlaySessionRequest(_message.Message):
    __slots__ = ["session", "speed"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    session: str
    speed: float
    def __init__(self, session: _Optional[str] = ..., speed: _Optional[float] = ...) -> None: ...

class PlaySessionResponse(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ...) -> None: ...

class Property(_message.Message):
    __slots__ = ["max", "min", "target", "tracked", "value"]
    MAX_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TRACKED_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    max: float
    min: float
    target: str
    tracked: bool
    value: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, target: _Optional[str] = ..., value: _Optional[_Iterable[float]] = ..., min: _Optional[float] = ..., max: _Optional[float] = ..., tracked: bool = ...) -> None: ...

class QuerySessionRequest(_message.Message):
    __slots__ = ["queries", "session"]
    QUERIES_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    queries: _containers.RepeatedCompositeFieldContainer[_query_pb2.Query]
    session: str
    def __init__(self, session: _Optional[str] = ..., queries: _Optional[_Iterable[_Union[_query_pb2.Query, _Mapping]]] = ...) -> None: ...

class QuerySessionResponse(_message.Message):
    __slots__ = ["results", "session"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_query_pb2.QueryResult]
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., results: _Optional[_Iterable[_Union[_query_pb2.QueryResult, _Mapping]]] = ...) -> None: ...

class UploadAssetRequest(_message.Message):
    __slots__ = ["data", "offset", "sha256", "size"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    offset: int
    sha256: str
    size: int
    def __init__(self, sha256: _Optional[str] = ..., size: _Optional[int] = ..., offset: _Optional[int] = ..., data: _Optional[bytes] = ...) -> None: ...

class UploadAssetResponse(_message.Message):
    __slots__ = ["complete", "received", "sha256"]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    RECEIVED_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    complete: bool
    received: int
    sha256: str
    def __init__(self, sha256: _Optional[str] = ..., received: _Optional[int] = ..., complete: bool = ...) -> None: ...

class ValidateSceneRequest(_message.Message):
    __slots__ = ["source"]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    source: _source_pb2.SceneSource
    def __init__(self, source: _Optional[_Union[_source_pb2.SceneSource, _Mapping]] = ...) -> None: ...

class ValidateSceneResponse(_message.Message):
    __slots__ = ["scene", "warnings"]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    scene: _scene_pb2.Scene
    warnings: _containers.RepeatedCompositeFieldContainer[_source_pb2.Diagnostic]
    def __init__(self, scene: _Optional[_Union[_scene_pb2.Scene, _Mapping]] = ..., warnings: _Optional[_Iterable[_Union[_source_pb2.Diagnostic, _Mapping]]] = ...) -> None: ...

class WatchSessionRequest(_message.Message):
    __slots__ = ["delivery", "frame", "from_step", "max_rate", "seen_revision", "session", "step_interval", "watch_id", "window"]
    DELIVERY_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    FROM_STEP_FIELD_NUMBER: _ClassVar[int]
    MAX_RATE_FIELD_NUMBER: _ClassVar[int]
    SEEN_REVISION_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    STEP_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    WATCH_ID_FIELD_NUMBER: _ClassVar[int]
    WINDOW_FIELD_NUMBER: _ClassVar[int]
    delivery: Delivery
    frame: _frame_pb2.FrameOptions
    from_step: int
    max_rate: float
    seen_revision: int
    session: str
    step_interval: int
    watch_id: str
    window: int
    def __init__(self, session: _Optional[str] = ..., delivery: _Optional[_Union[Delivery, str]] = ..., frame: _Optional[_Union[_frame_pb2.FrameOptions, _Mapping]] = ..., max_rate: _Optional[float] = ..., window: _Optional[int] = ..., watch_id: _Optional[str] = ..., step_interval: _Optional[int] = ..., from_step: _Optional[int] = ..., seen_revision: _Optional[int] = ...) -> None: ...

class WatchSessionResponse(_message.Message):
    __slots__ = ["frame", "session"]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    frame: _frame_pb2.Frame
    session: _session_pb2.Session
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., frame: _Optional[_Union[_frame_pb2.Frame, _Mapping]] = ...) -> None: ...

class Access(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Delivery(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
