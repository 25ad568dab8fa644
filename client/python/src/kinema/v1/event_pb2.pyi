from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
EVENT_KIND_ARRIVAL: EventKind
EVENT_KIND_CAPTURE: EventKind
EVENT_KIND_CONTACT_BEGIN: EventKind
EVENT_KIND_CONTACT_END: EventKind
EVENT_KIND_JOINT_BREAK: EventKind
EVENT_KIND_SENSOR_BEGIN: EventKind
EVENT_KIND_SENSOR_END: EventKind
EVENT_KIND_UNSPECIFIED: EventKind

class Event(_message.Message):
    __slots__ = ["impulse", "kind", "normal", "other", "point", "step", "subject"]
    IMPULSE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NORMAL_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    impulse: float
    kind: EventKind
    normal: _values_pb2.Vec3
    other: Place
    point: _values_pb2.Vec3
    step: int
    subject: Place
    def __init__(self, step: _Optional[int] = ..., kind: _Optional[_Union[EventKind, str]] = ..., subject: _Optional[_Union[Place, _Mapping]] = ..., other: _Optional[_Union[Place, _Mapping]] = ..., point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., normal: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., impulse: _Optional[float] = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ["address", "node"]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    address: str
    node: int
    def __init__(self, address: _Optional[str] = ..., node: _Optional[int] = ...) -> None: ...

class EventKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
