description: A bare mesh with a skeleton fitted into it.
nodes:
  - {name: stranger, model: {file: assets/bodies/stranger.obj, auto_rig: {cells: 1000}}}
