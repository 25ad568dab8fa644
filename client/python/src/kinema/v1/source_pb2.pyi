from kinema.v1 import rigid_pb2 as _rigid_pb2
from kinema.v1 import scene_pb2 as _scene_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AddNodes(_message.Message):
    __slots__ = ["nodes", "text"]
    NODES_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    nodes: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Node]
    text: SceneText
    def __init__(self, nodes: _Optional[_Iterable[_Union[_scene_pb2.Node, _Mapping]]] = ..., text: _Optional[_Union[SceneText, _Mapping]] = ...) -> None: ...

class Diagnostic(_message.Message):
    __slots__ = ["field", "file", "line", "message", "text"]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    field: str
    file: str
    line: int
    message: str
    text: str
    def __init__(self, text: _Optional[str] = ..., file: _Optional[str] = ..., line: _Optional[int] = ..., field: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...

class Edit(_message.Message):
    __slots__ = ["add", "grab", "push", "remove", "reset", "set"]
    ADD_FIELD_NUMBER: _ClassVar[int]
    GRAB_FIELD_NUMBER: _ClassVar[int]
    PUSH_FIELD_NUMBER: _ClassVar[int]
    REMOVE_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    SET_FIELD_NUMBER: _ClassVar[int]
    add: AddNodes
    grab: Grab
    push: _rigid_pb2.Push
    remove: RemoveNode
    reset: ResetProperty
    set: SetProperty
    def __init__(self, set: _Optional[_Union[SetProperty, _Mapping]] = ..., reset: _Optional[_Union[ResetProperty, _Mapping]] = ..., add: _Optional[_Union[AddNodes, _Mapping]] = ..., remove: _Optional[_Union[RemoveNode, _Mapping]] = ..., push: _Optional[_Union[_rigid_pb2.Push, _Mapping]] = ..., grab: _Optional[_Union[Grab, _Mapping]] = ...) -> None: ...

class ErrorDetail(_message.Message):
    __slots__ = ["errors", "missing_assets", "resume_step"]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    MISSING_ASSETS_FIELD_NUMBER: _ClassVar[int]
    RESUME_STEP_FIELD_NUMBER: _ClassVar[int]
    errors: _containers.RepeatedCompositeFieldContainer[Diagnostic]
    missing_assets: _containers.RepeatedCompositeFieldContainer[MissingAsset]
    resume_step: int
    def __init__(self, errors: _Optional[_Iterable[_Union[Diagnostic, _Mapping]]] = ..., missing_assets: _Optional[_Iterable[_Union[MissingAsset, _Mapping]]] = ..., resume_step: _Optional[int] = ...) -> None: ...

class Grab(_message.Message):
    __slots__ = ["point", "seconds", "target", "to"]
    POINT_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    point: _values_pb2.Vec3
    seconds: float
    target: str
    to: _values_pb2.Vec3
    def __init__(self, target: _Optional[str] = ..., point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., to: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., seconds: _Optional[float] = ...) -> None: ...

class MissingAsset(_message.Message):
    __slots__ = ["name", "referrer", "written_as"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REFERRER_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_AS_FIELD_NUMBER: _ClassVar[int]
    name: str
    referrer: str
    written_as: str
    def __init__(self, name: _Optional[str] = ..., written_as: _Optional[str] = ..., referrer: _Optional[str] = ...) -> None: ...

class Override(_message.Message):
    __slots__ = ["field", "value"]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    field: str
    value: str
    def __init__(self, field: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class RemoveNode(_message.Message):
    __slots__ = ["name", "with_children"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    WITH_CHILDREN_FIELD_NUMBER: _ClassVar[int]
    name: str
    with_children: bool
    def __init__(self, name: _Optional[str] = ..., with_children: bool = ...) -> None: ...

class ResetProperty(_message.Message):
    __slots__ = ["target"]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    target: str
    def __init__(self, target: _Optional[str] = ...) -> None: ...

class SceneSource(_message.Message):
    __slots__ = ["assets", "file", "overrides", "scene", "text"]
    class AssetsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ASSETS_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    OVERRIDES_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    assets: _containers.ScalarMap[str, str]
    file: str
    overrides: _containers.RepeatedCompositeFieldContainer[Override]
    scene: _scene_pb2.Scene
    text: SceneText
    def __init__(self, scene: _Optional[_Union[_scene_pb2.Scene, _Mapping]] = ..., text: _Optional[_Union[SceneText, _Mapping]] = ..., file: _Optional[str] = ..., assets: _Optional[_Mapping[str, str]] = ..., overrides: _Optional[_Iterable[_Union[Override, _Mapping]]] = ...) -> None: ...

class SceneText(_message.Message):
    __slots__ = ["content", "name"]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    content: str
    name: str
    def __init__(self, content: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class SetProperty(_message.Message):
    __slots__ = ["rotation", "target", "text", "value"]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    rotation: _values_pb2.Rotation
    target: str
    text: str
    value: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, target: _Optional[str] = ..., value: _Optional[_Iterable[float]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...
