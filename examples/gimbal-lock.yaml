description: >-
  Two aeroplanes pull up from 30 degrees to just past the vertical. Written as yaw, pitch and roll,
  that end lies by gimbal lock, where the red yaw axis and the blue roll axis line up. Interpolating
  the angles (left) spins the aeroplane right round; slerp (right) simply raises its nose. Loading
  this scene warns of the lock.
x-swing: &swing {repeat: ping_pong, ease: {}}
x-climb: &climb
  <<: *swing
  property: rotation
  keys:
    - {time: 0, rotation: {yaw_pitch_roll_degrees: [0, 30, 0]}}
    - {time: 3, rotation: {yaw_pitch_roll_degrees: [180, 84, 180]}}
x-body: &body
  shape: {box: {size: [0.12, 0.12, 1.3]}}
  material: {color: "#e8e8ee"}
x-wing: &wing
  shape: {box: {size: [1.3, 0.03, 0.3]}}
  material: {color: "#f2b134"}
x-fin: &fin
  position: [0, 0.17, -0.54]
  shape: {box: {size: [0.03, 0.25, 0.22]}}
  material: {color: "#f2b134"}
x-trail: &trail
  particles: {per_second: 90, lifetime: 3, radius: 0.015, gravity_scale: 0, collide: false}
x-nose: &nose {<<: *trail, position: [0, 0, 0.68], material: {color: "#9b6bff"}}
x-tip: &tip {<<: *trail, position: [0.67, 0, 0], material: {color: "#e560a8"}}
# A closed Lagrange curve through the corners of a square is a circle.
x-ring: &ring
  curve:
    points: [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]]
    interpolation: lagrange
    closed: true
    radius: 0.018

nodes:
  - {<<: *body, name: euler, position: [-1.3, 1.3, 0], tracks: [{<<: *climb, rotation_method: euler}]}
  - {<<: *wing, name: euler_wing, parent: euler}
  - {<<: *fin, name: euler_fin, parent: euler}
  - {<<: *nose, name: euler_nose, parent: euler}
  - {<<: *tip, name: euler_tip, parent: euler}

  - {<<: *body, name: slerp, position: [1.3, 1.3, 0], tracks: [*climb]}
  - {<<: *wing, name: slerp_wing, parent: slerp}
  - {<<: *fin, name: slerp_fin, parent: slerp}
  - {<<: *nose, name: slerp_nose, parent: slerp}
  - {<<: *tip, name: slerp_tip, parent: slerp}

  # The gimbals that the three angles describe, each ring turning inside the one before.
  - name: yaw_ring
    position: [-1.3, 1.3, 0]
    shape: *ring
    material: &red {color: "#e5533d"}
    tracks:
      - {<<: *swing, property: rotation.euler_degrees.y, keys: [{value: 0}, {time: 3, value: 180}]}
  - name: yaw_axis
    parent: yaw_ring
    position: [0, -1.15, 0]
    copies: {count: [1, 2, 1], spacing: 2.3}
    shape: {cylinder: {radius: 0.025, length: 0.3}}
    material: *red
  # The ring is drawn in XY, so it is level at 90 degrees about X.
  - name: pitch_ring
    parent: yaw_ring
    scale: 0.95
    shape: *ring
    material: {color: "#4cb16a"}
    tracks:
      - {<<: *swing, property: rotation.euler_degrees.x, keys: [{value: 60}, {time: 3, value: 6}]}
  - name: roll_axis
    parent: pitch_ring
    shape: {cylinder: {radius: 0.025, length: 2}}
    material: {color: "#3d8fe5"}
