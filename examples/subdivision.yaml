description: >-
  A twisting box, as it is, by Catmull-Clark, with creases and by Loop; coarse cloth that is drawn
  smooth; and a B-spline patch whose bumps ride on its waves.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d9d2c5"}, collider: {}}
  - &box
    name: control mesh
    position: [-2.25, 0.8, 0]
    shape: {box: {size: [0.8, 1.6, 0.8]}, segments: 2}
    material: {color: "#aab2bd"}
    deformers: [{twist: {}}]
    tracks: [{property: "deformers[0].twist.degrees", formula: 100 * sin(2 * t)}]
  - {<<: *box, name: catmull_clark, position: [-0.75, 0.8, 0], material: {color: "#e4572e"}, deformers: [{twist: {}}, {subdivide: {levels: 3}}]}
  - <<: *box
    name: creased
    position: [0.75, 0.8, 0]
    material: {color: "#f3a712"}
    deformers: [{twist: {}}, {subdivide: {levels: 3, creases: [{vertices: [0, 1, 5, 4, 0]}, {vertices: [2, 3, 7, 6, 2], sharpness: 1.5}, {vertices: [7]}]}}]
  - {<<: *box, name: loop, position: [2.25, 0.8, 0], material: {color: "#59a96a"}, deformers: [{twist: {}}, {subdivide: {scheme: loop, levels: 3}}]}

  - {name: ball, position: [-1.3, 0.4, 2], shape: {sphere: {radius: 0.4}}, collider: {}, visible: false}
  - name: cloth
    position: [-1.3, 1.1, 2]
    shape: {grid: {size: 1.5, resolution: 13}}
    material: {color: "#9b5de5"}
    cloth: {}
    deformers: [{subdivide: {}}]

  - name: patch
    position: [1.3, 0.3, 2]
    material: {color: "#3f88c5", roughness: 0.35}
    patch:
      size: [2, 1.4]
      resolution: [5, 4]
      deformers: [{formula: {position: "x, 0.25 * sin(3 * x + 2 * t), z"}}]
      details:
        - {point: [3, 3], offset: [0, 0.3, 0]}
        - {level: 3, point: [12, 12], offset: [0, 0.15, 0]}
        - {level: 2, point: [12, 7], offset: [0.05, 0.3, 0]}

  - {name: view, position: [0.4, 3, 6], camera: {center: [0, 0.6, 0.8]}}
