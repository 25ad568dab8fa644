description: Martin and Moyce's column of water, 1 m wide and 2 m high.
nodes:
  - {name: tank, position: [3, 1.5, 0], shape: {box: {size: [6, 3, 0.48]}}, collider: {hollow: true}}
  - {name: water, position: [0.5, 1, 0], shape: {box: {size: [1, 2, 0.48]}}, liquid: {spacing: 0.04}}
