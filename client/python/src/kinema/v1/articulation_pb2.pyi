from kinema.v1 import joint_pb2 as _joint_pb2
from kinema.v1 import rigid_pb2 as _rigid_pb2
from kinema.v1 import shape_pb2 as _shape_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Articulation(_message.Message):
    __slots__ = ["angular_velocity", "can_sleep", "density", "floating", "gravity_compensation", "links", "motor", "self_collision", "velocity"]
    ANGULAR_VELOCITY_FIELD_NUMBER: _ClassVar[int]
    CAN_SLEEP_FIELD_NUMBER: _ClassVar[int]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    FLOATING_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_COMPENSATION_FIELD_NUMBER: _ClassVar[int]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    MOTOR_FIELD_NUMBER: _ClassVar[int]
    SELF_COLLISION_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    angular_velocity: _values_pb2.Vec3
    can_sleep: bool
    density: float
    floating: bool
    gravity_compensation: bool
    links: _containers.RepeatedCompositeFieldContainer[Link]
    motor: _joint_pb2.Motor
    self_collision: bool
    velocity: _values_pb2.Vec3
    def __init__(self, floating: bool = ..., motor: _Optional[_Union[_joint_pb2.Motor, _Mapping]] = ..., links: _Optional[_Iterable[_Union[Link, _Mapping]]] = ..., density: _Optional[float] = ..., gravity_compensation: bool = ..., self_collision: bool = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., angular_velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., can_sleep: bool = ...) -> None: ...

class Link(_message.Message):
    __slots__ = ["armature", "center_of_mass", "damping", "friction", "inertia", "mass", "motor", "name", "shape"]
    ARMATURE_FIELD_NUMBER: _ClassVar[int]
    CENTER_OF_MASS_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    INERTIA_FIELD_NUMBER: _ClassVar[int]
    MASS_FIELD_NUMBER: _ClassVar[int]
    MOTOR_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    armature: float
    center_of_mass: _values_pb2.Vec3
    damping: float
    friction: float
    inertia: _rigid_pb2.Inertia
    mass: float
    motor: _joint_pb2.Motor
    name: str
    shape: _shape_pb2.Shape
    def __init__(self, name: _Optional[str] = ..., motor: _Optional[_Union[_joint_pb2.Motor, _Mapping]] = ..., mass: _Optional[float] = ..., center_of_mass: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., inertia: _Optional[_Union[_rigid_pb2.Inertia, _Mapping]] = ..., shape: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., damping: _Optional[float] = ..., friction: _Optional[float] = ..., armature: _Optional[float] = ...) -> None: ...

class Ragdoll(_message.Message):
    __slots__ = ["angular_velocity", "can_sleep", "density", "kinematic", "mass", "self_collision", "strength", "support", "velocity"]
    ANGULAR_VELOCITY_FIELD_NUMBER: _ClassVar[int]
    CAN_SLEEP_FIELD_NUMBER: _ClassVar[int]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    KINEMATIC_FIELD_NUMBER: _ClassVar[int]
    MASS_FIELD_NUMBER: _ClassVar[int]
    SELF_COLLISION_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    SUPPORT_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    angular_velocity: _values_pb2.Vec3
    can_sleep: bool
    density: float
    kinematic: bool
    mass: float
    self_collision: bool
    strength: float
    support: float
    velocity: _values_pb2.Vec3
    def __init__(self, mass: _Optional[float] = ..., density: _Optional[float] = ..., strength: _Optional[float] = ..., support: _Optional[float] = ..., kinematic: bool = ..., self_collision: bool = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., angular_velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., can_sleep: bool = ...) -> None: ...
