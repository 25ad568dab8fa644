from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

BODY_SIDE_LEFT: BodySide
BODY_SIDE_RIGHT: BodySide
BODY_SIDE_UNSPECIFIED: BodySide
DESCRIPTOR: _descriptor.FileDescriptor
WALK_METHOD_KINEMATIC: WalkMethod
WALK_METHOD_TELESCOPING: WalkMethod
WALK_METHOD_UNSPECIFIED: WalkMethod

class Attachment(_message.Message):
    __slots__ = ["joint", "position"]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    joint: str
    position: _values_pb2.Vec3
    def __init__(self, joint: _Optional[str] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class AutoRig(_message.Message):
    __slots__ = ["cells", "joints"]
    class JointsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _values_pb2.Vec3
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...
    CELLS_FIELD_NUMBER: _ClassVar[int]
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    cells: int
    joints: _containers.MessageMap[str, _values_pb2.Vec3]
    def __init__(self, joints: _Optional[_Mapping[str, _values_pb2.Vec3]] = ..., cells: _Optional[int] = ...) -> None: ...

class BodyForces(_message.Message):
    __slots__ = ["mass"]
    MASS_FIELD_NUMBER: _ClassVar[int]
    mass: float
    def __init__(self, mass: _Optional[float] = ...) -> None: ...

class BodyShape(_message.Message):
    __slots__ = ["bodies", "components", "fit", "poses"]
    BODIES_FIELD_NUMBER: _ClassVar[int]
    COMPONENTS_FIELD_NUMBER: _ClassVar[int]
    FIT_FIELD_NUMBER: _ClassVar[int]
    POSES_FIELD_NUMBER: _ClassVar[int]
    bodies: _containers.RepeatedScalarFieldContainer[str]
    components: _containers.RepeatedScalarFieldContainer[float]
    fit: str
    poses: _containers.RepeatedCompositeFieldContainer[PoseExample]
    def __init__(self, bodies: _Optional[_Iterable[str]] = ..., poses: _Optional[_Iterable[_Union[PoseExample, _Mapping]]] = ..., components: _Optional[_Iterable[float]] = ..., fit: _Optional[str] = ...) -> None: ...

class DrivenJoint(_message.Message):
    __slots__ = ["axis", "center", "damping", "joint", "mass", "max_degrees", "min_degrees"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    CENTER_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    MASS_FIELD_NUMBER: _ClassVar[int]
    MAX_DEGREES_FIELD_NUMBER: _ClassVar[int]
    MIN_DEGREES_FIELD_NUMBER: _ClassVar[int]
    axis: _values_pb2.Vec3
    center: _values_pb2.Vec3
    damping: float
    joint: str
    mass: float
    max_degrees: float
    min_degrees: float
    def __init__(self, joint: _Optional[str] = ..., axis: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., min_degrees: _Optional[float] = ..., max_degrees: _Optional[float] = ..., mass: _Optional[float] = ..., center: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., damping: _Optional[float] = ...) -> None: ...

class Muscle(_message.Message):
    __slots__ = ["activation", "insertion", "name", "origin", "radius", "strength", "tendon"]
    ACTIVATION_FIELD_NUMBER: _ClassVar[int]
    INSERTION_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    TENDON_FIELD_NUMBER: _ClassVar[int]
    activation: float
    insertion: Attachment
    name: str
    origin: Attachment
    radius: float
    strength: float
    tendon: float
    def __init__(self, name: _Optional[str] = ..., origin: _Optional[_Union[Attachment, _Mapping]] = ..., insertion: _Optional[_Union[Attachment, _Mapping]] = ..., radius: _Optional[float] = ..., tendon: _Optional[float] = ..., activation: _Optional[float] = ..., strength: _Optional[float] = ...) -> None: ...

class Musculature(_message.Message):
    __slots__ = ["driven", "muscles", "visible"]
    DRIVEN_FIELD_NUMBER: _ClassVar[int]
    MUSCLES_FIELD_NUMBER: _ClassVar[int]
    VISIBLE_FIELD_NUMBER: _ClassVar[int]
    driven: _containers.RepeatedCompositeFieldContainer[DrivenJoint]
    muscles: _containers.RepeatedCompositeFieldContainer[Muscle]
    visible: bool
    def __init__(self, muscles: _Optional[_Iterable[_Union[Muscle, _Mapping]]] = ..., driven: _Optional[_Iterable[_Union[DrivenJoint, _Mapping]]] = ..., visible: bool = ...) -> None: ...

class PoseExample(_message.Message):
    __slots__ = ["file", "joints"]
    class JointsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _values_pb2.Rotation
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ...) -> None: ...
    FILE_FIELD_NUMBER: _ClassVar[int]
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    file: str
    joints: _containers.MessageMap[str, _values_pb2.Rotation]
    def __init__(self, file: _Optional[str] = ..., joints: _Optional[_Mapping[str, _values_pb2.Rotation]] = ...) -> None: ...

class Reach(_message.Message):
    __slots__ = ["avoid", "back_strength", "clearance", "elbow_degrees", "elbow_strength", "load", "orient", "shoulder_strength", "side", "speed", "target", "torso_degrees", "weight"]
    AVOID_FIELD_NUMBER: _ClassVar[int]
    BACK_STRENGTH_FIELD_NUMBER: _ClassVar[int]
    CLEARANCE_FIELD_NUMBER: _ClassVar[int]
    ELBOW_DEGREES_FIELD_NUMBER: _ClassVar[int]
    ELBOW_STRENGTH_FIELD_NUMBER: _ClassVar[int]
    LOAD_FIELD_NUMBER: _ClassVar[int]
    ORIENT_FIELD_NUMBER: _ClassVar[int]
    SHOULDER_STRENGTH_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TORSO_DEGREES_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    avoid: _containers.RepeatedScalarFieldContainer[str]
    back_strength: float
    clearance: float
    elbow_degrees: float
    elbow_strength: float
    load: float
    orient: bool
    shoulder_strength: float
    side: BodySide
    speed: float
    target: str
    torso_degrees: float
    weight: float
    def __init__(self, side: _Optional[_Union[BodySide, str]] = ..., target: _Optional[str] = ..., avoid: _Optional[_Iterable[str]] = ..., clearance: _Optional[float] = ..., speed: _Optional[float] = ..., torso_degrees: _Optional[float] = ..., elbow_degrees: _Optional[float] = ..., orient: bool = ..., load: _Optional[float] = ..., shoulder_strength: _Optional[float] = ..., elbow_strength: _Optional[float] = ..., back_strength: _Optional[float] = ..., weight: _Optional[float] = ...) -> None: ...

class Walk(_message.Message):
    __slots__ = ["arm_swing", "ground", "leave_arms", "method", "speed", "stride", "sway"]
    ARM_SWING_FIELD_NUMBER: _ClassVar[int]
    GROUND_FIELD_NUMBER: _ClassVar[int]
    LEAVE_ARMS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    STRIDE_FIELD_NUMBER: _ClassVar[int]
    SWAY_FIELD_NUMBER: _ClassVar[int]
    arm_swing: float
    ground: _containers.RepeatedScalarFieldContainer[str]
    leave_arms: bool
    method: WalkMethod
    speed: float
    stride: float
    sway: float
    def __init__(self, speed: _Optional[float] = ..., ground: _Optional[_Iterable[str]] = ..., method: _Optional[_Union[WalkMethod, str]] = ..., stride: _Optional[float] = ..., arm_swing: _Optional[float] = ..., sway: _Optional[float] = ..., leave_arms: bool = ...) -> None: ...

class WalkMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class BodySide(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
