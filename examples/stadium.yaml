description: Five thousand people come down from the stands and leave by the four corners.
rate: 30
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#77756f"}, collider: {}}
  # Too high to step onto.
  - {name: pitch, position: [0, 0.25, 0], shape: {box: {size: [50, 0.5, 28]}}, material: {color: "#3f8a45"}, collider: {}}

  - name: north
    position: [0, 0, -19]
    shape: &tiers
      compound:
        parts:
          - {shape: {box: {size: [58, 0.35, 0.9]}}, position: [0, 0.175, -0.45]}
          - {shape: {box: {size: [58, 0.70, 0.9]}}, position: [0, 0.350, -1.35]}
          - {shape: {box: {size: [58, 1.05, 0.9]}}, position: [0, 0.525, -2.25]}
          - {shape: {box: {size: [58, 1.40, 0.9]}}, position: [0, 0.700, -3.15]}
          - {shape: {box: {size: [58, 1.75, 0.9]}}, position: [0, 0.875, -4.05]}
          - {shape: {box: {size: [58, 2.10, 0.9]}}, position: [0, 1.050, -4.95]}
          - {shape: {box: {size: [58, 2.45, 0.9]}}, position: [0, 1.225, -5.85]}
          - {shape: {box: {size: [58, 2.80, 0.9]}}, position: [0, 1.400, -6.75]}
          - {shape: {box: {size: [58, 3.15, 0.9]}}, position: [0, 1.575, -7.65]}
          - {shape: {box: {size: [58, 3.50, 0.9]}}, position: [0, 1.750, -8.55]}
          - {shape: {box: {size: [58, 3.85, 0.9]}}, position: [0, 1.925, -9.45]}
          - {shape: {box: {size: [58, 4.20, 0.9]}}, position: [0, 2.100, -10.35]}
    material: &concrete {color: "#a7a9ad"}
    collider: {}
  - {name: south, position: [0, 0, 19], rotation: {euler_degrees: [0, 180, 0]}, shape: *tiers, material: *concrete, collider: {}}
  - {name: west, position: [-31, 0, 0], rotation: {euler_degrees: [0, 90, 0]}, scale: [0.5, 1, 1], shape: *tiers, material: *concrete, collider: {}}
  - {name: east, position: [31, 0, 0], rotation: {euler_degrees: [0, -90, 0]}, scale: [0.5, 1, 1], shape: *tiers, material: *concrete, collider: {}}

  - {name: gate_1, position: [-46, 0, -32], shape: &gate {box: {size: [6, 0.1, 10]}}, material: &paint {color: "#d9b23c"}}
  - {name: gate_2, position: [46, 0, -32], shape: *gate, material: *paint}
  - {name: gate_3, position: [-46, 0, 32], shape: *gate, material: *paint}
  - {name: gate_4, position: [46, 0, 32], shape: *gate, material: *paint}

  - name: north_fans
    parent: north
    position: [0, 2.2, -5.4]
    shape: &seats {box: {size: [57, 4.4, 10]}}
    crowd: &fans
      count: 1650
      goals: [gate_1, gate_2, gate_3, gate_4]
      on_arrival: leave
      routing: quickest
      groups: {size: 3}
      map_spacing: 0.3
      character: {model: {file: assets/humanoid.glb}}
      colors: ["#ffffff", "#b8ccff", "#fff0b8", "#c8f0c8", "#9a9a9a"]
  - {name: south_fans, parent: south, position: [0, 2.2, -5.4], shape: *seats, crowd: *fans}
  - {name: west_fans, parent: west, position: [0, 2.2, -5.4], shape: *seats, crowd: {<<: *fans, count: 850}}
  - {name: east_fans, parent: east, position: [0, 2.2, -5.4], shape: *seats, crowd: {<<: *fans, count: 850}}

  - name: view
    position: [58, 34, 50]
    camera: {center: [4, -4, -2], field_of_view_degrees: 42}
