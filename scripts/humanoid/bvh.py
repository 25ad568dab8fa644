"""Writes a clip as a BVH take, in metres."""

import math
from collections.abc import Iterable

from .clips import Clip
from .pose import Pose
from .skeleton import JOINTS, children, offset
from .vectors import Quat, X, Y, Z

_ROTATIONS = "Zrotation Xrotation Yrotation"


def _text(numbers: Iterable[float], places: int) -> str:
    # Adding zero turns -0 into 0.
    return " ".join(f"{round(number, places) + 0.0:g}" for number in numbers)


def _zxy_degrees(rotation: Quat) -> list[float]:
    x, y, z = (rotation.turn(axis) for axis in (X, Y, Z))
    angles = math.atan2(-y.x, y.y), math.asin(y.z), math.atan2(-x.z, z.z)
    return [math.degrees(angle) for angle in angles]


def _joint(name: str) -> list[str]:
    joint = JOINTS[name]
    inside = [f"OFFSET {_text(offset(name).numbers(), 4)}"]
    if joint.parent:
        inside.append(f"CHANNELS 3 {_ROTATIONS}")
    else:
        inside.append(f"CHANNELS 6 Xposition Yposition Zposition {_ROTATIONS}")
    for child in children(name):
        inside += _joint(child)
    if joint.tip:
        inside += ["End Site", "{", f"\tOFFSET {_text(joint.tip.numbers(), 4)}", "}"]
    keyword = "JOINT" if joint.parent else "ROOT"
    return [f"{keyword} {name}", "{", *(f"\t{line}" for line in inside), "}"]


def _frame(pose: Pose) -> str:
    angles = (angle for name in JOINTS for angle in _zxy_degrees(pose.rotations[name]))
    return f"{_text(pose.hips.numbers(), 4)} {_text(angles, 2)}"


def encode(clip: Clip) -> str:
    lines = [
        "HIERARCHY",
        *_joint("Hips"),
        "MOTION",
        f"Frames: {len(clip.poses)}",
        f"Frame Time: {clip.frame_time:.8f}",
        *(_frame(pose) for pose in clip.poses),
    ]
    return "\n".join(lines) + "\n"
