nodes:
  - {name: far, position: [500, 0, 0], shape: {box: {size: [1, 1, 100]}}}
  - name: people
    shape: {box: {size: [30, 0, 30]}}
    crowd: {goals: [far], character: {model: {file: ../../../../examples/assets/humanoid.glb}}}
