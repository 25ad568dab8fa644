description: Cloth that is sewn, torn and laid on a body.
soft_solver: {}
nodes:
  - {name: ball, position: [0, 0.7, 0], shape: {sphere: {radius: 0.25}}, rigid: {}}
  - name: sheet
    position: [0, 1, 0]
    shape: {grid: {size: 0.8, resolution: 4}}
    cloth:
      self_collision: true
      tear_strain: 0.02
      seams: [{vertices: [0], to_vertices: [3]}]
      pins: [{region: {shape: {sphere: {radius: 0.1}}, position: [0.4, 0, 0.4]}, to: ball}]
      start: {velocity: [0, -1, 0]}
