description: A stone is hurled into a pool on a grid, while a figure wades through it.
nodes:
  - name: pool
    position: [0, 1.5, 0]
    shape: {box: {size: [4, 3, 2]}}
    collider: {hollow: true}
  - name: water
    position: [0, 0.24, 0]
    shape: {box: {size: [4, 0.48, 2]}}
    # Without `method`, the same scene runs by SPH.
    liquid: {method: flip, spacing: 0.04, surface: true}

  - name: stone
    position: [1.2, 2.5, 0.2]
    shape: {sphere: {radius: 0.3}}
    material: {color: "#8a8580"}
    rigid: {density: 3000, velocity: [-0.5, -6, 0]}
  - name: crates
    position: [0.2, 0.62, -0.6]
    shape: {box: {size: [0.4, 0.2, 0.4]}}
    material: {color: "#b98a4e"}
    rigid: {density: 400}
    copies: {count: [1, 1, 2], spacing: 1.2}

  - name: wader
    position: [-1.6, 0, 0]
    rotation: {euler_degrees: [0, 90, 0]}
    model: {file: assets/humanoid.glb}
    play: {clip: walk, repeat: loop, speed: 0.6}
    collider: {}
    tracks: [{property: position.x, formula: "-1.6 + 0.75 * min(t, 2.6)"}]

  - name: view
    position: [2.2, 3.1, 5.6]
    camera: {center: [0, 0.8, 0], field_of_view_degrees: 34}
