from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
EASE_KIND_BACK: EaseKind
EASE_KIND_BOUNCE: EaseKind
EASE_KIND_CIRCULAR: EaseKind
EASE_KIND_CONSTANT_ACCELERATION: EaseKind
EASE_KIND_CUBIC: EaseKind
EASE_KIND_ELASTIC: EaseKind
EASE_KIND_EXPONENTIAL: EaseKind
EASE_KIND_LINEAR: EaseKind
EASE_KIND_QUADRATIC: EaseKind
EASE_KIND_QUARTIC: EaseKind
EASE_KIND_QUINTIC: EaseKind
EASE_KIND_SINE: EaseKind
EASE_KIND_UNSPECIFIED: EaseKind
EASE_SIDE_IN: EaseSide
EASE_SIDE_IN_OUT: EaseSide
EASE_SIDE_OUT: EaseSide
EASE_SIDE_UNSPECIFIED: EaseSide
INTERPOLATION_BEZIER: Interpolation
INTERPOLATION_B_SPLINE: Interpolation
INTERPOLATION_CARDINAL: Interpolation
INTERPOLATION_CATMULL_ROM: Interpolation
INTERPOLATION_CENTRIPETAL: Interpolation
INTERPOLATION_CUBIC: Interpolation
INTERPOLATION_LAGRANGE: Interpolation
INTERPOLATION_LINEAR: Interpolation
INTERPOLATION_NATURAL: Interpolation
INTERPOLATION_STEP: Interpolation
INTERPOLATION_UNSPECIFIED: Interpolation
REPEAT_HOLD: Repeat
REPEAT_LOOP: Repeat
REPEAT_PING_PONG: Repeat
REPEAT_UNSPECIFIED: Repeat
ROTATION_METHOD_EULER: RotationMethod
ROTATION_METHOD_MATRIX: RotationMethod
ROTATION_METHOD_NLERP: RotationMethod
ROTATION_METHOD_SLERP: RotationMethod
ROTATION_METHOD_SPHERICAL_BEZIER: RotationMethod
ROTATION_METHOD_UNSPECIFIED: RotationMethod
SMOOTHING_KIND_CUBIC: SmoothingKind
SMOOTHING_KIND_LINEAR: SmoothingKind
SMOOTHING_KIND_QUADRATIC: SmoothingKind
SMOOTHING_KIND_UNSPECIFIED: SmoothingKind

class Ease(_message.Message):
    __slots__ = ["accelerate", "decelerate", "kind", "overshoot", "side"]
    ACCELERATE_FIELD_NUMBER: _ClassVar[int]
    DECELERATE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    OVERSHOOT_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    accelerate: float
    decelerate: float
    kind: EaseKind
    overshoot: float
    side: EaseSide
    def __init__(self, kind: _Optional[_Union[EaseKind, str]] = ..., side: _Optional[_Union[EaseSide, str]] = ..., accelerate: _Optional[float] = ..., decelerate: _Optional[float] = ..., overshoot: _Optional[float] = ...) -> None: ...

class Key(_message.Message):
    __slots__ = ["corner", "ease", "in_handle", "in_tangent", "out_handle", "out_tangent", "rotation", "time", "value"]
    CORNER_FIELD_NUMBER: _ClassVar[int]
    EASE_FIELD_NUMBER: _ClassVar[int]
    IN_HANDLE_FIELD_NUMBER: _ClassVar[int]
    IN_TANGENT_FIELD_NUMBER: _ClassVar[int]
    OUT_HANDLE_FIELD_NUMBER: _ClassVar[int]
    OUT_TANGENT_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    corner: bool
    ease: Ease
    in_handle: _containers.RepeatedScalarFieldContainer[float]
    in_tangent: _containers.RepeatedScalarFieldContainer[float]
    out_handle: _containers.RepeatedScalarFieldContainer[float]
    out_tangent: _containers.RepeatedScalarFieldContainer[float]
    rotation: _values_pb2.Rotation
    time: float
    value: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, time: _Optional[float] = ..., value: _Optional[_Iterable[float]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., in_tangent: _Optional[_Iterable[float]] = ..., out_tangent: _Optional[_Iterable[float]] = ..., in_handle: _Optional[_Iterable[float]] = ..., out_handle: _Optional[_Iterable[float]] = ..., corner: bool = ..., ease: _Optional[_Union[Ease, _Mapping]] = ...) -> None: ...

class Pace(_message.Message):
    __slots__ = ["distance", "ease", "velocity"]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    EASE_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    distance: _containers.RepeatedCompositeFieldContainer[PacePoint]
    ease: Ease
    velocity: _containers.RepeatedCompositeFieldContainer[PacePoint]
    def __init__(self, ease: _Optional[_Union[Ease, _Mapping]] = ..., distance: _Optional[_Iterable[_Union[PacePoint, _Mapping]]] = ..., velocity: _Optional[_Iterable[_Union[PacePoint, _Mapping]]] = ...) -> None: ...

class PacePoint(_message.Message):
    __slots__ = ["time", "value"]
    TIME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    time: float
    value: float
    def __init__(self, time: _Optional[float] = ..., value: _Optional[float] = ...) -> None: ...

class Smoothing(_message.Message):
    __slots__ = ["kind", "passes"]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PASSES_FIELD_NUMBER: _ClassVar[int]
    kind: SmoothingKind
    passes: int
    def __init__(self, kind: _Optional[_Union[SmoothingKind, str]] = ..., passes: _Optional[int] = ...) -> None: ...

class Track(_message.Message):
    __slots__ = ["copy", "driver", "ease", "formula", "interpolation", "joint", "keys", "pace", "property", "repeat", "rotation_method", "smoothing", "tension"]
    COPY_FIELD_NUMBER: _ClassVar[int]
    DRIVER_FIELD_NUMBER: _ClassVar[int]
    EASE_FIELD_NUMBER: _ClassVar[int]
    FORMULA_FIELD_NUMBER: _ClassVar[int]
    INTERPOLATION_FIELD_NUMBER: _ClassVar[int]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    PACE_FIELD_NUMBER: _ClassVar[int]
    PROPERTY_FIELD_NUMBER: _ClassVar[int]
    REPEAT_FIELD_NUMBER: _ClassVar[int]
    ROTATION_METHOD_FIELD_NUMBER: _ClassVar[int]
    SMOOTHING_FIELD_NUMBER: _ClassVar[int]
    TENSION_FIELD_NUMBER: _ClassVar[int]
    copy: int
    driver: str
    ease: Ease
    formula: str
    interpolation: Interpolation
    joint: str
    keys: _containers.RepeatedCompositeFieldContainer[Key]
    pace: Pace
    property: str
    repeat: Repeat
    rotation_method: RotationMethod
    smoothing: Smoothing
    tension: float
    def __init__(self, property: _Optional[str] = ..., joint: _Optional[str] = ..., copy: _Optional[int] = ..., keys: _Optional[_Iterable[_Union[Key, _Mapping]]] = ..., interpolation: _Optional[_Union[Interpolation, str]] = ..., repeat: _Optional[_Union[Repeat, str]] = ..., formula: _Optional[str] = ..., driver: _Optional[str] = ..., tension: _Optional[float] = ..., rotation_method: _Optional[_Union[RotationMethod, str]] = ..., ease: _Optional[_Union[Ease, _Mapping]] = ..., pace: _Optional[_Union[Pace, _Mapping]] = ..., smoothing: _Optional[_Union[Smoothing, _Mapping]] = ...) -> None: ...

class Interpolation(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class RotationMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class EaseKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class EaseSide(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class SmoothingKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Repeat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
