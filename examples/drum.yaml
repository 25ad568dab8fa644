description: A turning drum whose paddles keep lively beads in the air.
seed: 4
nodes:
  - name: axle
    position: [0, 1.3, 0]
    rotation: {euler_degrees: [90, 0, 0]}
  - name: drum
    parent: axle
    shape: {cylinder: {radius: 1.2, length: 0.8}}
    material: {color: "#cfe3f230"}
    collider: {hollow: true, friction: 0.3, restitution: 0.8}
    tracks:
      - {property: rotation.euler_degrees.y, formula: 170 * t}
  - name: long_paddles
    parent: drum
    position: [-1, 0, 0]
    shape: {box: {size: [0.4, 0.8, 0.04]}}
    material: &steel {color: "#8e99a8", metallic: 0.7, roughness: 0.4}
    copies: {count: [2, 1, 1], spacing: 2}
    collider: {restitution: 0.8}
  - name: cross_paddles
    parent: drum
    position: [0, 0, -1]
    shape: {box: {size: [0.04, 0.8, 0.4]}}
    material: *steel
    copies: {count: [1, 1, 2], spacing: 2}
    collider: {restitution: 0.8}

  - name: beads
    position: [0, 1.3, 0]
    shape: {box: {size: [1, 1, 0.7]}}
    material: {color: "#f2994a"}
    particles: {count: 5000, radius: 0.012, outward_speed: 1, drag: 0.2}
