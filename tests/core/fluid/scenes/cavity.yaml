description: A square cavity under a sliding lid. Its Reynolds number is 1 over the viscosity.
rate: 40
nodes:
  - name: cavity
    shape: {box: {size: [1, 1, 0]}}
    gas: {spacing: 0.0104167, closed: true, viscosity: 0.01, sides: {top: {velocity: [1, 0, 0]}}}
