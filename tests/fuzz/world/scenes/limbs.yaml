description: A skeleton with every kind of joint, under IK, and another with motors.
nodes:
  - {name: goal, position: [0.3, 0.6, 0.2], tracks: [{property: position.x, formula: 0.3 * cos(4 * t)}]}
  - name: arm
    skeleton:
      joints:
        - {name: base, ball: {swing_degrees: 60}}
        - {name: elbow, parent: base, offset: [0, 0.4, 0], hinge: {axis: [1, 0, 0]}}
        - {name: wrist, parent: elbow, offset: [0, 0.3, 0], two_axis: {first: {axis: [1, 0, 0]}, second: {axis: [0, 0, 1]}}}
        - {name: tip, parent: wrist, offset: [0, 0.2, 0], slider: {axis: [0, 1, 0]}}
    ik: [{effector: tip, target: goal, root: base}]
  - name: crane
    position: [1, 1, 0]
    skeleton:
      joints:
        - {name: base, hinge: {axis: [0, 0, 1]}}
        - {name: elbow, parent: base, offset: [0.4, 0, 0], ball: {}}
        - {name: tip, parent: elbow, offset: [0.4, 0, 0], fixed: {}}
    articulation: {links: [{name: elbow, mass: 1, shape: {sphere: {radius: 0.1}}, motor: {}}]}
