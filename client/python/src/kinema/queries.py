"""Questions for `Session.query`, and their answers. Everything is in world space.

Each function takes these options, except for the two on dynamics:

    only, exclude   addresses of nodes, joints or copies
    layers          the layers of the colliders to meet
    sensors         whether to meet sensors too
    limit           the most to find: by default 1 for ray, cast and closest, and otherwise 1,000
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from kinema import v1
from kinema._answers import Answer, Contact, Dynamics, Event, Hit
from kinema._options import names
from kinema._values import message_from, vec3

__all__ = [
    "Answer",
    "Contact",
    "Dynamics",
    "Event",
    "Hit",
    "cast",
    "closest",
    "contacts",
    "events",
    "forward_dynamics",
    "inside",
    "inverse_dynamics",
    "overlap",
    "ray",
]

_Shape = Mapping[str, Any] | v1.Shape


class _Options(TypedDict, total=False):
    only: Iterable[str]
    exclude: Iterable[str]
    layers: Iterable[str]
    sensors: bool
    limit: int | None


def ray(
    origin: ArrayLike,
    direction: ArrayLike,
    *,
    max_distance: float | None = None,
    **options: Unpack[_Options],
) -> v1.Query:
    """What a ray hits, nearest first, as `hits`."""
    question = v1.RayCast(
        origin=vec3(origin, "origin"),
        direction=vec3(direction, "direction"),
        max_distance=max_distance,
    )
    return _narrowed(v1.Query(ray_cast=question), **options)


def cast(
    shape: _Shape,
    position: ArrayLike,
    direction: ArrayLike,
    *,
    rotation: "ArrayLike | Mapping[str, Any] | v1.Rotation | None" = None,
    max_distance: float | None = None,
    **options: Unpack[_Options],
) -> v1.Query:
    """What a moving shape hits, as `hits`. Shape and rotation are written as in a scene."""
    question = v1.ShapeCast(
        shape=message_from(v1.Shape, shape),
        position=vec3(position, "position"),
        rotation=None if rotation is None else message_from(v1.Rotation, rotation),
        direction=vec3(direction, "direction"),
        max_distance=max_distance,
    )
    return _narrowed(v1.Query(shape_cast=question), **options)


def overlap(
    shape: _Shape,
    position: ArrayLike,
    *,
    rotation: "ArrayLike | Mapping[str, Any] | v1.Rotation | None" = None,
    **options: Unpack[_Options],
) -> v1.Query:
    """What a shape overlaps, deepest first, as `hits`."""
    question = v1.Overlap(
        shape=message_from(v1.Shape, shape),
        position=vec3(position, "position"),
        rotation=None if rotation is None else message_from(v1.Rotation, rotation),
    )
    return _narrowed(v1.Query(overlap=question), **options)


def closest(
    point: ArrayLike, *, max_distance: float | None = None, **options: Unpack[_Options]
) -> v1.Query:
    """The nearest point of each surface, as `hits`."""
    question = v1.ClosestPoint(point=vec3(point, "point"), max_distance=max_distance)
    return _narrowed(v1.Query(closest_point=question), **options)


def inside(point: ArrayLike, **options: Unpack[_Options]) -> v1.Query:
    """What a point is inside of, as `hits`."""
    return _narrowed(v1.Query(point_inside=v1.PointInside(point=vec3(point, "point"))), **options)


def contacts(**options: Unpack[_Options]) -> v1.Query:
    """What pressed on what in the last step, as `contacts`."""
    return _narrowed(v1.Query(contacts=v1.ListContacts()), **options)


def events(*, after_step: int | None = None, **options: Unpack[_Options]) -> v1.Query:
    """What happened after that step, or by default in the last, as `events`."""
    return _narrowed(v1.Query(events=v1.ListEvents(after_step=after_step)), **options)


def inverse_dynamics(
    articulation: str,
    accelerations: ArrayLike = (),
    *,
    coordinates: Iterable[str] = (),
    positions: ArrayLike = (),
    velocities: ArrayLike = (),
) -> v1.Query:
    """The efforts that would give these accelerations, by default none, as `dynamics`."""
    question = _dynamics(articulation, coordinates, positions, velocities)
    question.accelerations.extend(_numbers(accelerations))
    return v1.Query(inverse_dynamics=question)


def forward_dynamics(
    articulation: str,
    efforts: ArrayLike = (),
    *,
    coordinates: Iterable[str] = (),
    positions: ArrayLike = (),
    velocities: ArrayLike = (),
) -> v1.Query:
    """The accelerations that these efforts, by default none, would give, as `dynamics`."""
    question = _dynamics(articulation, coordinates, positions, velocities)
    question.efforts.extend(_numbers(efforts))
    return v1.Query(forward_dynamics=question)


def _dynamics(
    articulation: str, coordinates: Iterable[str], positions: ArrayLike, velocities: ArrayLike
) -> v1.JointDynamics:
    return v1.JointDynamics(
        articulation=articulation,
        coordinates=names(coordinates),
        positions=_numbers(positions),
        velocities=_numbers(velocities),
    )


def _numbers(values: ArrayLike) -> list[float]:
    return list(np.asarray(values, np.float64).ravel().tolist())


def _narrowed(
    query: v1.Query,
    *,
    only: Iterable[str] = (),
    exclude: Iterable[str] = (),
    layers: Iterable[str] = (),
    sensors: bool = False,
    limit: int | None = None,
) -> v1.Query:
    query.filter.only.extend(names(only))
    # The field's name is one of Python's keywords.
    getattr(query.filter, "except").extend(names(exclude))
    query.filter.layers.extend(names(layers))
    query.filter.sensors = sensors
    if limit is not None:
        query.limit = limit
    return query
