"""The keyword arguments that many calls share."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from kinema import v1


class FrameOptions(TypedDict, total=False):
    """What a frame holds, as in `v1.FrameOptions`."""

    nodes: Iterable[str] | None
    vertices: bool
    surfaces: bool
    events: bool
    hash: bool


class SessionOptions(TypedDict, total=False):
    """How a session is kept, as in `v1.SessionOptions`."""

    in_memory: bool
    expire_seconds: float | None
    history_bytes: int | None
    labels: Mapping[str, str] | None


def frame_options(
    *,
    nodes: Iterable[str] | None = None,
    vertices: bool = False,
    surfaces: bool = False,
    events: bool = False,
    hash: bool = False,
) -> v1.FrameOptions:
    chosen = None if nodes is None else names(nodes)
    if chosen == []:
        raise ValueError("nodes is empty; leave it out to have all of them")
    return v1.FrameOptions(
        nodes=chosen, vertices=vertices, surfaces=surfaces, events=events, hash=hash
    )


def session_options(
    *,
    in_memory: bool = False,
    expire_seconds: float | None = None,
    history_bytes: int | None = None,
    labels: Mapping[str, str] | None = None,
) -> v1.SessionOptions:
    return v1.SessionOptions(
        storage=v1.STORAGE_MEMORY if in_memory else None,
        expire_seconds=expire_seconds,
        history_bytes=history_bytes,
        labels=labels,
    )


def names(given: Iterable[str]) -> list[str]:
    """A lone string is one name, and not its letters."""
    return [given] if isinstance(given, str) else list(given)


def step_request(
    session: str, steps: int | None, seconds: float | None, frame: v1.FrameOptions | None
) -> v1.StepSessionRequest:
    if steps is not None and seconds is not None:
        raise ValueError("give steps or seconds, not both")
    return v1.StepSessionRequest(session=session, steps=steps, seconds=seconds, frame=frame)
