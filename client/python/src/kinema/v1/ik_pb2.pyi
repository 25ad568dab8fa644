from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
IK_METHOD_CCD: IkMethod
IK_METHOD_DAMPED_LEAST_SQUARES: IkMethod
IK_METHOD_JACOBIAN_TRANSPOSE: IkMethod
IK_METHOD_PSEUDO_INVERSE: IkMethod
IK_METHOD_TWO_BONE: IkMethod
IK_METHOD_UNSPECIFIED: IkMethod

class IkGoal(_message.Message):
    __slots__ = ["damping", "effector", "effector_point", "iterations", "method", "point", "pole", "pole_point", "position_weight", "posture", "root", "rotation", "rotation_weight", "target", "tolerance", "tolerance_degrees", "weight"]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    EFFECTOR_FIELD_NUMBER: _ClassVar[int]
    EFFECTOR_POINT_FIELD_NUMBER: _ClassVar[int]
    ITERATIONS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    POINT_FIELD_NUMBER: _ClassVar[int]
    POLE_FIELD_NUMBER: _ClassVar[int]
    POLE_POINT_FIELD_NUMBER: _ClassVar[int]
    POSITION_WEIGHT_FIELD_NUMBER: _ClassVar[int]
    POSTURE_FIELD_NUMBER: _ClassVar[int]
    ROOT_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_WEIGHT_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_DEGREES_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    damping: float
    effector: str
    effector_point: _values_pb2.Vec3
    iterations: int
    method: IkMethod
    point: _values_pb2.Vec3
    pole: str
    pole_point: _values_pb2.Vec3
    position_weight: float
    posture: float
    root: str
    rotation: _values_pb2.Rotation
    rotation_weight: float
    target: str
    tolerance: float
    tolerance_degrees: float
    weight: float
    def __init__(self, effector: _Optional[str] = ..., target: _Optional[str] = ..., point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., rotation: _Optional[_Union[_values_pb2.Rotation, _Mapping]] = ..., effector_point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., root: _Optional[str] = ..., position_weight: _Optional[float] = ..., rotation_weight: _Optional[float] = ..., weight: _Optional[float] = ..., pole: _Optional[str] = ..., pole_point: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., method: _Optional[_Union[IkMethod, str]] = ..., iterations: _Optional[int] = ..., tolerance: _Optional[float] = ..., tolerance_degrees: _Optional[float] = ..., damping: _Optional[float] = ..., posture: _Optional[float] = ...) -> None: ...

class IkMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
