description: >-
  Boxes become other shapes by rays, over a sphere, by patches, by slices and by distances, which
  can part one in two. Above them a line becomes a loop, led by a moving point.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - &box
    name: rays
    position: [-3, 0.8, 0]
    shape: {box: {size: [0.9, 1.1, 0.9]}, segments: 6}
    material: {color: "#e4572e"}
    deformers: [{morph: {method: rays, to: {sphere: {radius: 0.6}, segments: 16}}}]
    tracks: &there_and_back [{property: "deformers[0].morph.amount", formula: "clamp(0.5 - 0.6 * cos(1.3 * t), 0, 1)"}]
  - <<: *box
    name: sphere
    position: [-1.5, 0.8, 0]
    material: {color: "#f3a712"}
    deformers:
      - morph:
          # A boomerang, all of which no point sees.
          to:
            mesh:
              vertices: [[-0.6, 0.7, 0], [-0.6, -0.6, 0.25], [-0.6, -0.6, -0.25], [-0.3, -0.3, 0], [0.3, -0.3, 0], [0.6, -0.6, 0.25], [0.6, -0.6, -0.25], [0.6, 0.7, 0]]
              triangles: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 5, 4, 1, 4, 3, 3, 4, 6, 3, 6, 2, 2, 6, 5, 2, 5, 1, 7, 4, 5, 7, 5, 6, 7, 6, 4]
  - <<: *box
    name: patches
    position: [0, 0.8, 0]
    material: {color: "#59a96a"}
    deformers: [{morph: {method: patches, to: {capsule: {radius: 0.3, length: 0.9}, segments: 24}}}]
  - <<: *box
    name: slices
    position: [1.5, 0.8, 0]
    material: {color: "#3f88c5"}
    deformers: [{morph: {method: slices, resolution: 32, to: {hull: {points: [[0, 0.8, 0], [0.7, -0.6, 0], [-0.35, -0.6, 0.6], [-0.35, -0.6, -0.6]]}}}}]
  - <<: *box
    name: distance
    position: [3, 0.8, 0]
    material: {color: "#9b5de5"}
    deformers:
      - morph:
          method: distance
          resolution: 40
          to: {compound: {parts: [{shape: &ball {sphere: {radius: 0.33}}, position: [0, -0.4, 0]}, {shape: *ball, position: [0, 0.45, 0]}]}}

  - name: curve
    position: [0, 2, 0]
    shape: {curve: {points: [[-2.5, 0, 0], [2.5, 0, 0]], radius: 0.04}}
    material: {color: "#c2418d"}
    deformers:
      - morph:
          to: {curve: {points: [[-2.5, 0, 0], [0, 0.1, 0], [0.5, 0.6, 0], [0, 1, 0.1], [-0.5, 0.6, 0.2], [0, 0.1, 0.2], [2.5, 0, 0]]}}
          moving_points: [{from: 0.5, via: [[0.6, 0.8, 0]]}]
    tracks: *there_and_back

  - {name: view, position: [0.8, 2.5, 6.2], camera: {center: [0, 1.3, 0]}}
