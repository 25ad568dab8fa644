"""Plays a.glb in Blender, and writes the bounds of each top node at every sixth frame."""

import json

import bpy
import numpy

# The importer of Blender 3.4 uses a name that NumPy 1.24 has dropped.
numpy.bool = bool

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath="a.glb")

frames = []
for frame in range(0, 31, 6):
    scene.frame_set(frame)
    graph = bpy.context.evaluated_depsgraph_get()
    points = {}
    for thing in graph.objects:
        if thing.type != "MESH" or thing.matrix_world.determinant() == 0:
            continue
        top = thing
        while top.parent:
            top = top.parent
        placed = (thing.matrix_world @ vertex.co for vertex in thing.data.vertices)
        points.setdefault(top.name, []).extend((x, z, -y) for x, y, z in placed)
    frames.append(
        {n: [numpy.min(p, 0).tolist(), numpy.max(p, 0).tolist()] for n, p in points.items()}
    )

with open("bounds.json", "w") as output:
    json.dump(frames, output)
