description: Tracks, a path, a constraint, a clip, IK and a camera.
nodes:
  - {name: rail, shape: {curve: {closed: true, points: [[0, 1, 0], [2, 1, 0], [2, 2, 2], [0, 1, 2]]}}}
  - {name: car, shape: {box: {size: 0.2}}, follow: {curve: rail}}
  - {name: target, position: [0, 0.5, 0.3], tracks: [{property: position.x, formula: 0.4 * sin(3 * t)}]}
  - name: waver
    model: {file: ../../../examples/assets/wave.bvh}
    play: {repeat: loop}
    constraints: [{joint: Head, look_at: {target: car}}]
  - name: arm
    skeleton:
      joints:
        - {name: base}
        - {name: elbow, parent: base, offset: [0, 0.5, 0]}
        - {name: tip, parent: elbow, offset: [0, 0.5, 0]}
    ik: [{effector: tip, target: target}]
  - {name: view, position: [0, 2, 6], camera: {center: [0, 1, 0]}}
