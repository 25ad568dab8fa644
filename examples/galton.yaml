description: Beads fall through staggered pegs, and fan out as a bell curve.
seed: 2
nodes:
  - name: case
    position: [0, 1.6, 0]
    visible: false
    shape: {box: {size: [3.2, 3.2, 0.2]}}
    collider: {hollow: true, friction: 0.4}
  - name: board
    position: [0, 1.6, -0.12]
    shape: {box: {size: [3.2, 3.2, 0.04]}}
    material: {color: "#3b4252"}

  # Copies follow their node's axes, so these turned pegs repeat downward along Z.
  - name: odd_pegs
    position: [-1.4, 2.7, 0]
    rotation: {euler_degrees: [90, 0, 0]}
    shape: &peg {cylinder: {radius: 0.05, length: 0.2}}
    material: &brass {color: "#d9b26a", metallic: 0.6, roughness: 0.4}
    copies: {count: [15, 1, 5], spacing: [0.2, 1, 0.36]}
    collider: {friction: 0.05, restitution: 0.35}
  - name: even_pegs
    position: [-1.5, 2.52, 0]
    rotation: {euler_degrees: [90, 0, 0]}
    shape: *peg
    material: *brass
    copies: {count: [16, 1, 5], spacing: [0.2, 1, 0.36]}
    collider: {friction: 0.05, restitution: 0.35}
  - name: dividers
    position: [-1.4, 0.4, 0]
    shape: {box: {size: [0.015, 0.8, 0.2]}}
    copies: {count: [15, 1, 1], spacing: 0.2}
    collider: {}

  - name: beads
    position: [0, 3.05, 0]
    shape: {box: {size: [0.08, 0.02, 0.1]}}
    material: {color: "#ff6b5e"}
    particles: {per_second: 2500, lifetime: 5, radius: 0.008, drag: 0.8}
