"""A bowl as an OBJ file: a closed shell, 2 m across, that stands on y = 0."""

import math

from .loft import smooth_normals
from .vectors import Vec

MTL = """\
newmtl clay
Kd 0.16 0.38 0.52
Ns 60

newmtl glaze
Kd 0.93 0.9 0.84
Ns 200
"""

_SIDES = 32
_WALL = 0.05


def _wall(radius: float, floor: float) -> list[tuple[float, float]]:
    """(radius, height) from the flat bottom up to the rim."""
    base, rim = 0.25, 0.6
    angles = [math.radians(10 * step) for step in range(8)]
    return [
        (
            base + (radius - base) * math.sin(angle) / math.sin(angles[-1]),
            floor + (rim - floor) * (1 - math.cos(angle)) / (1 - math.cos(angles[-1])),
        )
        for angle in angles
    ]


def obj(mtl_name: str) -> str:
    outside = [*_wall(1, 0), (0.992, 0.622)]
    inside = [(0.968, 0.624), *reversed(_wall(1 - _WALL, _WALL))]
    profile = outside + inside
    angles = [math.tau * side / _SIDES for side in range(_SIDES)]
    points = [
        Vec(radius * math.sin(angle), height, radius * math.cos(angle))
        for radius, height in profile
        for angle in angles
    ]

    def corner(ring: int, side: int) -> int:
        return ring * _SIDES + side % _SIDES

    faces = [[corner(0, -side) for side in range(_SIDES)]]
    faces += [
        [corner(r, s), corner(r, s + 1), corner(r + 1, s + 1), corner(r + 1, s)]
        for r in range(len(profile) - 1)
        for s in range(_SIDES)
    ]
    faces.append([corner(len(profile) - 1, side) for side in range(_SIDES)])
    # Each corner with its neighbours, so that no diagonal skews the normals.
    wedges = [(f[i - 2], f[i - 1], f[i]) for f in faces for i in range(len(f))]

    def line(keyword: str, vector: Vec) -> str:
        numbers = (f"{round(number, 4) + 0.0:g}" for number in vector.numbers())
        return " ".join((keyword, *numbers))

    lines = [f"mtllib {mtl_name}", "o Bowl"]
    lines += [line("v", point) for point in points]
    lines += [line("vn", normal) for normal in smooth_normals(points, wedges)]
    materials = {0: "clay", 1 + (len(outside) - 2) * _SIDES: "glaze"}
    for index, face in enumerate(faces):
        if index in materials:
            lines.append(f"usemtl {materials[index]}")
        lines.append("f " + " ".join(f"{i + 1}//{i + 1}" for i in face))
    return "\n".join(lines) + "\n"
