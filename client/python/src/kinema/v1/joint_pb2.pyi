from kinema.v1 import rig_pb2 as _rig_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

CONTROL_POSITION: Control
CONTROL_TORQUE: Control
CONTROL_UNSPECIFIED: Control
CONTROL_VELOCITY: Control
DESCRIPTOR: _descriptor.FileDescriptor

class Distance(_message.Message):
    __slots__ = ["length", "max_length", "min_length", "point"]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    length: float
    max_length: float
    min_length: float
    point: _values_pb2.Vec3
    def __init__(self, point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., length: _Optional[float] = ..., min_length: _Optional[float] = ..., max_length: _Optional[float] = ...) -> None: ...

class FaceToFace(_message.Message):
    __slots__ = ["normal", "point", "seconds", "spin"]
    NORMAL_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    SPIN_FIELD_NUMBER: _ClassVar[int]
    normal: _values_pb2.Vec3
    point: _values_pb2.Vec3
    seconds: float
    spin: bool
    def __init__(self, point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., normal: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., spin: bool = ..., seconds: _Optional[float] = ...) -> None: ...

class Joint(_message.Message):
    __slots__ = ["ball", "body", "break_force", "break_torque", "collide", "distance", "enabled", "face_to_face", "fixed", "friction", "hinge", "limit_softness", "motor", "on_curve", "on_surface", "radius", "slider", "softness", "spring", "to"]
    BALL_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    BREAK_FORCE_FIELD_NUMBER: _ClassVar[int]
    BREAK_TORQUE_FIELD_NUMBER: _ClassVar[int]
    COLLIDE_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ENABLED_FIELD_NUMBER: _ClassVar[int]
    FACE_TO_FACE_FIELD_NUMBER: _ClassVar[int]
    FIXED_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    HINGE_FIELD_NUMBER: _ClassVar[int]
    LIMIT_SOFTNESS_FIELD_NUMBER: _ClassVar[int]
    MOTOR_FIELD_NUMBER: _ClassVar[int]
    ON_CURVE_FIELD_NUMBER: _ClassVar[int]
    ON_SURFACE_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    SLIDER_FIELD_NUMBER: _ClassVar[int]
    SOFTNESS_FIELD_NUMBER: _ClassVar[int]
    SPRING_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    ball: _rig_pb2.Ball
    body: str
    break_force: float
    break_torque: float
    collide: bool
    distance: Distance
    enabled: bool
    face_to_face: FaceToFace
    fixed: _rig_pb2.Fixed
    friction: float
    hinge: _rig_pb2.Hinge
    limit_softness: Softness
    motor: Motor
    on_curve: OnCurve
    on_surface: OnSurface
    radius: float
    slider: _rig_pb2.Slider
    softness: Softness
    spring: Spring
    to: str
    def __init__(self, body: _Optional[str] = ..., to: _Optional[str] = ..., fixed: _Optional[_Union[_rig_pb2.Fixed, _Mapping]] = ..., ball: _Optional[_Union[_rig_pb2.Ball, _Mapping]] = ..., hinge: _Optional[_Union[_rig_pb2.Hinge, _Mapping]] = ..., slider: _Optional[_Union[_rig_pb2.Slider, _Mapping]] = ..., distance: _Optional[_Union[Distance, _Mapping]] = ..., spring: _Optional[_Union[Spring, _Mapping]] = ..., on_curve: _Optional[_Union[OnCurve, _Mapping]] = ..., on_surface: _Optional[_Union[OnSurface, _Mapping]] = ..., face_to_face: _Optional[_Union[FaceToFace, _Mapping]] = ..., softness: _Optional[_Union[Softness, _Mapping]] = ..., limit_softness: _Optional[_Union[Softness, _Mapping]] = ..., motor: _Optional[_Union[Motor, _Mapping]] = ..., friction: _Optional[float] = ..., break_force: _Optional[float] = ..., break_torque: _Optional[float] = ..., collide: bool = ..., enabled: bool = ..., radius: _Optional[float] = ...) -> None: ...

class Motor(_message.Message):
    __slots__ = ["control", "damping_ratio", "degrees", "degrees_per_second", "distance", "force", "frequency", "max_force", "max_torque", "rotation", "speed", "torque"]
    CONTROL_FIELD_NUMBER: _ClassVar[int]
    DAMPING_RATIO_FIELD_NUMBER: _ClassVar[int]
    DEGREES_FIELD_NUMBER: _ClassVar[int]
    DEGREES_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    FREQUENCY_FIELD_NUMBER: _ClassVar[int]
    MAX_FORCE_FIELD_NUMBER: _ClassVar[int]
    MAX_TORQUE_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    TORQUE_FIELD_NUMBER: _ClassVar[int]
    control: Control
    damping_ratio: float
    degrees: float
    degrees_per_second: float
    distance: float
    force: float
    frequency: float
    max_force: float
    max_torque: float
    rotation: _values_pb2.Rotation
    speed: float
    torque: float
    def __init__(self, control: _Optional[_Union[Control, str]] = ..., degrees: _Optional[float] = ..., distance: _Optional[float] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., degrees_per_second: _Optional[float] = ..., speed: _Optional[float] = ..., torque: _Optional[float] = ..., force: _Optional[float] = ..., max_torque: _Optional[float] = ..., max_force: _Optional[float] = ..., frequency: _Optional[float] = ..., damping_ratio: _Optional[float] = ...) -> None: ...

class OnCurve(_message.Message):
    __slots__ = ["turn"]
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: bool
    def __init__(self, turn: bool = ...) -> None: ...

class OnSurface(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Softness(_message.Message):
    __slots__ = ["damping_ratio", "frequency"]
    DAMPING_RATIO_FIELD_NUMBER: _ClassVar[int]
    FREQUENCY_FIELD_NUMBER: _ClassVar[int]
    damping_ratio: float
    frequency: float
    def __init__(self, frequency: _Optional[float] = ..., damping_ratio: _Optional[float] = ...) -> None: ...

class Spring(_message.Message):
    __slots__ = ["damping", "length", "point", "stiffness"]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    damping: float
    length: float
    point: _values_pb2.Vec3
    stiffness: float
    def __init__(self, point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., stiffness: _Optional[float] = ..., damping: _Optional[float] = ..., length: _Optional[float] = ...) -> None: ...

class Control(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
