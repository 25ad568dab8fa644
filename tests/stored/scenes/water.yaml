description: An ocean with a float, ripples and shallow water.
nodes:
  - {name: bed, position: [0, -1, 0], shape: {plane: {}}, collider: {}}
  - {name: sea, position: [20, 0, 0], shape: {grid: {size: 8, resolution: 9}}, water: {ocean: {wind_speed: 4}}}
  - {name: buoy, position: [20, 0.1, 0], shape: {sphere: {radius: 0.3}}, rigid: {density: 400}}
  - {name: pond, shape: {grid: {size: 2, resolution: 9}}, water: {ripples: {}}}
  - {name: stream, position: [5, 0, 0], shape: {grid: {size: 2, resolution: 9}}, water: {shallow: {}}}
  - {name: drips, copies: {count: [2, 1, 1], spacing: 5}, water_source: {amplitude: 0.02, frequency: 2}}
