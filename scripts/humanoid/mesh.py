"""Joins the body's parts into one indexed mesh."""

from dataclasses import dataclass, field

from .atlas import Atlas
from .body import Part, morph_names
from .loft import smooth_normals
from .skeleton import INDEX, other_side
from .vectors import Vec


@dataclass(frozen=True)
class Vertex:
    position: Vec
    normal: Vec
    uv: tuple[float, float]
    # Four of each. The weights sum to 255.
    joints: list[int]
    weights: list[int]
    # An offset for each morph target.
    morphs: list[Vec]


@dataclass
class Mesh:
    vertices: list[Vertex] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)


def _influences(part: Part, point: Vec) -> tuple[list[int], list[int]]:
    heaviest = sorted(part.weights(point).items(), key=lambda item: -item[1])[:4]
    joints, weights = [0] * 4, [0] * 4
    for slot, (name, weight) in enumerate(heaviest):
        weights[slot] = round(255 * weight)
        if weights[slot] > 0:
            joints[slot] = INDEX[other_side(name) if part.mirrored else name]
    weights[0] += 255 - sum(weights)
    return joints, weights


def _on_side(name: str, mirrored: bool) -> str:
    if not mirrored:
        return name
    return other_side(name) if "Left" in name else name.replace("Right", "Left")


def _add(part: Part, atlas: Atlas, names: list[str], mesh: Mesh) -> None:
    def sided(vector: Vec) -> Vec:
        return vector.mirrored() if part.mirrored else vector

    moves = {_on_side(name, part.mirrored): move for name, move in part.morphs.items()}
    grid = part.loft.grid()
    points = [part.loft.point(*place) for place in grid]
    triangles = part.loft.triangles()
    normals = smooth_normals(points, triangles)
    renumbered = {}
    for index in sorted({corner for triangle in triangles for corner in triangle}):
        renumbered[index] = len(mesh.vertices)
        point = points[index]
        joints, weights = _influences(part, point)
        morphs = [sided(moves[name](point)) if name in moves else Vec() for name in names]
        uv = atlas.uv(part.paint, *grid[index])
        mesh.vertices.append(
            Vertex(sided(point), sided(normals[index]), uv, joints, weights, morphs)
        )
    for triangle in triangles:
        a, b, c = (renumbered[corner] for corner in triangle)
        mesh.triangles.append((a, c, b) if part.mirrored else (a, b, c))


def join(parts: list[Part], atlas: Atlas) -> Mesh:
    mesh = Mesh()
    for part in parts:
        _add(part, atlas, morph_names(parts), mesh)
    return mesh
