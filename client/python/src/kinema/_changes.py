"""Edits as callers write them."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from kinema import v1
from kinema._values import scene_text

# A dictionary gives properties their values, by address.
Change: TypeAlias = Mapping[str, Any] | v1.Edit
Changes: TypeAlias = Change | Iterable[Change]


def edits_of(changes: Changes) -> list[v1.Edit]:
    if isinstance(changes, v1.Edit):
        return [changes]
    if isinstance(changes, Mapping):
        return [v1.Edit(set=_setting(target, value)) for target, value in changes.items()]
    if isinstance(changes, str) or not isinstance(changes, Iterable):
        raise TypeError(f"an edit is a dict or comes from kinema.edits, not {changes!r}")
    return [edit for change in changes for edit in edits_of(change)]


def _setting(target: str, value: Any) -> v1.SetProperty:
    numbers = np.asarray(value) if isinstance(value, _NUMERIC) else None
    if numbers is not None and numbers.dtype.kind in "iuf":
        return v1.SetProperty(target=target, value=numbers.ravel().tolist())
    return v1.SetProperty(target=target, text=scene_text(value))


_NUMERIC = (int, float, list, tuple, np.ndarray, np.generic)
