from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
LIGHT_KIND_DIRECTIONAL: LightKind
LIGHT_KIND_POINT: LightKind
LIGHT_KIND_SPOT: LightKind
LIGHT_KIND_UNSPECIFIED: LightKind

class Camera(_message.Message):
    __slots__ = ["aspect", "center", "far", "field_of_view_degrees", "near", "priority", "up"]
    ASPECT_FIELD_NUMBER: _ClassVar[int]
    CENTER_FIELD_NUMBER: _ClassVar[int]
    FAR_FIELD_NUMBER: _ClassVar[int]
    FIELD_OF_VIEW_DEGREES_FIELD_NUMBER: _ClassVar[int]
    NEAR_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    UP_FIELD_NUMBER: _ClassVar[int]
    aspect: float
    center: _values_pb2.Vec3
    far: float
    field_of_view_degrees: float
    near: float
    priority: float
    up: _values_pb2.Vec3
    def __init__(self, center: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., up: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., field_of_view_degrees: _Optional[float] = ..., aspect: _Optional[float] = ..., near: _Optional[float] = ..., far: _Optional[float] = ..., priority: _Optional[float] = ...) -> None: ...

class Cut(_message.Message):
    __slots__ = ["camera", "time"]
    CAMERA_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    camera: str
    time: float
    def __init__(self, time: _Optional[float] = ..., camera: _Optional[str] = ...) -> None: ...

class Light(_message.Message):
    __slots__ = ["center", "color", "cone_degrees", "intensity", "kind", "shadows", "softness"]
    CENTER_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    CONE_DEGREES_FIELD_NUMBER: _ClassVar[int]
    INTENSITY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SHADOWS_FIELD_NUMBER: _ClassVar[int]
    SOFTNESS_FIELD_NUMBER: _ClassVar[int]
    center: _values_pb2.Vec3
    color: _values_pb2.Color
    cone_degrees: float
    intensity: float
    kind: LightKind
    shadows: bool
    softness: float
    def __init__(self, kind: _Optional[_Union[LightKind, str]] = ..., color: _Optional[_Union[_values_pb2.Color, _Mapping]] = ..., intensity: _Optional[float] = ..., center: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., cone_degrees: _Optional[float] = ..., softness: _Optional[float] = ..., shadows: bool = ...) -> None: ...

class LightKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
