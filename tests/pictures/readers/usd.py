"""Writes the bounds of each node's points and instances at each frame of a USD file."""

import json
import sys

import numpy
from pxr import Gf, Usd, UsdGeom

stage = Usd.Stage.Open(sys.argv[1])
frames = []
for time in range(int(stage.GetEndTimeCode()) + 1):
    bounds = {}
    for node in stage.GetDefaultPrim().GetChildren():
        points = []
        for prim in node.GetChildren():
            attribute = prim.GetAttribute("points") or prim.GetAttribute("positions")
            if attribute and UsdGeom.Imageable(prim).ComputeVisibility(time) != "invisible":
                matrix = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time)
                points += [tuple(matrix.Transform(Gf.Vec3d(p))) for p in attribute.Get(time)]
        if points:
            bounds[node.GetName()] = [numpy.min(points, 0).tolist(), numpy.max(points, 0).tolist()]
    frames.append(bounds)

with open("bounds.json", "w") as output:
    json.dump(frames, output)
