from kinema.v1 import agents_pb2 as _agents_pb2
from kinema.v1 import articulation_pb2 as _articulation_pb2
from kinema.v1 import camera_pb2 as _camera_pb2
from kinema.v1 import capture_pb2 as _capture_pb2
from kinema.v1 import constraint_pb2 as _constraint_pb2
from kinema.v1 import deform_pb2 as _deform_pb2
from kinema.v1 import face_pb2 as _face_pb2
from kinema.v1 import field_pb2 as _field_pb2
from kinema.v1 import figure_pb2 as _figure_pb2
from kinema.v1 import fluid_pb2 as _fluid_pb2
from kinema.v1 import ik_pb2 as _ik_pb2
from kinema.v1 import joint_pb2 as _joint_pb2
from kinema.v1 import mind_pb2 as _mind_pb2
from kinema.v1 import motion_pb2 as _motion_pb2
from kinema.v1 import nature_pb2 as _nature_pb2
from kinema.v1 import particles_pb2 as _particles_pb2
from kinema.v1 import path_pb2 as _path_pb2
from kinema.v1 import rig_pb2 as _rig_pb2
from kinema.v1 import rigid_pb2 as _rigid_pb2
from kinema.v1 import shape_pb2 as _shape_pb2
from kinema.v1 import soft_pb2 as _soft_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Node(_message.Message):
    __slots__ = ["articulation", "body_forces", "camera", "capture", "cloth", "cloud", "collider", "constraints", "controls", "copies", "crowd", "deformers", "face", "field", "flock", "follow", "gas", "gas_source", "hair", "ifs", "ik", "image", "implicit", "joint", "light", "liquid", "material", "model", "musculature", "name", "parent", "particles", "patch", "plant", "play", "position", "ragdoll", "reach", "rigid", "rope", "rotation", "scale", "shape", "sink", "skeleton", "soft_body", "sound", "speech", "spring_network", "squash_and_stretch", "tracks", "visible", "walk", "water", "water_source"]
    class ControlsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    ARTICULATION_FIELD_NUMBER: _ClassVar[int]
    BODY_FORCES_FIELD_NUMBER: _ClassVar[int]
    CAMERA_FIELD_NUMBER: _ClassVar[int]
    CAPTURE_FIELD_NUMBER: _ClassVar[int]
    CLOTH_FIELD_NUMBER: _ClassVar[int]
    CLOUD_FIELD_NUMBER: _ClassVar[int]
    COLLIDER_FIELD_NUMBER: _ClassVar[int]
    CONSTRAINTS_FIELD_NUMBER: _ClassVar[int]
    CONTROLS_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    CROWD_FIELD_NUMBER: _ClassVar[int]
    DEFORMERS_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    FLOCK_FIELD_NUMBER: _ClassVar[int]
    FOLLOW_FIELD_NUMBER: _ClassVar[int]
    GAS_FIELD_NUMBER: _ClassVar[int]
    GAS_SOURCE_FIELD_NUMBER: _ClassVar[int]
    HAIR_FIELD_NUMBER: _ClassVar[int]
    IFS_FIELD_NUMBER: _ClassVar[int]
    IK_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    IMPLICIT_FIELD_NUMBER: _ClassVar[int]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    LIGHT_FIELD_NUMBER: _ClassVar[int]
    LIQUID_FIELD_NUMBER: _ClassVar[int]
    MATERIAL_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    MUSCULATURE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    PARTICLES_FIELD_NUMBER: _ClassVar[int]
    PATCH_FIELD_NUMBER: _ClassVar[int]
    PLANT_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RAGDOLL_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    RIGID_FIELD_NUMBER: _ClassVar[int]
    ROPE_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SINK_FIELD_NUMBER: _ClassVar[int]
    SKELETON_FIELD_NUMBER: _ClassVar[int]
    SOFT_BODY_FIELD_NUMBER: _ClassVar[int]
    SOUND_FIELD_NUMBER: _ClassVar[int]
    SPEECH_FIELD_NUMBER: _ClassVar[int]
    SPRING_NETWORK_FIELD_NUMBER: _ClassVar[int]
    SQUASH_AND_STRETCH_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    VISIBLE_FIELD_NUMBER: _ClassVar[int]
    WALK_FIELD_NUMBER: _ClassVar[int]
    WATER_FIELD_NUMBER: _ClassVar[int]
    WATER_SOURCE_FIELD_NUMBER: _ClassVar[int]
    articulation: _articulation_pb2.Articulation
    body_forces: _figure_pb2.BodyForces
    camera: _camera_pb2.Camera
    capture: _capture_pb2.Capture
    cloth: _soft_pb2.Cloth
    cloud: _fluid_pb2.Cloud
    collider: _shape_pb2.Collider
    constraints: _containers.RepeatedCompositeFieldContainer[_constraint_pb2.Constraint]
    controls: _containers.ScalarMap[str, float]
    copies: _shape_pb2.Copies
    crowd: _agents_pb2.Crowd
    deformers: _containers.RepeatedCompositeFieldContainer[_deform_pb2.Deformer]
    face: _face_pb2.Face
    field: _field_pb2.Field
    flock: _agents_pb2.Flock
    follow: _path_pb2.Follow
    gas: _fluid_pb2.Gas
    gas_source: _fluid_pb2.GasSource
    hair: _soft_pb2.Hair
    ifs: _nature_pb2.Ifs
    ik: _containers.RepeatedCompositeFieldContainer[_ik_pb2.IkGoal]
    image: _deform_pb2.Image
    implicit: _deform_pb2.Implicit
    joint: _joint_pb2.Joint
    light: _camera_pb2.Light
    liquid: _fluid_pb2.Liquid
    material: _shape_pb2.Material
    model: _rig_pb2.Model
    musculature: _figure_pb2.Musculature
    name: str
    parent: str
    particles: _particles_pb2.Particles
    patch: _deform_pb2.Patch
    plant: _nature_pb2.Plant
    play: _rig_pb2.Play
    position: _values_pb2.Vec3
    ragdoll: _articulation_pb2.Ragdoll
    reach: _containers.RepeatedCompositeFieldContainer[_figure_pb2.Reach]
    rigid: _rigid_pb2.Rigid
    rope: _soft_pb2.Rope
    rotation: _values_pb2.Rotation
    scale: _values_pb2.Extent3
    shape: _shape_pb2.Shape
    sink: _fluid_pb2.Sink
    skeleton: _rig_pb2.Skeleton
    soft_body: _soft_pb2.SoftBody
    sound: _mind_pb2.Sound
    speech: _face_pb2.Speech
    spring_network: _soft_pb2.SpringNetwork
    squash_and_stretch: _constraint_pb2.SquashAndStretch
    tracks: _containers.RepeatedCompositeFieldContainer[_motion_pb2.Track]
    visible: bool
    walk: _figure_pb2.Walk
    water: _fluid_pb2.Water
    water_source: _fluid_pb2.WaterSource
    def __init__(self, name: _Optional[str] = ..., parent: _Optional[str] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., scale: _Optional[_Union[_values_pb2.Extent3, _Mapping]] = ..., visible: bool = ..., shape: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., material: _Optional[_Union[_shape_pb2.Material, _Mapping]] = ..., copies: _Optional[_Union[_shape_pb2.Copies, _Mapping]] = ..., tracks: _Optional[_Iterable[_Union[_motion_pb2.Track, _Mapping]]] = ..., controls: _Optional[_Mapping[str, float]] = ..., follow: _Optional[_Union[_path_pb2.Follow, _Mapping]] = ..., constraints: _Optional[_Iterable[_Union[_constraint_pb2.Constraint, _Mapping]]] = ..., squash_and_stretch: _Optional[_Union[_constraint_pb2.SquashAndStretch, _Mapping]] = ..., collider: _Optional[_Union[_shape_pb2.Collider, _Mapping]] = ..., field: _Optional[_Union[_field_pb2.Field, _Mapping]] = ..., model: _Optional[_Union[_rig_pb2.Model, _Mapping]] = ..., skeleton: _Optional[_Union[_rig_pb2.Skeleton, _Mapping]] = ..., play: _Optional[_Union[_rig_pb2.Play, _Mapping]] = ..., particles: _Optional[_Union[_particles_pb2.Particles, _Mapping]] = ..., ik: _Optional[_Iterable[_Union[_ik_pb2.IkGoal, _Mapping]]] = ..., camera: _Optional[_Union[_camera_pb2.Camera, _Mapping]] = ..., light: _Optional[_Union[_camera_pb2.Light, _Mapping]] = ..., rigid: _Optional[_Union[_rigid_pb2.Rigid, _Mapping]] = ..., joint: _Optional[_Union[_joint_pb2.Joint, _Mapping]] = ..., articulation: _Optional[_Union[_articulation_pb2.Articulation, _Mapping]] = ..., ragdoll: _Optional[_Union[_articulation_pb2.Ragdoll, _Mapping]] = ..., cloth: _Optional[_Union[_soft_pb2.Cloth, _Mapping]] = ..., soft_body: _Optional[_Union[_soft_pb2.SoftBody, _Mapping]] = ..., rope: _Optional[_Union[_soft_pb2.Rope, _Mapping]] = ..., hair: _Optional[_Union[_soft_pb2.Hair, _Mapping]] = ..., spring_network: _Optional[_Union[_soft_pb2.SpringNetwork, _Mapping]] = ..., liquid: _Optional[_Union[_fluid_pb2.Liquid, _Mapping]] = ..., gas: _Optional[_Union[_fluid_pb2.Gas, _Mapping]] = ..., gas_source: _Optional[_Union[_fluid_pb2.GasSource, _Mapping]] = ..., water: _Optional[_Union[_fluid_pb2.Water, _Mapping]] = ..., water_source: _Optional[_Union[_fluid_pb2.WaterSource, _Mapping]] = ..., sink: _Optional[_Union[_fluid_pb2.Sink, _Mapping]] = ..., cloud: _Optional[_Union[_fluid_pb2.Cloud, _Mapping]] = ..., crowd: _Optional[_Union[_agents_pb2.Crowd, _Mapping]] = ..., flock: _Optional[_Union[_agents_pb2.Flock, _Mapping]] = ..., sound: _Optional[_Union[_mind_pb2.Sound, _Mapping]] = ..., deformers: _Optional[_Iterable[_Union[_deform_pb2.Deformer, _Mapping]]] = ..., patch: _Optional[_Union[_deform_pb2.Patch, _Mapping]] = ..., implicit: _Optional[_Union[_deform_pb2.Implicit, _Mapping]] = ..., plant: _Optional[_Union[_nature_pb2.Plant, _Mapping]] = ..., ifs: _Optional[_Union[_nature_pb2.Ifs, _Mapping]] = ..., image: _Optional[_Union[_deform_pb2.Image, _Mapping]] = ..., walk: _Optional[_Union[_figure_pb2.Walk, _Mapping]] = ..., reach: _Optional[_Iterable[_Union[_figure_pb2.Reach, _Mapping]]] = ..., face: _Optional[_Union[_face_pb2.Face, _Mapping]] = ..., speech: _Optional[_Union[_face_pb2.Speech, _Mapping]] = ..., musculature: _Optional[_Union[_figure_pb2.Musculature, _Mapping]] = ..., body_forces: _Optional[_Union[_figure_pb2.BodyForces, _Mapping]] = ..., capture: _Optional[_Union[_capture_pb2.Capture, _Mapping]] = ...) -> None: ...

class Scene(_message.Message):
    __slots__ = ["cuts", "description", "gravity", "nodes", "rate", "rigid_solver", "seed", "soft_solver", "tracks"]
    CUTS_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    RIGID_SOLVER_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SOFT_SOLVER_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    cuts: _containers.RepeatedCompositeFieldContainer[_camera_pb2.Cut]
    description: str
    gravity: _values_pb2.Vec3
    nodes: _containers.RepeatedCompositeFieldContainer[Node]
    rate: float
    rigid_solver: _rigid_pb2.RigidSolver
    seed: int
    soft_solver: _soft_pb2.SoftSolver
    tracks: _containers.RepeatedCompositeFieldContainer[_motion_pb2.Track]
    def __init__(self, description: _Optional[str] = ..., rate: _Optional[float] = ..., gravity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., seed: _Optional[int] = ..., nodes: _Optional[_Iterable[_Union[Node, _Mapping]]] = ..., tracks: _Optional[_Iterable[_Union[_motion_pb2.Track, _Mapping]]] = ..., cuts: _Optional[_Iterable[_Union[_camera_pb2.Cut, _Mapping]]] = ..., rigid_solver: _Optional[_Union[_rigid_pb2.RigidSolver, _Mapping]] = ..., soft_solver: _Optional[_Union[_soft_pb2.SoftSolver, _Mapping]] = ...) -> None: ...
