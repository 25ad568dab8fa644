"""The repeated fields of messages as NumPy arrays."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from google.protobuf import empty_pb2, unknown_fields
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from numpy.typing import NDArray

_DTYPES = {
    FieldDescriptor.TYPE_FLOAT: np.dtype("<f4"),
    FieldDescriptor.TYPE_FIXED32: np.dtype("<u4"),
    FieldDescriptor.TYPE_UINT32: np.dtype("<u4"),
}
# Below this, making a Python object of each number is quicker than serializing.
_FEWEST_TO_COPY_AS_BYTES = 256


def raw_fields(serialized: bytes, number: int) -> Iterator[bytes]:
    """The bytes of each length-delimited field of that number."""
    fields = unknown_fields.UnknownFieldSet(empty_pb2.Empty.FromString(serialized))
    for index in range(len(fields)):
        field = fields[index]
        if field.field_number == number and isinstance(field.data, bytes):
            yield field.data


def flat_array(message: Message, name: str) -> NDArray[Any]:
    """A copy of a field of bytes, floats or 32-bit counts."""
    field = message.DESCRIPTOR.fields_by_name[name]
    numbers = getattr(message, name)
    if field.type == FieldDescriptor.TYPE_BYTES:
        return np.frombuffer(numbers, np.uint8).copy()
    dtype = _DTYPES[field.type]
    is_varint = field.type == FieldDescriptor.TYPE_UINT32
    if is_varint or len(numbers) < _FEWEST_TO_COPY_AS_BYTES:
        return np.array(numbers[:], dtype)
    # A packed field is already the array's memory.
    packed = bytearray().join(raw_fields(message.SerializeToString(), field.number))
    return np.frombuffer(packed, dtype)
