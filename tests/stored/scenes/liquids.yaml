description: A liquid of particles, and one on a grid.
nodes:
  - {name: tanks, position: [0, 0.3, 0], shape: {box: {size: [0.4, 0.6, 0.2]}}, collider: {hollow: true}}
  - {name: water, position: [-0.1, 0.1, 0], shape: {box: {size: 0.2}}, liquid: {}}
  - {name: tub, position: [2, 0.3, 0], shape: {box: {size: [0.4, 0.6, 0.2]}}, collider: {hollow: true}}
  - {name: oil, position: [1.9, 0.1, 0], shape: {box: {size: 0.2}}, liquid: {method: apic}}
