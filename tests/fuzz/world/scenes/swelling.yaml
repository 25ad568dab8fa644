description: A collider with a new surface at each step, among a gas and bodies that each keep the last.
nodes:
  - name: blob
    position: [0.4, 0.2, 0]
    collider: {hollow: true}
    implicit: {spacing: 0.25, parts: [{sphere: {}}]}
    tracks: [{property: "implicit.parts[0].sphere.radius", formula: "min(0.5 + 2 * t, 1.5)"}]
  - {name: air, shape: {box: {size: [2, 0.45, 0.45]}}, gas: {spacing: 0.15, sides: {left: {velocity: [1, 0, 0]}}}}
  - {name: hand, tracks: [{property: position.y, formula: sin(t)}]}
  - name: mat
    position: [4, 0, 0]
    shape: {grid: {size: 2, resolution: 3}}
    collider: {}
    deformers: [{carrier: hand, pull: {offset: [0, 0.2, 0]}}]
  - {name: block, position: [4, 0.35, 0], shape: {box: {size: 0.4}}, rigid: {}}
