"""The joints, in metres, in a T-pose that faces +Z.

No joint is turned at rest, so rotations mean the same in glTF and in BVH.
"""

from dataclasses import dataclass

from .vectors import Vec


@dataclass(frozen=True)
class Joint:
    parent: str | None
    position: Vec
    # Where a last joint's bone ends, from the joint.
    tip: Vec | None = None


def other_side(name: str) -> str:
    return name.replace("Left", "Right")


def _both_sides(left: dict[str, Joint]) -> dict[str, Joint]:
    return left | {
        other_side(name): Joint(
            joint.parent and other_side(joint.parent),
            joint.position.mirrored(),
            joint.tip and joint.tip.mirrored(),
        )
        for name, joint in left.items()
    }


# Depth first.
JOINTS = {
    "Hips": Joint(None, Vec(0, 0.96, 0)),
    "Spine": Joint("Hips", Vec(0, 1.06, 0)),
    "Chest": Joint("Spine", Vec(0, 1.23, 0)),
    "Neck": Joint("Chest", Vec(0, 1.45, -0.01)),
    "Head": Joint("Neck", Vec(0, 1.54, 0), tip=Vec(0, 0.21, 0)),
    **_both_sides(
        {
            "LeftShoulder": Joint("Chest", Vec(0.04, 1.39, -0.01)),
            "LeftUpperArm": Joint("LeftShoulder", Vec(0.175, 1.38, -0.01)),
            "LeftLowerArm": Joint("LeftUpperArm", Vec(0.455, 1.38, -0.01)),
            "LeftHand": Joint("LeftLowerArm", Vec(0.7, 1.38, -0.01), Vec(0.17, 0, 0)),
        }
    ),
    **_both_sides(
        {
            "LeftUpperLeg": Joint("Hips", Vec(0.085, 0.92, 0)),
            "LeftLowerLeg": Joint("LeftUpperLeg", Vec(0.085, 0.5, 0)),
            "LeftFoot": Joint("LeftLowerLeg", Vec(0.085, 0.08, 0)),
            "LeftToes": Joint("LeftFoot", Vec(0.085, 0.02, 0.13), Vec(0, 0, 0.07)),
        }
    ),
}

INDEX = {name: index for index, name in enumerate(JOINTS)}


def offset(name: str) -> Vec:
    """From the joint's parent."""
    joint = JOINTS[name]
    return joint.position - (JOINTS[joint.parent].position if joint.parent else Vec())


def children(name: str) -> list[str]:
    return [child for child, joint in JOINTS.items() if joint.parent == name]
