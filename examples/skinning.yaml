description: A forearm twists by 140 degrees. Linear skinning (above) pinches the elbow, and dual quaternions (below) keep it round.
nodes:
  - name: linear
    position: [0, 0.22, -0.3]
    model: {file: assets/humanoid.glb}
    tracks: &twist
      - {joint: LeftLowerArm, property: rotation.euler_degrees.x, formula: 70 - 70 * cos(pi * t / 2)}

  - name: dual
    model: {file: assets/humanoid.glb, skinning: dual_quaternion}
    tracks: *twist

  - name: lens
    position: [0.4, 1.6, 2.6]
    camera: {center: [0.38, 1.58, 0], field_of_view_degrees: 19}
