description: Five solvers chase the same figure of eight, in and out of reach. Shift-drag the yellow ball.
nodes:
  - name: ground
    shape: {plane: {}}

  - name: two_bone
    position: [-1.8, 0.06, 0]
    material: {color: "#e4572e"}
    skeleton:
      joints:
        - {name: base}
        - {name: elbow, parent: base, offset: [0, 0.5, 0], hinge: {min_degrees: 0, max_degrees: 160}}
        - {name: tip, parent: elbow, offset: [0, 0.5, 0]}
    ik: [{effector: tip, target: two_bone_target, method: two_bone, pole_point: [-1, 0.3, -0.4]}]
  - &target
    name: two_bone_target
    parent: two_bone
    shape: {sphere: {radius: 0.045}}
    material: {color: "#f5f5f0"}
    tracks:
      - {property: position.x, formula: 0.38 * sin(3 * t)}
      - {property: position.y, formula: 0.68 - 0.36 * sin(1.5 * t)}
      - {property: position.z, formula: 0.3 + 0.1 * cos(1.5 * t)}

  - name: jacobian_transpose
    position: [-0.9, 0.06, 0]
    material: {color: "#f3a712"}
    skeleton: &tentacle
      joints:
        - {name: base, ball: &cone {swing_degrees: 60, min_twist_degrees: -20, max_twist_degrees: 20}}
        - {name: first, parent: base, offset: [0, 0.2, 0], ball: *cone}
        - {name: second, parent: first, offset: [0, 0.2, 0], ball: *cone}
        - {name: third, parent: second, offset: [0, 0.2, 0], ball: *cone}
        - {name: fourth, parent: third, offset: [0, 0.2, 0], ball: *cone}
        - {name: tip, parent: fourth, offset: [0, 0.2, 0]}
    ik: [{effector: tip, target: jacobian_transpose_target, method: jacobian_transpose}]
  - {<<: *target, name: jacobian_transpose_target, parent: jacobian_transpose}

  - name: pseudo_inverse
    position: [0, 0.06, 0]
    material: {color: "#59a96a"}
    skeleton: *tentacle
    ik: [{effector: tip, target: pseudo_inverse_target, method: pseudo_inverse}]
  - {<<: *target, name: pseudo_inverse_target, parent: pseudo_inverse}

  - name: damped_least_squares
    position: [0.9, 0.06, 0]
    material: {color: "#3f88c5"}
    skeleton: *tentacle
    ik: [{effector: tip, target: damped_least_squares_target, method: damped_least_squares}]
  - {<<: *target, name: damped_least_squares_target, parent: damped_least_squares}

  - name: ccd
    position: [1.8, 0.06, 0]
    material: {color: "#9b5de5"}
    skeleton: *tentacle
    ik: [{effector: tip, target: ccd_target, method: ccd}]
  - {<<: *target, name: ccd_target, parent: ccd}

  # Nothing drives this one's target, so it can be dragged in the viewer.
  - name: yours
    position: [2.7, 0.06, 0]
    material: {color: "#e86aa6"}
    skeleton: *tentacle
    ik: [{effector: tip, target: drag_me}]
  - {name: drag_me, position: [2.45, 0.75, 0.3], shape: {sphere: {radius: 0.06}}, material: {color: "#ffd23f"}}
