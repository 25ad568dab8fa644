description: Markers that are filmed, tracked and fitted.
nodes:
  - name: actor
    model: {file: assets/wave.bvh}
    play: {}
    capture:
      rehearsal: {seconds: 0.05, pixels: 64}
      marker_radius: 0.03
      views:
        - {position: [0, 1.4, 2], center: [0, 1.2, 0]}
        - {position: [2, 1.4, 0.5], center: [0, 1.2, 0]}
        - {position: [-1.5, 2, 1.5], center: [0, 1.2, 0]}
      markers:
        - {name: waist, joint: Hips, position: [0, 1, 0.2]}
        - {name: left, joint: Chest, position: [0.25, 1.3, 0]}
        - {name: right, joint: Chest, position: [-0.25, 1.45, 0]}
