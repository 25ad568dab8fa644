description: >-
  A walker is squeezed by a lattice that stays where it is, a pillar bulges within a part of its
  height, and a ring is swayed by a lattice within a lattice.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#cfd6c4"}}
  - {name: gate, position: [0, 1, 0]}
  - name: beam
    parent: gate
    position: [0, 0.22, 0]
    shape: {box: {size: [0.3, 0.16, 1.4]}}
    material: &stone {color: "#b9714a"}
  - {name: posts, position: [0, 0.57, -0.62], shape: {box: {size: [0.16, 1.14, 0.16]}}, material: *stone, copies: {count: [1, 1, 2], spacing: 1.24}}
  - name: walker
    rotation: {euler_degrees: [0, 90, 0]}
    model: {file: assets/humanoid.glb}
    play: {clip: walk, repeat: loop}
    tracks: [{property: position.x, formula: "mod(1.2 * t, 4.8) - 2.4"}]
    deformers:
      - carrier: gate
        lattice:
          size: [3, 2.1, 1.5]
          resolution: [7, 2, 2]
          deformers: [{formula: {position: "x, abs(x) < 0.6 ? 0.6 * y - 0.4 : y, abs(x) < 0.6 ? 1.7 * z : z"}}]

  - name: pillar
    position: [-2, 1, -2]
    shape: {cylinder: {radius: 0.25, length: 2}, segments: 64}
    material: {color: "#3f88c5"}
    deformers:
      - lattice: {size: [0.6, 0.9, 0.6], resolution: [2, 5, 2], deformers: [{formula: {position: "y == 0 ? 3 * x : x, y, y == 0 ? 3 * z : z"}}]}
    tracks: [{property: "deformers[0].position.y", formula: 0.5 * sin(2 * t)}]

  - name: ring
    position: [2, 0.8, -2]
    implicit: {parts: [{torus: {radius: 0.6, tube_radius: 0.2}, rotation: {euler_degrees: [90, 0, 0]}}]}
    material: {color: "#f3a712"}
    deformers:
      - lattice: {basis: bezier, deformers: [{lattice: {basis: linear, resolution: [2, 3, 1], moves: [{points: [4, 5]}]}}]}
    tracks: [{property: "deformers[0].lattice.deformers[0].lattice.moves[0].by", formula: "0.7 * sin(2.5 * t), 0.4 * cos(5 * t), 0"}]

  - {name: view, position: [2.2, 1.9, 5], camera: {center: [0, 0.9, -0.6]}}
