description: Every force field, on particles that attract each other and on springs.
nodes:
  - {name: tilt, shape: {sphere: {radius: 3}}, field: {gravity: {acceleration: [1, 0, 0]}, affects: [dust]}}
  - {name: syrup, field: {drag: {}}}
  - {name: sun, field: {attractor: {}}}
  - {name: whirl, field: {vortex: {}}}
  - {name: block, position: [0, 0.4, 0], shape: {box: {size: 0.4}}, rigid: {}}
  - name: dust
    position: [0, 0.7, 0]
    shape: {box: {size: 0.3}}
    particles: {count: 8, max_count: 50, mass: 0.1, gravitation: {}}
  - {name: sparks, particles: {bursts: [{count: 3, every: 0.03}], size_over_life: [1, 2], lifetime: 1}}
  - name: frame
    position: [1, 1, 0]
    spring_network:
      masses: [{position: [0, 0, 0]}, {position: [0.3, 0, 0]}, {position: [0.3, 0.3, 0]}]
      springs: [{between: [0, 1]}, {between: [1, 2]}]
      angular_springs: [{between: [0, 1, 2]}]
