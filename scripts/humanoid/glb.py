"""Writes the humanoid as binary glTF."""

import json
import struct
from collections.abc import Sequence
from typing import Any

from . import mesh
from .atlas import Atlas
from .body import Part, morph_names
from .clips import Clip
from .skeleton import INDEX, JOINTS, children, offset
from .vectors import Vec

Json = dict[str, Any]
Rows = Sequence[Sequence[float]]

# By the struct module's letters.
_COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES = 34962, 34963
_BODY_NODE = len(JOINTS)


def _tidy(number: float) -> float:
    """A multiple of 2^-20: exact as a float, and free of the maths library's noise."""
    return round(number * 2**20) / 2**20


def _pack(rows: Rows, letter: str) -> bytes:
    numbers = [_tidy(n) if letter == "f" else n for row in rows for n in row]
    return struct.pack(f"<{len(numbers)}{letter}", *numbers)


def _bounds(rows: Rows) -> Json:
    columns = list(zip(*rows, strict=True))
    return {
        "min": [_tidy(min(column)) for column in columns],
        "max": [_tidy(max(column)) for column in columns],
    }


class _Buffer:
    def __init__(self) -> None:
        self.content = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def view(self, content: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.content), "byteLength": len(content)}
        self.views.append(view | ({"target": target} if target else {}))
        self.content += content + bytes(-len(content) % 4)
        return len(self.views) - 1

    def dense(self, rows: Rows, letter: str, target: int | None = None, **fields: object) -> int:
        view = self.view(_pack(rows, letter), target)
        return self._accessor(rows, letter, {"bufferView": view, **fields})

    def sparse(self, offsets: list[Vec]) -> int:
        rows = [vector.numbers() for vector in offsets]
        moved = [index for index, row in enumerate(rows) if any(map(_tidy, row))]
        sparse = {
            "count": len(moved),
            "indices": {
                "bufferView": self.view(_pack([moved], "H")),
                "componentType": _COMPONENT_TYPES["H"],
            },
            "values": {"bufferView": self.view(_pack([rows[i] for i in moved], "f"))},
        }
        return self._accessor(rows, "f", {"sparse": sparse, **_bounds(rows)})

    def times(self, seconds: list[float]) -> int:
        rows = [[time] for time in seconds]
        return self.dense(rows, "f", **_bounds(rows))

    def _accessor(self, rows: Rows, letter: str, fields: Json) -> int:
        layout = {
            "componentType": _COMPONENT_TYPES[letter],
            "type": _TYPES[len(rows[0])],
            "count": len(rows),
        }
        self.accessors.append(layout | fields)
        return len(self.accessors) - 1


def _primitive(body: mesh.Mesh, buffer: _Buffer) -> Json:
    vertices = body.vertices
    positions = [v.position.numbers() for v in vertices]
    uvs = [[round(65535 * share) for share in v.uv] for v in vertices]
    weights = [v.weights for v in vertices]
    corners = [[corner] for triangle in body.triangles for corner in triangle]
    return {
        "attributes": {
            "POSITION": buffer.dense(positions, "f", _VERTICES, **_bounds(positions)),
            "NORMAL": buffer.dense([v.normal.numbers() for v in vertices], "f", _VERTICES),
            "TEXCOORD_0": buffer.dense(uvs, "H", _VERTICES, normalized=True),
            "JOINTS_0": buffer.dense([v.joints for v in vertices], "B", _VERTICES),
            "WEIGHTS_0": buffer.dense(weights, "B", _VERTICES, normalized=True),
        },
        "indices": buffer.dense(corners, "H", _INDICES),
        "material": 0,
        "targets": [
            {"POSITION": buffer.sparse([v.morphs[target] for v in vertices])}
            for target in range(len(vertices[0].morphs))
        ],
    }


def _skin(buffer: _Buffer) -> Json:
    inverse_binds = [
        (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(joint.position * -1).numbers(), 1)
        for joint in JOINTS.values()
    ]
    return {
        "joints": list(INDEX.values()),
        "inverseBindMatrices": buffer.dense(inverse_binds, "f"),
    }


def _node(name: str) -> Json:
    node: Json = {
        "name": name,
        "translation": [round(n, 4) for n in offset(name).numbers()],
    }
    if below := children(name):
        node["children"] = [INDEX[child] for child in below]
    return node


def _animation(clip: Clip, morphs: list[str], buffer: _Buffer) -> Json:
    times = buffer.times([clip.frame_time * i for i in range(len(clip.poses))])
    tracks: list[tuple[int, str, int, Rows]] = [
        (INDEX["Hips"], "translation", times, [p.hips.numbers() for p in clip.poses])
    ]
    for name, node in INDEX.items():
        rotations = [pose.rotations[name].numbers() for pose in clip.poses]
        tracks.append((node, "rotation", times, rotations))
    if any(name in morphs for _, face in clip.face for name in face):
        weights = [[face.get(name, 0)] for _, face in clip.face for name in morphs]
        face_times = buffer.times([time for time, _ in clip.face])
        tracks.append((_BODY_NODE, "weights", face_times, weights))
    return {
        "name": clip.name,
        "extras": {"groundSpeed": clip.speed},
        "samplers": [
            {"input": keys, "output": buffer.dense(values, "f")} for _, _, keys, values in tracks
        ],
        "channels": [
            {"sampler": sampler, "target": {"node": node, "path": path}}
            for sampler, (node, path, _, _) in enumerate(tracks)
        ],
    }


def _without_empty_lists(item: object) -> object:
    """glTF forbids them."""
    if isinstance(item, dict):
        return {key: _without_empty_lists(value) for key, value in item.items() if value != []}
    return [_without_empty_lists(one) for one in item] if isinstance(item, list) else item


def encode(parts: list[Part], clips: list[Clip]) -> bytes:
    atlas = Atlas(parts)
    buffer = _Buffer()
    morphs = morph_names(parts)
    surface = {
        "baseColorTexture": {"index": 0},
        "metallicFactor": 0,
        "roughnessFactor": 0.75,
    }
    document = {
        "asset": {"version": "2.0", "generator": "Kinema make_humanoid.py"},
        "scene": 0,
        "scenes": [{"nodes": [INDEX["Hips"], _BODY_NODE]}],
        "nodes": [*map(_node, JOINTS), {"name": "Body", "mesh": 0, "skin": 0}],
        "meshes": [
            {
                "primitives": [_primitive(mesh.join(parts, atlas), buffer)],
                "extras": {"targetNames": morphs},
            }
        ],
        "skins": [_skin(buffer)],
        "animations": [_animation(clip, morphs, buffer) for clip in clips],
        "materials": [{"name": "Body", "pbrMetallicRoughness": surface}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": buffer.view(atlas.png()), "mimeType": "image/png"}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.content)}],
    }
    text = json.dumps(_without_empty_lists(document), separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = b"".join(
        struct.pack("<I4s", len(content), kind) + content
        for kind, content in ((b"JSON", text), (b"BIN\0", bytes(buffer.content)))
    )
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
