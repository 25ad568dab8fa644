from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

ALPHA_MODE_BLEND: AlphaMode
ALPHA_MODE_MASK: AlphaMode
ALPHA_MODE_UNSPECIFIED: AlphaMode
DESCRIPTOR: _descriptor.FileDescriptor
WRAP_CLAMP: Wrap
WRAP_MIRROR: Wrap
WRAP_UNSPECIFIED: Wrap

class Appearance(_message.Message):
    __slots__ = ["alpha_cutoff", "alpha_mode", "color", "color_texture", "double_sided", "emissive", "emissive_texture", "metallic", "metallic_roughness_texture", "normal_texture", "occlusion_texture", "opacity_meters", "refractive_index", "roughness", "unlit"]
    ALPHA_CUTOFF_FIELD_NUMBER: _ClassVar[int]
    ALPHA_MODE_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    COLOR_TEXTURE_FIELD_NUMBER: _ClassVar[int]
    DOUBLE_SIDED_FIELD_NUMBER: _ClassVar[int]
    EMISSIVE_FIELD_NUMBER: _ClassVar[int]
    EMISSIVE_TEXTURE_FIELD_NUMBER: _ClassVar[int]
    METALLIC_FIELD_NUMBER: _ClassVar[int]
    METALLIC_ROUGHNESS_TEXTURE_FIELD_NUMBER: _ClassVar[int]
    NORMAL_TEXTURE_FIELD_NUMBER: _ClassVar[int]
    OCCLUSION_TEXTURE_FIELD_NUMBER: _ClassVar[int]
    OPACITY_METERS_FIELD_NUMBER: _ClassVar[int]
    REFRACTIVE_INDEX_FIELD_NUMBER: _ClassVar[int]
    ROUGHNESS_FIELD_NUMBER: _ClassVar[int]
    UNLIT_FIELD_NUMBER: _ClassVar[int]
    alpha_cutoff: float
    alpha_mode: AlphaMode
    color: _containers.RepeatedScalarFieldContainer[float]
    color_texture: Texture
    double_sided: bool
    emissive: _containers.RepeatedScalarFieldContainer[float]
    emissive_texture: Texture
    metallic: float
    metallic_roughness_texture: Texture
    normal_texture: Texture
    occlusion_texture: Texture
    opacity_meters: float
    refractive_index: float
    roughness: float
    unlit: bool
    def __init__(self, color: _Optional[_Iterable[float]] = ..., metallic: _Optional[float] = ..., roughness: _Optional[float] = ..., emissive: _Optional[_Iterable[float]] = ..., alpha_mode: _Optional[_Union[AlphaMode, str]] = ..., alpha_cutoff: _Optional[float] = ..., double_sided: bool = ..., unlit: bool = ..., color_texture: _Optional[_Union[Texture, _Mapping]] = ..., metallic_roughness_texture: _Optional[_Union[Texture, _Mapping]] = ..., normal_texture: _Optional[_Union[Texture, _Mapping]] = ..., occlusion_texture: _Optional[_Union[Texture, _Mapping]] = ..., emissive_texture: _Optional[_Union[Texture, _Mapping]] = ..., refractive_index: _Optional[float] = ..., opacity_meters: _Optional[float] = ...) -> None: ...

class EncodedImage(_message.Message):
    __slots__ = ["data", "media_type"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    media_type: str
    def __init__(self, media_type: _Optional[str] = ..., data: _Optional[bytes] = ...) -> None: ...

class Geometry(_message.Message):
    __slots__ = ["colors", "curve_sizes", "influences", "morph_targets", "normal_indices", "normals", "positions", "second_uvs", "skin_joints", "skin_weights", "triangles", "uv_indices", "uvs"]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    CURVE_SIZES_FIELD_NUMBER: _ClassVar[int]
    INFLUENCES_FIELD_NUMBER: _ClassVar[int]
    MORPH_TARGETS_FIELD_NUMBER: _ClassVar[int]
    NORMALS_FIELD_NUMBER: _ClassVar[int]
    NORMAL_INDICES_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    SECOND_UVS_FIELD_NUMBER: _ClassVar[int]
    SKIN_JOINTS_FIELD_NUMBER: _ClassVar[int]
    SKIN_WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    TRIANGLES_FIELD_NUMBER: _ClassVar[int]
    UVS_FIELD_NUMBER: _ClassVar[int]
    UV_INDICES_FIELD_NUMBER: _ClassVar[int]
    colors: _containers.RepeatedScalarFieldContainer[float]
    curve_sizes: _containers.RepeatedScalarFieldContainer[int]
    influences: int
    morph_targets: _containers.RepeatedCompositeFieldContainer[MorphTarget]
    normal_indices: _containers.RepeatedScalarFieldContainer[int]
    normals: _containers.RepeatedScalarFieldContainer[float]
    positions: _containers.RepeatedScalarFieldContainer[float]
    second_uvs: _containers.RepeatedScalarFieldContainer[float]
    skin_joints: _containers.RepeatedScalarFieldContainer[int]
    skin_weights: _containers.RepeatedScalarFieldContainer[float]
    triangles: _containers.RepeatedScalarFieldContainer[int]
    uv_indices: _containers.RepeatedScalarFieldContainer[int]
    uvs: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, positions: _Optional[_Iterable[float]] = ..., triangles: _Optional[_Iterable[int]] = ..., curve_sizes: _Optional[_Iterable[int]] = ..., normals: _Optional[_Iterable[float]] = ..., normal_indices: _Optional[_Iterable[int]] = ..., uvs: _Optional[_Iterable[float]] = ..., uv_indices: _Optional[_Iterable[int]] = ..., second_uvs: _Optional[_Iterable[float]] = ..., colors: _Optional[_Iterable[float]] = ..., influences: _Optional[int] = ..., skin_joints: _Optional[_Iterable[int]] = ..., skin_weights: _Optional[_Iterable[float]] = ..., morph_targets: _Optional[_Iterable[_Union[MorphTarget, _Mapping]]] = ...) -> None: ...

class MorphTarget(_message.Message):
    __slots__ = ["normals", "positions"]
    NORMALS_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    normals: _containers.RepeatedScalarFieldContainer[float]
    positions: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, positions: _Optional[_Iterable[float]] = ..., normals: _Optional[_Iterable[float]] = ...) -> None: ...

class Resource(_message.Message):
    __slots__ = ["geometry", "id", "image", "rig"]
    GEOMETRY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    RIG_FIELD_NUMBER: _ClassVar[int]
    geometry: Geometry
    id: int
    image: EncodedImage
    rig: Rig
    def __init__(self, id: _Optional[int] = ..., geometry: _Optional[_Union[Geometry, _Mapping]] = ..., image: _Optional[_Union[EncodedImage, _Mapping]] = ..., rig: _Optional[_Union[Rig, _Mapping]] = ...) -> None: ...

class Rig(_message.Message):
    __slots__ = ["joints", "morph_names", "parts", "skins"]
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    MORPH_NAMES_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    SKINS_FIELD_NUMBER: _ClassVar[int]
    joints: _containers.RepeatedCompositeFieldContainer[RigJoint]
    morph_names: _containers.RepeatedScalarFieldContainer[str]
    parts: _containers.RepeatedCompositeFieldContainer[RigPart]
    skins: _containers.RepeatedCompositeFieldContainer[Skin]
    def __init__(self, joints: _Optional[_Iterable[_Union[RigJoint, _Mapping]]] = ..., skins: _Optional[_Iterable[_Union[Skin, _Mapping]]] = ..., parts: _Optional[_Iterable[_Union[RigPart, _Mapping]]] = ..., morph_names: _Optional[_Iterable[str]] = ...) -> None: ...

class RigJoint(_message.Message):
    __slots__ = ["name", "parent", "tip"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    TIP_FIELD_NUMBER: _ClassVar[int]
    name: str
    parent: int
    tip: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, name: _Optional[str] = ..., parent: _Optional[int] = ..., tip: _Optional[_Iterable[float]] = ...) -> None: ...

class RigPart(_message.Message):
    __slots__ = ["first_morph", "geometry", "joint", "runs", "skin"]
    FIRST_MORPH_FIELD_NUMBER: _ClassVar[int]
    GEOMETRY_FIELD_NUMBER: _ClassVar[int]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    RUNS_FIELD_NUMBER: _ClassVar[int]
    SKIN_FIELD_NUMBER: _ClassVar[int]
    first_morph: int
    geometry: int
    joint: int
    runs: _containers.RepeatedCompositeFieldContainer[TriangleRun]
    skin: int
    def __init__(self, geometry: _Optional[int] = ..., joint: _Optional[int] = ..., skin: _Optional[int] = ..., first_morph: _Optional[int] = ..., runs: _Optional[_Iterable[_Union[TriangleRun, _Mapping]]] = ...) -> None: ...

class Skin(_message.Message):
    __slots__ = ["inverse_bind_matrices", "joints"]
    INVERSE_BIND_MATRICES_FIELD_NUMBER: _ClassVar[int]
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    inverse_bind_matrices: _containers.RepeatedScalarFieldContainer[float]
    joints: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, joints: _Optional[_Iterable[int]] = ..., inverse_bind_matrices: _Optional[_Iterable[float]] = ...) -> None: ...

class Texture(_message.Message):
    __slots__ = ["image", "nearest", "second_uvs", "strength", "transform", "wrap_u", "wrap_v"]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    NEAREST_FIELD_NUMBER: _ClassVar[int]
    SECOND_UVS_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    TRANSFORM_FIELD_NUMBER: _ClassVar[int]
    WRAP_U_FIELD_NUMBER: _ClassVar[int]
    WRAP_V_FIELD_NUMBER: _ClassVar[int]
    image: int
    nearest: bool
    second_uvs: bool
    strength: float
    transform: _containers.RepeatedScalarFieldContainer[float]
    wrap_u: Wrap
    wrap_v: Wrap
    def __init__(self, image: _Optional[int] = ..., second_uvs: bool = ..., wrap_u: _Optional[_Union[Wrap, str]] = ..., wrap_v: _Optional[_Union[Wrap, str]] = ..., nearest: bool = ..., transform: _Optional[_Iterable[float]] = ..., strength: _Optional[float] = ...) -> None: ...

class TriangleRun(_message.Message):
    __slots__ = ["appearance", "count"]
    APPEARANCE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    appearance: Appearance
    count: int
    def __init__(self, count: _Optional[int] = ..., appearance: _Optional[_Union[Appearance, _Mapping]] = ...) -> None: ...

class AlphaMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Wrap(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
