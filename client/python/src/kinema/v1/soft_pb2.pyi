from kinema.v1 import particles_pb2 as _particles_pb2
from kinema.v1 import shape_pb2 as _shape_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
DRAPE_CATENARY: Drape
DRAPE_LEAST_ENERGY: Drape
DRAPE_NONE: Drape
DRAPE_UNSPECIFIED: Drape
FABRIC_COTTON: Fabric
FABRIC_DENIM: Fabric
FABRIC_LEATHER: Fabric
FABRIC_RUBBER: Fabric
FABRIC_SILK: Fabric
FABRIC_UNSPECIFIED: Fabric
FABRIC_WOOL: Fabric

class AngularSpring(_message.Message):
    __slots__ = ["between", "damping", "rest_degrees", "stiffness"]
    BETWEEN_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    REST_DEGREES_FIELD_NUMBER: _ClassVar[int]
    STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    between: _containers.RepeatedScalarFieldContainer[int]
    damping: float
    rest_degrees: float
    stiffness: float
    def __init__(self, between: _Optional[_Iterable[int]] = ..., stiffness: _Optional[float] = ..., damping: _Optional[float] = ..., rest_degrees: _Optional[float] = ...) -> None: ...

class Cloth(_message.Message):
    __slots__ = ["area_density", "bend_stiffness", "collide", "damping", "drag_coefficient", "fabric", "friction", "gravity_scale", "ignores", "lift_coefficient", "pins", "pressure", "sealed", "seams", "self_collision", "shear_stiffness", "spacing", "start", "stretch_stiffness", "tear_strain", "tethers", "thickness"]
    AREA_DENSITY_FIELD_NUMBER: _ClassVar[int]
    BEND_STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    COLLIDE_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    DRAG_COEFFICIENT_FIELD_NUMBER: _ClassVar[int]
    FABRIC_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    IGNORES_FIELD_NUMBER: _ClassVar[int]
    LIFT_COEFFICIENT_FIELD_NUMBER: _ClassVar[int]
    PINS_FIELD_NUMBER: _ClassVar[int]
    PRESSURE_FIELD_NUMBER: _ClassVar[int]
    SEALED_FIELD_NUMBER: _ClassVar[int]
    SEAMS_FIELD_NUMBER: _ClassVar[int]
    SELF_COLLISION_FIELD_NUMBER: _ClassVar[int]
    SHEAR_STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STRETCH_STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    TEAR_STRAIN_FIELD_NUMBER: _ClassVar[int]
    TETHERS_FIELD_NUMBER: _ClassVar[int]
    THICKNESS_FIELD_NUMBER: _ClassVar[int]
    area_density: float
    bend_stiffness: float
    collide: bool
    damping: float
    drag_coefficient: float
    fabric: Fabric
    friction: float
    gravity_scale: float
    ignores: _containers.RepeatedScalarFieldContainer[str]
    lift_coefficient: float
    pins: _containers.RepeatedCompositeFieldContainer[Pin]
    pressure: float
    sealed: bool
    seams: _containers.RepeatedCompositeFieldContainer[Seam]
    self_collision: bool
    shear_stiffness: float
    spacing: float
    start: SoftStart
    stretch_stiffness: float
    tear_strain: float
    tethers: bool
    thickness: float
    def __init__(self, fabric: _Optional[_Union[Fabric, str]] = ..., area_density: _Optional[float] = ..., stretch_stiffness: _Optional[float] = ..., shear_stiffness: _Optional[float] = ..., bend_stiffness: _Optional[float] = ..., friction: _Optional[float] = ..., thickness: _Optional[float] = ..., damping: _Optional[float] = ..., drag_coefficient: _Optional[float] = ..., lift_coefficient: _Optional[float] = ..., pressure: _Optional[float] = ..., sealed: bool = ..., tear_strain: _Optional[float] = ..., tethers: bool = ..., pins: _Optional[_Iterable[_Union[Pin, _Mapping]]] = ..., seams: _Optional[_Iterable[_Union[Seam, _Mapping]]] = ..., collide: bool = ..., self_collision: bool = ..., spacing: _Optional[float] = ..., gravity_scale: _Optional[float] = ..., start: _Optional[_Union[SoftStart, _Mapping]] = ..., ignores: _Optional[_Iterable[str]] = ...) -> None: ...

class Hair(_message.Message):
    __slots__ = ["bend_stiffness", "clumping", "collide", "comb", "curl_radius", "drag", "friction", "gravity_scale", "guides", "ignores", "length", "length_variation", "linear_density", "radius", "region", "segments", "start", "strands", "thickness"]
    BEND_STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    CLUMPING_FIELD_NUMBER: _ClassVar[int]
    COLLIDE_FIELD_NUMBER: _ClassVar[int]
    COMB_FIELD_NUMBER: _ClassVar[int]
    CURL_RADIUS_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    GUIDES_FIELD_NUMBER: _ClassVar[int]
    IGNORES_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    LENGTH_VARIATION_FIELD_NUMBER: _ClassVar[int]
    LINEAR_DENSITY_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STRANDS_FIELD_NUMBER: _ClassVar[int]
    THICKNESS_FIELD_NUMBER: _ClassVar[int]
    bend_stiffness: float
    clumping: float
    collide: bool
    comb: _values_pb2.Vec3
    curl_radius: float
    drag: float
    friction: float
    gravity_scale: float
    guides: int
    ignores: _containers.RepeatedScalarFieldContainer[str]
    length: float
    length_variation: float
    linear_density: float
    radius: float
    region: Region
    segments: int
    start: SoftStart
    strands: int
    thickness: float
    def __init__(self, strands: _Optional[int] = ..., guides: _Optional[int] = ..., segments: _Optional[int] = ..., region: _Optional[_Union[Region, _Mapping]] = ..., length: _Optional[float] = ..., length_variation: _Optional[float] = ..., comb: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., curl_radius: _Optional[float] = ..., clumping: _Optional[float] = ..., radius: _Optional[float] = ..., linear_density: _Optional[float] = ..., bend_stiffness: _Optional[float] = ..., thickness: _Optional[float] = ..., friction: _Optional[float] = ..., drag: _Optional[float] = ..., collide: bool = ..., gravity_scale: _Optional[float] = ..., start: _Optional[_Union[SoftStart, _Mapping]] = ..., ignores: _Optional[_Iterable[str]] = ...) -> None: ...

class LinearSpring(_message.Message):
    __slots__ = ["between", "damping", "rest_length", "stiffness"]
    BETWEEN_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    REST_LENGTH_FIELD_NUMBER: _ClassVar[int]
    STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    between: _containers.RepeatedScalarFieldContainer[int]
    damping: float
    rest_length: float
    stiffness: float
    def __init__(self, between: _Optional[_Iterable[int]] = ..., stiffness: _Optional[float] = ..., damping: _Optional[float] = ..., rest_length: _Optional[float] = ...) -> None: ...

class Pin(_message.Message):
    __slots__ = ["clamp", "held", "position", "region", "to", "vertices"]
    CLAMP_FIELD_NUMBER: _ClassVar[int]
    HELD_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    clamp: bool
    held: bool
    position: _values_pb2.Vec3
    region: Region
    to: str
    vertices: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, vertices: _Optional[_Iterable[int]] = ..., region: _Optional[_Union[Region, _Mapping]] = ..., to: _Optional[str] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., held: bool = ..., clamp: bool = ...) -> None: ...

class PointMass(_message.Message):
    __slots__ = ["mass", "position", "radius", "velocity"]
    MASS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    mass: float
    position: _values_pb2.Vec3
    radius: float
    velocity: _values_pb2.Vec3
    def __init__(self, position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., mass: _Optional[float] = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., radius: _Optional[float] = ...) -> None: ...

class Region(_message.Message):
    __slots__ = ["position", "rotation", "shape"]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    shape: _shape_pb2.Shape
    def __init__(self, shape: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ...) -> None: ...

class Rope(_message.Message):
    __slots__ = ["bend_stiffness", "collide", "damping", "drag", "friction", "gravity_scale", "ignores", "keeps_shape", "length", "linear_density", "pins", "segments", "self_collision", "start", "stretch_stiffness", "twist_stiffness"]
    BEND_STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    COLLIDE_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    IGNORES_FIELD_NUMBER: _ClassVar[int]
    KEEPS_SHAPE_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    LINEAR_DENSITY_FIELD_NUMBER: _ClassVar[int]
    PINS_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    SELF_COLLISION_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STRETCH_STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    TWIST_STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    bend_stiffness: float
    collide: bool
    damping: float
    drag: float
    friction: float
    gravity_scale: float
    ignores: _containers.RepeatedScalarFieldContainer[str]
    keeps_shape: bool
    length: float
    linear_density: float
    pins: _containers.RepeatedCompositeFieldContainer[Pin]
    segments: int
    self_collision: bool
    start: SoftStart
    stretch_stiffness: float
    twist_stiffness: float
    def __init__(self, segments: _Optional[int] = ..., length: _Optional[float] = ..., linear_density: _Optional[float] = ..., stretch_stiffness: _Optional[float] = ..., bend_stiffness: _Optional[float] = ..., twist_stiffness: _Optional[float] = ..., keeps_shape: bool = ..., friction: _Optional[float] = ..., damping: _Optional[float] = ..., drag: _Optional[float] = ..., pins: _Optional[_Iterable[_Union[Pin, _Mapping]]] = ..., collide: bool = ..., self_collision: bool = ..., gravity_scale: _Optional[float] = ..., start: _Optional[_Union[SoftStart, _Mapping]] = ..., ignores: _Optional[_Iterable[str]] = ...) -> None: ...

class Seam(_message.Message):
    __slots__ = ["seconds", "to_vertices", "vertices"]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    TO_VERTICES_FIELD_NUMBER: _ClassVar[int]
    VERTICES_FIELD_NUMBER: _ClassVar[int]
    seconds: float
    to_vertices: _containers.RepeatedScalarFieldContainer[int]
    vertices: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, vertices: _Optional[_Iterable[int]] = ..., to_vertices: _Optional[_Iterable[int]] = ..., seconds: _Optional[float] = ...) -> None: ...

class SoftBody(_message.Message):
    __slots__ = ["collide", "damping", "density", "drag", "friction", "gravity_scale", "ignores", "pins", "poissons_ratio", "self_collision", "spacing", "start", "youngs_modulus"]
    COLLIDE_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    IGNORES_FIELD_NUMBER: _ClassVar[int]
    PINS_FIELD_NUMBER: _ClassVar[int]
    POISSONS_RATIO_FIELD_NUMBER: _ClassVar[int]
    SELF_COLLISION_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    YOUNGS_MODULUS_FIELD_NUMBER: _ClassVar[int]
    collide: bool
    damping: float
    density: float
    drag: float
    friction: float
    gravity_scale: float
    ignores: _containers.RepeatedScalarFieldContainer[str]
    pins: _containers.RepeatedCompositeFieldContainer[Pin]
    poissons_ratio: float
    self_collision: bool
    spacing: float
    start: SoftStart
    youngs_modulus: float
    def __init__(self, density: _Optional[float] = ..., youngs_modulus: _Optional[float] = ..., poissons_ratio: _Optional[float] = ..., spacing: _Optional[float] = ..., friction: _Optional[float] = ..., damping: _Optional[float] = ..., drag: _Optional[float] = ..., pins: _Optional[_Iterable[_Union[Pin, _Mapping]]] = ..., collide: bool = ..., self_collision: bool = ..., gravity_scale: _Optional[float] = ..., start: _Optional[_Union[SoftStart, _Mapping]] = ..., ignores: _Optional[_Iterable[str]] = ...) -> None: ...

class SoftSolver(_message.Message):
    __slots__ = ["max_substeps", "min_substeps"]
    MAX_SUBSTEPS_FIELD_NUMBER: _ClassVar[int]
    MIN_SUBSTEPS_FIELD_NUMBER: _ClassVar[int]
    max_substeps: int
    min_substeps: int
    def __init__(self, min_substeps: _Optional[int] = ..., max_substeps: _Optional[int] = ...) -> None: ...

class SoftStart(_message.Message):
    __slots__ = ["drape", "settle_seconds", "velocity"]
    DRAPE_FIELD_NUMBER: _ClassVar[int]
    SETTLE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    drape: Drape
    settle_seconds: float
    velocity: _values_pb2.Vec3
    def __init__(self, drape: _Optional[_Union[Drape, str]] = ..., settle_seconds: _Optional[float] = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class SpringNetwork(_message.Message):
    __slots__ = ["angular_springs", "collide", "damping", "drag", "friction", "gravitation", "gravity_scale", "ignores", "integrator", "mass", "masses", "pins", "radius", "springs", "start", "stiffness", "substeps"]
    ANGULAR_SPRINGS_FIELD_NUMBER: _ClassVar[int]
    COLLIDE_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    FRICTION_FIELD_NUMBER: _ClassVar[int]
    GRAVITATION_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    IGNORES_FIELD_NUMBER: _ClassVar[int]
    INTEGRATOR_FIELD_NUMBER: _ClassVar[int]
    MASSES_FIELD_NUMBER: _ClassVar[int]
    MASS_FIELD_NUMBER: _ClassVar[int]
    PINS_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    SPRINGS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STIFFNESS_FIELD_NUMBER: _ClassVar[int]
    SUBSTEPS_FIELD_NUMBER: _ClassVar[int]
    angular_springs: _containers.RepeatedCompositeFieldContainer[AngularSpring]
    collide: bool
    damping: float
    drag: float
    friction: float
    gravitation: _particles_pb2.Gravitation
    gravity_scale: float
    ignores: _containers.RepeatedScalarFieldContainer[str]
    integrator: _particles_pb2.Integrator
    mass: float
    masses: _containers.RepeatedCompositeFieldContainer[PointMass]
    pins: _containers.RepeatedCompositeFieldContainer[Pin]
    radius: float
    springs: _containers.RepeatedCompositeFieldContainer[LinearSpring]
    start: SoftStart
    stiffness: float
    substeps: int
    def __init__(self, masses: _Optional[_Iterable[_Union[PointMass, _Mapping]]] = ..., springs: _Optional[_Iterable[_Union[LinearSpring, _Mapping]]] = ..., angular_springs: _Optional[_Iterable[_Union[AngularSpring, _Mapping]]] = ..., mass: _Optional[float] = ..., stiffness: _Optional[float] = ..., damping: _Optional[float] = ..., gravitation: _Optional[_Union[_particles_pb2.Gravitation, _Mapping]] = ..., integrator: _Optional[_Union[_particles_pb2.Integrator, str]] = ..., substeps: _Optional[int] = ..., radius: _Optional[float] = ..., friction: _Optional[float] = ..., drag: _Optional[float] = ..., pins: _Optional[_Iterable[_Union[Pin, _Mapping]]] = ..., collide: bool = ..., gravity_scale: _Optional[float] = ..., start: _Optional[_Union[SoftStart, _Mapping]] = ..., ignores: _Optional[_Iterable[str]] = ...) -> None: ...

class Fabric(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Drape(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
