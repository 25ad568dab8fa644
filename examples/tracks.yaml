description: The same keys under each interpolation, a tumbling crate, and a moon on formulas.
nodes:
  - name: ground
    shape: {plane: {}}

  - name: step
    position: [-3, 0, 0]
    shape: {sphere: {radius: 0.2}}
    material: {color: "#e5533d"}
    tracks:
      - property: position.y
        interpolation: step
        repeat: loop
        keys: &heights
          - {time: 0, value: 0.3}
          - {time: 1, value: 2}
          - {time: 2, value: 1}
          - {time: 3, value: 1.6}
          - {time: 4, value: 0.3}
  - name: linear
    position: [-2.3, 0, 0]
    shape: {sphere: {radius: 0.2}}
    material: {color: "#f2b134"}
    tracks:
      - {property: position.y, interpolation: linear, repeat: loop, keys: *heights}
  - name: catmull_rom
    position: [-1.6, 0, 0]
    shape: {sphere: {radius: 0.2}}
    material: {color: "#4cb16a"}
    tracks:
      - {property: position.y, interpolation: catmull_rom, repeat: loop, keys: *heights}
  # Cubic keys without tangents ease in and out.
  - name: cubic
    position: [-0.9, 0, 0]
    shape: {sphere: {radius: 0.2}}
    material: {color: "#3d8fe5"}
    tracks:
      - {property: position.y, interpolation: cubic, repeat: loop, keys: *heights}

  - name: rail
    shape:
      curve:
        points: [[0.5, 0.6, 0], [1.8, 1.6, -1.2], [3, 0.8, 0], [1.8, 1.2, 1.2]]
        interpolation: catmull_rom
        closed: true
        radius: 0.015
  - name: crate
    shape: {box: {size: 0.45}}
    tracks:
      - property: position
        interpolation: catmull_rom
        repeat: loop
        keys:
          - {time: 0, value: [0.5, 0.6, 0]}
          - {time: 1, value: [1.8, 1.6, -1.2]}
          - {time: 2, value: [3, 0.8, 0]}
          - {time: 3, value: [1.8, 1.2, 1.2]}
          - {time: 4, value: [0.5, 0.6, 0]}
      - property: rotation
        repeat: ping_pong
        keys:
          - {time: 0, rotation: {euler_degrees: [0, 0, 0]}}
          - {time: 2, rotation: {axis: [1, 1, 0], degrees: 170}}
      - property: material.color
        repeat: ping_pong
        keys:
          - {time: 0, value: [0.85, 0.55, 0.25]}
          - {time: 2, value: [0.55, 0.3, 0.85]}
  - name: moon
    parent: crate
    shape: {sphere: {radius: 0.08}}
    material: {color: "#ffffff", emissive: "#777755"}
    tracks:
      - {property: position, formula: "0.55 * cos(2 * pi * t), 0, 0.55 * sin(2 * pi * t)"}
