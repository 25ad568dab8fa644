"""The humanoid's motions. Each ends in the pose that it starts in."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .gait import Gait, cycle
from .pose import SIDES, Foot, Pose
from .skeleton import JOINTS
from .vectors import Vec, X, Y, Z, about, pitch_yaw_roll, smoothstep

_ANKLE_HEIGHT = JOINTS["LeftFoot"].position.y


@dataclass(frozen=True)
class Clip:
    name: str
    duration: float
    # Evenly spaced, from the start to the end.
    poses: list[Pose]
    # The speed over the ground, in m/s, at which the feet do not slide.
    speed: float = 0.0
    # Times, and the morph weights that are not zero then.
    face: list[tuple[float, dict[str, float]]] = field(default_factory=list)

    @property
    def frame_time(self) -> float:
        return self.duration / (len(self.poses) - 1)


def _sample(pose_at: Callable[[float], Pose], frames: int) -> list[Pose]:
    return [pose_at(frame % frames / frames) for frame in range(frames + 1)]


def _gait_clip(name: str, gait: Gait) -> Clip:
    return Clip(name, gait.period, _sample(gait.pose, 40), gait.speed)


def walk() -> Clip:
    gait = Gait(
        speed=1.25,
        period=1.05,
        stance=0.6,
        footfall=Vec(0.07, _ANKLE_HEIGHT, 0.3),
        foot_pitch=[(0, -18), (0.1, 0), (0.3, 0), (0.5, 21), (0.65, 62), (0.85, 4)],
        swing=[(0.7, 0.225, -0.31), (0.85, 0.128, 0.1), (0.95, 0.112, 0.275)],
        crouch=0.026,
        lowest=0.02,
        bob=0.015,
        sway=0.018,
        hip_twist=5,
        lean=3,
        arm_swing=(-3, 19),
        elbow=(22, 11),
        arm_peak=0.5,
    )
    return _gait_clip("walk", gait)


def run() -> Clip:
    gait = Gait(
        speed=3.0,
        period=0.7,
        stance=0.35,
        footfall=Vec(0.055, _ANKLE_HEIGHT, 0.235),
        foot_pitch=[(0, -8), (0.06, 0), (0.17, 0), (0.35, 54), (0.54, 95), (0.8, 18)],
        swing=[(0.42, 0.26, -0.48), (0.54, 0.39, -0.44), (0.7, 0.34, -0.1), (0.89, 0.18, 0.25)],
        crouch=0.054,
        lowest=0.16,
        bob=0.03,
        sway=0.008,
        hip_twist=8,
        lean=10,
        arm_swing=(-10, 32),
        elbow=(94, 10),
        arm_peak=0.38,
    )
    return _gait_clip("run", gait)


def _standing(breath: float, shift: float, glance: float) -> Pose:
    """Each runs from -1 to 1: breathed in, weight on the left, looking left."""
    pose = Pose(JOINTS["Hips"].position + Vec(0.018 * shift, -0.007, 0.012))
    pose.rotations |= {
        "Hips": pitch_yaw_roll(0, 1.5 * glance, 1.4 * shift),
        "Spine": pitch_yaw_roll(1 - 0.5 * breath, 0, -1.2 * shift),
        "Chest": pitch_yaw_roll(-1.2 * breath, 2 * glance, -0.6 * shift),
        "Neck": pitch_yaw_roll(1 + breath, 4 * glance),
        "Head": pitch_yaw_roll(0.5 * breath, 7 * glance, 0.6 * shift),
    }
    for side in SIDES:
        pose.place_foot(side, Foot(Vec(0.11, _ANKLE_HEIGHT, 0), splay=8))
        pose.hang_arm(side, swing=-2 - breath, spread=9 + breath, elbow=15 + 2 * breath)
    return pose


def idle() -> Clip:
    def pose_at(phase: float) -> Pose:
        return _standing(cycle(2 * phase, 0.5), cycle(phase, 0.25), cycle(phase, 0.35))

    shut = {"blink": 1.0}
    face = [(0, {}), (1.9, {}), (1.98, shut), (2.12, {})]
    face += [(4.9, {}), (4.98, shut), (5.12, {}), (6, {})]
    return Clip("idle", 6, _sample(pose_at, 36), face=face)


def wave() -> Clip:
    def pose_at(phase: float) -> Pose:
        raised = smoothstep(0.02, 0.26, phase) * smoothstep(0.98, 0.72, phase)
        waving = smoothstep(0.18, 0.3, phase) * smoothstep(0.8, 0.68, phase)
        pose = _standing(cycle(phase, 0.4), 0.8 * raised, -0.4 * raised)
        pose.rotations["Head"] *= pitch_yaw_roll(-2 * raised, 0, 5 * raised)
        # The upper arm rolls outward, so that the elbow's bend lifts the hand.
        lifted = {
            "Shoulder": about(Z, 10),
            "UpperArm": about(Y, -22) * about(Z, -14) * about(X, -80),
            "LowerArm": about(Y, -84 - 20 * waving * cycle(6 * phase, 0)),
            "Hand": about(Y, -14 * waving * cycle(6 * phase, 0.15)) * about(Z, 10),
        }
        for joint, rotation in lifted.items():
            name = "Right" + joint
            pose.rotations[name] = pose.rotations[name].towards(rotation.mirrored(), raised)
        return pose

    return Clip("wave", 3, _sample(pose_at, 90))


def stroll() -> Clip:
    """Four cycles of the walk, over the ground."""
    cycle = walk()
    poses = [*cycle.poses[:-1] * 4, cycle.poses[-1]]
    stride = cycle.speed * cycle.frame_time
    moved = [Pose(pose.hips + Vec(z=stride * i), pose.rotations) for i, pose in enumerate(poses)]
    return Clip("stroll", 4 * cycle.duration, moved)
