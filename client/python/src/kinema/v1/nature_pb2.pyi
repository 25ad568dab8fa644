from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Ifs(_message.Message):
    __slots__ = ["count", "maps", "radius"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    MAPS_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    count: int
    maps: _containers.RepeatedCompositeFieldContainer[IfsMap]
    radius: float
    def __init__(self, maps: _Optional[_Iterable[_Union[IfsMap, _Mapping]]] = ..., count: _Optional[int] = ..., radius: _Optional[float] = ...) -> None: ...

class IfsMap(_message.Message):
    __slots__ = ["color", "position", "rotation", "scale", "weight", "x", "y", "z"]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    color: _values_pb2.Color
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    scale: _values_pb2.Extent3
    weight: float
    x: _values_pb2.Vec3
    y: _values_pb2.Vec3
    z: _values_pb2.Vec3
    def __init__(self, x: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., y: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., z: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., scale: _Optional[_Union[_values_pb2.Extent3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., weight: _Optional[float] = ..., color: _Optional[_Union[_values_pb2.Color, _Mapping]] = ...) -> None: ...

class Plant(_message.Message):
    __slots__ = ["axiom", "constants", "curves", "degrees", "flexibility", "generations", "growth", "gustiness", "leaf_color", "leaf_size", "length", "radius", "rules", "sides", "tropism"]
    class ConstantsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    AXIOM_FIELD_NUMBER: _ClassVar[int]
    CONSTANTS_FIELD_NUMBER: _ClassVar[int]
    CURVES_FIELD_NUMBER: _ClassVar[int]
    DEGREES_FIELD_NUMBER: _ClassVar[int]
    FLEXIBILITY_FIELD_NUMBER: _ClassVar[int]
    GENERATIONS_FIELD_NUMBER: _ClassVar[int]
    GROWTH_FIELD_NUMBER: _ClassVar[int]
    GUSTINESS_FIELD_NUMBER: _ClassVar[int]
    LEAF_COLOR_FIELD_NUMBER: _ClassVar[int]
    LEAF_SIZE_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SIDES_FIELD_NUMBER: _ClassVar[int]
    TROPISM_FIELD_NUMBER: _ClassVar[int]
    axiom: str
    constants: _containers.ScalarMap[str, float]
    curves: bool
    degrees: float
    flexibility: float
    generations: int
    growth: float
    gustiness: float
    leaf_color: _values_pb2.Color
    leaf_size: float
    length: float
    radius: float
    rules: _containers.RepeatedCompositeFieldContainer[PlantRule]
    sides: int
    tropism: _values_pb2.Vec3
    def __init__(self, axiom: _Optional[str] = ..., rules: _Optional[_Iterable[_Union[PlantRule, _Mapping]]] = ..., generations: _Optional[int] = ..., constants: _Optional[_Mapping[str, float]] = ..., growth: _Optional[float] = ..., length: _Optional[float] = ..., degrees: _Optional[float] = ..., radius: _Optional[float] = ..., tropism: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., leaf_size: _Optional[float] = ..., leaf_color: _Optional[_Union[_values_pb2.Color, _Mapping]] = ..., curves: bool = ..., sides: _Optional[int] = ..., flexibility: _Optional[float] = ..., gustiness: _Optional[float] = ...) -> None: ...

class PlantRule(_message.Message):
    __slots__ = ["to", "weight", "when"]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    to: str
    weight: float
    when: str
    def __init__(self, to: _Optional[str] = ..., when: _Optional[str] = ..., weight: _Optional[float] = ..., **kwargs) -> None: ...
