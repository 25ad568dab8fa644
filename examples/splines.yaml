description: >-
  Each ball draws its way through the same six keys, the grey dots. Top row: linear, Catmull-Rom,
  centripetal and slack cardinal. Bottom row: natural, B-spline, Lagrange, and Bézier at constant
  speed. The beads of a trail are evenly timed, so they crowd where the ball is slow.
x-keys: &keys
  - {time: 0, value: [-0.7, -0.5, 0]}
  - {time: 0.7, value: [-0.5, 0.55, 0]}
  - {time: 1.1, value: [-0.3, 0.55, 0]}
  - {time: 1.9, value: [0.1, -0.1, 0]}
  - {time: 2.5, value: [0.7, 0.3, 0]}
  - {time: 3.2, value: [0.45, -0.6, 0]}
  - {time: 4, value: [-0.7, -0.5, 0]}
x-loop: &loop {property: position, repeat: loop, keys: *keys}
x-board: &board
  shape: {sphere: {radius: 0.035}}
  material: {color: "#8a8f99"}
  copies: {count: [6, 1, 1]}
  tracks:
    - {property: position, copy: 0, formula: "-0.7, -0.5, 0"}
    - {property: position, copy: 1, formula: "-0.5, 0.55, 0"}
    - {property: position, copy: 2, formula: "-0.3, 0.55, 0"}
    - {property: position, copy: 3, formula: "0.1, -0.1, 0"}
    - {property: position, copy: 4, formula: "0.7, 0.3, 0"}
    - {property: position, copy: 5, formula: "0.45, -0.6, 0"}
x-ball: &ball
  shape: {sphere: {radius: 0.07}}
x-trail: &trail
  particles: {per_second: 30, lifetime: 4, radius: 0.018, gravity_scale: 0, collide: false}

nodes:
  - {<<: *board, name: linear_keys, position: [-3, 2.7, 0]}
  - <<: *ball
    name: linear
    parent: linear_keys
    material: &linear {color: "#e5533d"}
    tracks: [*loop]
  - {<<: *trail, name: linear_trail, parent: linear, material: *linear}

  - {<<: *board, name: catmull_rom_keys, position: [-1, 2.7, 0]}
  - <<: *ball
    name: catmull_rom
    parent: catmull_rom_keys
    material: &catmull_rom {color: "#f28c34"}
    tracks: [{<<: *loop, interpolation: catmull_rom}]
  - {<<: *trail, name: catmull_rom_trail, parent: catmull_rom, material: *catmull_rom}

  - {<<: *board, name: centripetal_keys, position: [1, 2.7, 0]}
  - <<: *ball
    name: centripetal
    parent: centripetal_keys
    material: &centripetal {color: "#e0b820"}
    tracks: [{<<: *loop, interpolation: centripetal}]
  - {<<: *trail, name: centripetal_trail, parent: centripetal, material: *centripetal}

  - {<<: *board, name: cardinal_keys, position: [3, 2.7, 0]}
  - <<: *ball
    name: cardinal
    parent: cardinal_keys
    material: &cardinal {color: "#4cb16a"}
    tracks: [{<<: *loop, interpolation: cardinal, tension: -0.8}]
  - {<<: *trail, name: cardinal_trail, parent: cardinal, material: *cardinal}

  - {<<: *board, name: natural_keys, position: [-3, 1, 0]}
  - <<: *ball
    name: natural
    parent: natural_keys
    material: &natural {color: "#2bb5b0"}
    tracks: [{<<: *loop, interpolation: natural}]
  - {<<: *trail, name: natural_trail, parent: natural, material: *natural}

  - {<<: *board, name: b_spline_keys, position: [-1, 1, 0]}
  - <<: *ball
    name: b_spline
    parent: b_spline_keys
    material: &b_spline {color: "#3d8fe5"}
    tracks: [{<<: *loop, interpolation: b_spline}]
  - {<<: *trail, name: b_spline_trail, parent: b_spline, material: *b_spline}

  - {<<: *board, name: lagrange_keys, position: [1, 1, 0]}
  - <<: *ball
    name: lagrange
    parent: lagrange_keys
    material: &lagrange {color: "#9b6bff"}
    tracks: [{<<: *loop, interpolation: lagrange}]
  - {<<: *trail, name: lagrange_trail, parent: lagrange, material: *lagrange}

  - {<<: *board, name: bezier_keys, position: [3, 1, 0]}
  - <<: *ball
    name: bezier
    parent: bezier_keys
    material: &bezier {color: "#e560a8"}
    tracks:
      - property: position
        interpolation: bezier
        repeat: loop
        pace: {}
        keys:
          - {time: 0, value: [-0.7, -0.5, 0], out_handle: [-0.95, -0.1, 0]}
          - {time: 1, value: [-0.5, 0.55, 0]}
          - {time: 1.2, value: [-0.3, 0.55, 0]}
          - {time: 2, value: [0.1, -0.1, 0], corner: true, in_handle: [0.1, 0.4, 0], out_handle: [0.1, 0.6, 0]}
          - {time: 2.6, value: [0.7, 0.3, 0]}
          - {time: 3.2, value: [0.45, -0.6, 0]}
          - {time: 4, value: [-0.7, -0.5, 0]}
  - {<<: *trail, name: bezier_trail, parent: bezier, material: *bezier}
