description: A forearm twists by 170 degrees. Linear skinning (above) pinches the elbow, and dual quaternions (below) keep it round.
nodes:
  - name: linear
    position: [0, 0.22, -0.3]
    model: {file: assets/humanoid.glb}
    tracks: &twist
      - {joint: LeftLowerArm, property: rotation.euler_degrees.x, formula: 85 - 85 * cos(pi * t / 2)}

  - name: dual
    model: {file: assets/humanoid.glb, skinning: dual_quaternion}
    tracks: *twist

  - name: lens
    position: [0.5, 1.55, 1.3]
    camera: {center: [0.46, 1.48, 0], field_of_view_degrees: 32}
