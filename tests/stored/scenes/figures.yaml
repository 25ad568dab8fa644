description: A figure who walks, reaches, speaks and flexes.
nodes:
  - {name: ground, shape: {plane: {}}}
  - {name: cup, position: [-0.2, 1.2, 0.6]}
  - name: figure
    model: {file: ../../../examples/assets/wave.bvh}
    walk: {speed: 0.5, ground: [ground], method: telescoping}
    reach: [{target: cup}]
    body_forces: {}
    musculature:
      driven: [{joint: LeftLowerArm, axis: [0, 1, 0]}]
      muscles:
        - name: biceps
          activation: 0.2
          origin: {joint: LeftUpperArm, position: [0.19, 1.38, 0.01]}
          insertion: {joint: LeftLowerArm, position: [0.49, 1.38, 0.01]}
  - name: head
    skeleton: {joints: [{name: Head}, {name: Jaw, parent: Head}]}
    speech: {phonemes: [{phoneme: m}, {phoneme: ˈɑ, start: 0.2, end: 2}]}
