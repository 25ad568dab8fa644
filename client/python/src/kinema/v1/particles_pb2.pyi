from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
EMIT_FROM_SURFACE: EmitFrom
EMIT_FROM_UNSPECIFIED: EmitFrom
EMIT_FROM_VOLUME: EmitFrom
INTEGRATOR_AVERAGE_VELOCITY: Integrator
INTEGRATOR_EXPLICIT_EULER: Integrator
INTEGRATOR_EXPONENTIAL: Integrator
INTEGRATOR_IMPLICIT_EULER: Integrator
INTEGRATOR_RK4: Integrator
INTEGRATOR_SEMI_IMPLICIT: Integrator
INTEGRATOR_UNSPECIFIED: Integrator
INTEGRATOR_XPBD: Integrator

class Burst(_message.Message):
    __slots__ = ["count", "every", "time"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    EVERY_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    count: int
    every: float
    time: float
    def __init__(self, time: _Optional[float] = ..., count: _Optional[int] = ..., every: _Optional[float] = ...) -> None: ...

class Gravitation(_message.Message):
    __slots__ = ["constant", "opening", "softening"]
    CONSTANT_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    SOFTENING_FIELD_NUMBER: _ClassVar[int]
    constant: float
    opening: float
    softening: float
    def __init__(self, constant: _Optional[float] = ..., softening: _Optional[float] = ..., opening: _Optional[float] = ...) -> None: ...

class Particles(_message.Message):
    __slots__ = ["bursts", "collide", "color_over_life", "count", "drag", "emit_from", "friction", "gravitation", "gravity_scale", "inherit_velocity", "integrator", "lifetime", "lifetime_variation", "mass", "max_count", "outward_speed", "per_second", "radius", "restitution", "size_over_life", "speed_variation", "spread_degrees", "substeps", "velocity"]
    BURSTS_FIELD_NUMBER: _ClassVar[int]
    COLLIDE_FIELD_NUMBER: _ClassVar[int]
    COLOR_OVER_LIFE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    EMIT_FROM_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    GRAVITATION_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    INHERIT_VELOCITY_FIELD_NUMBER: _ClassVar[int]
    INTEGRATOR_FIELD_NUMBER: _ClassVar[int]
    LIFETIME_FIELD_NUMBER: _ClassVar[int]
    LIFETIME_VARIATION_FIELD_NUMBER: _ClassVar[int]
    MASS_FIELD_NUMBER: _ClassVar[int]
    MAX_COUNT_FIELD_NUMBER: _ClassVar[int]
    OUTWARD_SPEED_FIELD_NUMBER: _ClassVar[int]
    PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    RESTITUTION_FIELD_NUMBER: _ClassVar[int]
    SIZE_OVER_LIFE_FIELD_NUMBER: _ClassVar[int]
    SPEED_VARIATION_FIELD_NUMBER: _ClassVar[int]
    SPREAD_DEGREES_FIELD_NUMBER: _ClassVar[int]
    SUBSTEPS_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    bursts: _containers.RepeatedCompositeFieldContainer[Burst]
    collide: bool
    color_over_life: _containers.RepeatedCompositeFieldContainer[_values_pb2.Color]
    count: int
    drag: float
    emit_from: EmitFrom
    friction: float
    gravitation: Gravitation
    gravity_scale: float
    inherit_velocity: float
    integrator: Integrator
    lifetime: float
    lifetime_variation: float
    mass: float
    max_count: int
    outward_speed: float
    per_second: float
    radius: float
    restitution: float
    size_over_life: _containers.RepeatedScalarFieldContainer[float]
    speed_variation: float
    spread_degrees: float
    substeps: int
    velocity: _values_pb2.Vec3
    def __init__(self, count: _Optional[int] = ..., per_second: _Optional[float] = ..., bursts: _Optional[_Iterable[_Union[Burst, _Mapping]]] = ..., max_count: _Optional[int] = ..., emit_from: _Optional[_Union[EmitFrom, str]] = ..., lifetime: _Optional[float] = ..., lifetime_variation: _Optional[float] = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., outward_speed: _Optional[float] = ..., spread_degrees: _Optional[float] = ..., speed_variation: _Optional[float] = ..., inherit_velocity: _Optional[float] = ..., radius: _Optional[float] = ..., size_over_life: _Optional[_Iterable[float]] = ..., color_over_life: _Optional[_Iterable[_Union[_values_pb2.Color, _Mapping]]] = ..., drag: _Optional[float] = ..., gravity_scale: _Optional[float] = ..., friction: _Optional[float] = ..., restitution: _Optional[float] = ..., collide: bool = ..., mass: _Optional[float] = ..., gravitation: _Optional[_Union[Gravitation, _Mapping]] = ..., integrator: _Optional[_Union[Integrator, str]] = ..., substeps: _Optional[int] = ...) -> None: ...

class EmitFrom(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Integrator(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
