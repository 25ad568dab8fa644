"""The answers to queries. Things are given by their addresses, such as `crates[7]`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kinema import v1
from kinema._values import array_of
from kinema.v1 import event_pb2


@dataclass(frozen=True, eq=False)
class Hit:
    """Something that a query found. `distance` is negative inside it."""

    place: str
    point: NDArray[np.float64]
    normal: NDArray[np.float64]
    distance: float


@dataclass(frozen=True, eq=False)
class Contact:
    """Two things that press on each other. `force` is that on the other.

    `points`, `separations` and `normal_forces` have a row for each corner of the patch.
    """

    subject: str
    other: str
    normal: NDArray[np.float64]
    force: NDArray[np.float64]
    points: NDArray[np.float64]
    separations: NDArray[np.float64]
    normal_forces: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Event:
    """Something that happened on the way to `step`. `kind` is such as "contact_begin"."""

    step: int
    kind: str
    subject: str
    other: str
    point: NDArray[np.float64] | None
    normal: NDArray[np.float64] | None
    impulse: float


@dataclass(frozen=True, eq=False)
class Dynamics:
    """An articulation's motion. Each array has a number for each of `coordinates`."""

    coordinates: list[str]
    positions: NDArray[np.float64]
    velocities: NDArray[np.float64]
    accelerations: NDArray[np.float64]
    efforts: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Answer:
    """What one query found at `step`. `truncated` says that there was more."""

    step: int
    hits: list[Hit]
    contacts: list[Contact]
    events: list[Event]
    dynamics: Dynamics | None
    truncated: bool


_EVENT_KINDS = {
    value.number: value.name.removeprefix("EVENT_KIND_").lower()
    for value in event_pb2.DESCRIPTOR.enum_types_by_name["EventKind"].values
}


def answer_of(result: v1.QueryResult, step: int) -> Answer:
    return Answer(
        step,
        [
            Hit(hit.place.address, array_of(hit.point), array_of(hit.normal), hit.distance)
            for hit in result.hits
        ],
        [_contact_of(contact) for contact in result.contacts],
        [event_of(event) for event in result.events],
        _dynamics_of(result.dynamics) if result.HasField("dynamics") else None,
        result.truncated,
    )


def event_of(event: v1.Event) -> Event:
    return Event(
        event.step,
        _EVENT_KINDS.get(event.kind, "unspecified"),
        event.subject.address,
        event.other.address,
        array_of(event.point) if event.HasField("point") else None,
        array_of(event.normal) if event.HasField("normal") else None,
        event.impulse,
    )


def _contact_of(contact: v1.Contact) -> Contact:
    return Contact(
        contact.subject.address,
        contact.other.address,
        array_of(contact.normal),
        array_of(contact.force),
        np.array([array_of(point.position) for point in contact.points]).reshape(-1, 3),
        np.array([point.separation for point in contact.points]),
        np.array([point.normal_force for point in contact.points]),
    )


def _dynamics_of(dynamics: v1.JointDynamics) -> Dynamics:
    return Dynamics(
        list(dynamics.coordinates),
        np.array(dynamics.positions[:]),
        np.array(dynamics.velocities[:]),
        np.array(dynamics.accelerations[:]),
        np.array(dynamics.efforts[:]),
    )
