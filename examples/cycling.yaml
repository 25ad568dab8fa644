description: A rider with no clip, whose feet IK holds on the pedals and whose hands it holds on the bar.
nodes:
  - name: ground
    shape: {plane: {}}

  # The bicycle rides a circle, and leans into it.
  - name: circuit
    position: [1.6, 0, 0]
    tracks:
      - {property: rotation.euler_degrees.y, formula: 50 * t}
  - name: bicycle
    parent: circuit
    position: [-1.6, 0, 0]
    rotation: {euler_degrees: [0, 0, -6]}
  - name: frame
    parent: bicycle
    shape:
      curve:
        points: [[0, 0.91, -0.2], [0, 0.28, 0], [0, 0.34, -0.42], [0, 0.78, -0.16], [0, 0.86, 0.45],
                 [0, 0.76, 0.48], [0, 0.28, 0]]
        interpolation: linear
        radius: 0.018
    material: &paint {color: "#2f9fd8", roughness: 0.35}
  - name: saddle
    parent: bicycle
    position: [0, 0.92, -0.2]
    shape: {box: {size: [0.13, 0.04, 0.25]}}
    material: &rubber {color: "#24242a"}

  - name: steerer
    parent: bicycle
    position: [0, 0.34, 0.6]
    rotation: {euler_degrees: [-16, 0, 0]}
    tracks:
      - {property: rotation.euler_degrees.y, formula: 14 + 7 * sin(2 * t)}
  - name: fork
    parent: steerer
    position: [0, 0.37, 0]
    shape: {cylinder: {radius: 0.016, length: 0.74}}
    material: *paint
  - name: bar
    parent: steerer
    position: [0, 0.74, 0]
    shape: {curve: {points: [[-0.29, 0, 0], [0.29, 0, 0]], interpolation: linear, radius: 0.014}}
    material: &steel {color: "#b4bcc8", metallic: 0.7, roughness: 0.4}

  - name: rear_wheel
    parent: bicycle
    position: [0, 0.34, -0.42]
    shape: &tyre
      curve:
        points: [[0, 0.32, 0], [0, 0.277, 0.16], [0, 0.16, 0.277], [0, 0, 0.32],
                 [0, -0.16, 0.277], [0, -0.277, 0.16], [0, -0.32, 0], [0, -0.277, -0.16],
                 [0, -0.16, -0.277], [0, 0, -0.32], [0, 0.16, -0.277], [0, 0.277, -0.16]]
        interpolation: catmull_rom
        closed: true
        radius: 0.022
    material: *rubber
    tracks: &roll
      - {property: rotation.euler_degrees.x, formula: 235 * t}
  - name: rear_spokes
    parent: rear_wheel
    shape: &spokes
      curve:
        points: [[0, 0.31, 0], [0, -0.31, 0], [0, -0.268, -0.155], [0, 0.268, 0.155],
                 [0, 0.155, 0.268], [0, -0.155, -0.268], [0, 0, -0.31], [0, 0, 0.31],
                 [0, -0.155, 0.268], [0, 0.155, -0.268], [0, 0.268, -0.155], [0, -0.268, 0.155]]
        interpolation: linear
        radius: 0.004
    material: *steel
  - {name: front_wheel, parent: steerer, shape: *tyre, material: *rubber, tracks: *roll}
  - {name: front_spokes, parent: front_wheel, shape: *spokes, material: *steel}

  - name: cranks
    parent: bicycle
    position: [0, 0.28, 0]
    shape:
      curve:
        points: [[0.07, 0, 0.16], [0.07, 0, 0], [-0.07, 0, 0], [-0.07, 0, -0.16]]
        interpolation: linear
        radius: 0.012
    material: *steel
    tracks:
      - {property: rotation.euler_degrees.x, formula: 300 * t}
  # Each pedal turns back against its crank, all but a dip of the toes.
  - name: left_pedal
    parent: cranks
    position: [0.125, 0, 0.16]
    shape: &pedal {box: {size: [0.1, 0.024, 0.08]}}
    material: *rubber
    tracks:
      - {property: rotation.euler_degrees.x, formula: 12 - 300 * t - 12 * cos(5 * pi / 3 * t)}
  - name: right_pedal
    parent: cranks
    position: [-0.125, 0, -0.16]
    shape: *pedal
    material: *rubber
    tracks:
      - {property: rotation.euler_degrees.x, formula: 12 - 300 * t + 12 * cos(5 * pi / 3 * t)}

  - name: rider
    parent: bicycle
    position: [0, 0.08, -0.2]
    model:
      file: assets/humanoid.glb
      joints:
        - {name: LeftLowerLeg, hinge: &knee {min_degrees: 0, max_degrees: 150}}
        - {name: RightLowerLeg, hinge: *knee}
        - {name: LeftLowerArm, hinge: {axis: [0, -1, 0], min_degrees: 0, max_degrees: 150}}
        - {name: RightLowerArm, hinge: {axis: [0, 1, 0], min_degrees: 0, max_degrees: 150}}
    tracks:
      - {joint: Hips, property: rotation.euler_degrees.x, formula: "20"}
      - {joint: Spine, property: rotation.euler_degrees.x, formula: "18"}
      - {joint: Spine, property: rotation.euler_degrees.z, formula: 3 * cos(5 * pi / 3 * t)}
      - {joint: Chest, property: rotation.euler_degrees.x, formula: "12"}
      - {joint: Head, property: rotation.euler_degrees.x, formula: "-35"}
    ik:
      # The ball of the foot lies flat on the pedal, and the knee points ahead.
      - &foot
        effector: LeftFoot
        method: two_bone
        target: left_pedal
        point: [0, 0.012, 0]
        effector_point: [0, -0.08, 0.11]
        rotation_weight: 1
        pole_point: [0.15, 1, 1]
      - {<<: *foot, effector: RightFoot, target: right_pedal, pole_point: [-0.15, 1, 1]}
      - effector: LeftHand
        root: LeftUpperArm
        target: bar
        point: [0.22, 0, 0]
        rotation: {euler_degrees: [35, -90, 0]}
        effector_point: [0.07, -0.03, 0]
        pole_point: [0.8, 0.6, 0]
      - effector: RightHand
        root: RightUpperArm
        target: bar
        point: [-0.22, 0, 0]
        rotation: {euler_degrees: [35, 90, 0]}
        effector_point: [-0.07, -0.03, 0]
        pole_point: [-0.8, 0.6, 0]
