"""The humanoid's surfaces, skin weights and morph targets."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from . import paints
from .loft import Loft, Section, Sheet, ellipsoid, rounded, strand
from .skeleton import JOINTS, other_side
from .vectors import Vec, X, Y, Z, about, smoothstep

Weights = Callable[[Vec], dict[str, float]]


@dataclass(frozen=True)
class Part:
    loft: Sheet
    paint: paints.Paint
    weights: Weights
    # How far each morph target moves a point.
    morphs: dict[str, Callable[[Vec], Vec]] = field(default_factory=dict)
    # Whether this is the right-hand twin of what the rest describes.
    mirrored: bool = False


def _chain(axis: Vec, first: str, *handovers: tuple[str, float, float]) -> Weights:
    """Each further joint takes over between two places along `axis`."""

    def weights(point: Vec) -> dict[str, float]:
        result = {first: 1.0}
        for joint, start, end in handovers:
            share = smoothstep(start, end, point.dot(axis))
            result = {name: w * (1 - share) for name, w in result.items()}
            result[joint] = share
        return result

    return weights


_SPINE = _chain(
    Y,
    "Hips",
    ("Spine", 0.99, 1.13),
    ("Chest", 1.14, 1.3),
    ("Neck", 1.43, 1.49),
    ("Head", 1.5, 1.56),
)
_ARM = _chain(
    X,
    "LeftShoulder",
    ("LeftUpperArm", 0.1, 0.24),
    ("LeftLowerArm", 0.41, 0.5),
    ("LeftHand", 0.675, 0.725),
)
_LEG = _chain(
    Y,
    "Hips",
    ("LeftUpperLeg", 0.99, 0.82),
    ("LeftLowerLeg", 0.56, 0.44),
    ("LeftFoot", 0.13, 0.06),
)
_FOOT = _chain(Z, "LeftFoot", ("LeftToes", 0.105, 0.145))
HEAD = _chain(Y, "Head")


def _upright(x: float, *rows: tuple[float, float, float, float]) -> list[Section]:
    """Rows are height, forward shift, half width and half depth."""
    return rounded(*(Section(Vec(x, y, z), wide, deep) for y, z, wide, deep in rows))


def torso() -> Part:
    sections = _upright(
        0,
        (0.82, -0.005, 0, 0),
        (0.825, -0.005, 0.07, 0.07),
        (0.9, -0.008, 0.145, 0.1),
        (0.98, -0.004, 0.152, 0.102),
        (0.984, -0.004, 0.166, 0.114),
        (1.0, -0.002, 0.164, 0.113),
        (1.1, 0.004, 0.142, 0.1),
        (1.2, 0.006, 0.152, 0.108),
        (1.3, 0.006, 0.168, 0.12),
        (1.39, -0.004, 0.168, 0.1),
        (1.44, -0.012, 0.125, 0.07),
        (1.462, -0.01, 0.06, 0.06),
        (1.482, -0.008, 0.058, 0.058),
        (1.478, -0.008, 0.045, 0.046),
        (1.52, -0.004, 0.044, 0.046),
        (1.58, 0, 0.046, 0.048),
        (1.585, 0, 0, 0),
    )
    return Part(Loft(sections, X, Z, 20, squareness=2.3), paints.TORSO, _SPINE)


def arm() -> list[Part]:
    level = JOINTS["LeftHand"].position

    def at(x: float, rise: float = 0, forward: float = 0) -> Vec:
        return Vec(x, level.y + rise, level.z + forward)

    sections = rounded(
        Section(at(0.05)),
        Section(at(0.06, 0.012), 0.055, 0.055),
        Section(at(0.13, 0.008), 0.062, 0.064),
        Section(at(0.185, 0.006), 0.066, 0.064),
        Section(at(0.25), 0.055, 0.057),
        Section(at(0.34), 0.049, 0.052),
        Section(at(0.42), 0.043, 0.044),
        Section(at(0.47), 0.044, 0.046),
        Section(at(0.54), 0.042, 0.045),
        Section(at(0.65), 0.032, 0.035),
        Section(at(0.675), 0.032, 0.035),
        Section(at(0.671), 0.02, 0.026),
        Section(at(0.705), 0.019, 0.026),
        Section(at(0.745), 0.019, 0.044),
        Section(at(0.8, -0.002), 0.014, 0.043),
        Section(at(0.803, -0.002)),
    )
    digits = [
        strand(
            [
                at(0.78 + length * t, -0.001 - 0.03 * t * t, side * (1 + 0.1 * t))
                for t in (0, 0.5, 0.8, 1)
            ],
            0.0105,
            Y * -1,
            Z,
        )
        for side, length in ((-0.03, 0.066), (-0.01, 0.08), (0.01, 0.085), (0.03, 0.078))
    ]
    thumb = [at(0.725, -0.004, 0.018), at(0.755, -0.012, 0.048), at(0.79, -0.02, 0.06)]
    digits.append(strand(thumb, 0.0125, Y * -1, about(Y, -30).turn(Z)))
    return [
        Part(Loft(sections, Y * -1, Z, 12), paints.ARM, _ARM),
        *(Part(digit, paints.SKIN, _ARM) for digit in digits),
    ]


def leg() -> list[Part]:
    x = JOINTS["LeftFoot"].position.x
    trouser = _upright(
        x,
        (0.06, 0, 0, 0),
        (0.065, 0, 0.034, 0.038),
        (0.11, 0, 0.036, 0.04),
        (0.13, 0, 0.045, 0.049),
        (0.22, -0.002, 0.046, 0.051),
        (0.36, -0.01, 0.06, 0.066),
        (0.46, 0, 0.054, 0.058),
        (0.52, 0.004, 0.058, 0.063),
        (0.6, 0.004, 0.066, 0.072),
        (0.76, 0.002, 0.081, 0.089),
        (0.87, -0.006, 0.083, 0.1),
        (0.95, -0.006, 0.072, 0.09),
        (1.01, 0, 0.05, 0.06),
        (1.015, 0, 0, 0),
    )
    # Each oval stands on the ground, so that the sole is flat.
    shoe = rounded(
        Section(Vec(x, 0.036, -0.068)),
        *(
            Section(Vec(x, height / 2, z), wide, height / 2)
            for z, wide, height in (
                (-0.066, 0.034, 0.09),
                (-0.02, 0.045, 0.112),
                (0.04, 0.046, 0.104),
                (0.09, 0.051, 0.072),
                (0.13, 0.053, 0.06),
                (0.17, 0.047, 0.054),
                (0.203, 0.028, 0.04),
            )
        ),
        Section(Vec(x, 0.018, 0.205)),
    )
    return [
        Part(Loft(trouser, X, Z, 14), paints.LEG, _LEG),
        Part(Loft(shoe, X * -1, Y, 16, squareness=3.2), paints.SHOE, _FOOT),
    ]


SKULL = _upright(
    0,
    (1.512, 0.04, 0, 0),
    (1.514, 0.036, 0.036, 0.044),
    (1.545, 0.02, 0.068, 0.078),
    (1.59, 0.01, 0.083, 0.095),
    (1.64, 0.005, 0.087, 0.1),
    (1.69, 0.003, 0.08, 0.093),
    (1.725, 0, 0.05, 0.06),
    (1.73, 0, 0, 0),
)


def on_face(x: float, y: float) -> Vec:
    low, high = next(p for p in itertools.pairwise(SKULL) if p[1].centre.y >= y)
    oval = low.towards(high, (y - low.centre.y) / (high.centre.y - low.centre.y))
    return Vec(x, y, oval.centre.z + oval.deep * math.sqrt(1 - (x / oval.across) ** 2))


def hair() -> Part:
    # Tipped back, to clear the brow and cover the nape.
    tilt = about(X, -30)
    sections = rounded(
        *(
            Section(Vec(0, 1.638, -0.002) + tilt.turn(Vec(0, up, ahead)), wide, deep)
            for up, ahead, wide, deep in (
                (0.002, 0, 0, 0),
                (-0.004, 0.004, 0.088, 0.102),
                (0.008, 0.006, 0.097, 0.116),
                (0.045, 0.012, 0.095, 0.114),
                (0.085, 0.012, 0.072, 0.088),
                (0.108, 0.008, 0.035, 0.042),
                (0.109, 0.008, 0, 0),
            )
        )
    )
    return Part(Loft(sections, X, tilt.turn(Z), 20), paints.HAIR, HEAD)


def _mouth() -> Part:
    level, half_width = 1.566, 0.023

    def smile(p: Vec) -> Vec:
        corner = (p.x / half_width) ** 2
        lower_lip = max(level + 0.003 * corner - p.y, 0) * (1 - corner)
        y = p.y + 0.009 * corner - 0.002 - 2 * lower_lip
        return on_face(1.3 * p.x, y) - on_face(p.x, p.y)

    path = [on_face(half_width * i / 3, level + 0.003 * (i / 3) ** 2) for i in range(-3, 4)]
    return Part(strand(path, 0.003, Y * -1, Z), paints.LIPS, HEAD, {"smile": smile})


def _eye_brow_and_ear() -> list[Part]:
    centre = on_face(0.034, 1.632)
    eye = ellipsoid(centre - Z * 0.002, Vec(0.009, 0.0125, 0.006), 8, 6)
    lids = {
        "blink": lambda p: Y * (0.85 * (centre.y - p.y) - 0.003),
        "smile": lambda p: Y * (0.1 * (centre.y - p.y) + 0.001),
    }
    brow = [on_face(0.02, 1.658), on_face(0.035, 1.662), on_face(0.051, 1.657)]
    ear = ellipsoid(Vec(0.085, 1.615, 0.002), Vec(0.011, 0.024, 0.016), 8, 5)
    return [
        Part(eye, paints.EYE, HEAD, lids),
        Part(
            strand(brow, 0.0035, Y * -1, Z),
            paints.HAIR,
            HEAD,
            {"smile": lambda _: Y * 0.004},
        ),
        Part(ear, paints.SKIN, HEAD),
    ]


def parts() -> list[Part]:
    nose = ellipsoid(on_face(0, 1.603), Vec(0.012, 0.017, 0.014), 8, 6)
    left = [*arm(), *leg(), *_eye_brow_and_ear()]
    return [
        torso(),
        Part(Loft(SKULL, X, Z, 20), paints.HEAD, HEAD),
        hair(),
        Part(nose, paints.SKIN, HEAD),
        _mouth(),
        *left,
        *(replace(part, mirrored=True) for part in left),
    ]


def morph_names(of: list[Part]) -> list[str]:
    names = (other_side(name) if part.mirrored else name for part in of for name in part.morphs)
    return list(dict.fromkeys(names))
