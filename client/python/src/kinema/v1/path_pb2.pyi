from kinema.v1 import motion_pb2 as _motion_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
ORIENT_BANKING: Orient
ORIENT_FIXED_UP: Orient
ORIENT_FRENET: Orient
ORIENT_NONE: Orient
ORIENT_ROTATION_MINIMIZING: Orient
ORIENT_SURFACE: Orient
ORIENT_UNSPECIFIED: Orient

class Follow(_message.Message):
    __slots__ = ["at", "bank", "curve", "duration", "offset", "orient", "pace", "progress", "repeat", "speed", "up"]
    AT_FIELD_NUMBER: _ClassVar[int]
    BANK_FIELD_NUMBER: _ClassVar[int]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    ORIENT_FIELD_NUMBER: _ClassVar[int]
    PACE_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    REPEAT_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    UP_FIELD_NUMBER: _ClassVar[int]
    at: float
    bank: float
    curve: str
    duration: float
    offset: float
    orient: Orient
    pace: _motion_pb2.Pace
    progress: float
    repeat: _motion_pb2.Repeat
    speed: float
    up: _values_pb2.Vec3
    def __init__(self, curve: _Optional[str] = ..., duration: _Optional[float] = ..., speed: _Optional[float] = ..., repeat: _Optional[_Union[_motion_pb2.Repeat, str]] = ..., pace: _Optional[_Union[_motion_pb2.Pace, _Mapping]] = ..., at: _Optional[float] = ..., progress: _Optional[float] = ..., offset: _Optional[float] = ..., orient: _Optional[_Union[Orient, str]] = ..., up: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., bank: _Optional[float] = ...) -> None: ...

class Orient(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
