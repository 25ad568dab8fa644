description: Honey and water are poured side by side, into a bowl and over a floating cork.
nodes:
  - name: table
    shape: {plane: {}}
    material: {color: "#d9d2c5"}
    collider: {}

  - name: glass
    position: [0.16, 0.006, 0]
    material: {color: "#dcecf238", roughness: 0.1}
    collider: {}
    shape:
      compound:
        parts:
          - {shape: {box: {size: [0.2, 0.012, 0.14]}}}
          - {shape: &long {box: {size: [0.2, 0.16, 0.006]}}, position: [0, 0.08, 0.07]}
          - {shape: *long, position: [0, 0.08, -0.07]}
          - {shape: &short {box: {size: [0.006, 0.16, 0.14]}}, position: [0.1, 0.08, 0]}
          - {shape: *short, position: [-0.1, 0.08, 0]}
  - name: cork
    position: [0.2, 0.037, 0.02]
    shape: {sphere: {radius: 0.025}}
    material: {color: "#d2452f"}
    rigid: {density: 300}
  - name: water
    position: [0.04, 0.23, 0]
    rotation: {euler_degrees: [0, 0, 55]}
    shape: {cylinder: {radius: 0.016, length: 0}}
    liquid: {spacing: 0.007, velocity: [0, -0.7, 0], pour: {}, surface: true}
    tracks: [{property: liquid.pour.open, formula: "t < 4"}]

  - name: bowl
    position: [-0.15, 0, 0]
    scale: 0.1
    shape: {mesh: {file: assets/bowl.obj}}
    material: {color: "#f4f1ea", roughness: 0.3}
    collider: {}
  - name: honey
    position: [-0.15, 0.17, 0]
    shape: {box: {size: [0.021, 0, 0.042]}}
    material: {color: "#e39a14e6", roughness: 0.15}
    liquid: {spacing: 0.007, density: 1400, viscosity: 40, velocity: [0, -0.4, 0], pour: {}, surface: true}
    tracks: [{property: liquid.pour.open, formula: "t < 2"}]

  - name: view
    position: [0.12, 0.38, 0.72]
    camera: {center: [0.01, 0.1, 0], field_of_view_degrees: 30, near: 0.02}
