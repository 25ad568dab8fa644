description: An articulation and a ragdoll.
nodes:
  - {name: ground, shape: {plane: {}}, collider: {}}
  - name: robot
    model: {file: ../../../examples/assets/arm.urdf}
    articulation: {motor: {frequency: 20}}
    tracks: [{joint: elbow, property: hinge.degrees, formula: 40 * sin(2 * t)}]
  - {name: doll, position: [3, 0.2, 0], model: {file: ../../../examples/assets/wave.bvh}, ragdoll: {}}
