from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Constraint(_message.Message):
    __slots__ = ["copy", "joint", "limit", "look_at", "weight"]
    COPY_FIELD_NUMBER: _ClassVar[int]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    LOOK_AT_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    copy: Copy
    joint: str
    limit: Limit
    look_at: LookAt
    weight: float
    def __init__(self, joint: _Optional[str] = ..., weight: _Optional[float] = ..., look_at: _Optional[_Union[LookAt, _Mapping]] = ..., copy: _Optional[_Union[Copy, _Mapping]] = ..., limit: _Optional[_Union[Limit, _Mapping]] = ...) -> None: ...

class Copy(_message.Message):
    __slots__ = ["local", "offset", "position", "rotation", "scale", "target"]
    LOCAL_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    local: bool
    offset: _values_pb2.Vec3
    position: bool
    rotation: bool
    scale: bool
    target: str
    def __init__(self, target: _Optional[str] = ..., position: bool = ..., rotation: bool = ..., scale: bool = ..., local: bool = ..., offset: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Limit(_message.Message):
    __slots__ = ["max_degrees", "max_distance", "max_position", "min_degrees", "min_distance", "min_position", "target"]
    MAX_DEGREES_FIELD_NUMBER: _ClassVar[int]
    MAX_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    MAX_POSITION_FIELD_NUMBER: _ClassVar[int]
    MIN_DEGREES_FIELD_NUMBER: _ClassVar[int]
    MIN_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    MIN_POSITION_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    max_degrees: _values_pb2.Vec3
    max_distance: float
    max_position: _values_pb2.Vec3
    min_degrees: _values_pb2.Vec3
    min_distance: float
    min_position: _values_pb2.Vec3
    target: str
    def __init__(self, min_position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., max_position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., min_degrees: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., max_degrees: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., target: _Optional[str] = ..., min_distance: _Optional[float] = ..., max_distance: _Optional[float] = ...) -> None: ...

class LookAt(_message.Message):
    __slots__ = ["axis", "point", "target", "up"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    UP_FIELD_NUMBER: _ClassVar[int]
    axis: _values_pb2.Vec3
    point: _values_pb2.Vec3
    target: str
    up: _values_pb2.Vec3
    def __init__(self, target: _Optional[str] = ..., point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., axis: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., up: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class SquashAndStretch(_message.Message):
    __slots__ = ["axis", "factor", "limit", "pivot", "recovery", "squash", "stretch"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    FACTOR_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PIVOT_FIELD_NUMBER: _ClassVar[int]
    RECOVERY_FIELD_NUMBER: _ClassVar[int]
    SQUASH_FIELD_NUMBER: _ClassVar[int]
    STRETCH_FIELD_NUMBER: _ClassVar[int]
    axis: _values_pb2.Vec3
    factor: float
    limit: float
    pivot: _values_pb2.Vec3
    recovery: float
    squash: float
    stretch: float
    def __init__(self, stretch: _Optional[float] = ..., squash: _Optional[float] = ..., recovery: _Optional[float] = ..., limit: _Optional[float] = ..., factor: _Optional[float] = ..., axis: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., pivot: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...
