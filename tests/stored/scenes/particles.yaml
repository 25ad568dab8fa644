description: Particles that bounce, in a gusty wind.
nodes:
  - {name: ground, shape: {plane: {}}, collider: {restitution: 0.5}}
  - {name: gusts, field: {turbulence: {strength: 5}}}
  - name: jet
    position: [0, 0.2, 0]
    particles: {per_second: 60, lifetime: 1, velocity: [0, 2, 0], spread_degrees: 30, drag: 0.5}
