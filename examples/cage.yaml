description: >-
  The same cage moves two figures, by mean-value and by Green coordinates, which shear less. Behind
  them, flat cages warp a picture.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d9d2c5"}}
  - name: mean_value
    position: [-1.2, 0, 0]
    model: &figure {file: assets/humanoid.glb}
    deformers:
      - cage:
          # Its top is moved sideways.
          shape: &crate
            hull: {points: [[-1.1, -0.1, -0.4], [1.1, -0.1, -0.4], [1.1, -0.1, 0.4], [-1.1, -0.1, 0.4], [-1.1, 2, -0.4], [1.1, 2, -0.4], [1.1, 2, 0.4], [-1.1, 2, 0.4]]}
          deformers: &lean [{formula: {position: "x + (y + 0.1) * 0.45 * sin(2 * t), y * (1 - 0.25 * sin(2 * t)^2), z"}}]
  - name: green
    position: [1.2, 0, 0]
    model: *figure
    deformers: [{cage: {coordinates: green, shape: *crate, deformers: *lean}}]

  - &picture
    name: wachspress
    position: [-2.3, 3, -1]
    image: {file: assets/cat.png, width: 2}
    deformers: [{cage: {coordinates: wachspress, points: &square [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]}}]
    tracks:
      - {property: "deformers[0].cage.offsets[2]", formula: "-0.4 + 0.4 * cos(2 * t), -0.4 + 0.4 * cos(2 * t), 0"}
      - {property: "deformers[0].cage.offsets[3]", formula: "0.4 - 0.4 * cos(3 * t), 0, 0"}
  - {<<: *picture, name: flat mean_value, position: [0, 3, -1], deformers: [{cage: {points: *square}}]}
  - {<<: *picture, name: flat green, position: [2.3, 3, -1], deformers: [{cage: {coordinates: green, points: *square}}]}

  - {name: view, position: [0, 2.2, 6.2], camera: {center: [0, 1.9, 0]}}
