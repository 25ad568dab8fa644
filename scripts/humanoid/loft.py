"""Surfaces stretched over a row of oval sections."""

import itertools
import math
from dataclasses import dataclass
from typing import Protocol

from .vectors import Vec


class Sheet(Protocol):
    def point(self, around: float, along: float) -> Vec: ...
    def grid(self) -> list[tuple[float, float]]: ...
    def triangles(self) -> list[tuple[int, int, int]]: ...


@dataclass(frozen=True)
class Section:
    centre: Vec
    # Radii. A section without any closes the surface.
    across: float = 0.0
    deep: float = 0.0

    def towards(self, other: "Section", t: float) -> "Section":
        return Section(
            self.centre + (other.centre - self.centre) * t,
            self.across + (other.across - self.across) * t,
            self.deep + (other.deep - self.deep) * t,
        )


def rounded(*sections: Section) -> list[Section]:
    """Cuts corners (Chaikin, "An Algorithm for High-Speed Curve Generation", 1974)."""
    cuts = [a.towards(b, t) for a, b in itertools.pairwise(sections) for t in (0.25, 0.75)]
    return [sections[0], *cuts[1:-1], sections[-1]]


@dataclass(frozen=True)
class Loft:
    # They advance along deep x across.
    sections: list[Section]
    across: Vec
    deep: Vec
    sides: int
    # The superellipse's exponent: 2 is an ellipse, and more is squarer.
    squareness: float = 2.0

    def point(self, around: float, along: float) -> Vec:
        """Both run from 0 to 1. The seam is on the side opposite to `deep`."""
        place = along * (len(self.sections) - 1)
        index = min(int(place), len(self.sections) - 2)
        section = self.sections[index].towards(self.sections[index + 1], place - index)
        angle = math.tau * (around % 1)
        a, d = -math.sin(angle), -math.cos(angle)
        power = self.squareness
        reach = math.pow(math.pow(abs(a), power) + math.pow(abs(d), power), -1 / power)
        return (
            section.centre
            + self.across * (a * reach * section.across)
            + self.deep * (d * reach * section.deep)
        )

    def grid(self) -> list[tuple[float, float]]:
        """(around, along) of each vertex, with the seam's twice over."""
        last = len(self.sections) - 1
        return [
            (side / self.sides, ring / last)
            for ring in range(last + 1)
            for side in range(self.sides + 1)
        ]

    def triangles(self) -> list[tuple[int, int, int]]:
        result = []
        row = self.sides + 1
        for ring, (low, high) in enumerate(itertools.pairwise(self.sections)):
            for a in range(ring * row, ring * row + self.sides):
                if low.across > 0:
                    result.append((a, a + 1, a + row + 1))
                if high.across > 0:
                    result.append((a, a + row + 1, a + row))
        return result


def ellipsoid(centre: Vec, radii: Vec, sides: int, rings: int) -> Loft:
    angles = [math.pi * ring / rings for ring in range(1, rings)]
    sections = [
        Section(
            centre - Vec(0, radii.y * math.cos(angle), 0),
            radii.x * math.sin(angle),
            radii.z * math.sin(angle),
        )
        for angle in angles
    ]
    pole = Vec(0, radii.y, 0)
    return Loft(
        [Section(centre - pole), *sections, Section(centre + pole)],
        Vec(1, 0, 0),
        Vec(0, 0, 1),
        sides,
    )


def strand(path: list[Vec], radius: float, across: Vec, deep: Vec) -> Loft:
    """A thin rod with blunt ends."""
    ahead = deep.cross(across) * (0.6 * radius)
    sections = [Section(point, radius, radius) for point in path]
    ends = Section(path[0] - ahead), Section(path[-1] + ahead)
    return Loft([ends[0], *sections, ends[1]], across, deep, sides=6)


def smooth_normals(points: list[Vec], triangles: list[tuple[int, int, int]]) -> list[Vec]:
    """Points that coincide, as at seams and poles, share a normal."""
    places = [tuple(round(n, 7) for n in point.numbers()) for point in points]
    sums = dict.fromkeys(places, Vec())
    for a, b, c in triangles:
        normal = (points[b] - points[a]).cross(points[c] - points[a])
        for corner in (a, b, c):
            sums[places[corner]] += normal
    return [sums[place].unit() for place in places]
