from kinema.v1 import camera_pb2 as _camera_pb2
from kinema.v1 import event_pb2 as _event_pb2
from kinema.v1 import resource_pb2 as _resource_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
SHAPE_KIND_BOX: ShapeKind
SHAPE_KIND_CAPSULE: ShapeKind
SHAPE_KIND_CYLINDER: ShapeKind
SHAPE_KIND_PLANE: ShapeKind
SHAPE_KIND_SPHERE: ShapeKind
SHAPE_KIND_UNSPECIFIED: ShapeKind

class CameraDrawable(_message.Message):
    __slots__ = ["aspect", "far", "field_of_view_degrees", "near"]
    ASPECT_FIELD_NUMBER: _ClassVar[int]
    FAR_FIELD_NUMBER: _ClassVar[int]
    FIELD_OF_VIEW_DEGREES_FIELD_NUMBER: _ClassVar[int]
    NEAR_FIELD_NUMBER: _ClassVar[int]
    aspect: float
    far: float
    field_of_view_degrees: float
    near: float
    def __init__(self, field_of_view_degrees: _Optional[float] = ..., aspect: _Optional[float] = ..., near: _Optional[float] = ..., far: _Optional[float] = ...) -> None: ...

class CompactNodes(_message.Message):
    __slots__ = ["data", "is_difference"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    IS_DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    is_difference: bool
    def __init__(self, is_difference: bool = ..., data: _Optional[bytes] = ...) -> None: ...

class CurvesDrawable(_message.Message):
    __slots__ = ["geometry", "radius", "vertices"]
    GEOMETRY_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    geometry: int
    radius: float
    vertices: Vertices
    def __init__(self, geometry: _Optional[int] = ..., radius: _Optional[float] = ..., vertices: _Optional[_Union[Vertices, _Mapping]] = ...) -> None: ...

class Drawable(_message.Message):
    __slots__ = ["appearance", "camera", "curves", "image", "instances", "light", "mesh", "points", "shape", "skeleton", "volume"]
    APPEARANCE_FIELD_NUMBER: _ClassVar[int]
    CAMERA_FIELD_NUMBER: _ClassVar[int]
    CURVES_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    INSTANCES_FIELD_NUMBER: _ClassVar[int]
    LIGHT_FIELD_NUMBER: _ClassVar[int]
    MESH_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SKELETON_FIELD_NUMBER: _ClassVar[int]
    VOLUME_FIELD_NUMBER: _ClassVar[int]
    appearance: _resource_pb2.Appearance
    camera: CameraDrawable
    curves: CurvesDrawable
    image: ImageDrawable
    instances: Instances
    light: LightDrawable
    mesh: MeshDrawable
    points: PointsDrawable
    shape: ShapeDrawable
    skeleton: SkeletonDrawable
    volume: VolumeDrawable
    def __init__(self, appearance: _Optional[_Union[_resource_pb2.Appearance, _Mapping]] = ..., instances: _Optional[_Union[Instances, _Mapping]] = ..., shape: _Optional[_Union[ShapeDrawable, _Mapping]] = ..., mesh: _Optional[_Union[MeshDrawable, _Mapping]] = ..., skeleton: _Optional[_Union[SkeletonDrawable, _Mapping]] = ..., points: _Optional[_Union[PointsDrawable, _Mapping]] = ..., curves: _Optional[_Union[CurvesDrawable, _Mapping]] = ..., camera: _Optional[_Union[CameraDrawable, _Mapping]] = ..., light: _Optional[_Union[LightDrawable, _Mapping]] = ..., volume: _Optional[_Union[VolumeDrawable, _Mapping]] = ..., image: _Optional[_Union[ImageDrawable, _Mapping]] = ...) -> None: ...

class Frame(_message.Message):
    __slots__ = ["camera", "compact_nodes", "events", "events_truncated", "hash", "nodes", "released_resources", "resources", "revision", "signals", "step", "time"]
    class SignalsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    CAMERA_FIELD_NUMBER: _ClassVar[int]
    COMPACT_NODES_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    EVENTS_TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    RELEASED_RESOURCES_FIELD_NUMBER: _ClassVar[int]
    RESOURCES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    camera: int
    compact_nodes: CompactNodes
    events: _containers.RepeatedCompositeFieldContainer[_event_pb2.Event]
    events_truncated: bool
    hash: str
    nodes: _containers.RepeatedCompositeFieldContainer[NodeFrame]
    released_resources: _containers.RepeatedScalarFieldContainer[int]
    resources: _containers.RepeatedCompositeFieldContainer[_resource_pb2.Resource]
    revision: int
    signals: _containers.ScalarMap[str, float]
    step: int
    time: float
    def __init__(self, step: _Optional[int] = ..., time: _Optional[float] = ..., revision: _Optional[int] = ..., hash: _Optional[str] = ..., nodes: _Optional[_Iterable[_Union[NodeFrame, _Mapping]]] = ..., resources: _Optional[_Iterable[_Union[_resource_pb2.Resource, _Mapping]]] = ..., released_resources: _Optional[_Iterable[int]] = ..., camera: _Optional[int] = ..., signals: _Optional[_Mapping[str, float]] = ..., events: _Optional[_Iterable[_Union[_event_pb2.Event, _Mapping]]] = ..., events_truncated: bool = ..., compact_nodes: _Optional[_Union[CompactNodes, _Mapping]] = ...) -> None: ...

class FrameOptions(_message.Message):
    __slots__ = ["events", "hash", "nodes", "omit_measurements", "precision", "surfaces", "vertices"]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    OMIT_MEASUREMENTS_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    SURFACES_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    events: bool
    hash: bool
    nodes: _containers.RepeatedScalarFieldContainer[str]
    omit_measurements: bool
    precision: float
    surfaces: bool
    vertices: bool
    def __init__(self, nodes: _Optional[_Iterable[str]] = ..., vertices: bool = ..., hash: bool = ..., events: bool = ..., surfaces: bool = ..., precision: _Optional[float] = ..., omit_measurements: bool = ...) -> None: ...

class ImageDrawable(_message.Message):
    __slots__ = ["height", "pixels", "size", "width"]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    PIXELS_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    height: int
    pixels: bytes
    size: _containers.RepeatedScalarFieldContainer[float]
    width: int
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., size: _Optional[_Iterable[float]] = ..., pixels: _Optional[bytes] = ...) -> None: ...

class Instances(_message.Message):
    __slots__ = ["colors", "ids", "poses", "positions", "rotations", "scales"]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    POSES_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    ROTATIONS_FIELD_NUMBER: _ClassVar[int]
    SCALES_FIELD_NUMBER: _ClassVar[int]
    colors: bytes
    ids: _containers.RepeatedScalarFieldContainer[int]
    poses: _containers.RepeatedScalarFieldContainer[int]
    positions: _containers.RepeatedScalarFieldContainer[float]
    rotations: _containers.RepeatedScalarFieldContainer[float]
    scales: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, positions: _Optional[_Iterable[float]] = ..., rotations: _Optional[_Iterable[float]] = ..., scales: _Optional[_Iterable[float]] = ..., colors: _Optional[bytes] = ..., ids: _Optional[_Iterable[int]] = ..., poses: _Optional[_Iterable[int]] = ...) -> None: ...

class LightDrawable(_message.Message):
    __slots__ = ["color", "cone_degrees", "intensity", "kind", "shadows", "softness"]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    CONE_DEGREES_FIELD_NUMBER: _ClassVar[int]
    INTENSITY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SHADOWS_FIELD_NUMBER: _ClassVar[int]
    SOFTNESS_FIELD_NUMBER: _ClassVar[int]
    color: _containers.RepeatedScalarFieldContainer[float]
    cone_degrees: float
    intensity: float
    kind: _camera_pb2.LightKind
    shadows: bool
    softness: float
    def __init__(self, kind: _Optional[_Union[_camera_pb2.LightKind, str]] = ..., color: _Optional[_Iterable[float]] = ..., intensity: _Optional[float] = ..., cone_degrees: _Optional[float] = ..., softness: _Optional[float] = ..., shadows: bool = ...) -> None: ...

class MeshDrawable(_message.Message):
    __slots__ = ["geometry", "vertices"]
    GEOMETRY_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    geometry: int
    vertices: Vertices
    def __init__(self, geometry: _Optional[int] = ..., vertices: _Optional[_Union[Vertices, _Mapping]] = ...) -> None: ...

class NodeFrame(_message.Message):
    __slots__ = ["angular_velocity", "drawables", "hidden", "id", "matrix", "name", "parent", "position", "rotation", "scale", "signals", "velocity"]
    class SignalsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    ANGULAR_VELOCITY_FIELD_NUMBER: _ClassVar[int]
    DRAWABLES_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    MATRIX_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    angular_velocity: _containers.RepeatedScalarFieldContainer[float]
    drawables: _containers.RepeatedCompositeFieldContainer[Drawable]
    hidden: bool
    id: int
    matrix: _containers.RepeatedScalarFieldContainer[float]
    name: str
    parent: int
    position: _containers.RepeatedScalarFieldContainer[float]
    rotation: _containers.RepeatedScalarFieldContainer[float]
    scale: _containers.RepeatedScalarFieldContainer[float]
    signals: _containers.ScalarMap[str, float]
    velocity: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., parent: _Optional[int] = ..., position: _Optional[_Iterable[float]] = ..., rotation: _Optional[_Iterable[float]] = ..., scale: _Optional[_Iterable[float]] = ..., matrix: _Optional[_Iterable[float]] = ..., hidden: bool = ..., drawables: _Optional[_Iterable[_Union[Drawable, _Mapping]]] = ..., signals: _Optional[_Mapping[str, float]] = ..., velocity: _Optional[_Iterable[float]] = ..., angular_velocity: _Optional[_Iterable[float]] = ...) -> None: ...

class PointsDrawable(_message.Message):
    __slots__ = ["colors", "ids", "merged", "positions", "radii"]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    MERGED_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    RADII_FIELD_NUMBER: _ClassVar[int]
    colors: bytes
    ids: _containers.RepeatedScalarFieldContainer[int]
    merged: bool
    positions: _containers.RepeatedScalarFieldContainer[float]
    radii: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, positions: _Optional[_Iterable[float]] = ..., radii: _Optional[_Iterable[float]] = ..., colors: _Optional[bytes] = ..., ids: _Optional[_Iterable[int]] = ..., merged: bool = ...) -> None: ...

class ShapeDrawable(_message.Message):
    __slots__ = ["hollow", "kind", "length", "radius", "size"]
    HOLLOW_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    hollow: bool
    kind: ShapeKind
    length: float
    radius: float
    size: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, kind: _Optional[_Union[ShapeKind, str]] = ..., size: _Optional[_Iterable[float]] = ..., radius: _Optional[float] = ..., length: _Optional[float] = ..., hollow: bool = ...) -> None: ...

class SkeletonDrawable(_message.Message):
    __slots__ = ["dual_quaternion", "joint_matrices", "morph_weights", "rig", "vertices"]
    DUAL_QUATERNION_FIELD_NUMBER: _ClassVar[int]
    JOINT_MATRICES_FIELD_NUMBER: _ClassVar[int]
    MORPH_WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    RIG_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    dual_quaternion: bool
    joint_matrices: _containers.RepeatedScalarFieldContainer[float]
    morph_weights: _containers.RepeatedScalarFieldContainer[float]
    rig: int
    vertices: Vertices
    def __init__(self, rig: _Optional[int] = ..., joint_matrices: _Optional[_Iterable[float]] = ..., morph_weights: _Optional[_Iterable[float]] = ..., vertices: _Optional[_Union[Vertices, _Mapping]] = ..., dual_quaternion: bool = ...) -> None: ...

class Vertices(_message.Message):
    __slots__ = ["colors", "normals", "positions"]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    NORMALS_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    colors: bytes
    normals: _containers.RepeatedScalarFieldContainer[float]
    positions: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, positions: _Optional[_Iterable[float]] = ..., normals: _Optional[_Iterable[float]] = ..., colors: _Optional[bytes] = ...) -> None: ...

class VolumeDrawable(_message.Message):
    __slots__ = ["density", "distances", "heat", "heat_colors", "resolution", "size", "velocities"]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    DISTANCES_FIELD_NUMBER: _ClassVar[int]
    HEAT_COLORS_FIELD_NUMBER: _ClassVar[int]
    HEAT_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    VELOCITIES_FIELD_NUMBER: _ClassVar[int]
    density: _containers.RepeatedScalarFieldContainer[float]
    distances: _containers.RepeatedScalarFieldContainer[float]
    heat: _containers.RepeatedScalarFieldContainer[float]
    heat_colors: _containers.RepeatedScalarFieldContainer[float]
    resolution: _containers.RepeatedScalarFieldContainer[int]
    size: _containers.RepeatedScalarFieldContainer[float]
    velocities: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, resolution: _Optional[_Iterable[int]] = ..., size: _Optional[_Iterable[float]] = ..., density: _Optional[_Iterable[float]] = ..., heat: _Optional[_Iterable[float]] = ..., heat_colors: _Optional[_Iterable[float]] = ..., velocities: _Optional[_Iterable[float]] = ..., distances: _Optional[_Iterable[float]] = ...) -> None: ...

class ShapeKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
