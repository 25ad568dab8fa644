from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
FALLOFF_CONSTANT: Falloff
FALLOFF_INVERSE: Falloff
FALLOFF_INVERSE_SQUARE: Falloff
FALLOFF_UNSPECIFIED: Falloff

class Attractor(_message.Message):
    __slots__ = ["falloff", "radius", "strength"]
    FALLOFF_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    falloff: Falloff
    radius: float
    strength: float
    def __init__(self, strength: _Optional[float] = ..., radius: _Optional[float] = ..., falloff: _Optional[_Union[Falloff, str]] = ...) -> None: ...

class Drag(_message.Message):
    __slots__ = ["rate"]
    RATE_FIELD_NUMBER: _ClassVar[int]
    rate: float
    def __init__(self, rate: _Optional[float] = ...) -> None: ...

class Field(_message.Message):
    __slots__ = ["affects", "attractor", "drag", "fade", "gravity", "turbulence", "vortex", "wind"]
    AFFECTS_FIELD_NUMBER: _ClassVar[int]
    ATTRACTOR_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    FADE_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_FIELD_NUMBER: _ClassVar[int]
    TURBULENCE_FIELD_NUMBER: _ClassVar[int]
    VORTEX_FIELD_NUMBER: _ClassVar[int]
    WIND_FIELD_NUMBER: _ClassVar[int]
    affects: _containers.RepeatedScalarFieldContainer[str]
    attractor: Attractor
    drag: Drag
    fade: float
    gravity: Gravity
    turbulence: Turbulence
    vortex: Vortex
    wind: Wind
    def __init__(self, gravity: _Optional[_Union[Gravity, _Mapping]] = ..., wind: _Optional[_Union[Wind, _Mapping]] = ..., drag: _Optional[_Union[Drag, _Mapping]] = ..., attractor: _Optional[_Union[Attractor, _Mapping]] = ..., vortex: _Optional[_Union[Vortex, _Mapping]] = ..., turbulence: _Optional[_Union[Turbulence, _Mapping]] = ..., affects: _Optional[_Iterable[str]] = ..., fade: _Optional[float] = ...) -> None: ...

class Gravity(_message.Message):
    __slots__ = ["acceleration"]
    ACCELERATION_FIELD_NUMBER: _ClassVar[int]
    acceleration: _values_pb2.Vec3
    def __init__(self, acceleration: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Turbulence(_message.Message):
    __slots__ = ["frequency", "size", "strength"]
    FREQUENCY_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    frequency: float
    size: float
    strength: float
    def __init__(self, strength: _Optional[float] = ..., size: _Optional[float] = ..., frequency: _Optional[float] = ...) -> None: ...

class Vortex(_message.Message):
    __slots__ = ["axis", "pull", "radius", "strength"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    PULL_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    axis: _values_pb2.Vec3
    pull: float
    radius: float
    strength: float
    def __init__(self, strength: _Optional[float] = ..., radius: _Optional[float] = ..., axis: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., pull: _Optional[float] = ...) -> None: ...

class Wind(_message.Message):
    __slots__ = ["velocity"]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    velocity: _values_pb2.Vec3
    def __init__(self, velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Falloff(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
