from kinema.v1 import motion_pb2 as _motion_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
SURFACE_ROUTE_CUTTING_PLANE: SurfaceRoute
SURFACE_ROUTE_EDGES: SurfaceRoute
SURFACE_ROUTE_SHORTEST: SurfaceRoute
SURFACE_ROUTE_UNSPECIFIED: SurfaceRoute

class Box(_message.Message):
    __slots__ = ["size"]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    size: _values_pb2.Extent3
    def __init__(self, size: _Optional[_Union[_values_pb2.Extent3, _Mapping]] = ...) -> None: ...

class Capsule(_message.Message):
    __slots__ = ["length", "radius"]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    length: float
    radius: float
    def __init__(self, radius: _Optional[float] = ..., length: _Optional[float] = ...) -> None: ...

class Collider(_message.Message):
    __slots__ = ["friction", "hollow", "ignores", "layer", "penalty", "restitution", "rolling_resistance", "sensor", "static_friction"]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    HOLLOW_FIELD_NUMBER: _ClassVar[int]
    IGNORES_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    PENALTY_FIELD_NUMBER: _ClassVar[int]
    RESTITUTION_FIELD_NUMBER: _ClassVar[int]
    ROLLING_RESISTANCE_FIELD_NUMBER: _ClassVar[int]
    SENSOR_FIELD_NUMBER: _ClassVar[int]
    STATIC_FRICTION_FIELD_NUMBER: _ClassVar[int]
    friction: float
    hollow: bool
    ignores: _containers.RepeatedScalarFieldContainer[str]
    layer: str
    penalty: Penalty
    restitution: float
    rolling_resistance: float
    sensor: bool
    static_friction: float
    def __init__(self, friction: _Optional[float] = ..., restitution: _Optional[float] = ..., hollow: bool = ..., static_friction: _Optional[float] = ..., rolling_resistance: _Optional[float] = ..., layer: _Optional[str] = ..., ignores: _Optional[_Iterable[str]] = ..., sensor: bool = ..., penalty: _Optional[_Union[Penalty, _Mapping]] = ...) -> None: ...

class Compound(_message.Message):
    __slots__ = ["parts"]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    parts: _containers.RepeatedCompositeFieldContainer[CompoundPart]
    def __init__(self, parts: _Optional[_Iterable[_Union[CompoundPart, _Mapping]]] = ...) -> None: ...

class CompoundPart(_message.Message):
    __slots__ = ["position", "rotation", "shape"]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    shape: Shape
    def __init__(self, shape: _Optional[_Union[Shape, _Mapping]] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ...) -> None: ...

class Copies(_message.Message):
    __slots__ = ["count", "jitter", "spacing"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    JITTER_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    count: _values_pb2.Count3
    jitter: _values_pb2.Vec3
    spacing: _values_pb2.Extent3
    def __init__(self, count: _Optional[_Union[_values_pb2.Count3, _Mapping]] = ..., spacing: _Optional[_Union[_values_pb2.Extent3, _Mapping]] = ..., jitter: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Curve(_message.Message):
    __slots__ = ["closed", "corners", "interpolation", "over", "points", "radius", "route", "tangents", "tension"]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    CORNERS_FIELD_NUMBER: _ClassVar[int]
    INTERPOLATION_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    TANGENTS_FIELD_NUMBER: _ClassVar[int]
    TENSION_FIELD_NUMBER: _ClassVar[int]
    closed: bool
    corners: _containers.RepeatedScalarFieldContainer[int]
    interpolation: _motion_pb2.Interpolation
    over: Shape
    points: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    radius: float
    route: SurfaceRoute
    tangents: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    tension: float
    def __init__(self, points: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., interpolation: _Optional[_Union[_motion_pb2.Interpolation, str]] = ..., closed: bool = ..., radius: _Optional[float] = ..., tension: _Optional[float] = ..., tangents: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., corners: _Optional[_Iterable[int]] = ..., over: _Optional[_Union[Shape, _Mapping]] = ..., route: _Optional[_Union[SurfaceRoute, str]] = ...) -> None: ...

class Cylinder(_message.Message):
    __slots__ = ["length", "radius"]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    length: float
    radius: float
    def __init__(self, radius: _Optional[float] = ..., length: _Optional[float] = ...) -> None: ...

class Grid(_message.Message):
    __slots__ = ["resolution", "size"]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    resolution: _values_pb2.Count2
    size: _values_pb2.Extent2
    def __init__(self, size: _Optional[_Union[_values_pb2.Extent2, _Mapping]] = ..., resolution: _Optional[_Union[_values_pb2.Count2, _Mapping]] = ...) -> None: ...

class HeightField(_message.Message):
    __slots__ = ["formula", "height", "heights", "image", "resolution", "size"]
    FORMULA_FIELD_NUMBER: _ClassVar[int]
    HEIGHTS_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    formula: str
    height: float
    heights: _containers.RepeatedScalarFieldContainer[float]
    image: str
    resolution: _values_pb2.Count2
    size: _values_pb2.Extent2
    def __init__(self, size: _Optional[_Union[_values_pb2.Extent2, _Mapping]] = ..., resolution: _Optional[_Union[_values_pb2.Count2, _Mapping]] = ..., heights: _Optional[_Iterable[float]] = ..., image: _Optional[str] = ..., formula: _Optional[str] = ..., height: _Optional[float] = ...) -> None: ...

class Hull(_message.Message):
    __slots__ = ["mesh", "points"]
    MESH_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    mesh: Mesh
    points: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    def __init__(self, points: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., mesh: _Optional[_Union[Mesh, _Mapping]] = ...) -> None: ...

class Material(_message.Message):
    __slots__ = ["color", "emissive", "metallic", "refractive_index", "roughness", "texture"]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    EMISSIVE_FIELD_NUMBER: _ClassVar[int]
    METALLIC_FIELD_NUMBER: _ClassVar[int]
    REFRACTIVE_INDEX_FIELD_NUMBER: _ClassVar[int]
    ROUGHNESS_FIELD_NUMBER: _ClassVar[int]
    TEXTURE_FIELD_NUMBER: _ClassVar[int]
    color: _values_pb2.Color
    emissive: _values_pb2.Color
    metallic: float
    refractive_index: float
    roughness: float
    texture: str
    def __init__(self, color: _Optional[_Union[_values_pb2.Color, _Mapping]] = ..., metallic: _Optional[float] = ..., roughness: _Optional[float] = ..., emissive: _Optional[_Union[_values_pb2.Color, _Mapping]] = ..., texture: _Optional[str] = ..., refractive_index: _Optional[float] = ...) -> None: ...

class Mesh(_message.Message):
    __slots__ = ["file", "meters_per_unit", "triangles", "up_axis", "vertices"]
    FILE_FIELD_NUMBER: _ClassVar[int]
    METERS_PER_UNIT_FIELD_NUMBER: _ClassVar[int]
    TRIANGLES_FIELD_NUMBER: _ClassVar[int]
    UP_AXIS_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    file: str
    meters_per_unit: float
    triangles: _containers.RepeatedScalarFieldContainer[int]
    up_axis: _values_pb2.UpAxis
    vertices: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    def __init__(self, file: _Optional[str] = ..., meters_per_unit: _Optional[float] = ..., up_axis: _Optional[_Union[_values_pb2.UpAxis, str]] = ..., vertices: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., triangles: _Optional[_Iterable[int]] = ...) -> None: ...

class Penalty(_message.Message):
    __slots__ = ["damping", "stiffness"]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    damping: float
    stiffness: float
    def __init__(self, stiffness: _Optional[float] = ..., damping: _Optional[float] = ...) -> None: ...

class Plane(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Shape(_message.Message):
    __slots__ = ["box", "capsule", "compound", "curve", "cylinder", "grid", "height_field", "hull", "mesh", "plane", "segments", "sphere"]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CAPSULE_FIELD_NUMBER: _ClassVar[int]
    COMPOUND_FIELD_NUMBER: _ClassVar[int]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    CYLINDER_FIELD_NUMBER: _ClassVar[int]
    GRID_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_FIELD_NUMBER: _ClassVar[int]
    HULL_FIELD_NUMBER: _ClassVar[int]
    MESH_FIELD_NUMBER: _ClassVar[int]
    PLANE_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    SPHERE_FIELD_NUMBER: _ClassVar[int]
    box: Box
    capsule: Capsule
    compound: Compound
    curve: Curve
    cylinder: Cylinder
    grid: Grid
    height_field: HeightField
    hull: Hull
    mesh: Mesh
    plane: Plane
    segments: int
    sphere: Sphere
    def __init__(self, sphere: _Optional[_Union[Sphere, _Mapping]] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., capsule: _Optional[_Union[Capsule, _Mapping]] = ..., cylinder: _Optional[_Union[Cylinder, _Mapping]] = ..., plane: _Optional[_Union[Plane, _Mapping]] = ..., grid: _Optional[_Union[Grid, _Mapping]] = ..., mesh: _Optional[_Union[Mesh, _Mapping]] = ..., curve: _Optional[_Union[Curve, _Mapping]] = ..., hull: _Optional[_Union[Hull, _Mapping]] = ..., compound: _Optional[_Union[Compound, _Mapping]] = ..., height_field: _Optional[_Union[HeightField, _Mapping]] = ..., segments: _Optional[int] = ...) -> None: ...

class Sphere(_message.Message):
    __slots__ = ["radius"]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    radius: float
    def __init__(self, radius: _Optional[float] = ...) -> None: ...

class SurfaceRoute(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
