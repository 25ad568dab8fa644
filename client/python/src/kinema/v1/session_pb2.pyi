from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

ACTIVITY_PAUSED: Activity
ACTIVITY_PLAYING: Activity
ACTIVITY_STEPPING: Activity
ACTIVITY_UNSPECIFIED: Activity
DESCRIPTOR: _descriptor.FileDescriptor
STORAGE_DISK: Storage
STORAGE_MEMORY: Storage
STORAGE_UNSPECIFIED: Storage

class Session(_message.Message):
    __slots__ = ["achieved_speed", "activity", "compute_seconds", "create_time", "description", "dormant", "fault", "first_step", "last_step", "name", "node_count", "options", "rate", "revision", "running_slow", "seed", "server", "speed", "step", "time", "warning", "watcher_count"]
    ACHIEVED_SPEED_FIELD_NUMBER: _ClassVar[int]
    ACTIVITY_FIELD_NUMBER: _ClassVar[int]
    COMPUTE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    DORMANT_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    FIRST_STEP_FIELD_NUMBER: _ClassVar[int]
    LAST_STEP_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NODE_COUNT_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    RUNNING_SLOW_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SERVER_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    WARNING_FIELD_NUMBER: _ClassVar[int]
    WATCHER_COUNT_FIELD_NUMBER: _ClassVar[int]
    achieved_speed: float
    activity: Activity
    compute_seconds: float
    create_time: _timestamp_pb2.Timestamp
    description: str
    dormant: bool
    fault: str
    first_step: int
    last_step: int
    name: str
    node_count: int
    options: SessionOptions
    rate: float
    revision: int
    running_slow: bool
    seed: int
    server: str
    speed: float
    step: int
    time: float
    warning: str
    watcher_count: int
    def __init__(self, name: _Optional[str] = ..., description: _Optional[str] = ..., rate: _Optional[float] = ..., step: _Optional[int] = ..., time: _Optional[float] = ..., revision: _Optional[int] = ..., activity: _Optional[_Union[Activity, str]] = ..., speed: _Optional[float] = ..., achieved_speed: _Optional[float] = ..., running_slow: bool = ..., fault: _Optional[str] = ..., compute_seconds: _Optional[float] = ..., node_count: _Optional[int] = ..., watcher_count: _Optional[int] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., first_step: _Optional[int] = ..., last_step: _Optional[int] = ..., seed: _Optional[int] = ..., options: _Optional[_Union[SessionOptions, _Mapping]] = ..., dormant: bool = ..., warning: _Optional[str] = ..., server: _Optional[str] = ...) -> None: ...

class SessionOptions(_message.Message):
    __slots__ = ["expire_seconds", "history_bytes", "labels", "storage"]
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    EXPIRE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_BYTES_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    STORAGE_FIELD_NUMBER: _ClassVar[int]
    expire_seconds: float
    history_bytes: int
    labels: _containers.ScalarMap[str, str]
    storage: Storage
    def __init__(self, storage: _Optional[_Union[Storage, str]] = ..., expire_seconds: _Optional[float] = ..., history_bytes: _Optional[int] = ..., labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class Activity(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Storage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
