description: Dust lifted by a wandering vortex, an updraught and turbulence.
seed: 5
nodes:
  - name: ground
    shape: {plane: {}}
    material: {color: "#d9b779"}
    collider: {friction: 0.1}

  - name: swirl
    field: {vortex: {strength: 14, radius: 0.9, pull: 34}}
    tracks:
      - {property: position, formula: "0.8 * sin(0.7 * t), 0, 0.6 * sin(1.1 * t)"}
  # A field with a shape acts only inside it.
  - name: updraught
    parent: swirl
    position: [0, 2, 0]
    visible: false
    shape: {cylinder: {radius: 1.6, length: 7}}
    field: {wind: {velocity: [0, 6, 0]}, fade: 1}
  - name: gusts
    field: {turbulence: {strength: 5, size: 1.2}}
  - name: air
    field: {drag: {rate: 2.5}}

  - name: dust
    position: [0, 0.05, 0]
    shape: {cylinder: {radius: 3.5, length: 0}}
    particles:
      per_second: 6000
      lifetime: 5
      lifetime_variation: 0.3
      gravity_scale: 0.5
      radius: 0.02
      size_over_life: [0.6, 1, 1.6]
      color_over_life: ["#4a3620", "#8a6a3f", "#c9ad7a00"]

  - name: view
    position: [0, 1.6, 13]
    camera: {center: [0, 3, 0]}
