description: Warps, lattices, cages, key shapes and a patch.
nodes:
  - name: bar
    shape: {box: {}, segments: 2}
    deformers:
      - {taper: {}}
      - {twist: {degrees: 30}}
      - {bend: {degrees: 30}}
      - {formula: {position: "x, y + lift * t, z", values: {lift: 1}}}
      - {lattice: {moves: [{points: [0], by: [0.1, 0, 0]}], deformers: [{twist: {}}]}}
      - {polyline: {points: [[0, -1, 0], [0, 1, 0]]}}
  - name: caged
    position: [2, 0, 0]
    shape: {box: {}, segments: 1}
    deformers:
      - {key_shapes: {keys: [{shape: {box: {size: 0.5}, segments: 1}, weight: 0.5}]}}
      - {cage: {shape: {box: {size: 2}, segments: 1}}}
      - {subdivide: {levels: 1, creases: [{vertices: [0, 1]}]}}
  - {name: sheet, position: [4, 0, 0], patch: {segments: 2, details: [{point: [2, 2], offset: [0, 0.1, 0]}]}}
