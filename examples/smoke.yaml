description: Warm smoke rises round a swinging ball, and carries specks of ash.
nodes:
  - name: floor
    shape: {plane: {}}
    material: {color: "#3a3f47"}
    collider: {}
  - name: air
    position: [0, 1.5, 0]
    shape: {box: {size: [1.8, 3, 1.5]}}
    material: {color: "#c9d3e0"}
    gas: {spacing: 0.03, vorticity_confinement: 2, dissipation: 0.1}
  - name: vent
    position: [0, 0.16, 0]
    shape: {sphere: {radius: 0.13}}
    gas_source: {smoke: 1.5, heat: 130, noise: 0.6}
  - name: ball
    position: [0, 1.2, 0]
    shape: {sphere: {radius: 0.2}}
    material: {color: "#e2503a"}
    collider: {}
    tracks: [{property: position.x, formula: "0.45 * sin(1.4 * t)"}]
  - name: ash
    parent: vent
    shape: {sphere: {radius: 0.12}}
    material: {color: "#ffb347", emissive: "#803000"}
    particles: {per_second: 60, lifetime: 4, radius: 0.008, drag: 30, gravity_scale: 0.3}
  - name: view
    position: [1.2, 1.7, 5.6]
    camera: {center: [0, 1.45, 0], field_of_view_degrees: 33}
