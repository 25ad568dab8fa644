from kinema.v1 import figure_pb2 as _figure_pb2
from kinema.v1 import motion_pb2 as _motion_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
POSITION_CHANNELS_ADD: PositionChannels
POSITION_CHANNELS_REPLACE: PositionChannels
POSITION_CHANNELS_UNSPECIFIED: PositionChannels
SKINNING_DUAL_QUATERNION: Skinning
SKINNING_LINEAR: Skinning
SKINNING_UNSPECIFIED: Skinning

class Ball(_message.Message):
    __slots__ = ["axis", "max_twist_degrees", "min_twist_degrees", "swing_degrees"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    MAX_TWIST_DEGREES_FIELD_NUMBER: _ClassVar[int]
    MIN_TWIST_DEGREES_FIELD_NUMBER: _ClassVar[int]
    SWING_DEGREES_FIELD_NUMBER: _ClassVar[int]
    axis: _values_pb2.Vec3
    max_twist_degrees: float
    min_twist_degrees: float
    swing_degrees: float
    def __init__(self, axis: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., swing_degrees: _Optional[float] = ..., min_twist_degrees: _Optional[float] = ..., max_twist_degrees: _Optional[float] = ...) -> None: ...

class ClipState(_message.Message):
    __slots__ = ["name", "play"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    name: str
    play: Play
    def __init__(self, name: _Optional[str] = ..., play: _Optional[_Union[Play, _Mapping]] = ...) -> None: ...

class Condition(_message.Message):
    __slots__ = ["above", "below", "property"]
    ABOVE_FIELD_NUMBER: _ClassVar[int]
    BELOW_FIELD_NUMBER: _ClassVar[int]
    PROPERTY_FIELD_NUMBER: _ClassVar[int]
    above: float
    below: float
    property: str
    def __init__(self, property: _Optional[str] = ..., above: _Optional[float] = ..., below: _Optional[float] = ...) -> None: ...

class Fixed(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Gait(_message.Message):
    __slots__ = ["clip", "end", "file", "phase", "retarget", "speed", "start"]
    CLIP_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    RETARGET_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    clip: str
    end: float
    file: str
    phase: float
    retarget: Retarget
    speed: float
    start: float
    def __init__(self, clip: _Optional[str] = ..., file: _Optional[str] = ..., start: _Optional[float] = ..., end: _Optional[float] = ..., speed: _Optional[float] = ..., phase: _Optional[float] = ..., retarget: _Optional[_Union[Retarget, _Mapping]] = ...) -> None: ...

class GaitBlend(_message.Message):
    __slots__ = ["gaits", "speed"]
    GAITS_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    gaits: _containers.RepeatedCompositeFieldContainer[Gait]
    speed: float
    def __init__(self, gaits: _Optional[_Iterable[_Union[Gait, _Mapping]]] = ..., speed: _Optional[float] = ...) -> None: ...

class Hinge(_message.Message):
    __slots__ = ["axis", "max_degrees", "min_degrees"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    MAX_DEGREES_FIELD_NUMBER: _ClassVar[int]
    MIN_DEGREES_FIELD_NUMBER: _ClassVar[int]
    axis: _values_pb2.Vec3
    max_degrees: float
    min_degrees: float
    def __init__(self, axis: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., min_degrees: _Optional[float] = ..., max_degrees: _Optional[float] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ["auto_rig", "body_shape", "file", "humanoid", "joints", "meters_per_unit", "morphs", "position_channels", "skinning", "up_axis"]
    class HumanoidEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class MorphsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    AUTO_RIG_FIELD_NUMBER: _ClassVar[int]
    BODY_SHAPE_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    HUMANOID_FIELD_NUMBER: _ClassVar[int]
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    METERS_PER_UNIT_FIELD_NUMBER: _ClassVar[int]
    MORPHS_FIELD_NUMBER: _ClassVar[int]
    POSITION_CHANNELS_FIELD_NUMBER: _ClassVar[int]
    SKINNING_FIELD_NUMBER: _ClassVar[int]
    UP_AXIS_FIELD_NUMBER: _ClassVar[int]
    auto_rig: _figure_pb2.AutoRig
    body_shape: _figure_pb2.BodyShape
    file: str
    humanoid: _containers.ScalarMap[str, str]
    joints: _containers.RepeatedCompositeFieldContainer[SkeletonJoint]
    meters_per_unit: float
    morphs: _containers.ScalarMap[str, float]
    position_channels: PositionChannels
    skinning: Skinning
    up_axis: _values_pb2.UpAxis
    def __init__(self, file: _Optional[str] = ..., meters_per_unit: _Optional[float] = ..., up_axis: _Optional[_Union[_values_pb2.UpAxis, str]] = ..., morphs: _Optional[_Mapping[str, float]] = ..., position_channels: _Optional[_Union[PositionChannels, str]] = ..., skinning: _Optional[_Union[Skinning, str]] = ..., joints: _Optional[_Iterable[_Union[SkeletonJoint, _Mapping]]] = ..., humanoid: _Optional[_Mapping[str, str]] = ..., auto_rig: _Optional[_Union[_figure_pb2.AutoRig, _Mapping]] = ..., body_shape: _Optional[_Union[_figure_pb2.BodyShape, _Mapping]] = ...) -> None: ...

class Play(_message.Message):
    __slots__ = ["additive", "at", "blend", "clip", "end", "fade", "file", "layers", "mask", "offset", "repeat", "retarget", "root_motion", "speed", "start", "state_machine", "until", "weight"]
    ADDITIVE_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    BLEND_FIELD_NUMBER: _ClassVar[int]
    CLIP_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    EXCEPT_FIELD_NUMBER: _ClassVar[int]
    FADE_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    MASK_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    REPEAT_FIELD_NUMBER: _ClassVar[int]
    RETARGET_FIELD_NUMBER: _ClassVar[int]
    ROOT_MOTION_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STATE_MACHINE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    additive: bool
    at: float
    blend: GaitBlend
    clip: str
    end: float
    fade: float
    file: str
    layers: _containers.RepeatedCompositeFieldContainer[Play]
    mask: _containers.RepeatedScalarFieldContainer[str]
    offset: float
    repeat: _motion_pb2.Repeat
    retarget: Retarget
    root_motion: RootMotion
    speed: float
    start: float
    state_machine: StateMachine
    until: float
    weight: float
    def __init__(self, clip: _Optional[str] = ..., file: _Optional[str] = ..., repeat: _Optional[_Union[_motion_pb2.Repeat, str]] = ..., speed: _Optional[float] = ..., start: _Optional[float] = ..., end: _Optional[float] = ..., offset: _Optional[float] = ..., weight: _Optional[float] = ..., layers: _Optional[_Iterable[_Union[Play, _Mapping]]] = ..., mask: _Optional[_Iterable[str]] = ..., additive: bool = ..., at: _Optional[float] = ..., until: _Optional[float] = ..., fade: _Optional[float] = ..., blend: _Optional[_Union[GaitBlend, _Mapping]] = ..., state_machine: _Optional[_Union[StateMachine, _Mapping]] = ..., root_motion: _Optional[_Union[RootMotion, _Mapping]] = ..., retarget: _Optional[_Union[Retarget, _Mapping]] = ..., **kwargs) -> None: ...

class Retarget(_message.Message):
    __slots__ = ["joints", "plant_feet"]
    class JointsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    PLANT_FEET_FIELD_NUMBER: _ClassVar[int]
    joints: _containers.ScalarMap[str, str]
    plant_feet: bool
    def __init__(self, joints: _Optional[_Mapping[str, str]] = ..., plant_feet: bool = ...) -> None: ...

class RootMotion(_message.Message):
    __slots__ = ["joint", "turn", "vertical"]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    VERTICAL_FIELD_NUMBER: _ClassVar[int]
    joint: str
    turn: bool
    vertical: bool
    def __init__(self, joint: _Optional[str] = ..., vertical: bool = ..., turn: bool = ...) -> None: ...

class Skeleton(_message.Message):
    __slots__ = ["humanoid", "joints"]
    class HumanoidEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    HUMANOID_FIELD_NUMBER: _ClassVar[int]
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    humanoid: _containers.ScalarMap[str, str]
    joints: _containers.RepeatedCompositeFieldContainer[SkeletonJoint]
    def __init__(self, joints: _Optional[_Iterable[_Union[SkeletonJoint, _Mapping]]] = ..., humanoid: _Optional[_Mapping[str, str]] = ...) -> None: ...

class SkeletonJoint(_message.Message):
    __slots__ = ["ball", "fixed", "hinge", "name", "offset", "parent", "rotation", "slider", "two_axis"]
    BALL_FIELD_NUMBER: _ClassVar[int]
    FIXED_FIELD_NUMBER: _ClassVar[int]
    HINGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SLIDER_FIELD_NUMBER: _ClassVar[int]
    TWO_AXIS_FIELD_NUMBER: _ClassVar[int]
    ball: Ball
    fixed: Fixed
    hinge: Hinge
    name: str
    offset: _values_pb2.Vec3
    parent: str
    rotation: _values_pb2.Rotation
    slider: Slider
    two_axis: TwoAxis
    def __init__(self, name: _Optional[str] = ..., parent: _Optional[str] = ..., offset: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., hinge: _Optional[_Union[Hinge, _Mapping]] = ..., slider: _Optional[_Union[Slider, _Mapping]] = ..., two_axis: _Optional[_Union[TwoAxis, _Mapping]] = ..., ball: _Optional[_Union[Ball, _Mapping]] = ..., fixed: _Optional[_Union[Fixed, _Mapping]] = ...) -> None: ...

class Slider(_message.Message):
    __slots__ = ["axis", "max_distance", "min_distance"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    MAX_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    MIN_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    axis: _values_pb2.Vec3
    max_distance: float
    min_distance: float
    def __init__(self, axis: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., min_distance: _Optional[float] = ..., max_distance: _Optional[float] = ...) -> None: ...

class StateMachine(_message.Message):
    __slots__ = ["states", "transitions"]
    STATES_FIELD_NUMBER: _ClassVar[int]
    TRANSITIONS_FIELD_NUMBER: _ClassVar[int]
    states: _containers.RepeatedCompositeFieldContainer[ClipState]
    transitions: _containers.RepeatedCompositeFieldContainer[Transition]
    def __init__(self, states: _Optional[_Iterable[_Union[ClipState, _Mapping]]] = ..., transitions: _Optional[_Iterable[_Union[Transition, _Mapping]]] = ...) -> None: ...

class Transition(_message.Message):
    __slots__ = ["at_end", "fade", "in_phase", "to", "when"]
    AT_END_FIELD_NUMBER: _ClassVar[int]
    FADE_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    IN_PHASE_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    at_end: bool
    fade: float
    in_phase: bool
    to: str
    when: _containers.RepeatedCompositeFieldContainer[Condition]
    def __init__(self, to: _Optional[str] = ..., when: _Optional[_Iterable[_Union[Condition, _Mapping]]] = ..., at_end: bool = ..., fade: _Optional[float] = ..., in_phase: bool = ..., **kwargs) -> None: ...

class TwoAxis(_message.Message):
    __slots__ = ["first", "second"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    first: Hinge
    second: Hinge
    def __init__(self, first: _Optional[_Union[Hinge, _Mapping]] = ..., second: _Optional[_Union[Hinge, _Mapping]] = ...) -> None: ...

class Skinning(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class PositionChannels(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
