"""A pose of the skeleton, set limb by limb."""

import math
from dataclasses import dataclass, field

from .skeleton import JOINTS, offset
from .vectors import UNTURNED, Quat, Vec, X, Y, Z, about, arc

SIDES = ("Left", "Right")


@dataclass(frozen=True)
class Foot:
    """Where the left foot is, or the mirror image of the right."""

    ankle: Vec
    # In degrees: the heel above the toes, the toes bent up, the foot turned out.
    pitch: float = 0.0
    toe_bend: float = 0.0
    splay: float = 0.0


@dataclass
class Pose:
    hips: Vec
    # In the parent's space.
    rotations: dict[str, Quat] = field(default_factory=lambda: dict.fromkeys(JOINTS, UNTURNED))

    def turn(self, side: str, joint: str, as_on_left: Quat) -> None:
        self.rotations[side + joint] = as_on_left if side == "Left" else as_on_left.mirrored()

    def hang_arm(self, side: str, swing: float, spread: float, elbow: float) -> None:
        """Degrees forward, away from the body, and of bend."""
        self.turn(side, "Shoulder", about(Y, -0.12 * swing) * about(Z, -4))
        inward_twist = about(X, 0.15 * elbow)
        self.turn(side, "UpperArm", about(X, -swing) * about(Z, spread - 86) * inward_twist)
        self.turn(side, "LowerArm", about(Y, -elbow))
        self.turn(side, "Hand", about(Z, -6))

    def place_foot(self, side: str, foot: Foot) -> None:
        """Bends the leg to reach. The hips must be posed first."""
        hips, pelvis = self.hips, self.rotations["Hips"]
        if side == "Right":
            hips, pelvis = hips.mirrored(), pelvis.mirrored()
        reach = foot.ankle - hips - pelvis.turn(offset("LeftUpperLeg"))
        # The thigh and the shin are equally long, so they bend equally.
        stretch = reach.length() / (2 * offset("LeftLowerLeg").length())
        if stretch > 1:
            raise ValueError(f"the {side} leg is {stretch - 1:.2%} short of {foot}")
        bend = math.degrees(math.acos(stretch))
        splay = about(Y, foot.splay)
        thigh = arc(Y * -1, reach.unit()) * splay * about(X, -bend)
        knee = about(X, 2 * bend)
        self.turn(side, "UpperLeg", pelvis.inverse() * thigh)
        self.turn(side, "LowerLeg", knee)
        self.turn(side, "Foot", (thigh * knee).inverse() * splay * about(X, foot.pitch))
        self.turn(side, "Toes", about(X, -foot.toe_bend))
