description: The walk that docs/gait.svg plots.
nodes:
  - {name: walker, model: {file: ../../../examples/assets/humanoid.glb}, walk: {speed: 1.325}, body_forces: {}}
