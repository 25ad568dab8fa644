description: >-
  A biceps lifts a weight through its tendon, and swells under the skin. Beside it are the same
  muscles on the bare skeleton.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - &lifter
    name: lifter
    position: [-0.75, 0, 0]
    model: {file: assets/person.glb}
    musculature:
      driven: [{joint: LeftLowerArm, axis: [0, -1, 0], min_degrees: 0, max_degrees: 135, mass: 4, damping: 1.5}]
      muscles:
        - name: biceps
          origin: {joint: LeftUpperArm, position: [0.19, 1.38, 0.012]}
          insertion: {joint: LeftLowerArm, position: [0.5, 1.38, 0.012]}
          radius: 0.036
          strength: 1400
        - name: triceps
          origin: {joint: LeftUpperArm, position: [0.19, 1.38, -0.03]}
          insertion: {joint: LeftLowerArm, position: [0.435, 1.38, -0.03]}
          radius: 0.02
    tracks:
      - {property: "musculature.muscles[0].activation", formula: "clamp(0.5 - 0.6 * cos(1.6 * t), 0, 1)"}
      - {property: "musculature.muscles[1].activation", formula: "clamp(0.3 * cos(1.6 * t), 0, 1)"}
      - {joint: LeftUpperArm, property: rotation.euler_degrees.x, formula: "-90"}
      - {joint: RightUpperArm, property: rotation.euler_degrees.z, formula: "78"}
  - &weight {name: weight, parent: lifter/LeftHand, position: [0.08, 0, 0], shape: {sphere: {radius: 0.075}}, material: {color: "#30343a", metallic: 1, roughness: 0.4}}
  - {<<: *lifter, name: skeleton, position: [0.35, 0, 0], model: {file: assets/wave.bvh}}
  - {<<: *weight, name: other weight, parent: skeleton/LeftHand}
  - {name: view, position: [0.05, 1.55, 2.2], camera: {center: [0.05, 1.42, 0], field_of_view_degrees: 30}}
