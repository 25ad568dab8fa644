description: People leave through a door in a thin wall. Each half of the wall ends 10 m from its node.
nodes:
  - {name: left, position: [0, 1, -10.5], shape: {box: {size: [0.1, 2, 20]}}, collider: {}}
  - {name: right, position: [0, 1, 10.5], shape: {box: {size: [0.1, 2, 20]}}, collider: {}}
  - {name: outside, position: [6, 0, 0], shape: {box: {size: [2, 2, 8]}}}
  - name: people
    position: [-5, 0, 0]
    shape: {box: {size: [8, 0, 9]}}
    crowd: {count: 180, goals: [outside], on_arrival: leave}
