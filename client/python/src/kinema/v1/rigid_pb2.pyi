from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Inertia(_message.Message):
    __slots__ = ["xx", "xy", "xz", "yy", "yz", "zz"]
    XX_FIELD_NUMBER: _ClassVar[int]
    XY_FIELD_NUMBER: _ClassVar[int]
    XZ_FIELD_NUMBER: _ClassVar[int]
    YY_FIELD_NUMBER: _ClassVar[int]
    YZ_FIELD_NUMBER: _ClassVar[int]
    ZZ_FIELD_NUMBER: _ClassVar[int]
    xx: float
    xy: float
    xz: float
    yy: float
    yz: float
    zz: float
    def __init__(self, xx: _Optional[float] = ..., yy: _Optional[float] = ..., zz: _Optional[float] = ..., xy: _Optional[float] = ..., xz: _Optional[float] = ..., yz: _Optional[float] = ...) -> None: ...

class Push(_message.Message):
    __slots__ = ["angular_impulse", "force", "impulse", "point", "seconds", "target", "torque"]
    ANGULAR_IMPULSE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    IMPULSE_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TORQUE_FIELD_NUMBER: _ClassVar[int]
    angular_impulse: _values_pb2.Vec3
    force: _values_pb2.Vec3
    impulse: _values_pb2.Vec3
    point: _values_pb2.Vec3
    seconds: float
    target: str
    torque: _values_pb2.Vec3
    def __init__(self, target: _Optional[str] = ..., impulse: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., angular_impulse: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., force: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., torque: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., seconds: _Optional[float] = ...) -> None: ...

class Rigid(_message.Message):
    __slots__ = ["angular_drag", "angular_velocity", "can_sleep", "center_of_mass", "continuous", "density", "drag", "force", "gravity_scale", "inertia", "kinematic", "mass", "torque", "velocity"]
    ANGULAR_DRAG_FIELD_NUMBER: _ClassVar[int]
    ANGULAR_VELOCITY_FIELD_NUMBER: _ClassVar[int]
    CAN_SLEEP_FIELD_NUMBER: _ClassVar[int]
    CENTER_OF_MASS_FIELD_NUMBER: _ClassVar[int]
    CONTINUOUS_FIELD_NUMBER: _ClassVar[int]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    INERTIA_FIELD_NUMBER: _ClassVar[int]
    KINEMATIC_FIELD_NUMBER: _ClassVar[int]
    MASS_FIELD_NUMBER: _ClassVar[int]
    TORQUE_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    angular_drag: float
    angular_velocity: _values_pb2.Vec3
    can_sleep: bool
    center_of_mass: _values_pb2.Vec3
    continuous: bool
    density: float
    drag: float
    force: _values_pb2.Vec3
    gravity_scale: float
    inertia: Inertia
    kinematic: bool
    mass: float
    torque: _values_pb2.Vec3
    velocity: _values_pb2.Vec3
    def __init__(self, mass: _Optional[float] = ..., density: _Optional[float] = ..., center_of_mass: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., inertia: _Optional[_Union[Inertia, _Mapping]] = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., angular_velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., force: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., torque: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., drag: _Optional[float] = ..., angular_drag: _Optional[float] = ..., gravity_scale: _Optional[float] = ..., kinematic: bool = ..., can_sleep: bool = ..., continuous: bool = ...) -> None: ...

class RigidSolver(_message.Message):
    __slots__ = ["substeps"]
    SUBSTEPS_FIELD_NUMBER: _ClassVar[int]
    substeps: int
    def __init__(self, substeps: _Optional[int] = ...) -> None: ...
