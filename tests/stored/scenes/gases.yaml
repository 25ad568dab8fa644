description: A fire and a cloud.
nodes:
  - {name: air, position: [0, 0.4, 0], shape: {box: {size: [0.5, 0.8, 0.5]}}, gas: {spacing: 0.1, fire: {}}}
  - {name: embers, position: [0, 0.1, 0], shape: {sphere: {radius: 0.1}}, gas_source: {fuel: 1, heat: 600, noise: 0.5}}
  - {name: puff, position: [0, 5, 0], shape: {box: {size: 2}}, cloud: {spacing: 0.4}}
