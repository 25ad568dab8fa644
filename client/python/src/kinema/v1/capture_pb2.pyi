from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Capture(_message.Message):
    __slots__ = ["cutoff", "file", "longest_gap", "marker_radius", "markers", "rate", "rehearsal", "relabel", "segments", "threshold", "up_axis", "views"]
    CUTOFF_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    LONGEST_GAP_FIELD_NUMBER: _ClassVar[int]
    MARKERS_FIELD_NUMBER: _ClassVar[int]
    MARKER_RADIUS_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    REHEARSAL_FIELD_NUMBER: _ClassVar[int]
    RELABEL_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    UP_AXIS_FIELD_NUMBER: _ClassVar[int]
    VIEWS_FIELD_NUMBER: _ClassVar[int]
    cutoff: float
    file: str
    longest_gap: float
    marker_radius: float
    markers: _containers.RepeatedCompositeFieldContainer[Marker]
    rate: float
    rehearsal: Rehearsal
    relabel: bool
    segments: _containers.RepeatedCompositeFieldContainer[CaptureSegment]
    threshold: float
    up_axis: _values_pb2.UpAxis
    views: _containers.RepeatedCompositeFieldContainer[CaptureView]
    def __init__(self, file: _Optional[str] = ..., up_axis: _Optional[_Union[_values_pb2.UpAxis, str]] = ..., views: _Optional[_Iterable[_Union[CaptureView, _Mapping]]] = ..., rate: _Optional[float] = ..., threshold: _Optional[float] = ..., rehearsal: _Optional[_Union[Rehearsal, _Mapping]] = ..., markers: _Optional[_Iterable[_Union[Marker, _Mapping]]] = ..., relabel: bool = ..., longest_gap: _Optional[float] = ..., cutoff: _Optional[float] = ..., segments: _Optional[_Iterable[_Union[CaptureSegment, _Mapping]]] = ..., marker_radius: _Optional[float] = ...) -> None: ...

class CaptureSegment(_message.Message):
    __slots__ = ["markers", "name", "parent"]
    MARKERS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    markers: _containers.RepeatedScalarFieldContainer[str]
    name: str
    parent: str
    def __init__(self, name: _Optional[str] = ..., parent: _Optional[str] = ..., markers: _Optional[_Iterable[str]] = ...) -> None: ...

class CaptureView(_message.Message):
    __slots__ = ["center", "field_of_view_degrees", "images", "position", "rotation"]
    CENTER_FIELD_NUMBER: _ClassVar[int]
    FIELD_OF_VIEW_DEGREES_FIELD_NUMBER: _ClassVar[int]
    IMAGES_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    center: _values_pb2.Vec3
    field_of_view_degrees: float
    images: _containers.RepeatedScalarFieldContainer[str]
    position: _values_pb2.Vec3
    rotation: _values_pb2.Rotation
    def __init__(self, position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., center: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., field_of_view_degrees: _Optional[float] = ..., images: _Optional[_Iterable[str]] = ...) -> None: ...

class Marker(_message.Message):
    __slots__ = ["joint", "name", "position"]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    joint: str
    name: str
    position: _values_pb2.Vec3
    def __init__(self, name: _Optional[str] = ..., joint: _Optional[str] = ..., position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Rehearsal(_message.Message):
    __slots__ = ["clip", "file", "hidden", "noise", "pixels", "seconds"]
    CLIP_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    NOISE_FIELD_NUMBER: _ClassVar[int]
    PIXELS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    clip: str
    file: str
    hidden: float
    noise: float
    pixels: int
    seconds: float
    def __init__(self, clip: _Optional[str] = ..., file: _Optional[str] = ..., seconds: _Optional[float] = ..., pixels: _Optional[int] = ..., noise: _Optional[float] = ..., hidden: _Optional[float] = ...) -> None: ...
