from kinema.v1 import shape_pb2 as _shape_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

CAGE_COORDINATES_BARYCENTRIC: CageCoordinates
CAGE_COORDINATES_GREEN: CageCoordinates
CAGE_COORDINATES_MEAN_VALUE: CageCoordinates
CAGE_COORDINATES_UNSPECIFIED: CageCoordinates
CAGE_COORDINATES_WACHSPRESS: CageCoordinates
CONTROL_BASIS_BEZIER: ControlBasis
CONTROL_BASIS_BSPLINE: ControlBasis
CONTROL_BASIS_LINEAR: ControlBasis
CONTROL_BASIS_UNSPECIFIED: ControlBasis
DESCRIPTOR: _descriptor.FileDescriptor
IMPLICIT_OPERATION_BLEND: ImplicitOperation
IMPLICIT_OPERATION_INTERSECT: ImplicitOperation
IMPLICIT_OPERATION_SUBTRACT: ImplicitOperation
IMPLICIT_OPERATION_UNION: ImplicitOperation
IMPLICIT_OPERATION_UNSPECIFIED: ImplicitOperation
MORPH_METHOD_DISTANCE: MorphMethod
MORPH_METHOD_PATCHES: MorphMethod
MORPH_METHOD_RAYS: MorphMethod
MORPH_METHOD_SLICES: MorphMethod
MORPH_METHOD_SPHERE: MorphMethod
MORPH_METHOD_UNSPECIFIED: MorphMethod
PULL_FALLOFF_LINEAR: PullFalloff
PULL_FALLOFF_SHARP: PullFalloff
PULL_FALLOFF_SMOOTH: PullFalloff
PULL_FALLOFF_UNSPECIFIED: PullFalloff
SUBDIVISION_SCHEME_CATMULL_CLARK: SubdivisionScheme
SUBDIVISION_SCHEME_LOOP: SubdivisionScheme
SUBDIVISION_SCHEME_UNSPECIFIED: SubdivisionScheme

class Bend(_message.Message):
    __slots__ = ["degrees", "to"]
    DEGREES_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    degrees: float
    to: float
    def __init__(self, degrees: _Optional[float] = ..., to: _Optional[float] = ..., **kwargs) -> None: ...

class Cage(_message.Message):
    __slots__ = ["coordinates", "deformers", "moves", "offsets", "points", "shape"]
    COORDINATES_FIELD_NUMBER: _ClassVar[int]
    DEFORMERS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    OFFSETS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    coordinates: CageCoordinates
    deformers: _containers.RepeatedCompositeFieldContainer[Deformer]
    moves: _containers.RepeatedCompositeFieldContainer[ControlMove]
    offsets: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    points: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    shape: _shape_pb2.Shape
    def __init__(self, points: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., shape: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., coordinates: _Optional[_Union[CageCoordinates, str]] = ..., offsets: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., moves: _Optional[_Iterable[_Union[ControlMove, _Mapping]]] = ..., deformers: _Optional[_Iterable[_Union[Deformer, _Mapping]]] = ...) -> None: ...

class ControlMove(_message.Message):
    __slots__ = ["by", "points"]
    BY_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    by: _values_pb2.Vec3
    points: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, points: _Optional[_Iterable[int]] = ..., by: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Crease(_message.Message):
    __slots__ = ["sharpness", "vertices"]
    SHARPNESS_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    sharpness: float
    vertices: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, vertices: _Optional[_Iterable[int]] = ..., sharpness: _Optional[float] = ...) -> None: ...

class Deformer(_message.Message):
    __slots__ = ["bend", "cage", "carrier", "formula", "handles", "key_shapes", "lattice", "morph", "polyline", "position", "pull", "rotation", "strength", "subdivide", "taper", "twist"]
    BEND_FIELD_NUMBER: _ClassVar[int]
    CAGE_FIELD_NUMBER: _ClassVar[int]
    CARRIER_FIELD_NUMBER: _ClassVar[int]
    FORMULA_FIELD_NUMBER: _ClassVar[int]
    HANDLES_FIELD_NUMBER: _ClassVar[int]
    KEY_SHAPES_FIELD_NUMBER: _ClassVar[int]
    LATTICE_FIELD_NUMBER: _ClassVar[int]
    MORPH_FIELD_NUMBER: _ClassVar[int]
    POLYLINE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    PULL_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    SUBDIVIDE_FIELD_NUMBER: _ClassVar[int]
    TAPER_FIELD_NUMBER: _ClassVar[int]
    TWIST_FIELD_NUMBER: _ClassVar[int]
    bend: Bend
    cage: Cage
    carrier: str
    formula: WarpFormula
    handles: Handles
    key_shapes: KeyShapes
    lattice: Lattice
    morph: Morph
    polyline: Polyline
    position: _values_pb2.Vec3
    pull: Pull
    rotation: _values_pb2.Rotation
    strength: float
    subdivide: Subdivide
    taper: Taper
    twist: Twist
    def __init__(self, pull: _Optional[_Union[Pull, _Mapping]] = ..., taper: _Optional[_Union[Taper, _Mapping]] = ..., twist: _Optional[_Union[Twist, _Mapping]] = ..., bend: _Optional[_Union[Bend, _Mapping]] = ..., formula: _Optional[_Union[WarpFormula, _Mapping]] = ..., lattice: _Optional[_Union[Lattice, _Mapping]] = ..., polyline: _Optional[_Union[Polyline, _Mapping]] = ..., cage: _Optional[_Union[Cage, _Mapping]] = ..., handles: _Optional[_Union[Handles, _Mapping]] = ..., subdivide: _Optional[_Union[Subdivide, _Mapping]] = ..., key_shapes: _Optional[_Union[KeyShapes, _Mapping]] = ..., morph: _Optional[_Union[Morph, _Mapping]] = ..., strength: _Optional[float] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., carrier: _Optional[str] = ...) -> None: ...

class FeatureLine(_message.Message):
    __slots__ = ["end", "start"]
    END_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    end: ImageMatch
    start: ImageMatch
    def __init__(self, start: _Optional[_Union[ImageMatch, _Mapping]] = ..., end: _Optional[_Union[ImageMatch, _Mapping]] = ...) -> None: ...

class Handle(_message.Message):
    __slots__ = ["carrier", "offset", "parent", "position", "rotation", "scale", "tip"]
    CARRIER_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    TIP_FIELD_NUMBER: _ClassVar[int]
    carrier: str
    offset: _values_pb2.Vec3
    parent: int
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    scale: _values_pb2.Extent3
    tip: _values_pb2.Vec3
    def __init__(self, position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., tip: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., offset: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., scale: _Optional[_Union[_values_pb2.Extent3, _Mapping]] = ..., parent: _Optional[int] = ..., carrier: _Optional[str] = ...) -> None: ...

class Handles(_message.Message):
    __slots__ = ["cells", "edges", "points"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    cells: int
    edges: _containers.RepeatedScalarFieldContainer[int]
    points: _containers.RepeatedCompositeFieldContainer[Handle]
    def __init__(self, points: _Optional[_Iterable[_Union[Handle, _Mapping]]] = ..., edges: _Optional[_Iterable[int]] = ..., cells: _Optional[int] = ...) -> None: ...

class Image(_message.Message):
    __slots__ = ["file", "morph", "resolution", "width"]
    FILE_FIELD_NUMBER: _ClassVar[int]
    MORPH_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    file: str
    morph: ImageMorph
    resolution: int
    width: float
    def __init__(self, file: _Optional[str] = ..., width: _Optional[float] = ..., resolution: _Optional[int] = ..., morph: _Optional[_Union[ImageMorph, _Mapping]] = ...) -> None: ...

class ImageMatch(_message.Message):
    __slots__ = ["to"]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    to: _values_pb2.Vec2
    def __init__(self, to: _Optional[_Union[_values_pb2.Vec2, _Mapping]] = ..., **kwargs) -> None: ...

class ImageMorph(_message.Message):
    __slots__ = ["amount", "columns", "grid", "lines", "to"]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    GRID_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    amount: float
    columns: int
    grid: _containers.RepeatedCompositeFieldContainer[ImageMatch]
    lines: _containers.RepeatedCompositeFieldContainer[FeatureLine]
    to: str
    def __init__(self, to: _Optional[str] = ..., amount: _Optional[float] = ..., grid: _Optional[_Iterable[_Union[ImageMatch, _Mapping]]] = ..., columns: _Optional[int] = ..., lines: _Optional[_Iterable[_Union[FeatureLine, _Mapping]]] = ...) -> None: ...

class Implicit(_message.Message):
    __slots__ = ["parts", "spacing", "volume"]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    VOLUME_FIELD_NUMBER: _ClassVar[int]
    parts: _containers.RepeatedCompositeFieldContainer[ImplicitPart]
    spacing: float
    volume: bool
    def __init__(self, parts: _Optional[_Iterable[_Union[ImplicitPart, _Mapping]]] = ..., spacing: _Optional[float] = ..., volume: bool = ...) -> None: ...

class ImplicitGroup(_message.Message):
    __slots__ = ["parts"]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    parts: _containers.RepeatedCompositeFieldContainer[ImplicitPart]
    def __init__(self, parts: _Optional[_Iterable[_Union[ImplicitPart, _Mapping]]] = ...) -> None: ...

class ImplicitPart(_message.Message):
    __slots__ = ["amount", "box", "capsule", "carrier", "cylinder", "group", "mesh", "metaballs", "operation", "plane", "position", "rotation", "rounding", "shell", "smoothness", "sphere", "torus"]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CAPSULE_FIELD_NUMBER: _ClassVar[int]
    CARRIER_FIELD_NUMBER: _ClassVar[int]
    CYLINDER_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    MESH_FIELD_NUMBER: _ClassVar[int]
    METABALLS_FIELD_NUMBER: _ClassVar[int]
    OPERATION_FIELD_NUMBER: _ClassVar[int]
    PLANE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    ROUNDING_FIELD_NUMBER: _ClassVar[int]
    SHELL_FIELD_NUMBER: _ClassVar[int]
    SMOOTHNESS_FIELD_NUMBER: _ClassVar[int]
    SPHERE_FIELD_NUMBER: _ClassVar[int]
    TORUS_FIELD_NUMBER: _ClassVar[int]
    amount: float
    box: _shape_pb2.Box
    capsule: _shape_pb2.Capsule
    carrier: str
    cylinder: _shape_pb2.Cylinder
    group: ImplicitGroup
    mesh: _shape_pb2.Mesh
    metaballs: Metaballs
    operation: ImplicitOperation
    plane: _shape_pb2.Plane
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    rounding: float
    shell: float
    smoothness: float
    sphere: _shape_pb2.Sphere
    torus: Torus
    def __init__(self, sphere: _Optional[_Union[_shape_pb2.Sphere, _Mapping]] = ..., box: _Optional[_Union[_shape_pb2.Box, _Mapping]] = ..., capsule: _Optional[_Union[_shape_pb2.Capsule, _Mapping]] = ..., cylinder: _Optional[_Union[_shape_pb2.Cylinder, _Mapping]] = ..., plane: _Optional[_Union[_shape_pb2.Plane, _Mapping]] = ..., torus: _Optional[_Union[Torus, _Mapping]] = ..., metaballs: _Optional[_Union[Metaballs, _Mapping]] = ..., mesh: _Optional[_Union[_shape_pb2.Mesh, _Mapping]] = ..., group: _Optional[_Union[ImplicitGroup, _Mapping]] = ..., operation: _Optional[_Union[ImplicitOperation, str]] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., carrier: _Optional[str] = ..., smoothness: _Optional[float] = ..., amount: _Optional[float] = ..., rounding: _Optional[float] = ..., shell: _Optional[float] = ...) -> None: ...

class KeyShape(_message.Message):
    __slots__ = ["shape", "weight"]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    shape: _shape_pb2.Shape
    weight: float
    def __init__(self, shape: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., weight: _Optional[float] = ...) -> None: ...

class KeyShapes(_message.Message):
    __slots__ = ["keys"]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    keys: _containers.RepeatedCompositeFieldContainer[KeyShape]
    def __init__(self, keys: _Optional[_Iterable[_Union[KeyShape, _Mapping]]] = ...) -> None: ...

class Lattice(_message.Message):
    __slots__ = ["basis", "deformers", "fade", "moves", "offsets", "resolution", "size"]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    DEFORMERS_FIELD_NUMBER: _ClassVar[int]
    FADE_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    OFFSETS_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    basis: ControlBasis
    deformers: _containers.RepeatedCompositeFieldContainer[Deformer]
    fade: float
    moves: _containers.RepeatedCompositeFieldContainer[ControlMove]
    offsets: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    resolution: _values_pb2.Count3
    size: _values_pb2.Extent3
    def __init__(self, size: _Optional[_Union[_values_pb2.Extent3, _Mapping]] = ..., resolution: _Optional[_Union[_values_pb2.Count3, _Mapping]] = ..., basis: _Optional[_Union[ControlBasis, str]] = ..., fade: _Optional[float] = ..., offsets: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., moves: _Optional[_Iterable[_Union[ControlMove, _Mapping]]] = ..., deformers: _Optional[_Iterable[_Union[Deformer, _Mapping]]] = ...) -> None: ...

class Metaball(_message.Message):
    __slots__ = ["position", "radius", "strength"]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    position: _values_pb2.Vec3
    radius: float
    strength: float
    def __init__(self, position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., radius: _Optional[float] = ..., strength: _Optional[float] = ...) -> None: ...

class Metaballs(_message.Message):
    __slots__ = ["balls", "reach"]
    BALLS_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    balls: _containers.RepeatedCompositeFieldContainer[Metaball]
    reach: float
    def __init__(self, balls: _Optional[_Iterable[_Union[Metaball, _Mapping]]] = ..., reach: _Optional[float] = ...) -> None: ...

class Morph(_message.Message):
    __slots__ = ["amount", "axis", "method", "moving_points", "resolution", "to"]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MOVING_POINTS_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    amount: float
    axis: _values_pb2.UpAxis
    method: MorphMethod
    moving_points: _containers.RepeatedCompositeFieldContainer[MovingPoint]
    resolution: int
    to: _shape_pb2.Shape
    def __init__(self, to: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., amount: _Optional[float] = ..., method: _Optional[_Union[MorphMethod, str]] = ..., resolution: _Optional[int] = ..., axis: _Optional[_Union[_values_pb2.UpAxis, str]] = ..., moving_points: _Optional[_Iterable[_Union[MovingPoint, _Mapping]]] = ...) -> None: ...

class MovingPoint(_message.Message):
    __slots__ = ["to", "via"]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    VIA_FIELD_NUMBER: _ClassVar[int]
    to: float
    via: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    def __init__(self, to: _Optional[float] = ..., via: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., **kwargs) -> None: ...

class Patch(_message.Message):
    __slots__ = ["basis", "deformers", "details", "moves", "offsets", "points", "resolution", "segments", "size"]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    DEFORMERS_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    OFFSETS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    basis: ControlBasis
    deformers: _containers.RepeatedCompositeFieldContainer[Deformer]
    details: _containers.RepeatedCompositeFieldContainer[PatchDetail]
    moves: _containers.RepeatedCompositeFieldContainer[ControlMove]
    offsets: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    points: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    resolution: _values_pb2.Count2
    segments: int
    size: _values_pb2.Extent2
    def __init__(self, basis: _Optional[_Union[ControlBasis, str]] = ..., resolution: _Optional[_Union[_values_pb2.Count2, _Mapping]] = ..., size: _Optional[_Union[_values_pb2.Extent2, _Mapping]] = ..., points: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., offsets: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., moves: _Optional[_Iterable[_Union[ControlMove, _Mapping]]] = ..., deformers: _Optional[_Iterable[_Union[Deformer, _Mapping]]] = ..., details: _Optional[_Iterable[_Union[PatchDetail, _Mapping]]] = ..., segments: _Optional[int] = ...) -> None: ...

class PatchDetail(_message.Message):
    __slots__ = ["level", "offset", "point"]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    level: int
    offset: _values_pb2.Vec3
    point: _values_pb2.Count2
    def __init__(self, level: _Optional[int] = ..., point: _Optional[_Union[_values_pb2.Count2, _Mapping]] = ..., offset: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Polyline(_message.Message):
    __slots__ = ["deformers", "moves", "offsets", "points", "radius"]
    DEFORMERS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    OFFSETS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    deformers: _containers.RepeatedCompositeFieldContainer[Deformer]
    moves: _containers.RepeatedCompositeFieldContainer[ControlMove]
    offsets: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    points: _containers.RepeatedCompositeFieldContainer[_values_pb2.Vec3]
    radius: float
    def __init__(self, points: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., radius: _Optional[float] = ..., offsets: _Optional[_Iterable[_Union[_values_pb2.Vec3, _Mapping]]] = ..., moves: _Optional[_Iterable[_Union[ControlMove, _Mapping]]] = ..., deformers: _Optional[_Iterable[_Union[Deformer, _Mapping]]] = ...) -> None: ...

class Pull(_message.Message):
    __slots__ = ["falloff", "offset", "over_surface", "radius"]
    FALLOFF_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    OVER_SURFACE_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    falloff: PullFalloff
    offset: _values_pb2.Vec3
    over_surface: bool
    radius: float
    def __init__(self, offset: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., radius: _Optional[float] = ..., falloff: _Optional[_Union[PullFalloff, str]] = ..., over_surface: bool = ...) -> None: ...

class Subdivide(_message.Message):
    __slots__ = ["crease_degrees", "creases", "levels", "round_corners", "scheme"]
    CREASES_FIELD_NUMBER: _ClassVar[int]
    CREASE_DEGREES_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    ROUND_CORNERS_FIELD_NUMBER: _ClassVar[int]
    SCHEME_FIELD_NUMBER: _ClassVar[int]
    crease_degrees: float
    creases: _containers.RepeatedCompositeFieldContainer[Crease]
    levels: int
    round_corners: bool
    scheme: SubdivisionScheme
    def __init__(self, scheme: _Optional[_Union[SubdivisionScheme, str]] = ..., levels: _Optional[int] = ..., creases: _Optional[_Iterable[_Union[Crease, _Mapping]]] = ..., crease_degrees: _Optional[float] = ..., round_corners: bool = ...) -> None: ...

class Taper(_message.Message):
    __slots__ = ["factor", "to"]
    FACTOR_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    factor: float
    to: float
    def __init__(self, factor: _Optional[float] = ..., to: _Optional[float] = ..., **kwargs) -> None: ...

class Torus(_message.Message):
    __slots__ = ["radius", "tube_radius"]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    TUBE_RADIUS_FIELD_NUMBER: _ClassVar[int]
    radius: float
    tube_radius: float
    def __init__(self, radius: _Optional[float] = ..., tube_radius: _Optional[float] = ...) -> None: ...

class Twist(_message.Message):
    __slots__ = ["degrees", "to"]
    DEGREES_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    degrees: float
    to: float
    def __init__(self, degrees: _Optional[float] = ..., to: _Optional[float] = ..., **kwargs) -> None: ...

class WarpFormula(_message.Message):
    __slots__ = ["position", "values"]
    class ValuesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    POSITION_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    position: str
    values: _containers.ScalarMap[str, float]
    def __init__(self, position: _Optional[str] = ..., values: _Optional[_Mapping[str, float]] = ...) -> None: ...

class PullFalloff(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class ControlBasis(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class CageCoordinates(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class SubdivisionScheme(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class MorphMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class ImplicitOperation(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
