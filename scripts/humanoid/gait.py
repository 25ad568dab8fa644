"""Walking and running on the spot.

The feet lead and the legs follow, so a foot on the ground moves back at exactly
the gait's speed. Phase runs from 0 to 1, from one left footfall to the next.
"""

import bisect
import math
from dataclasses import dataclass

from .pose import SIDES, Foot, Pose
from .skeleton import JOINTS, offset
from .vectors import Vec, X, Y, about, pitch_yaw_roll, smoothstep

Keys = list[tuple[float, float]]

# The two points that a foot rolls over, from its ankle.
_HEEL = Vec(0, -JOINTS["LeftFoot"].position.y, -0.055)
_BALL = offset("LeftToes")
_SPLAY = 4.0


def cycle(phase: float, peak: float) -> float:
    return math.cos(math.tau * (phase - peak))


def through(keys: Keys, phase: float) -> float:
    """A smooth closed curve, which stays level between equal keys."""
    ring = [(at + lap, value) for lap in (-1, 0, 1) for at, value in keys]

    def slope(i: int) -> float:
        (t0, v0), (t1, v1), (t2, v2) = ring[i - 1 : i + 2]
        if v1 in (v0, v2):
            return 0
        before, after = (v1 - v0) / (t1 - t0), (v2 - v1) / (t2 - t1)
        return (before * (t2 - t1) + after * (t1 - t0)) / (t2 - t0)

    index = bisect.bisect_right(ring, phase, key=lambda key: key[0]) - 1
    (start, first), (end, last) = ring[index : index + 2]
    t = (phase - start) / (end - start)
    lean = (1 - t) * slope(index) - t * slope(index + 1)
    return first + (last - first) * smoothstep(0, 1, t) + lean * (phase - start) * (1 - t)


@dataclass(frozen=True)
class Gait:
    """Lengths are in metres and angles in degrees."""

    speed: float
    period: float
    # The share of the period that a foot is on the ground.
    stance: float
    # Where the left ankle would be at footfall, were the foot flat.
    footfall: Vec
    foot_pitch: Keys
    # (phase, height, forward) of the ankle in the air.
    swing: list[tuple[float, float, float]]
    # The hips' mean height below rest, and the phase at which they are lowest.
    crouch: float
    lowest: float
    bob: float
    sway: float
    hip_twist: float
    lean: float
    # Each is a mean and an amplitude.
    arm_swing: tuple[float, float]
    elbow: tuple[float, float]
    # The phase at which the left arm is furthest forward.
    arm_peak: float

    def pose(self, phase: float) -> Pose:
        rise = -self.crouch - self.bob * cycle(2 * phase, 2 * self.lowest)
        shift = Vec(self.sway * cycle(phase, self.stance / 2), rise, 0)
        pose = Pose(JOINTS["Hips"].position + shift)
        # The chest turns against the hips, and the head stays on course.
        twist = self.hip_twist * cycle(phase, self.arm_peak)
        tilt = 3 * cycle(phase, 0.15)
        nod = 0.8 * cycle(2 * phase, 2 * self.lowest + 0.1)
        pose.rotations |= {
            "Hips": pitch_yaw_roll(0.6 * self.lean, twist, tilt),
            "Spine": pitch_yaw_roll(0.3 * self.lean + nod, -0.9 * twist, -0.8 * tilt),
            "Chest": pitch_yaw_roll(0.1 * self.lean, -1.1 * twist, -0.4 * tilt),
            "Neck": pitch_yaw_roll(-0.3 * self.lean, 0.5 * twist, 0.2 * tilt),
            "Head": pitch_yaw_roll(-0.4 * self.lean - nod, 0.4 * twist),
        }
        for side, own_phase in zip(SIDES, (phase % 1, (phase + 0.5) % 1), strict=True):
            pose.place_foot(side, self._foot(own_phase))
            swing = cycle(own_phase, self.arm_peak)
            # The forearm trails the upper arm.
            bend = cycle(own_phase, self.arm_peak + 0.05)
            pose.hang_arm(
                side,
                swing=self.arm_swing[0] + self.arm_swing[1] * swing,
                spread=9 + 0.04 * self.elbow[0],
                elbow=self.elbow[0] + self.elbow[1] * bend,
            )
        return pose

    def _planted_ankle(self, phase: float) -> Vec:
        pitch = through(self.foot_pitch, phase)
        pivot = _HEEL if pitch < 0 else _BALL
        roll = about(Y, _SPLAY).turn(pivot - about(X, pitch).turn(pivot))
        return self.footfall + roll - Vec(0, 0, self.speed * self.period * phase)

    def _swinging_ankle(self, phase: float) -> Vec:
        # Two close keys at each end of the stance carry its velocity on.
        ends = (0, 0.001, self.stance - 0.001, self.stance)
        keys = [(at, self._planted_ankle(at)) for at in ends]
        keys += [(at, Vec(self.footfall.x, y, z)) for at, y, z in self.swing]
        return Vec(
            *(
                through([(at, point.numbers()[axis]) for at, point in keys], phase)
                for axis in range(3)
            )
        )

    def _foot(self, phase: float) -> Foot:
        pitch = through(self.foot_pitch, phase)
        if phase <= self.stance:
            return Foot(self._planted_ankle(phase), pitch, max(pitch, 0), _SPLAY)
        still_bent = smoothstep(self.stance + 0.14, self.stance, phase)
        toe_bend = max(pitch, 0) * still_bent
        return Foot(self._swinging_ankle(phase), pitch, toe_bend, _SPLAY)
