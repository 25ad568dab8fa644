description: Rigid bodies in contact and asleep, and a wheel under a motor.
nodes:
  - {name: bin, position: [0, 2, 0], shape: {box: {size: 4}}, collider: {hollow: true}}
  - name: crates
    position: [0, 0.3, 0]
    shape: {box: {size: 0.3}}
    rigid: {}
    copies: {count: [2, 2, 2], spacing: 0.4, jitter: [0.04, 0, 0.04]}
  - {name: wheel, position: [-1, 1, 0], shape: {cylinder: {radius: 0.3, length: 0.1}}, rigid: {}}
  - {name: axle, position: [-1, 1, 0], joint: {body: wheel, hinge: {axis: [0, 1, 0]}, motor: {degrees_per_second: 200}}}
