"""A face with ARKit's blend shapes: features that slide over the skull."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from . import body, paints
from .body import Part, on_face
from .loft import Loft, ellipsoid
from .paints import Paint
from .vectors import Vec, X, Y, Z, smoothstep

MOUTH, MOUTH_HALF_WIDTH = 1.564, 0.025
EYE = Vec(0.035, 1.632, 0)

# A feature's place, or a slide over the face, from two numbers that run from -1 to 1.
Chart = Callable[[float, float], Vec]


@dataclass(frozen=True)
class Patch:
    """A sheet over the face. Its chart's z is how far it stands off."""

    chart: Chart
    columns: int
    rows: int

    def point(self, around: float, along: float) -> Vec:
        return _laid(self.chart(2 * around - 1, 2 * along - 1))

    def grid(self) -> list[tuple[float, float]]:
        return [
            (i / self.columns, j / self.rows)
            for j in range(self.rows + 1)
            for i in range(self.columns + 1)
        ]

    def triangles(self) -> list[tuple[int, int, int]]:
        row = self.columns + 1
        corners = [j * row + i for j in range(self.rows) for i in range(self.columns)]
        return [t for a in corners for t in ((a, a + 1, a + row + 1), (a, a + row + 1, a + row))]


def _laid(place: Vec) -> Vec:
    return on_face(place.x, place.y) + Z * place.z


def _near(p: Vec, x: float, y: float, radius: float) -> float:
    return smoothstep(radius, 0, math.hypot(p.x - x, p.y - y)) * smoothstep(0.02, 0.05, p.z)


def _jaw(p: Vec) -> float:
    return smoothstep(1.58, 1.54, p.y) * smoothstep(-0.02, 0.06, p.z)


def _cheek(p: Vec) -> float:
    return _near(p, 0.05, 1.595, 0.035)


# What moves the skull, and all that lies on it. Left ones are mirrored for the right.
_SWELLS: dict[str, Callable[[Vec], Vec]] = {
    "jawOpen": lambda p: Y * (-0.016 * _jaw(p)),
    "jawForward": lambda p: Z * (0.008 * _jaw(p)),
    "jawLeft": lambda p: X * (0.008 * _jaw(p)),
    "cheekPuff": lambda p: (
        Vec(math.copysign(0.01, p.x), 0, 0.005) * _near(p, math.copysign(0.055, p.x), 1.575, 0.04)
    ),
    "cheekSquintLeft": lambda p: Vec(0.002, 0.003, 0.003) * _cheek(p),
    "noseSneerLeft": lambda p: Y * (0.005 * _near(p, 0.012, 1.596, 0.022)),
    "faceWidth": lambda p: X * (0.16 * p.x),
    "jawWidth": lambda p: X * (0.25 * p.x * smoothstep(1.61, 1.55, p.y)),
    "chinLength": lambda p: Y * (-0.018 * smoothstep(1.555, 1.52, p.y) * smoothstep(0, 0.05, p.z)),
    "noseLength": lambda p: Z * (0.018 * _near(p, 0, 1.6, 0.024)),
}


def _mirrored(swell: Callable[[Vec], Vec]) -> Callable[[Vec], Vec]:
    return lambda p: swell(p.mirrored()).mirrored()


SWELLS = _SWELLS | {
    name.replace("Left", "Right"): _mirrored(swell)
    for name, swell in _SWELLS.items()
    if name.endswith("Left")
}


def _feature(patch: Patch, paint: Paint, slides: dict[str, Chart], mirrored: bool = False) -> Part:
    places = {patch.point(a, b): (2 * a - 1, 2 * b - 1) for a, b in patch.grid()}

    def morph(name: str) -> Callable[[Vec], Vec]:
        def move(p: Vec) -> Vec:
            slid = (
                _laid(patch.chart(*places[p]) + slides[name](*places[p])) if name in slides else p
            )
            return slid - p + (SWELLS[name](slid) if name in SWELLS else Vec())

        return move

    return Part(
        patch, paint, body.HEAD, {name: morph(name) for name in [*slides, *SWELLS]}, mirrored
    )


def _mouth_slides(
    lip: Callable[[float], float], rise: Callable[[float, float], float]
) -> dict[str, Chart]:
    """`lip` is 1 at the upper lip and -1 at the lower, and `rise` the height from their meeting."""

    def low(u: float, v: float) -> float:
        return (1 - lip(v)) / 2 * math.sqrt(1 - u * u)

    def high(u: float, v: float) -> float:
        return (1 + lip(v)) / 2 * math.sqrt(1 - u * u)

    w = MOUTH_HALF_WIDTH
    sided: dict[str, Chart] = {
        "mouthSmile": lambda u, v: Vec(0.25 * w * u, 0.011 * u * u - 0.001 - 0.006 * low(u, v)),
        "mouthFrown": lambda u, _: Vec(0, 0.002 - 0.012 * u * u),
        "mouthDimple": lambda u, _: Vec(0.15 * w * u, 0.002 * u * u),
        "mouthStretch": lambda u, _: Vec(0.3 * w * u, -0.004 * u * u),
        "mouthPress": lambda u, v: Y * (-0.6 * rise(u, v)),
        "mouthLowerDown": lambda u, v: Y * (-0.007 * low(u, v)),
        "mouthUpperUp": lambda u, v: Y * (0.006 * high(u, v)),
    }

    def on_side(slide: Chart, sign: float) -> Chart:
        return lambda u, v: slide(u, v) * smoothstep(-0.6, 0.6, sign * u)

    return {
        name + side: on_side(slide, sign)
        for name, slide in sided.items()
        for side, sign in (("Left", 1), ("Right", -1))
    } | {
        "jawOpen": lambda u, v: Vec(-0.08 * w * u, -0.014 * low(u, v), 0.0005),
        "mouthClose": lambda u, v: Y * (0.014 * low(u, v)),
        "mouthFunnel": lambda u, v: Vec(
            -0.3 * w * u, 0.005 * (high(u, v) - low(u, v)), 0.004 * (1 - u * u)
        ),
        "mouthPucker": lambda u, v: Vec(-0.48 * w * u, 0.3 * rise(u, v), 0.006 * (1 - u * u)),
        "mouthRollLower": lambda u, v: Y * (-0.7 * min(rise(u, v), 0)),
        "mouthRollUpper": lambda u, v: Y * (-0.7 * max(rise(u, v), 0)),
        "mouthShrugLower": lambda u, _: Y * (0.004 * (1 - u * u)),
        "mouthShrugUpper": lambda u, v: Y * (0.002 * high(u, v)),
        "mouthLeft": lambda _u, _v: X * 0.008,
        "mouthRight": lambda _u, _v: X * -0.008,
    }


def _lip(sign: float, thickness: float) -> Part:
    def rise(u: float, v: float) -> float:
        return sign * (1 + sign * v) / 2 * (0.0006 + thickness * math.pow(1 - u * u, 0.7))

    def chart(u: float, v: float) -> Vec:
        swell = 0.003 * (1 - u * u) * (1 - v * v)
        return Vec(MOUTH_HALF_WIDTH * u, MOUTH + rise(u, v), 0.0013 + swell)

    return _feature(Patch(chart, 20, 4), _LIP, _mouth_slides(lambda _: sign, rise))


_LIP = Paint(lambda _: Vec(176, 88, 82))
_GAP = 0.0003


def _inside_of_mouth() -> Part:
    def color(p: Vec) -> Vec:
        v = (p.y - MOUTH) / _GAP
        if v > 0.55:
            return Vec(250, 248, 240)
        return Vec(196, 92, 96) if v < -0.4 - 0.5 * (p.x / 0.014) ** 2 else Vec(58, 18, 22)

    patch = Patch(lambda u, v: Vec(MOUTH_HALF_WIDTH * u, MOUTH + _GAP * v, 0.0009), 20, 8)
    return _feature(patch, Paint(color, 48), _mouth_slides(lambda v: v, lambda _u, _v: 0))


def _disc(wide: float, high: float, stand_off: float) -> Patch:
    def chart(u: float, v: float) -> Vec:
        return EYE + Vec(
            wide * u * math.sqrt(1 - v * v / 2), high * v * math.sqrt(1 - u * u / 2), stand_off
        )

    return Patch(chart, 8, 8)


def _iris(p: Vec) -> Vec:
    if math.hypot(p.x - EYE.x, p.y - EYE.y) < 0.0036:
        return Vec(18, 14, 14)
    return Vec(70, 116, 96)


def _upper_lid(p: Vec) -> Vec:
    u = min(abs(p.x - EYE.x) / _EYE_HALF_WIDTH, 1)
    return paints.HAIR.color(p) if p.y - EYE.y < _opening(u) + 0.0012 else paints.SKIN.color(p)


_EYE_HALF_WIDTH = 0.0175
_WHITE, _IRIS, _UPPER_LID = (
    Paint(lambda _: Vec(250, 250, 246)),
    Paint(_iris, 64),
    Paint(_upper_lid, 48),
)


def _opening(u: float) -> float:
    return 0.0078 * math.pow(1 - u * u, 0.6)


def _lid(sign: float, slides: dict[str, float], mirrored: bool) -> Part:
    def edge(v: float) -> float:
        return (1 - sign * v) / 2

    def chart(u: float, v: float) -> Vec:
        rise = _opening(u) + (1 - edge(v)) * 0.008 * (1.05 - u * u) ** 0.4
        return EYE + Vec(_EYE_HALF_WIDTH * u, sign * rise, 0.0022 * edge(v) ** 0.3)

    def shut(amount: float) -> Chart:
        return lambda u, v: Y * (-sign * amount * _opening(u) * min(1.25 * edge(v), 1))

    moves = {name: shut(amount) for name, amount in slides.items()}
    return _feature(Patch(chart, 12, 5), _UPPER_LID if sign > 0 else paints.SKIN, moves, mirrored)


def _eye_and_brow(mirrored: bool) -> list[Part]:
    looks: dict[str, Chart] = {
        "eyeLookInLeft": lambda _u, _v: X * -0.007,
        "eyeLookOutLeft": lambda _u, _v: X * 0.007,
        "eyeLookUpLeft": lambda _u, _v: Y * 0.0045,
        "eyeLookDownLeft": lambda _u, _v: Y * -0.0045,
    }
    lifts: dict[str, Chart] = {
        "browInnerUp": lambda u, _: Y * (0.006 * (1 - u)),
        "browOuterUpLeft": lambda u, _: Y * (0.003 + 0.004 * (1 + u)),
        "browDownLeft": lambda u, _: Vec(-0.003, -0.005 + 0.005 * u, 0.001),
    }

    def brow(u: float, v: float) -> Vec:
        thickness = (0.0028 - 0.0008 * u) * (1.05 - u**4) ** 0.5
        return Vec(0.036 + 0.019 * u, 1.655 - 0.003 * u * u + thickness * v, 0.0024 - 0.001 * v * v)

    return [
        _feature(_disc(0.017, 0.0125, 0.0006), _WHITE, {}, mirrored),
        _feature(_disc(0.0074, 0.0074, 0.0011), _IRIS, looks, mirrored),
        _lid(1, {"eyeBlinkLeft": 1.65, "eyeWideLeft": -0.45, "eyeSquintLeft": 0.25}, mirrored),
        _lid(
            -1,
            {
                "eyeBlinkLeft": 0.4,
                "eyeWideLeft": -0.2,
                "eyeSquintLeft": 0.55,
                "cheekSquintLeft": 0.4,
            },
            mirrored,
        ),
        _feature(Patch(brow, 10, 2), paints.HAIR, lifts, mirrored),
    ]


def parts() -> list[Part]:
    rings = [
        a.towards(b, k / 4)
        for a, b in zip(body.SKULL, body.SKULL[1:], strict=False)
        for k in range(4)
    ]
    solids = [
        (Loft([*rings, body.SKULL[-1]], X, Z, 48), paints.HEAD),
        (ellipsoid(on_face(0, 1.606) - Z * 0.002, Vec(0.008, 0.02, 0.012), 12, 8), paints.SKIN),
        (ellipsoid(on_face(0, 1.594) + Z * 0.002, Vec(0.014, 0.009, 0.013), 12, 8), paints.SKIN),
        *(
            (ellipsoid(Vec(x, 1.615, 0.002), Vec(0.011, 0.024, 0.016), 10, 8), paints.SKIN)
            for x in (0.085, -0.085)
        ),
    ]
    hair = body.hair()
    return [
        *(Part(loft, paint, body.HEAD, SWELLS) for loft, paint in solids),
        Part(hair.loft, hair.paint, body.HEAD, {"faceWidth": SWELLS["faceWidth"]}),
        _lip(1, 0.0045),
        _lip(-1, 0.006),
        _inside_of_mouth(),
        *_eye_and_brow(mirrored=False),
        *_eye_and_brow(mirrored=True),
    ]
