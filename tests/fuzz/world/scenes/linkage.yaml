description: Every kind of joint between bodies, over uneven ground and through a sensor.
rigid_solver: {}
nodes:
  - {name: hills, shape: {height_field: {size: 4, resolution: 4, formula: 0.1 * sin(3 * x)}}, collider: {}}
  - {name: gate, position: [0, 0.3, 0], shape: {box: {}}, collider: {sensor: true}}
  - {name: rail, shape: {curve: {points: [[-1, 1, 0], [1, 1, 0]]}}}
  - {name: bead, position: [0, 1, 0], shape: {sphere: {radius: 0.1}}, rigid: {}, collider: {penalty: {}, layer: beads}}
  - {name: rod, position: [0, 0.3, 0], shape: {capsule: {radius: 0.1, length: 0.4}}, rigid: {mass: 1, inertia: {xx: 0.1, yy: 0.1, zz: 0.1}}}
  - name: tool
    position: [0.6, 0.3, 0]
    shape: {compound: {parts: [{shape: {box: {size: 0.2}}}, {shape: {sphere: {radius: 0.1}}, position: [0, 0.2, 0]}]}}
    rigid: {velocity: [-2, -1, 0]}
  - name: wedge
    position: [-0.6, 0.2, 0]
    shape: {mesh: {vertices: [[0, 0, 0], [0.3, 0, 0], [0, 0.3, 0], [0, 0, 0.3]], triangles: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]}}
    rigid: {}
  - {name: thread, position: [0, 1, 0], joint: {body: bead, to: rail, on_curve: {}}}
  - {name: tether, position: [0, 0.5, 0], joint: {body: rod, to: bead, distance: {point: [0, 0.5, 0]}, softness: {}}}
  - {name: coil, position: [0.6, 0.3, 0], joint: {body: tool, spring: {point: [0, 1, 0]}}}
  - {name: skate, position: [-0.6, 0.2, 0], joint: {body: wedge, to: hills, on_surface: {}}}
  - {name: latch, position: [0.3, 0.3, 0], joint: {body: tool, to: rod, face_to_face: {point: [0, 0.1, 0], normal: [0, 1, 0]}, break_force: 5}}
