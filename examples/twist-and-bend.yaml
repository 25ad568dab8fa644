description: >-
  Five posts are tapered, twisted, bent, pulled and led by a polyline. Before them a formula waves
  a mat, which is a collider for the beads on it.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}, collider: {}}
  - &post
    name: taper
    position: [-3, 1, 0]
    shape: {box: {size: [0.5, 2, 0.5]}, segments: 48}
    material: {color: "#e4572e"}
    deformers: [{taper: {}}]
    tracks: [{property: "deformers[0].taper.factor", formula: 1 + 0.9 * sin(2 * t)}]
  - <<: *post
    name: twist
    position: [-1.5, 1, 0]
    material: {color: "#f3a712"}
    deformers: [{twist: {}}]
    tracks: [{property: "deformers[0].twist.degrees", formula: 300 * sin(2 * t)}]
  - <<: *post
    name: all three
    position: [0, 1, 0]
    material: {color: "#59a96a"}
    deformers: [{taper: {factor: 0.3}}, {twist: {degrees: 270}}, {bend: {from: -0.4}}]
    tracks: [{property: "deformers[2].bend.degrees", formula: 110 * sin(2 * t)}]
  - <<: *post
    name: pull
    position: [1.5, 1, 0]
    material: {color: "#3f88c5"}
    deformers: [{position: [0, 0, 0.25], pull: {offset: [0.4, 0, 0.5], radius: 0.6}}]
    tracks: [{property: "deformers[0].position.y", formula: 0.6 * sin(2 * t)}]
  - <<: *post
    name: polyline
    position: [3, 1, 0]
    material: {color: "#9b5de5"}
    deformers: [{polyline: {points: [[0, -1, 0], [0, -0.5, 0], [0, 0.2, 0], [0, 1, 0]]}}]
    tracks: [{property: "deformers[0].polyline.offsets[2].x", formula: 0.5 * sin(2 * t)}]

  - name: mat
    position: [0, 0.2, 2]
    shape: {grid: {size: [6, 1.2], resolution: [73, 9]}}
    material: {color: "#f4f1ea"}
    collider: {}
    deformers: [{formula: {position: "x, height * sin(3 * x - 3 * t) + 0.5 * z^2, z", values: {height: 0.15}}}]
  - name: beads
    position: [-2.6, 1, 2]
    material: {color: "#d8452f"}
    particles: {per_second: 25, lifetime: 6, radius: 0.05, velocity: [0, -1, 0], spread_degrees: 20}

  - {name: view, position: [0.7, 3, 7], camera: {center: [0, 0.8, 0.6]}}
