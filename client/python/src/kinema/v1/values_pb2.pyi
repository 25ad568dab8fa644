from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

AXIS_ORDER_UNSPECIFIED: AxisOrder
AXIS_ORDER_XYX: AxisOrder
AXIS_ORDER_XYZ: AxisOrder
AXIS_ORDER_XZX: AxisOrder
AXIS_ORDER_XZY: AxisOrder
AXIS_ORDER_YXY: AxisOrder
AXIS_ORDER_YXZ: AxisOrder
AXIS_ORDER_YZX: AxisOrder
AXIS_ORDER_YZY: AxisOrder
AXIS_ORDER_ZXY: AxisOrder
AXIS_ORDER_ZXZ: AxisOrder
AXIS_ORDER_ZYX: AxisOrder
AXIS_ORDER_ZYZ: AxisOrder
DESCRIPTOR: _descriptor.FileDescriptor
UP_AXIS_UNSPECIFIED: UpAxis
UP_AXIS_X: UpAxis
UP_AXIS_Y: UpAxis
UP_AXIS_Z: UpAxis

class Color(_message.Message):
    __slots__ = ["a", "b", "g", "r"]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    G_FIELD_NUMBER: _ClassVar[int]
    R_FIELD_NUMBER: _ClassVar[int]
    a: float
    b: float
    g: float
    r: float
    def __init__(self, r: _Optional[float] = ..., g: _Optional[float] = ..., b: _Optional[float] = ..., a: _Optional[float] = ...) -> None: ...

class Count2(_message.Message):
    __slots__ = ["x", "z"]
    X_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: int
    z: int
    def __init__(self, x: _Optional[int] = ..., z: _Optional[int] = ...) -> None: ...

class Count3(_message.Message):
    __slots__ = ["x", "y", "z"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    z: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., z: _Optional[int] = ...) -> None: ...

class Extent2(_message.Message):
    __slots__ = ["x", "z"]
    X_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: float
    z: float
    def __init__(self, x: _Optional[float] = ..., z: _Optional[float] = ...) -> None: ...

class Extent3(_message.Message):
    __slots__ = ["x", "y", "z"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    z: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., z: _Optional[float] = ...) -> None: ...

class Quaternion(_message.Message):
    __slots__ = ["w", "x", "y", "z"]
    W_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    w: float
    x: float
    y: float
    z: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., z: _Optional[float] = ..., w: _Optional[float] = ...) -> None: ...

class Rotation(_message.Message):
    __slots__ = ["axis", "degrees", "euler_degrees", "fixed_degrees", "matrix", "order", "quaternion", "yaw_pitch_roll_degrees"]
    AXIS_FIELD_NUMBER: _ClassVar[int]
    DEGREES_FIELD_NUMBER: _ClassVar[int]
    EULER_DEGREES_FIELD_NUMBER: _ClassVar[int]
    FIXED_DEGREES_FIELD_NUMBER: _ClassVar[int]
    MATRIX_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    QUATERNION_FIELD_NUMBER: _ClassVar[int]
    YAW_PITCH_ROLL_DEGREES_FIELD_NUMBER: _ClassVar[int]
    axis: Vec3
    degrees: float
    euler_degrees: Vec3
    fixed_degrees: Vec3
    matrix: _containers.RepeatedScalarFieldContainer[float]
    order: AxisOrder
    quaternion: Quaternion
    yaw_pitch_roll_degrees: YawPitchRoll
    def __init__(self, euler_degrees: _Optional[_Union[Vec3, _Mapping]] = ..., order: _Optional[_Union[AxisOrder, str]] = ..., axis: _Optional[_Union[Vec3, _Mapping]] = ..., degrees: _Optional[float] = ..., quaternion: _Optional[_Union[Quaternion, _Mapping]] = ..., fixed_degrees: _Optional[_Union[Vec3, _Mapping]] = ..., yaw_pitch_roll_degrees: _Optional[_Union[YawPitchRoll, _Mapping]] = ..., matrix: _Optional[_Iterable[float]] = ...) -> None: ...

class Vec2(_message.Message):
    __slots__ = ["x", "y"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class Vec3(_message.Message):
    __slots__ = ["x", "y", "z"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    z: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., z: _Optional[float] = ...) -> None: ...

class YawPitchRoll(_message.Message):
    __slots__ = ["pitch", "roll", "yaw"]
    PITCH_FIELD_NUMBER: _ClassVar[int]
    ROLL_FIELD_NUMBER: _ClassVar[int]
    YAW_FIELD_NUMBER: _ClassVar[int]
    pitch: float
    roll: float
    yaw: float
    def __init__(self, yaw: _Optional[float] = ..., pitch: _Optional[float] = ..., roll: _Optional[float] = ...) -> None: ...

class AxisOrder(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class UpAxis(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
