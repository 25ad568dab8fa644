description: >-
  Metaballs melt together, a box is carved and blended into a ring, and beads run through a funnel
  that is made of distances.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}, collider: {}}
  - name: lava
    position: [-2, 1.1, 0]
    material: {color: "#e4572e", roughness: 0.25}
    implicit:
      volume: true
      spacing: 0.04
      parts: [{metaballs: {balls: [{radius: 0.38}, {radius: 0.28}, {radius: 0.24}, {radius: 0.2}]}}]
    tracks:
      - {property: "implicit.parts[0].metaballs.balls[1].position", formula: "0.7 * sin(1.7 * t), 0.6 * cos(1.3 * t), 0"}
      - {property: "implicit.parts[0].metaballs.balls[2].position", formula: "0.6 * cos(2.1 * t), 0.2, 0.6 * sin(2.1 * t)"}
      - {property: "implicit.parts[0].metaballs.balls[3].position", formula: "-0.2, 0.8 * sin(2.6 * t), 0.2"}

  - name: carving
    position: [0, 0.8, 0]
    rotation: {euler_degrees: [0, 30, 0]}
    material: {color: "#3f88c5", roughness: 0.35}
    implicit:
      spacing: 0.025
      parts:
        - {box: {size: 0.9}, rounding: 0.05}
        - {sphere: {radius: 0.63}, operation: subtract, smoothness: 0.08}
        - {torus: {radius: 0.5, tube_radius: 0.2}, rotation: {euler_degrees: [90, 0, 0]}, operation: blend}
    tracks: [{property: "implicit.parts[2].amount", formula: "clamp(0.5 - 0.7 * cos(0.7 * t), 0, 1)"}]

  - name: funnel
    position: [2, 1.3, 0]
    material: {color: "#f3a712", roughness: 0.4}
    collider: {friction: 0.05}
    implicit:
      parts:
        - {sphere: {radius: 0.7}, shell: 0.08}
        - {plane: {}, position: [0, -0.1, 0], operation: intersect, smoothness: 0.05}
        - {cylinder: {radius: 0.2, length: 0.6}, position: [0, -0.9, 0], smoothness: 0.15}
        - {cylinder: {radius: 0.14, length: 2}, position: [0, -0.6, 0], operation: subtract, smoothness: 0.08}
  - name: beads
    position: [2.45, 1.7, 0]
    material: {color: "#f4f1ea"}
    particles: {per_second: 60, lifetime: 5, radius: 0.03, velocity: [0, 0, -0.8], spread_degrees: 15}

  - {name: view, position: [0.3, 2.5, 4.8], camera: {center: [0, 0.9, 0]}}
