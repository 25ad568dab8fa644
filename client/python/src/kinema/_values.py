"""Python's values as those of the protocol."""

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np
from google.protobuf import json_format
from google.protobuf.message import Message
from numpy.typing import ArrayLike, NDArray

from kinema import v1

FilePath: TypeAlias = str | os.PathLike[str]
MessageT = TypeVar("MessageT", bound=Message)

# The messages that scene text may write as a list of their fields.
_LISTABLE = {"Vec3", "Extent3", "Quaternion", "YawPitchRoll"}


def scene_text(value: object) -> str:
    """JSON, which the server reads with all the short forms of scene text."""
    return json.dumps(value, ensure_ascii=False, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Message):
        return json_format.MessageToDict(value, preserving_proto_field_name=True)
    raise TypeError(f"a scene cannot hold a {type(value).__name__}")


def vec3(value: ArrayLike | None, name: str) -> v1.Vec3 | None:
    if value is None:
        return None
    numbers = np.asarray(value, np.float64)
    if numbers.shape != (3,):
        raise ValueError(f"{name} takes 3 numbers, not an array of shape {numbers.shape}")
    return v1.Vec3(x=numbers[0], y=numbers[1], z=numbers[2])


def array_of(vector: v1.Vec3) -> NDArray[np.float64]:
    return np.array([vector.x, vector.y, vector.z])


def message_from(kind: type[MessageT], value: object) -> MessageT:
    """A shape or a rotation as a scene writes it, for calls that take no text."""
    if isinstance(value, kind):
        return value
    spelt_out = _spelt_out(kind.DESCRIPTOR, json.loads(scene_text(value)))
    try:
        return json_format.ParseDict(spelt_out, kind())
    except (json_format.ParseError, TypeError) as error:
        raise ValueError(f"not a {kind.__name__}: {error}") from None


def _spelt_out(kind: Any, value: Any) -> Any:
    """`kind` is a message's descriptor, whose class depends on protobuf's backend."""
    if kind.name == "Extent3" and isinstance(value, int | float):
        value = [value] * 3
    if isinstance(value, list):
        if kind.name == "Rotation":
            value = {"quaternion": value}
        elif kind.name in _LISTABLE and len(value) == len(kind.fields):
            return {field.name: part for field, part in zip(kind.fields, value, strict=True)}
    if not isinstance(value, dict):
        raise ValueError(f"not a {kind.name}: {value!r}")
    blank = getattr(v1, kind.name)()
    fields = dict(value)
    for name in value.keys() & kind.fields_by_name.keys():
        field, part = kind.fields_by_name[name], value[name]
        if field.enum_type and isinstance(part, str):
            prefix = field.enum_type.values[0].name.removesuffix("UNSPECIFIED")
            fields[name] = prefix + part.upper().removeprefix(prefix)
        elif field.message_type and isinstance(getattr(blank, name), Message):
            fields[name] = _spelt_out(field.message_type, part)
        elif field.message_type:
            fields[name] = [_spelt_out(field.message_type, one) for one in part]
    return fields
