"""Frames as NumPy arrays, each made when it is first read."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from google.protobuf.message import Message
from numpy.typing import NDArray

from kinema import v1
from kinema._answers import Event, event_of
from kinema._arrays import flat_array

_VERTEX_OWNERS = ("mesh", "skeleton", "curves")
# The shape of one element of each array that a drawable may have.
_ELEMENTS: dict[str, tuple[int, ...]] = {
    "instances.positions": (3,),
    "instances.rotations": (4,),
    "instances.scales": (3,),
    "instances.colors": (4,),
    "instances.ids": (),
    "instances.poses": (),
    "points.positions": (3,),
    "points.radii": (),
    "points.colors": (4,),
    "points.ids": (),
    **{f"{owner}.vertices.positions": (3,) for owner in _VERTEX_OWNERS},
    **{f"{owner}.vertices.normals": (3,) for owner in _VERTEX_OWNERS},
    **{f"{owner}.vertices.colors": (4,) for owner in _VERTEX_OWNERS},
    "skeleton.joint_matrices": (4, 3),
    "skeleton.morph_weights": (),
    "volume.density": (),
    "volume.heat": (),
    "volume.distances": (),
    "volume.velocities": (3,),
    "image.pixels": (4,),
}


class Node:
    """One node of a frame. Places are in world space, and quaternions are x, y, z, w."""

    def __init__(self, message: v1.NodeFrame, resources: Mapping[int, v1.Resource]) -> None:
        self.message = message
        self.name = message.name
        self._resources = resources

    def __repr__(self) -> str:
        return f"<kinema.Node {self.name!r} at {self.position}>"

    @cached_property
    def position(self) -> NDArray[np.float32]:
        """Of shape (3,)."""
        return flat_array(self.message, "position")

    @cached_property
    def rotation(self) -> NDArray[np.float32]:
        """Of shape (4,)."""
        return flat_array(self.message, "rotation")

    @cached_property
    def scale(self) -> NDArray[np.float32]:
        """Of shape (3,), along the node's own axes."""
        return flat_array(self.message, "scale") if self.message.scale else np.ones(3, np.float32)

    @cached_property
    def matrix(self) -> NDArray[np.float32]:
        """Of shape (4, 4). It takes column vectors from the node's space to the world's."""
        return self._exact_matrix().astype(np.float32)

    @cached_property
    def velocity(self) -> NDArray[np.float32] | None:
        """That of the centre of mass of its rigid bodies, if it has any."""
        return flat_array(self.message, "velocity") if self.message.velocity else None

    @cached_property
    def angular_velocity(self) -> NDArray[np.float32] | None:
        """In radians a second, if it is one rigid body."""
        message = self.message
        return flat_array(message, "angular_velocity") if message.angular_velocity else None

    @cached_property
    def signals(self) -> dict[str, float]:
        """Measurements by name."""
        return dict(sorted(self.message.signals.items()))

    @cached_property
    def points(self) -> NDArray[np.float32]:
        """Of shape (n, 3): its particles, or else its copies or agents, or else its vertices.

        The vertices of meshes and models that only move whole come with `vertices=True`.
        """
        for kind in ("points", "instances"):
            if any(drawable.HasField(kind) for drawable in self.message.drawables):
                return self.array(f"{kind}.positions")
        runs = [flat_array(owner.vertices, "positions") for _, owner in self._vertex_owners()]
        return _joined(runs, np.empty(0, np.float32)).reshape(-1, 3)

    @cached_property
    def triangles(self) -> NDArray[np.uint32]:
        """Of shape (n, 3): indices into `points`, where those are vertices."""
        runs: list[NDArray[Any]] = []
        drawables = self.message.drawables
        if not any(one.HasField("points") or one.HasField("instances") for one in drawables):
            first = 0
            for kind, owner in self._vertex_owners():
                parts = self._resources[owner.rig].rig.parts if kind == "skeleton" else [owner]
                offset = first
                for part in parts:
                    geometry = self._resources[part.geometry].geometry
                    runs.append(flat_array(geometry, "triangles") + np.uint32(offset))
                    offset += len(geometry.positions) // 3
                first += len(owner.vertices.positions) // 3
        return _joined(runs, np.empty(0, np.uint32)).reshape(-1, 3)

    @cached_property
    def joints(self) -> dict[str, NDArray[np.float32]]:
        """The position of each joint of its skeleton, by name."""
        joints: dict[str, NDArray[np.float32]] = {}
        for drawable in self.message.drawables:
            if drawable.HasField("skeleton") and not drawable.instances.poses:
                origins = flat_array(drawable.skeleton, "joint_matrices").reshape(-1, 4, 3)[:, 3]
                matrix = self._exact_matrix()
                positions = (origins @ matrix[:3, :3].T + matrix[:3, 3]).astype(np.float32)
                names = (joint.name for joint in self._resources[drawable.skeleton.rig].rig.joints)
                joints.update(zip(names, positions, strict=True))
        return joints

    def array(self, field: str) -> NDArray[Any]:
        """Any array of its drawables, by its path in `v1.Drawable`, with a row for each element.

        Examples are "instances.rotations", "points.colors" and "mesh.vertices.normals". A
        volume's are indexed [z, y, x], and an image's [row, column]. One that it lacks is empty.
        """
        if field not in _ELEMENTS:
            raise ValueError(f"{field!r} is not one of {', '.join(_ELEMENTS)}")
        runs = [_array_in(drawable, field) for drawable in self.message.drawables]
        return _joined(runs, _array_in(v1.Drawable(), field))

    def _vertex_owners(self) -> Iterator[tuple[str, Any]]:
        for drawable in self.message.drawables:
            kind = drawable.WhichOneof("kind")
            if kind in _VERTEX_OWNERS and (owner := getattr(drawable, kind)).vertices.positions:
                yield kind, owner

    def _exact_matrix(self) -> NDArray[np.float64]:
        matrix = np.identity(4)
        if self.message.matrix:
            matrix[:3] = flat_array(self.message, "matrix").reshape(4, 3).T
            return matrix
        x, y, z, w = self.message.rotation
        matrix[:3, :3] = [
            [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
        ]
        matrix[:3, :3] *= self.message.scale[:] or 1
        matrix[:3, 3] = self.message.position[:]
        return matrix


class Frame(Mapping[str, Node]):
    """A world at one step: its nodes by name, in the scene's order.

    `hash` is empty unless it was asked for, and `revision` is 0 in a frame of the past.
    `resources` has the meshes, rigs and images by id, those of a stream's earlier frames too.
    """

    def __init__(
        self, message: v1.Frame, resources: Mapping[int, v1.Resource] | None = None
    ) -> None:
        self.message = message
        self.step = message.step
        self.time = message.time
        self.revision = message.revision
        self.hash = message.hash
        self.resources = (
            {one.id: one for one in message.resources} if resources is None else resources
        )

    def __repr__(self) -> str:
        return f"<kinema.Frame at step {self.step}, nodes: {len(self)}>"

    def __getitem__(self, name: str) -> Node:
        return self._nodes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self.message.nodes)

    @cached_property
    def signals(self) -> dict[str, float]:
        """Measurements of the whole world by name."""
        return dict(sorted(self.message.signals.items()))

    @cached_property
    def events(self) -> list[Event]:
        """What happened since the frame before, if `events=True` was given."""
        return [event_of(event) for event in self.message.events]

    @cached_property
    def _nodes(self) -> dict[str, Node]:
        return {node.name: Node(node, self.resources) for node in self.message.nodes}


def _array_in(drawable: v1.Drawable, field: str) -> NDArray[Any]:
    *path, name = field.split(".")
    owner: Message = drawable
    for part in path:
        owner = getattr(owner, part)
    rows = [-1]
    if isinstance(owner, v1.VolumeDrawable):
        rows = owner.resolution[::-1] if getattr(owner, name) else [0, 0, 0]
    elif isinstance(owner, v1.ImageDrawable):
        rows = [owner.height, owner.width]
    return flat_array(owner, name).reshape(*rows, *_ELEMENTS[field])


def _joined(runs: list[NDArray[Any]], empty: NDArray[Any]) -> NDArray[Any]:
    runs = [run for run in runs if run.size] or [empty]
    return runs[0] if len(runs) == 1 else np.concatenate(runs)
