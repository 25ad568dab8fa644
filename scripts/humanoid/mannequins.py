"""A plain figure in several builds, for a model of body shapes to be learned from."""

import math
from dataclasses import dataclass, replace

from . import body, mesh, paints
from .atlas import Atlas
from .body import Part
from .loft import Loft, Section
from .paints import Paint
from .skeleton import JOINTS
from .vectors import Vec, X, Y, Z, about, smoothstep

_CLAY = Paint(lambda _: Vec(205, 200, 190))


@dataclass(frozen=True)
class Build:
    """Each is 0 for the humanoid's own."""

    tall: float = 0
    stout: float = 0
    broad: float = 0

    def of(self, section: Section) -> Section:
        x, y, z = section.centre.numbers()
        belly = smoothstep(0.35, 0, abs(y - 1.08)) * (x == 0)
        chest = smoothstep(0.3, 0, abs(y - 1.36)) * smoothstep(0.7, 0.4, x)
        girth = 1 + self.stout * (0.45 * belly + 0.2 * (0.2 < y < 1.45)) + 0.3 * self.broad * chest
        apart = 0.04 * self.broad * (y > 1.2) + 0.018 * self.stout
        size = 1 + 0.13 * self.tall
        centre = Vec(x * size + apart * (x > 0), y * size, z + 0.04 * self.stout * belly)
        return Section(centre, section.across * girth, section.deep * girth)


def parts(build: Build | None = None, more_sides: int = 0) -> list[Part]:
    def plain(part: Part, sides: int) -> Part:
        assert isinstance(part.loft, Loft)
        kept = [*part.loft.sections[:-1:2], part.loft.sections[-1]]
        sections = [(build or Build()).of(section) for section in kept]
        return Part(
            replace(part.loft, sections=sections, sides=sides + more_sides), _CLAY, part.weights
        )

    head = Part(Loft(body.SKULL, X, Z, 12), paints.HEAD, body.HEAD)
    left = [plain(body.arm()[0], 10), *(plain(part, 10) for part in body.leg())]
    return [
        plain(body.torso(), 14),
        plain(head, 12),
        *left,
        *(replace(part, mirrored=True) for part in left),
    ]


def _flexed(p: Vec) -> Vec:
    """Both elbows bent by 100 degrees, round the joint and with a swollen upper arm."""
    if p.x < 0:
        return _flexed(p.mirrored()).mirrored()
    elbow = JOINTS["LeftLowerArm"].position
    if p.x < 0.2 or p.y < 1.2:
        return p
    swell = 0.7 * smoothstep(0.11, 0, abs(p.x - 0.33)) * max(p.z - elbow.z, 0)
    return elbow + about(Y, -100 * smoothstep(0.41, 0.5, p.x)).turn(p + Z * swell - elbow)


def obj(of: list[Part], flexed: bool = False) -> bytes:
    joined = mesh.join(of, Atlas(of))
    points = [_flexed(v.position) if flexed else v.position for v in joined.vertices]
    lines = [
        "v " + " ".join(f"{math.floor(n * 1e4 + 0.5) / 1e4:g}" for n in p.numbers()) for p in points
    ]
    lines += [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in joined.triangles]
    return ("\n".join(lines) + "\n").encode()
