description: >-
  Five streams set out on circular orbits, each with its own integrator. Explicit Euler (red) and
  average velocity (orange) spiral out; semi-implicit, exponential and RK4 close their rings.
gravity: [0, 0, 0]
nodes:
  # At a distance r from this sun, a circular orbit has a speed of sqrt(16 / r).
  - name: sun
    shape: {sphere: {radius: 0.2}}
    material: {color: "#ffd54a", emissive: "#b58500"}
  - name: pull
    field: {attractor: {strength: 16, radius: 0.01}}

  - name: rk4
    position: [0.64, 0, 0]
    material: {color: "#9b6bff"}
    particles:
      <<: &stream {per_second: 120, lifetime: 8, radius: 0.02, substeps: 1}
      integrator: rk4
      velocity: [0, 5, 0]
  - name: exponential
    position: [1, 0, 0]
    material: {color: "#3d8fe5"}
    particles: {<<: *stream, integrator: exponential, velocity: [0, 4, 0]}
  - name: semi_implicit
    position: [1.44, 0, 0]
    material: {color: "#4cb16a"}
    particles: {<<: *stream, integrator: semi_implicit, velocity: [0, 3.333, 0]}
  - name: average_velocity
    position: [-1.96, 0, 0]
    material: {color: "#f2a134"}
    particles: {<<: *stream, integrator: average_velocity, velocity: [0, -2.857, 0]}
  - name: explicit_euler
    position: [1.96, 0, 0]
    material: {color: "#e5433d"}
    particles: {<<: *stream, integrator: explicit_euler, velocity: [0, 2.857, 0]}
