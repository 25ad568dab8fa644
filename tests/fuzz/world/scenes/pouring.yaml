description: A liquid that pours over a body and into a drain, and moist air.
nodes:
  - {name: ground, shape: {plane: {}}, collider: {}}
  - {name: cork, position: [0, 0.05, 0], shape: {box: {size: 0.1}}, rigid: {density: 300}}
  - {name: tap, position: [0, 0.2, 0], shape: {box: {size: 0.1}}, liquid: {spacing: 0.05, velocity: [0, -2, 0], pour: {max_count: 60}}}
  - {name: drain, position: [0.2, 0, 0], shape: {sphere: {radius: 0.1}}, sink: {}}
  - name: air
    position: [0, 0.3, 0]
    shape: {box: {size: 0.6}}
    gas: {spacing: 0.15, moisture: {}, sides: {left: {velocity: [1, 0, 0]}, right: {open: true}}}
  - {name: puff, position: [0, 5, 0], shape: {box: {size: 2}}, cloud: {spacing: 0.5, puffs: [{radius: 0.5}]}}
  - {name: sea, position: [9, 0.5, 0], shape: {grid: {size: 4, resolution: 5}}, water: {bed: [ground], ocean: {swells: [{wavelength: 4, height: 0.1}]}}}
