"""Changes for `Session.edit`, besides the dictionaries that set properties.

Vectors are in world space.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from kinema import v1
from kinema._values import FilePath, scene_text, vec3

__all__ = ["add", "grab", "push", "release", "remove", "reset"]

_Node = Mapping[str, Any] | v1.Node


def reset(target: str) -> v1.Edit:
    """Gives a property back the value that its scene gave it."""
    return v1.Edit(reset=v1.ResetProperty(target=target))


def add(nodes: _Node | Sequence[_Node] | FilePath) -> v1.Edit:
    """Adds a node or a list of them, or those in a file of scene text."""
    if isinstance(nodes, str | os.PathLike):
        text = v1.SceneText(name=os.fspath(nodes), content=Path(nodes).read_text("utf-8"))
    else:
        text = v1.SceneText(content=scene_text(nodes))
    return v1.Edit(add=v1.AddNodes(text=text))


def remove(name: str, *, with_children: bool = False) -> v1.Edit:
    """Removes a node. It is refused while a remaining node refers to it."""
    return v1.Edit(remove=v1.RemoveNode(name=name, with_children=with_children))


def push(
    target: str,
    *,
    impulse: ArrayLike | None = None,
    angular_impulse: ArrayLike | None = None,
    force: ArrayLike | None = None,
    torque: ArrayLike | None = None,
    point: ArrayLike | None = None,
    seconds: float | None = None,
) -> v1.Edit:
    """Gives a body impulses at once, and a force and a torque for `seconds` or one step.

    They act at `point`, by default the centre of mass.
    """
    message = v1.Push(
        target=target,
        impulse=vec3(impulse, "impulse"),
        angular_impulse=vec3(angular_impulse, "angular_impulse"),
        force=vec3(force, "force"),
        torque=vec3(torque, "torque"),
        point=vec3(point, "point"),
        seconds=seconds,
    )
    return v1.Edit(push=message)


def grab(
    target: str, to: ArrayLike, *, point: ArrayLike | None = None, seconds: float | None = None
) -> v1.Edit:
    """Draws a spot of a body, or of a thing that bends, toward a place.

    Without `point` it moves the hold that it has, or takes hold of the target's origin.
    """
    message = v1.Grab(target=target, to=vec3(to, "to"), point=vec3(point, "point"), seconds=seconds)
    return v1.Edit(grab=message)


def release(target: str) -> v1.Edit:
    """Lets go of what was grabbed."""
    return v1.Edit(grab=v1.Grab(target=target))
