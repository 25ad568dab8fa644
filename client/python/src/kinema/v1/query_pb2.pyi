from kinema.v1 import event_pb2 as _event_pb2
from kinema.v1 import shape_pb2 as _shape_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ClosestPoint(_message.Message):
    __slots__ = ["max_distance", "point"]
    MAX_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    max_distance: float
    point: _values_pb2.Vec3
    def __init__(self, point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., max_distance: _Optional[float] = ...) -> None: ...

class Contact(_message.Message):
    __slots__ = ["force", "normal", "other", "points", "subject"]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    NORMAL_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    force: _values_pb2.Vec3
    normal: _values_pb2.Vec3
    other: _event_pb2.Place
    points: _containers.RepeatedCompositeFieldContainer[ContactPoint]
    subject: _event_pb2.Place
    def __init__(self, subject: _Optional[_Union[_event_pb2.Place, _Mapping]] = ..., other: _Optional[_Union[_event_pb2.Place, _Mapping]] = ..., normal: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., force: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., points: _Optional[_Iterable[_Union[ContactPoint, _Mapping]]] = ...) -> None: ...

class ContactPoint(_message.Message):
    __slots__ = ["normal_force", "position", "separation"]
    NORMAL_FORCE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SEPARATION_FIELD_NUMBER: _ClassVar[int]
    normal_force: float
    position: _values_pb2.Vec3
    separation: float
    def __init__(self, position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., separation: _Optional[float] = ..., normal_force: _Optional[float] = ...) -> None: ...

class Hit(_message.Message):
    __slots__ = ["distance", "normal", "place", "point"]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    NORMAL_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    distance: float
    normal: _values_pb2.Vec3
    place: _event_pb2.Place
    point: _values_pb2.Vec3
    def __init__(self, place: _Optional[_Union[_event_pb2.Place, _Mapping]] = ..., point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., normal: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., distance: _Optional[float] = ...) -> None: ...

class JointDynamics(_message.Message):
    __slots__ = ["accelerations", "articulation", "coordinates", "efforts", "positions", "velocities"]
    ACCELERATIONS_FIELD_NUMBER: _ClassVar[int]
    ARTICULATION_FIELD_NUMBER: _ClassVar[int]
    COORDINATES_FIELD_NUMBER: _ClassVar[int]
    EFFORTS_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    VELOCITIES_FIELD_NUMBER: _ClassVar[int]
    accelerations: _containers.RepeatedScalarFieldContainer[float]
    articulation: str
    coordinates: _containers.RepeatedScalarFieldContainer[str]
    efforts: _containers.RepeatedScalarFieldContainer[float]
    positions: _containers.RepeatedScalarFieldContainer[float]
    velocities: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, articulation: _Optional[str] = ..., coordinates: _Optional[_Iterable[str]] = ..., positions: _Optional[_Iterable[float]] = ..., velocities: _Optional[_Iterable[float]] = ..., accelerations: _Optional[_Iterable[float]] = ..., efforts: _Optional[_Iterable[float]] = ...) -> None: ...

class ListContacts(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class ListEvents(_message.Message):
    __slots__ = ["after_step"]
    AFTER_STEP_FIELD_NUMBER: _ClassVar[int]
    after_step: int
    def __init__(self, after_step: _Optional[int] = ...) -> None: ...

class Overlap(_message.Message):
    __slots__ = ["position", "rotation", "shape"]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    shape: _shape_pb2.Shape
    def __init__(self, shape: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ...) -> None: ...

class PointInside(_message.Message):
    __slots__ = ["point"]
    POINT_FIELD_NUMBER: _ClassVar[int]
    point: _values_pb2.Vec3
    def __init__(self, point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Query(_message.Message):
    __slots__ = ["closest_point", "contacts", "events", "filter", "forward_dynamics", "inverse_dynamics", "limit", "overlap", "point_inside", "ray_cast", "shape_cast"]
    CLOSEST_POINT_FIELD_NUMBER: _ClassVar[int]
    CONTACTS_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    FORWARD_DYNAMICS_FIELD_NUMBER: _ClassVar[int]
    INVERSE_DYNAMICS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    OVERLAP_FIELD_NUMBER: _ClassVar[int]
    POINT_INSIDE_FIELD_NUMBER: _ClassVar[int]
    RAY_CAST_FIELD_NUMBER: _ClassVar[int]
    SHAPE_CAST_FIELD_NUMBER: _ClassVar[int]
    closest_point: ClosestPoint
    contacts: ListContacts
    events: ListEvents
    filter: QueryFilter
    forward_dynamics: JointDynamics
    inverse_dynamics: JointDynamics
    limit: int
    overlap: Overlap
    point_inside: PointInside
    ray_cast: RayCast
    shape_cast: ShapeCast
    def __init__(self, ray_cast: _Optional[_Union[RayCast, _Mapping]] = ..., shape_cast: _Optional[_Union[ShapeCast, _Mapping]] = ..., overlap: _Optional[_Union[Overlap, _Mapping]] = ..., closest_point: _Optional[_Union[ClosestPoint, _Mapping]] = ..., point_inside: _Optional[_Union[PointInside, _Mapping]] = ..., contacts: _Optional[_Union[ListContacts, _Mapping]] = ..., events: _Optional[_Union[ListEvents, _Mapping]] = ..., inverse_dynamics: _Optional[_Union[JointDynamics, _Mapping]] = ..., forward_dynamics: _Optional[_Union[JointDynamics, _Mapping]] = ..., filter: _Optional[_Union[QueryFilter, _Mapping]] = ..., limit: _Optional[int] = ...) -> None: ...

class QueryFilter(_message.Message):
    __slots__ = ["layers", "only", "sensors"]
    EXCEPT_FIELD_NUMBER: _ClassVar[int]
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    ONLY_FIELD_NUMBER: _ClassVar[int]
    SENSORS_FIELD_NUMBER: _ClassVar[int]
    layers: _containers.RepeatedScalarFieldContainer[str]
    only: _containers.RepeatedScalarFieldContainer[str]
    sensors: bool
    def __init__(self, only: _Optional[_Iterable[str]] = ..., layers: _Optional[_Iterable[str]] = ..., sensors: bool = ..., **kwargs) -> None: ...

class QueryResult(_message.Message):
    __slots__ = ["contacts", "dynamics", "events", "hits", "truncated"]
    CONTACTS_FIELD_NUMBER: _ClassVar[int]
    DYNAMICS_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    HITS_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    contacts: _containers.RepeatedCompositeFieldContainer[Contact]
    dynamics: JointDynamics
    events: _containers.RepeatedCompositeFieldContainer[_event_pb2.Event]
    hits: _containers.RepeatedCompositeFieldContainer[Hit]
    truncated: bool
    def __init__(self, hits: _Optional[_Iterable[_Union[Hit, _Mapping]]] = ..., contacts: _Optional[_Iterable[_Union[Contact, _Mapping]]] = ..., events: _Optional[_Iterable[_Union[_event_pb2.Event, _Mapping]]] = ..., dynamics: _Optional[_Union[JointDynamics, _Mapping]] = ..., truncated: bool = ...) -> None: ...

class RayCast(_message.Message):
    __slots__ = ["direction", "max_distance", "origin"]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    MAX_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    direction: _values_pb2.Vec3
    max_distance: float
    origin: _values_pb2.Vec3
    def __init__(self, origin: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., direction: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., max_distance: _Optional[float] = ...) -> None: ...

class ShapeCast(_message.Message):
    __slots__ = ["direction", "max_distance", "position", "rotation", "shape"]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    MAX_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    direction: _values_pb2.Vec3
    max_distance: float
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    shape: _shape_pb2.Shape
    def __init__(self, shape: _Optional[_Union[_shape_pb2.Shape, _Mapping]] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., direction: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., max_distance: _Optional[float] = ...) -> None: ...
