description: A camp fire in a light breeze, with sparks that ride its draught.
nodes:
  - name: ground
    shape: {plane: {}}
    material: {color: "#2b2622"}
    collider: {}
  - name: logs
    material: {color: "#4a3020"}
    collider: {}
    shape:
      compound:
        parts:
          - {shape: &log {cylinder: {radius: 0.05, length: 0.8}}, position: [0, 0.05, 0], rotation: {euler_degrees: [90, 0, 60]}}
          - {shape: *log, position: [0, 0.09, 0], rotation: {euler_degrees: [90, 0, -55]}}
  - name: air
    position: [0.1, 1, 0]
    shape: {box: {size: [1.2, 2, 1]}}
    gas: {spacing: 0.02, vorticity_confinement: 6, dissipation: 0.4, fire: {}}
  - name: embers
    position: [0, 0.13, 0]
    shape: {cylinder: {radius: 0.18, length: 0.08}}
    gas_source: {fuel: 1.4, heat: 600, noise: 0.9}
  - name: breeze
    field: {wind: {velocity: [0.2, 0, 0]}}
  - name: sparks
    parent: embers
    position: [0, 0.1, 0]
    shape: {sphere: {radius: 0.12}}
    material: {emissive: "#ff9030"}
    particles: {per_second: 40, lifetime: 1.2, radius: 0.005, drag: 12, gravity_scale: 0.3, size_over_life: [1, 0.3]}
  - name: glow
    position: [0, 0.45, 0]
    light: {color: "#ff9a4a", intensity: 0.8, shadows: false}
  - name: view
    position: [0.6, 1.1, 3.6]
    camera: {center: [0.1, 0.9, 0], field_of_view_degrees: 33}
